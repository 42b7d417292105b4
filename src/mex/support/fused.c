#include "mex/support/fused.h"

#include "mex/support/forming.h"
#include "mex/support/operate.h"
#include "ops/rearrange.h"

static gm_reduced_array described(const gm_array *array,
                                  const gm_options *options) {
  return (gm_reduced_array){.class_id = array->class_id,
                            .criteria = array->criteria,
                            .size = array->size,
                            .reduced = gm_reduced_dims(options, array->size),
                            .card = array->card};
}

/* Each dimension of the expression must be wholly reduced or wholly kept; false
   if they cannot be cut so.  Only the lowest reduced one gives the rows, which
   then have one step in every load.  Any others make pages that compete. */
static bool fold_unformed(gm_reduced_array *whole, const gm_array *array) {
  gm_expression e = array->unformed->expression;
  bool reduced[GM_MAX_RANK] = {false};
  size_t start = 0;
  for (size_t dim = 0, below = 1, end = 0; dim < whole->size.rank; dim++) {
    below *= whole->size.extents[dim];
    if (dim + 1 < whole->size.rank &&
        whole->reduced[dim + 1] == whole->reduced[dim])
      continue;
    if (!gm_cut_at(&e, below, &end))
      return false;
    while (start < end)
      reduced[start++] = whole->reduced[dim];
  }
  size_t row_dim = 0;
  while (row_dim < e.rank && !reduced[row_dim])
    row_dim++;
  whole->reduction.folding = gm_fold(e.rank, e.extent, reduced, true);
  whole->expression = gm_compile_array(array, &e, row_dim, &whole->in);
  return true;
}

gm_reduced_array gm_folded(gm_session *session, gm_array array,
                           const gm_options *options) {
  gm_reduced_array whole = described(&array, options);
  if (gm_size_count(array.size) == 0 ||
      (array.unformed && fold_unformed(&whole, &array)))
    return whole;
  gm_folding *folding = &whole.reduction.folding;
  *folding = gm_fold(array.size.rank, array.size.extents, whole.reduced, false);
  whole.in = gm_packed_view(gm_formed(session, array).data, array.criteria.kind,
                            array.card, folding->shape);
  return whole;
}

static bool is_complex(const gm_lazy *x) {
  return x && x->expression.result.im;
}

static gm_lazy *squared_modulus(gm_session *session, gm_lazy *x) {
  if (!is_complex(x))
    return gm_binary(session, "times", x, x);
  gm_lazy *re = gm_unary(session, "real", x);
  gm_lazy *im = gm_unary(session, "imag", x);
  return gm_binary(session, "plus", gm_binary(session, "times", re, re),
                   gm_binary(session, "times", im, im));
}

/* "abs" is exact, unlike the function: a card must never store its values. */
static gm_reduced_array exact_moduli(gm_session *session, gm_lazy *z,
                                     const gm_options *options) {
  const gm_array moduli =
      gm_array_of_lazy(session, gm_unary(session, "abs", z));
  gm_reduced_array whole = described(&moduli, options);
  whole.reduction.exact_moduli = true;
  if (moduli.unformed && fold_unformed(&whole, &moduli))
    return whole;
  return gm_folded(
      session, gm_array_of_lazy(session, gm_ask_octave(session, "abs", &z, 1)),
      options);
}

gm_reduced_array gm_reduced_array_of(gm_session *session, const mxArray *value,
                                     const gm_options *options) {
  if (!gm_is_fusing(options))
    return gm_folded(session, gm_array_of(session, value), options);

  gm_lazy *x = gm_lazy_of(value);
  gm_lazy *b = options->operand ? gm_operand_of(options->operand) : NULL;
  const bool by_modulus = options->transform == GM_ABS;
  /* Stored operands make a short expression in their own precision. */
  if (by_modulus && (is_complex(x) || is_complex(b))) {
    gm_form(session, x);
    if (b && b->expression.leaves > 0)
      gm_form(session, b);
  }
  if (b)
    x = gm_binary(session, options->minus ? "minus" : "plus", x, b);
  if (by_modulus && is_complex(x))
    return exact_moduli(session, x, options);
  if (options->transform != GM_IDENTITY)
    x = by_modulus ? gm_unary(session, "abs", x) : squared_modulus(session, x);
  return gm_folded(session, gm_array_of_lazy(session, x), options);
}
