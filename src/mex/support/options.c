#include "mex/support/options.h"

#include <math.h>

#include "mex/support/values.h"
#include "octave/bridge.h"
#include "octave/errors.h"

enum { MAX_VECDIM = 1024 };

/* For messages.  Any other topic has just one keyword, which names it. */
static const char *const topic_names[GM_TOPICS] = {
    [GM_DIMS] = "the dimensions",
    [GM_NANFLAG] = "the NaN flag",
    [GM_OPERAND] = "\"plus\" or \"minus\"",
    [GM_REVERSE] = "the direction"};

static const struct {
  const char *word;
  gm_topic topic;
  bool flag; /* include NaN, subtract, or reverse */
} keywords[] = {
    {"all", GM_DIMS, false},
    {"omitnan", GM_NANFLAG, false},
    {"omitmissing", GM_NANFLAG, false},
    {"includenan", GM_NANFLAG, true},
    {"includemissing", GM_NANFLAG, true},
    {"linear", GM_LINEAR, false},
    {"ComparisonMethod", GM_METHOD, false},
    {"plus", GM_OPERAND, false},
    {"minus", GM_OPERAND, true},
    {"Transform", GM_TRANSFORM, false},
    {"keep", GM_KEEP, false},
    {"forward", GM_REVERSE, false},
    {"reverse", GM_REVERSE, true},
    {"Endpoints", GM_ENDPOINTS, false},
    {"SamplePoints", GM_SAMPLE_POINTS, false},
    {"dim", GM_NAMED_DIM, false},
    {"nancond", GM_NAN_CONDITION, false},
    {"K", GM_NEIGHBOURS, false},
    {"Distance", GM_DISTANCE, false},
    {"P", GM_EXPONENT, false},
    {"Scale", GM_SCALE, false},
    {"Cov", GM_COVARIANCE, false},
    {"IncludeTies", GM_INCLUDE_TIES, false},
    {"SortIndices", GM_SORT_INDICES, false},
    {"NSMethod", GM_TREE_METHOD, false},
    {"BucketSize", GM_BUCKET_SIZE, false},
    {"Count", GM_GROUP_COUNT, false},
    {"Fill", GM_FILL, false},
    {"Stride", GM_STRIDE, false},
};

static void parse_dims(gm_options *options, const mxArray *given,
                       bool several) {
  const char *wanted = several
                           ? "a valid dimension, a vector of them, or \"all\""
                           : "a valid dimension, and only one";
  const size_t count =
      gm_is_real(given) ? (size_t)mxGetNumberOfElements(given) : 0;
  if (mxIsDouble(given) && mxIsEmpty(given))
    gm_raise(GM_INVALID_DIM, "DIM must be a valid dimension; leave out the []");
  if (count == 0 || (count > 1 && !several))
    gm_raise(GM_INVALID_DIM, "DIM must be %s", wanted);
  if (count > MAX_VECDIM)
    gm_raise(GM_INVALID_DIM, "VECDIM may list at most %d dimensions",
             MAX_VECDIM);
  given = gm_as_double(given);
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

/* The index of the keyword `given` among those of `topics`, or the number of
   keywords if it is not found. */
static size_t look_up(const mxArray *given, unsigned topics) {
  size_t k = 0;
  while (k < GM_COUNT(keywords) && !(topics & GM_TAKES(keywords[k].topic) &&
                                     gm_is_word(given, keywords[k].word)))
    k++;
  return k;
}

bool gm_has_only(gm_call call, int first, unsigned topics) {
  for (int k = first; k < call.inputs; k++) {
    const size_t keyword = look_up(call.in[k], topics);
    if (keyword == GM_COUNT(keywords))
      return false;
    k += keywords[keyword].topic == GM_METHOD;
  }
  return first < call.inputs;
}

static size_t find_keyword(const mxArray *given, unsigned topics) {
  const size_t keyword = look_up(given, topics);
  if (keyword < GM_COUNT(keywords))
    return keyword;
  if (!mxIsChar(given))
    gm_raise(GM_INVALID_OPTION,
             "an option must be a string, not %s; DIM comes before the options",
             gm_describe(given));
  gm_raise(GM_INVALID_OPTION, "unknown option %s%s", gm_describe(given),
           gm_is_word(given, "dim")
               ? "; DIM comes before the options, with no name"
               : "");
}

static const char *const method_names[] = {[GM_METHOD_AUTO] = "auto",
                                           [GM_METHOD_REAL] = "real",
                                           [GM_METHOD_ABS] = "abs"};

static gm_method parse_method(const mxArray *given) {
  const size_t method =
      gm_find_word(given, method_names, GM_COUNT(method_names));
  if (method == GM_COUNT(method_names))
    gm_raise(GM_INVALID_OPTION, "\"ComparisonMethod\" must be followed by "
                                "\"auto\", \"real\" or \"abs\"");
  return (gm_method)method;
}

mxArray *gm_method_word(const gm_options *options, bool complex) {
  const gm_method usual = complex ? GM_METHOD_ABS : GM_METHOD_REAL;
  return mxCreateString(
      method_names[options->method == GM_METHOD_AUTO ? usual
                                                     : options->method]);
}

mxArray *gm_nan_word(const gm_options *options) {
  return mxCreateString(options->include_nan ? "includenan" : "omitnan");
}

static bool parse_nan_condition(const mxArray *given) {
  const size_t keyword = look_up(given, GM_TAKES(GM_NANFLAG));
  if (keyword == GM_COUNT(keywords))
    gm_raise(GM_INVALID_OPTION,
             "\"nancond\" must be followed by \"omitnan\" or \"includenan\"");
  return keywords[keyword].flag;
}

static gm_transform parse_transform(const mxArray *given) {
  if (given && gm_is_word(given, "abs"))
    return GM_ABS;
  if (given && gm_is_word(given, "abs2"))
    return GM_ABS2;
  gm_raise(GM_INVALID_OPTION,
           "\"Transform\" must be followed by \"abs\" or \"abs2\"");
}

static double parse_neighbours(const mxArray *given) {
  const double k = given ? gm_number(given) : NAN;
  if (!gm_is_whole(k, 1))
    gm_raise(GM_INVALID_RANGE,
             "\"K\" must be followed by a whole number from 1");
  return k;
}

/* Returns whether the option consumed `next`, the following argument, which is
   null if there is none. */
static bool apply(gm_options *options, size_t keyword, const mxArray *next) {
  switch (keywords[keyword].topic) {
  case GM_DIMS:
    options->all = true;
    return false;
  case GM_NANFLAG:
    options->include_nan = keywords[keyword].flag;
    return false;
  case GM_LINEAR:
    options->linear = true;
    return false;
  case GM_KEEP:
    options->keep = true;
    return false;
  case GM_REVERSE:
    options->reverse = keywords[keyword].flag;
    return false;
  case GM_NEIGHBOURS:
    options->neighbours = parse_neighbours(next);
    return true;
  case GM_METHOD:
    options->method = parse_method(next);
    return true;
  case GM_TRANSFORM:
    options->transform = parse_transform(next);
    return true;
  case GM_OPERAND:
    if (!next)
      gm_raise(GM_INVALID_OPTION, "\"%s\" must be followed by an array",
               keywords[keyword].word);
    options->operand = next;
    options->minus = keywords[keyword].flag;
    return true;
  default:
    if (!next)
      gm_raise(GM_INVALID_OPTION, "\"%s\" must be followed by a value",
               keywords[keyword].word);
    options->value[keywords[keyword].topic] = next;
    return true;
  }
}

void gm_check_counts(gm_call call, int inputs, const char *needed,
                     int max_outputs) {
  if (call.inputs < inputs)
    gm_raise(GM_INVALID_CALL, "%s needed; see 'help %s'", needed, gm_caller());
  if (call.outputs > max_outputs)
    gm_raise(GM_INVALID_CALL, "there are at most %d outputs", max_outputs);
}

gm_options gm_parse_options(gm_call call, int first, unsigned topics) {
  const int count = call.inputs - first;
  const mxArray **arguments = call.in + first;
  gm_options options = {.largest = call.largest};
  bool given[GM_TOPICS] = {[GM_DIMS] = count > 0 && !mxIsChar(arguments[0])};
  if (given[GM_DIMS])
    parse_dims(&options, arguments[0], topics & GM_TAKES(GM_DIMS));

  for (int k = given[GM_DIMS]; k < count; k++) {
    const size_t keyword =
        find_keyword(arguments[k], topics | GM_TAKES(GM_KEEP));
    const gm_topic named = keywords[keyword].topic;
    const gm_topic topic = named == GM_NAMED_DIM       ? GM_DIMS
                           : named == GM_NAN_CONDITION ? GM_NANFLAG
                                                       : named;
    if (given[topic])
      gm_raise(GM_INVALID_OPTION, "%s may be given only once",
               topic_names[topic]
                   ? topic_names[topic]
                   : gm_describe(mxCreateString(keywords[keyword].word)));
    given[topic] = true;
    k += apply(&options, keyword, k + 1 < count ? arguments[k + 1] : NULL);
  }
  options.keep |= gm_is_gpudata(call.in[0]) ||
                  (first > 1 && call.inputs > 1 && gm_is_gpudata(call.in[1])) ||
                  (options.operand && gm_is_gpudata(options.operand));
  if (options.value[GM_NAMED_DIM])
    parse_dims(&options, options.value[GM_NAMED_DIM], false);
  if (options.value[GM_NAN_CONDITION])
    options.include_nan = parse_nan_condition(options.value[GM_NAN_CONDITION]);
  return options;
}

gm_options gm_parse_named_options(gm_call call, int first, unsigned topics,
                                  const char *last) {
  if (call.inputs > first && !mxIsChar(call.in[first]))
    gm_raise(GM_INVALID_OPTION, "an option's name must come after %s%s", last,
             topics & GM_TAKES(GM_NEIGHBOURS) ? ", as in \"K\", 5"
             : topics & GM_TAKES(GM_STRIDE)   ? ", as in \"Stride\", 2"
                                              : "");
  return gm_parse_options(call, first, topics);
}

gm_order gm_order_of(gm_criteria criteria, const gm_options *options) {
  criteria.largest = options->largest;
  criteria.include_nan = options->include_nan;
  criteria.method = options->method;
  return gm_order_for(criteria);
}

const bool *gm_reduced_dims(const gm_options *options, gm_size size) {
  bool *reduced = memset(mxMalloc(size.rank), options->all, size.rank);
  for (size_t k = 0; k < options->dim_count; k++)
    if (options->dims[k] <= (double)size.rank)
      reduced[(size_t)options->dims[k] - 1] = true;
  if (options->dim_count == 0)
    reduced[gm_default_dim(size)] = true;
  return reduced;
}
