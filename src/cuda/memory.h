/* Device memory: arrays, and the workspace that is kept between tasks.  The
   device may also drive a desktop, so some of its memory is always left free,
   and little is kept while no task runs. */

#ifndef GM_CUDA_MEMORY_H
#define GM_CUDA_MEMORY_H

#include "ops/backend.h"

/* These implement the matching members of gm_backend. */
gm_status gm_cuda_allocate(unsigned number, size_t bytes, void **memory);
gm_status gm_cuda_borrow(unsigned number, size_t bytes, size_t limit,
                         gm_workspace *workspace);
void gm_cuda_return_workspace(gm_workspace workspace);
gm_status gm_cuda_time_link(unsigned number, double *bytes_per_second);

#endif
