#include "core/merge.h"

#include "core/compare.h"
#include "cpu/cpu.h"

enum { LAYER_WIDTH = 1024 };

static bool goes_straight(const gm_request *request, gm_tile tile) {
  return tile.row == 0 && !gm_pages_compete(&request->layout);
}

gm_winners gm_destination(const gm_request *request, gm_tile tile,
                          gm_winners spare) {
  if (!goes_straight(request, tile))
    return spare;
  return gm_winners_from(request->result,
                         tile.page * request->layout.shape.stride + tile.slice,
                         gm_element_bytes(request->order.kind));
}

static void make_linear(gm_shape whole, gm_tile tile, double *indices) {
  for (size_t page = tile.page; page < tile.page + tile.shape.count; page++) {
    const size_t corner =
        (page * whole.length + tile.row) * whole.stride + tile.slice;
    for (size_t slice = 0; slice < tile.shape.stride; slice++, indices++)
      *indices =
          (*indices - 1) * (double)whole.stride + (double)(corner + slice + 1);
  }
}

/* `before` rows of their slices precede the rivals'.  A tie stays with `held`.
 */
static void challenge(const gm_request *request, gm_winners held,
                      gm_winners rivals, size_t count, size_t before) {
  const gm_order order = request->order;
  const double index_offset = request->linear ? 0 : (double)before;
  const size_t bytes = gm_element_bytes(order.kind);
  for (size_t k = 0; k < count; k++) {
    char *value = (char *)held.values + k * bytes;
    const char *rival = (const char *)rivals.values + k * bytes;
    if (before == 0 || gm_beats(order, rival, value)) {
      memcpy(value, rival, bytes);
      if (held.indices)
        held.indices[k] = rivals.indices[k] + index_offset;
    }
  }
}

/* `layers` runs of pages in a row compete for the same `width` results, and so
   form an array that the CPU engine can reduce. */
static void challenge_with_layers(const gm_request *request, gm_winners held,
                                  gm_winners rivals, size_t width,
                                  size_t layers, size_t before) {
  const size_t bytes = gm_element_bytes(request->order.kind);
  const size_t layer_rows = request->linear ? 0 : request->layout.shape.length;
  gm_complex64 values[LAYER_WIDTH];
  double indices[LAYER_WIDTH];
  for (size_t first = 0; first < width; first += LAYER_WIDTH) {
    const size_t count = gm_least(LAYER_WIDTH, width - first);
    const gm_winners part = gm_winners_from(rivals, first, bytes);
    const gm_winners best = {values, indices};
    gm_cpu_reduce(request->order,
                  (gm_view){part.values, {count, layers, 1}, width}, best, 1);
    for (size_t k = 0; held.indices && k < count; k++) {
      const size_t layer = (size_t)indices[k] - 1;
      indices[k] =
          part.indices[layer * width + k] + (double)(layer * layer_rows);
    }
    challenge(request, gm_winners_from(held, first, bytes), best, count,
              before);
  }
}

void gm_merge(const gm_request *request, gm_tile tile, gm_winners winners) {
  const gm_layout *layout = &request->layout;
  if (request->linear && request->result.indices)
    make_linear(layout->shape, tile, winners.indices);
  if (goes_straight(request, tile))
    return;

  /* The pages of the lowest outer run have neighbouring results. */
  const size_t bytes = gm_element_bytes(request->order.kind);
  const size_t run = layout->outer_runs > 0 ? layout->outer[0] : 1;
  const size_t depth = layout->outer_runs > 1 ? layout->outer[1] : 1;
  for (size_t done = 0; done < tile.shape.count;) {
    const size_t page = tile.page + done;
    const size_t left = tile.shape.count - done;
    const size_t pages = gm_least(left, run - page % run);
    const size_t layers =
        pages < run ? 1 : gm_least(left / run, depth - page / run % depth);
    const gm_page_place place = gm_place_page(layout, page);
    const size_t before = place.reduced * layout->shape.length + tile.row;
    const gm_winners held = gm_winners_from(
        request->result, place.kept * layout->shape.stride + tile.slice, bytes);
    const gm_winners rivals =
        gm_winners_from(winners, done * tile.shape.stride, bytes);
    if (layers > 1)
      challenge_with_layers(request, held, rivals, pages * tile.shape.stride,
                            layers, before);
    else
      challenge(request, held, rivals, pages * tile.shape.stride, before);
    done += layers * pages;
  }
}
