#include "cpu/cpu.h"
#include "cpu/loops.h"

/* A processor that supports one level supports all those before it. */
static const gm_simd_level *const simd_levels[] = {
    &gm_simd_level_baseline,
#ifdef __x86_64__
    &gm_simd_level_avx2,
    &gm_simd_level_avx512,
#endif
};

static size_t chosen = SIZE_MAX;

size_t gm_cpu_simd_levels(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return 3;
  if (__builtin_cpu_supports("avx2") && __builtin_cpu_supports("fma"))
    return 2;
#endif
  return 1;
}

const char *gm_cpu_simd_level_name(size_t simd_level) {
  return simd_levels[simd_level]->name;
}

void gm_cpu_choose_simd_level(size_t simd_level) {
  chosen = simd_level;
}

const gm_simd_level *gm_simd_level_in_use(void) {
  return simd_levels[gm_min(chosen, gm_cpu_simd_levels() - 1)];
}
