/* One level's LOOPS, compiled for its TARGET: kind.inc for every kind. */

#include "core/compare.h"
#include "cpu/loops.h"

/* Inlining makes sizes and the method constants, which vectorising needs. */
#define INLINE static inline __attribute__((always_inline)) TARGET

#define JOIN_(a, b) a##b
#define JOIN(a, b) JOIN_(a, b)
#define OWN(name) JOIN(name##_, KIND)
#define ELEMENT JOIN(gm_, KIND)
#define KEY JOIN(gm_key_type_, KIND)
#define KEY_OF JOIN(gm_key_, KIND)
#define LONG_BLOCK gm_least(MAX_BLOCK, LONG_BLOCK_BYTES / sizeof(ELEMENT))
#define WORST ((KEY)UINT64_MAX)
#define IS_COMPLEX (sizeof(ELEMENT) > sizeof(KEY))

enum {
  LINE_BYTES = 64,
  /* The hardware stops prefetching at each 4 KiB page, so we run ahead of it.
   */
  PREFETCH_BYTES = 4096,

  /* Blocks of a column.  A position in one fits any key type. */
  LONG_BLOCK_BYTES = 1024,
  MAX_BLOCK = 256,
  MEDIUM_BLOCK = 64,
  SHORT_BLOCK = 16,

  /* Of a row.  A window's keys and steps stay in the first-level cache. */
  WINDOW_BYTES = 8192,
  FOLDED_BYTES = 2048,
  CHUNK_BYTES = 256,
  ROWS_AT_ONCE = 4,
  ROUND_ROWS = 252, /* their numbers fit any key type */

  /* Pages are regrouped if rows are shorter than a line, and within these. */
  SMALL_LENGTH = 128,
  SMALL_STRIDE = 16,
  REGROUPED_SLICES = 128,
  REGROUPED_BYTES = 32768,
};

INLINE void prefetch(const void *start, size_t ahead, size_t bytes) {
  for (size_t k = 0; k < bytes; k += LINE_BYTES)
    __builtin_prefetch((const char *)start + ahead + k);
}

#define KIND int8
#include "cpu/kind.inc"
#define KIND int16
#include "cpu/kind.inc"
#define KIND int32
#include "cpu/kind.inc"
#define KIND int64
#include "cpu/kind.inc"
#define KIND real32
#include "cpu/kind.inc"
#define KIND real64
#include "cpu/kind.inc"
#define KIND complex32
#include "cpu/kind.inc"
#define KIND complex64
#include "cpu/kind.inc"

#define LOOP(name, kind, bytes, bits) [kind] = reduce_##name,
gm_loop *const LOOPS[] = {GM_FOR_EACH_KIND(LOOP)};
