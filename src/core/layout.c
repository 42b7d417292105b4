#include "core/layout.h"

gm_layout gm_layout_of(size_t rank, const size_t *extents, const bool *reduced,
                       const unsigned char *present) {
  gm_layout layout = {.regular = true};
  size_t axes[3] = {1, 1, 1};
  size_t run = 0; /* even runs are kept, odd ones reduced */
  for (size_t dim = 0; dim < rank; dim++) {
    if (extents[dim] == 1)
      continue;
    const unsigned char operands = present ? present[dim] : 1;
    /* The length must end where broadcasting changes: an empty kept run does
     * it. */
    const bool parted =
        run == 1 && reduced[dim] && operands != layout.present[1];
    for (size_t next = run + (parted ? 2 : reduced[dim] != (run % 2 == 1));
         run < next;)
      if (++run >= 2)
        layout.outer[layout.outer_runs++] = 1;

    const size_t axis = gm_least(run, 2);
    layout.regular &= axes[axis] == 1 || layout.present[axis] == operands;
    layout.present[axis] = operands;
    axes[axis] *= extents[dim];
    if (run >= 2)
      layout.outer[run - 2] *= extents[dim];
  }
  layout.shape = (gm_shape){axes[0], axes[1], axes[2]};
  return layout;
}

gm_shape gm_step_of(const gm_layout *layout, size_t operand) {
  const size_t axes[3] = {layout->shape.stride, layout->shape.length,
                          layout->shape.count};
  size_t steps[3] = {0, 0, 0};
  for (size_t axis = 0, step = 1; axis < 3; axis++)
    if (axes[axis] == 1 || layout->present[axis] >> operand & 1) {
      steps[axis] = step;
      step *= axes[axis];
    }
  return (gm_shape){steps[0], steps[1], steps[2]};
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
