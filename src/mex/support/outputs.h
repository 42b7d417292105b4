/* Allocates the arrays that receive the results of a search, on the host or on
   a device.  Once they are filled, converts them to what Octave receives. */

#ifndef GM_MEX_SUPPORT_OUTPUTS_H
#define GM_MEX_SUPPORT_OUTPUTS_H

#include "mex/support/call.h"

enum { GM_MAX_OUTPUTS = 5 /* of gpubounds */ };

/* What the outputs of a call have in common. */
typedef struct {
  gm_session *session;
  bool keep;       /* the outputs are to be gpudata */
  unsigned device; /* where the search runs */
  gm_size size;
  gm_shape shape;
} gm_output_form;

/* Makes `count` outputs for the caller to fill through their views, all on the
   host or all on one device.  Character results are written as bytes, and
   gm_finish_output widens them to doubles. */
void gm_new_outputs(const gm_output_form *form, size_t count,
                    const gm_array_type *types, mxArray **out, gm_view *views);

/* Prepares a filled output of class `type` for return: widens characters, makes
   a complex array real if it can be, and with `keep` wraps it as a gpudata. */
mxArray *gm_finish_output(mxArray *output, gm_class type, bool keep);

/* Makes a gpudata of each of the call's outputs, as "keep" does. */
void gm_keep_outputs(gm_call call);

mxArray *gm_new_zeros(gm_array_type type, gm_size size);

#endif
