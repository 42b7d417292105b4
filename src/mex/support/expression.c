#include "mex/support/expression.h"

#include <stdio.h>

#include "mex/support/errors.h"
#include "mex/support/values.h"

enum { SIZE_TEXT_BYTES = 100 };

static size_t extent(gm_size size, size_t dim) {
  return dim < size.rank ? size.extents[dim] : 1;
}

static const char *size_text(gm_size size) {
  char *text = mxMalloc(SIZE_TEXT_BYTES);
  for (size_t dim = 0, used = 0; dim < size.rank && used < SIZE_TEXT_BYTES;
       dim++)
    used += (size_t)snprintf(text + used, SIZE_TEXT_BYTES - used,
                             dim > 0 ? "x%zu" : "%zu", size.extents[dim]);
  return text;
}

static gm_size broadcast(gm_size a, gm_size b) {
  const size_t rank = gm_most(a.rank, b.rank);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++) {
    extents[dim] = extent(a, dim) == 1 ? extent(b, dim) : extent(a, dim);
    if (extent(b, dim) != 1 && extent(b, dim) != extents[dim])
      gm_raise(GM_NONCONFORMANT,
               "nonconformant arguments (op1 is %s, op2 is %s)", size_text(a),
               size_text(b));
  }
  return (gm_size){rank, extents};
}

static void set_operand(gm_expression *whole, size_t number, gm_array array) {
  whole->operands[number] =
      gm_folded_view(&whole->reduction.folding, number, array.data,
                     array.criteria.kind, array.card);
}

static gm_expression plain(gm_array a, const gm_options *options) {
  gm_expression result = {.class_id = a.class_id,
                          .criteria = a.criteria,
                          .size = a.size,
                          .reduced = gm_reduced_dims(options, a.size),
                          .card = a.card};
  if (gm_size_count(a.size) > 0) {
    result.reduction.folding =
        gm_fold(a.size.rank, a.size.extents, result.reduced, NULL);
    set_operand(&result, 0, a);
  }
  return result;
}

/* Octave, too, rounds a double to single before it meets one. */
static gm_array beside(gm_array array, gm_array other) {
  if (array.class_id != mxDOUBLE_CLASS || other.class_id != mxSINGLE_CLASS ||
      gm_is_gpudata(array.value))
    return array;
  return gm_array_of(gm_apply("single", array.value));
}

/* Without B, `b` is A again.  False for classes that the backends cannot
   fuse. */
static bool fuse(gm_expression *result, gm_array a, gm_array b,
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
    present[dim] = (extent(a.size, dim) > 1) + 2 * (extent(b.size, dim) > 1);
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
static gm_array spread(gm_array array, const gm_expression *whole) {
  const gm_shape shape = whole->reduction.folding.shape;
  const gm_size size = whole->size;
  size_t *axes = mxMalloc(size.rank * sizeof *axes);
  bool extends[3] = {false, false, false};
  for (size_t dim = 0, below = 1; dim < size.rank;
       below *= size.extents[dim++]) {
    axes[dim] =
        (below >= shape.stride) + (below >= shape.stride * shape.length);
    extends[axes[dim]] |= extent(array.size, dim) > 1;
  }
  size_t *copies = axes;
  for (size_t dim = 0; dim < size.rank; dim++)
    copies[dim] =
        extends[axes[dim]] ? size.extents[dim] / extent(array.size, dim) : 1;
  const gm_size repeats = {size.rank, copies};
  if (gm_size_count(repeats) == 1 || gm_is_gpudata(array.value))
    return array;
  gm_require_room(repeats, gm_size_elements(array.size) *
                               gm_element_bytes(array.criteria.kind));
  const mxArray *ones = gm_apply("ones", gm_size_vector(repeats));
  return gm_array_of(
      gm_apply_to("times", 2, (const mxArray *[]){array.value, ones}));
}

static gm_array formed_by_octave(gm_array a, gm_array b,
                                 const gm_options *options) {
  static const char *const transforms[] = {
      [GM_IDENTITY] = "", [GM_ABS] = "abs", [GM_ABS2] = "abs2"};
  const char *operation = !options->operand ? ""
                          : options->minus  ? "minus"
                                            : "plus";
  mxArray *arguments[] = {mxCreateString(gm_caller()), (mxArray *)a.value,
                          mxCreateString(operation), (mxArray *)b.value,
                          mxCreateString(transforms[options->transform])};
  const char *caller = gm_caller();
  mxArray *formed = NULL;
  mexCallMATLAB(1, &formed, GM_COUNT(arguments), arguments,
                "__gpuminmax_form__");
  gm_set_caller(caller); /* gather came through the gateway too */
  return gm_array_of(formed);
}

gm_expression gm_expression_of(const mxArray *value,
                               const gm_options *options) {
  const gm_array a = gm_array_of(value);
  if (!gm_is_fusing(options))
    return plain(a, options);

  const gm_array b = options->operand ? gm_array_of(options->operand) : a;
  if (a.card && b.card && a.card != b.card)
    gm_raise(GM_GATHER_FIRST,
             "A is on device %u and B on device %u; gather one of them first",
             a.card, b.card);
  gm_expression result = {.size = broadcast(a.size, b.size)};
  if (gm_size_count(result.size) > 0x1p53)
    gm_raise(GM_OUT_OF_MEMORY, "a %s expression has too many elements to index",
             size_text(result.size));
  const gm_array first = beside(a, b);
  const gm_array second = beside(b, a);
  bool fused = fuse(&result, first, second, options);
  if (fused && !result.reduction.folding.regular)
    fused = fuse(&result, spread(first, &result), spread(second, &result),
                 options) &&
            result.reduction.folding.regular;
  if (!fused) {
    gm_require_room(result.size, gm_element_bytes(a.criteria.kind));
    result = plain(formed_by_octave(a, b, options), options);
  }
  result.card = a.card != GM_HOST ? a.card : b.card;
  return result;
}
