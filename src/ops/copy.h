/* The task that copies an array to a device, from one, or within the host.  A
   copy runs through the executor like any other task, so a large one is cut
   into tiles and can be interrupted. */

#ifndef GM_OPS_COPY_H
#define GM_OPS_COPY_H

#include "ops/task.h"

gm_task gm_copy_task(const gm_view *to, const gm_view *from);

/* The `cut` of any operation whose output has the shape of its input. */
void gm_cut_elementwise(gm_tile *tile);

#endif
