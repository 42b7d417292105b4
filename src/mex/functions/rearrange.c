/* Indexing, reshaping and permuting a gpudata. */

#include "ops/rearrange.h"

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/errors.h"
#include "mex/support/forming.h"
#include "mex/support/operate.h"
#include "mex/support/values.h"

/* A longer range is not expanded. */
enum { SHORT_RANGE = 4096 };

typedef struct {
  gm_positions positions;
  gm_size size;
  bool is_colon, is_number;
} subscript;

static _Noreturn void refuse_index(size_t number, size_t extent) {
  gm_raise(GM_INVALID_RANGE, "index %zu must hold whole numbers from 1 to %zu",
           number + 1, extent);
}

static bool is_position(double x, size_t extent) {
  return x >= 1 && x <= (double)extent && x == (double)(int64_t)x;
}

static gm_positions range_positions(const mxArray *range, size_t number,
                                    size_t extent) {
  mxArray *ends = NULL;
  mexCallMATLAB(1, &ends, 1, (mxArray **)&range, "__gpuminmax_ends__");
  const double *x = mxGetDoubles(ends);
  if (!is_position(x[0], extent) || !is_position(x[1], extent) ||
      !is_position(x[2], extent))
    refuse_index(number, extent);
  return (gm_positions){(size_t)mxGetNumberOfElements(range), (size_t)x[0] - 1,
                        (ptrdiff_t)(x[1] - x[0]), NULL};
}

static subscript read_subscript(gm_session *session, const mxArray *given,
                                size_t number, size_t extent) {
  if (gm_is_word(given, ":"))
    return (subscript){{extent, 0, 1, NULL}, .is_colon = true};
  given = gm_ordinary(session, given);
  if (!gm_is_real(given))
    refuse_index(number, extent);
  const bool is_mask = mxIsLogical(given);
  if (is_mask)
    given = gm_apply("find", given);
  const size_t count = (size_t)mxGetNumberOfElements(given);
  if (count > SHORT_RANGE && gm_is_range(given))
    return (subscript){range_positions(given, number, extent),
                       .size = gm_size_of(given)};

  const gm_lazy *list =
      gm_lazy_of(mxIsDouble(given) ? given : gm_apply("double", given));
  const double *x = list->expression.leaf[0].storage.data;
  bool is_even = true;
  for (size_t k = 0; k < count; k++) {
    if (!is_position(x[k], extent))
      refuse_index(number, extent);
    is_even &= k < 2 || x[k] - x[k - 1] == x[1] - x[0];
  }
  subscript result = {
      {count, 0, 1, NULL}, list->size, .is_number = count == 1 && !is_mask};
  if (!is_even) {
    gm_leaf *leaf =
        memcpy(mxMalloc(sizeof *leaf), list->expression.leaf, sizeof *leaf);
    leaf->step[0] = 0;
    result.positions.list = leaf;
  } else if (count > 0) {
    result.positions.first = (size_t)x[0] - 1;
    result.positions.step = count > 1 ? (ptrdiff_t)(x[1] - x[0]) : 1;
  }
  return result;
}

/* The one dimension that is not 1, or the rank if there is none or several. */
static size_t vector_dim(gm_size size) {
  size_t found = size.rank;
  size_t count = 0;
  for (size_t dim = 0; dim < size.rank; dim++)
    if (size.extents[dim] != 1) {
      found = dim;
      count++;
    }
  return count == 1 ? found : size.rank;
}

/* A vector indexed by a vector keeps its direction.  Otherwise the index gives
   the size. */
static gm_size linear_size(gm_size array, subscript index) {
  const size_t dim = index.is_colon ? 0 : vector_dim(array);
  if (!index.is_colon &&
      (dim == array.rank || vector_dim(index.size) == index.size.rank))
    return index.size;
  const size_t rank = gm_most(dim + 1, 2);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t k = 0; k < rank; k++)
    extents[k] = k == dim ? index.positions.count : 1;
  return (gm_size){rank, extents};
}

static gm_lazy *empty_like(const gm_lazy *lazy, gm_size size) {
  return gm_lazy_of(gm_new_octave_array(
      size, gm_class_id(lazy->expression.result.type), false));
}

/* If its extents cannot be cut to match, those of its stored values can. */
static void select_along(gm_session *session, gm_lazy *lazy, size_t below,
                         size_t extent, gm_positions positions) {
  const size_t elements = gm_expression_elements(&lazy->expression);
  const gm_expression before = lazy->expression;
  if (gm_select(&lazy->expression, below, extent, positions) &&
      gm_fits_a_program(&lazy->expression))
    return;
  size_t *column = memcpy(mxMalloc(2 * sizeof *column), (size_t[]){elements, 1},
                          2 * sizeof *column);
  *lazy = (gm_lazy){{2, column}, before};
  gm_form(session, lazy);
  gm_select(&lazy->expression, below, extent, positions);
}

static mxArray *index_by(gm_session *session, const mxArray *array,
                         const mxArray *given) {
  gm_lazy *lazy = gm_lazy_of(array);
  const gm_size whole = lazy->size;
  const size_t count = (size_t)mxGetNumberOfElements(given);
  /* The extents, as so many subscripts see them. */
  size_t *seen = mxMalloc(2 * count * sizeof *seen);
  size_t *extents = seen + count;
  subscript *subscripts = mxMalloc(count * sizeof *subscripts);
  bool by_numbers = true;
  for (size_t k = 0; k < count; k++) {
    seen[k] = gm_extent(whole, k);
    for (size_t dim = count; k + 1 == count && dim < whole.rank; dim++)
      seen[k] *= whole.extents[dim];
    subscripts[k] =
        read_subscript(session, mxGetCell(given, (mwIndex)k), k, seen[k]);
    extents[k] = subscripts[k].positions.count;
    by_numbers &= subscripts[k].is_number;
  }
  const gm_size size = count == 1 ? linear_size(whole, subscripts[0])
                                  : (gm_size){count, extents};
  if (gm_size_count(size) > 0x1p53)
    gm_raise(GM_OUT_OF_MEMORY, "the result has too many elements to index");

  if (gm_size_count(size) == 0)
    lazy = empty_like(lazy, size);
  else
    for (size_t k = 0, below = 1; k < count; below *= extents[k++])
      select_along(session, lazy, below, seen[k], subscripts[k].positions);
  lazy->size = size;
  /* G(1, k) of a row is a whole column of it, and so stays a gpudata. */
  if (!by_numbers || (count > 1 && seen[0] == 1))
    return gm_new_gpudata(lazy, array);
  lazy->expression.may_narrow = lazy->expression.result.im;
  return gm_gather(session, lazy);
}

/* index (G, steps), with the steps that subsref gets. */
void gm_gpudata_index(gm_session *session, gm_call call) {
  gm_set_caller("gpudata");
  if (call.inputs != 2 || !mxIsStruct(call.in[1]))
    gm_raise(GM_INVALID_CALL, "an array and its subscripts are needed");
  call.out[0] = (mxArray *)call.in[0];
  for (mwIndex step = 0; step < (mwIndex)mxGetNumberOfElements(call.in[1]);
       step++) {
    const mxArray *type = mxGetField(call.in[1], step, "type");
    const mxArray *given = mxGetField(call.in[1], step, "subs");
    if (!type || !given || !gm_is_word(type, "()") || !mxIsCell(given))
      gm_raise(
          GM_GATHER_FIRST,
          "this kind of indexing needs an ordinary array; call gather first");
    if (!mxIsEmpty(given))
      call.out[0] = index_by(session, call.out[0], given);
  }
}

/* The methods have checked that these are whole numbers. */
static gm_size read_numbers(gm_call call, size_t less) {
  if (call.inputs != 2 || !gm_is_real(call.in[1]) ||
      mxGetNumberOfElements(call.in[1]) < 2)
    gm_raise(GM_INVALID_CALL,
             "an array and two or more whole numbers are needed");
  const size_t count = (size_t)mxGetNumberOfElements(call.in[1]);
  const double *given = mxGetDoubles(gm_as_double(call.in[1]));
  size_t *numbers = mxMalloc(count * sizeof *numbers);
  for (size_t k = 0; k < count; k++)
    numbers[k] = (size_t)fmin(fmax(given[k], 0), 0x1p62) - less;
  return (gm_size){count, numbers};
}

/* reshape (G, extents) */
void gm_gpudata_reshape(gm_session *session, gm_call call) {
  (void)session;
  const gm_size size = read_numbers(call, 0);
  gm_lazy *lazy = gm_lazy_of(call.in[0]);
  if (gm_size_count(size) != gm_size_count(lazy->size))
    gm_raise(GM_NONCONFORMANT, "%.0f elements cannot fill %s",
             gm_size_count(lazy->size), gm_size_text(size));
  lazy->size = size;
  call.out[0] = gm_new_gpudata(lazy, call.in[0]);
}

/* `order` counts from 0. */
static void permute(gm_session *session, gm_lazy *lazy, gm_size order) {
  const size_t rank = order.rank;
  size_t *before = mxCalloc(3 * rank, sizeof *before);
  size_t *after = before + rank;
  size_t *times_named = after + rank;
  for (size_t k = 0; k < rank; k++) {
    if (rank < lazy->size.rank || order.extents[k] >= rank ||
        times_named[order.extents[k]]++ > 0)
      gm_raise(GM_INVALID_DIM,
               "PERM must name each of at least %zu dimensions once",
               lazy->size.rank);
    before[k] = gm_extent(lazy->size, k);
    after[k] = gm_extent(lazy->size, order.extents[k]);
  }
  gm_expression permuted = lazy->expression;
  if (gm_size_count(lazy->size) > 0 &&
      !gm_permute(&permuted, rank, before, order.extents)) {
    gm_form(session, lazy);
    permuted = lazy->expression;
    if (!gm_permute(&permuted, rank, before, order.extents)) {
      mxArray *numbers = gm_size_vector(order);
      for (size_t k = 0; k < rank; k++)
        mxGetDoubles(numbers)[k]++;
      permuted = gm_ask_octave(session, "permute",
                               (gm_lazy *[]){lazy, gm_lazy_of(numbers)}, 2)
                     ->expression;
    }
  }
  *lazy = (gm_lazy){{rank, after}, permuted};
}

/* permute (G, order) */
void gm_gpudata_permute(gm_session *session, gm_call call) {
  const gm_size order = read_numbers(call, 1);
  gm_lazy *lazy = gm_lazy_of(call.in[0]);
  permute(session, lazy, order);
  call.out[0] = gm_new_gpudata(lazy, call.in[0]);
}

/* transpose (G), and as its twin ctranspose (G). */
void gm_gpudata_transpose(gm_session *session, gm_call call) {
  if (call.inputs != 1)
    gm_raise(GM_INVALID_CALL, "one array is needed");
  gm_lazy *lazy = gm_lazy_of(call.in[0]);
  if (lazy->size.rank > 2)
    gm_raise(GM_INVALID_DIM, "an N-d array has no transpose; use permute");
  permute(session, lazy, (gm_size){2, (size_t[]){1, 0}});
  if (call.largest && lazy->expression.result.im)
    lazy = gm_unary(session, "conj", lazy);
  call.out[0] = gm_new_gpudata(lazy, call.in[0]);
}
