#include "ir/codegen.h"

#include <stdlib.h>

/* More values than this would not fit the instructions of a program. */
enum { MAX_VALUES = 128 };

/* What is known of the values at one point of the code. */
typedef struct {
  uint16_t uses_left[MAX_VALUES + 1];
  gm_value_id in_slot[GM_MAX_SLOTS];
} scope;

typedef struct {
  const gm_ir *ir;
  const uint32_t *temporary_of;
  gm_program_stage *out;
  size_t instructions, constants, cost;
  bool fits;
  /* The values that this program needs, numbered afresh from 1.  `original` has
     their numbers in the IR. */
  size_t values;
  gm_value value[MAX_VALUES + 1];
  gm_value_id original[MAX_VALUES + 1];
  uint8_t height[MAX_VALUES + 1];
  scope now;
} compiler;

static void emit(compiler *c, gm_instruction instruction) {
  c->fits &= c->instructions < GM_MAX_INSTRUCTIONS;
  if (c->fits)
    c->out->program.instruction[c->instructions++] = instruction;
  c->cost +=
      GM_IS_LIBRARY(instruction.code) ? GM_LIBRARY_COST : GM_INSTRUCTION_COST;
}

/* Counts the uses of each value by the code for one or two results, leaving out
   the bodies of folds. */
static void count_uses(compiler *c, gm_value_id first, gm_value_id second) {
  uint16_t *uses = memset(c->now.uses_left, 0, sizeof c->now.uses_left);
  uses[first]++;
  uses[second]++;
  for (size_t id = c->values; id > 0; id--)
    if (uses[id] > 0 && !GM_IS_FOLD(c->value[id].code)) {
      uses[c->value[id].a]++;
      uses[c->value[id].b]++;
    }
}

/* Returns the slot that holds a value, or GM_MAX_SLOTS if none does.  Pass 0 to
   find a free slot. */
static uint8_t slot_of(const compiler *c, gm_value_id id) {
  uint8_t slot = 0;
  while (slot < GM_MAX_SLOTS && c->now.in_slot[slot] != id)
    slot++;
  return slot;
}

/* Whether a value can be an operand without being computed: it is a constant or
   a plain load, or is in a slot. */
static bool is_available(const compiler *c, gm_value_id id) {
  return c->value[id].code <= GM_DO_LOAD || slot_of(c, id) < GM_MAX_SLOTS;
}

static void save(compiler *c, gm_value_id id) {
  const uint8_t slot = slot_of(c, 0);
  c->fits &= slot < GM_MAX_SLOTS;
  if (slot < GM_MAX_SLOTS)
    c->now.in_slot[slot] = id;
  c->out->program.slots = (uint32_t)gm_max(c->out->program.slots, slot + 1U);
  emit(c, (gm_instruction){GM_DO_SAVE, .number = slot});
}

/* Emits an instruction whose operand `b` is the available value `id`. */
static void emit_with(compiler *c, gm_instruction instruction, gm_value_id id) {
  const gm_value *value = &c->value[id];
  if (value->code == GM_DO_CONSTANT) {
    c->fits &= c->constants < GM_MAX_CONSTANTS;
    instruction.source = GM_FROM_CONSTANT;
    instruction.number = (uint8_t)(c->constants++ % GM_MAX_CONSTANTS);
    c->out->program.constant[instruction.number] = value->constant;
  } else if (value->code == GM_DO_LOAD) {
    instruction.source = GM_FROM_LOAD;
    instruction.number = (uint8_t)value->load;
  } else {
    instruction.source = GM_FROM_SLOT;
    instruction.number = slot_of(c, id);
    if (--c->now.uses_left[id] == 0 && instruction.number < GM_MAX_SLOTS)
      c->now.in_slot[instruction.number] = 0;
  }
  emit(c, instruction);
}

/* MIN and MAX do not commute: given +0 and -0, they keep the first. */
static bool commutes(gm_opcode code) {
  return code == GM_DO_ADD || code == GM_DO_MULTIPLY || code == GM_DO_EQUAL ||
         code == GM_DO_UNEQUAL;
}

// NOLINTBEGIN(misc-no-recursion): no deeper than MAX_VALUES
static void load_accumulator(compiler *c, gm_value_id id);

/* The body runs many times, so it must neither overwrite a slot that is in use
   nor leave a value for later code.  It is therefore compiled as an expression
   of its own. */
static void compute_fold(compiler *c, gm_value_id id) {
  const gm_value *value = &c->value[id];
  gm_program *program = &c->out->program;
  c->fits &= program->folds < GM_MAX_FOLDS;
  if (!c->fits)
    return;
  const uint32_t number = program->folds++;
  const gm_fold fold = {(uint32_t)c->instructions, (uint32_t)value->constant};
  program->fold[number] = fold;
  const scope outside = c->now;
  const size_t cost_before = c->cost;
  for (size_t slot = 0; slot < GM_MAX_SLOTS; slot++)
    c->now.in_slot[slot] = c->now.in_slot[slot] ? id : 0;
  count_uses(c, value->a, 0);
  load_accumulator(c, value->a);
  emit(c, (gm_instruction){value->code, .number = (uint8_t)number,
                           .single = !value->wide});
  c->cost = cost_before + (c->cost - cost_before) * fold.terms;
  c->now = outside;
}

/* If both operands need computing, the one with the taller expression tree goes
   first and is saved in a slot.  A chain of any length then needs just one
   slot. */
static void compute(compiler *c, gm_value_id id) {
  const gm_value *value = &c->value[id];
  gm_instruction instruction = {value->code, .number = (uint8_t)value->load,
                                .single = !value->wide};
  if (GM_IS_FOLD(value->code)) {
    compute_fold(c, id);
    return;
  }
  if (!value->b) {
    if (value->a)
      load_accumulator(c, value->a);
    if (value->code != GM_DO_TO_SINGLE || !c->out->program.in_single)
      emit(c, instruction);
    return;
  }
  instruction.swapped =
      !is_available(c, value->b) &&
      (is_available(c, value->a) || c->height[value->a] > c->height[value->b]);
  const gm_value_id waiting = instruction.swapped ? value->a : value->b;
  if (!is_available(c, waiting)) {
    compute(c, waiting);
    save(c, waiting);
  }
  load_accumulator(c, instruction.swapped ? value->b : value->a);
  instruction.swapped &= !commutes(value->code);
  emit_with(c, instruction, waiting);
}

/* Puts a value in the accumulator, which counts as one of its uses. */
static void load_accumulator(compiler *c, gm_value_id id) {
  if (!c->fits)
    return;
  if (is_available(c, id)) {
    emit_with(c, (gm_instruction){.code = GM_DO_TAKE}, id);
    return;
  }
  compute(c, id);
  if (--c->now.uses_left[id] > 0)
    save(c, id);
}
// NOLINTEND(misc-no-recursion)

/* Elements that are only rearranged are moved as raw bits, since converting a
   NaN may change it. */
static gm_class stored_class(gm_class type, bool as_bits) {
  if (type == GM_LOGICAL || type == GM_CHAR)
    return GM_U8;
  if (type == GM_I64 || type == GM_U64)
    return GM_DOUBLE;
  return type == GM_SINGLE && as_bits ? GM_U32 : type;
}

static bool is_in_temporary(const compiler *c, gm_value_id id) {
  return c->temporary_of && c->temporary_of[id];
}

/* Returns this program's number for IR value `id`, or 0 if the value has not
   been collected. */
static gm_value_id renumbered(const compiler *c, gm_value_id id) {
  gm_value_id own = (gm_value_id)c->values;
  while (own > 0 && c->original[own] != id)
    own--;
  return own;
}

static void collect(compiler *c, gm_value_id id) {
  if (!id || renumbered(c, id))
    return;
  c->fits &= c->values < MAX_VALUES;
  if (c->fits)
    c->original[++c->values] = id;
}

static int by_number(const void *a, const void *b) {
  const gm_value_id first = *(const gm_value_id *)a;
  const gm_value_id second = *(const gm_value_id *)b;
  return (first > second) - (first < second);
}

/* Collects the values that `result` depends on.  They are sorted into the IR's
   order, so that operands come first and the loads of the two parts of a
   complex number stay adjacent. */
static void collect_values(compiler *c, gm_term result) {
  collect(c, result.re);
  collect(c, result.im);
  for (size_t own = 1; own <= c->values && c->fits; own++)
    if (!is_in_temporary(c, c->original[own])) {
      collect(c, c->ir->value[c->original[own]].a);
      collect(c, c->ir->value[c->original[own]].b);
    }
  qsort(c->original + 1, c->values, sizeof *c->original, by_number);
}

static void add_load(compiler *c, gm_value *value, gm_access access) {
  gm_program *program = &c->out->program;
  c->fits &= program->loads < GM_MAX_LOADS;
  if (!c->fits)
    return;
  value->load = program->loads++;
  program->load[value->load] = access.load;
  c->out->storage[value->load] = access.storage;
}

static void copy_value(compiler *c, size_t own) {
  const gm_value_id id = c->original[own];
  gm_value *value = &c->value[own];
  *value = c->ir->value[id];
  if (is_in_temporary(c, id)) {
    *value = (gm_value){.code = GM_DO_LOAD, .wide = value->wide};
    add_load(c, value,
             (gm_access){{.type = gm_class_of_value(value)},
                         {.temporary = c->temporary_of[id]}});
  } else if (gm_has_access(value)) {
    add_load(c, value, c->ir->access[value->load]);
  }
  value->a = renumbered(c, value->a);
  value->b = renumbered(c, value->b);
  c->height[own] =
      (uint8_t)(1 + gm_max(c->height[value->a], c->height[value->b]));
}

static void choose_stored_classes(compiler *c, gm_term result, bool as_bits) {
  gm_program *program = &c->out->program;
  program->result = stored_class(result.type, as_bits);
  for (gm_value_id id = 1; id <= c->values; id++)
    if (gm_has_access(&c->value[id])) {
      gm_class *type = &program->load[c->value[id].load].type;
      *type =
          stored_class(*type, as_bits && (id == result.re || id == result.im));
    }
}

static bool loads_double(const compiler *c, gm_value_id id) {
  return id && c->value[id].code == GM_DO_LOAD &&
         c->out->program.load[c->value[id].load].type == GM_DOUBLE;
}

/* Whether the program can run in single precision: every value must fit in a
   float, except for doubles that are loaded only to be rounded to float. */
static bool fits_single(const compiler *c, gm_class result) {
  bool fits = result == GM_SINGLE || result == GM_LOGICAL;
  for (gm_value_id id = 1; id <= c->values && fits; id++) {
    const gm_value *value = &c->value[id];
    fits = (!value->wide || loads_double(c, id)) &&
           (value->code == GM_DO_TO_SINGLE ||
            !(loads_double(c, value->a) || loads_double(c, value->b)));
  }
  return fits;
}

bool gm_generate(const gm_ir *ir, gm_term result, size_t row_dim,
                 const uint32_t *temporary_of, gm_program_stage *stage,
                 size_t *cost) {
  gm_program *program = &stage->program;
  program->rank = (uint32_t)gm_max(ir->loop.rank, row_dim + 1);
  program->row_dim = (uint32_t)row_dim;
  for (size_t dim = 0; dim < GM_MAX_RANK; dim++)
    program->extent[dim] = dim < ir->loop.rank ? ir->loop.extent[dim] : 1;
  program->components = result.im ? 2 : 1;
  program->slots = program->loads = program->folds = 0;

  compiler c = {ir, temporary_of, stage, .fits = true};
  collect_values(&c, result);
  for (size_t own = 1; own <= c.values; own++)
    copy_value(&c, own);
  if (!c.fits)
    return false;
  const bool rearranges = result.re == ir->result.re && gm_only_rearranges(ir);
  result.re = renumbered(&c, result.re);
  result.im = renumbered(&c, result.im);
  count_uses(&c, result.re, result.im);
  program->in_single = fits_single(&c, result.type);
  choose_stored_classes(&c, result, rearranges && !program->in_single);

  for (size_t part = 0; part < program->components; part++) {
    load_accumulator(&c, part == 0 ? result.re : result.im);
    program->end[part] = (uint32_t)c.instructions;
  }
  *cost += c.cost;
  return c.fits;
}
