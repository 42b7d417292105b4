/* gpuminfilt and gpumaxfilt. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/fill.h"
#include "mex/support/values.h"
#include "octave/errors.h"
#include "ops/filter/filter.h"

enum { MAX_MASK_ELEMENTS = 1 << 26 };

/* A number for each of the first `count` dimensions.  Later ones default to
   1. */
typedef struct {
  size_t count;
  const double *numbers;
} per_dimension;

static double number_for(per_dimension list, size_t dim) {
  return dim < list.count ? list.numbers[dim] : 1;
}

typedef struct {
  per_dimension widths, strides;
  const double *mask; /* null for a box */
} window;

/* A scalar applies to the first two dimensions, or to the long dimension of a
   vector. */
static per_dimension spread(const mxArray *given, gm_size array) {
  const double *numbers = mxGetData(given);
  const size_t count = (size_t)mxGetNumberOfElements(given);
  if (count != 1)
    return (per_dimension){count, numbers};
  double *pair = mxMalloc(2 * sizeof *pair);
  for (size_t dim = 0; dim < 2; dim++)
    pair[dim] =
        gm_is_vector(array) && dim != gm_default_dim(array) ? 1 : numbers[0];
  return (per_dimension){2, pair};
}

static bool are_whole(per_dimension list) {
  bool whole = true;
  for (size_t dim = 0; dim < list.count; dim++)
    whole &= gm_is_whole(list.numbers[dim], 1);
  return whole;
}

static window box_of(const mxArray *given, gm_size array) {
  const per_dimension widths = spread(given, array);
  const size_t count = (size_t)mxGetNumberOfElements(given);
  if (!are_whole(widths))
    gm_raise(GM_INVALID_RANGE,
             "the window's extents must be whole numbers from 1, as in [3 5]; "
             "for a mask, write logical (WINDOW)");
  size_t ones = 0;
  while (ones < count && widths.numbers[ones] == 1)
    ones++;
  if (ones == count && count >= (mxGetM(given) == 1 ? 3 : 2))
    gm_raise(GM_INVALID_RANGE,
             "ones (%zu, %zu) could be extents or a mask; write [%zu %zu] for "
             "that many elements, or 1 for just one",
             (size_t)mxGetM(given), (size_t)mxGetN(given),
             (size_t)mxGetM(given), (size_t)mxGetN(given));
  return (window){.widths = widths};
}

static window mask_of(const mxArray *given) {
  const double *numbers = mxGetData(given);
  const gm_size size = gm_size_of(given);
  const size_t area = gm_size_elements(size);
  for (size_t k = 0; k < area; k++)
    if (numbers[k] != 0 && numbers[k] != 1)
      gm_raise(GM_INVALID_RANGE, "a mask must hold only 0 and 1; write WINDOW "
                                 "!= 0, or a vector of extents");
  size_t ones = 0;
  while (ones < area && numbers[ones] == 1)
    ones++;
  return (window){{size.rank, mxGetData(gm_size_vector(size))},
                  .mask = ones == area ? NULL : numbers};
}

static bool is_list(const mxArray *value) {
  return mxGetNumberOfDimensions(value) == 2 &&
         (mxGetM(value) == 1 || mxGetN(value) == 1);
}

static window window_of(const mxArray *given, const mxArray *stride,
                        gm_size array) {
  if (!gm_is_real(given) || mxIsEmpty(given))
    gm_raise(GM_INVALID_RANGE,
             "the window must be real extents or a mask, and not empty%s",
             mxIsClass(given, "strel") ? "; write getnhood (WINDOW)" : "");
  if (mxGetNumberOfElements(given) > MAX_MASK_ELEMENTS)
    gm_raise(GM_INVALID_RANGE, "a mask may have at most %d elements",
             MAX_MASK_ELEMENTS);
  const mxArray *numbers = gm_as_double(given);
  window w = is_list(numbers) && !mxIsLogical(given) ? box_of(numbers, array)
                                                     : mask_of(numbers);
  const mxArray *given_strides =
      stride && gm_is_real(stride) ? gm_as_double(stride) : NULL;
  if (given_strides && is_list(given_strides))
    w.strides = spread(given_strides, array);
  if (stride && (w.strides.count == 0 || !are_whole(w.strides)))
    gm_raise(GM_INVALID_OPTION, "\"Stride\" must be followed by whole numbers "
                                "from 1, as in 2 or [2 2 1]");
  if (w.mask && gm_max(w.widths.count, w.strides.count) > GM_MAX_MASK_RANK)
    gm_raise(GM_INVALID_RANGE,
             "a mask, and its stride, may have at most %d dimensions",
             GM_MAX_MASK_RANK);
  return w;
}

static bool discards(const mxArray *ends) {
  if (ends && !gm_is_word(ends, "shrink") && !gm_is_word(ends, "discard"))
    gm_raise(GM_INVALID_OPTION,
             "\"Endpoints\" must be followed by \"shrink\" or \"discard\"");
  return ends && gm_is_word(ends, "discard");
}

/* How many elements a window takes from before its own position.  It is centred
   as far as it overlaps the one before it, so windows that do not overlap tile
   the array from its first element, as in pooling. */
static double reach_back(const window *w, size_t dim) {
  const double width = number_for(w->widths, dim);
  return fmin(floor(width / 2), fmax(width - number_for(w->strides, dim), 0));
}

/* The window's geometry along one dimension.  A window that reaches past both
   ends of the array is clipped, which changes no result. */
static gm_filter_dim filter_dim(const window *w, size_t dim, size_t extent,
                                bool discard) {
  const double width = number_for(w->widths, dim);
  const double last = fmax((double)extent - 1, 0);
  const double reach = discard ? 0x1p53 : last;
  const double back = reach_back(w, dim);
  const size_t before = (size_t)fmin(back, reach);
  const size_t after = (size_t)fmin(width - 1 - back, reach);
  const size_t stride = (size_t)fmin(number_for(w->strides, dim), last + 1);
  const size_t windows =
      discard ? extent - gm_min(before + after, extent) : extent;
  return (gm_filter_dim){extent, gm_ceil_div(windows, stride),
                         discard ? 0 : -(ptrdiff_t)before, before + 1 + after,
                         stride};
}

/* Crops the mask to the window that filter_dim leaves after clipping. */
static const bool *cut_mask(const window *w, gm_size array, bool discard) {
  size_t widths[GM_MAX_MASK_RANK];
  size_t strides[GM_MAX_MASK_RANK];
  size_t area = 1;
  size_t start = 0;
  for (size_t dim = 0, stride = 1; dim < w->widths.count; dim++) {
    const size_t whole = (size_t)w->widths.numbers[dim];
    const gm_filter_dim cut =
        filter_dim(w, dim, gm_extent(array, dim), discard);
    start += discard
                 ? 0
                 : ((size_t)reach_back(w, dim) - (size_t)-cut.first) * stride;
    area *= widths[dim] = cut.width;
    strides[dim] = stride;
    stride *= whole;
  }
  bool *mask = mxMalloc(area);
  for (size_t k = 0; k < area; k++) {
    size_t place = start;
    for (size_t dim = 0, rest = k; dim < w->widths.count; rest /= widths[dim++])
      place += rest % widths[dim] * strides[dim];
    mask[k] = w->mask[place] == 1;
  }
  return mask;
}

void gm_gpuminfilt(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and a window are", 2);
  const gm_options options = gm_parse_named_options(
      call, 2,
      GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_ENDPOINTS) | GM_TAKES(GM_STRIDE),
      "the window");
  const bool discard = discards(options.value[GM_ENDPOINTS]);
  gm_array array = gm_array_of(session, call.in[0]);
  const window w = window_of(call.in[1], options.value[GM_STRIDE], array.size);
  if (w.mask && array.type == GM_CHAR)
    array = gm_fillable_array_of(session, call.in[0]);

  const size_t rank = gm_max(array.size.rank, w.widths.count);
  size_t *extents = mxMalloc(rank * sizeof *extents);
  for (size_t dim = 0; dim < rank; dim++)
    extents[dim] =
        filter_dim(&w, dim, gm_extent(array.size, dim), discard).outputs;
  const gm_size size = {rank, extents};
  const bool is_empty = gm_size_count(size) == 0;
  gm_footprint footprint = {
      .mask = is_empty || !w.mask ? NULL : cut_mask(&w, array.size, discard)};
  for (size_t dim = 0; dim < rank && !is_empty; dim++)
    gm_add_dimension(&footprint,
                     filter_dim(&w, dim, gm_extent(array.size, dim), discard));
  gm_finish_footprint(&footprint);
  gm_tap *taps = mxMalloc((footprint.tap_count + 1) * sizeof *taps);
  if (footprint.has_taps)
    gm_list_taps(&footprint, taps);

  const gm_along along = gm_along_as(session, call, options, array, 0,
                                     gm_filter_shape(&footprint, false));
  const gm_view out =
      gm_make_outputs(&along, size, gm_filter_shape(&footprint, true));
  gm_task task = gm_filter_task(&footprint, taps, along.order, &along.in, &out);
  if (w.mask)
    task.fill = gm_fill_for(&array, NULL, NULL);
  gm_search_along(&along, task);
}
