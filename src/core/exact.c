#include "core/exact.h"

#include "base/threads.h"
#include "core/compare.h"

enum { TASK_ELEMENTS = 1 << 12 };

gm_order gm_exact_order(gm_order order) {
  return gm_is_complex(order.kind)
             ? (gm_order){.kind =
                              order.kind == GM_COMPLEX32 ? GM_INT64 : GM_INT128}
             : order;
}

typedef struct {
  gm_order order;
  const char *elements;
  void *keys;
  size_t count;
} key_job;

static void make_keys(void *context, size_t task, size_t worker) {
  (void)worker;
  const key_job *job = context;
  const size_t bytes = gm_element_bytes(job->order.kind);
  const size_t end = gm_least(job->count, (task + 1) * TASK_ELEMENTS);
  for (size_t k = task * TASK_ELEMENTS; k < end; k++) {
    const gm_int128 key = gm_exact_key(job->order, job->elements + k * bytes);
    if (bytes == sizeof key)
      ((gm_int128 *)job->keys)[k] = key;
    else
      ((gm_int64 *)job->keys)[k] = (gm_int64)key;
  }
}

void gm_make_exact_keys(gm_order order, const void *elements, void *keys,
                        size_t count, size_t threads) {
  gm_parallel_for(gm_ceil_div(count, TASK_ELEMENTS), threads, make_keys,
                  &(key_job){order, elements, keys, count});
}

typedef struct {
  const gm_lookup *lookup;
  size_t first, end;
} lookup_job;

static void look_up(void *context, size_t task, size_t worker) {
  (void)worker;
  const lookup_job *job = context;
  const gm_lookup *lookup = job->lookup;
  const gm_shape shape = lookup->shape;
  const size_t bytes = gm_element_bytes(lookup->kind);
  const size_t first = job->first + task * TASK_ELEMENTS;
  for (size_t k = first; k < gm_least(job->end, first + TASK_ELEMENTS); k++) {
    const size_t group = k / lookup->per_slice;
    const size_t slice = (lookup->apart ? group : k) % shape.stride;
    const size_t index = (size_t)lookup->winners.indices[k];
    const size_t place =
        (group / shape.stride * shape.length + index - 1) * shape.stride +
        slice;
    char *value = (char *)lookup->winners.values + k * bytes;
    if (index == 0)
      memset(value, 0, bytes);
    else
      memcpy(value, (const char *)lookup->elements + place * bytes, bytes);
  }
}

void gm_look_up(const gm_lookup *lookup, size_t first, size_t count,
                size_t threads) {
  gm_parallel_for(gm_ceil_div(count, TASK_ELEMENTS), threads, look_up,
                  &(lookup_job){lookup, first, first + count});
}
