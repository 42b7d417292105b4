/* One LEVEL of loops, compiled for its TARGET. */

#include <stdlib.h>
#include <tgmath.h>
#undef complex

#include "base/compare.h"
#include "base/sum.h"
#include "cpu/loops.h"
#include "ir/program.h"

/* Inlining makes sizes and the method constants, which vectorising needs. */
#define INLINE static inline __attribute__((always_inline)) TARGET

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
/* Gives each KIND its own copy of a name.  It is in lower case, or clang-format
   would tear calls from their arguments. */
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

/* With two sides, a loop finds the winners of both orders, and the totals. */
#define FOR_EACH_SIDE                                                          \
  _Pragma("GCC unroll 2") for (size_t side = 0; side < sides; side++)
#define SIDE_ORDER gm_order_of_side(order, side)

/* Whether numbers.inc serves `order`: reals by value, with NaN skipped. */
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
  /* The hardware stops prefetching at each 4 KiB page, so we run ahead of
     it. */
  PREFETCH_BYTES = 8192,
  STREAMS = 4,
  MIN_STREAMED_BYTES = 2 * STREAMS * LINE_BYTES,

  /* Segments of a column.  A position in one fits any key type. */
  LONG_SEGMENT_BYTES = 1024,
  MAX_SEGMENT = 256,
  MEDIUM_SEGMENT = 64,
  SHORT_SEGMENT = 16,

  /* Of a row.  A panel's keys and steps stay in the L1 cache. */
  PANEL_BYTES = 8192,
  BAND_BYTES = 2048,
  MIN_WIDE_BANDS = 512,
  STRETCH_BYTES = 256,
  ROWS_AT_ONCE = 4,
  ROUND_ROWS = 252, /* their numbers fit any key type */

  /* The largest pages that reduce_small_pages takes, and how much of them it
     regroups at once. */
  SMALL_LENGTH = 128,
  SMALL_INNER = 16,
  REGROUPED_SLICES = 128,
  REGROUPED_BATCH = 16,
  REGROUPED_BYTES = 32768,

  /* The interpreter's accumulator and slots stay in the L1 cache. */
  ACCUMULATOR_BYTES = 4096,
  MIN_BATCH = 16,
  /* Where it reads a large array, shorter batches spread the prefetches out. */
  STREAMED_BATCH_BYTES = 2048,
  ROWS_AHEAD = 2,
  CACHED_BYTES = 1 << 20,

  /* Searches over pairs.  A k block of each operand is packed to stay in the
     cache, and a register tile of results stays in registers. */
  SEGMENT_POINTS = 64,
  POINT_K_BLOCK = 64,
  PRODUCT_K_BLOCK = 128,
  REGISTER_TILE_COLUMNS = 4,
  VECTOR_REGISTERS = VECTOR_BYTES == 64 ? 32 : 16,

  MIN_SCAN_LANES = 4,
  SCAN_SEGMENT = 64,

  LISTED_ROWS = 256, /* whose labels are read at once */
  MEMBERS_AHEAD = 16,

  BUCKETS = 256,
  INSERTED_RUN = 16, /* a list this short is sorted by insertion */
};

/* When an element takes the lead in a scan. */
typedef enum { ALWAYS, UNLESS_WORSE, IF_BETTER } offer_terms;

typedef enum { PLAIN, SATURATING, FOR_INFINITY } product_pass;

typedef struct {
  size_t first, end;
} interval;

/* The lowest offset in the segment that starts at `row`. */
INLINE ptrdiff_t segment_start(const gm_view *view, gm_box at, size_t row) {
  return gm_offset(view, at.slice,
                   view->stride[GM_ROWS] > 0 ? row : row + SCAN_SEGMENT - 1,
                   at.page);
}

/* Prefetches into the L2 cache.  With L1, Zen 4 reads strided slices at half
   the speed, while 16 Xeon cores gain some 5%. */
INLINE void prefetch(const void *start, size_t ahead, size_t bytes) {
  for (size_t k = 0; k < bytes; k += LINE_BYTES)
    __builtin_prefetch((const char *)start + ahead + k, 0, 2);
}

/* For a loop that is about to read these bytes, and will go on in order.  A
   core fetches several pages side by side faster than one after another.  So
   while the loop passes through one block of memory, this fetches the next as
   several streams. */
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
  if (rank % GM_UNPOLLED_RANKS == 0 && rank > 0 && plan->poll)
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
    {nearest_real64, nearest_real32},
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
