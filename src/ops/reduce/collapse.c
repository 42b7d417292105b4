#include "ops/reduce/collapse.h"

gm_collapsed gm_collapse(size_t rank, const size_t *extents,
                         const bool *reduced, bool one_row_dim) {
  gm_collapsed collapsed = {0};
  size_t axes[3] = {1, 1, 1};
  size_t group = 0; /* even groups are kept, odd ones reduced */
  for (size_t dim = 0; dim < rank; dim++) {
    if (extents[dim] == 1)
      continue;
    /* Insert a kept group of extent 1 to separate the axis from this
       dimension. */
    const bool separate = one_row_dim && group == 1 && reduced[dim];
    for (size_t next =
             group + (separate ? 2 : reduced[dim] != (group % 2 == 1));
         group < next;)
      if (++group >= 2)
        collapsed.outer[collapsed.outer_groups++] = 1;

    axes[gm_min(group, 2)] *= extents[dim];
    if (group >= 2)
      collapsed.outer[group - 2] *= extents[dim];
  }
  collapsed.shape = (gm_shape){axes[0], axes[1], axes[2]};
  return collapsed;
}

gm_page_place gm_place_page(const gm_collapsed *collapsed, size_t page) {
  size_t place[2] = {0, 0};
  size_t weight[2] = {1, 1};
  for (size_t group = 0; group < collapsed->outer_groups; group++) {
    place[group % 2] += page % collapsed->outer[group] * weight[group % 2];
    weight[group % 2] *= collapsed->outer[group];
    page /= collapsed->outer[group];
  }
  return (gm_page_place){place[0], place[1]};
}

gm_shape gm_result_shape(const gm_collapsed *collapsed) {
  const size_t last = gm_place_page(collapsed, collapsed->shape.outer - 1).kept;
  return (gm_shape){collapsed->shape.inner, 1, last + 1};
}
