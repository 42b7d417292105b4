#ifdef __x86_64__
#define SIMD_LEVEL avx512
#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vl")))
#include "cpu/loops/simd_level.inc"
#endif
