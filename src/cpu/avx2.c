#ifdef __x86_64__
#define LOOPS gm_avx2_loops
#define TARGET __attribute__((target("avx2")))
#include "cpu/level.inc"
#endif
