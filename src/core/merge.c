#include "core/merge.h"

#include "core/compare.h"
#include "cpu/cpu.h"

enum { LAYER_WIDTH = 1024 };

bool gm_goes_straight(const gm_request *request, gm_tile tile) {
  return tile.row == 0 && !gm_pages_compete(&request->layout);
}

gm_results gm_home(const gm_request *request, gm_tile tile) {
  return gm_results_from(request->results,
                         tile.page * request->layout.shape.stride + tile.slice);
}

static void join_winners(gm_order order, gm_winners parts, gm_shape shape,
                         size_t pitch, size_t rows, gm_winners out) {
  const gm_source source =
      gm_plain_source(parts.values, order.kind, shape, pitch);
  gm_cpu_reduce(order, &source, gm_results_of(out, order.kind), 1);
  for (size_t page = 0; out.indices && page < shape.count; page++)
    for (size_t slice = 0; slice < shape.stride; slice++) {
      double *index = &out.indices[page * shape.stride + slice];
      const size_t part = (size_t)*index - 1;
      *index = parts.indices[(page * shape.length + part) * pitch + slice] +
               (double)(part * rows);
    }
}

static void add_totals(double *totals, const double *more, size_t count,
                       bool first) {
  for (size_t k = 0; k < count; k++)
    totals[k] = first ? more[k] : totals[k] + more[k];
}

void gm_join(gm_order order, gm_results parts, gm_shape shape, size_t pitch,
             size_t rows, gm_results out) {
  for (size_t side = 0; side < gm_sides(&out); side++)
    join_winners(gm_order_of_side(order, side), gm_side(&parts, side), shape,
                 pitch, rows, gm_side(&out, side));
  const size_t doubles = gm_total_parts(&out);
  for (size_t row = 0; doubles > 0 && row < shape.count * shape.length; row++)
    add_totals((double *)out.field[GM_TOTALS] +
                   row / shape.length * shape.stride * doubles,
               (double *)parts.field[GM_TOTALS] + row * pitch * doubles,
               shape.stride * doubles, row % shape.length == 0);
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

/* `before` rows of their slices precede the rivals'.  A tie
   stays with `held`. */
static void challenge(const gm_request *request, gm_results held,
                      gm_results rivals, size_t count, size_t before) {
  const size_t bytes = gm_element_bytes(request->order.kind);
  const double index_offset = request->linear ? 0 : (double)before;
  for (size_t side = 0; side < gm_sides(&held); side++) {
    const gm_order order = gm_order_of_side(request->order, side);
    const gm_winners old = gm_side(&held, side);
    const gm_winners fresh = gm_side(&rivals, side);
    for (size_t k = 0; k < count; k++) {
      char *value = (char *)old.values + k * bytes;
      const char *rival = (const char *)fresh.values + k * bytes;
      if (before == 0 || gm_beats(order, rival, value)) {
        memcpy(value, rival, bytes);
        if (old.indices && fresh.indices)
          old.indices[k] = fresh.indices[k] + index_offset;
      }
    }
  }
  add_totals(held.field[GM_TOTALS], rivals.field[GM_TOTALS],
             count * gm_total_parts(&held), before == 0);
}

/* Several layers of `width` rivals compete for the same results. */
static void challenge_with_layers(const gm_request *request, gm_results held,
                                  gm_results rivals, size_t width,
                                  size_t layers, size_t before) {
  gm_complex64 room[GM_FIELDS * LAYER_WIDTH];
  const gm_results best = gm_results_in(room, held, LAYER_WIDTH);
  for (size_t first = 0; first < width; first += LAYER_WIDTH) {
    const size_t count = gm_least(LAYER_WIDTH, width - first);
    gm_join(request->order, gm_results_from(rivals, first),
            (gm_shape){count, layers, 1}, width,
            request->linear ? 0 : request->layout.shape.length, best);
    challenge(request, gm_results_from(held, first), best, count, before);
  }
}

void gm_merge(const gm_request *request, gm_tile tile, gm_results found) {
  const gm_layout *layout = &request->layout;
  for (size_t side = 0; request->linear && side < 2; side++)
    if (gm_side(&request->results, side).indices)
      make_linear(layout->shape, tile, gm_side(&found, side).indices);
  if (gm_goes_straight(request, tile))
    return;

  /* The pages of the lowest outer run have neighbouring results. */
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
    const gm_results held = gm_results_from(
        request->results, place.kept * layout->shape.stride + tile.slice);
    const gm_results rivals = gm_results_from(found, done * tile.shape.stride);
    if (layers > 1)
      challenge_with_layers(request, held, rivals, pages * tile.shape.stride,
                            layers, before);
    else
      challenge(request, held, rivals, pages * tile.shape.stride, before);
    done += layers * pages;
  }
}
