/* The single-threaded loops, compiled once for each SIMD level of vector
   instructions and chosen at run time.

   They are plain loops over the keys of base/order.h, written so that the
   compiler turns each into vector code. */

#ifndef GM_CPU_LOOPS_H
#define GM_CPU_LOOPS_H

#include "base/chunks.h"
#include "cpu/heap.h"
#include "ir/program.h"
#include "ops/filter/filter.h"
#include "ops/groups/groups.h"
#include "ops/pairs/nearest.h"
#include "ops/pairs/product.h"
#include "ops/reduce/results.h"
#include "ops/scan/levels.h"
#include "ops/table/table.h"
#include "ops/top_k/top_k.h"

typedef struct {
  gm_top_k top_k;
  size_t part;
  gm_view part_keys; /* of their winners, unless `part` is 1 */
  size_t entrants;   /* the most parts, or elements, to choose among */
  char *lists;
  size_t list_bytes;  /* for each worker */
  void (*poll)(void); /* null unless the calling thread works alone */
} gm_top_k_plan;

/* Two lists of keys and rows: the second has as many keys, but only k rows. */
typedef struct {
  void *keys[2];
  uint32_t *rows[2];
} gm_lists;

static inline gm_lists gm_take_lists(const gm_top_k_plan *plan,
                                     gm_arena *arena) {
  gm_lists lists;
  for (size_t list = 0; list < 2; list++) {
    const size_t rows =
        list == 0 ? plan->entrants : plan->top_k.out.extent[GM_ROWS];
    lists.keys[list] =
        gm_take(arena, plan->entrants *
                           gm_element_bytes(plan->top_k.order.element_type));
    lists.rows[list] = gm_take(arena, rows * sizeof(uint32_t));
  }
  return lists;
}

/* Each copy of the tables has the best key and row so far for each result, from
   its part of the rows, which it takes in rounds.  A band is a share of the
   groups. */
typedef struct {
  gm_groups groups;
  size_t copies, bands, rounds, round;
  void *keys;
  uint32_t *rows;
} gm_groups_plan;

/* Outputs are taken in lines, along one dimension. */
typedef struct {
  gm_taps taps;
  size_t line_dim;
  ptrdiff_t *offsets; /* of each tap from its window's start */
} gm_taps_plan;

/* The most that a chunk of a search over pairs may have. */
enum { GM_CHUNK_QUERIES = 64, GM_PRODUCT_ROWS = 128, GM_PRODUCT_COLUMNS = 64 };

/* Each loop is indexed by the element type of the values.  Where one takes a
   chunk, its rows count parts, or for `tabulate` the table's columns. */
typedef struct {
  const char *name;
  /* Of at most 2^32 rows.  Pages follow one another without a gap. */
  void (*reduce[GM_ELEMENT_TYPES])(gm_order, const gm_view *,
                                   const gm_results *);
  /* By the program's `in_single`.  It fills `out`, which has the box's
     shape. */
  void (*evaluate[2])(const gm_program *, gm_box, const gm_view *out);
  /* These three by whether they work in single, too.  The first offers a
     chunk's points to a heap for each of its queries, or without those, stores
     their distances in `out`, a page for each query. */
  void (*nearest[2])(const gm_nearest *, gm_box chunk, gm_heap *heaps);
  /* Writes the one nearest of all the points, for any number of queries. */
  void (*nearest_of_few[2])(const gm_nearest *, gm_box chunk);
  void (*product[2])(const gm_product *, gm_box chunk);
  void (*summarise[GM_ELEMENT_TYPES])(const gm_summary *, gm_box chunk);
  void (*scan[GM_ELEMENT_TYPES])(const gm_scan *, gm_box chunk);
  void (*tabulate[GM_ELEMENT_TYPES])(const gm_table *, gm_box chunk);
  void (*rank_parts[GM_ELEMENT_TYPES])(const gm_top_k_plan *, gm_box chunk);
  void (*top_k[GM_ELEMENT_TYPES])(const gm_top_k_plan *, gm_box chunk,
                                  char *lists);
  /* The chunk's one row names a copy and a band. */
  void (*enter_groups[GM_ELEMENT_TYPES])(const gm_groups_plan *, gm_box chunk);
  void (*finish_groups[GM_ELEMENT_TYPES])(const gm_groups_plan *, gm_box chunk);
  /* The chunk's rows are lines. */
  void (*try_taps[GM_ELEMENT_TYPES])(const gm_taps_plan *, gm_box chunk);
} gm_simd_level;

extern const gm_simd_level gm_simd_level_baseline, gm_simd_level_avx2,
    gm_simd_level_avx512;

/* It starts as the best that this processor has. */
const gm_simd_level *gm_simd_level_in_use(void);

/* These run on the plan's threads. */
void gm_cpu_run_scan(const gm_scan *whole, const gm_plan *task_plan,
                     gm_arena *workspace);
void gm_cpu_summarise(const gm_summary *summary, const gm_plan *plan);

#endif
