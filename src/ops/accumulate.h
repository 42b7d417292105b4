/* The task that adds or multiplies the rows of each slice in order, as Octave's
   sum, prod and cumsum do.  Rounding depends on that order, so a slice is never
   shared among threads, and only many slices make the task fast. */

#ifndef GM_OPS_ACCUMULATE_H
#define GM_OPS_ACCUMULATE_H

#include "ops/task.h"

typedef enum { GM_SUM, GM_PRODUCT, GM_RUNNING_SUM } gm_accumulation;

/* The arguments for one tile.  Both views hold singles, or both doubles.  `out`
   has one row, or for a running sum as many as `in`. */
typedef struct {
  gm_accumulation kind;
  gm_view in, out;
  /* Earlier rows have been done, and their total is in `out`.  A running sum
     is never cut so. */
  bool continues;
} gm_accumulate;

/* The task keeps a pointer to `kind`. */
gm_task gm_accumulate_task(const gm_accumulation *kind, const gm_view *in,
                           const gm_view *out);

static inline gm_accumulate gm_accumulate_of(const gm_tile *tile) {
  const gm_accumulate accumulate = {
      *(const gm_accumulation *)tile->task->arguments, tile->in[0],
      tile->out[0], tile->box.row > 0};
  return accumulate;
}

/* The total of no rows.  A running sum starts with a copy of its first row, and
   only -0 leaves every number unchanged when it is added. */
GM_INLINE double gm_empty_total(gm_accumulation kind) {
  return kind == GM_SUM ? 0 : kind == GM_PRODUCT ? 1 : -0.0;
}

#endif
