/* gpumovmin and gpumovmax. */

#include <float.h>
#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/ends.h"
#include "mex/support/fill.h"
#include "mex/support/values.h"
#include "octave/errors.h"
#include "ops/ranges/ranges.h"
#include "ops/scan/scan.h"

/* Repeating the end element, as "same" does, changes no winner. */
typedef enum { SHRINK, SAME, DISCARD, FILL, PERIODIC, PAD } endpoints;

/* How far a window reaches backwards and forwards.  A window given as a single
   length is half-open: it excludes its forward end. */
typedef struct {
  double reach[2];
  bool is_open;
} span;

static span span_of(const mxArray *given) {
  const size_t count =
      gm_is_real(given) ? (size_t)mxGetNumberOfElements(given) : 0;
  const double *numbers =
      count == 1 || count == 2 ? mxGetData(gm_as_double(given)) : NULL;
  if (count == 1 && numbers[0] > 0)
    return (span){{numbers[0] / 2, numbers[0] / 2}, true};
  if (count == 2 && numbers[0] >= 0 && numbers[1] >= 0)
    return (span){{numbers[0], numbers[1]}, false};
  gm_raise(GM_INVALID_RANGE, "the window must be a length above 0, or [before, "
                             "after] with numbers from 0");
}

static endpoints endpoints_of(const mxArray *given) {
  static const char *const words[] = {"shrink", "same", "discard", "fill",
                                      "periodic"};
  const endpoints ends =
      given ? gm_find_word(given, words, GM_COUNT(words)) : SHRINK;
  if (ends == PAD && !mxIsNumeric(given) && !mxIsLogical(given))
    gm_raise(GM_INVALID_OPTION,
             "\"Endpoints\" must be followed by \"shrink\", \"discard\", "
             "\"fill\", \"same\", \"periodic\" or a number");
  return ends;
}

typedef struct {
  const double *at;
  double slack; /* the rounding error allowed in the spacing of the points */
} sample_points;

static sample_points points_of(const gm_along *along, const mxArray *given) {
  const size_t axis = along->shape.axis;
  if (!gm_is_real(given) || (size_t)mxGetNumberOfElements(given) != axis ||
      (axis > 1 && mxGetM(given) != 1 && mxGetN(given) != 1))
    gm_raise(GM_INVALID_OPTION,
             "\"SamplePoints\" must be followed by a real vector of %zu points",
             axis);
  /* Subtract the first point from 64-bit integers.  A double cannot hold
     nanoseconds since 1970 exactly, but it can hold their differences. */
  if (axis > 1 && (mxIsInt64(given) || mxIsUint64(given)))
    given = gm_apply_to("minus", 2,
                        (const mxArray *[]){given, gm_apply("min", given)});
  const double *at = mxGetData(gm_as_double(given));
  for (size_t k = 0; k < axis; k++)
    if (!isfinite(at[k]) || (k > 0 && at[k] <= at[k - 1]))
      gm_raise(
          GM_INVALID_OPTION,
          "\"SamplePoints\" must be finite and rise, but point %zu does not",
          k + 1);
  const double largest = axis > 0 ? fmax(-at[0], at[axis - 1]) : 0;
  return (sample_points){
      at, 4 * largest * (mxIsSingle(given) ? FLT_EPSILON : DBL_EPSILON)};
}

/* Converts the window's reach from the units of the sample points to elements.
   Raises an error unless the points are evenly spaced. */
static span evenly_spaced(span window, sample_points points, size_t axis) {
  const double spacing =
      axis > 1 ? (points.at[axis - 1] - points.at[0]) / (double)(axis - 1) : 1;
  for (size_t k = 1; k < axis; k++)
    if (fabs(points.at[k] - points.at[k - 1] - spacing) > points.slack)
      gm_raise(GM_INVALID_OPTION, "with uneven \"SamplePoints\", \"Endpoints\" "
                                  "must be \"shrink\" or \"same\"");
  for (size_t side = 0; side < 2; side++) {
    const double steps = window.reach[side] / spacing;
    window.reach[side] = fabs(steps - round(steps)) <= points.slack / spacing
                             ? round(steps)
                             : steps;
  }
  return window;
}

static void search_around_points(const gm_along *along, span window,
                                 const double *points) {
  const size_t axis = along->shape.axis;
  gm_require_room((gm_size){1, &axis}, 2 * sizeof(double));
  double *bounds = mxMalloc((2 * axis + 1) * sizeof *bounds);
  gm_ranges ranges = {{bounds, bounds + axis, 1, 1}, 1};
  for (size_t k = 0, first = 0, end = 0; k < axis; k++) {
    const double far = points[k] + window.reach[1];
    while (points[first] < points[k] - window.reach[0])
      first++;
    while (end <= k || (end < axis && (window.is_open ? points[end] < far
                                                      : points[end] <= far)))
      end++;
    bounds[k] = (double)first + 1;
    bounds[axis + k] = (double)end;
    ranges.longest = gm_max(ranges.longest, end - first);
  }
  const gm_view out = gm_make_rows(along, axis);
  gm_search_along(along,
                  gm_ranges_task(&ranges, along->order, &along->in, &out));
}

static void search(const gm_along *along, span window, endpoints ends) {
  const size_t axis = along->shape.axis;
  const double after =
      window.is_open ? fmax(ceil(window.reach[1]) - 1, 0) : window.reach[1];
  size_t reach[] = {(size_t)fmin(window.reach[0], (double)axis),
                    (size_t)fmin(after, (double)axis)};
  const bool wraps = ends == PERIODIC && reach[0] + 1 + reach[1] < axis;
  if (ends == PERIODIC && !wraps)
    reach[0] = reach[1] = axis;
  const bool has_nan = along->array.criteria.element_type >= GM_REAL32;
  const bool pads =
      ends == PAD || (ends == FILL && has_nan && along->options.include_nan);
  const gm_int128 pad =
      pads
          ? gm_fill_for(&along->array,
                        ends == PAD ? along->options.value[GM_ENDPOINTS] : NULL,
                        "Endpoints")
          : 0;

  const gm_window moving = {.first = ends == DISCARD ? 0 : -(ptrdiff_t)reach[0],
                            .width = reach[0] + 1 + reach[1]};
  const gm_view out = gm_make_rows(
      along, ends == DISCARD ? axis - gm_min(reach[0] + reach[1], axis) : axis);
  gm_run_along(along, gm_scan_task(&moving, along->order, &along->in, &out));
  if (out.data && pads)
    gm_pad_ends(along, &out, reach, pad);
  if (out.data && wraps)
    gm_wrap_ends(along, &out, reach);
  gm_finish_along(along);
}

void gm_gpumovmin(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and a window are", 2);
  const span window = span_of(call.in[1]);
  const gm_options options =
      gm_parse_options(call, gm_past_empty_dim(call, 2),
                       GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_ENDPOINTS) |
                           GM_TAKES(GM_SAMPLE_POINTS) | GM_TAKES(GM_NAMED_DIM) |
                           GM_TAKES(GM_NAN_CONDITION));
  const endpoints ends = endpoints_of(options.value[GM_ENDPOINTS]);
  const gm_along along = gm_along_of(
      session, call, options,
      (ends == PAD ? gm_fillable_array_of : gm_array_of)(session, call.in[0]));
  if (!options.value[GM_SAMPLE_POINTS]) {
    search(&along, window, ends);
    return;
  }
  const sample_points points =
      points_of(&along, options.value[GM_SAMPLE_POINTS]);
  if (ends == SHRINK || ends == SAME)
    search_around_points(&along, window, points.at);
  else
    search(&along, evenly_spaced(window, points, along.shape.axis), ends);
}
