/* A binary max-heap of the k nearest points found so far for one query.  The
   farthest is at the root, so one comparison rejects most new points. */

#ifndef GM_CPU_HEAP_H
#define GM_CPU_HEAP_H

#include "base/element_types.h"

typedef struct {
  uint64_t key; /* the bits of its distance */
  size_t point;
} gm_neighbour;

/* The heap is always full: unused entries hold a sentinel that any point
   beats. */
typedef struct {
  gm_neighbour *entry;
  size_t size;
} gm_heap;

GM_INLINE gm_heap gm_empty_heap(gm_neighbour *memory, size_t size) {
  return (gm_heap){memset(memory, UINT8_MAX, size * sizeof *memory), size};
}

GM_INLINE bool gm_is_nearer(gm_neighbour a, gm_neighbour b) {
  return (a.key < b.key) | ((a.key == b.key) & (a.point < b.point));
}

GM_INLINE void gm_replace_worst(gm_heap heap, gm_neighbour candidate) {
  size_t place = 0;
  for (size_t child; (child = 2 * place + 1) < heap.size; place = child) {
    child += child + 1 < heap.size &&
             gm_is_nearer(heap.entry[child], heap.entry[child + 1]);
    if (!gm_is_nearer(candidate, heap.entry[child]))
      break;
    heap.entry[place] = heap.entry[child];
  }
  heap.entry[place] = candidate;
}

GM_INLINE void gm_offer(gm_heap heap, gm_neighbour candidate) {
  if (gm_is_nearer(candidate, heap.entry[0]))
    gm_replace_worst(heap, candidate);
}

#endif
