/* Sharing a nearest-neighbour search among threads.  Threads take different
   queries.  If the queries are too few, the points are also split into parts,
   whose heaps are merged at the end. */

#include "cpu/cpu.h"
#include "cpu/loops.h"
#include "ops/top_k/lists.h"

enum {
  CHUNKS_PER_THREAD = 4,
  MIN_THREAD_TERMS = 1 << 18,
  MIN_PART_POINTS = 8192,
  MAX_CHUNK_NEIGHBOURS = 1 << 14, /* a chunk's heaps stay in the cache */

  /* Storing the distances and running top-k beats a heap once k is at least
     DEEP_HEAP and at least 1 / LARGE_SHARE of the points. */
  DEEP_HEAP = 256,
  LARGE_SHARE = 64,

  FEW_POINTS = 256,

  /* Lower bounds pay with this many columns, queries and points for each
     neighbour.  The upper limit keeps their scratch memory small. */
  MIN_BOUNDED_COLUMNS = 16,
  MAX_BOUNDED_COLUMNS = 4096,
  MIN_BOUNDED_QUERIES = 8,
  MIN_BOUNDED_POINTS = 256,
};

typedef struct {
  gm_nearest search;
  gm_tiling chunks;
  size_t parts, k;
  /* With several parts, there is a heap for each query and part.  With one
     part, each worker has a heap for each query of its current chunk. */
  gm_neighbour *memory;
  char *scratch; /* for lower bounds, or null to do without them */
} shared_search;

/* Pops the heap into the output, from the farthest neighbour to the nearest. */
static void write_neighbours(const gm_nearest *search, size_t query,
                             gm_heap heap) {
  const gm_view *out = &search->out;
  while (heap.size-- > 0) {
    const gm_neighbour worst = heap.entry[0];
    const ptrdiff_t place = gm_offset(out, query, heap.size, 0);
    if (out->element_type == GM_REAL32)
      ((uint32_t *)out->data)[place] = (uint32_t)worst.key;
    else
      ((uint64_t *)out->data)[place] = worst.key;
    out->indices[place] = (double)(search->skipped + worst.point + 1);
    gm_replace_worst(heap, heap.entry[heap.size]);
  }
}

static void search_chunk(const void *context, gm_box chunk, size_t worker) {
  const shared_search *work = context;
  const gm_tiling chunks = work->chunks;
  const size_t first =
      work->parts > 1
          ? chunk.row / chunks.box.axis * chunks.whole.inner + chunk.slice
          : worker * chunks.box.inner;
  gm_heap heaps[GM_CHUNK_QUERIES];
  for (size_t k = 0; k < chunk.shape.inner; k++)
    heaps[k] = gm_empty_heap(work->memory + (first + k) * work->k, work->k);
  const gm_simd_level *loops = gm_simd_level_in_use();
  const bool in_single = work->search.out.element_type == GM_REAL32;
  if (work->scratch)
    loops->nearest_by_bounds[in_single](
        &work->search, chunk, heaps,
        work->scratch + worker * gm_bounding_bytes(&work->search.points));
  else
    loops->nearest[in_single](&work->search, chunk, heaps);
  for (size_t k = 0; work->parts == 1 && k < chunk.shape.inner; k++)
    write_neighbours(&work->search, chunk.slice + k, heaps[k]);
}

static void join_parts(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const shared_search *work = context;
  FOR_EACH_SLICE (chunk) {
    const gm_heap heap = {work->memory + at.slice * work->k, work->k};
    for (size_t part = 1; part < work->parts; part++)
      for (size_t rank = 0; rank < work->k; rank++)
        gm_offer(heap,
                 heap.entry[part * work->chunks.whole.inner * work->k + rank]);
    write_neighbours(&work->search, at.slice, heap);
  }
}

static gm_tiling chunks_for(gm_shape pairs, size_t k, size_t threads) {
  const size_t wanted = threads > 1 ? threads * CHUNKS_PER_THREAD : 1;
  size_t queries = gm_min(gm_min(pairs.inner, GM_CHUNK_QUERIES),
                          gm_ceil_div(MAX_CHUNK_NEIGHBOURS, k));
  const size_t parts =
      gm_max(1, gm_min(wanted / gm_ceil_div(pairs.inner, queries),
                       pairs.axis /
                           gm_max(MIN_PART_POINTS, k * GM_MIN_ROWS_PER_RANK)));
  while (queries > 1 && gm_ceil_div(pairs.inner, queries) * parts < wanted / 2)
    queries /= 2;
  return (gm_tiling){pairs, {queries, gm_ceil_div(pairs.axis, parts), 1}};
}

static bool suits_bounds(const gm_nearest *search, gm_shape chunk) {
  const size_t columns = search->points.extent[GM_ROWS];
  return search->metric == GM_SQUARES && columns >= MIN_BOUNDED_COLUMNS &&
         columns <= MAX_BOUNDED_COLUMNS && chunk.inner >= MIN_BOUNDED_QUERIES &&
         chunk.axis >= MIN_BOUNDED_POINTS * search->out.extent[GM_ROWS];
}

/* The workspace comes from malloc, which does not align it for vectors. */
static char *aligned_scratch(gm_arena *workspace, size_t bytes) {
  char *memory = gm_arena_alloc(workspace, bytes + gm_padded(1));
  return gm_only_measures(workspace)
             ? memory
             : memory + (gm_padded((uintptr_t)memory) - (uintptr_t)memory);
}

static void store_chunk(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_nearest *search = context;
  gm_simd_level_in_use()->nearest[search->out.element_type == GM_REAL32](
      search, chunk, NULL);
}

static void find_by_storing(const gm_tile *tile, gm_nearest search,
                            gm_arena *workspace) {
  const gm_shape pairs = tile->box.shape;
  gm_tile ranking = {tile->task,
                     tile->plan,
                     {0, tile->box.row, 0, {1, pairs.axis, pairs.inner}},
                     .out = {gm_slices_as_pages(&search.out)}};
  search.out = ranking.in[0] = gm_arena_alloc_view(
      workspace, search.out.element_type, ranking.box.shape, false);
  if (!gm_only_measures(workspace))
    gm_for_each_chunk(
        (gm_tiling){pairs, {GM_CHUNK_QUERIES, GM_CHUNK_SLICES, 1}},
        tile->plan->threads, NULL, store_chunk, &search);
  gm_cpu_top_k(&ranking, workspace);
}

static void search_few(const void *context, gm_box chunk, size_t worker) {
  (void)worker;
  const gm_nearest *search = context;
  gm_simd_level_in_use()->nearest_of_few[search->out.element_type == GM_REAL32](
      search, chunk);
}

static void find_among_few(const gm_tile *tile, gm_nearest search) {
  const gm_shape pairs = tile->box.shape;
  const size_t terms =
      GM_CHUNK_QUERIES * pairs.axis * search.points.extent[GM_ROWS];
  const gm_shape chunk = {
      GM_CHUNK_QUERIES * gm_ceil_div(MIN_THREAD_TERMS, terms), pairs.axis, 1};
  gm_for_each_chunk((gm_tiling){pairs, chunk}, tile->plan->threads, NULL,
                    search_few, &search);
}

void gm_cpu_nearest(const gm_tile *tile, gm_arena *workspace) {
  const gm_nearest search = gm_nearest_of(tile);
  const gm_shape pairs = tile->box.shape;
  const size_t k = search.out.extent[GM_ROWS];
  if (k == 1 && pairs.axis <= gm_min(FEW_POINTS, pairs.inner)) {
    if (!gm_only_measures(workspace))
      find_among_few(tile, search);
    return;
  }
  if (k >= DEEP_HEAP && k * LARGE_SHARE >= pairs.axis) {
    find_by_storing(tile, search, workspace);
    return;
  }
  const double terms = (double)pairs.inner * (double)pairs.axis *
                       (double)search.points.extent[GM_ROWS];
  const size_t threads =
      terms < (double)(tile->plan->threads * MIN_THREAD_TERMS)
          ? 1 + (size_t)terms / MIN_THREAD_TERMS
          : tile->plan->threads;
  const gm_tiling chunks = chunks_for(pairs, k, threads);
  const size_t parts = gm_boxes_along(&chunks).axis;
  const size_t workers = gm_min(threads, gm_box_count(&chunks));
  const size_t heaps =
      parts > 1 ? parts * pairs.inner : workers * chunks.box.inner;
  shared_search work = {
      search, chunks, parts, k,
      .memory = gm_arena_alloc(workspace, heaps * k * sizeof(gm_neighbour))};
  if (suits_bounds(&search, chunks.box))
    work.scratch =
        aligned_scratch(workspace, workers * gm_bounding_bytes(&search.points));
  if (gm_only_measures(workspace))
    return;
  gm_for_each_chunk(chunks, workers, NULL, search_chunk, &work);
  if (parts > 1)
    gm_for_each_chunk((gm_tiling){gm_with_axis(pairs, 1), {1, 1, 1}}, workers,
                      NULL, join_parts, &work);
}
