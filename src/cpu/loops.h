/* The single-threaded loops, compiled once for each level of vector
   instructions and chosen at run time.

   They are plain loops over the keys of core/order.h, written so that the
   compiler turns each into vector code. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "core/scan.h"
#include "core/tiling.h"

/* An array whose rows start `pitch` elements apart. */
typedef struct {
  const void *data;
  gm_shape shape;
  size_t pitch;
} gm_view;

/* The most slices that a scan carries side by side. */
enum { GM_SCAN_LANES = 512 };

/* The tables go by the kind of the values; only real ones are ever formed.  The
   rows of a scan's tile are parts, and those of a table's are its columns. */
typedef struct {
  const char *name;
  void (*reduce[GM_KINDS])(gm_order, gm_view, const gm_results *);
  void (*form[GM_KINDS])(const gm_source *, void *values);
  void (*summarise[GM_KINDS])(const gm_summary *, gm_tile);
  void (*scan[GM_KINDS])(const gm_scan *, gm_tile);
  void (*tabulate[GM_KINDS])(const gm_table *, gm_tile);
} gm_level;

extern const gm_level gm_level_baseline, gm_level_avx2, gm_level_avx512;

/* It starts as the best that this processor has. */
const gm_level *gm_level_in_use(void);

#endif
