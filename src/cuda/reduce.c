/* One tile's trip to the card and back.  The kernels are some fifty times as
   fast as the link, so nothing is gained by overlapping them with the copy. */

#include <limits.h>
#include <math.h>

#include "cuda/device.h"
#include "cuda/gpu.h"
#include "cuda/staging.h"
#include "kernels/kernels.h"

/* Queues a packed copy of runs on the card, to the card or the host. */
static bool pack(gm_fault *fault, char *target, gm_runs runs) {
  if (runs.pitch <= INT_MAX)
    return GM_CUDA(fault, cudaMemcpy2DAsync, target, runs.bytes, runs.data,
                   runs.pitch, runs.bytes, runs.count, cudaMemcpyDefault,
                   cudaStreamPerThread);
  /* Such a pitch is too large for one call, and leaves room for few runs. */
  for (size_t k = 0; k < runs.count; k++)
    GM_CUDA(fault, cudaMemcpyAsync, target + k * runs.bytes,
            (const char *)runs.data + k * runs.pitch, runs.bytes,
            cudaMemcpyDefault, cudaStreamPerThread);
  return fault->error == cudaSuccess;
}

/* Kernels take dense operands; resident ones with no gaps are used in place. */
static size_t copy_bytes(const gm_source *source, size_t k) {
  const gm_runs runs = gm_runs_of(source->shape, source->operand[k]);
  const bool in_place = source->operand[k].resident && runs.count == 1;
  return k >= gm_operands(source) || in_place
             ? 0
             : gm_padded(runs.count * runs.bytes);
}

/* The card gives complex winners for a modulus, which only the host's hypot can
   round as Octave does. */
#define DEFINE_DRAIN_MODULI(name, real, hypot)                                 \
  static void name(void *host, size_t first, const void *piece,                \
                   size_t bytes) {                                             \
    real *moduli = (real *)((char *)host + first / 2);                         \
    const real *parts = piece;                                                 \
    for (size_t k = 0; k < bytes / sizeof(real) / 2; k++)                      \
      moduli[k] = hypot(parts[2 * k], parts[2 * k + 1]);                       \
  }

DEFINE_DRAIN_MODULI(drain_moduli32, float, hypotf)
DEFINE_DRAIN_MODULI(drain_moduli64, double, hypot)

static bool bring_back(gm_fault *fault, gm_results found, bool in_mailbox,
                       gm_results out, size_t slices, size_t threads) {
  for (size_t k = 0; k < GM_FIELDS; k++) {
    gm_drain *drain = found.bytes[k] == out.bytes[k]  ? gm_copy_piece
                      : out.bytes[k] == sizeof(float) ? drain_moduli32
                                                      : drain_moduli64;
    const size_t bytes = slices * found.bytes[k];
    if (bytes > 0 && in_mailbox)
      drain(out.field[k], 0, found.field[k], bytes);
    else if (bytes > 0 && !gm_download(fault, out.field[k], found.field[k],
                                       bytes, drain, threads))
      return false;
  }
  return true;
}

static bool reduce(gm_fault *fault, gm_order order, const gm_source *source,
                   gm_results out, gm_settings settings) {
  const size_t slices = gm_slices(source->shape);
  gm_results found = out;
  if (gm_is_rough(source) && gm_is_fused(source)) {
    found.bytes[GM_VALUES] *= 2;
    found.bytes[GM_OTHER_VALUES] *= 2;
  }
  const size_t result_bytes = gm_results_bytes(&found, slices);
  const bool in_mailbox = result_bytes <= GM_MAILBOX_BYTES;

  char *room = gm_device_workspace(
      fault,
      copy_bytes(source, 0) + copy_bytes(source, 1) + result_bytes +
          gm_kernels_workspace(source->shape, found),
      settings.memory);
  void *results = room && in_mailbox ? gm_device_mailbox(fault) : room;
  if (!results)
    return false;
  found = gm_results_in(results, found, slices);
  room += result_bytes;

  gm_source dense = *source;
  for (size_t k = 0; k < gm_operands(source); k++) {
    gm_operand *operand = &dense.operand[k];
    const gm_runs runs = gm_runs_of(source->shape, *operand);
    operand->step = gm_dense_step(source->shape, operand->step);
    if (copy_bytes(source, k) == 0)
      continue;
    if (operand->resident ? !pack(fault, room, runs)
                          : !gm_upload(fault, room, runs, settings.threads))
      return false;
    if (!GM_CUDA(fault, gm_kernels_clear_overhang,
                 room + runs.count * runs.bytes, cudaStreamPerThread))
      return false;
    operand->data = room;
    room += copy_bytes(source, k);
  }
  return GM_CUDA(fault, gm_kernels_reduce, order, &dense, found, room,
                 cudaStreamPerThread) &&
         GM_CUDA(fault, cudaStreamSynchronize, cudaStreamPerThread) &&
         bring_back(fault, found, in_mailbox, out, slices, settings.threads);
}

gm_status gm_gpu_reduce(gm_order order, const gm_source *source, gm_results out,
                        gm_settings settings) {
  gm_fault fault = {0};
  reduce(&fault, order, source, out, settings);
  return gm_device_status(fault);
}

gm_status gm_gpu_send(void *device, gm_runs host, size_t threads) {
  gm_fault fault = {0};
  gm_upload(&fault, device, host, threads);
  return gm_device_status(fault);
}

gm_status gm_gpu_fetch(void *host, gm_runs device, size_t threads) {
  gm_fault fault = {0};
  if (device.count == 1)
    gm_download(&fault, host, device.data, device.bytes, gm_copy_piece,
                threads);
  else if (pack(&fault, host, device))
    GM_CUDA(&fault, cudaStreamSynchronize, cudaStreamPerThread);
  return gm_device_status(fault);
}
