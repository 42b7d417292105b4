#include "cpu/cpu.h"
#include "cpu/loops.h"

/* Each level includes those before it. */
static const gm_level *const levels[] = {
    &gm_level_baseline,
#ifdef __x86_64__
    &gm_level_avx2,
    &gm_level_avx512,
#endif
};

static size_t chosen = SIZE_MAX;

size_t gm_cpu_levels(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return 3;
  if (__builtin_cpu_supports("avx2"))
    return 2;
#endif
  return 1;
}

const char *gm_cpu_level_name(size_t level) {
  return levels[level]->name;
}

void gm_cpu_choose_level(size_t level) {
  chosen = level;
}

const gm_level *gm_level_in_use(void) {
  return levels[gm_min(chosen, gm_cpu_levels() - 1)];
}
