/* The interface to the CPU's single-threaded loops, which are compiled once for
   each SIMD level (baseline, AVX2, AVX-512) and chosen at run time.  They are
   plain loops over the keys of base/order.h, written so that the compiler
   vectorises them. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "base/chunks.h"
#include "cpu/heap.h"
#include "ir/program.h"
#include "ops/accumulate.h"
#include "ops/filter/filter.h"
#include "ops/groups/groups.h"
#include "ops/pairs/nearest.h"
#include "ops/pairs/product.h"
#include "ops/reduce/results.h"
#include "ops/scan/levels.h"
#include "ops/table/table.h"
#include "ops/top_k/top_k.h"

/* Top-k cuts each slice into parts of `part` rows, and searches only the k
   parts with the best winners. */
typedef struct {
  gm_top_k top_k;
  size_t part;
  gm_view part_keys;     /* each part's lowest key; unused if `part` is 1 */
  size_t max_candidates; /* the most parts, or elements, to choose among */
  char *lists;
  size_t list_bytes;  /* for each worker */
  void (*poll)(void); /* null unless the calling thread works alone */
} gm_top_k_plan;

/* One worker's two lists of keys and row numbers.  The first holds the
   candidates.  The second is scratch space, with as many keys but only k
   rows. */
typedef struct {
  void *keys[2];
  uint32_t *rows[2];
} gm_lists;

static inline gm_lists gm_take_lists(const gm_top_k_plan *plan,
                                     gm_arena *arena) {
  gm_lists lists;
  for (size_t list = 0; list < 2; list++) {
    const size_t rows =
        list == 0 ? plan->max_candidates : plan->top_k.out.extent[GM_ROWS];
    lists.keys[list] = gm_arena_alloc(
        arena, plan->max_candidates *
                   gm_element_bytes(plan->top_k.order.element_type));
    lists.rows[list] = gm_arena_alloc(arena, rows * sizeof(uint32_t));
  }
  return lists;
}

/* The tables `keys` and `rows` hold the best key and row so far for each
   result.  Threads divide the work in two ways: each of `copies` copies of the
   tables takes a share of the rows, and each of `bands` ranges of groups is
   updated separately.  A copy reads its rows in `rounds` batches, so that the
   caller can poll for Ctrl-C between them. */
typedef struct {
  gm_groups groups;
  size_t copies, bands, rounds, round;
  void *keys;
  uint32_t *rows;
} gm_groups_plan;

/* A tap is one position in a filter's window.  The loops apply each tap to a
   line of outputs at once, and the lines run along `line_dim`. */
typedef struct {
  gm_taps taps;
  size_t line_dim;
  ptrdiff_t *offsets; /* of each tap from its window's start */
} gm_taps_plan;

/* The largest chunks that the nearest-neighbour and product loops accept. */
enum { GM_CHUNK_QUERIES = 64, GM_PRODUCT_ROWS = 128, GM_PRODUCT_COLUMNS = 64 };

/* The points that a nearest-neighbour loop takes at a time. */
enum { GM_SEGMENT_POINTS = 64 };

/* The scratch memory of `nearest_by_bounds`: a segment of points, two copies of
   the queries, and a centre. */
static inline size_t gm_bounding_bytes(const gm_view *points) {
  return gm_padded((GM_SEGMENT_POINTS + 2 * GM_CHUNK_QUERIES + 1) *
                   points->extent[GM_ROWS] *
                   gm_element_bytes(points->element_type));
}

/* A sum works on this many slices at once, to hide the latency of adding. */
enum { GM_CHAINS = 8 };

/* The loops of one SIMD level.  Arrays of GM_ELEMENT_TYPES are indexed by the
   element type of the values, and arrays of 2 by whether the arithmetic is in
   single precision. */
typedef struct {
  const char *name;
  /* The view has at most 2^32 rows, and no gaps between its pages. */
  void (*reduce[GM_ELEMENT_TYPES])(gm_order, const gm_view *,
                                   const gm_results *);
  /* Evaluates a box of the program into `out`, which has the box's shape. */
  void (*evaluate[2])(const gm_program *, gm_box, const gm_view *out);
  void (*accumulate[2])(const gm_accumulate *);
  /* Offers a chunk's points to the heap of each of its queries.  If `heaps` is
     null, it stores the distances in the search's `out` instead, with a page
     for each query. */
  void (*nearest[2])(const gm_nearest *, gm_box chunk, gm_heap *heaps);
  /* The same with heaps, for GM_SQUARES in many columns.  `scratch` is aligned
     to a cache line. */
  void (*nearest_by_bounds[2])(const gm_nearest *, gm_box chunk, gm_heap *heaps,
                               void *scratch);
  /* Writes the single nearest point of each query.  The chunk covers all the
     points, and may have any number of queries. */
  void (*nearest_of_few[2])(const gm_nearest *, gm_box chunk);
  void (*product[2])(const gm_product *, gm_box chunk);
  /* For `summarise`, `scan` and `rank_parts`, a row of the chunk stands for a
     part, which is a run of consecutive rows of the input.  For `tabulate` it
     stands for a column of the table. */
  void (*summarise[GM_ELEMENT_TYPES])(const gm_summary *, gm_box chunk);
  void (*scan[GM_ELEMENT_TYPES])(const gm_scan *, gm_box chunk);
  void (*tabulate[GM_ELEMENT_TYPES])(const gm_table *, gm_box chunk);
  void (*rank_parts[GM_ELEMENT_TYPES])(const gm_top_k_plan *, gm_box chunk);
  void (*top_k[GM_ELEMENT_TYPES])(const gm_top_k_plan *, gm_box chunk,
                                  char *lists);
  /* The chunk has one row, whose number is copy * bands + band. */
  void (*enter_groups[GM_ELEMENT_TYPES])(const gm_groups_plan *, gm_box chunk);
  void (*finish_groups[GM_ELEMENT_TYPES])(const gm_groups_plan *, gm_box chunk);
  /* A row of the chunk stands for a line of outputs. */
  void (*try_taps[GM_ELEMENT_TYPES])(const gm_taps_plan *, gm_box chunk);
} gm_simd_level;

extern const gm_simd_level gm_simd_level_baseline, gm_simd_level_avx2,
    gm_simd_level_avx512;

/* The highest level that this processor supports, unless
   gm_cpu_choose_simd_level has chosen a lower one. */
const gm_simd_level *gm_simd_level_in_use(void);

/* Multithreaded steps that several routines share. */
void gm_cpu_run_scan(const gm_scan *whole, const gm_plan *task_plan,
                     gm_arena *workspace);
void gm_cpu_summarise(const gm_summary *summary, const gm_plan *plan);

#endif
