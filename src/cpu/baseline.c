/* Whatever the compiler assumes by default: SSE2 on x86-64, NEON on Arm. */

#define LOOPS gm_baseline_loops
#define TARGET
#include "cpu/level.inc"
