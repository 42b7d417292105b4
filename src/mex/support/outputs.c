#include "mex/support/outputs.h"

#include "graph/scheduler.h"
#include "mex/support/nodes.h"
#include "mex/support/sizes.h"
#include "octave/bridge.h"
#include "octave/errors.h"

static void unlock(void *buffer) {
  gm_unlock_buffer(buffer);
}

/* Returns false if the device has no room for them all. */
static bool new_on_device(const gm_output_form *form, unsigned device,
                          size_t count, const gm_array_type *types,
                          mxArray **out, gm_view *views) {
  for (size_t k = 0; k < count; k++) {
    gm_node *node = NULL;
    gm_require(gm_new_stored(&form->session->runtime, types[k], form->size,
                             device, &node));
    gm_buffer *buffer = &gm_hold(node)->buffer;
    if (!buffer->device.data) {
      gm_clear_buffer(buffer);
      return false;
    }
    gm_lock_buffer(buffer);
    gm_defer(unlock, buffer);
    views[k] = gm_packed_view(buffer->device.data, gm_element_type_of(types[k]),
                              device, form->shape);
    out[k] = gm_wrap_node(node);
  }
  return true;
}

static mxArray *new_on_host(gm_array_type type, gm_size size, void **data) {
  gm_require_room(size, gm_type_bytes(type));
  type.is_complex &= gm_size_count(size) > 0;
  return gm_new_array(type, size, data);
}

void gm_new_outputs(const gm_output_form *form, size_t count,
                    const gm_array_type *types, mxArray **out, gm_view *views) {
  const double elements = gm_size_count(form->size);
  /* Character and complex results stay on the host, where gm_finish_output
     converts them. */
  unsigned device =
      form->keep && types[0].part_class != GM_CHAR && !types[0].is_complex
          ? form->device
          : GM_HOST;
  gm_require(gm_place_result(form->session, elements, &device));
  if (device != GM_HOST &&
      new_on_device(form, device, count, types, out, views))
    return;
  for (size_t k = 0; k < count; k++) {
    void *data;
    out[k] = new_on_host(types[k].part_class == GM_CHAR
                             ? (gm_array_type){GM_DOUBLE, false}
                             : types[k],
                         form->size, &data);
    views[k] =
        gm_packed_view(elements > 0 ? data : NULL, gm_element_type_of(types[k]),
                       GM_HOST, form->shape);
  }
}

static void widen_characters(mxArray *values) {
  double *doubles = mxGetData(values);
  const unsigned char *bytes = mxGetData(values);
  for (size_t k = (size_t)mxGetNumberOfElements(values); k-- > 0;)
    doubles[k] = bytes[k];
}

mxArray *gm_finish_output(mxArray *output, gm_class type, bool keep) {
  if (keep && gm_is_gpudata(output))
    return output;
  if (type == GM_CHAR && !mxIsEmpty(output))
    widen_characters(output);
  output = gm_narrowed(output);
  return keep ? gm_wrap(output) : output;
}

void gm_keep_outputs(gm_call call) {
  for (int k = 0; k == 0 || k < call.outputs; k++)
    call.out[k] = gm_wrap(call.out[k]);
}

mxArray *gm_new_zeros(gm_array_type type, gm_size size) {
  void *data;
  mxArray *zeros = new_on_host(type, size, &data);
  if (gm_size_count(size) > 0)
    memset(data, 0, gm_size_elements(size) * gm_type_bytes(type));
  return zeros;
}
