/* What the executor asks of a backend.  The CPU engine and CUDA each fill in
   this table, and so does the fake one in the tests.

   When a function returns, even with a failure, no thread, copy or kernel of
   its own is still at work. */

#ifndef GM_OPS_BACKEND_H
#define GM_OPS_BACKEND_H

#include "ops/task.h"

typedef struct {
  char *memory;
  /* Host memory that the device's kernels can write, if there is any.  For
     small results it saves a copy and its wait. */
  char *result_buffer;
  size_t result_buffer_bytes;
} gm_workspace;

typedef struct {
  const char *name;
  /* It changes when other code resets the device, which frees all its memory.
   */
  uint64_t generation;
  void *context_before; /* the thread's, for `leave` to put back */
} gm_device_state;

typedef struct {
  bool ranks_approximately;

  /* Whether a routine needs its inputs, or its outputs, without gaps. */
  bool (*needs_packed)(gm_routine_number routine, bool outputs);

  /* Whether the routine of a task with an expression runs its program. */
  bool (*runs_program)(const gm_task *task);

  /* What `run` needs beside the tile's views.  SIZE_MAX if it cannot run such a
     tile in any amount. */
  size_t (*workspace_bytes)(const gm_tile *tile);

  /* Lends at least `bytes`.  A backend may keep up to `limit` for next time. */
  gm_status (*borrow)(unsigned device, size_t bytes, size_t limit,
                      gm_workspace *workspace);
  void (*give_back)(gm_workspace workspace);

  /* The views are where the plan runs.  Every tile of a task gets the same
     `workspace`, as the tile before it left it. */
  gm_status (*run)(const gm_tile *tile, void *workspace);

  /* Of views from gm_join_dimensions.  The GPU backend is asked if either is on
     a device. */
  gm_status (*copy)(const gm_view *to, const gm_view *from, size_t threads);

  /* The rest is for a backend with devices. */

  /* Makes a device the thread's current one, as all but `copy` and `release`
     need it to be, until `leave`.  The first call starts the driver. */
  gm_status (*enter)(unsigned device, gm_device_state *state);
  void (*leave)(const gm_device_state *state);

  /* Whether `enter` has seen any device or its driver, usable or not. */
  bool (*has_devices)(void);

  /* Memory for a resident array, or GM_DEVICE_FULL.  It may free the workspace,
     so none may be on loan.  That of an earlier generation is not freed, since
     it may now be someone else's. */
  gm_status (*allocate)(unsigned device, size_t bytes, void **memory);
  void (*release)(unsigned device, uint64_t generation, void *memory);

  /* Frees what is kept between calls.  It never starts the driver. */
  void (*close)(void);
} gm_backend;

/* Fails unless the device can be used. */
static inline gm_status gm_try_device(const gm_backend *backend,
                                      unsigned device, gm_device_state *state) {
  GM_TRY(backend->enter(device, state));
  backend->leave(state);
  return GM_OK;
}

#endif
