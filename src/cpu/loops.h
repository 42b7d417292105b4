/* The single-threaded loops, compiled once for each level of vector
   instructions and chosen at run time.

   They are plain loops over the keys of core/order.h, written so that the
   compiler turns each into vector code. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "core/scan.h"
#include "core/selection.h"
#include "core/tiling.h"

/* An array whose rows start `pitch` elements apart. */
typedef struct {
  const void *data;
  gm_shape shape;
  size_t pitch;
} gm_view;

/* The most slices that a scan carries side by side. */
enum { GM_SCAN_LANES = 512 };

typedef struct {
  gm_selection selection;
  size_t part;
  gm_grid part_keys; /* of their winners, unless `part` is 1 */
  size_t entrants;   /* the most parts, or elements, to choose among */
  char *scratch;
  size_t scratch_bytes; /* for each worker */
  void (*poll)(void);   /* null unless the calling thread works alone */
} gm_selection_job;

/* Two lists of keys and rows: the second has as many keys, but only k rows. */
typedef struct {
  void *keys[2];
  uint32_t *rows[2];
} gm_scratch;

static inline gm_scratch gm_take_scratch(const gm_selection_job *job,
                                         gm_arena *arena) {
  gm_scratch scratch;
  for (size_t list = 0; list < 2; list++) {
    const size_t rows =
        list == 0 ? job->entrants : job->selection.out.shape.length;
    scratch.keys[list] = gm_take(
        arena, job->entrants * gm_element_bytes(job->selection.order.kind));
    scratch.rows[list] = gm_take(arena, rows * sizeof(uint32_t));
  }
  return scratch;
}

/* The tables go by the kind of the values; only real ones are ever formed.  The
   rows of a tile to scan or rank are parts, and those of a table's are its
   columns. */
typedef struct {
  const char *name;
  void (*reduce[GM_KINDS])(gm_order, gm_view, const gm_results *);
  void (*form[GM_KINDS])(const gm_source *, void *values);
  void (*summarise[GM_KINDS])(const gm_summary *, gm_tile);
  void (*scan[GM_KINDS])(const gm_scan *, gm_tile);
  void (*tabulate[GM_KINDS])(const gm_table *, gm_tile);
  void (*rank_parts[GM_KINDS])(const gm_selection_job *, gm_tile);
  void (*select[GM_KINDS])(const gm_selection_job *, gm_tile, char *scratch);
  void (*merge[GM_KINDS])(const gm_merger *, gm_tile);
} gm_level;

extern const gm_level gm_level_baseline, gm_level_avx2, gm_level_avx512;

/* It starts as the best that this processor has. */
const gm_level *gm_level_in_use(void);

#endif
