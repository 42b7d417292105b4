#include "runtime/device_memory.h"

#include "base/system.h"

enum { POOL_BLOCKS = 64 };

/* Released blocks, the oldest first. */
static gm_device_memory pool[POOL_BLOCKS];
static size_t pooled, pool_bytes;

static size_t resident_bytes;

static void free_block(const gm_device_memory *block) {
  block->backend->release(block->device, block->generation, block->data);
}

static gm_device_memory take_from_pool(size_t place) {
  const gm_device_memory block = pool[place];
  memmove(&pool[place], &pool[place + 1], (--pooled - place) * sizeof *pool);
  pool_bytes -= block.bytes;
  return block;
}

static void free_oldest(void) {
  const gm_device_memory oldest = take_from_pool(0);
  free_block(&oldest);
}

bool gm_empty_pool(void) {
  const bool had_any = pooled > 0;
  while (pooled > 0)
    free_oldest();
  return had_any;
}

static void put_in_pool(const gm_device_memory *block) {
  const size_t max_pool_bytes = block->max_pool_bytes;
  if (block->bytes > max_pool_bytes) {
    free_block(block);
    return;
  }
  while (pooled == POOL_BLOCKS || pool_bytes + block->bytes > max_pool_bytes)
    free_oldest();
  pool[pooled++] = *block;
  pool_bytes += block->bytes;
}

static gm_status find_block(gm_device_memory *block) {
  for (size_t k = pooled; k-- > 0;)
    if (pool[k].bytes == block->bytes && pool[k].device == block->device &&
        pool[k].generation == block->generation) {
      *block = take_from_pool(k);
      return GM_OK;
    }
  gm_status status;
  do
    status =
        block->backend->allocate(block->device, block->bytes, &block->data);
  while (status == GM_DEVICE_FULL && gm_empty_pool());
  return status;
}

gm_status gm_allocate_on_device(const gm_backend *backend, unsigned device,
                                size_t bytes, gm_device_memory *memory) {
  gm_device_state state;
  GM_TRY(backend->enter(device, &state));
  gm_device_memory block = {NULL,
                            bytes,
                            backend,
                            device,
                            state.generation,
                            gm_max_idle_bytes(state.attributes)};
  const gm_status status = find_block(&block);
  backend->leave(&state);
  GM_TRY(status);
  resident_bytes += bytes;
  *memory = block;
  return GM_OK;
}

void gm_release_on_device(gm_device_memory *memory) {
  if (memory->data) {
    resident_bytes -= memory->bytes;
    put_in_pool(memory);
  }
  *memory = (gm_device_memory){0};
}

gm_status gm_check_device_memory(const gm_device_memory *memory) {
  if (gm_is_forked_child())
    return gm_fail(GM_STALE_HANDLE,
                   "the values of this gpudata are on the parent process's "
                   "card; gather it before the fork");
  gm_device_state state;
  GM_TRY(gm_try_device(memory->backend, memory->device, &state));
  if (state.generation != memory->generation)
    return gm_fail(GM_STALE_HANDLE,
                   "this gpudata was lost when other code reset the card "
                   "(cudaDeviceReset); make it again");
  return GM_OK;
}

size_t gm_resident_bytes(void) {
  return resident_bytes;
}
