#include "runtime/resident.h"

#include <search.h>
#include <stdlib.h>

#include "base/huge_pages.h"
#include "base/system.h"

enum { POOL_ARRAYS = 64 };
static const size_t max_pool_bytes = (size_t)2 << 30;

/* The oldest first. */
static gm_resident pool[POOL_ARRAYS];
static size_t pooled, pool_bytes;

static void *tree;
static size_t last_id, total_bytes;

static int by_id(const void *a, const void *b) {
  const size_t first = ((const gm_resident *)a)->id;
  const size_t second = ((const gm_resident *)b)->id;
  return (first > second) - (first < second);
}

static gm_resident *look_up(size_t id) {
  gm_resident **node = tfind(&(gm_resident){.id = id}, &tree, by_id);
  return node ? *node : NULL;
}

static void free_memory(const gm_resident *array) {
  if (array->card == GM_HOST)
    free(array->data);
  else
    array->backend->release(array->card, array->generation, array->data);
}

static gm_resident take_from_pool(size_t place) {
  const gm_resident array = pool[place];
  memmove(&pool[place], &pool[place + 1], (--pooled - place) * sizeof *pool);
  pool_bytes -= array.bytes;
  return array;
}

static void free_oldest(void) {
  const gm_resident oldest = take_from_pool(0);
  free_memory(&oldest);
}

bool gm_empty_pool(void) {
  const bool had_any = pooled > 0;
  while (pooled > 0)
    free_oldest();
  return had_any;
}

static void put_in_pool(const gm_resident *array) {
  if (array->bytes > max_pool_bytes) {
    free_memory(array);
    return;
  }
  while (pooled == POOL_ARRAYS || pool_bytes + array->bytes > max_pool_bytes)
    free_oldest();
  pool[pooled++] = *array;
  pool_bytes += array->bytes;
}

static gm_status allocate(gm_resident *array) {
  if (array->card != GM_HOST)
    return array->backend->allocate(array->card, array->bytes, &array->data);
  GM_TRY(gm_allocate_on_host(array->bytes, (char **)&array->data));
  gm_ask_for_huge_pages(array->data, array->bytes);
  return GM_OK;
}

static gm_status find_memory(gm_resident *array) {
  for (size_t k = pooled; k-- > 0;)
    if (pool[k].bytes == array->bytes && pool[k].card == array->card &&
        pool[k].generation == array->generation) {
      array->data = take_from_pool(k).data;
      return GM_OK;
    }
  const gm_status status = allocate(array);
  return status == GM_OUT_OF_MEMORY && gm_empty_pool() ? allocate(array)
                                                       : status;
}

static gm_status find_memory_on_card(gm_resident *array) {
  gm_card_state state;
  GM_TRY(array->backend->enter(array->card, &state));
  array->generation = state.generation;
  const gm_status status = find_memory(array);
  array->backend->leave(&state);
  return status;
}

gm_status gm_resident_create(const gm_runtime *runtime, unsigned card,
                             size_t bytes, gm_resident *created) {
  gm_resident fresh = {++last_id, runtime->gpu, card, .bytes = bytes};
  GM_TRY(card == GM_HOST ? find_memory(&fresh) : find_memory_on_card(&fresh));
  gm_resident *array = malloc(sizeof *array);
  if (array)
    *array = fresh;
  if (!array || !tsearch(array, &tree, by_id)) {
    free(array);
    free_memory(&fresh);
    return gm_fail(GM_OUT_OF_MEMORY, "the host is out of memory");
  }
  total_bytes += card == GM_HOST ? 0 : bytes;
  *created = fresh;
  return GM_OK;
}

gm_status gm_resident_find(size_t id, gm_resident *found) {
  const gm_resident *array = look_up(id);
  if (!array)
    return gm_fail(GM_STALE_HANDLE, "this gpudata is no longer on the card");
  *found = *array;
  if (array->card == GM_HOST)
    return GM_OK;
  if (gm_is_forked_child())
    return gm_fail(GM_STALE_HANDLE,
                   "a forked process cannot use a gpudata on the card");
  gm_card_state state;
  GM_TRY(gm_try_card(array->backend, array->card, &state));
  if (state.generation != array->generation)
    return gm_fail(GM_STALE_HANDLE,
                   "this gpudata was lost when other code reset the card "
                   "(cudaDeviceReset); make it again");
  return GM_OK;
}

void gm_resident_release(size_t id) {
  gm_resident *array = look_up(id);
  if (!array)
    return;
  tdelete(array, &tree, by_id);
  total_bytes -= array->card == GM_HOST ? 0 : array->bytes;
  put_in_pool(array);
  free(array);
}

size_t gm_resident_bytes(void) {
  return total_bytes;
}
