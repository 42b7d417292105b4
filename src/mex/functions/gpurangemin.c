/* gpurangemin and gpurangemax. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/excerpt.h"
#include "mex/support/outputs.h"
#include "mex/support/values.h"
#include "octave/errors.h"
#include "ops/ranges/ranges.h"

static size_t count_bounds(const mxArray *given, const char *name) {
  if (!gm_is_real(given))
    gm_raise(GM_INVALID_RANGE, "%s must hold real whole numbers; it is %s",
             name, mxIsComplex(given) ? "complex" : gm_describe(given));
  return (size_t)mxGetNumberOfElements(given);
}

/* When the ranges cover few rows, those rows are copied out into an excerpt,
   which is searched instead.  The copy pays off only if the array has more than
   MANY_ELEMENTS and is MIN_SAVING times as long as the excerpt. */
enum { MIN_SAVING = 8, MANY_ELEMENTS = 1 << 18 };

typedef struct {
  gm_ranges ranges;
  size_t count;
  /* An upper bound on the number of rows in any of the ranges. */
  double covered;
} checked_ranges;

static checked_ranges check_ranges(const mxArray *firsts, const mxArray *lasts,
                                   size_t count, size_t axis) {
  const gm_queries queries = {
      mxGetData(gm_as_double(firsts)), mxGetData(gm_as_double(lasts)),
      mxGetNumberOfElements(firsts) > 1, mxGetNumberOfElements(lasts) > 1};
  double longest = 0;
  double sum = 0;
  double lowest = INFINITY;
  double highest = 0;
  for (size_t k = 0; k < count; k++) {
    const double first = queries.first[k * queries.first_stride];
    const double last = queries.last[k * queries.last_stride];
    const bool inside = first >= 1 && first <= last && last <= (double)axis;
    if (!inside || first != (double)(int64_t)first ||
        last != (double)(int64_t)last)
      gm_raise(GM_INVALID_RANGE,
               "range %zu, %.17g:%.17g, %s; positions run from 1 to %zu", k + 1,
               first, last,
               first != floor(first) || last != floor(last)
                   ? "is not of whole numbers"
               : first > last ? "is reversed"
                              : "is out of bounds",
               axis);
    longest = last - first > longest ? last - first : longest;
    sum += last - first + 1;
    lowest = first < lowest ? first : lowest;
    highest = last > highest ? last : highest;
  }
  return (checked_ranges){
      {queries, (size_t)longest + 1}, count, fmin(sum, highest - lowest + 1)};
}

static void search(gm_session *session, gm_call call, gm_options options,
                   const mxArray *value, checked_ranges checked) {
  const gm_along along =
      gm_along_of(session, call, options, gm_array_of(session, value));
  const gm_view out = gm_make_rows(&along, checked.count);
  gm_search_along(
      &along, gm_ranges_task(&checked.ranges, along.order, &along.in, &out));
}

static void search_excerpt(gm_session *session, gm_call call,
                           gm_options options, size_t dim, size_t count) {
  const double dim_number = (double)dim + 1;
  mxArray *arguments[] = {(mxArray *)call.in[0], (mxArray *)call.in[1],
                          (mxArray *)call.in[2],
                          mxCreateDoubleScalar(dim_number)};
  mxArray *found[4];
  mexCallMATLAB(GM_COUNT(found), found, GM_COUNT(arguments), arguments,
                "__gpuminmax_covered__");
  const bool keep = options.keep;
  options.keep = false;
  options.dims = &dim_number;
  options.dim_count = 1;
  search(session, call, options, found[0],
         check_ranges(found[1], found[2], count,
                      (size_t)mxGetNumberOfElements(found[3])));
  if (call.outputs > 1)
    gm_restore_indices((gm_excerpt){found[0], mxGetData(gm_expanded(found[3]))},
                       call.out[1]);
  if (keep)
    gm_keep_outputs(call);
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
  const gm_options options = gm_parse_options(call, 3, GM_TAKES(GM_NANFLAG));
  const gm_size size = gm_size_of_operand(call.in[0]);
  const size_t dim = gm_chosen_dim(&options, size);
  const size_t axis = gm_extent(size, dim);
  const checked_ranges checked =
      check_ranges(call.in[1], call.in[2], firsts == 1 ? lasts : firsts, axis);
  if (checked.count > 0 && gm_size_count(size) > MANY_ELEMENTS &&
      MIN_SAVING * (checked.covered + (double)checked.count) < (double)axis)
    search_excerpt(session, call, options, dim, checked.count);
  else
    search(session, call, options, call.in[0], checked);
}
