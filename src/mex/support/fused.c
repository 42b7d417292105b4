#include "mex/support/fused.h"

#include "mex/support/errors.h"
#include "mex/support/operate.h"
#include "mex/support/values.h"
#include "ops/rearrange.h"

static void set_operand(gm_reduced_array *whole, size_t number,
                        gm_array array) {
  whole->operands[number] =
      gm_folded_view(&whole->reduction.folding, number, array.data,
                     array.criteria.kind, array.card);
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
  const unsigned char each_its_own[GM_MAX_RANK] = {1, 2, 3, 4, 5, 6, 7, 8};
  whole->reduction.folding = gm_fold(e.rank, e.extent, reduced, each_its_own);
  whole->expression = gm_compile_array(array, &e, row_dim, &whole->operands[0]);
  return true;
}

static gm_reduced_array plain(gm_session *session, gm_array a,
                              const gm_options *options) {
  gm_reduced_array result = {.class_id = a.class_id,
                             .criteria = a.criteria,
                             .size = a.size,
                             .reduced = gm_reduced_dims(options, a.size),
                             .card = a.card};
  if (gm_size_count(a.size) > 0 &&
      !(a.unformed && fold_unformed(&result, &a))) {
    a = gm_formed(session, a);
    result.reduction.folding =
        gm_fold(a.size.rank, a.size.extents, result.reduced, NULL);
    set_operand(&result, 0, a);
  }
  return result;
}

/* Octave, too, rounds a double to single before it meets one. */
static gm_array beside(gm_session *session, gm_array array, gm_array other) {
  if (array.class_id != mxDOUBLE_CLASS || other.class_id != mxSINGLE_CLASS ||
      gm_is_gpudata(array.value))
    return array;
  return gm_array_of(session, gm_apply("single", array.value));
}

/* Without B, `b` is A again.  False for classes that the backends cannot
   fuse. */
static bool fuse(gm_reduced_array *result, gm_array a, gm_array b,
                 const gm_options *options) {
  const bool complex =
      gm_is_complex(a.criteria.kind) || gm_is_complex(b.criteria.kind);
  if ((a.class_id != mxDOUBLE_CLASS && a.class_id != mxSINGLE_CLASS) ||
      a.class_id != b.class_id ||
      (complex && options->transform == GM_IDENTITY) ||
      gm_size_count(result->size) == 0)
    return false;

  const gm_size size = result->size;
  unsigned char *present = mxMalloc(size.rank);
  for (size_t dim = 0; dim < size.rank; dim++)
    present[dim] =
        (gm_extent(a.size, dim) > 1) + 2 * (gm_extent(b.size, dim) > 1);
  result->class_id = a.class_id;
  result->criteria.kind = a.class_id == mxDOUBLE_CLASS ? GM_REAL64 : GM_REAL32;
  result->reduced = gm_reduced_dims(options, size);
  result->reduction =
      (gm_reduction){gm_fold(size.rank, size.extents, result->reduced, present),
                     .minus = options->minus, .transform = options->transform};
  set_operand(result, 0, a);
  if (options->operand)
    set_operand(result, 1, b);
  return true;
}

/* Repeats a host operand that extends along part of an axis, such as a column
   under pages of rows, until it extends along all of it. */
static gm_array spread(gm_session *session, gm_array array,
                       const gm_reduced_array *whole) {
  const gm_shape shape = whole->reduction.folding.shape;
  const gm_size size = whole->size;
  size_t *axes = mxMalloc(size.rank * sizeof *axes);
  bool extends[3] = {false, false, false};
  for (size_t dim = 0, below = 1; dim < size.rank;
       below *= size.extents[dim++]) {
    axes[dim] =
        (below >= shape.stride) + (below >= shape.stride * shape.length);
    extends[axes[dim]] |= gm_extent(array.size, dim) > 1;
  }
  size_t *copies = axes;
  for (size_t dim = 0; dim < size.rank; dim++)
    copies[dim] =
        extends[axes[dim]] ? size.extents[dim] / gm_extent(array.size, dim) : 1;
  const gm_size repeats = {size.rank, copies};
  if (gm_size_count(repeats) == 1 || gm_is_gpudata(array.value))
    return array;
  gm_require_room(repeats, gm_size_elements(array.size) *
                               gm_element_bytes(array.criteria.kind));
  const mxArray *ones = gm_apply("ones", gm_size_vector(repeats));
  return gm_array_of(
      session, gm_apply_to("times", 2, (const mxArray *[]){array.value, ones}));
}

static gm_array formed_by_octave(gm_session *session, gm_array a, gm_array b,
                                 const gm_options *options) {
  static const char *const transforms[] = {
      [GM_IDENTITY] = "", [GM_ABS] = "abs", [GM_ABS2] = "abs2"};
  const char *operation = !options->operand ? ""
                          : options->minus  ? "minus"
                                            : "plus";
  mxArray *arguments[] = {mxCreateString(gm_caller()), (mxArray *)a.value,
                          mxCreateString(operation), (mxArray *)b.value,
                          mxCreateString(transforms[options->transform])};
  mxArray *formed = NULL;
  mexCallMATLAB(1, &formed, GM_COUNT(arguments), arguments,
                "__gpuminmax_form__");
  return gm_array_of(session, formed);
}

/* The fused options as operators, which take any broadcast and any real class.
 */
static gm_array as_expression(gm_session *session, const mxArray *value,
                              const gm_options *options) {
  gm_lazy *x[2] = {gm_lazy_of(value)};
  if (options->operand) {
    x[1] = gm_lazy_of(options->operand);
    x[0] = gm_operate(session, options->minus ? "minus" : "plus", x, 2);
  }
  x[1] = x[0];
  if (options->transform != GM_IDENTITY)
    x[0] = options->transform == GM_ABS ? gm_operate(session, "abs", x, 1)
                                        : gm_operate(session, "times", x, 2);
  return gm_array_of_lazy(session, x[0]);
}

/* An expression's host arrays go to the card whole. */
static bool suits_an_expression(const gm_session *session, gm_array array) {
  const double bytes =
      gm_size_count(array.size) * (double)gm_element_bytes(array.criteria.kind);
  return (array.class_id == mxDOUBLE_CLASS ||
          array.class_id == mxSINGLE_CLASS) &&
         !gm_is_complex(array.criteria.kind) &&
         (array.card != GM_HOST ||
          bytes <= (double)session->runtime.settings.memory / 4);
}

static bool is_real_expression(gm_array a, gm_array b) {
  return (a.unformed || b.unformed) && !gm_is_complex(a.criteria.kind) &&
         !gm_is_complex(b.criteria.kind);
}

gm_reduced_array gm_reduced_array_of(gm_session *session, const mxArray *value,
                                     const gm_options *options) {
  const gm_array a = gm_array_of(session, value);
  if (!gm_is_fusing(options))
    return plain(session, a, options);

  const gm_array b =
      options->operand ? gm_array_of(session, options->operand) : a;
  if (a.card && b.card && a.card != b.card)
    gm_raise(GM_GATHER_FIRST,
             "A is on device %u and B on device %u; gather one of them first",
             a.card, b.card);
  gm_reduced_array result = {.size = gm_broadcast_size(a.size, b.size)};
  if (is_real_expression(a, b))
    return plain(session, as_expression(session, value, options), options);
  const gm_array first = beside(session, gm_formed(session, a), b);
  const gm_array second =
      options->operand ? beside(session, gm_formed(session, b), a) : first;
  bool fused = fuse(&result, first, second, options);
  if (!(fused && result.reduction.folding.regular) &&
      suits_an_expression(session, a) && suits_an_expression(session, b))
    return plain(session, as_expression(session, value, options), options);
  if (fused && !result.reduction.folding.regular)
    fused = fuse(&result, spread(session, first, &result),
                 spread(session, second, &result), options) &&
            result.reduction.folding.regular;
  if (!fused) {
    gm_require_room(result.size, gm_element_bytes(a.criteria.kind));
    result = plain(session, formed_by_octave(session, a, b, options), options);
  }
  result.card = a.card != GM_HOST ? a.card : b.card;
  return result;
}
