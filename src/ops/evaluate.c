#include "ops/evaluate.h"

#include "ops/copy.h"

gm_view gm_lazy_view(const gm_program *program, gm_element_type element_type,
                     unsigned device) {
  gm_shape shape = {1, program->extent[program->row_dim], 1};
  for (size_t dim = 0; dim < program->rank; dim++)
    if (dim != program->row_dim)
      *(dim < program->row_dim ? &shape.inner : &shape.outer) *=
          program->extent[dim];
  gm_view view = gm_packed_view(program, element_type, device, shape);
  view.is_lazy = true;
  return view;
}

gm_box gm_lazy_box(const gm_view *view) {
  const size_t first = view->first;
  const size_t row = (size_t)view->stride[GM_ROWS];
  const size_t page = (size_t)view->stride[GM_PAGES];
  return (gm_box){first % row, first % page / row, first / page,
                  gm_shape_of(view)};
}

static size_t cost(const gm_tile *tile) {
  const bool stays =
      tile->plan->device != GM_HOST && tile->out[0].device != GM_HOST;
  return stays ? 0 : gm_stored_bytes(&tile->out[0]);
}

gm_task gm_evaluate_task(const gm_compiled *expression, const gm_view *in,
                         const gm_view *out) {
  static const gm_operation evaluate = {
      GM_ROUTINE_evaluate, .takes_any_order = true, .cut = gm_cut_elementwise,
      .cost = cost};
  gm_task task = gm_plain_task(
      &evaluate, (gm_order){.element_type = in->element_type}, in, out);
  task.expression = expression;
  task.tile_limits.takes_partial_pages = true;
  return task;
}
