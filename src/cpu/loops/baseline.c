/* The loops for the compiler's default target: SSE2 on x86-64, NEON on Arm. */

#define SIMD_LEVEL baseline
#define VECTOR_BYTES 16
#define TARGET
#include "cpu/loops/simd_level.inc"
