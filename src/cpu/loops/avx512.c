#ifdef __x86_64__
#define ISA avx512
#define VECTOR_BYTES 64
#define TARGET __attribute__((target("avx512bw,avx512dq,avx512vl")))
#include "cpu/loops/isa.inc"
#endif
