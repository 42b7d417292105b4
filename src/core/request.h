/* A reduction that is not empty, and the place on the host for its results. */

#ifndef GM_CORE_REQUEST_H
#define GM_CORE_REQUEST_H

#include "core/layout.h"
#include "core/results.h"
#include "core/source.h"

typedef struct {
  gm_order order; /* of the values, after any transform */
  gm_source source;
  gm_layout layout;
  bool linear; /* indices count through the whole array */
  gm_results results;
} gm_request;

#endif
