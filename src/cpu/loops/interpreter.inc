/* The interpreter of ir/program.h, in one REAL type.  Each instruction is a
   vector loop over a batch of elements, so the whole batch shares the cost of
   one dispatch.  `a` is the accumulator and `b` is an instruction's operand. */

#define LANES (ACCUMULATOR_BYTES / sizeof(REAL))
#define OWN_CLASS (sizeof(REAL) == sizeof(float) ? GM_SINGLE : GM_DOUBLE)

/* Instructions write to the two `result` arrays alternately, so that no loop
   writes the array that it reads. */
typedef struct {
  _Alignas(LINE_BYTES) REAL result[2][LANES];
  REAL operand[LANES], total[LANES], slot[GM_MAX_SLOTS][LANES];
  const REAL *a;
} own(machine);

INLINE const REAL *own(repeat)(REAL *restrict to, REAL value, size_t count) {
  for (size_t k = 0; k < count; k++)
    to[k] = value;
  return to;
}

#define LOAD_CASE(name, type)                                                  \
  case name: {                                                                 \
    const type *from = (const type *)load->data + offset;                      \
    if (gather)                                                                \
      for (size_t k = 0; k < count; k++)                                       \
        to[k] = (REAL)from[(ptrdiff_t)k * stride + (ptrdiff_t)gather[k]];      \
    else if (stride == 0)                                                      \
      own(repeat)(to, (REAL)*from, count);                                     \
    else if (stride == 1)                                                      \
      for (size_t k = 0; k < count; k++)                                       \
        to[k] = (REAL)from[k];                                                 \
    else if (stride == 2 && (name) == OWN_CLASS) /* a part of complex data */  \
      for (size_t k = 0; k < count; k++)                                       \
        to[k] = (REAL)from[2 * k];                                             \
    else                                                                       \
      for (size_t k = 0; k < count; k++)                                       \
        to[k] = (REAL)from[(ptrdiff_t)k * stride];                             \
    return to;                                                                 \
  }

INLINE bool own(are_equal)(const REAL *values, size_t count) {
  own(whole) differing = 0;
  for (size_t k = 0; k < count; k++)
    differing += values[k] != values[0];
  return differing == 0;
}

/* Loads a batch into `to` and returns `to`, or returns a pointer into the
   source array if that needs no conversion or gathering.  If `gather` is not
   null, it holds an extra offset for each element. */
// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table of loops
static TARGET const REAL *own(load)(REAL *restrict to, const batch *elements,
                                    size_t number, const REAL *gather) {
  const gm_load *load = &elements->program->load[number];
  ptrdiff_t offset = offset_of(elements, load);
  const ptrdiff_t stride = load->stride[elements->dim];
  const size_t count = elements->count;
  /* A list of columns gives every element of a batch the same offset. */
  if (gather && own(are_equal)(gather, count)) {
    offset += (ptrdiff_t)gather[0];
    gather = NULL;
  }
  if (!gather && stride == 1 && load->type == OWN_CLASS)
    return (const REAL *)load->data + offset;
  switch (load->type) {
    GM_FOR_EACH_STORED_CLASS(LOAD_CASE)
  default:
    return to;
  }
}

#define APPLY(type, value)                                                     \
  for (size_t k = 0; k < count; k++) {                                         \
    const type a = (type)first[k * first_stride];                              \
    __attribute__((unused)) const type b = (type)second[k * second_stride];    \
    to[k] = (REAL)(value);                                                     \
  }
#define EXACT_CASE(name, value)                                                \
  case GM_DO_##name:                                                           \
    APPLY(REAL, value)                                                         \
    break;
#define LIBRARY_CASE(name, value)                                              \
  case GM_DO_##name:                                                           \
    if (instruction.single)                                                    \
      APPLY(float, value)                                                      \
    else                                                                       \
      APPLY(double, value)                                                     \
    break;

// NOLINTBEGIN(misc-redundant-expression,readability-function-cognitive-complexity):
// x != x finds NaN, and these are tables of loops

/* Each stride is 1, or 0 for a scalar operand. */
INLINE void own(apply_binary)(gm_opcode code, REAL *restrict to,
                              const REAL *restrict first, size_t first_stride,
                              const REAL *restrict second, size_t second_stride,
                              size_t count) {
  switch (code) {
    GM_FOR_EACH_BINARY(EXACT_CASE)
  default:
    break;
  }
}

static TARGET void own(apply)(gm_instruction instruction, REAL *restrict to,
                              const REAL *restrict first,
                              const REAL *restrict second, size_t count) {
  const size_t first_stride = 1;
  const size_t second_stride = 1;
  switch (instruction.code) {
    GM_FOR_EACH_UNARY(EXACT_CASE)
    GM_FOR_EACH_LIBRARY_UNARY(LIBRARY_CASE)
    GM_FOR_EACH_LIBRARY_BINARY(LIBRARY_CASE)
  default:
    own(apply_binary)(instruction.code, to, first, 1, second, 1, count);
  }
}
// NOLINTEND(misc-redundant-expression,readability-function-cognitive-complexity)

static TARGET void own(apply_number)(gm_instruction instruction,
                                     REAL *restrict to, const REAL *restrict a,
                                     REAL b, size_t count) {
  if (instruction.swapped)
    own(apply_binary)(instruction.code, to, &b, 0, a, 1, count);
  else
    own(apply_binary)(instruction.code, to, a, 1, &b, 0, count);
}

/* Computes pow (a, 2) or pow (a, -1) with the C library's bits, and mostly
   without calling it.  Its error is below 0.55 ulp.  So it returns the
   correctly rounded result if that is within 0.45 ulp of the true one, which a
   fused multiply-add can test (Ziv's rounding test). */
static TARGET void own(simple_power)(REAL *restrict to, const REAL *restrict a,
                                     double exponent, size_t count) {
  for (size_t k = 0; k < count; k++) {
    const double x = a[k];
    const double near = exponent == 2 ? x * x : 1 / x;
    const double error =
        exponent == 2 ? fma(x, x, -near) : fma(-near, x, 1) * near;
    const bool is_sure =
        (near + 1.125 * error == near) & (fabs(near) > 0x1p-900);
    to[k] = is_sure ? (REAL)near : NAN;
  }
  for (size_t k = 0; k < count; k++)
    if (isnan(to[k]))
      to[k] = (REAL)pow((double)a[k], exponent);
}

INLINE bool own(is_simple_power)(const gm_program *program,
                                 gm_instruction instruction) {
  if (!HAS_FMA || instruction.code != GM_DO_POWER || instruction.single ||
      instruction.swapped || instruction.source != GM_FROM_CONSTANT)
    return false;
  const double exponent = program->constant[instruction.number];
  return exponent == 2 || exponent == -1;
}

INLINE const REAL *own(iota)(REAL *restrict to, const batch *elements,
                             size_t number) {
  const gm_load *load = &elements->program->load[number];
  const ptrdiff_t first = offset_of(elements, load);
  for (size_t k = 0; k < elements->count; k++)
    to[k] = (REAL)(first + (ptrdiff_t)k * load->stride[elements->dim]);
  return to;
}

/* Returns an instruction's operand, which is written to `buffer` unless it can
   be read in place. */
INLINE const REAL *own(operand)(own(machine) * machine, const batch *elements,
                                gm_instruction instruction, REAL *buffer) {
  if (instruction.source == GM_FROM_CONSTANT)
    return own(repeat)(buffer,
                       (REAL)elements->program->constant[instruction.number],
                       elements->count);
  if (instruction.source == GM_FROM_LOAD)
    return own(load)(buffer, elements, instruction.number, NULL);
  /* GM_DO_TAKE copies the slot, since the slot may be overwritten while `a` is
     still in use. */
  return instruction.code == GM_DO_TAKE
             ? memcpy(buffer, machine->slot[instruction.number],
                      elements->count * sizeof *buffer)
             : machine->slot[instruction.number];
}

/* Executes one instruction.  The new accumulator is written to `to`, unless it
   can be read in place. */
INLINE void own(execute)(own(machine) * machine, const batch *elements,
                         gm_instruction instruction, REAL *to) {
  const REAL *a = machine->a;
  if (instruction.code == GM_DO_SAVE) {
    if (a != machine->slot[instruction.number])
      memcpy(machine->slot[instruction.number], a, elements->count * sizeof *a);
  } else if (instruction.code == GM_DO_IOTA) {
    machine->a = own(iota)(to, elements, instruction.number);
  } else if (instruction.code == GM_DO_LOAD_AT) {
    machine->a = own(load)(to, elements, instruction.number, a);
  } else if (instruction.code == GM_DO_TAKE) {
    machine->a = own(operand)(machine, elements, instruction, to);
  } else if (own(is_simple_power)(elements->program, instruction)) {
    own(simple_power)(to, a, elements->program->constant[instruction.number],
                      elements->count);
    machine->a = to;
  } else if (instruction.code >= GM_DO_ADD &&
             is_invariant(elements, instruction)) {
    batch first = *elements;
    first.count = 1;
    own(apply_number)(
        instruction, to, a,
        *own(operand)(machine, &first, instruction, machine->operand),
        elements->count);
    machine->a = to;
  } else {
    const REAL *b =
        instruction.code > GM_DO_TAKE
            ? own(operand)(machine, elements, instruction, machine->operand)
            : a;
    own(apply)(instruction, to, instruction.swapped ? b : a,
               instruction.swapped ? a : b, elements->count);
    machine->a = to;
  }
}

INLINE void own(combine)(REAL *restrict total, const REAL *restrict term,
                         bool is_sum, bool rounds, size_t count) {
  if (is_sum && !rounds) {
    for (size_t k = 0; k < count; k++)
      total[k] += term[k];
    return;
  }
  for (size_t k = 0; k < count; k++) {
    const REAL exact = is_sum ? total[k] + term[k] : total[k] * term[k];
    total[k] = rounds ? (float)exact : exact;
  }
}

/* Executes the instruction that ends a fold's body.  Returns true if there are
   more terms.  Otherwise the total is written to `to`. */
INLINE bool own(take_term)(own(machine) * machine, batch *elements,
                           gm_instruction instruction, REAL *to) {
  const bool is_sum = instruction.code == GM_DO_SUM;
  if (elements->term == 0)
    own(repeat)(machine->total, is_sum ? 0 : 1, elements->count);
  own(combine)(machine->total, machine->a, is_sum,
               instruction.single && OWN_CLASS == GM_DOUBLE, elements->count);
  if (++elements->term < elements->program->fold[instruction.number].terms) {
    prefetch_batch(elements);
    return true;
  }
  elements->term = 0;
  machine->a = memcpy(to, machine->total, elements->count * sizeof *to);
  return false;
}

/* Chooses where instruction `number` writes.  To avoid a copy, a value that is
   about to be stored or saved goes straight to the output or the slot, unless
   the instruction may read that slot. */
INLINE REAL *own(destination)(own(machine) * machine, const gm_program *program,
                              size_t number, REAL *direct) {
  const gm_instruction *now = &program->instruction[number];
  REAL *usual = machine->result[machine->a == machine->result[0]];
  if (number + 1 == program->end[program->components - 1])
    return direct ? direct : usual;
  if (now[1].code != GM_DO_SAVE || now->source == GM_FROM_SLOT)
    return usual;
  REAL *slot = machine->slot[now[1].number];
  return slot != machine->a ? slot : usual;
}

#define STORE_CASE(name, type)                                                 \
  case name:                                                                   \
    if (stride == 1)                                                           \
      for (size_t k = 0; k < count; k++)                                       \
        ((type *)data)[offset + k] = (type)values[k];                          \
    else                                                                       \
      for (size_t k = 0; k < count; k++)                                       \
        ((type *)data)[offset + k * stride] = (type)values[k];                 \
    break;

// NOLINTNEXTLINE(readability-function-cognitive-complexity): a table of loops
static TARGET void own(store)(gm_class type, void *restrict data, size_t offset,
                              size_t stride, const REAL *restrict values,
                              size_t count) {
  switch (type) {
    GM_FOR_EACH_STORED_CLASS(STORE_CASE)
  default:
    break;
  }
}

/* Writes the batch's results to `out`, starting at element `offset` and
   `stride` apart. */
static TARGET void own(evaluate_batch)(batch *elements, const gm_view *out,
                                       size_t offset, size_t stride) {
  const gm_program *program = elements->program;
  own(machine) machine;
  machine.a = machine.result[0];
  REAL *direct =
      program->components == 1 && stride == 1 && program->result == OWN_CLASS
          ? (REAL *)out->data + offset
          : NULL;
  for (size_t part = 0, next = 0; part < program->components; part++) {
    while (next < program->end[part]) {
      const gm_instruction instruction = program->instruction[next];
      REAL *to = own(destination)(&machine, program, next++, direct);
      if (!GM_IS_FOLD(instruction.code))
        own(execute)(&machine, elements, instruction, to);
      else if (own(take_term)(&machine, elements, instruction, to))
        next = program->fold[instruction.number].start;
    }
    if (machine.a != direct)
      own(store)(program->result, out->data,
                 offset * program->components + part,
                 stride * program->components, machine.a, elements->count);
  }
}

static TARGET void own(evaluate)(const gm_program *program, gm_box box,
                                 const gm_view *out) {
  const size_t axis = batch_axis(program, box.shape);
  const size_t dims[GM_AXES] = {0, program->row_dim, program->row_dim + 1};
  batch elements = {program, .dim = dims[axis]};
  const lookahead ahead = plan_lookahead(program, box.shape, elements.dim);
  elements.ahead = &ahead;
  const size_t lanes =
      ahead.count > 0 ? STREAMED_BATCH_BYTES / sizeof(REAL) : LANES;
  size_t taken[GM_AXES] = {1, 1, 1};
  for (size_t page = 0; page < box.shape.outer; page += taken[GM_PAGES])
    for (size_t row = 0; row < box.shape.axis; row += taken[GM_ROWS])
      for (size_t slice = 0; slice < box.shape.inner;
           slice += taken[GM_SLICES]) {
        gm_locate(program, box.slice + slice, box.page + page, elements.at);
        elements.at[program->row_dim] = box.row + row;
        const size_t done = (size_t[]){slice, row, page}[axis];
        taken[axis] = elements.count =
            gm_min(gm_min(lanes, out->extent[axis] - done),
                   program->extent[elements.dim] - elements.at[elements.dim]);
        prefetch_batch(&elements);
        own(evaluate_batch)(&elements, out,
                            (size_t)gm_offset(out, slice, row, page),
                            (size_t)out->stride[axis]);
      }
}

#undef LANES
#undef OWN_CLASS
#undef LOAD_CASE
#undef APPLY
#undef EXACT_CASE
#undef LIBRARY_CASE
#undef STORE_CASE
