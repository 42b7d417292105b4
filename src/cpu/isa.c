#include "cpu/cpu.h"
#include "cpu/loops.h"

/* Each isa includes those before it. */
static const gm_isa *const isas[] = {
    &gm_isa_baseline,
#ifdef __x86_64__
    &gm_isa_avx2,
    &gm_isa_avx512,
#endif
};

static size_t chosen = SIZE_MAX;

size_t gm_cpu_isas(void) {
#ifdef __x86_64__
  if (__builtin_cpu_supports("avx512bw") &&
      __builtin_cpu_supports("avx512dq") && __builtin_cpu_supports("avx512vl"))
    return 3;
  if (__builtin_cpu_supports("avx2"))
    return 2;
#endif
  return 1;
}

const char *gm_cpu_isa_name(size_t isa) {
  return isas[isa]->name;
}

void gm_cpu_choose_isa(size_t isa) {
  chosen = isa;
}

const gm_isa *gm_isa_in_use(void) {
  return isas[gm_min(chosen, gm_cpu_isas() - 1)];
}
