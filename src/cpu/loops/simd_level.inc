/* Instantiates all the CPU loops for one SIMD level, and defines that level's
   gm_simd_level table.  The including file defines SIMD_LEVEL, VECTOR_BYTES and
   TARGET.  Most of the other .inc files are templates, which are included once
   for each ELEMENT_TYPE and use the macros and constants below. */

#include <float.h>
#include <stdlib.h>
#include <tgmath.h>
#undef complex

#include "base/compare.h"
#include "base/sum.h"
#include "cpu/loops.h"
#include "ir/program.h"

/* Forced inlining turns sizes and the order's method into compile-time
   constants, which the vectoriser needs. */
#define INLINE static inline __attribute__((always_inline)) TARGET

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
/* Appends ELEMENT_TYPE to a name, so that each instantiation has its own.  The
   macro is in lower case because clang-format would otherwise break the line
   between a call and its arguments. */
#define own(name) JOIN(name##_, ELEMENT_TYPE)
#define ELEMENT JOIN(gm_, ELEMENT_TYPE)
#define KEY JOIN(gm_key_type_, ELEMENT_TYPE)
#define KEY_OF JOIN(gm_key_, ELEMENT_TYPE)
#define LONG_SEGMENT gm_min(MAX_SEGMENT, LONG_SEGMENT_BYTES / sizeof(ELEMENT))
#define WORST ((KEY)UINT64_MAX)
#define IS_COMPLEX (sizeof(ELEMENT) > sizeof(KEY))
#define IS_NARROW (sizeof(ELEMENT) < sizeof(uint32_t))
#define HAS_NAN (JOIN(element_type_of_, ELEMENT_TYPE) >= GM_REAL32)
#define PARTS (IS_COMPLEX ? 2U : 1U)
#define ADDEND_OF JOIN(gm_addend_, ELEMENT_TYPE)
#define SUM __typeof__(ADDEND_OF((ELEMENT){0}, 0, (gm_order){0}))

/* Side 0 is the requested order and side 1 is its reverse.  With two sides, one
   pass finds both the min and the max, and can also sum the elements. */
#define FOR_EACH_SIDE                                                          \
  _Pragma("GCC unroll 2") for (size_t side = 0; side < sides; side++)
#define SIDE_ORDER gm_order_of_side(order, side)

/* Whether `order` can use the floating-point comparisons of numbers.inc: it
   must rank reals by value and skip NaN. */
#define BY_NUMBER                                                              \
  (HAS_NAN && !IS_COMPLEX && !order.by_magnitude && order.nan_key)

/* Compiles a statement once for each number of `sides` and each method of
   `order`, and runs the one that `out` and `order` call for. */
#define SPECIALISE(statement)                                                  \
  do {                                                                         \
    if (gm_sides(out) == 1) {                                                  \
      const size_t sides = 1;                                                  \
      GM_WITH_METHOD_FIXED(order, statement);                                  \
    } else {                                                                   \
      const size_t sides = 2;                                                  \
      GM_WITH_METHOD_FIXED(order, statement);                                  \
    }                                                                          \
  } while (0)

#define ELEMENT_TYPE_OF(name, element_type, bytes, bits)                       \
  static const gm_element_type element_type_of_##name = element_type;
GM_FOR_EACH_TYPE(ELEMENT_TYPE_OF)

enum {
  LINE_BYTES = 64,
  /* The hardware prefetcher stops at each 4 KiB page boundary, so the loops
     prefetch this far ahead themselves. */
  PREFETCH_BYTES = 8192,
  STREAMS = 4,
  MIN_STREAMED_BYTES = 2 * STREAMS * LINE_BYTES,

  /* A contiguous slice is read in segments of one of these sizes.  A position
     within a segment must fit in the narrowest key type, which has 8 bits. */
  LONG_SEGMENT_BYTES = 1024,
  MAX_SEGMENT = 256,
  MEDIUM_SEGMENT = 64,
  SHORT_SEGMENT = 16,

  /* For strided slices; panels.inc defines the terms.  PANEL_BYTES is the width
     of a panel, chosen so that its keys and positions stay in the L1 cache. */
  PANEL_BYTES = 8192,
  BAND_BYTES = 2048,
  MIN_WIDE_BANDS = 512,
  STRIP_BYTES = 256,
  ROWS_AT_ONCE = 4,
  ROUND_ROWS = 252, /* a position in a round fits any key type */

  /* The largest pages that reduce_small_pages takes, and how much of them it
     regroups at once. */
  SMALL_AXIS = 128,
  SMALL_INNER = 16,
  REGROUPED_SLICES = 128,
  REGROUPED_BATCH = 16,
  REGROUPED_BYTES = 32768,

  /* The interpreter's accumulator and slots stay in the L1 cache. */
  ACCUMULATOR_BYTES = 4096,
  MIN_BATCH = 16,
  /* When the interpreter reads a large array, shorter batches spread its
     prefetches more evenly. */
  STREAMED_BATCH_BYTES = 2048,
  ROWS_AHEAD = 2,
  CACHED_BYTES = 1 << 20,

  /* For nearest neighbours and the product.  As in a matrix multiplication, a
     k-block of each operand is packed so that it stays in the cache, and the
     results are accumulated one register tile at a time. */
  SEGMENT_POINTS = GM_SEGMENT_POINTS,
  POINT_K_BLOCK = 64,
  PRODUCT_K_BLOCK = 128,
  REGISTER_TILE_COLUMNS = 4,
  VECTOR_REGISTERS = VECTOR_BYTES == 64 ? 32 : 16,
  NEAR_AT_ONCE = 4,

  MIN_SCAN_LANES = 4,
  SCAN_SEGMENT = 64,

  LISTED_ROWS = 256, /* rows whose group labels are read at once */
  MEMBERS_AHEAD = 16,

  BUCKETS = 256,
  INSERTION_SORT_RUN = 16, /* a list this short is sorted by insertion */
};

/* When an element replaces the current winner of a scan. */
typedef enum { ALWAYS, UNLESS_WORSE, IF_BETTER } update_rule;

/* The variants of the product's inner loop.  SATURATING clamps sums from below,
   for integers.  FOR_INFINITY finds the first sum that equals the initial
   best. */
typedef enum { PLAIN, SATURATING, FOR_INFINITY } product_pass;

/* A vector of a segment's points, one of which may be a query's neighbour. */
typedef struct {
  uint8_t query, vector;
} near_vector;

typedef struct {
  size_t first, end;
} interval;

/* The lowest offset in memory of the SCAN_SEGMENT rows from `row`.  With a
   negative stride, that is the offset of the last row. */
INLINE ptrdiff_t segment_start(const gm_view *view, gm_box at, size_t row) {
  return gm_offset(view, at.slice,
                   view->stride[GM_ROWS] > 0 ? row : row + SCAN_SEGMENT - 1,
                   at.page);
}

/* Prefetches into the L2 cache.  Prefetching into L1 halves the speed of
   strided slices on Zen 4, and gains only about 5% on 16 Xeon cores. */
INLINE void prefetch(const void *start, size_t ahead, size_t bytes) {
  for (size_t k = 0; k < bytes; k += LINE_BYTES)
    __builtin_prefetch((const char *)start + ahead + k, 0, 2);
}

/* Prefetches for a sequential loop that is about to read `bytes` from `start`.
   A core fetches several memory pages concurrently faster than one after
   another.  So while the loop reads one block of memory, this fetches the next
   block as STREAMS interleaved streams. */
INLINE void prefetch_onwards(const void *start, size_t bytes) {
  if (bytes < MIN_STREAMED_BYTES) {
    prefetch(start, PREFETCH_BYTES, bytes);
    return;
  }
  const size_t block = (size_t)STREAMS * PREFETCH_BYTES;
  const size_t passed = (uintptr_t)start % block;
  const size_t ahead = block - passed + passed / STREAMS;
  for (size_t k = 0; k < bytes / STREAMS; k += LINE_BYTES)
    for (size_t stream = 0; stream < STREAMS; stream++)
      prefetch(start, ahead + stream * PREFETCH_BYTES + k, LINE_BYTES);
}

INLINE void poll_at(const gm_top_k_plan *plan, size_t rank) {
  if (rank % GM_MAX_SORTED_PER_POLL == 0 && rank > 0 && plan->poll)
    plan->poll();
}

#define ELEMENT_TYPE int8
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE int16
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE int32
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE int64
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE real32
#define REAL float
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE real64
#define REAL double
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE complex32
#include "cpu/loops/element_type.inc"
#define ELEMENT_TYPE complex64
#include "cpu/loops/element_type.inc"

#include "cpu/loops/batch.inc"
#define ELEMENT_TYPE real32
#define REAL float
#define REAL_BITS 32
#include "cpu/loops/real.inc"
#define ELEMENT_TYPE real64
#define REAL double
#define REAL_BITS 64
#include "cpu/loops/real.inc"

#include "cpu/loops/lines.inc"
#include "cpu/loops/members.inc"
#define ELEMENT_TYPE int8
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE int16
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE int32
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE int64
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE real32
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE real64
#include "cpu/loops/exact.inc"
#define ELEMENT_TYPE int128
#include "cpu/loops/exact.inc"

#define QUOTED_(word) #word
#define QUOTED(word) QUOTED_(word)
#define REDUCE(name, element_type, bytes, bits) [element_type] = reduce_##name,
#define SUMMARISE(name, element_type, bytes, bits)                             \
  [element_type] = summarise_##name,
#define SCAN(name, element_type, bytes, bits) [element_type] = scan_##name,
#define TABULATE(name, element_type, bytes, bits)                              \
  [element_type] = tabulate_##name,
#define RANK_PARTS(name, element_type, bytes, bits)                            \
  [element_type] = rank_parts_##name,
#define TOP_K(name, element_type, bytes, bits) [element_type] = top_k_##name,
#define ENTER_GROUPS(name, element_type, bytes, bits)                          \
  [element_type] = enter_groups_##name,
#define FINISH_GROUPS(name, element_type, bytes, bits)                         \
  [element_type] = finish_groups_##name,
#define TRY_TAPS(name, element_type, bytes, bits)                              \
  [element_type] = try_taps_##name,

const gm_simd_level JOIN(gm_simd_level_, SIMD_LEVEL) = {
    QUOTED(SIMD_LEVEL),
    {GM_FOR_EACH_TYPE(REDUCE)},
    {evaluate_real64, evaluate_real32},
    {accumulate_real64, accumulate_real32},
    {nearest_real64, nearest_real32},
    {nearest_by_bounds_real64, nearest_by_bounds_real32},
    {nearest_of_few_real64, nearest_of_few_real32},
    {product_real64, product_real32},
    {GM_FOR_EACH_EXACT_TYPE(SUMMARISE)},
    {GM_FOR_EACH_EXACT_TYPE(SCAN)},
    {GM_FOR_EACH_EXACT_TYPE(TABULATE)},
    {GM_FOR_EACH_EXACT_TYPE(RANK_PARTS)},
    {GM_FOR_EACH_EXACT_TYPE(TOP_K)},
    {GM_FOR_EACH_EXACT_TYPE(ENTER_GROUPS)},
    {GM_FOR_EACH_EXACT_TYPE(FINISH_GROUPS)},
    {GM_FOR_EACH_EXACT_TYPE(TRY_TAPS)},
};
