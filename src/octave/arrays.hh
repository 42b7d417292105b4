// Conversions between Octave's ordinary arrays and the graph's types, sizes and
// host arrays.  Elements are shared rather than copied wherever possible.

#pragma once

#include <memory>

#include <octave/oct.h>

#include "octave/errors.h"

extern "C" {
#include "graph/node.h"
#include "runtime/session.h"
}

namespace gm {

// The one session, which the gateway provides.
extern gm_session *session;

struct NodeReleaser {
  void operator()(gm_node *node) const { gm_release(node); }
};
using Node = std::unique_ptr<gm_node, NodeReleaser>;

// Calls a function of the graph whose last argument receives a new node.
template <class Function, class... Arguments>
Node new_node(Function function, Arguments... arguments) {
  gm_node *node = nullptr;
  gm_require(function(arguments..., &node));
  return Node(node);
}

// Raises any error but GM_UNSUPPORTED, which leaves the work to Octave.
inline bool is_supported(gm_status status) {
  if (status != GM_UNSUPPORTED)
    gm_require(status);
  return status == GM_OK;
}

// As new_node, but returns null for GM_UNSUPPORTED.
template <class Function, class... Arguments>
Node try_node(Function function, Arguments... arguments) {
  gm_node *node = nullptr;
  return Node(is_supported(function(arguments..., &node)) ? node : nullptr);
}

// The result points into `dims`, and is valid only while `dims` is.
gm_size size_of(dim_vector &dims);
dim_vector dims_of(gm_size size);

// Whether a gpudata can represent `x`: an array of numbers, logicals or
// characters that is not sparse, diagonal or a permutation.
bool is_full_array(const octave_value &x);

// `x` must be a full array.
gm_array_type type_of(const octave_value &x);

// An empty array of this type, for answering queries such as class and isreal.
const octave_value &prototype(gm_array_type type);

// An uninitialized array.  A complex one stays complex, whatever is written to
// it.
octave_value new_array(gm_array_type type, gm_size size);

// Call this just before dropping a reference to a full array.  If that is the
// last one and the array is large, a later new_array may reuse its memory.
void recycle(const octave_value &x);

// A new reference to the elements of a full array, converted to `type` if
// necessary.  While it exists, Octave copies the elements before changing any.
gm_host_array share(const octave_value &x, gm_array_type type);

// Whether anything else holds the elements of an array that `share` made.
bool is_shared(const gm_host_array &host);

// The array that `share` or the session's `new_array` made.
octave_value value_of(const gm_host_array &host);

// A stored node for an ordinary full array.
Node new_leaf(const octave_value &x, bool is_gpudata);

// Returns `x`, or a copy if `x` shares the memory of a much larger array, as
// A(:, j) does.  Holding on to such a slice would make the next assignment to A
// copy all of A.
octave_value without_parent(const octave_value &x);

} // namespace gm
