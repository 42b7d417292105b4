/* Requests with many winners to a slice, on their way through a backend: the
   minima of many spans of it, or its k smallest. */

#ifndef GM_CORE_SPANS_H
#define GM_CORE_SPANS_H

#include "core/ranges.h"
#include "core/selection.h"
#include "core/settings.h"
#include "core/status.h"

typedef enum { GM_WINDOWS, GM_RANGES, GM_TABLE, GM_SELECTION } gm_span_family;

/* A whole request, whose grids are dense and not empty, or a tile of one. `out`
   is on the host, with a row for each window, query, column of the table or
   rank. */
typedef struct {
  gm_span_family family;
  gm_order order; /* of an exact kind */
  gm_grid in, out;
  bool resident; /* `in` is on the card */

  ptrdiff_t first; /* as in gm_scan or gm_table */
  size_t width;    /* as in gm_scan, or the rows of the longest range */
  bool reverse;    /* a running scan starts from the last row */
  gm_queries queries;

  /* Of a tile: */
  size_t skipped;   /* rows of the array before `in` */
  gm_grid lead;     /* as in gm_scan, on the host */
  bool same_slices; /* as the tile before, whose tree is still in place */
} gm_spans;

/* What the core borrows from its caller.  Both may throw, so the core owns
   nothing, and has no thread or copy in flight, when it calls them. */
typedef struct {
  void (*poll)(void);
  void *(*allocate)(size_t bytes); /* freed when the call ends */
} gm_services;

typedef struct {
  gm_backend backend;
  bool fell_back; /* the card failed, and gm_failure says how */
} gm_outcome;

/* A resident array needs `settings` to name the GPU and its device. */
gm_status gm_find_spans(const gm_spans *request, gm_settings settings,
                        gm_services services, gm_outcome *outcome);

/* The scan of a tile of windows. */
gm_scan gm_scan_of(const gm_spans *tile);

static inline gm_table gm_table_of(const gm_spans *tile) {
  const gm_table table = {tile->order, tile->in, tile->out,
                          (size_t)tile->first};
  return table;
}

static inline gm_selection gm_selection_of(const gm_spans *tile) {
  const gm_selection selection = {tile->order, tile->in, tile->out,
                                  tile->skipped};
  return selection;
}

#endif
