#include "cpu/cpu.h"
#include "cpu/loops.h"

/* Each level includes those before it. */
static const struct {
  const char *name;
  gm_loop *const *loops;
} levels[] = {
    {"baseline", gm_baseline_loops},
#ifdef __x86_64__
    {"avx2", gm_avx2_loops},
    {"avx512", gm_avx512_loops},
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
  return levels[level].name;
}

void gm_cpu_choose_level(size_t level) {
  chosen = level;
}

gm_loop *gm_loop_for(gm_kind kind) {
  return levels[gm_least(chosen, gm_cpu_levels() - 1)].loops[kind];
}
