#include "runtime/resident.h"

#include <search.h>
#include <stdlib.h>

#include "base/system.h"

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

gm_status gm_resident_create(const gm_backend *backend, unsigned card,
                             size_t bytes, gm_resident *created) {
  gm_card_state state;
  void *data = NULL;
  GM_TRY(backend->enter(card, &state));
  const gm_status status = backend->allocate(card, bytes, &data);
  backend->leave(&state);
  GM_TRY(status);
  gm_resident *array = malloc(sizeof *array);
  if (array)
    *array =
        (gm_resident){++last_id, backend, card, state.generation, bytes, data};
  if (!array || !tsearch(array, &tree, by_id)) {
    free(array);
    backend->release(card, state.generation, data);
    return gm_fail(GM_OUT_OF_MEMORY, "the host is out of memory");
  }
  total_bytes += bytes;
  *created = *array;
  return GM_OK;
}

gm_status gm_resident_find(size_t id, gm_resident *found) {
  const gm_resident *array = look_up(id);
  if (gm_is_forked_child())
    return gm_fail(GM_STALE_HANDLE,
                   "a forked process cannot use a gpudata on the card");
  if (!array)
    return gm_fail(GM_STALE_HANDLE, "this gpudata is no longer on the card");
  gm_card_state state;
  GM_TRY(gm_try_card(array->backend, array->card, &state));
  if (state.generation != array->generation)
    return gm_fail(GM_STALE_HANDLE,
                   "this gpudata was lost when other code reset the card "
                   "(cudaDeviceReset); make it again");
  *found = *array;
  return GM_OK;
}

void gm_resident_release(size_t id) {
  gm_resident *array = look_up(id);
  if (!array)
    return;
  tdelete(array, &tree, by_id);
  total_bytes -= array->bytes;
  array->backend->release(array->card, array->generation, array->data);
  free(array);
}

size_t gm_resident_bytes(void) {
  return total_bytes;
}
