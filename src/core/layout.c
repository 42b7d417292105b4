#include "core/layout.h"

gm_layout gm_layout_of(size_t rank, const size_t *extents,
                       const bool *reduced) {
  gm_layout layout = {.shape = {1, 1, 1}};
  size_t run = 0; /* even runs are kept, odd ones reduced */
  for (size_t dim = 0; dim < rank; dim++) {
    if (extents[dim] == 1)
      continue;
    if (reduced[dim] != (run % 2 == 1) && ++run >= 2)
      layout.outer[layout.outer_runs++] = 1;
    if (run == 0) {
      layout.shape.stride *= extents[dim];
    } else if (run == 1) {
      layout.shape.length *= extents[dim];
    } else {
      layout.shape.count *= extents[dim];
      layout.outer[run - 2] *= extents[dim];
    }
  }
  return layout;
}

gm_page_place gm_place_page(const gm_layout *layout, size_t page) {
  size_t place[2] = {0, 0};
  size_t weight[2] = {1, 1};
  for (size_t run = 0; run < layout->outer_runs; run++) {
    place[run % 2] += page % layout->outer[run] * weight[run % 2];
    weight[run % 2] *= layout->outer[run];
    page /= layout->outer[run];
  }
  return (gm_page_place){place[0], place[1]};
}
