/* What inst/gpudata.m needs of the card. */

#include "core/limits.h"
#include "core/resident.h"
#include "cuda/gpu.h"
#include "mex/arrays.h"
#include "mex/errors.h"
#include "mex/run.h"
#include "mex/values.h"

static gm_array the_argument(gm_call call) {
  if (call.inputs != 1 || call.outputs > 2)
    gm_raise(GM_INVALID_CALL, "one array is needed");
  return gm_array_of(call.in[0]);
}

static size_t bytes_of(gm_array array) {
  return gm_size_elements(array.size) * gm_element_bytes(array.criteria.kind);
}

typedef gm_status copier(void *target, gm_runs source, size_t threads);

static void copy_in_steps(copier *copy, char *target, const char *source,
                          size_t bytes, gm_settings settings) {
  const size_t step = gm_copy_step_bytes(settings);
  for (size_t done = 0; done < bytes; done += step) {
    if (done > 0)
      gm_poll_for_interrupt();
    gm_require(
        copy(target + done,
             (gm_runs){source + done, 1, gm_least(step, bytes - done), 0},
             settings.threads));
  }
}

static bool goes_to_card(gm_session *session) {
  const gm_settings settings = session->settings;
  if (settings.backend == GM_CPU)
    return false;
  const gm_status status = gm_gpu_open(settings.device);
  if (settings.backend == GM_GPU)
    gm_require(status);
  if (status != GM_OK && gm_gpu_seen())
    gm_warn_once(session);
  return status == GM_OK;
}

static void release(const size_t *id) {
  gm_resident_release(*id);
}

/* [id, A] = keep (A): the id of a copy on the card, or 0, and A in full. */
void gm_gpudata_keep(gm_session *session, gm_call call) {
  const gm_array array = the_argument(call);
  if (gm_is_gpudata(array.value))
    gm_raise(GM_WRONG_TYPE, "the array is a gpudata already");
  __attribute__((cleanup(release))) size_t unfinished = 0;
  if (bytes_of(array) > 0 && goes_to_card(session)) {
    gm_resident copy;
    gm_require(gm_resident_create(session->settings.device, bytes_of(array),
                                  &unfinished));
    gm_require(gm_resident_find(unfinished, &copy));
    copy_in_steps(gm_gpu_send, copy.data, array.data, copy.bytes,
                  session->settings);
  }
  session->last = unfinished ? GM_GPU : GM_CPU;
  call.out[0] = mxCreateDoubleScalar((double)unfinished);
  call.out[1] = (mxArray *)array.value;
  unfinished = 0;
}

static gm_status copy_on_host(void *target, gm_runs source, size_t threads) {
  (void)threads;
  memcpy(target, source.data, source.bytes);
  return GM_OK;
}

void gm_copy_to_host(void *target, gm_array array, gm_settings settings) {
  copy_in_steps(array.device ? gm_gpu_fetch : copy_on_host, target, array.data,
                bytes_of(array), settings);
}

void gm_gpudata_gather(gm_session *session, gm_call call) {
  const gm_array array = the_argument(call);
  call.out[0] = gm_new_octave_array(array.size, array.class_id,
                                    gm_is_complex(array.criteria.kind));
  if (bytes_of(array) > 0)
    gm_copy_to_host(mxGetData(call.out[0]), array, session->settings);
}

void gm_gpudata_release(gm_session *session, gm_call call) {
  (void)session;
  if (call.inputs != 1)
    gm_raise(GM_INVALID_CALL, "one id is needed");
  gm_resident_release(gm_whole_number(call.in[0], "id", 1, 0x1p53));
}
