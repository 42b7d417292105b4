/* A bump allocator over one block of host or device memory.  An arena with a
   null `start` only measures: it adds up the sizes that are asked of it.  The
   code that lays out a workspace is run on such an arena first, to find out how
   large the workspace must be. */

#ifndef GM_BASE_ARENA_H
#define GM_BASE_ARENA_H

#include "base/view.h"

typedef struct {
  char *start; /* null to only measure */
  size_t used;
  unsigned device;
} gm_arena;

static inline bool gm_only_measures(const gm_arena *arena) {
  return !arena->start;
}

/* Rounds a size up, so that the next allocation is aligned for any access. */
GM_INLINE size_t gm_padded(size_t bytes) {
  return (bytes + 255) / 256 * 256;
}

/* An arena that only measures returns a dummy pointer, because callers use null
   to mark an array that is not wanted. */
static inline void *gm_arena_alloc(gm_arena *arena, size_t bytes) {
  static char stand_in;
  char *memory =
      gm_only_measures(arena) ? &stand_in : arena->start + arena->used;
  arena->used += gm_padded(bytes);
  return memory;
}

/* Allocates room for a copy of `like` without gaps, and for its indices if it
   has any. */
static inline gm_view gm_arena_alloc_like(gm_arena *arena,
                                          const gm_view *like) {
  const size_t elements = gm_stored_elements(like);
  gm_view view = gm_packed(like);
  view.device = arena->device;
  view.is_lazy = false;
  view.first = 0;
  view.data =
      gm_arena_alloc(arena, elements * gm_element_bytes(view.element_type));
  if (like->indices)
    view.indices = (double *)gm_arena_alloc(arena, elements * sizeof(double));
  return view;
}

static inline gm_view gm_arena_alloc_view(gm_arena *arena,
                                          gm_element_type element_type,
                                          gm_shape shape, bool with_indices) {
  const size_t elements = gm_elements(shape);
  gm_view view = gm_packed_view(
      gm_arena_alloc(arena, elements * gm_element_bytes(element_type)),
      element_type, arena->device, shape);
  if (with_indices)
    view.indices = (double *)gm_arena_alloc(arena, elements * sizeof(double));
  return view;
}

/* Allocates `rows` winners for each slice of `like`, with their indices. */
static inline gm_view gm_arena_alloc_winners(gm_arena *arena,
                                             const gm_view *like, size_t rows) {
  return gm_arena_alloc_view(arena, like->element_type,
                             gm_with_axis(gm_shape_of(like), rows), true);
}

#endif
