/* The window of a filter over an array of any rank: a box, or a mask within
   one.

   A large box is searched along one dimension after another.  Anything else is
   a list of taps, each of which offers every output one candidate.  A tap is an
   element of the window, or the winner of some elements in a line.  Their
   number is a power of two, so two taps cover any run of a mask, and the
   winners for each such length, a level, come from one moving minimum. */

#ifndef GM_OPS_FILTER_FOOTPRINT_H
#define GM_OPS_FILTER_FOOTPRINT_H

#include "base/view.h"

#ifdef __cplusplus
extern "C" {
#endif

/* Output k takes the `width` positions from first + k * stride that lie within
   the array's `extent`. */
typedef struct {
  size_t extent, outputs;
  ptrdiff_t first;
  size_t width, stride;
} gm_filter_dim;

typedef struct {
  uint32_t at[GM_MAX_RANK]; /* its start in the window */
  uint32_t length, level;
} gm_tap;

/* An array has under 64 dimensions that are longer than 1.  A mask may add its
   own, and must leave room for the array's further ones to become one. */
enum {
  GM_MAX_MASK_RANK = GM_MAX_RANK - 1,
  GM_MAX_FILTER_RANK = 64 + GM_MAX_MASK_RANK
};

typedef struct {
  size_t rank;
  gm_filter_dim dim[GM_MAX_FILTER_RANK];
  const bool *mask; /* null for a box */

  /* From gm_finish_footprint: */
  bool has_taps;
  size_t run_dim;   /* the lowest in which it is wider than 1 */
  uint32_t lengths; /* the sum of those of its levels, or 0 if it needs none */
  size_t tap_count;
} gm_footprint;

/* Those that the window leaves alone are joined. */
void gm_add_dimension(gm_footprint *footprint, gm_filter_dim dim);

/* It then has at least three dimensions. */
void gm_finish_footprint(gm_footprint *footprint);

/* In the order of the elements, so that of equal candidates the first is the
   winner. */
void gm_list_taps(const gm_footprint *footprint, gm_tap *taps);

/* The array, or the outputs, with pages for all but the first two
   dimensions. */
gm_shape gm_filter_shape(const gm_footprint *footprint, bool outputs);

#ifdef __cplusplus
}
#endif

#endif
