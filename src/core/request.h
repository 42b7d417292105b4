/* A reduction of a non-empty host array, and the place for its result. */

#ifndef GM_CORE_REQUEST_H
#define GM_CORE_REQUEST_H

#include "core/layout.h"
#include "core/order.h"

typedef struct {
  gm_order order;
  const void *data;
  gm_layout layout;
  bool linear; /* indices count through the whole array */
  gm_winners result;
} gm_request;

#endif
