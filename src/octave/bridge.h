/* What the C entry points need of Octave's C++ side: turning an mxArray into a
   node and back, and making results without Octave copying them.

   Each mxArray that these return lasts until the call of the gateway ends, and
   may be one of its outputs.  Each node is a reference for the caller to
   release.  A failure raises an error. */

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

/* Gives the session its hooks into Octave, and makes it the one that every
   gpudata uses.  The first gpudata adds the type and the overloads to Octave.
 */
void gm_attach_session(gm_session *session);

bool gm_is_gpudata(const mxArray *value);

/* Of a gpudata or an ordinary full array, for a search. */
gm_node *gm_new_node_of(const mxArray *value);

/* The same for an operand of a lazy result.  A number becomes a constant. */
gm_node *gm_new_operand_of(const mxArray *value);

/* As results: a gpudata, unless there is just one element or it is no full
   array. */
mxArray *gm_wrap(const mxArray *value);
mxArray *gm_wrap_node(gm_node *node);

/* gpudata (value), which wraps a scalar too.  A sparse, diagonal or permutation
   matrix stays as it is. */
mxArray *gm_new_gpudata(const mxArray *value);

/* The ordinary array of a gpudata, and anything else as it is. */
mxArray *gm_unwrap(const mxArray *value);
mxArray *gm_values_of(gm_node *node);

/* An ordinary array for the caller to fill through `*data`.  A complex one
   stays complex until gm_narrowed, whatever is put in it. */
mxArray *gm_new_array(gm_array_type type, gm_size size, void **data);

/* Made real if its imaginary parts are all zero. */
mxArray *gm_narrowed(mxArray *array);

#ifdef __cplusplus
}
#endif

#endif
