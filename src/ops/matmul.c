#include "ops/matmul.h"

/* Tiles are kept roughly square, since those copy the least for their work. */
enum { TILE_SIDE = 2048 };

/* The multiplications that take as long as copying a byte. */
enum { H100_TERMS_PER_BYTE = 1024, HOST_TERMS_PER_BYTE = 2 };

/* Takes the rows of the first operand, or the columns of the second. */
static gm_view operand_in(const gm_matmul *whole, size_t k, gm_box box) {
  gm_box own = {.shape = gm_shape_of(&whole->operand[k])};
  const size_t first = k == 0 ? box.slice : box.row;
  const size_t count = k == 0 ? box.shape.inner : box.shape.axis;
  const bool takes_rows = (k == 0) != whole->transposed[k];
  *(takes_rows ? &own.slice : &own.row) = first;
  *(takes_rows ? &own.shape.inner : &own.shape.axis) = count;
  return gm_view_in(&whole->operand[k], own);
}

static void cut(gm_tile *tile) {
  const gm_matmul *whole = tile->task->arguments;
  for (size_t k = 0; k < 2; k++)
    tile->in[k] = operand_in(whole, k, tile->box);
  tile->out[0] = gm_view_in(&whole->out, tile->box);
}

static size_t cost(const gm_tile *tile) {
  const gm_plan *plan = tile->plan;
  const double terms = (double)gm_elements(tile->box.shape) *
                       (double)gm_matmul_depth(tile->task->arguments) *
                       (gm_is_complex(tile->out[0].element_type) ? 4 : 1);
  return gm_reading_cost(plan, &tile->in[0]) +
         gm_reading_cost(plan, &tile->in[1]) + gm_output_cost(&tile->out[0]) +
         gm_as_cost(terms / (plan->device == GM_HOST
                                 ? HOST_TERMS_PER_BYTE
                                 : H100_TERMS_PER_BYTE / plan->slowness));
}

gm_task gm_matmul_task(const gm_matmul *whole) {
  static const gm_operation matmul = {
      GM_ROUTINE_matmul, .takes_any_order = true, .cut = cut, .cost = cost};
  gm_task task = gm_plain_task(
      &matmul, (gm_order){.element_type = whole->out.element_type},
      &whole->operand[0], &whole->out);
  task.arguments = whole;
  task.rounds_by_tile = true;
  task.in[1] = whole->operand[1];
  task.tile_limits =
      (gm_tile_limits){SIZE_MAX, TILE_SIDE, 1, .few_slices = TILE_SIDE};
  return task;
}

gm_matmul gm_matmul_of(const gm_tile *tile) {
  const gm_matmul *whole = tile->task->arguments;
  return (gm_matmul){{tile->in[0], tile->in[1]},
                     tile->out[0],
                     {whole->transposed[0], whole->transposed[1]}};
}

gm_matmul gm_panel_of(const gm_lazy_matmul *matmul, size_t column,
                      void *memory) {
  gm_matmul panel = matmul->whole;
  gm_shape shape = gm_shape_of(&panel.out);
  shape.axis = gm_min(matmul->panel_columns, shape.axis - column);
  panel.operand[1] = operand_in(&panel, 1, (gm_box){0, column, 0, shape});
  panel.out = gm_packed_view(memory, panel.out.element_type,
                             panel.operand[0].device, shape);
  return panel;
}
