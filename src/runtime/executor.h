/* The one loop that takes a task through a backend, tile by tile.

   Ctrl-C leaves by an exception from `poll`.  So the executor polls only while
   no thread or copy is at work, and frees its memory by cleanup attributes. */

#ifndef GM_RUNTIME_EXECUTOR_H
#define GM_RUNTIME_EXECUTOR_H

#include "base/size.h"
#include "ops/backend.h"
#include "runtime/settings.h"

/* An array that belongs to the host program, which in the product is Octave. */
typedef struct {
  void *data;
  void *owner; /* a reference that keeps it alive; null if there is no array */
  void (*release)(void *owner);
} gm_host_array;

typedef struct {
  const gm_backend *cpu, *gpu;
  void (*poll)(void);
  gm_settings settings;
  /* For the caller to fill.  The host program can then use it with no copy. */
  gm_status (*new_array)(gm_array_type type, gm_size size,
                         gm_host_array *array);
} gm_runtime;

/* What the executor has done so far, by which tests tell where work ran. */
extern struct gm_counters {
  size_t cpu_tasks, gpu_tasks;
  size_t uploaded, downloaded; /* bytes */
} gm_counters;

/* On this device, or on GM_HOST.  A view that lives elsewhere is copied a tile
   at a time, but none may be on another device. */
gm_status gm_execute(const gm_runtime *runtime, const gm_task *task,
                     unsigned device);

/* Copies a whole view, with its indices if `to` has them. */
gm_status gm_copy(const gm_runtime *runtime, const gm_view *to,
                  const gm_view *from);

/* Gives a counting arena host memory for what it has counted. */
gm_status gm_fill_arena(gm_arena *arena);
void gm_free_arena(gm_arena *arena);
#define GM_FREED_ARENA __attribute__((cleanup(gm_free_arena))) gm_arena

#endif
