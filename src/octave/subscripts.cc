#include "octave/subscripts.hh"

#include <octave/lo-array-errwarn.h>

#include "octave/gpudata.hh"

extern "C" {
#include "graph/find.h"
}

namespace gm {
namespace {

gm_node *node_to_keep(const octave_value &subscript, Subscripts::Keep keep) {
  const Gpudata *gpudata = Gpudata::in(subscript);
  const bool is_wanted =
      keep == Subscripts::Keep::masks_and_indices ||
      (keep == Subscripts::Keep::masks && subscript.islogical());
  return gpudata && is_wanted && !gpudata->is_small() && !gpudata->has_values()
             ? gpudata->node()
             : nullptr;
}

bool is_evenly_spaced(octave::idx_vector &index, size_t count) {
  if (index.is_colon() || index.is_range() || count <= 2)
    return true;
  const octave_idx_type *positions = index.raw();
  for (size_t k = 2; k < count; k++)
    if (positions[k] - positions[k - 1] != positions[1] - positions[0])
      return false;
  return true;
}

Node new_list(octave::idx_vector &index, size_t count) {
  const size_t row[] = {1, count};
  const octave_value doubles = new_array({GM_DOUBLE, false}, {2, row});
  std::copy_n(
      index.raw(), count,
      static_cast<double *>(const_cast<void *>(doubles.mex_get_data())));
  return new_leaf(doubles, false);
}

} // namespace

// dim_vector::redim would do, but it multiplies in 32 bits on Octave 7.
octave_idx_type indexed_extent(const dim_vector &array, int k, int count) {
  octave_idx_type extent = 1;
  for (int dim = k; dim < array.ndims() && (dim == k || k == count - 1); dim++)
    extent *= array(dim);
  return extent;
}

Subscripts::Subscripts(const octave_value_list &given, const dim_vector &array,
                       Keep keep) {
  const auto rank = int(given.length());
  lists.resize(rank);
  index.reserve(rank);
  extent.reserve(rank);
  for (int k = 0; k < rank; k++)
    try {
      extent.push_back(indexed_extent(array, k, rank));
      if (gm_node *node = node_to_keep(given(k), keep))
        lists[k] =
            try_node(gm_subscript_list, session, node, size_t(extent[k]));
      index.push_back(lists[k] ? octave::idx_vector::colon
                               : given(k).index_vector());
    } catch (octave::index_exception &failure) {
      failure.set_pos_if_unset(rank, k + 1);
      throw;
    }
  if (rank > 1 || (index[0].is_colon() && !lists[0]))
    return;
  first_dims = lists[0] ? given(0).dims() : index[0].orig_dimensions();
  if (lists[0] && given(0).islogical())
    first_dims = first_dims.make_nd_vector(length(0));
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
    if (index[0].is_colon() && !lists[0])
      return {extent[0], 1};
    return array.is_nd_vector() && first_dims.is_nd_vector()
               ? array.make_nd_vector(length(0))
               : first_dims;
  }
  dim_vector dims = dim_vector::alloc(int(count()));
  for (size_t k = 0; k < count(); k++)
    dims(int(k)) = length(k);
  dims.chop_trailing_singletons();
  return dims;
}

bool Subscripts::has_repeats() const {
  for (size_t k = 0; k < count(); k++)
    if (length(k) > 1 && !index[k].is_colon() &&
        index[k].sorted(true).length(extent[k]) < length(k))
      return true;
  return false;
}

std::vector<gm_subscript> Subscripts::for_graph() {
  std::vector<gm_subscript> translated;
  for (size_t k = 0; k < count(); k++) {
    octave::idx_vector own = index[k];
    const auto length = size_t(this->length(k));
    if (!lists[k] && !is_evenly_spaced(own, length))
      lists[k] = new_list(own, length);
    translated.push_back({size_t(extent[k]), length, size_t(own(0)),
                          length > 1 ? own(1) - own(0) : 1, lists[k].get()});
  }
  return translated;
}

} // namespace gm
