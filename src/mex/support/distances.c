#include "mex/support/distances.h"

#include <math.h>

#include "mex/support/values.h"
#include "octave/errors.h"

static const char *const words[GM_DISTANCE_FUNCTION] = {
    "euclidean",   "sqeuclidean", "cityblock",   "chebychev",
    "minkowski",   "seuclidean",  "mahalanobis", "cosine",
    "correlation", "spearman",    "hamming",     "jaccard"};

static gm_distance_name name_of(const mxArray *given) {
  if (!given)
    return GM_DISTANCE_EUCLIDEAN;
  if (gm_is_word(given, "squaredeuclidean"))
    return GM_DISTANCE_SQEUCLIDEAN;
  if (gm_is_word(given, "manhattan"))
    return GM_DISTANCE_CITYBLOCK;
  const gm_distance_name name =
      gm_find_word(given, words, GM_DISTANCE_FUNCTION);
  if (name == GM_DISTANCE_FUNCTION && !mxIsFunctionHandle(given))
    gm_raise(GM_INVALID_OPTION,
             "\"Distance\" must be followed by a name that 'help gpuknnsearch' "
             "lists, such as \"euclidean\" or \"cosine\", not %s",
             gm_describe(given));
  return name;
}

/* As in knnsearch, the other distances check "P" and then ignore it. */
static double exponent_of(const mxArray *given) {
  const double p = given ? gm_number(given) : 2;
  if (isnan(p) || p <= 0)
    gm_raise(GM_INVALID_OPTION, "\"P\" must be followed by a number above 0");
  return p;
}

static void take_parameter(gm_distance *distance, gm_distance_name owner,
                           const char *option, const mxArray *given) {
  if (!given || mxIsEmpty(given))
    return;
  if (distance->name != owner)
    gm_raise(GM_INVALID_OPTION, "\"%s\" is only for the distance \"%s\"",
             option, words[owner]);
  distance->parameter_name = option;
  distance->parameter = given;
}

gm_distance gm_distance_of(const gm_options *options) {
  const mxArray *given = options->value[GM_DISTANCE];
  gm_distance distance = {name_of(given), given, NULL,
                          mxCreateDoubleMatrix(0, 0, mxREAL)};
  const double p = exponent_of(options->value[GM_EXPONENT]);
  if (distance.name == GM_DISTANCE_MINKOWSKI)
    distance.name = p == 1     ? GM_DISTANCE_CITYBLOCK
                    : p == 2   ? GM_DISTANCE_EUCLIDEAN
                    : isinf(p) ? GM_DISTANCE_CHEBYCHEV
                               : GM_DISTANCE_MINKOWSKI;
  if (distance.name == GM_DISTANCE_MINKOWSKI)
    take_parameter(&distance, GM_DISTANCE_MINKOWSKI, "P",
                   mxCreateDoubleScalar(p));
  take_parameter(&distance, GM_DISTANCE_SEUCLIDEAN, "Scale",
                 options->value[GM_SCALE]);
  take_parameter(&distance, GM_DISTANCE_MAHALANOBIS, "Cov",
                 options->value[GM_COVARIANCE]);
  if (distance.name != GM_DISTANCE_FUNCTION)
    distance.value = mxCreateString(words[distance.name]);
  return distance;
}
