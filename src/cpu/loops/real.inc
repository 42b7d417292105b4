/* Instantiates the loops that do arithmetic in one REAL type, float or double:
   sums, the interpreter, nearest neighbours and the product.  ELEMENT_TYPE is
   the element type that holds the bits of a REAL. */

typedef REAL own(vector) __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef JOIN(JOIN(int, REAL_BITS), _t) own(whole);
typedef own(whole) own(mask) __attribute__((vector_size(VECTOR_BYTES)));
#define VECTOR own(vector)
#define MASK own(mask)
#define VECTOR_LANES (VECTOR_BYTES / sizeof(REAL))

/* C has no ?: for vectors. */
#define BLEND(mask, yes, no) (((mask) & (MASK)(yes)) | (~(mask) & (MASK)(no)))

/* Only for estimates, since whether it rounds once or twice depends on the SIMD
   level. */
#ifdef FUSED_FOR_32
#define HAS_FMA true
#define MULTIPLY_ADD(a, b, c) JOIN(FUSED_FOR_, REAL_BITS)(a, b, c)
#else
#define HAS_FMA false
#define MULTIPLY_ADD(a, b, c) ((a) * (b) + (c))
#endif

/* Unrolled, so that a register tile stays in registers. */
#define FOR_EACH_IN_REGISTER_TILE(columns)                                     \
  _Pragma("GCC unroll 4") for (size_t c = 0; c < (columns); c++) _Pragma(      \
      "GCC unroll 4") for (size_t r = 0; r < REGISTER_TILE_VECTORS; r++)

#include "cpu/loops/accumulate.inc"
#include "cpu/loops/interpreter.inc"
#include "cpu/loops/nearest.inc"
#include "cpu/loops/product.inc"

#undef VECTOR
#undef MASK
#undef VECTOR_LANES
#undef BLEND
#undef HAS_FMA
#undef MULTIPLY_ADD
#undef FOR_EACH_IN_REGISTER_TILE
#undef ELEMENT_TYPE
#undef REAL
#undef REAL_BITS
