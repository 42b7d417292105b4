/* The footprint of a filter is its window and strides over an array of any
   rank.  The window is a box, or a mask within a box.  This module decides how
   a window is searched.

   A large box is searched along one dimension after another.  Any other window
   becomes a list of taps, each of which gives every output one candidate.  A
   tap is one element of the window, or the winner of several consecutive
   elements along one dimension.  A tap's length is a power of two but not 2, so
   two overlapping taps cover any run of true elements in a mask, as in a sparse
   table.  The array of winners for one length is called a level, and is
   computed by one moving minimum. */

#ifndef GM_OPS_FILTER_FOOTPRINT_H
#define GM_OPS_FILTER_FOOTPRINT_H

#include "base/view.h"

#ifdef __cplusplus
extern "C" {
#endif

/* One dimension of a footprint.  The window of output k is the `width`
   positions from first + k * stride, clipped to the array's `extent`. */
typedef struct {
  size_t extent, outputs;
  ptrdiff_t first;
  size_t width, stride;
} gm_filter_dim;

typedef struct {
  uint32_t at[GM_MAX_RANK]; /* where the tap starts in the window */
  uint32_t length, level;
} gm_tap;

/* An array has fewer than 64 dimensions that are longer than 1, and a mask may
   add its own.  A tap has GM_MAX_RANK coordinates, of which one is reserved for
   the array's dimensions beyond the mask's, merged into one. */
enum {
  GM_MAX_MASK_RANK = GM_MAX_RANK - 1,
  GM_MAX_FILTER_RANK = 64 + GM_MAX_MASK_RANK
};

typedef struct {
  size_t rank;
  gm_filter_dim dim[GM_MAX_FILTER_RANK];
  const bool *mask; /* null for a box */

  /* gm_finish_footprint sets the rest. */
  bool has_taps;
  size_t run_dim;   /* the lowest dimension whose width is over 1 */
  uint32_t lengths; /* the OR of the levels' lengths, or 0 for no levels */
  size_t tap_count;
} gm_footprint;

/* Appends a dimension.  Neighbouring dimensions whose width and stride are 1
   are merged. */
void gm_add_dimension(gm_footprint *footprint, gm_filter_dim dim);

/* Call this after adding the dimensions.  It pads the rank to at least three
   and chooses how the window is searched. */
void gm_finish_footprint(gm_footprint *footprint);

/* Writes the `tap_count` taps in the order of the window's elements, so that
   the first of equal candidates has the lowest index. */
void gm_list_taps(const gm_footprint *footprint, gm_tap *taps);

/* The shape of the input array or, if `outputs`, of the output.  All dimensions
   after the first two are merged into the outer extent. */
gm_shape gm_filter_shape(const gm_footprint *footprint, bool outputs);

#ifdef __cplusplus
}
#endif

#endif
