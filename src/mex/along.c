#include "mex/along.h"

#include <math.h>

#include "core/exact.h"
#include "mex/errors.h"
#include "mex/run.h"

enum {
  MAX_NEW_RANK = 1024,
  STEP_ELEMENTS = 1 << 20, /* for each thread, between polls */
};

gm_along gm_along_of(gm_session *session, gm_call call, int first,
                     unsigned topics) {
  const gm_options options = gm_parse_options(call, first, topics);
  const gm_array array = gm_array_of(call.in[0]);
  const size_t dim = options.dim_count > 0
                         ? (size_t)fmin(options.dims[0], 0x1p53) - 1
                         : gm_default_dim(array.size);
  gm_shape shape = {1, 1, 1};
  for (size_t k = 0; k < array.size.rank; k++)
    *(k < dim    ? &shape.stride
      : k == dim ? &shape.length
                 : &shape.count) *= array.size.extents[k];
  return (gm_along){session, call, options, array, dim, shape};
}

gm_size gm_size_along(const gm_along *along, size_t length) {
  const gm_size size = along->array.size;
  if (length == along->shape.length)
    return size;
  if (along->dim >= gm_most(size.rank, MAX_NEW_RANK))
    gm_raise(GM_INVALID_DIM, "DIM must be at most %d where its length changes",
             MAX_NEW_RANK);
  const size_t rank = gm_most(size.rank, along->dim + 1);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] = dim == along->dim ? length
                   : dim < size.rank ? size.extents[dim]
                                     : 1;
  return (gm_size){rank, extents};
}

size_t gm_winner_bytes(const gm_along *along) {
  const gm_kind kind = along->array.criteria.kind;
  return (along->array.class_id == mxCHAR_CLASS ? sizeof(double)
                                                : gm_element_bytes(kind)) +
         (along->call.outputs > 1 || gm_is_complex(kind) ? sizeof(double) : 0);
}

/* A resident array is fetched twice, so that one buffer serves. */
static void find_by_keys(const gm_along *along, gm_exact_job job,
                         gm_lookup lookup, gm_finder *find, void *context) {
  const gm_settings settings = along->session->settings;
  const size_t bytes = gm_element_bytes(lookup.kind);
  const size_t count = gm_elements(along->shape);
  const size_t winners = lookup.per_slice * gm_slices(along->shape);
  const size_t step = settings.threads * STEP_ELEMENTS;
  char *buffer = job.in.values = gm_allocate(count * bytes);
  if (!job.out.indices)
    job.out.indices = gm_allocate(winners * sizeof(double));
  lookup.winners = job.out;
  if (job.resident) {
    gm_copy_to_host(buffer, along->array, settings);
    lookup.elements = buffer;
  }
  for (size_t first = 0; first < count; first += step) {
    gm_poll_for_interrupt();
    gm_make_exact_keys(job.order, (const char *)lookup.elements + first * bytes,
                       buffer + first * bytes, gm_least(step, count - first),
                       settings.threads);
  }

  /* The keys are a host array, which the CPU may take if it
     cannot be streamed. */
  if (job.resident && settings.backend != GM_GPU) {
    job.settings.backend = GM_AUTO;
    job.settings.threshold = 0;
  }
  job.order = gm_exact_order(job.order);
  job.resident = false;
  find(along->session, job, context);

  if (lookup.elements == buffer)
    gm_copy_to_host(buffer, along->array, settings);
  for (size_t first = 0; first < winners; first += step) {
    gm_poll_for_interrupt();
    gm_look_up(&lookup, first, gm_least(step, winners - first),
               settings.threads);
  }
}

/* Octave heeds no Ctrl-C while it clears an array. */
static mxArray *new_result(gm_size size, mxClassID class_id, bool complex) {
  mxArray *result = gm_new_result(size, class_id, complex);
  if (gm_size_count(size) > STEP_ELEMENTS)
    gm_poll_for_interrupt();
  return result;
}

void gm_find_along(const gm_along *along, gm_size size, bool apart,
                   gm_finder *find, void *context) {
  const gm_array array = along->array;
  const gm_kind kind = array.criteria.kind;
  const bool characters = array.class_id == mxCHAR_CLASS;
  const bool with_indices = along->call.outputs > 1;
  mxArray **out = along->call.out;
  gm_require_room(size, gm_winner_bytes(along));
  out[0] = new_result(size, characters ? mxDOUBLE_CLASS : array.class_id,
                      gm_is_complex(kind));
  if (with_indices)
    out[1] = new_result(size, mxDOUBLE_CLASS, false);
  if (gm_size_count(size) == 0) {
    along->session->last = GM_CPU;
    return;
  }

  const gm_exact_job job = {
      gm_order_of(array.criteria, &along->options),
      gm_dense_grid((void *)array.data, NULL, along->shape),
      array.device > 0,
      {mxGetData(out[0]), with_indices ? mxGetData(out[1]) : NULL},
      gm_settings_on(along->session, array.device)};
  if (gm_is_complex(kind))
    find_by_keys(along, job,
                 (gm_lookup){kind, array.data, along->shape, job.out,
                             gm_size_elements(size) / gm_slices(along->shape),
                             apart},
                 find, context);
  else
    find(along->session, job, context);
  if (characters)
    gm_widen_characters(out[0]);
  out[0] = gm_narrowed(out[0]);
}
