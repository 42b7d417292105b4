#include "core/resident.h"

#include <search.h>
#include <stdlib.h>

#include "base/system.h"
#include "cuda/gpu.h"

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

gm_status gm_resident_create(size_t device, size_t bytes, size_t *id) {
  void *data = NULL;
  GM_TRY(gm_gpu_open(device));
  GM_TRY(gm_gpu_allocate(&data, bytes));
  gm_resident *array = malloc(sizeof *array);
  if (array)
    *array = (gm_resident){++last_id, device, bytes, data};
  if (!array || !tsearch(array, &tree, by_id)) {
    free(array);
    gm_gpu_free(data, device);
    return gm_fail(GM_OUT_OF_MEMORY, "the host is out of memory");
  }
  total_bytes += bytes;
  *id = last_id;
  return GM_OK;
}

gm_status gm_resident_find(size_t id, gm_resident *found) {
  const gm_resident *array = look_up(id);
  if (gm_is_forked_child())
    return gm_fail(GM_STALE_HANDLE,
                   "a forked process cannot use a gpudata on the card");
  if (!array)
    return gm_fail(GM_STALE_HANDLE, "this gpudata is no longer on the card");
  *found = *array;
  return gm_gpu_open(array->device);
}

void gm_resident_release(size_t id) {
  gm_resident *array = look_up(id);
  if (!array)
    return;
  tdelete(array, &tree, by_id);
  total_bytes -= array->bytes;
  gm_gpu_free(array->data, array->device);
  free(array);
}

size_t gm_resident_bytes(void) {
  return total_bytes;
}
