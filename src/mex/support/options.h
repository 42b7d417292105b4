/* The dimensions and options of a call. */

#ifndef GM_MEX_SUPPORT_OPTIONS_H
#define GM_MEX_SUPPORT_OPTIONS_H

#include "mex/support/call.h"
#include "mex/support/sizes.h"
#include "ops/pairs/nearest.h"

/* A call may give each of these once. */
typedef enum {
  GM_DIMS, /* as a function's topic: a vecdim and "all", beside a lone dim */
  GM_NANFLAG,
  GM_LINEAR,
  GM_METHOD,
  GM_OPERAND,
  GM_TRANSFORM,
  GM_KEEP, /* every search takes it */
  GM_REVERSE,
  GM_ENDPOINTS,
  GM_SAMPLE_POINTS,
  /* These two are movmin's other ways to give DIM and the NaN flag. */
  GM_NAMED_DIM,
  GM_NAN_CONDITION,
  GM_NEIGHBOURS,
  GM_DISTANCE,
  GM_TREE_METHOD, /* these two are knnsearch's, and change nothing */
  GM_BUCKET_SIZE,
  GM_GROUP_COUNT,
  GM_FILL,
  GM_STRIDE,
  GM_TOPICS
} gm_topic;

#define GM_TAKES(topic) (1U << (topic))
#define GM_REDUCTION_TOPICS (GM_TAKES(GM_REVERSE) - 1)

typedef enum { GM_IDENTITY, GM_ABS, GM_ABS2 } gm_transform;

typedef struct {
  bool largest; /* from the function's name */
  size_t dim_count;
  const double *dims;
  bool all, linear, include_nan, reverse;
  bool keep; /* it is given, or an array of the call is a gpudata */
  gm_method method;
  const mxArray *operand; /* of "plus" or "minus" */
  bool minus;
  gm_transform transform;
  double neighbours; /* 0 if it is not given */
  gm_metric metric;
  bool squared;                    /* "sqeuclidean" takes no root */
  const mxArray *value[GM_TOPICS]; /* of those that the function reads itself */
} gm_options;

/* `needed` says what the first `inputs` are, as in "an array is". */
void gm_check_counts(gm_call call, int inputs, const char *needed,
                     int max_outputs);

/* Of the arguments from number `first` on, for a function that takes `topics`.
   Raises an error at the first bad one. */
gm_options gm_parse_options(gm_call call, int first, unsigned topics);

/* The same for a function that takes no dimension.  `last` names the argument
   before the options. */
gm_options gm_parse_named_options(gm_call call, int first, unsigned topics,
                                  const char *last);

/* Where the options start, if as in `bounds` and `movmin` a [] may stand at
   `place` for the default dimension. */
static inline int gm_past_empty_dim(gm_call call, int place) {
  return place + (call.inputs > place && mxIsDouble(call.in[place]) &&
                  mxIsEmpty(call.in[place]));
}

/* Whether there are arguments from number `first` on, and all are options of
   these topics. */
bool gm_has_only(gm_call call, int first, unsigned topics);

/* The name of the method that the options come to, for Octave code that passes
   on an array which may stop being complex. */
mxArray *gm_method_word(const gm_options *options, bool complex);
mxArray *gm_nan_word(const gm_options *options);

/* The order that the options ask for, among elements of this element type. */
gm_order gm_order_of(gm_criteria criteria, const gm_options *options);

/* For each dimension of an array, whether it is reduced. */
const bool *gm_reduced_dims(const gm_options *options, gm_size size);

static inline bool gm_is_fusing(const gm_options *options) {
  return options->operand || options->transform != GM_IDENTITY;
}

#endif
