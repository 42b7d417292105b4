/* The CPU backend.  Each routine splits a tile into chunks, shares the chunks
   among threads, and runs the vector loops of cpu/loops.h on them.  Routines
   cannot fail, so they return no status. */

#ifndef GM_CPU_CPU_H
#define GM_CPU_CPU_H

#include "ops/backend.h"
#include "ops/matmul.h"

extern const gm_backend gm_cpu_backend;

/* Multiplies matrices on the host.  The host program must set it. */
extern void (*gm_host_blas)(const gm_matmul *matmul);

/* Allocates its temporary memory from `workspace` and then computes the tile.
   If the arena only measures sizes, the routine returns after allocating. */
typedef void gm_cpu_routine(const gm_tile *tile, gm_arena *workspace);

#define GM_DECLARE_CPU_ROUTINE(name) gm_cpu_routine gm_cpu_##name;
GM_FOR_EACH_ROUTINE(GM_DECLARE_CPU_ROUTINE)

/* The number of SIMD levels (baseline, AVX2, AVX-512) that this processor
   supports.  They are numbered from 0, and the highest is used unless a test or
   a benchmark chooses another. */
size_t gm_cpu_simd_levels(void);
const char *gm_cpu_simd_level_name(size_t simd_level);
void gm_cpu_choose_simd_level(size_t simd_level);

#endif
