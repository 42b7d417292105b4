#include "mex/support/ends.h"

#include "base/compare.h"
#include "octave/errors.h"
#include "ops/scan/scan.h"

enum { START, END };

static gm_view on_host_like(const gm_view *like) {
  gm_arena arena = {0};
  gm_arena_alloc_like(&arena, like);
  gm_require_room((gm_size){1, &arena.used}, 1);
  return gm_arena_alloc_like(&(gm_arena){.start = mxMalloc(arena.used)}, like);
}

static gm_view rows_at(const gm_view *out, size_t side, size_t rows) {
  const gm_shape shape = gm_shape_of(out);
  return gm_view_in(out, (gm_box){.row = side == START ? 0 : shape.axis - rows,
                                  .shape = gm_with_axis(shape, rows)});
}

/* Replaces each winner in `edge` with the matching element of `partials` if
   that is better, or equal and `win_ties` is set.  `partials` is packed, or
   with a `pitch` of 0 is a single pad value, whose index is 0. */
static void merge_into_edge(const gm_along *along, const gm_view *edge,
                            const gm_view *partials, size_t pitch,
                            bool win_ties) {
  const gm_runtime *runtime = &along->session->runtime;
  const gm_view held = on_host_like(edge);
  const size_t bytes = gm_element_bytes(held.element_type);
  const size_t count = gm_stored_elements(&held);
  gm_require(gm_copy(runtime, &held, edge));
  for (size_t k = 0; k < count; k++) {
    char *own = (char *)held.data + k * bytes;
    const char *candidate = (const char *)partials->data + k * pitch * bytes;
    if (win_ties ? gm_beats(along->order, own, candidate)
                 : !gm_beats(along->order, candidate, own))
      continue;
    memcpy(own, candidate, bytes);
    if (held.indices)
      held.indices[k] = pitch > 0 ? partials->indices[k] : 0;
  }
  gm_require(gm_copy(runtime, edge, &held));
}

void gm_pad_ends(const gm_along *along, const gm_view *out,
                 const size_t reach[2], gm_int128 pad) {
  for (size_t side = START; side <= END; side++)
    if (reach[side] > 0) {
      const gm_view edge = rows_at(out, side, reach[side]);
      merge_into_edge(along, &edge, &(gm_view){.data = &pad}, 0, false);
    }
}

/* The wrapped part of a window is itself a truncated window at the other end of
   the slice, so a second scan finds its winner. */
void gm_wrap_ends(const gm_along *along, const gm_view *out,
                  const size_t reach[2]) {
  for (size_t side = START; side <= END; side++)
    if (reach[side] > 0) {
      const ptrdiff_t first = side == START ? (ptrdiff_t)along->shape.axis : 1;
      const gm_window window = {.first = first - (ptrdiff_t)reach[side],
                                .width = reach[side]};
      const gm_view edge = rows_at(out, side, reach[side]);
      const gm_view wrapped = on_host_like(&edge);
      gm_run_along(along,
                   gm_scan_task(&window, along->order, &along->in, &wrapped));
      merge_into_edge(along, &edge, &wrapped, 1, side == END);
    }
}
