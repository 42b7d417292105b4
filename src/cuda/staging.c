#include "cuda/staging.h"

#include <limits.h>

#include "base/threads.h"
#include "base/tiling.h"

enum {
  MAX_PIECE_BYTES = 1 << 22, /* 50 GB/s; half this gives 47, a quarter 42 */
  MIN_PIECE_BYTES = 1 << 17,
  /* With fewer pieces, the link is idle for too much of the time while the
     first ones are staged. */
  PIECES_PER_COPIER = 4,
  /* To start the link sooner, a copier sends its first piece in parts of this
     size. */
  FIRST_COPY_BYTES = 1 << 20,
};

bool gm_queue_copy(gm_fault *fault, const gm_view *to, const gm_view *from,
                   cudaStream_t stream) {
  const enum cudaMemcpyKind direction =
      to->device == GM_HOST     ? cudaMemcpyDeviceToHost
      : from->device == GM_HOST ? cudaMemcpyHostToDevice
                                : cudaMemcpyDeviceToDevice;
  const size_t element = gm_element_bytes(to->element_type);
  const size_t bytes = to->extent[GM_SLICES] * element;
  const size_t rows = to->extent[GM_ROWS];
  const size_t to_pitch = (size_t)to->stride[GM_ROWS] * element;
  const size_t from_pitch = (size_t)from->stride[GM_ROWS] * element;
  if (rows == 1 || (to_pitch == bytes && from_pitch == bytes))
    return GM_CUDA(fault, cudaMemcpyAsync, to->data, from->data, rows * bytes,
                   direction, stream);
  if (gm_max(to_pitch, from_pitch) <= INT_MAX)
    return GM_CUDA(fault, cudaMemcpy2DAsync, to->data, to_pitch, from->data,
                   from_pitch, bytes, rows, direction, stream);
  /* This pitch is too large for cudaMemcpy2DAsync.  Few such rows fit in
     memory, so they are copied one by one. */
  for (size_t row = 0; row < rows; row++)
    GM_CUDA(fault, cudaMemcpyAsync, (char *)to->data + row * to_pitch,
            (char *)from->data + row * from_pitch, bytes, direction, stream);
  return fault->error == cudaSuccess;
}

static bool set_up_copier(gm_fault *fault, gm_copier *copier) {
  for (size_t k = 0; k < GM_PIECES_IN_FLIGHT; k++)
    if (!copier->transferred[k] &&
        !GM_CUDA(fault, cudaEventCreateWithFlags, &copier->transferred[k],
                 cudaEventDisableTiming))
      return false;
  return (copier->stream || GM_CUDA(fault, cudaStreamCreateWithFlags,
                                    &copier->stream, cudaStreamNonBlocking)) &&
         (copier->pinned ||
          GM_CUDA(fault, cudaMallocHost, (void **)&copier->pinned,
                  (size_t)GM_PIECES_IN_FLIGHT * MAX_PIECE_BYTES));
}

typedef struct {
  gm_fault fault;
  size_t pieces;
} progress;

typedef struct {
  gm_staging *staging;
  const gm_view *to, *from;
  gm_tiling pieces;
  progress *of_worker;
} transfer;

/* A piece's `page` is the number of its plane in the view. */
static gm_view piece_of(const gm_view *view, gm_box piece) {
  const gm_view plane = gm_plane(view, piece.page);
  piece.page = 0;
  return gm_view_in(&plane, piece);
}

static gm_tiling tiling_of(const gm_view *view, size_t bytes) {
  const gm_shape whole = {view->extent[GM_SLICES], view->extent[GM_ROWS],
                          gm_plane_count(view)};
  const size_t elements = bytes / gm_element_bytes(view->element_type);
  const size_t inner = gm_min(whole.inner, elements);
  return (gm_tiling){whole, {inner, gm_min(whole.axis, elements / inner), 1}};
}

/* Queues one plane's copy to the device, `bytes` at a time. */
static void upload(gm_fault *fault, const gm_view *to, const gm_view *pinned,
                   const gm_view *from, size_t bytes, cudaStream_t stream) {
  const gm_tiling copies = tiling_of(pinned, bytes);
  for (size_t k = 0; k < gm_box_count(&copies); k++) {
    const gm_box box = gm_box_at(&copies, k);
    const gm_view target = gm_view_in(to, box);
    const gm_view staged = gm_view_in(pinned, box);
    const gm_view source = gm_view_in(from, box);
    gm_copy_plane_on_host(&staged, &source);
    if (!gm_queue_copy(fault, &target, &staged, stream))
      return;
  }
}

static void move_piece(void *context, size_t number, size_t worker) {
  const transfer *copy = context;
  const gm_box piece = gm_box_at(&copy->pieces, number);
  gm_copier *copier = &copy->staging->copier[worker];
  gm_fault *fault = &copy->of_worker[worker].fault;
  const size_t turn = copy->of_worker[worker].pieces++;
  const size_t buffer = turn % GM_PIECES_IN_FLIGHT;
  const int ordinal = (int)gm_max(copy->to->device, copy->from->device) - 1;
  if (fault->error != cudaSuccess)
    return;
  if (turn == 0 &&
      !(GM_CUDA(fault, cudaSetDevice, ordinal) && set_up_copier(fault, copier)))
    return;
  if (turn >= GM_PIECES_IN_FLIGHT &&
      !GM_CUDA(fault, cudaEventSynchronize, copier->transferred[buffer]))
    return;

  const gm_view to = piece_of(copy->to, piece);
  const gm_view from = piece_of(copy->from, piece);
  const gm_view pinned =
      gm_packed_view(copier->pinned + buffer * MAX_PIECE_BYTES, to.element_type,
                     GM_HOST, piece.shape);
  if (from.device == GM_HOST) {
    upload(fault, &to, &pinned, &from,
           turn == 0 ? FIRST_COPY_BYTES : MAX_PIECE_BYTES, copier->stream);
  } else if (gm_queue_copy(fault, &pinned, &from, copier->stream) &&
             GM_CUDA(fault, cudaStreamSynchronize, copier->stream)) {
    /* Writing the result to pageable memory is far slower than the link, so the
       wait above costs little. */
    gm_copy_plane_on_host(&to, &pinned);
  }
  GM_CUDA(fault, cudaEventRecord, copier->transferred[buffer], copier->stream);
}

static gm_tiling pieces_of(const gm_view *view, size_t threads) {
  const size_t all = view->extent[GM_SLICES] * view->extent[GM_ROWS] *
                     gm_plane_count(view) *
                     gm_element_bytes(view->element_type);
  size_t bytes = MAX_PIECE_BYTES;
  while (bytes > MIN_PIECE_BYTES && bytes * PIECES_PER_COPIER * threads > all)
    bytes /= 2;
  return tiling_of(view, bytes);
}

void gm_copy_across_link(gm_fault *fault, gm_staging *staging,
                         const gm_view *to, const gm_view *from,
                         size_t threads) {
  threads = gm_min(threads, GM_MAX_COPIERS);
  progress of_worker[GM_MAX_COPIERS] = {0};
  transfer copy = {staging, to, from, pieces_of(to, threads), of_worker};
  gm_parallel_for(gm_box_count(&copy.pieces), threads, GM_LINK_SPIN_TIME,
                  move_piece, &copy);
  for (size_t worker = 0; worker < threads; worker++) {
    const progress own = of_worker[worker];
    gm_check(fault, own.fault.error, own.fault.call);
    if (own.pieces > 0 && staging->copier[worker].stream)
      GM_CUDA(fault, cudaStreamSynchronize, staging->copier[worker].stream);
  }
}

void gm_free_staging(gm_fault *fault, gm_staging *staging) {
  for (size_t worker = 0; worker < GM_MAX_COPIERS; worker++) {
    const gm_copier *copier = &staging->copier[worker];
    for (size_t k = 0; k < GM_PIECES_IN_FLIGHT; k++)
      if (copier->transferred[k])
        GM_CUDA(fault, cudaEventDestroy, copier->transferred[k]);
    if (copier->stream)
      GM_CUDA(fault, cudaStreamDestroy, copier->stream);
    if (copier->pinned)
      GM_CUDA(fault, cudaFreeHost, copier->pinned);
  }
}
