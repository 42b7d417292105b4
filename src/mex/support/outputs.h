/* The arrays that hold the results of a search. */

#ifndef GM_MEX_SUPPORT_OUTPUTS_H
#define GM_MEX_SUPPORT_OUTPUTS_H

#include "mex/support/call.h"

enum { GM_MAX_OUTPUTS = 5 /* of gpubounds */ };

/* What the outputs of a call have in common. */
typedef struct {
  gm_session *session;
  bool keep;       /* they are to be gpudata */
  unsigned device; /* of the search */
  gm_size size;
  gm_shape shape;
} gm_output_form;

/* Makes `count` outputs for the caller to fill through their views, all on the
   host or all on one device.  Winners of characters are written as bytes, and
   end as doubles. */
void gm_new_outputs(const gm_output_form *form, size_t count,
                    const gm_array_type *types, mxArray **out, gm_view *views);

/* Makes a filled output of this class fit to return. */
mxArray *gm_finish_output(mxArray *output, gm_class type, bool keep);

/* Makes a gpudata of each of the call's outputs, as "keep" does. */
void gm_keep_outputs(gm_call call);

mxArray *gm_new_zeros(gm_array_type type, gm_size size);

#endif
