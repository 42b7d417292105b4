/* gpurangemin and gpurangemax. */

#include <math.h>

#include "mex/functions/functions.h"
#include "mex/support/along.h"
#include "mex/support/errors.h"
#include "mex/support/values.h"
#include "ops/ranges.h"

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
  const gm_ranges ranges = {queries,
                            check_ranges(queries, count, along.shape.length)};
  const gm_view out = gm_make_rows(&along, count);
  gm_search_along(&along,
                  gm_ranges_task(&ranges, along.order, &along.in, &out));
}
