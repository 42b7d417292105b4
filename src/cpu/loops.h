/* The single-threaded loops, compiled once for each level of vector
   instructions and chosen at run time.

   They are plain loops over the keys of core/order.h, written so that the
   compiler turns each into vector code. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "core/results.h"
#include "core/source.h"

/* An array whose rows start `pitch` elements apart. */
typedef struct {
  const void *data;
  gm_shape shape;
  size_t pitch;
} gm_view;

/* Both tables go by the kind of the values; only real ones are ever formed. */
typedef struct {
  const char *name;
  void (*reduce[GM_COMPLEX64 + 1])(gm_order, gm_view, const gm_results *);
  void (*form[GM_REAL64 + 1])(const gm_source *, void *values);
} gm_level;

extern const gm_level gm_level_baseline, gm_level_avx2, gm_level_avx512;

/* It starts as the best that this processor has. */
const gm_level *gm_level_in_use(void);

#endif
