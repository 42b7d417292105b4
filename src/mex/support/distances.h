/* The "Distance" option of gpuknnsearch, with the "P", "Scale" or "Cov" that
   goes with it.  Other names for a distance are resolved here. */

#ifndef GM_MEX_SUPPORT_DISTANCES_H
#define GM_MEX_SUPPORT_DISTANCES_H

#include "mex/support/options.h"
#include "ops/pairs/nearest.h"

/* The first four have kernels. */
typedef enum {
  GM_DISTANCE_EUCLIDEAN,
  GM_DISTANCE_SQEUCLIDEAN,
  GM_DISTANCE_CITYBLOCK,
  GM_DISTANCE_CHEBYCHEV,
  GM_DISTANCE_MINKOWSKI,
  GM_DISTANCE_SEUCLIDEAN,
  GM_DISTANCE_MAHALANOBIS,
  GM_DISTANCE_COSINE,
  GM_DISTANCE_CORRELATION,
  GM_DISTANCE_SPEARMAN,
  GM_DISTANCE_HAMMING,
  GM_DISTANCE_JACCARD,
  GM_DISTANCE_FUNCTION /* the user's own */
} gm_distance_name;

typedef struct {
  gm_distance_name name;
  const mxArray *value; /* the name's usual word, or the function handle */
  const char *parameter_name; /* null if the distance takes none */
  const mxArray *parameter;   /* empty for the default */
} gm_distance;

/* Raises an error for an unknown name, or a parameter of another distance. */
gm_distance gm_distance_of(const gm_options *options);

static inline bool gm_has_kernel(const gm_distance *distance) {
  return distance->name <= GM_DISTANCE_CHEBYCHEV;
}

static inline gm_metric gm_metric_of(const gm_distance *distance) {
  return distance->name == GM_DISTANCE_CITYBLOCK   ? GM_CITYBLOCK
         : distance->name == GM_DISTANCE_CHEBYCHEV ? GM_CHEBYCHEV
                                                   : GM_SQUARES;
}

#endif
