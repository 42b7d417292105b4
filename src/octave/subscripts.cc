#include "octave/subscripts.hh"

#include <octave/lo-array-errwarn.h>

namespace gm {

// dim_vector::redim would do, but it multiplies in 32 bits on Octave 7.
octave_idx_type indexed_extent(const dim_vector &array, int k, int count) {
  octave_idx_type extent = 1;
  for (int dim = k; dim < array.ndims() && (dim == k || k == count - 1); dim++)
    extent *= array(dim);
  return extent;
}

Subscripts::Subscripts(const octave_value_list &given,
                       const dim_vector &array) {
  const auto rank = int(given.length());
  index.reserve(rank);
  extent.reserve(rank);
  for (int k = 0; k < rank; k++)
    try {
      index.push_back(given(k).index_vector());
      extent.push_back(indexed_extent(array, k, rank));
    } catch (octave::index_exception &failure) {
      failure.set_pos_if_unset(rank, k + 1);
      throw;
    }
}

size_t Subscripts::first_outside() const {
  size_t k = 0;
  while (k < count() && index[k].extent(extent[k]) == extent[k])
    k++;
  return k;
}

double Subscripts::elements() const {
  double product = 1;
  for (size_t k = 0; k < count(); k++)
    product *= double(length(k));
  return product;
}

// With one subscript, a vector indexed by a vector keeps its orientation.
// Otherwise the result has the size of the subscript.
dim_vector Subscripts::result_dims(const dim_vector &array) const {
  if (count() == 1) {
    if (index[0].is_colon())
      return {extent[0], 1};
    const dim_vector dims = index[0].orig_dimensions();
    return array.is_nd_vector() && dims.is_nd_vector()
               ? array.make_nd_vector(length(0))
               : dims;
  }
  dim_vector dims = dim_vector::alloc(int(count()));
  for (size_t k = 0; k < count(); k++)
    dims(int(k)) = length(k);
  dims.chop_trailing_singletons();
  return dims;
}

} // namespace gm
