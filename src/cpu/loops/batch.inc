/* How the interpreter divides a box of a program's elements into batches, and
   prefetches their inputs.  None of this depends on the precision, so it is
   included once, ahead of interpreter.inc. */

/* The loads that are worth prefetching, and how far ahead of a batch. */
typedef struct {
  size_t count;
  struct {
    const gm_load *load;
    size_t element_bytes;
    ptrdiff_t distance; /* 0 if the next batch follows this one */
  } stream[GM_MAX_LOADS];
} lookahead;

/* Consecutive elements along one dimension of a program, which are evaluated
   together. */
typedef struct {
  const gm_program *program;
  size_t at[GM_MAX_RANK]; /* the coordinates of the first element */
  size_t dim, count;
  size_t term; /* of the fold that is running, and otherwise 0 */
  const lookahead *ahead;
} batch;

INLINE ptrdiff_t offset_of(const batch *elements, const gm_load *load) {
  return gm_load_offset(load, elements->at) +
         (ptrdiff_t)elements->term * load->term_stride;
}

/* Chooses whether batches run across slices, rows or pages.  It takes the first
   of these that gives at least MIN_BATCH elements, or else the longest. */
static size_t batch_axis(const gm_program *program, gm_shape shape) {
  const size_t rows = program->row_dim;
  const size_t longest[GM_AXES] = {
      rows > 0 ? gm_min(shape.inner, program->extent[0]) : 0, shape.axis,
      rows + 1 < program->rank ? gm_min(shape.outer, program->extent[rows + 1])
                               : 0};
  size_t best = GM_SLICES;
  for (size_t axis = GM_ROWS; axis < GM_AXES && longest[best] < MIN_BATCH;
       axis++)
    best = longest[axis] > longest[best] ? axis : best;
  return best;
}

/* Whether an instruction's operand `b` has the same value throughout a
   batch. */
INLINE bool is_invariant(const batch *elements, gm_instruction instruction) {
  return instruction.source == GM_FROM_CONSTANT ||
         (instruction.source == GM_FROM_LOAD &&
          elements->program->load[instruction.number].stride[elements->dim] ==
              0);
}

static bool outgrows_cache(const gm_program *program, const gm_load *load) {
  size_t elements = 1;
  for (size_t dim = 0; dim < program->rank; dim++)
    elements *= load->stride[dim] != 0 ? program->extent[dim] : 1;
  return elements * gm_class_bytes(load->type) > CACHED_BYTES;
}

/* If the box is narrower than the array, the data needed next is in the
   following rows and not at the following addresses, so prefetching runs
   ROWS_AHEAD rows ahead.  In a fold it runs one term ahead. */
static lookahead plan_lookahead(const gm_program *program, gm_shape box,
                                size_t dim) {
  const bool by_rows =
      dim < program->row_dim && box.inner < program->extent[0] && box.axis > 1;
  lookahead ahead;
  ahead.count = 0;
  for (const gm_load *load = program->load;
       load < program->load + program->loads; load++) {
    const ptrdiff_t stride = load->stride[dim];
    if ((stride != 1 && stride != 2) || load->indexed || !load->data ||
        !outgrows_cache(program, load))
      continue;
    /* Real and imaginary parts share cache lines, so one prefetch serves both
       loads. */
    if (stride == 2 && ahead.count > 0 &&
        load->data == ahead.stream[ahead.count - 1].load->data &&
        load->offset == ahead.stream[ahead.count - 1].load->offset + 1)
      continue;
    ahead.stream[ahead.count].load = load;
    ahead.stream[ahead.count].element_bytes = gm_class_bytes(load->type);
    ahead.stream[ahead.count++].distance =
        load->term_stride ? load->term_stride
        : by_rows         ? ROWS_AHEAD * load->stride[program->row_dim]
                          : 0;
  }
  return ahead;
}

INLINE void prefetch_batch(const batch *elements) {
  const lookahead *ahead = elements->ahead;
  for (size_t k = 0; k < ahead->count; k++) {
    const gm_load *load = ahead->stream[k].load;
    if (elements->term > 0 && load->term_stride == 0)
      continue;
    const size_t bytes = ahead->stream[k].element_bytes;
    const char *start =
        (const char *)load->data + offset_of(elements, load) * (ptrdiff_t)bytes;
    const size_t span =
        elements->count * (size_t)load->stride[elements->dim] * bytes;
    if (ahead->stream[k].distance == 0)
      prefetch_onwards(start, span);
    else
      prefetch(start, (size_t)ahead->stream[k].distance * bytes, span);
  }
}
