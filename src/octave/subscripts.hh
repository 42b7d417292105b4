// Converts the subscripts of an indexing or an assignment to index vectors.  It
// also works out their bounds and the result's size by Octave's rules, without
// touching the array's values.

#pragma once

#include <vector>

#include "octave/arrays.hh"

namespace gm {

// The extent that subscript `k` of `count` ranges over.  The last subscript
// spans all the remaining dimensions.
octave_idx_type indexed_extent(const dim_vector &array, int k, int count);

struct Subscripts {
  // Raises Octave's error for an invalid subscript.  `given` must not be empty.
  Subscripts(const octave_value_list &given, const dim_vector &array);

  size_t count() const { return index.size(); }
  octave_idx_type length(size_t k) const { return index[k].length(extent[k]); }

  // The index of the first subscript that is out of bounds, or `count ()`.
  size_t first_outside() const;

  // The number of elements that the subscripts select.
  double elements() const;

  // The size of the result of indexing an array of size `array`.
  dim_vector result_dims(const dim_vector &array) const;

  std::vector<octave::idx_vector> index;
  std::vector<octave_idx_type> extent;
};

} // namespace gm
