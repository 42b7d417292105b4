#include "mex/options.h"

#include <math.h>

#include "mex/errors.h"
#include "mex/values.h"

enum { MAX_VECDIM = 1024 };

/* A call may give each of these once. */
typedef enum { DIMS, NANFLAG, LINEAR, METHOD, TOPICS } option_topic;

static const char *const topic_names[TOPICS] = {
    "the dimensions", "the NaN flag", "\"linear\"", "\"ComparisonMethod\""};

static const struct {
  const char *word;
  option_topic topic;
  bool include_nan;
} keywords[] = {
    {"all", DIMS, false},
    {"omitnan", NANFLAG, false},
    {"omitmissing", NANFLAG, false},
    {"includenan", NANFLAG, true},
    {"includemissing", NANFLAG, true},
    {"linear", LINEAR, false},
    {"ComparisonMethod", METHOD, false},
};

static void parse_dims(gm_size size, const mxArray *given, bool *reduced) {
  const char *wanted = "a valid dimension, a vector of them, or \"all\"";
  if (!gm_is_real(given) || mxIsEmpty(given))
    gm_raise(GM_INVALID_DIM, "DIM must be %s", wanted);
  const size_t count = (size_t)mxGetNumberOfElements(given);
  if (count > MAX_VECDIM)
    gm_raise(GM_INVALID_DIM, "VECDIM may list at most %d dimensions",
             MAX_VECDIM);
  given = gm_expanded(mxIsDouble(given) ? given : gm_apply("double", given));
  if (count > 1 && (mxGetNumberOfDimensions(given) > 2 ||
                    (mxGetM(given) > 1 && mxGetN(given) > 1)))
    gm_raise(GM_INVALID_DIM, "DIM must be %s", wanted);

  const double *dims = mxGetDoubles(given);
  for (size_t k = 0; k < count; k++) {
    if (dims[k] < 1 || dims[k] != floor(dims[k]))
      gm_raise(GM_INVALID_DIM, "DIM must be a valid dimension, not %g",
               dims[k]);
    for (size_t earlier = 0; earlier < k; earlier++)
      if (dims[earlier] == dims[k])
        gm_raise(GM_INVALID_DIM, "VECDIM repeats dimension %g", dims[k]);
    if (dims[k] <= (double)size.rank)
      reduced[(size_t)dims[k] - 1] = true;
  }
}

static size_t default_dim(gm_size size) {
  for (size_t dim = 0; dim < size.rank; dim++)
    if (size.extents[dim] != 1)
      return dim;
  return 0;
}

static size_t find_keyword(const mxArray *given) {
  for (size_t k = 0; k < GM_COUNT(keywords); k++)
    if (gm_is_word(given, keywords[k].word))
      return k;
  if (!mxIsChar(given))
    gm_raise(GM_INVALID_OPTION,
             "an option must be a string, not %s; DIM comes before the options",
             gm_describe(given));
  gm_raise(GM_INVALID_OPTION, "unknown option %s", gm_describe(given));
}

static gm_method parse_method(const mxArray *given) {
  static const char *const names[] = {[GM_METHOD_AUTO] = "auto",
                                      [GM_METHOD_REAL] = "real",
                                      [GM_METHOD_ABS] = "abs"};
  for (size_t k = 0; given && k < GM_COUNT(names); k++)
    if (gm_is_word(given, names[k]))
      return (gm_method)k;
  gm_raise(GM_INVALID_OPTION, "\"ComparisonMethod\" must be followed by "
                              "\"auto\", \"real\" or \"abs\"");
}

gm_options gm_parse_options(gm_size size, int count,
                            const mxArray **arguments) {
  gm_options options = {.reduced = mxCalloc(size.rank, sizeof(bool))};
  bool given[TOPICS] = {[DIMS] = count > 0 && !mxIsChar(arguments[0])};
  if (given[DIMS])
    parse_dims(size, arguments[0], options.reduced);

  for (int k = given[DIMS]; k < count; k++) {
    const size_t keyword = find_keyword(arguments[k]);
    const option_topic topic = keywords[keyword].topic;
    if (given[topic])
      gm_raise(GM_INVALID_OPTION, "%s may be given only once",
               topic_names[topic]);
    given[topic] = true;
    options.all |= topic == DIMS;
    options.linear |= topic == LINEAR;
    options.include_nan |= keywords[keyword].include_nan;
    if (topic == METHOD)
      options.method = parse_method(++k < count ? arguments[k] : NULL);
  }

  for (size_t dim = 0; options.all && dim < size.rank; dim++)
    options.reduced[dim] = true;
  if (!given[DIMS])
    options.reduced[default_dim(size)] = true;
  return options;
}
