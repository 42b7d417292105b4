#include "runtime/buffer.h"

/* The buffers with a copy on a device, the least recently used first. */
static TAILQ_HEAD(, gm_buffer) on_devices = TAILQ_HEAD_INITIALIZER(on_devices);

static size_t host_bytes;

static gm_view view_of(const gm_buffer *buffer, const void *data,
                       unsigned device, size_t first, size_t end) {
  return gm_packed_view(
      (const char *)data + first * gm_type_bytes(buffer->type),
      gm_element_type_of(buffer->type), device, (gm_shape){1, end - first, 1});
}

gm_view gm_buffer_view(const gm_buffer *buffer, unsigned device) {
  const size_t elements = gm_size_elements(buffer->size);
  return gm_is_current_on(buffer, device)
             ? view_of(buffer, buffer->device.data, device, 0, elements)
             : view_of(buffer, buffer->host.data, GM_HOST, 0, elements);
}

static void free_host_array(const gm_host_array *host) {
  if (host->owner)
    host->release(host->owner);
}

void gm_set_host_copy(gm_buffer *buffer, gm_host_array host) {
  host_bytes -= buffer->host.owner ? gm_buffer_bytes(buffer) : 0;
  host_bytes += host.owner ? gm_buffer_bytes(buffer) : 0;
  free_host_array(&buffer->host);
  buffer->host = host;
}

static void drop_device_copy(gm_buffer *buffer) {
  if (buffer->device.data)
    TAILQ_REMOVE(&on_devices, buffer, by_use);
  gm_release_on_device(&buffer->device);
  buffer->stale_first = buffer->stale_end = 0;
}

void gm_clear_buffer(gm_buffer *buffer) {
  drop_device_copy(buffer);
  gm_set_host_copy(buffer, (gm_host_array){0});
}

void gm_mark_stale(gm_buffer *buffer, size_t first, size_t end) {
  const bool was_current = buffer->stale_first == buffer->stale_end;
  buffer->stale_first =
      was_current ? first : gm_min(buffer->stale_first, first);
  buffer->stale_end = was_current ? end : gm_max(buffer->stale_end, end);
}

gm_status gm_check_buffer(gm_buffer *buffer) {
  const gm_status status =
      buffer->device.data ? gm_check_device_memory(&buffer->device) : GM_OK;
  if (status == GM_OK || !buffer->host.owner)
    return status;
  drop_device_copy(buffer);
  return GM_OK;
}

gm_status gm_download(const gm_runtime *runtime, gm_buffer *buffer) {
  if (buffer->host.owner)
    return GM_OK;
  GM_TRY(gm_check_buffer(buffer));
  /* Ctrl-C may interrupt the copy, so the buffer takes the new array only once
     the array is complete. */
  __attribute__((cleanup(free_host_array))) gm_host_array host = {0};
  GM_TRY(runtime->new_array(buffer->type, buffer->size, &host));
  const gm_view from = gm_buffer_view(buffer, buffer->device.device);
  const gm_view to =
      view_of(buffer, host.data, GM_HOST, 0, from.extent[GM_ROWS]);
  GM_TRY(gm_copy(runtime, &to, &from));
  gm_set_host_copy(buffer, host);
  host.owner = NULL;
  return GM_OK;
}

static gm_status move_to_host(const gm_runtime *runtime, gm_buffer *buffer) {
  GM_TRY(gm_download(runtime, buffer));
  drop_device_copy(buffer);
  return GM_OK;
}

bool gm_make_room(const gm_runtime *runtime, unsigned device) {
  if (gm_empty_pool())
    return true;
  gm_buffer *buffer;
  TAILQ_FOREACH (buffer, &on_devices, by_use)
    if (buffer->device.device == device && buffer->locks == 0 &&
        move_to_host(runtime, buffer) == GM_OK) {
      gm_empty_pool();
      return true;
    }
  return false;
}

/* A buffer that the device cannot take stays on the host.  This counts as a
   failure only if the "backend" setting is "gpu" and the cause is something
   other than a full device. */
static gm_status unless_host_will_do(const gm_runtime *runtime,
                                     gm_status status) {
  return status == GM_DEVICE_FULL || runtime->settings.backend != GM_GPU
             ? GM_OK
             : status;
}

static gm_status allocate_on_device(const gm_runtime *runtime,
                                    gm_buffer *buffer, unsigned device) {
  gm_status status;
  do
    status = gm_allocate_on_device(runtime->gpu, device,
                                   gm_buffer_bytes(buffer), &buffer->device);
  while (status == GM_DEVICE_FULL && gm_make_room(runtime, device));
  if (status == GM_OK)
    TAILQ_INSERT_TAIL(&on_devices, buffer, by_use);
  return unless_host_will_do(runtime, status);
}

gm_status gm_allocate_buffer(const gm_runtime *runtime, gm_buffer *buffer,
                             unsigned device) {
  if (device != GM_HOST)
    GM_TRY(allocate_on_device(runtime, buffer, device));
  if (buffer->device.data)
    return GM_OK;
  gm_host_array host;
  GM_TRY(runtime->new_array(buffer->type, buffer->size, &host));
  gm_set_host_copy(buffer, host);
  return GM_OK;
}

gm_status gm_upload(const gm_runtime *runtime, gm_buffer *buffer,
                    unsigned device) {
  if (buffer->device.data && buffer->device.device != device)
    GM_TRY(move_to_host(runtime, buffer));
  if (!buffer->device.data) {
    GM_TRY(allocate_on_device(runtime, buffer, device));
    gm_mark_stale(buffer, 0, gm_size_elements(buffer->size));
  }
  const size_t first = buffer->stale_first;
  const size_t end = buffer->stale_end;
  if (buffer->device.data && first < end) {
    const gm_view to = view_of(buffer, buffer->device.data, device, first, end);
    const gm_view from =
        view_of(buffer, buffer->host.data, GM_HOST, first, end);
    const gm_status status = gm_copy(runtime, &to, &from);
    if (status != GM_OK)
      return unless_host_will_do(runtime, status);
  }
  buffer->stale_first = buffer->stale_end = 0;
  return GM_OK;
}

void gm_lock_buffer(gm_buffer *buffer) {
  buffer->locks++;
  if (buffer->device.data) {
    TAILQ_REMOVE(&on_devices, buffer, by_use);
    TAILQ_INSERT_TAIL(&on_devices, buffer, by_use);
  }
}

void gm_unlock_buffer(gm_buffer *buffer) {
  buffer->locks--;
}

size_t gm_bytes_in_buffers(void) {
  return host_bytes + gm_resident_bytes();
}
