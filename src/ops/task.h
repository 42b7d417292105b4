/* What the executor is given, and what it asks of an operation.

   A task is an operation on views.  The executor cuts the task's domain into
   boxes, has the operation cut the views to match, and hands each such tile to
   a backend.  Nothing here knows a backend, or where a view lives. */

#ifndef GM_OPS_TASK_H
#define GM_OPS_TASK_H

#include "base/arena.h"
#include "base/order.h"
#include "base/status.h"
#include "base/tiling.h"
#include "ir/program.h"

/* Both backends have all but the last two, which are the host's steps in
   ops/exact_keys.h. */
#define GM_FOR_EACH_ROUTINE(X)                                                 \
  X(reduce)                                                                    \
  X(scan)                                                                      \
  X(ranges)                                                                    \
  X(table)                                                                     \
  X(top_k)                                                                     \
  X(nearest) X(product) X(groups) X(filter) X(evaluate) X(exact_keys) X(look_up)

#define GM_ROUTINE_NUMBER(name) GM_ROUTINE_##name,
typedef enum {
  GM_NO_ROUTINE, /* the executor just copies the input to the output */
  GM_FOR_EACH_ROUTINE(GM_ROUTINE_NUMBER) GM_ROUTINES
} gm_routine_number;

enum { GM_MAX_VIEWS = 3 };

typedef struct gm_operation gm_operation;

/* How a domain bears being cut. */
typedef struct {
  size_t inner; /* a tile wider than this loses slices before it loses rows */
  size_t axis;  /* and so does one that would be left shorter than this */
  size_t min_axis;   /* no tile is shorter, even if it is slow or too large */
  size_t few_slices; /* a tile no wider than this loses what it has more of */
  /* What a tile reads of its neighbours' share of each axis.  If there is any,
     it alone decides. */
  gm_shape halo;
} gm_tile_limits;

/* Narrower rows are copied slowly. */
enum { GM_USUAL_TILE_LIMITS_INNER = 4096 };

/* No view is empty, and the outputs are packed. */
typedef struct {
  const gm_operation *operation;
  const void *arguments; /* of a type that the operation defines */
  gm_order order;
  gm_shape domain;
  gm_tile_limits tile_limits;
  double work; /* bytes, to hold against the "threshold" setting */
  gm_view in[GM_MAX_VIEWS], out[GM_MAX_VIEWS];
  const gm_compiled *expression; /* if an input is one: see ops/evaluate.h */
  size_t lazy_input;             /* the number of that input */
  gm_int128 fill; /* the bits of a result that has no candidate */
} gm_task;

/* How the executor is carrying out a task. */
typedef struct gm_plan {
  const gm_task *task;
  unsigned device; /* or GM_HOST */
  size_t threads;
  size_t memory;            /* that its tiles may take on a device */
  size_t max_cost;          /* of a tile */
  size_t pass;              /* over the tiles, from 0 */
  bool ranks_approximately; /* the backend leaves complex near ties to the host
                             */
  gm_tiling tiles;
  /* Of the task's expression, with its arrays at hand. */
  const gm_program *program;
  char *scratch; /* on the host, for merging; null while it is being counted */

  /* Ctrl-C leaves by an exception from either of these, so call them only with
     no thread at work. */
  void (*poll)(void);
  gm_status (*run_on_host)(const struct gm_plan *plan, const gm_task *task);
} gm_plan;

typedef struct {
  const gm_task *task;
  const gm_plan *plan;
  gm_box box; /* in the task's domain */
  gm_view in[GM_MAX_VIEWS], out[GM_MAX_VIEWS];
  const gm_program *program; /* while its input is lazy */
  /* The next tile works on in the same outputs, wherever they lie. */
  bool unfinished;
} gm_tile;

struct gm_operation {
  gm_routine_number routine;

  /* Whether it takes complex data and magnitudes itself, rather than through
     exact keys. */
  bool takes_any_order;

  /* Whether out[0] has a page for each slice of in[0], not the same slices. */
  bool has_page_per_slice;

  /* Whether its indices count through the whole of in[0]. */
  bool has_linear_indices;

  /* Gives a tile the views for its box.  An output may be in the plan's scratch
     memory, and an input may be what an earlier tile wrote.  Along each axis,
     one of the last two tiles must have the largest views. */
  void (*cut)(gm_tile *tile);

  /* A tile's time, as the bytes that could be copied in that time. */
  size_t (*cost)(const gm_tile *tile);

  /* How many times it goes through the tiles.  Null for once. */
  size_t (*passes)(const gm_plan *plan);

  /* These two are null if a tile's results are always final.  The first is 0 if
     they are under this plan.  Otherwise the task's outputs are on the host,
     and `merge` gets each tile in turn once its results are back. */
  size_t (*scratch_bytes)(const gm_plan *plan);
  gm_status (*merge)(const gm_tile *tile);
};

static inline size_t gm_stored_bytes(const gm_view *view) {
  return gm_stored_elements(view) * gm_element_bytes(view->element_type);
}

/* Of writing a view's winners, whether or not their indices are wanted. */
static inline size_t gm_writing_cost(const gm_view *view) {
  return gm_stored_bytes(view) + gm_stored_elements(view) * sizeof(double);
}

/* A device reads, or computes, about this many times as fast as it is copied
   to. */
enum { GM_KERNEL_SPEEDUP = 64 };

/* Of copying this much input to where a plan runs.  For the host it is
   overstated, to keep its copy small. */
static inline size_t gm_transfer_cost(const gm_plan *plan, size_t bytes) {
  return plan->device == GM_HOST ? 32 * bytes : bytes;
}

/* Any more is too much in any case, and could overflow a sum. */
static inline size_t gm_as_cost(double bytes) {
  return bytes < 0x1p60 ? (size_t)bytes : (size_t)1 << 60;
}

/* Of reading an input once: next to nothing if a device has it already. */
static inline size_t gm_reading_cost(const gm_plan *plan, const gm_view *in) {
  const bool is_on_device =
      plan->device != GM_HOST && in->device == plan->device;
  return gm_stored_bytes(in) / (is_on_device ? GM_KERNEL_SPEEDUP : 1);
}

/* As gm_writing_cost, for winners that may stay on a device. */
static inline size_t gm_output_cost(const gm_view *out) {
  return gm_writing_cost(out) /
         (out->device != GM_HOST ? GM_KERNEL_SPEEDUP : 1);
}

#ifndef __cplusplus
/* The usual task: one array in, one out, and tiles cut from the output. */
static inline gm_task gm_plain_task(const gm_operation *operation,
                                    gm_order order, const gm_view *in,
                                    const gm_view *out) {
  return (gm_task){
      operation,
      .order = order,
      .domain = gm_shape_of(out),
      .tile_limits = {GM_USUAL_TILE_LIMITS_INNER, 1, .min_axis = 1},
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
