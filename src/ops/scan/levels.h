/* How a backend cuts a scan into parts, which are runs of rows that are
   processed in parallel.

   Besides the rows at its edges, a part needs the winner of its "middle": the
   rows that all of its windows share.  Long middles are found from a summary,
   which holds the winner of each part-sized run of rows.  The middles' winners
   are running or moving minima of that summary, so the same scan finds them,
   one level up. */

#ifndef GM_OPS_SCAN_LEVELS_H
#define GM_OPS_SCAN_LEVELS_H

#include "base/arena.h"
#include "base/order.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Row k of `out` gets the winner of the `part` rows from first + k * stride.
   The winner's index is taken from `in`, or is its row number from 1 if `in`
   has no indices. */
typedef struct {
  gm_order order;
  gm_view in, out;
  ptrdiff_t first;
  size_t part, stride;
  double linear; /* if not 0, indices are as gm_linear_index gives them */
  /* Only the search along the next dimension reads the indices, so a backend
     may store them in a format of its own. */
  bool is_interim;
} gm_summary;

/* Gives an element's linear index in a search along several dimensions in turn.
   The first search has no indices in `in`, and numbers the elements from
   `linear`.  Later ones pass on the indices of the search before. */
GM_INLINE double gm_linear_index(const gm_view *in, double linear,
                                 ptrdiff_t offset) {
  return in->indices ? in->indices[offset] : linear + (double)offset;
}

/* The `width` of a running scan, in which output r covers rows 0 to r. */
#define GM_RUNNING 0

/* Row r of `out` gets the winner of the `width` rows from first + r. */
typedef struct {
  gm_order order;
  gm_view in, out;
  ptrdiff_t first;
  size_t width;
  double origin, direction; /* a row's index is origin + direction * row */
  /* For a running scan, the winners of the rows before `in`, if there are
     any. */
  gm_view carry_in;
  /* These two apply to a moving scan, and are as in gm_summary. */
  double linear;
  bool is_interim;

  /* gm_plan_scan fills in the rest. */
  size_t part;
  size_t middle_parts; /* rows of `summary` in a moving middle */
  gm_view summary, middles;
} gm_scan;

/* Returns the row of `in` that holds the winner at `offset` in `middles`. */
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

/* To run a plan, compute the summaries from first to last, and then the scans
   from last to first.  There is one summary fewer than there are scans. */
typedef struct {
  size_t levels;
  gm_summary summaries[GM_MAX_SCAN_LEVELS];
  gm_scan scans[GM_MAX_SCAN_LEVELS];
} gm_scan_plan;

/* A backend's choice of the number of rows in a part.  It must be at least 8,
   unless the window is narrower than that. */
typedef size_t gm_part_rule(const gm_scan *scan, size_t threads);

void gm_plan_scan(gm_scan_plan *plan, const gm_scan *whole, gm_part_rule *rule,
                  size_t threads, gm_arena *arena);

#ifdef __cplusplus
}
#endif

#endif
