/* What is reduced: one array, or transform (A + B) or transform (A - B), which
   is never formed whole. */

#ifndef GM_CORE_SOURCE_H
#define GM_CORE_SOURCE_H

#include "core/order.h"
#include "core/shape.h"

typedef struct {
  const void *data;
  gm_kind kind;
  bool resident; /* on the card */
  gm_shape step; /* elements from one slice, row and page to the next; 0 where
                    the operand is broadcast */
} gm_operand;

typedef enum { GM_IDENTITY, GM_ABS, GM_ABS2 } gm_transform;

/* With B or a transform, the operands are floating-point and of one precision,
   and complex only under a transform. */
typedef struct {
  gm_shape shape;
  gm_operand operand[2]; /* B's data is null if there is none */
  bool minus;
  gm_transform transform;
} gm_source;

static inline size_t gm_operands(const gm_source *source) {
  return source->operand[1].data ? 2 : 1;
}

static inline bool gm_is_fused(const gm_source *source) {
  return gm_operands(source) == 2 || source->transform != GM_IDENTITY;
}

static inline bool gm_has_complex(const gm_source *source) {
  return gm_is_complex(source->operand[0].kind) ||
         gm_is_complex(source->operand[gm_operands(source) - 1].kind);
}

static inline bool gm_has_resident(const gm_source *source) {
  return source->operand[0].resident || source->operand[1].resident;
}

/* Whether the card can rank it only roughly, and marks
   near ties GM_UNSETTLED. */
static inline bool gm_is_rough(const gm_source *source) {
  return gm_has_complex(source) && source->transform != GM_ABS2;
}

/* The part of `shape` that an operand with these steps really has. */
static inline gm_shape gm_own_shape(gm_shape shape, gm_shape step) {
  const gm_shape own = {step.stride ? shape.stride : 1,
                        step.length ? shape.length : 1,
                        step.count ? shape.count : 1};
  return own;
}

/* The steps of the same operand with no gaps in it. */
static inline gm_shape gm_dense_step(gm_shape shape, gm_shape step) {
  const gm_shape own = gm_own_shape(shape, step);
  const gm_shape dense = {(size_t)(step.stride != 0),
                          step.length ? own.stride : 0,
                          step.count ? own.stride * own.length : 0};
  return dense;
}

/* Memory as `count` runs of `bytes`, which start `pitch` bytes apart. */
typedef struct {
  const void *data;
  size_t count, bytes, pitch;
} gm_runs;

/* An operand of a tile, as one run if it has no gaps. */
static inline gm_runs gm_runs_of(gm_shape shape, gm_operand operand) {
  const gm_shape own = gm_own_shape(shape, operand.step);
  const size_t bytes = gm_element_bytes(operand.kind);
  const bool gaps = own.length > 1 && operand.step.length > own.stride;
  const gm_runs runs = {operand.data, gaps ? own.length : 1,
                        (gaps ? own.stride : gm_elements(own)) * bytes,
                        operand.step.length * bytes};
  return runs;
}

/* One host array whose rows start `pitch` elements apart. */
static inline gm_source gm_plain_source(const void *data, gm_kind kind,
                                        gm_shape shape, size_t pitch) {
  const gm_source source = {
      shape,
      {{data, kind, false, {1, pitch, pitch * shape.length}},
       {NULL, kind, false, {0, 0, 0}}},
      false,
      GM_IDENTITY};
  return source;
}

#endif
