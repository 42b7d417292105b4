/* The exact order of two elements on the host. */

#ifndef GM_CORE_COMPARE_H
#define GM_CORE_COMPARE_H

#include "core/order.h"

/* Whether `a` is strictly better than `b`. */
bool gm_beats(gm_order order, const void *a, const void *b);

#endif
