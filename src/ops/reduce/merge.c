#include "ops/reduce/merge.h"

#include "base/compare.h"

/* A tie stays with `held`, which comes from earlier rows. */
GM_INLINE void merge_side(gm_order order, gm_winners held, bool is_first,
                          gm_winners fresh, const gm_partials *partials) {
  const size_t bytes = gm_element_bytes(order.element_type);
  for (size_t layer = 0, from = 0; layer < partials->layers; layer++) {
    const double offset = (double)(partials->offset + layer * partials->rows);
    for (size_t k = 0; k < partials->width; k++, from++) {
      char *value = (char *)held.values + k * bytes;
      const char *candidate = (const char *)fresh.values + from * bytes;
      if ((is_first && layer == 0) || gm_beats(order, candidate, value)) {
        memcpy(value, candidate, bytes);
        if (held.indices && fresh.indices)
          held.indices[k] = fresh.indices[from] + offset;
      }
    }
  }
}

void gm_merge_winners(gm_order order, gm_results held, bool is_first,
                      gm_partials partials) {
  /* Each case sets the element type to a constant, so that the compiler
     specializes the inlined loop. */
  for (size_t side = 0; side < gm_sides(&held); side++)
    switch (order.element_type) {
#define GM_CASE(name, known_type, bytes, bits)                                 \
  case known_type:                                                             \
    order.element_type = known_type;                                           \
    merge_side(gm_order_of_side(order, side), gm_side(&held, side), is_first,  \
               gm_side(&partials.results, side), &partials);                   \
    break;
      GM_FOR_EACH_TYPE(GM_CASE)
#undef GM_CASE
    default:
      break;
    }

  double *totals = held.field[GM_TOTALS];
  const double *more = partials.results.field[GM_TOTALS];
  const size_t doubles = partials.width * gm_total_components(&held);
  for (size_t layer = 0; totals && layer < partials.layers; layer++)
    for (size_t k = 0; k < doubles; k++, more++)
      totals[k] = is_first && layer == 0 ? *more : totals[k] + *more;
}

/* Pages in the lowest outer group (see collapse.h) have adjacent results, so
   they are merged as one wide layer.  The next group is reduced, so its pages
   compete for the same results and become successive layers. */
void gm_merge_results(const gm_tile *tile, const gm_collapsed *collapsed,
                      bool linear, gm_results found) {
  const gm_box box = tile->box;
  const size_t kept = collapsed->outer_groups > 0 ? collapsed->outer[0] : 1;
  const size_t depth = collapsed->outer_groups > 1 ? collapsed->outer[1] : 1;
  const gm_results results = gm_results_of(tile->task->out);
  for (size_t done = 0; done < box.shape.outer;) {
    const size_t page = box.page + done;
    const size_t left = box.shape.outer - done;
    const size_t pages = gm_min(left, kept - page % kept);
    const size_t layers =
        pages < kept ? 1 : gm_min(left / kept, depth - page / kept % depth);
    const gm_page_place place = gm_place_page(collapsed, page);
    const size_t rows_before = place.reduced * collapsed->shape.axis + box.row;
    gm_merge_winners(
        tile->task->order,
        gm_results_from(results,
                        place.kept * collapsed->shape.inner + box.slice),
        rows_before == 0,
        (gm_partials){gm_results_from(found, done * box.shape.inner),
                      pages * box.shape.inner, layers, linear ? 0 : rows_before,
                      linear ? 0 : collapsed->shape.axis});
    done += layers * pages;
  }
}

void gm_make_linear(const gm_tile *tile, double *indices) {
  const gm_shape whole = tile->task->domain;
  const gm_box box = tile->box;
  for (size_t page = box.page; page < box.page + box.shape.outer; page++) {
    const size_t corner =
        (page * whole.axis + box.row) * whole.inner + box.slice;
    for (size_t slice = 0; slice < box.shape.inner; slice++, indices++)
      *indices =
          (*indices - 1) * (double)whole.inner + (double)(corner + slice + 1);
  }
}
