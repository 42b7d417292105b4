/* Tests of the core without Octave, on shapes and limits far smaller than the
   settings allow, so that every edge of a tile is met. */

#include <stdio.h>
#include <stdlib.h>

#include "core/merge.h"
#include "cpu/cpu.h"

enum { RANK = 5, MAX_EXTENT = 4, MAX_ELEMENTS = 1024, TRIALS = 20000 };

static size_t random_below(size_t limit) {
  static uint64_t state = 1;
  state = state * 6364136223846793005U + 1442695040888963407U;
  return (size_t)(state >> 33) % limit;
}

static gm_tile_limits random_limits(void) {
  return (gm_tile_limits){1 + random_below(100), 1 + random_below(30),
                          1 + random_below(8)};
}

static bool tiles_cover_each_element_once(void) {
  const gm_shape whole = {1 + random_below(10), 1 + random_below(10),
                          1 + random_below(10)};
  const gm_tile_limits limits = random_limits();
  const gm_tiling tiling = gm_tiling_of(whole, limits);
  size_t rows_seen[MAX_ELEMENTS] = {0};
  for (size_t number = 0; number < gm_tile_count(&tiling); number++) {
    const gm_tile tile = gm_tile_at(&tiling, number);
    if (gm_elements(tile.shape) > limits.elements ||
        gm_slices(tile.shape) > limits.slices)
      return false;
    for (size_t k = 0; k < gm_slices(tile.shape); k++) {
      size_t *seen = &rows_seen[tile.page * whole.stride + tile.slice + k];
      if (*seen != tile.row)
        return false;
      *seen += tile.shape.length;
    }
  }
  for (size_t slice = 0; slice < MAX_ELEMENTS; slice++)
    if (rows_seen[slice] != (slice < gm_slices(whole) ? whole.length : 0))
      return false;
  return true;
}

typedef struct {
  size_t extents[RANK];
  bool reduced[RANK];
  bool linear;
  size_t elements;
  uint8_t data[MAX_ELEMENTS];
} problem;

typedef struct {
  uint8_t values[MAX_ELEMENTS];
  double indices[MAX_ELEMENTS];
} answer;

static problem random_problem(void) {
  problem p = {.linear = random_below(2), .elements = 1};
  for (size_t dim = 0; dim < RANK; dim++) {
    p.extents[dim] = 1 + random_below(MAX_EXTENT);
    p.reduced[dim] = random_below(2);
    p.elements *= p.extents[dim];
  }
  for (size_t k = 0; k < p.elements; k++)
    p.data[k] = (uint8_t)random_below(16);
  return p;
}

static answer by_plain_loop(const problem *p) {
  answer best = {0};
  for (size_t k = 0; k < p->elements; k++) {
    size_t place[2] = {0, 0}; /* among the kept and the reduced dimensions */
    size_t weight[2] = {1, 1};
    for (size_t dim = 0, rest = k; dim < RANK; rest /= p->extents[dim++]) {
      place[p->reduced[dim]] +=
          rest % p->extents[dim] * weight[p->reduced[dim]];
      weight[p->reduced[dim]] *= p->extents[dim];
    }
    if (place[1] == 0 || p->data[k] < best.values[place[0]]) {
      best.values[place[0]] = p->data[k];
      best.indices[place[0]] = (double)(p->linear ? k : place[1]) + 1;
    }
  }
  return best;
}

static answer by_tiles(const problem *p) {
  answer best = {0};
  answer spare;
  const gm_layout layout = gm_layout_of(RANK, p->extents, p->reduced, NULL);
  const gm_request request = {
      gm_order_for((gm_criteria){.kind = GM_INT8}),
      gm_plain_source(p->data, GM_INT8, layout.shape, layout.shape.stride),
      layout, p->linear,
      gm_results_of((gm_winners){best.values, best.indices}, GM_INT8)};
  const gm_tiling tiling = gm_tiling_of(layout.shape, random_limits());
  for (size_t number = 0; number < gm_tile_count(&tiling); number++) {
    const gm_tile tile = gm_tile_at(&tiling, number);
    const gm_source source = gm_tile_source(&request.source, tile);
    const gm_results found =
        gm_goes_straight(&request, tile)
            ? gm_home(&request, tile)
            : gm_results_of((gm_winners){spare.values, spare.indices}, GM_INT8);
    gm_cpu_reduce(request.order, &source, found, 1);
    gm_merge(&request, tile, found);
  }
  return best;
}

static bool merged_tiles_equal_a_plain_loop(void) {
  const problem p = random_problem();
  const answer expected = by_plain_loop(&p);
  const answer observed = by_tiles(&p);
  for (size_t k = 0; k < MAX_ELEMENTS; k++)
    if (observed.values[k] != expected.values[k] ||
        observed.indices[k] != expected.indices[k])
      return false;
  return true;
}

static bool holds(const char *name, bool (*property)(void)) {
  int trial = 0;
  while (trial < TRIALS && property())
    trial++;
  printf("%s: %s after %d trials\n", name, trial == TRIALS ? "holds" : "FAILS",
         trial);
  return trial == TRIALS;
}

#define HOLDS(property) holds(#property, property)

int main(void) {
  return HOLDS(tiles_cover_each_element_once) &&
                 HOLDS(merged_tiles_equal_a_plain_loop)
             ? EXIT_SUCCESS
             : EXIT_FAILURE;
}
