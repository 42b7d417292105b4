#include "ops/pairs/product.h"

/* Tiles are kept roughly square, since those copy the least for their work. */
enum { TILE_INNER = 2048, TILE_LIMITS_AXIS = GM_PRODUCT_LINES / 4 };

static gm_view operand_in(const gm_view *whole, gm_box box) {
  if (whole->extent[GM_PAGES] == 1) {
    box.page = 0;
    box.shape.outer = 1;
  }
  return gm_view_in(whole, box);
}

static void cut(gm_tile *tile) {
  const gm_view *in = tile->task->in;
  gm_box of_a = tile->box;
  gm_box of_b = tile->box;
  of_a.row = of_b.slice = 0;
  of_a.shape.axis = of_b.shape.inner = in[0].extent[GM_ROWS];
  tile->in[0] = operand_in(&in[0], of_a);
  tile->in[1] = operand_in(&in[1], of_b);
  tile->out[0] = gm_view_in(&tile->task->out[0], tile->box);
}

static size_t cost(const gm_tile *tile) {
  const gm_product product = gm_product_of(tile);
  return gm_pairs_cost(tile, (double)gm_elements(tile->box.shape) *
                                 (double)gm_depth(&product));
}

gm_task gm_product_task(const gm_product_arguments *arguments, const gm_view *a,
                        const gm_view *b, const gm_view *out) {
  static const gm_operation product = {GM_ROUTINE_product, .cut = cut,
                                       .cost = cost};
  gm_task task = gm_plain_task(
      &product, (gm_order){.element_type = out->element_type}, a, out);
  task.arguments = arguments;
  task.in[1] = *b;
  task.tile_limits = (gm_tile_limits){TILE_INNER, TILE_LIMITS_AXIS, 1,
                                      .few_slices = TILE_LIMITS_AXIS};
  task.work = gm_pairs_work(task.in, (double)gm_elements(task.domain) *
                                         (double)a->extent[GM_ROWS]);
  return task;
}

gm_product gm_product_of(const gm_tile *tile) {
  const gm_product_arguments *arguments = tile->task->arguments;
  const gm_class result = arguments->result;
  const bool largest = arguments->largest;
  gm_product product = {.out = tile->out[0],
                        .type = {arguments->type[0], arguments->type[1]},
                        .result = result,
                        .in_single = result != GM_DOUBLE && result != GM_I32 &&
                                     result != GM_U32,
                        .sign = largest ? -1 : 1};
  product.low = product.sign * gm_class_limit(result, largest);
  product.high = product.sign * gm_class_limit(result, !largest);
  for (size_t k = 0; k < 2; k++) {
    gm_view *operand = &product.operand[k];
    *operand = tile->in[k];
    if (operand->extent[GM_PAGES] == 1)
      operand->stride[GM_PAGES] = 0;
  }
  return product;
}
