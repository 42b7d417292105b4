#ifdef __x86_64__
#include <immintrin.h>

#define SIMD_LEVEL avx2
#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2,fma")))
#define FUSED_FOR_32 _mm256_fmadd_ps
#define FUSED_FOR_64 _mm256_fmadd_pd
#include "cpu/loops/simd_level.inc"
#endif
