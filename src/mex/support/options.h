/* Parses the dimension argument and the options of a call.  Options are grouped
   into topics, such as the NaN flag, and each function passes a bit mask of the
   topics that it accepts. */

#ifndef GM_MEX_SUPPORT_OPTIONS_H
#define GM_MEX_SUPPORT_OPTIONS_H

#include "mex/support/call.h"
#include "mex/support/sizes.h"

/* A call may give at most one option from each topic. */
typedef enum {
  GM_DIMS, /* the function accepts a vecdim and "all" as well as one dim */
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
  GM_EXPONENT,
  GM_SCALE,
  GM_COVARIANCE,
  GM_INCLUDE_TIES,
  /* These three are knnsearch's, and change nothing. */
  GM_SORT_INDICES,
  GM_TREE_METHOD,
  GM_BUCKET_SIZE,
  GM_GROUP_COUNT,
  GM_FILL,
  GM_STRIDE,
  GM_TOPICS
} gm_topic;

#define GM_TAKES(topic) (1U << (topic))
#define GM_REDUCTION_TOPICS (GM_TAKES(GM_REVERSE) - 1)
#define GM_NEAREST_TOPICS (GM_TAKES(GM_GROUP_COUNT) - GM_TAKES(GM_NEIGHBOURS))

typedef enum { GM_IDENTITY, GM_ABS, GM_ABS2 } gm_transform;

typedef struct {
  bool largest; /* from the function's name */
  size_t dim_count;
  const double *dims;
  bool all, linear, include_nan, reverse;
  bool keep; /* "keep" was given, or an array argument is a gpudata */
  gm_method method;
  const mxArray *operand; /* of "plus" or "minus" */
  bool minus;
  gm_transform transform;
  double neighbours; /* 0 if it is not given */
  /* The unparsed values of options that the function interprets itself. */
  const mxArray *value[GM_TOPICS];
} gm_options;

/* Raises an error for too few inputs or too many outputs.  `needed` describes
   the required inputs for the message, as in "an array is". */
void gm_check_counts(gm_call call, int inputs, const char *needed,
                     int max_outputs);

/* Parses the arguments from index `first` on, for a function that accepts
   `topics`.  Raises an error at the first bad one. */
gm_options gm_parse_options(gm_call call, int first, unsigned topics);

/* The same for a function that takes no dimension.  `last` names the argument
   before the options. */
gm_options gm_parse_named_options(gm_call call, int first, unsigned topics,
                                  const char *last);

/* The index where the options start.  It skips a [] at `place`, which `bounds`
   and `movmin` accept for the default dimension. */
static inline int gm_past_empty_dim(gm_call call, int place) {
  return place + (call.inputs > place && mxIsDouble(call.in[place]) &&
                  mxIsEmpty(call.in[place]));
}

/* Whether there are arguments from number `first` on, and all are options of
   these topics. */
bool gm_has_only(gm_call call, int first, unsigned topics);

/* The comparison method's name, with "auto" resolved.  M-file helpers need it
   because an array may narrow from complex to real as they index it, which
   would change the meaning of "auto". */
mxArray *gm_method_word(const gm_options *options, bool complex);
mxArray *gm_nan_word(const gm_options *options);

/* The order that the options ask for, on the element type in `criteria`. */
gm_order gm_order_of(gm_criteria criteria, const gm_options *options);

/* For each dimension of an array, whether it is reduced. */
const bool *gm_reduced_dims(const gm_options *options, gm_size size);

static inline bool gm_is_fusing(const gm_options *options) {
  return options->operand || options->transform != GM_IDENTITY;
}

#endif
