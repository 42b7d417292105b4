/* The CPU engine: threads and vector loops.  Its routines cannot fail. */

#ifndef GM_CPU_CPU_H
#define GM_CPU_CPU_H

#include "ops/backend.h"

extern const gm_backend gm_cpu_backend;

/* Takes what it needs from `workspace`, and then, unless that only measures,
   does the tile. */
typedef void gm_cpu_routine(const gm_tile *tile, gm_arena *workspace);

#define GM_DECLARE_CPU_ROUTINE(name) gm_cpu_routine gm_cpu_##name;
GM_FOR_EACH_ROUTINE(GM_DECLARE_CPU_ROUTINE)

/* How many SIMD levels of vector instructions this processor has.  The best is
   used, unless a test or a benchmark chooses another, from 0. */
size_t gm_cpu_simd_levels(void);
const char *gm_cpu_simd_level_name(size_t simd_level);
void gm_cpu_choose_simd_level(size_t simd_level);

#endif
