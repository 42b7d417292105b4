/* The stored values of an array: a copy on the host, one on a device, or both.

   When a device is full, the buffers that have gone unused for longest move to
   the host, from where the executor streams them. */

#ifndef GM_RUNTIME_BUFFER_H
#define GM_RUNTIME_BUFFER_H

#include <sys/queue.h>

#include "runtime/device_memory.h"
#include "runtime/executor.h"

typedef struct gm_buffer {
  gm_array_type type;
  gm_size size;
  gm_host_array host; /* if there is one, it is up to date */
  gm_device_memory device;
  /* These elements of the device's copy are older than the host's. */
  size_t stale_first, stale_end;
  size_t locks; /* while there are any, the device's copy stays where it is */
  TAILQ_ENTRY(gm_buffer) by_use;
} gm_buffer;

static inline size_t gm_buffer_bytes(const gm_buffer *buffer) {
  return gm_size_elements(buffer->size) * gm_type_bytes(buffer->type);
}

/* Whether its copy on this device is up to date. */
static inline bool gm_is_current_on(const gm_buffer *buffer, unsigned device) {
  return buffer->device.data && buffer->device.device == device &&
         buffer->stale_first == buffer->stale_end;
}

/* As one column: the copy on `device` if that is up to date, and otherwise the
   host's. */
gm_view gm_buffer_view(const gm_buffer *buffer, unsigned device);

/* Memory for a buffer that has none, for the caller to fill.  It is on the host
   if `device` is GM_HOST or has no room. */
gm_status gm_allocate_buffer(const gm_runtime *runtime, gm_buffer *buffer,
                             unsigned device);

/* Frees both copies. */
void gm_clear_buffer(gm_buffer *buffer);

/* Replaces the host's copy, which may be none, and takes over `host`. */
void gm_set_host_copy(gm_buffer *buffer, gm_host_array host);

/* Notes that the host's copy has changed in these elements. */
void gm_mark_stale(gm_buffer *buffer, size_t first, size_t end);

/* Forgets a device's copy that can no longer be read, as after a reset or a
   fork.  Fails if that was the only one. */
gm_status gm_check_buffer(gm_buffer *buffer);

/* Gives it a copy on the host. */
gm_status gm_download(const gm_runtime *runtime, gm_buffer *buffer);

/* Brings its copy on this device up to date.  If there is no room, it stays on
   the host, which is no failure. */
gm_status gm_upload(const gm_runtime *runtime, gm_buffer *buffer,
                    unsigned device);

/* Locking also counts as a use. */
void gm_lock_buffer(gm_buffer *buffer);
void gm_unlock_buffer(gm_buffer *buffer);

/* Frees the pool, or else moves one buffer off the device.  Returns false if
   there is nothing more to free. */
bool gm_make_room(const gm_runtime *runtime, unsigned device);

/* Of all buffers, counting each copy. */
size_t gm_bytes_in_buffers(void);

#endif
