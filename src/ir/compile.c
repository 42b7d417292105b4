#include "ir/compile.h"

#include <stdlib.h>

#include "ir/codegen.h"

/* The weight of a value bounds the size of a program that computes it.  A
   program has room for fewer loads than instructions, so a load weighs more. */
enum {
  LOAD_WEIGHT = 4,
  FIRST_WEIGHT_LIMIT = 4 * GM_MAX_LOADS,
  MAX_WEIGHT = 1 << 20
};

/* Which values end a stage, and which temporary holds each of them.  The arrays
   have an entry for every value of the IR. */
typedef struct {
  uint32_t *weight;
  uint32_t *ends_stage;
  uint32_t *last_use;  /* the value that ends the last stage to read it */
  uint32_t *temporary; /* 0 until its own stage has been generated */
  uint32_t *held;      /* the latest value in each temporary */
} staging;

static gm_status allocate(size_t stages, gm_compiled **compiled) {
  free(*compiled);
  *compiled = malloc(sizeof **compiled + stages * sizeof(gm_program_stage));
  if (!*compiled)
    return gm_fail_to_allocate();
  **compiled = (gm_compiled){.stages = stages};
  return GM_OK;
}

static uint32_t weight_as_operand(const staging *s, gm_value_id id) {
  return s->ends_stage[id] ? LOAD_WEIGHT : s->weight[id];
}

/* A temporary has one value for each element, so it cannot hold a value that
   varies within a fold. */
static uint32_t weight_to_shed(const gm_ir *ir, const staging *s,
                               gm_value_id id) {
  return ir->value[id].varies ? 0 : weight_as_operand(s, id);
}

/* Goes through the values in order.  If a value's weight would exceed `limit`,
   its operands get stages of their own, the heavier one first.  Returns the
   number of stages. */
static size_t choose_stages(const gm_ir *ir, const staging *s, uint32_t limit) {
  size_t stages = 1;
  for (size_t id = 1; id <= ir->values; id++) {
    const gm_value *value = &ir->value[id];
    while (value->live) {
      const uint32_t a = weight_to_shed(ir, s, value->a);
      const uint32_t b = weight_to_shed(ir, s, value->b);
      s->weight[id] = (uint32_t)gm_min(
          (gm_has_access(value) ? LOAD_WEIGHT : 1) +
              weight_as_operand(s, value->a) + weight_as_operand(s, value->b),
          MAX_WEIGHT);
      if (s->weight[id] <= limit || gm_max(a, b) <= LOAD_WEIGHT)
        break;
      s->ends_stage[a > b ? value->a : value->b] = true;
      stages++;
    }
  }
  return stages;
}

static void find_last_uses(const gm_ir *ir, const staging *s) {
  s->last_use[ir->result.re] = s->last_use[ir->result.im] = UINT32_MAX;
  for (gm_value_id id = (gm_value_id)ir->values; id > 0; id--) {
    const gm_value *value = &ir->value[id];
    const uint32_t stage = s->ends_stage[id] ? id : s->last_use[id];
    s->last_use[value->a] = (uint32_t)gm_max(s->last_use[value->a], stage);
    s->last_use[value->b] = (uint32_t)gm_max(s->last_use[value->b], stage);
  }
}

/* Assigns to value `id` the first temporary that neither its own stage nor a
   later one reads. */
static uint32_t assign_temporary(const staging *s, gm_value_id id) {
  uint32_t temporary = 1;
  while (s->last_use[s->held[temporary]] >= id && s->held[temporary])
    temporary++;
  s->held[temporary] = id;
  return temporary;
}

static bool generate_stages(const gm_ir *ir, size_t row_dim, const staging *s,
                            gm_compiled *out) {
  gm_program_stage *stage = out->stage;
  for (gm_value_id id = 1; id <= ir->values; id++)
    if (s->ends_stage[id]) {
      const gm_term result = {gm_class_of_value(&ir->value[id]), .re = id};
      if (!gm_generate(ir, result, row_dim, s->temporary, stage, &out->cost))
        return false;
      stage++->temporary = s->temporary[id] = assign_temporary(s, id);
      out->temporaries = gm_max(out->temporaries, s->temporary[id]);
    }
  return gm_generate(ir, ir->result, row_dim, s->temporary, stage, &out->cost);
}

/* Weights do not predict how many slots a program needs, so the limit is halved
   until every stage fits.  A stage of one instruction always fits, but the body
   of a fold may not. */
static gm_status compile_in_stages(const gm_ir *ir, size_t row_dim,
                                   gm_compiled **compiled) {
  const size_t count = ir->values + 1;
  bool fits = false;
  for (uint32_t limit = FIRST_WEIGHT_LIMIT; !fits; limit /= 2) {
    if (limit == 0)
      return GM_UNSUPPORTED;
    uint32_t *words = calloc(5 * count, sizeof *words);
    if (!words)
      return gm_fail_to_allocate();
    const staging s = {words, words + count, words + 2 * count,
                       words + 3 * count, words + 4 * count};
    const gm_status status = allocate(choose_stages(ir, &s, limit), compiled);
    find_last_uses(ir, &s);
    fits = status == GM_OK && generate_stages(ir, row_dim, &s, *compiled);
    free(words);
    GM_TRY(status);
  }
  return GM_OK;
}

gm_status gm_compile(const gm_ir *ir, size_t row_dim, gm_compiled **compiled) {
  GM_TRY(allocate(1, compiled));
  return gm_generate(ir, ir->result, row_dim, NULL, (*compiled)->stage,
                     &(*compiled)->cost)
             ? GM_OK
             : compile_in_stages(ir, row_dim, compiled);
}
