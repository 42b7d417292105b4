#include "mex/support/arrays.h"

#include "mex/support/errors.h"
#include "mex/support/forming.h"
#include "mex/support/values.h"
#include "ops/evaluate.h"
#include "ops/rearrange.h"

enum { SLOW_TO_CLEAR = 1 << 20 /* elements */ };

gm_array gm_array_of_lazy(gm_session *session, gm_lazy *lazy) {
  const gm_expression *e = &lazy->expression;
  if (e->result.im)
    gm_form(session, lazy);
  const bool is_empty = gm_size_count(lazy->size) == 0;
  const void *data = is_empty ? NULL : gm_stored_at(e);
  return (gm_array){NULL,
                    gm_class_id(e->result.type),
                    gm_lazy_criteria(lazy),
                    lazy->size,
                    data,
                    gm_card_of(e),
                    data || is_empty ? NULL : lazy};
}

gm_array gm_array_of(gm_session *session, const mxArray *value) {
  if (gm_is_gpudata(value)) {
    gm_array array = gm_array_of_lazy(session, gm_lazy_of(value));
    array.value = value;
    return array;
  }
  const gm_criteria criteria = gm_criteria_of(value);
  value = gm_expanded(value);
  const void *data = mxGetData(value);
  return (gm_array){
      value, mxGetClassID(value), criteria, gm_size_of(value), data, GM_HOST,
      NULL};
}

gm_size gm_size_of_operand(const mxArray *value) {
  if (gm_is_gpudata(value))
    return gm_lazy_of(value)->size;
  gm_criteria_of(value);
  return gm_size_of(mxGetNumberOfElements(value) > GM_FEW_ELEMENTS
                        ? value
                        : gm_expanded(value));
}

gm_array gm_formed(gm_session *session, gm_array array) {
  if (array.unformed) {
    gm_form(session, array.unformed);
    array.data = gm_stored_at(&array.unformed->expression);
    array.unformed = NULL;
  }
  return array;
}

const gm_compiled *gm_compile_array(const gm_array *array,
                                    const gm_expression *expression,
                                    size_t row_dim, gm_view *view) {
  gm_compiled *compiled = mxMalloc(sizeof *compiled);
  gm_compile(expression, row_dim, compiled);
  *view =
      gm_unformed_view(&compiled->program, array->criteria.kind, array->card);
  return compiled;
}

const gm_compiled *gm_view_array(gm_session *session, gm_array *array,
                                 gm_shape shape, gm_view *view) {
  if (array->unformed) {
    gm_expression e = array->unformed->expression;
    size_t dim = 0;
    size_t end = 0;
    if (gm_cut_at(&e, shape.stride, &dim) &&
        gm_cut_at(&e, shape.stride * shape.length, &end) && end <= dim + 1 &&
        (end > dim || gm_broadcast(&e, shape.stride, 1)))
      return gm_compile_array(array, &e, dim, view);
  }
  *array = gm_formed(session, *array);
  *view = gm_packed_view(array->data, array->criteria.kind, array->card, shape);
  return NULL;
}

bool gm_keeps_directly(mxClassID class_id, gm_kind kind) {
  return class_id != mxCHAR_CLASS && !gm_is_complex(kind);
}

mxArray *gm_new_output(const gm_output_form *form, mxClassID class_id,
                       bool complex, gm_view *view) {
  const gm_class type = gm_class_of(class_id);
  const gm_kind kind = gm_criteria_of_class(type, complex).kind;
  const double elements = gm_size_count(form->size);
  if (form->keep && elements > 0) {
    const unsigned card =
        form->card != GM_HOST ? form->card : gm_keeping_card(form->session);
    gm_lazy kept = {.size = form->size};
    if (elements > 0x1p53)
      gm_raise(GM_OUT_OF_MEMORY, "the result has too many elements to index");
    gm_require(gm_make_resident(form->session, &kept, type, complex, card));
    *view =
        gm_packed_view(gm_stored_at(&kept.expression), kind, card, form->shape);
    return gm_new_gpudata(&kept, NULL);
  }
  mxArray *output = gm_new_result(form->size, class_id, complex);
  /* Octave heeds no Ctrl-C while it clears an array. */
  if (elements > SLOW_TO_CLEAR)
    gm_poll_for_interrupt();
  *view = gm_packed_view(elements > 0 ? mxGetData(output) : NULL, kind, GM_HOST,
                         form->shape);
  return output;
}

/* See gm_lazy_of.  Any operation makes a complex seed into Octave's own. */
static const mxArray *owned_by_octave(const mxArray *output) {
  if (mxIsComplex(output))
    return gm_apply("uplus", output);
  mxArray *copy =
      gm_new_octave_array(gm_size_of(output), mxGetClassID(output), false);
  if (!mxIsEmpty(output))
    memcpy(mxGetData(copy), mxGetData(output),
           mxGetNumberOfElements(output) * mxGetElementSize(output));
  return copy;
}

mxArray *gm_finish_output(gm_session *session, mxArray *output,
                          bool of_characters, bool keep) {
  if (keep && gm_is_gpudata(output))
    return output;
  if (of_characters)
    gm_widen_characters(output);
  output = gm_narrowed(output);
  if (!keep)
    return output;
  const gm_backend_name searcher = session->last;
  output = gm_keep(session, owned_by_octave(output));
  session->last = searcher;
  return output;
}
