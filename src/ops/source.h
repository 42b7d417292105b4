/* What a reduction reads: one array, or transform (A + B) or transform (A - B),
   which is never formed whole. */

#ifndef GM_OPS_SOURCE_H
#define GM_OPS_SOURCE_H

#include "ops/program.h"

typedef enum { GM_IDENTITY, GM_ABS, GM_ABS2 } gm_transform;

/* With B or a transform, the operands are floating-point and of one precision,
   and complex only under a transform.  Both have the expression's extents. */
typedef struct {
  gm_view operand[2];
  bool minus;
  gm_transform transform;
  const gm_program
      *program; /* if A is unformed; there is then no B or transform */
} gm_source;

static inline gm_shape gm_source_shape(const gm_source *source) {
  return gm_shape_of(&source->operand[0]);
}

static inline size_t gm_operands(const gm_source *source) {
  return source->operand[1].data ? 2 : 1;
}

static inline bool gm_is_fused(const gm_source *source) {
  return source->program || gm_operands(source) == 2 ||
         source->transform != GM_IDENTITY;
}

static inline bool gm_has_complex(const gm_source *source) {
  return gm_is_complex(source->operand[0].kind) ||
         gm_is_complex(source->operand[gm_operands(source) - 1].kind);
}

/* Whether its exact order depends on the host's hypot, so that a card can rank
   it only roughly. */
static inline bool gm_is_rough(const gm_source *source) {
  return gm_has_complex(source) && source->transform != GM_ABS2;
}

static inline gm_source gm_source_in(const gm_source *source, gm_box box) {
  gm_source result = *source;
  for (size_t k = 0; k < gm_operands(source); k++)
    result.operand[k] = gm_view_in(&source->operand[k], box);
  return result;
}

#endif
