/* gpumink, gpucummin, gpumovmin, gpurangemin and gpumintable,
   and their twins. */

#include <math.h>

#include "base/system.h"
#include "mex/along.h"
#include "mex/errors.h"
#include "mex/run.h"
#include "mex/values.h"

static void find_spans(gm_session *session, gm_exact_job job, void *context) {
  gm_spans *request = context;
  request->order = job.order;
  request->in = job.in;
  request->resident = job.resident;
  request->out =
      gm_dense_grid(job.out.values, job.out.indices, request->out.shape);
  gm_run_spans(session, request, job.settings);
}

static void find_rows(const gm_along *along, size_t rows, gm_spans request) {
  request.out.shape = (gm_shape){along->shape.stride, rows, along->shape.count};
  gm_find_along(along, gm_size_along(along, rows), false, find_spans, &request);
}

/* Inf counts, as a length past any array's. */
static bool is_whole(double x, double lowest) {
  return x >= lowest && x == floor(x);
}

void gm_gpumink(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and K are", 2);
  const double k = gm_number(call.in[1]);
  if (!is_whole(k, 0))
    gm_raise(GM_INVALID_RANGE, "K must be a scalar, and a whole number from 0");
  const gm_along along = gm_along_of(session, call, 2, 0);
  find_rows(&along, (size_t)fmin(k, (double)along.shape.length),
            (gm_spans){.family = GM_SELECTION});
}

void gm_gpucummin(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", 2);
  const gm_along along = gm_along_of(
      session, call, 1, GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_REVERSE));
  find_rows(&along, along.shape.length,
            (gm_spans){.family = GM_WINDOWS,
                       .width = GM_RUNNING,
                       .reverse = along.options.reverse});
}

/* How far a window reaches back and forward. */
static void parse_window(const mxArray *given, double reach[2]) {
  const size_t count =
      gm_is_real(given) ? (size_t)mxGetNumberOfElements(given) : 0;
  const double *numbers =
      count == 1 || count == 2 ? mxGetData(gm_as_double(given)) : NULL;
  if (count == 1 && is_whole(numbers[0], 1)) {
    reach[0] = floor(numbers[0] / 2);
    reach[1] = floor((numbers[0] - 1) / 2);
  } else if (count == 2 && is_whole(numbers[0], 0) && is_whole(numbers[1], 0)) {
    memcpy(reach, numbers, 2 * sizeof *reach);
  } else {
    gm_raise(GM_INVALID_RANGE, "the window must be a whole number from 1, or "
                               "[before, after] with whole numbers from 0");
  }
}

void gm_gpumovmin(gm_session *session, gm_call call) {
  gm_check_counts(call, 2, "an array and a window are", 2);
  double reach[2];
  parse_window(call.in[1], reach);
  const gm_along along = gm_along_of(
      session, call, 2, GM_TAKES(GM_NANFLAG) | GM_TAKES(GM_ENDPOINTS));
  const size_t length = along.shape.length;
  const size_t before = (size_t)fmin(reach[0], (double)length);
  const size_t after = (size_t)fmin(reach[1], (double)length);
  const bool discard = along.options.discard;
  find_rows(&along,
            discard ? length - gm_least(before + after, length) : length,
            (gm_spans){.family = GM_WINDOWS,
                       .first = discard ? 0 : -(ptrdiff_t)before,
                       .width = before + 1 + after});
}

static size_t count_bounds(const mxArray *given, const char *name) {
  if (gm_is_gpudata(given))
    gm_raise(GM_GATHER_FIRST, "%s must be an ordinary array; call gather first",
             name);
  if (!gm_is_real(given))
    gm_raise(GM_INVALID_RANGE, "%s must hold real whole numbers; it is %s",
             name, mxIsComplex(given) ? "complex" : gm_describe(given));
  return (size_t)mxGetNumberOfElements(given);
}

/* Returns the rows in the longest. */
static size_t check_ranges(gm_queries queries, size_t count, size_t length) {
  double longest = 0;
  for (size_t k = 0; k < count; k++) {
    const double first = queries.first[k * queries.first_step];
    const double last = queries.last[k * queries.last_step];
    const bool inside = first >= 1 && first <= last && last <= (double)length;
    if (!inside || first != (double)(int64_t)first ||
        last != (double)(int64_t)last)
      gm_raise(GM_INVALID_RANGE,
               "range %zu, %.17g:%.17g, %s; positions run from 1 to %zu", k + 1,
               first, last,
               first != floor(first) || last != floor(last)
                   ? "is not of whole numbers"
               : first > last ? "is reversed"
                              : "is out of bounds",
               length);
    longest = last - first > longest ? last - first : longest;
  }
  return (size_t)longest + 1;
}

void gm_gpurangemin(gm_session *session, gm_call call) {
  gm_check_counts(call, 3, "an array, FIRST and LAST are", 2);
  const size_t firsts = count_bounds(call.in[1], "FIRST");
  const size_t lasts = count_bounds(call.in[2], "LAST");
  if (firsts != lasts && firsts != 1 && lasts != 1)
    gm_raise(GM_NONCONFORMANT,
             "FIRST has %zu elements and LAST has %zu; they must "
             "match, unless one is a scalar",
             firsts, lasts);
  const gm_along along = gm_along_of(session, call, 3, GM_TAKES(GM_NANFLAG));
  const size_t count = firsts == 1 ? lasts : firsts;
  const gm_queries queries = {mxGetData(gm_as_double(call.in[1])),
                              mxGetData(gm_as_double(call.in[2])), firsts > 1,
                              lasts > 1};
  find_rows(
      &along, count,
      (gm_spans){.family = GM_RANGES,
                 .width = check_ranges(queries, count, along.shape.length),
                 .queries = queries});
}

void gm_gpumintable(gm_session *session, gm_call call) {
  gm_check_counts(call, 1, "an array is", 2);
  const gm_along along = gm_along_of(session, call, 1, GM_TAKES(GM_NANFLAG));
  const gm_shape shape = {along.shape.length, along.shape.length,
                          gm_slices(along.shape)};
  const gm_size size = {3, (size_t[]){shape.stride, shape.length, shape.count}};
  const double bytes = gm_size_count(size) * (double)gm_winner_bytes(&along);
  if (!gm_has_room(bytes))
    gm_raise(GM_OUT_OF_MEMORY,
             "the %zux%zux%zu table needs %.0f bytes, which the host has no "
             "room for; gpurange%s finds just the ranges that you need",
             shape.stride, shape.length, shape.count, bytes,
             call.largest ? "max" : "min");
  gm_find_along(&along, size, true, find_spans,
                &(gm_spans){.family = GM_TABLE, .out.shape = shape});
}
