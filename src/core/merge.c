#include "core/merge.h"

#include "core/compare.h"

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

/* A tie stays with `held`, which came earlier. */
static void challenge(gm_order order, gm_winners held, gm_winners rivals,
                      size_t count, double index_offset, bool unopposed) {
  const size_t bytes = gm_element_bytes(order.kind);
  for (size_t k = 0; k < count; k++) {
    char *value = (char *)held.values + k * bytes;
    const char *rival = (const char *)rivals.values + k * bytes;
    if (unopposed || gm_beats(order, rival, value)) {
      memcpy(value, rival, bytes);
      if (held.indices)
        held.indices[k] = rivals.indices[k] + index_offset;
    }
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
  for (size_t done = 0; done < tile.shape.count;) {
    const size_t page = tile.page + done;
    const size_t pages = gm_least(tile.shape.count - done, run - page % run);
    const gm_page_place place = gm_place_page(layout, page);
    const size_t before = place.reduced * layout->shape.length + tile.row;
    challenge(request->order,
              gm_winners_from(request->result,
                              place.kept * layout->shape.stride + tile.slice,
                              bytes),
              gm_winners_from(winners, done * tile.shape.stride, bytes),
              pages * tile.shape.stride, request->linear ? 0 : (double)before,
              before == 0);
    done += pages;
  }
}
