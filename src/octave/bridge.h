/* The C interface to the package's C++ code for Octave.  The MEX functions use
   it to turn an mxArray into a node and back, and to make results that Octave
   does not copy.

   Each mxArray returned here lasts until the gateway call ends, and may be used
   as one of its outputs.  Each node returned is a reference that the caller
   must release.  A failure raises an Octave error. */

#ifndef GM_OCTAVE_BRIDGE_H
#define GM_OCTAVE_BRIDGE_H

#ifdef __cplusplus
class mxArray;
extern "C" {
#else
#include <mex.h>
#endif

#include "graph/node.h"
#include "runtime/session.h"

/* Installs the session's callbacks into Octave, and makes it the session that
   every gpudata uses.  The gpudata type and its overloads are not registered
   until the first gpudata is made. */
void gm_attach_session(gm_session *session);

/* Frees the host arrays that are kept for reuse, and the remembered operands.
 */
void gm_empty_caches(void);

/* See octave/profile.hh. */
void gm_set_profiling(bool is_on);
mxArray *gm_profile(void);

bool gm_is_gpudata(const mxArray *value);

/* The node of a gpudata or an ordinary full array, for use in a search. */
gm_node *gm_new_node_of(const mxArray *value);

/* The same, for use as an operand of a lazy result.  A scalar becomes a
   constant. */
gm_node *gm_new_operand_of(const mxArray *value);

/* These wrap a result as a gpudata, unless it is a scalar or not a full
   array. */
mxArray *gm_wrap(const mxArray *value);
mxArray *gm_wrap_node(gm_node *node);

/* Implements `gpudata (value)`, which also wraps a scalar.  A sparse, diagonal
   or permutation matrix is returned unchanged. */
mxArray *gm_new_gpudata(const mxArray *value);

/* Returns the ordinary array of a gpudata, and any other value unchanged. */
mxArray *gm_unwrap(const mxArray *value);
mxArray *gm_values_of(gm_node *node);

/* An ordinary array for the caller to fill through `*data`.  A complex one
   stays complex until gm_narrowed, whatever is put in it. */
mxArray *gm_new_array(gm_array_type type, gm_size size, void **data);

/* Converts a complex array to real if its imaginary parts are all zero. */
mxArray *gm_narrowed(mxArray *array);

#ifdef __cplusplus
}
#endif

#endif
