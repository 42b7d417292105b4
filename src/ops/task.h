/* Tasks, which the executor runs, and the interface that each operation
   implements.

   A task is an operation on views.  The executor cuts the task's domain (the
   shape of its work) into boxes, has the operation cut the views to match, and
   hands each such tile to a backend.  Nothing here depends on a particular
   backend. */

#ifndef GM_OPS_TASK_H
#define GM_OPS_TASK_H

#include <math.h>

#include "base/arena.h"
#include "base/order.h"
#include "base/status.h"
#include "base/tiling.h"
#include "ir/program.h"

/* A routine is a backend's code for one operation.  Both backends have all of
   these except the last two, which run only on the host (see
   ops/exact_keys.h). */
#define GM_FOR_EACH_ROUTINE(X)                                                 \
  X(reduce)                                                                    \
  X(scan)                                                                      \
  X(ranges)                                                                    \
  X(table)                                                                     \
  X(top_k)                                                                     \
  X(nearest)                                                                   \
  X(product)                                                                   \
  X(groups)                                                                    \
  X(filter)                                                                    \
  X(evaluate) X(accumulate) X(scatter) X(matmul) X(exact_keys) X(look_up)

#define GM_ROUTINE_NUMBER(name) GM_ROUTINE_##name,
typedef enum {
  GM_NO_ROUTINE, /* the executor just copies the input to the output */
  GM_FOR_EACH_ROUTINE(GM_ROUTINE_NUMBER) GM_ROUTINES
} gm_routine_number;

enum { GM_MAX_VIEWS = 3 };

typedef struct gm_operation gm_operation;

/* Limits that the planner respects when it splits a task into tiles. */
typedef struct {
  /* A tile is cut across its slices, not its rows, if it is wider than `inner`
     or would be left with fewer than `axis` rows. */
  size_t inner;
  size_t axis;
  /* No tile is cut shorter than this, even if it is slow or too large. */
  size_t min_axis;
  /* A tile no wider than this is cut along its longer side. */
  size_t few_slices;
  /* The halo is how far a tile reads beyond its own box along each axis.  If it
     is not zero, the planner ignores the limits above. */
  gm_shape halo;
  /* Whether a tile may be some rows of each of several pages.  Normally it is
     whole pages, or a rectangle of one. */
  bool takes_partial_pages;
} gm_tile_limits;

/* Rows with fewer elements than this are slow to copy. */
enum { GM_DEFAULT_TILE_INNER = 4096 };

/* No view is empty, and the outputs are packed. */
typedef struct {
  const gm_operation *operation;
  const void *arguments; /* a struct that the operation defines */
  gm_order order;
  gm_shape domain;
  gm_tile_limits tile_limits;
  double work; /* in bytes, compared with the "threshold" setting */
  gm_view in[GM_MAX_VIEWS], out[GM_MAX_VIEWS];
  const gm_compiled *expression; /* of a lazy input: see ops/evaluate.h */
  size_t lazy_input;             /* the number of that input */
  gm_int128 fill;      /* the bits of a result that has no candidate */
  bool rounds_by_tile; /* other tiles could give other bits */
} gm_task;

/* How the executor is carrying out a task. */
typedef struct gm_plan {
  const gm_task *task;
  unsigned device; /* or GM_HOST */
  size_t threads;
  size_t memory;            /* bytes that a tile may use on a device */
  size_t max_cost;          /* the limit on a tile's cost */
  size_t tile_cost;         /* the cost of the costliest tile */
  double slowness;          /* of the device's arithmetic, against an H100's */
  size_t pass;              /* the current pass over the tiles, from 0 */
  bool ranks_approximately; /* the backend leaves near ties to the host */
  gm_tiling tiles;
  /* The program of the task's expression, bound to the current tile's
     arrays. */
  const gm_program *program;
  /* Host memory for results that wait to be merged.  It is null while the
     planner only measures. */
  char *scratch;

  /* On Ctrl-C these two functions throw an exception, so call them only while
     no other thread is working. */
  void (*poll)(void);
  gm_status (*run_on_host)(const struct gm_plan *plan, const gm_task *task);
} gm_plan;

typedef struct {
  const gm_task *task;
  const gm_plan *plan;
  gm_box box; /* in the task's domain */
  gm_view in[GM_MAX_VIEWS], out[GM_MAX_VIEWS];
  const gm_program *program; /* set while the tile's input is lazy */
  /* The next tile continues in the same outputs, so they are not copied back
     yet. */
  bool unfinished;
} gm_tile;

struct gm_operation {
  gm_routine_number routine;

  /* Whether the operation itself handles complex data and order by magnitude.
     If not, it is run on the keys of ops/exact_keys.h. */
  bool takes_any_order;

  /* Whether out[0] has one page for each slice of in[0]. Otherwise the two have
     the same slices. */
  bool has_page_per_slice;

  /* Whether the output indices are linear indices into the whole of in[0]. */
  bool has_linear_indices;

  /* Whether a tile has one result for each slice, and reads nothing that an
     earlier tile wrote. */
  bool is_reduction;

  /* Sets a tile's views from its box.  An output may be in the plan's scratch
     memory, and an input may be what an earlier tile wrote.  The planner
     measures only the last two tiles along each axis, so one of them must have
     the largest views. */
  void (*cut)(gm_tile *tile);

  /* Estimates a tile's run time.  Every cost is measured as the bytes that
     could be copied in that time. */
  size_t (*cost)(const gm_tile *tile);

  /* Returns the number of passes over the tiles.  Null means one pass. */
  size_t (*passes)(const gm_plan *plan);

  /* Both are null if a tile's results never need merging.  `scratch_bytes`
     returns 0 if they need none under this plan.  Otherwise the task's outputs
     are on the host, and `merge` is called for each tile in turn, once its
     results have been copied back. */
  size_t (*scratch_bytes)(const gm_plan *plan);
  gm_status (*merge)(const gm_tile *tile);
};

static inline size_t gm_stored_bytes(const gm_view *view) {
  return gm_stored_elements(view) * gm_element_bytes(view->element_type);
}

/* The cost of writing a view's winners.  It includes their indices, whether or
   not those are wanted. */
static inline size_t gm_writing_cost(const gm_view *view) {
  return gm_stored_bytes(view) + gm_stored_elements(view) * sizeof(double);
}

/* A kernel reads or computes about this many times as fast as data can be
   copied to the device. */
enum { GM_KERNEL_SPEEDUP = 64 };

/* The same for arithmetic where a plan runs.  An H100 is about 8 times as fast
   as GM_KERNEL_SPEEDUP allows for, so only far slower devices get less. */
static inline double gm_speedup(const gm_plan *plan) {
  return plan->device == GM_HOST
             ? 1
             : GM_KERNEL_SPEEDUP * fmin(8 / plan->slowness, 1);
}

/* The cost of copying input to where a plan runs.  For the host it is
   overstated, so that tiles and their copies stay small. */
static inline size_t gm_transfer_cost(const gm_plan *plan, size_t bytes) {
  return plan->device == GM_HOST ? 32 * bytes : bytes;
}

/* Converts to a cost, capped so that sums of costs cannot overflow.  The cap is
   far above the limit for any tile. */
static inline size_t gm_as_cost(double bytes) {
  return bytes < 0x1p60 ? (size_t)bytes : (size_t)1 << 60;
}

/* The cost of reading an input once, which is small if the input is already on
   the plan's device. */
static inline size_t gm_reading_cost(const gm_plan *plan, const gm_view *in) {
  const bool is_on_device =
      plan->device != GM_HOST && in->device == plan->device;
  return gm_stored_bytes(in) / (is_on_device ? GM_KERNEL_SPEEDUP : 1);
}

/* As gm_writing_cost, but small if the output stays on a device. */
static inline size_t gm_output_cost(const gm_view *out) {
  return gm_writing_cost(out) /
         (out->device != GM_HOST ? GM_KERNEL_SPEEDUP : 1);
}

#ifndef __cplusplus
/* The usual task: one array in, one out, and tiles cut from the output. */
static inline gm_task gm_plain_task(const gm_operation *operation,
                                    gm_order order, const gm_view *in,
                                    const gm_view *out) {
  return (gm_task){operation,
                   .order = order,
                   .domain = gm_shape_of(out),
                   .tile_limits = {GM_DEFAULT_TILE_INNER, 1, .min_axis = 1},
                   .work = (double)gm_stored_bytes(in),
                   .in = {*in},
                   .out = {*out}};
}
#endif

static inline const gm_view *gm_lazy_input(const gm_tile *tile) {
  return &tile->in[tile->task->lazy_input];
}

/* Every row of the tile's slices of in[0]. */
static inline gm_view gm_whole_slices(const gm_tile *tile) {
  gm_box box = tile->box;
  box.row = 0;
  box.shape.axis = tile->task->in[0].extent[GM_ROWS];
  return gm_view_in(&tile->task->in[0], box);
}

#endif
