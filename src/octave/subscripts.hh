// Converts the subscripts of an indexing or an assignment for the graph.  It
// also works out their bounds and the result's size by Octave's rules, without
// touching the array's values.

#pragma once

#include <vector>

#include "octave/arrays.hh"

extern "C" {
#include "graph/views.h"
}

namespace gm {

// The extent that subscript `k` of `count` ranges over.  The last subscript
// spans all the remaining dimensions.
octave_idx_type indexed_extent(const dim_vector &array, int k, int count);

struct Subscripts {
  // Which large gpudata subscripts become lists without visiting the host.
  enum class Keep { none, masks, masks_and_indices };

  // Raises Octave's error for an invalid subscript.  `given` must not be empty.
  Subscripts(const octave_value_list &given, const dim_vector &array,
             Keep keep = Keep::none);

  size_t count() const { return index.size(); }
  octave_idx_type length(size_t k) const {
    return lists[k] ? octave_idx_type(lists[k]->elements)
                    : index[k].length(extent[k]);
  }

  // The index of the first subscript that is out of bounds, or `count ()`.
  size_t first_outside() const;

  // The number of elements that the subscripts select.
  double elements() const;

  // The size of the result of indexing an array of size `array`.
  dim_vector result_dims(const dim_vector &array) const;

  // Whether some element is selected twice.  A list from a node is assumed to
  // have no repeats.
  bool has_repeats() const;

  // Nothing may be empty or out of bounds.  The result points into `lists`.
  std::vector<gm_subscript> for_graph();

  // A subscript is either a list of the graph or, if that is null, an index.
  std::vector<Node> lists;
  std::vector<octave::idx_vector> index;
  std::vector<octave_idx_type> extent;
  dim_vector first_dims; // of the first subscript, or of what its mask selects
};

} // namespace gm
