/* The executor, which runs a task on one backend, tile by tile.  For each tile
   it copies the inputs to where the task runs, calls the backend, and copies or
   merges the results.

   On Ctrl-C, `poll` throws an exception.  So the executor polls only while no
   thread or copy is running, and frees its memory by cleanup attributes. */

#ifndef GM_RUNTIME_EXECUTOR_H
#define GM_RUNTIME_EXECUTOR_H

#include "base/size.h"
#include "ops/backend.h"
#include "runtime/settings.h"

/* An array that belongs to the host program, which is Octave except in
   tests. */
typedef struct {
  void *data;
  void *owner; /* a reference that keeps it alive; null if there is no array */
  void (*release)(void *owner);
} gm_host_array;

/* Counts what the executor has done, for the profile and for tests. */
extern struct gm_counters {
  size_t cpu_tasks, gpu_tasks;
  size_t uploaded, downloaded; /* bytes */
} gm_counters;

typedef struct {
  const gm_backend *cpu, *gpu;
  void (*poll)(void);
  gm_settings settings;
  /* Allocates an array for the caller to fill, which the host program can then
     use without a copy. */
  gm_status (*new_array)(gm_array_type type, gm_size size,
                         gm_host_array *array);
  /* If this is set, each task waits for its work and then reports it. */
  void (*observer)(const struct gm_counters *before, double seconds);
} gm_runtime;

/* Runs a task on `device`, which may be GM_HOST.  A view that lives elsewhere
   is copied a tile at a time, but no view may be on a second device.  If the
   outputs are on the device, the work may still be queued when this returns. */
gm_status gm_execute(const gm_runtime *runtime, const gm_task *task,
                     unsigned device);

/* Waits for all queued work, and reports any fault in it. */
gm_status gm_wait(const gm_runtime *runtime);

/* Copies a whole view, with its indices if `to` has them. */
gm_status gm_copy(const gm_runtime *runtime, const gm_view *to,
                  const gm_view *from);

/* Turns an arena that only measures into one with as much host memory as it has
   measured. */
gm_status gm_allocate_arena(gm_arena *arena);
void gm_free_arena(gm_arena *arena);
#define GM_FREED_ARENA __attribute__((cleanup(gm_free_arena))) gm_arena

#endif
