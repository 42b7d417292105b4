#ifdef __x86_64__
#define SIMD_LEVEL avx2
#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2")))
#include "cpu/loops/simd_level.inc"
#endif
