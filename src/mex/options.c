#include "mex/options.h"

#include <math.h>

#include "mex/errors.h"
#include "mex/values.h"

enum { MAX_VECDIM = 1024 };

/* A call may give each of these once. */
typedef enum {
  DIMS,
  NANFLAG,
  LINEAR,
  METHOD,
  OPERAND,
  TRANSFORM,
  TOPICS
} option_topic;

static const char *const topic_names[TOPICS] = {
    "the dimensions",       "the NaN flag",          "\"linear\"",
    "\"ComparisonMethod\"", "\"plus\" or \"minus\"", "\"Transform\""};

static const struct {
  const char *word;
  option_topic topic;
  bool flag; /* include NaN, or subtract */
} keywords[] = {
    {"all", DIMS, false},
    {"omitnan", NANFLAG, false},
    {"omitmissing", NANFLAG, false},
    {"includenan", NANFLAG, true},
    {"includemissing", NANFLAG, true},
    {"linear", LINEAR, false},
    {"ComparisonMethod", METHOD, false},
    {"plus", OPERAND, false},
    {"minus", OPERAND, true},
    {"Transform", TRANSFORM, false},
};

static void parse_dims(gm_options *options, const mxArray *given) {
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
  }
  options->dims = dims;
  options->dim_count = count;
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

static gm_transform parse_transform(const mxArray *given) {
  if (given && gm_is_word(given, "abs"))
    return GM_ABS;
  if (given && gm_is_word(given, "abs2"))
    return GM_ABS2;
  gm_raise(GM_INVALID_OPTION,
           "\"Transform\" must be followed by \"abs\" or \"abs2\"");
}

/* Returns whether the option takes `next`, which is null after the last. */
static bool apply(gm_options *options, size_t keyword, const mxArray *next) {
  switch (keywords[keyword].topic) {
  case DIMS:
    options->all = true;
    return false;
  case NANFLAG:
    options->include_nan = keywords[keyword].flag;
    return false;
  case LINEAR:
    options->linear = true;
    return false;
  case METHOD:
    options->method = parse_method(next);
    return true;
  case TRANSFORM:
    options->transform = parse_transform(next);
    return true;
  default:
    if (!next)
      gm_raise(GM_INVALID_OPTION, "\"%s\" must be followed by an array",
               keywords[keyword].word);
    options->operand = next;
    options->minus = keywords[keyword].flag;
    return true;
  }
}

gm_options gm_parse_options(int count, const mxArray **arguments) {
  gm_options options = {0};
  bool given[TOPICS] = {[DIMS] = count > 0 && !mxIsChar(arguments[0])};
  if (given[DIMS])
    parse_dims(&options, arguments[0]);

  for (int k = given[DIMS]; k < count; k++) {
    const size_t keyword = find_keyword(arguments[k]);
    const option_topic topic = keywords[keyword].topic;
    if (given[topic])
      gm_raise(GM_INVALID_OPTION, "%s may be given only once",
               topic_names[topic]);
    given[topic] = true;
    k += apply(&options, keyword, k + 1 < count ? arguments[k + 1] : NULL);
  }
  return options;
}

const bool *gm_reduced_dims(const gm_options *options, gm_size size) {
  bool *reduced = memset(mxMalloc(size.rank), options->all, size.rank);
  for (size_t k = 0; k < options->dim_count; k++)
    if (options->dims[k] <= (double)size.rank)
      reduced[(size_t)options->dims[k] - 1] = true;
  if (options->dim_count == 0)
    reduced[default_dim(size)] = true;
  return reduced;
}
