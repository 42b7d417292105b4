// Octave's ordinary arrays as the graph sees them, and the reverse.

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

// It lasts as long as `dims`.
gm_size size_of(dim_vector &dims);
dim_vector dims_of(gm_size size);

// Whether a gpudata can stand for it: an array of numbers, logicals or
// characters that is not sparse, diagonal or a permutation.
bool is_full_array(const octave_value &x);

// Of a full array.
gm_array_type type_of(const octave_value &x);

// An empty array, which answers any question about its type.
const octave_value &prototype(gm_array_type type);

// Its elements are not set.  A complex one stays complex, whatever they become.
octave_value new_array(gm_array_type type, gm_size size);

// A reference of its own to the elements of a full array, as this type.  While
// it lasts, Octave copies them before it changes any.
gm_host_array share(const octave_value &x, gm_array_type type);

// The array that `share` or the session's `new_array` made.
octave_value value_of(const gm_host_array &host);

// A stored node for an ordinary full array.
Node new_leaf(const octave_value &x, bool is_gpudata);

// The array itself, or a copy if it shares the memory of a much larger one, as
// A(:, j) does.  Holding that would make the next assignment to A copy it all.
octave_value without_parent(const octave_value &x);

} // namespace gm
