/* A buffer holds the values of an array: a copy on the host, one on a device,
   or both.  When a device is full, the least recently used buffers move to the
   host, and the executor then reads them from there a tile at a time. */

#ifndef GM_RUNTIME_BUFFER_H
#define GM_RUNTIME_BUFFER_H

#include <sys/queue.h>

#include "runtime/device_memory.h"
#include "runtime/executor.h"

typedef struct gm_buffer {
  gm_array_type type;
  gm_size size;
  gm_host_array host; /* always up to date, if it exists */
  gm_device_memory device;
  /* Elements `stale_first` to `stale_end` - 1 of the device's copy are out of
     date. */
  size_t stale_first, stale_end;
  size_t locks; /* a locked buffer is not evicted from the device */
  TAILQ_ENTRY(gm_buffer) by_use;
} gm_buffer;

static inline size_t gm_buffer_bytes(const gm_buffer *buffer) {
  return gm_size_elements(buffer->size) * gm_type_bytes(buffer->type);
}

/* Whether the buffer has an up-to-date copy on this device. */
static inline bool gm_is_current_on(const gm_buffer *buffer, unsigned device) {
  return buffer->device.data && buffer->device.device == device &&
         buffer->stale_first == buffer->stale_end;
}

/* Views the buffer as one column.  The view is of the copy on `device` if that
   is up to date, and otherwise of the host's copy. */
gm_view gm_buffer_view(const gm_buffer *buffer, unsigned device);

/* Allocates memory for an empty buffer, for the caller to fill.  The memory is
   on the host if `device` is GM_HOST or has no room. */
gm_status gm_allocate_buffer(const gm_runtime *runtime, gm_buffer *buffer,
                             unsigned device);

/* Frees both copies. */
void gm_clear_buffer(gm_buffer *buffer);

/* Replaces the host's copy, if any, with `host`, and takes ownership of `host`.
   An empty `host` just frees the copy. */
void gm_set_host_copy(gm_buffer *buffer, gm_host_array host);

/* Notes that the host's copy has changed in these elements. */
void gm_mark_stale(gm_buffer *buffer, size_t first, size_t end);

/* Forgets a device's copy that cannot be read, as after a reset or a fork.
   Fails if the buffer has no other copy. */
gm_status gm_check_buffer(gm_buffer *buffer);

/* Makes sure that the buffer has a copy on the host. */
gm_status gm_download(const gm_runtime *runtime, gm_buffer *buffer);

/* Brings the buffer's copy on this device up to date.  If the device has no
   room, the buffer stays on the host and the call still succeeds. */
gm_status gm_upload(const gm_runtime *runtime, gm_buffer *buffer,
                    unsigned device);

/* Locking also marks the buffer as the most recently used. */
void gm_lock_buffer(gm_buffer *buffer);
void gm_unlock_buffer(gm_buffer *buffer);

/* Frees the pool of released device memory, or if that is empty, moves one
   buffer off the device.  Returns false if there is nothing more to free. */
bool gm_make_room(const gm_runtime *runtime, unsigned device);

/* The bytes in all buffers, counting host and device copies separately. */
size_t gm_bytes_in_buffers(void);

#endif
