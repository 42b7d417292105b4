/* A caching allocator for arrays that stay on a device.  Released blocks are
   kept in a pool, since a loop will want the same sizes again and cudaFree is
   slow. */

#ifndef GM_RUNTIME_DEVICE_MEMORY_H
#define GM_RUNTIME_DEVICE_MEMORY_H

#include "ops/backend.h"

typedef struct {
  void *data; /* null if there is none */
  size_t bytes;
  const gm_backend *backend;
  unsigned device;
  uint64_t generation;   /* the device's generation at allocation */
  size_t max_pool_bytes; /* which suits the size of its device */
} gm_device_memory;

/* Fails with GM_DEVICE_FULL if there is no room even after emptying the
   pool. */
gm_status gm_allocate_on_device(const gm_backend *backend, unsigned device,
                                size_t bytes, gm_device_memory *memory);

/* Returns the block to the pool and zeroes `*memory`, which may be null
   already. */
void gm_release_on_device(gm_device_memory *memory);

/* Fails if the memory is gone, or its device cannot be used. */
gm_status gm_check_device_memory(const gm_device_memory *memory);

/* The bytes that are allocated and not yet released, on all devices. */
size_t gm_resident_bytes(void);

/* Frees the pool, and says whether it held anything. */
bool gm_empty_pool(void);

#endif
