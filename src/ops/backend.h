/* The interface between the executor and a backend.  The CPU and CUDA backends
   each fill in a gm_backend, and so does the fake backend in the tests.

   A device may only queue the work that it is given, and does it in order.
   When a function returns, even with a failure, nothing that it started is
   still using the host's memory, except for the result buffer. */

#ifndef GM_OPS_BACKEND_H
#define GM_OPS_BACKEND_H

#include "ops/task.h"

typedef struct {
  char *memory;
  /* Host memory that the device's kernels can write, or null.  Writing small
     results here saves a copy and the wait for it. */
  char *result_buffer;
  size_t result_buffer_bytes;
  unsigned device;
} gm_workspace;

typedef struct {
  size_t memory_bytes;
  int multiprocessors;
  int double_ratio; /* how many times as fast singles are as doubles */
} gm_device_attributes;

/* The most that the workspace, and the pool of released arrays, may each hold
   while nothing uses them.  Other programs may need the rest. */
static inline size_t gm_max_idle_bytes(gm_device_attributes device) {
  return gm_min(device.memory_bytes / 32, (size_t)2 << 30);
}

typedef struct {
  const char *name;
  /* Changes when other code resets the device, which frees all its memory. */
  uint64_t generation;
  void *context_before; /* the thread's CUDA context, which `leave` restores */
  gm_device_attributes attributes;
} gm_device_state;

typedef struct {
  int devices;      /* how many the driver finds */
  int major, minor; /* the compute capability */
  size_t total_bytes, free_bytes;
} gm_device_description;

typedef struct {
  /* Whether the backend leaves near ties of complex numbers to the host. */
  bool ranks_approximately;

  /* Whether a routine needs its inputs, or its outputs, without gaps. */
  bool (*needs_packed)(gm_routine_number routine, bool outputs);

  /* Whether the routine can run the task's expression itself.  If not, the
     executor first evaluates each tile of it into the workspace. */
  bool (*runs_program)(const gm_task *task);

  /* The workspace that `run` needs in addition to the tile's views, or SIZE_MAX
     if no amount would let it run this tile. */
  size_t (*workspace_bytes)(const gm_tile *tile);

  /* Lends a workspace of at least `bytes`.  The backend may keep up to `limit`
     bytes for the next task. */
  gm_status (*borrow)(unsigned device, size_t bytes, size_t limit,
                      gm_workspace *workspace);
  void (*return_workspace)(gm_workspace workspace);

  /* Runs one tile, whose views are already on the plan's device.  Every tile of
     a task gets the same `workspace`, with the contents that the previous tile
     left. */
  gm_status (*run)(const gm_tile *tile, void *workspace);

  /* Copies between views that come from gm_join_dimensions.  The GPU backend
     does the copy if either view is on a device. */
  gm_status (*copy)(const gm_view *to, const gm_view *from, size_t threads);

  /* Only a backend with devices needs the remaining functions. */

  /* Makes a device current on this thread until `leave`.  All functions that
     use a device need this, except `copy` and `release`.  The first call starts
     the driver. */
  gm_status (*enter)(unsigned device, gm_device_state *state);
  void (*leave)(const gm_device_state *state);

  /* Waits for the queued work, and reports any fault in it. */
  gm_status (*wait)(unsigned device);

  gm_status (*describe)(unsigned device, gm_device_description *description);

  /* Measures the rate of uploads, which takes a few milliseconds. */
  gm_status (*time_link)(unsigned device, double *bytes_per_second);

  /* Whether the backend can run GM_ROUTINE_matmul. */
  bool (*has_blas)(void);

  /* Whether `enter` has seen any device or its driver, usable or not. */
  bool (*has_devices)(void);

  /* `allocate` gives memory for an array that stays on the device, or returns
     GM_DEVICE_FULL.  It may free the workspace, which therefore must not be
     borrowed at the time.  `release` ignores memory from an earlier generation,
     since after a reset its address may belong to other code. */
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
