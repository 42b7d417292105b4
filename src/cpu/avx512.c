#ifdef __x86_64__
#define LOOPS gm_avx512_loops
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vl")))
#include "cpu/level.inc"
#endif
