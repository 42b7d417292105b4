#include "ir/builder.h"

#include <stdlib.h>
#include <tgmath.h>

enum {
  INITIAL_CAPACITY = 64,
  /* Common subexpressions are sought only this many values back, which keeps
     building linear in time.  Values that are further apart would not share a
     program anyway. */
  LOOK_BACK = 128
};

/* Makes room for item number `wanted` in an array that doubles as it grows. */
static bool reserve(gm_ir *ir, void **items, size_t *capacity, size_t wanted,
                    size_t item_bytes) {
  if (wanted < *capacity)
    return true;
  const size_t larger = gm_max(2 * *capacity, INITIAL_CAPACITY);
  void *moved = realloc(*items, larger * item_bytes);
  ir->failed |= !moved;
  if (moved) {
    *items = moved;
    *capacity = larger;
  }
  return moved;
}

static gm_status status_of(const gm_ir *ir) {
  return ir->failed ? gm_fail_to_allocate() : GM_OK;
}

gm_status gm_start_ir(gm_ir *ir, gm_loop loop) {
  ir->loop = loop;
  ir->values = ir->accesses = 0;
  if (reserve(ir, (void **)&ir->value, &ir->value_capacity, 0,
              sizeof *ir->value))
    ir->value[0] = (gm_value){.code = GM_OPCODES};
  return status_of(ir);
}

void gm_free_ir(gm_ir *ir) {
  free(ir->value);
  free(ir->access);
}

/* Constants are compared by their bits, which tell 0 from -0. */
static bool is_same_value(const gm_value *a, const gm_value *b) {
  uint64_t bits[2];
  memcpy(&bits[0], &a->constant, sizeof *bits);
  memcpy(&bits[1], &b->constant, sizeof *bits);
  return a->code == b->code && a->a == b->a && a->b == b->b &&
         a->load == b->load && a->wide == b->wide && bits[0] == bits[1];
}

static gm_value_id add_value(gm_ir *ir, gm_value value) {
  for (size_t id = ir->values; id > 0 && id + LOOK_BACK > ir->values; id--)
    if (is_same_value(&ir->value[id], &value))
      return (gm_value_id)id;
  if (!reserve(ir, (void **)&ir->value, &ir->value_capacity, ir->values + 1,
               sizeof value))
    return 0;
  if (!GM_IS_FOLD(value.code))
    value.varies |= ir->value[value.a].varies || ir->value[value.b].varies;
  ir->value[++ir->values] = value;
  return (gm_value_id)ir->values;
}

gm_value_id gm_emit_constant(gm_ir *ir, double constant) {
  return add_value(
      ir, (gm_value){constant, .code = GM_DO_CONSTANT,
                     .wide = constant != (float)constant && !isnan(constant)});
}

#define REAL double
#define VALUE_CASE(name, value)                                                \
  case GM_DO_##name:                                                           \
    return value;

// NOLINTBEGIN(misc-redundant-expression,readability-function-cognitive-complexity):
// x != x finds NaN, and these are tables
static double constant_in_single(gm_opcode code, float a, float b) {
  switch (code) {
    GM_FOR_EACH_LIBRARY_UNARY(VALUE_CASE)
    GM_FOR_EACH_LIBRARY_BINARY(VALUE_CASE)
  default:
    return NAN;
  }
}

static double constant_of(gm_opcode code, double a, double b) {
  switch (code) {
    GM_FOR_EACH_UNARY(VALUE_CASE)
    GM_FOR_EACH_BINARY(VALUE_CASE)
    GM_FOR_EACH_LIBRARY_UNARY(VALUE_CASE)
    GM_FOR_EACH_LIBRARY_BINARY(VALUE_CASE)
  default:
    return NAN;
  }
}
// NOLINTEND(misc-redundant-expression,readability-function-cognitive-complexity)

static bool is_wide(gm_class type) {
  return type != GM_SINGLE && type != GM_LOGICAL;
}

gm_value_id gm_emit(gm_ir *ir, gm_opcode code, gm_class type, gm_value_id a,
                    gm_value_id b) {
  const gm_value *first = &ir->value[a];
  const gm_value *second = &ir->value[b ? b : a];
  if (first->code != GM_DO_CONSTANT || second->code != GM_DO_CONSTANT)
    return add_value(
        ir, (gm_value){.a = a, .b = b, .code = code, .wide = is_wide(type)});
  return gm_emit_constant(
      ir, GM_IS_LIBRARY(code) && !is_wide(type)
              ? constant_in_single(code, (float)first->constant,
                                   (float)second->constant)
              : constant_of(code, first->constant, second->constant));
}

gm_value_id gm_emit_fold(gm_ir *ir, gm_opcode code, gm_class type,
                         gm_value_id term, size_t terms) {
  return add_value(ir, (gm_value){(double)terms, .a = term, .code = code,
                                  .wide = is_wide(type)});
}

static bool is_same_access(const gm_access *a, const gm_access *b) {
  return a->load.data == b->load.data && a->load.offset == b->load.offset &&
         a->load.type == b->load.type && a->load.indexed == b->load.indexed &&
         a->load.term_stride == b->load.term_stride &&
         a->storage.terms == b->storage.terms &&
         a->storage.bytes == b->storage.bytes &&
         a->storage.device == b->storage.device &&
         memcmp(a->load.stride, b->load.stride, sizeof a->load.stride) == 0;
}

static gm_value_id add_access(gm_ir *ir, const gm_access *access,
                              gm_value value) {
  size_t number = ir->accesses - gm_min(ir->accesses, LOOK_BACK);
  while (number < ir->accesses && !is_same_access(&ir->access[number], access))
    number++;
  if (!reserve(ir, (void **)&ir->access, &ir->access_capacity, number,
               sizeof *access))
    return 0;
  if (number == ir->accesses)
    ir->access[ir->accesses++] = *access;
  value.load = (uint32_t)number;
  value.varies = access->load.term_stride != 0;
  return add_value(ir, value);
}

gm_value_id gm_emit_load(gm_ir *ir, gm_access access, gm_value_id further) {
  access.load.indexed = further;
  return add_access(ir, &access,
                    (gm_value){.a = further,
                               .code = further ? GM_DO_LOAD_AT : GM_DO_LOAD,
                               .wide = is_wide(access.load.type)});
}

gm_value_id gm_emit_iota(gm_ir *ir, const gm_load *position) {
  return add_access(ir, &(gm_access){.load = *position},
                    (gm_value){.code = GM_DO_IOTA, .wide = true});
}

static bool continues(const gm_ir *ir, size_t lower, size_t dim) {
  const gm_loop *loop = &ir->loop;
  bool does = loop->searched[lower] == loop->searched[dim];
  for (size_t id = 1; id <= ir->values && does; id++)
    if (ir->value[id].live && gm_has_access(&ir->value[id])) {
      const ptrdiff_t *stride = ir->access[ir->value[id].load].load.stride;
      does = stride[dim] == stride[lower] * (ptrdiff_t)loop->extent[lower];
    }
  return does;
}

static void join_loops(gm_ir *ir) {
  gm_loop *loop = &ir->loop;
  size_t rank = 0;
  for (size_t dim = 0; dim < loop->rank; dim++) {
    if (rank > 0 && continues(ir, rank - 1, dim)) {
      loop->extent[rank - 1] *= loop->extent[dim];
      continue;
    }
    for (size_t k = 0; k < ir->accesses; k++)
      ir->access[k].load.stride[rank] = ir->access[k].load.stride[dim];
    loop->searched[rank] = loop->searched[dim];
    loop->extent[rank++] = loop->extent[dim];
  }
  for (size_t k = 0; k < ir->accesses; k++)
    for (size_t dim = rank; dim < loop->rank; dim++)
      ir->access[k].load.stride[dim] = 0;
  loop->rank = rank;
}

gm_status gm_finish_ir(gm_ir *ir, gm_term result) {
  GM_TRY(status_of(ir));
  gm_value *value = ir->value;
  ir->result = result;
  value[result.re].live = value[result.im].live = true;
  for (size_t id = ir->values; id > 0; id--)
    if (value[id].live)
      value[value[id].a].live = value[value[id].b].live = true;
  join_loops(ir);
  return GM_OK;
}

static bool loads_result_class(const gm_ir *ir, gm_value_id id) {
  const gm_value *value = &ir->value[id];
  return (value->code == GM_DO_LOAD || value->code == GM_DO_LOAD_AT) &&
         ir->access[value->load].load.type == ir->result.type;
}

bool gm_only_rearranges(const gm_ir *ir) {
  return loads_result_class(ir, ir->result.re) &&
         (!ir->result.im || loads_result_class(ir, ir->result.im));
}
