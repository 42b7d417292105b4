// Reading the subscripts of an indexing or an assignment.

#pragma once

#include <vector>

#include "octave/arrays.hh"

namespace gm {

// The extent that subscript `k` of `count` runs over.  The last takes in all
// further dimensions.
octave_idx_type indexed_extent(const dim_vector &array, int k, int count);

struct Subscripts {
  // Raises Octave's error for one that is no valid index.  There is at least
  // one.
  Subscripts(const octave_value_list &given, const dim_vector &array);

  size_t count() const { return index.size(); }
  octave_idx_type length(size_t k) const { return index[k].length(extent[k]); }

  // The number of the first that reaches past its extent, or the count.
  size_t first_outside() const;

  // How many elements they pick.
  double elements() const;

  // Of the result of indexing an array of size `array`.
  dim_vector result_dims(const dim_vector &array) const;

  std::vector<octave::idx_vector> index;
  std::vector<octave_idx_type> extent;
};

} // namespace gm
