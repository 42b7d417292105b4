#ifdef __x86_64__
#define LEVEL avx2
#define VECTOR_BYTES 32
#define TARGET __attribute__((target("avx2")))
#include "cpu/loops/level.inc"
#endif
