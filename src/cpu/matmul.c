/* The matrix product on the host, which uses the threads of the host program's
   own BLAS. */

#include "cpu/cpu.h"

void (*gm_host_blas)(const gm_matmul *matmul);

void gm_cpu_matmul(const gm_tile *tile, gm_arena *workspace) {
  if (gm_only_measures(workspace))
    return;
  const gm_matmul matmul = gm_matmul_of(tile);
  gm_host_blas(&matmul);
}
