/* How a backend cuts a scan into parts that run at the same time.

   Beside its own rows, a part needs the winner of its middle: the rows that all
   its windows share. Long middles come from a summary, which has the winner of
   each part's worth of rows.  The middles are running or moving minima of that
   summary, so they are found by the same scan, a level up. */

#ifndef GM_OPS_SCAN_LEVELS_H
#define GM_OPS_SCAN_LEVELS_H

#include "base/arena.h"
#include "base/order.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Row k of `out` gets the winner of the `part` rows from first + k * step.  Its
   index is the one in `in`, or without those its row's number from 1. */
typedef struct {
  gm_order order;
  gm_view in, out;
  ptrdiff_t first;
  size_t part, step;
  double linear;   /* if not 0, indices are as gm_linear_index gives them */
  bool is_interim; /* only the next such search reads them, in any form */
} gm_summary;

/* For a search along several dimensions in turn.  The first has no indices in
   `in`, and counts through all its elements from `linear`. */
GM_INLINE double gm_linear_index(const gm_view *in, double linear,
                                 ptrdiff_t offset) {
  return in->indices ? in->indices[offset] : linear + (double)offset;
}

/* As a width: every window starts at row 0, and output r's ends at row r. */
#define GM_RUNNING 0

/* Row r of `out` gets the winner of the `width` rows from first + r. */
typedef struct {
  gm_order order;
  gm_view in, out;
  ptrdiff_t first;
  size_t width;
  double origin, direction; /* a row's index is origin + direction * row */
  gm_view lead;  /* if any, the winners of what precedes a running scan */
  double linear; /* these two are as a summary's, for a moving scan */
  bool is_interim;

  /* From gm_plan_scan: */
  size_t part;
  size_t middle_parts; /* rows of `summary` in a moving middle */
  gm_view summary, middles;
} gm_scan;

/* The row of `in` that wins the middle at `offset` in `middles`. */
GM_INLINE size_t gm_middle_row(const gm_scan *scan, size_t slice,
                               ptrdiff_t offset, size_t page) {
  const size_t row = (size_t)scan->middles.indices[offset] - 1;
  return (size_t)scan->summary
             .indices[gm_offset(&scan->summary, slice, row, page)] -
         1;
}

/* Enough for any array, since each level has at most an eighth of the rows of
   the one below. */
enum { GM_MAX_SCAN_LEVELS = 24 };

/* To carry it out, make the summaries from the first to the last, and then the
   scans from the last to the first.  There is one summary fewer than scans. */
typedef struct {
  size_t levels;
  gm_summary summaries[GM_MAX_SCAN_LEVELS];
  gm_scan scans[GM_MAX_SCAN_LEVELS];
} gm_scan_plan;

/* A backend's rows in a part: 8 or more, unless the width is less. */
typedef size_t gm_part_rule(const gm_scan *scan, size_t threads);

void gm_plan_scan(gm_scan_plan *plan, const gm_scan *whole, gm_part_rule *rule,
                  size_t threads, gm_arena *arena);

#ifdef __cplusplus
}
#endif

#endif
