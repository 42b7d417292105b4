/* Padded and periodic endpoints for moving windows.  The scan itself truncates
   a window at the ends of a slice.  These functions then correct the outputs
   near each end for the elements that lie beyond it. */

#ifndef GM_MEX_SUPPORT_ENDS_H
#define GM_MEX_SUPPORT_ENDS_H

#include "mex/support/along.h"

/* Treats every position beyond the ends as holding `pad`.  `reach` is how far
   the window extends backwards and forwards, each at most the axis extent. */
void gm_pad_ends(const gm_along *along, const gm_view *out,
                 const size_t reach[2], gm_int128 pad);

/* Wraps the window around to the other end of the slice.  The window must be
   shorter than the slice. */
void gm_wrap_ends(const gm_along *along, const gm_view *out,
                  const size_t reach[2]);

#endif
