/* One tile's trip to the card and back.  The kernels are some fifty times as
   fast as the link, so nothing is gained by overlapping them with the copy. */

#include "cuda/device.h"
#include "cuda/gpu.h"
#include "cuda/staging.h"
#include "kernels.h"

enum { ALIGNMENT = 256 };

static size_t padded(size_t bytes) {
  return gm_ceil_div(bytes, ALIGNMENT) * ALIGNMENT;
}

static bool reduce(gm_fault *fault, gm_order order, gm_view view,
                   gm_winners out, gm_settings settings) {
  const size_t bytes = gm_element_bytes(order.kind);
  const gm_shape shape = view.shape;
  const size_t input_bytes = gm_elements(shape) * bytes;
  const size_t value_bytes = gm_slices(shape) * bytes;
  const size_t index_bytes =
      out.indices ? gm_slices(shape) * sizeof(double) : 0;

  char *input = gm_device_workspace(fault,
                                    padded(input_bytes) + padded(value_bytes) +
                                        padded(index_bytes) +
                                        gm_kernels_workspace(input_bytes),
                                    settings.memory);
  if (!input)
    return false;
  char *values = input + padded(input_bytes);
  char *indices = values + padded(value_bytes);
  char *workspace = indices + padded(index_bytes);

  const gm_runs rows = {view.data, shape.length * shape.count,
                        shape.stride * bytes, view.pitch * bytes};
  const gm_winners found = {values, out.indices ? (double *)indices : NULL};
  return gm_upload(fault, input, rows, settings.threads) &&
         GM_CUDA(fault, gm_kernels_reduce, order, shape, input, found,
                 workspace, cudaStreamPerThread) &&
         GM_CUDA(fault, cudaStreamSynchronize, cudaStreamPerThread) &&
         gm_download(fault, out.values, values, value_bytes,
                     settings.threads) &&
         gm_download(fault, out.indices, indices, index_bytes,
                     settings.threads);
}

gm_status gm_gpu_reduce(gm_order order, gm_view view, gm_winners out,
                        gm_settings settings) {
  gm_fault fault = {0};
  reduce(&fault, order, view, out, settings);
  return gm_device_status(fault);
}
