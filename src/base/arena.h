/* Memory that is handed out in turn.  An arena with none only measures, so the
   code that lays out a workspace also says how large it must be. */

#ifndef GM_BASE_ARENA_H
#define GM_BASE_ARENA_H

#include "base/view.h"

typedef struct {
  char *start; /* null to count */
  size_t used;
  unsigned device;
} gm_arena;

static inline bool gm_only_measures(const gm_arena *arena) {
  return !arena->start;
}

/* Rounded up, so that what follows is aligned for any access. */
GM_INLINE size_t gm_padded(size_t bytes) {
  return (bytes + 255) / 256 * 256;
}

/* While counting it returns a stand-in, since null would mean "not wanted". */
static inline void *gm_take(gm_arena *arena, size_t bytes) {
  static char stand_in;
  char *memory =
      gm_only_measures(arena) ? &stand_in : arena->start + arena->used;
  arena->used += gm_padded(bytes);
  return memory;
}

/* Memory for a packed copy of `like`, with indices if that has them. */
static inline gm_view gm_take_like(gm_arena *arena, const gm_view *like) {
  const size_t elements = gm_stored_elements(like);
  gm_view view = gm_packed(like);
  view.device = arena->device;
  view.is_lazy = false;
  view.first = 0;
  view.data = gm_take(arena, elements * gm_element_bytes(view.element_type));
  if (like->indices)
    view.indices = (double *)gm_take(arena, elements * sizeof(double));
  return view;
}

static inline gm_view gm_take_view(gm_arena *arena,
                                   gm_element_type element_type, gm_shape shape,
                                   bool with_indices) {
  const size_t elements = gm_elements(shape);
  gm_view view =
      gm_packed_view(gm_take(arena, elements * gm_element_bytes(element_type)),
                     element_type, arena->device, shape);
  if (with_indices)
    view.indices = (double *)gm_take(arena, elements * sizeof(double));
  return view;
}

/* For `rows` winners from each slice of `like`, with their indices. */
static inline gm_view gm_take_winners(gm_arena *arena, const gm_view *like,
                                      size_t rows) {
  return gm_take_view(arena, like->element_type,
                      gm_with_axis(gm_shape_of(like), rows), true);
}

#endif
