/* What a moving window finds beyond the ends of a slice.  The search itself
   lets it shrink there, and these then mend the outputs near each end. */

#ifndef GM_MEX_SUPPORT_ENDS_H
#define GM_MEX_SUPPORT_ENDS_H

#include "mex/support/along.h"

/* `reach` is how far the window goes back and forward, at most the length. */
void gm_pad_ends(const gm_along *along, const gm_view *out,
                 const size_t reach[2], gm_int128 pad);

/* The window must be shorter than the slice. */
void gm_wrap_ends(const gm_along *along, const gm_view *out,
                  const size_t reach[2]);

#endif
