/* The loops that compute in one REAL type, whose bits are of this KIND. */

typedef REAL own(vector) __attribute__((vector_size(VECTOR_BYTES), may_alias));
typedef __typeof__(_Generic((REAL)0, float
                            : (int32_t)0, double
                            : (int64_t)0)) own(whole);
typedef own(whole) own(mask) __attribute__((vector_size(VECTOR_BYTES)));
#define VECTOR own(vector)
#define MASK own(mask)
#define VECTOR_LANES (VECTOR_BYTES / sizeof(REAL))

/* C has no ?: for vectors. */
#define BLEND(mask, yes, no) (((mask) & (MASK)(yes)) | (~(mask) & (MASK)(no)))
#define UNROLLED _Pragma("GCC unroll 16")

#include "cpu/loops/interpreter.inc"
#include "cpu/loops/nearest.inc"
#include "cpu/loops/product.inc"

#undef VECTOR
#undef MASK
#undef VECTOR_LANES
#undef BLEND
#undef UNROLLED
#undef KIND
#undef REAL
