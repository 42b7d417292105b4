/* What inst/gpudata.m needs of the card. */

#include "mex/functions/functions.h"
#include "mex/support/arrays.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "runtime/resident.h"

static gm_array the_argument(gm_call call) {
  if (call.inputs != 1 || call.outputs > 2)
    gm_raise(GM_INVALID_CALL, "one array is needed");
  return gm_array_of(call.in[0]);
}

static gm_view as_column(const gm_array *array) {
  return gm_view_of(array, (gm_shape){1, gm_size_elements(array->size), 1});
}

static void copy_to(const gm_session *session, void *data, unsigned card,
                    const gm_view *from) {
  const gm_view to = gm_packed_view(data, from->kind, card, gm_shape_of(from));
  gm_require(gm_copy(&session->runtime, &to, from));
}

static bool goes_to_card(gm_session *session) {
  const gm_backend *gpu = session->runtime.gpu;
  const gm_settings settings = session->runtime.settings;
  if (settings.backend == GM_CPU)
    return false;
  const gm_status status = gm_try_card(gpu, settings.card, &(gm_card_state){0});
  if (settings.backend == GM_GPU)
    gm_require(status);
  if (status != GM_OK && gpu->has_cards())
    gm_warn_once(session);
  return status == GM_OK;
}

static void release(const gm_resident *array) {
  gm_resident_release(array->id);
}

/* [id, A] = keep (A): the id of a copy on the card, or 0, and A in full. */
void gm_gpudata_keep(gm_session *session, gm_call call) {
  const gm_array array = the_argument(call);
  if (gm_is_gpudata(array.value))
    gm_raise(GM_WRONG_TYPE, "the array is a gpudata already");
  __attribute__((cleanup(release))) gm_resident unfinished = {0};
  if (gm_size_count(array.size) > 0 && goes_to_card(session)) {
    const gm_view from = as_column(&array);
    gm_require(gm_resident_create(session->runtime.gpu,
                                  session->runtime.settings.card,
                                  gm_stored_bytes(&from), &unfinished));
    copy_to(session, unfinished.data, unfinished.card, &from);
  }
  session->last = unfinished.id ? GM_GPU : GM_CPU;
  call.out[0] = mxCreateDoubleScalar((double)unfinished.id);
  call.out[1] = (mxArray *)array.value;
  unfinished.id = 0;
}

void gm_gpudata_gather(gm_session *session, gm_call call) {
  const gm_array array = the_argument(call);
  const gm_view from = as_column(&array);
  call.out[0] =
      gm_new_octave_array(array.size, array.class_id, gm_is_complex(from.kind));
  if (gm_size_count(array.size) > 0)
    copy_to(session, mxGetData(call.out[0]), GM_HOST, &from);
}

void gm_gpudata_release(gm_session *session, gm_call call) {
  (void)session;
  if (call.inputs != 1)
    gm_raise(GM_INVALID_CALL, "one id is needed");
  gm_resident_release(gm_whole_number(call.in[0], "id", 1, 0x1p53));
}
