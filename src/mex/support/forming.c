#include "mex/support/forming.h"

#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "ops/evaluate.h"

/* A first dimension this long gives the interpreters all the rows they want. */
enum { MANY_ROWS = 512 };

unsigned gm_keeping_card(gm_session *session) {
  const gm_backend *gpu = session->runtime.gpu;
  const gm_settings settings = session->runtime.settings;
  if (settings.backend == GM_CPU)
    return GM_HOST;
  const gm_status status = gm_try_card(gpu, settings.card, &(gm_card_state){0});
  if (settings.backend == GM_GPU)
    gm_require(status);
  if (status != GM_OK && gpu->has_cards())
    gm_warn_once(session);
  return status == GM_OK ? settings.card : GM_HOST;
}

static size_t best_row_dim(const gm_expression *e) {
  size_t best = 0;
  for (size_t dim = 1; dim < e->rank && e->extent[best] < MANY_ROWS; dim++)
    best = e->extent[dim] > e->extent[best] ? dim : best;
  return best;
}

static gm_status write_values(gm_session *session, const gm_lazy *lazy,
                              const void *data, unsigned card) {
  const gm_expression *e = &lazy->expression;
  const gm_kind kind = gm_lazy_criteria(lazy).kind;
  const void *stored = gm_stored_at(e);
  if (stored) {
    const gm_shape column = {1, gm_expression_elements(e), 1};
    const gm_view from = gm_packed_view(stored, kind, gm_card_of(e), column);
    const gm_view to = gm_packed_view(data, kind, card, column);
    return gm_copy(&session->runtime, &to, &from);
  }
  gm_compiled compiled;
  if (!gm_compile(e, best_row_dim(e), &compiled))
    return gm_fail(GM_GATHER_FIRST, "this expression is too long");
  const gm_view in = gm_unformed_view(&compiled.program, kind, gm_card_of(e));
  const gm_view out = gm_packed_view(data, kind, card, gm_shape_of(&in));
  const gm_task task = gm_evaluate_task(&compiled, &in, &out);
  gm_outcome outcome;
  GM_TRY(gm_dispatch(&session->runtime, &task, &outcome));
  if (outcome.fell_back)
    gm_warn_once(session);
  return GM_OK;
}

gm_status gm_store(gm_session *session, gm_lazy *lazy, unsigned card) {
  const gm_term result = lazy->expression.result;
  gm_lazy stored = {.size = lazy->size};
  GM_TRY(gm_make_resident(session, &stored, result.type, result.im, card));
  GM_TRY(write_values(session, lazy, gm_stored_at(&stored.expression), card));
  *lazy = stored;
  return GM_OK;
}

void gm_form(gm_session *session, gm_lazy *lazy) {
  const unsigned card = gm_card_of(&lazy->expression);
  if (lazy->expression.may_narrow) {
    *lazy = *gm_lazy_of(gm_gather(session, lazy));
    if (card != GM_HOST)
      gm_require(gm_store(session, lazy, card));
  } else if (gm_size_count(lazy->size) > 0 &&
             !gm_stored_at(&lazy->expression)) {
    gm_require(gm_store(session, lazy, card));
  }
}

/* Null unless it is the whole of an Octave array, with that one's size. */
static const mxArray *own_array(const gm_lazy *lazy) {
  const gm_expression *e = &lazy->expression;
  if ((!gm_stored_at(e) && gm_size_count(lazy->size) > 0) ||
      e->leaf[0].resident)
    return NULL;
  const mxArray *array = e->leaf[0].holder;
  return gm_is_same_size(gm_size_of(array), lazy->size) &&
                 mxIsComplex(array) == (e->result.im != 0)
             ? array
             : NULL;
}

mxArray *gm_gather(gm_session *session, const gm_lazy *lazy) {
  const gm_term result = lazy->expression.result;
  const bool is_empty = gm_size_count(lazy->size) == 0;
  mxArray *array = (mxArray *)own_array(lazy);
  if (array)
    return array;
  array = gm_new_octave_array(lazy->size, gm_class_id(result.type), result.im);
  if (!is_empty)
    gm_require(write_values(session, lazy, mxGetData(array), GM_HOST));
  return lazy->expression.may_narrow ? gm_apply("uplus", array) : array;
}

const mxArray *gm_ordinary(gm_session *session, const mxArray *value) {
  return gm_is_gpudata(value) ? gm_gather(session, gm_lazy_of(value)) : value;
}

mxArray *gm_keep(gm_session *session, const mxArray *value) {
  gm_lazy *lazy = gm_lazy_of(value);
  const gm_expression *e = &lazy->expression;
  if (e->may_narrow)
    gm_form(session, lazy);
  const bool is_empty = gm_size_count(lazy->size) == 0;
  const bool stays = is_empty || (gm_is_gpudata(value) && gm_stored_at(e));
  const unsigned home = gm_card_of(e);
  const unsigned card =
      stays || home != GM_HOST ? home : gm_keeping_card(session);
  if (!stays && (card != home || !gm_stored_at(e)))
    gm_require(gm_store(session, lazy, card));
  session->last = card == GM_HOST ? GM_CPU : GM_GPU;
  return gm_new_gpudata(lazy, value);
}
