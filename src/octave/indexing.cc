// Indexing, reshaping and permuting a gpudata.  The graph makes a view unless
// the result is small and the values are on the host.

#include <octave/lo-array-errwarn.h>

#include "octave/gpudata.hh"
#include "octave/subscripts.hh"

extern "C" {
#include "graph/scheduler.h"
#include "graph/views.h"
}

namespace gm {
namespace {

bool is_quicker_in_octave(double result_elements) {
  return result_elements <= 1 || gm_is_small(session, result_elements);
}

// An upper bound on the number of selected elements, found without converting
// the subscripts.  Any string is assumed to be ":".
double max_picked(const octave_value_list &subscripts, const Gpudata &array) {
  const auto count = int(subscripts.length());
  double elements = 1;
  for (int k = 0; k < count; k++) {
    const octave_value &subscript = subscripts(k);
    elements *= double(subscript.is_magic_colon() || subscript.is_string()
                           ? indexed_extent(array.dims(), k, count)
                           : subscript.numel());
  }
  return elements;
}

// Returns an empty vector unless `order` is a permutation of at least `rank`
// dimensions.
std::vector<size_t> checked_order(const Array<int> &order, bool inverse,
                                  int rank) {
  const auto count = size_t(order.numel());
  std::vector<size_t> forward(count), backward(count, count);
  for (size_t k = 0; k < count; k++) {
    forward[k] = size_t(order(octave_idx_type(k)));
    if (forward[k] >= count || backward[forward[k]] != count)
      return {};
    backward[forward[k]] = k;
  }
  if (count < size_t(rank))
    return {};
  return inverse ? backward : forward;
}

} // namespace

octave_value Gpudata::do_index_op(const octave_value_list &given,
                                  bool may_resize) {
  const auto in_octave = [&] {
    return wrap(array().do_index_op(given, may_resize));
  };
  if (given.empty() || may_resize || numel() == 0 ||
      (has_values() && is_quicker_in_octave(max_picked(given, *this))))
    return in_octave();

  Subscripts subscripts(given, dims(), Subscripts::Keep::masks_and_indices);
  if (const size_t k = subscripts.first_outside(); k < subscripts.count())
    octave::err_index_out_of_range(int(subscripts.count()), int(k) + 1,
                                   subscripts.index[k].extent(0),
                                   subscripts.extent[k], dims());
  const double elements = subscripts.elements();
  if (has_values() && is_quicker_in_octave(elements))
    return in_octave();
  dim_vector result = subscripts.result_dims(dims());
  if (elements == 0)
    return wrap(is_string() ? octave_value(charNDArray(result), quote())
                            : like_real().resize(result));
  return wrap(new_node(gm_index, session, node(), subscripts.for_graph().data(),
                       subscripts.count(), size_of(result)),
              quote());
}

octave_value Gpudata::subsref(const std::string &type,
                              const std::list<octave_value_list> &subscripts) {
  if (type[0] != '(') // which is an error for any array
    return octave_value(like().clone()).subsref(type, subscripts);
  return do_index_op(subscripts.front(), false).next_subsref(type, subscripts);
}

octave_value Gpudata::reshape(const dim_vector &dims) const {
  dim_vector wanted = dims;
  if (is_small() || wanted.numel() != numel())
    return wrap(values().reshape(dims));
  return wrap(new_node(gm_reshape, node(), size_of(wanted)), quote());
}

// As in Octave, a 2-D array is unchanged, and a vector along a higher dimension
// becomes a column.
octave_value Gpudata::squeeze() const {
  if (is_small())
    return wrap(values().squeeze());
  const dim_vector before = dims();
  dim_vector after = dim_vector::alloc(before.ndims());
  int rank = 0;
  for (int dim = 0; dim < before.ndims(); dim++) {
    after(dim) = 1;
    if (before(dim) != 1 || before.ndims() == 2)
      after(rank++) = before(dim);
  }
  after.chop_trailing_singletons();
  return reshape(after);
}

octave_value Gpudata::permute(const Array<int> &given, bool inverse) const {
  if (is_small())
    return wrap(values().permute(given, inverse));
  const gm_size before = node()->size;
  const std::vector<size_t> order =
      checked_order(given, inverse, int(before.rank));
  std::vector<size_t> extents(std::max(order.size(), before.rank), 0);
  // An empty array is enough to make Octave raise its error.
  if (order.empty())
    return NDArray(dims_of({before.rank, extents.data()}))
        .permute(Array<octave_idx_type>(given), inverse);
  for (size_t dim = 0; dim < order.size(); dim++)
    extents[dim] = gm_extent(before, order[dim]);
  return wrap(new_node(gm_permute, session, node(), order.data(),
                       gm_size{extents.size(), extents.data()}),
              quote());
}

} // namespace gm
