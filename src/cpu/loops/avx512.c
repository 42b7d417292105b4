#ifdef __x86_64__
#include <immintrin.h>

#define SIMD_LEVEL avx512
#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vl")))
#define FUSED_FOR_32 _mm512_fmadd_ps
#define FUSED_FOR_64 _mm512_fmadd_pd
#include "cpu/loops/simd_level.inc"
#endif
