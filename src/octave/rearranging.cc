#include "octave/rearranging.hh"

#include <octave/Array-util.h>
#include <octave/unwind-prot.h>

#include "octave/elementwise.hh"

extern "C" {
#include "base/system.h"
#include "graph/assign.h"
#include "graph/find.h"
#include "graph/scheduler.h"
#include "graph/search.h"
}

namespace gm {
namespace {

// Octave tiles fewer ordinary elements than this as fast as the CPU engine.
constexpr double min_ordinary_tiling = 1 << 18;

// A result with more dimensions than this is left to Octave.
constexpr size_t max_rank = 64;

bool can_join(const octave_value &x, const octave_value &first, size_t dim) {
  if (!is_operand(x) || x.isempty() || x.is_string() || x.iscomplex() ||
      x.builtin_type() != first.builtin_type())
    return false;
  dim_vector sizes[] = {x.dims(), first.dims()};
  for (size_t k = 0; k < size_t(std::max(x.ndims(), first.ndims())); k++)
    if (k != dim &&
        gm_extent(size_of(sizes[0]), k) != gm_extent(size_of(sizes[1]), k))
      return false;
  return true;
}

// Joins the arguments from index `first` on.  Each is a task of its own, so
// they must be large on average.
Values concatenate(const Call &call, size_t dim, int first) {
  const Values &x = call.arguments;
  const auto count = size_t(x.length() - first);
  double elements = 0;
  for (int k = first; k < x.length(); k++) {
    if (!can_join(x(k), x(first), dim))
      return in_octave(call);
    elements += double(x(k).numel());
  }
  if (count < 2 || call.outputs > 1 || dim >= max_rank ||
      gm_is_small(session, elements / double(count)))
    return in_octave(call);
  std::vector<Node> nodes;
  std::vector<gm_node *> borrowed;
  for (int k = first; k < x.length(); k++)
    borrowed.push_back(nodes.emplace_back(node_of(x(k))).get());
  std::vector<size_t> extents(std::max(nodes[0]->size.rank, dim + 1));
  for (size_t k = 0; k < extents.size(); k++)
    extents[k] = k == dim ? 0 : gm_extent(nodes[0]->size, k);
  for (const Node &node : nodes)
    extents[dim] += gm_extent(node->size, dim);
  return ovl(wrap(new_node(gm_concatenate, session, borrowed.data(), count, dim,
                           gm_size{extents.size(), extents.data()})));
}

} // namespace

std::vector<size_t> counts_of(const Values &x) {
  std::vector<size_t> counts;
  if (x.length() == 1 && x(0).numel() > 1) {
    if (!x(0).is_double_type() || !is_full_array(x(0)) || x(0).iscomplex() ||
        x(0).ndims() > 2 || x(0).rows() > 1)
      return {};
    const NDArray row = x(0).array_value();
    for (octave_idx_type k = 0; k < row.numel(); k++)
      counts.push_back(counting_number(row(k)));
  } else {
    for (int k = 0; k < x.length(); k++)
      counts.push_back(x(k).is_double_type() ? counting_number(x(k)) : 0);
  }
  if (counts.size() == 1)
    counts.push_back(counts[0]);
  if (counts.size() > max_rank ||
      std::count(counts.begin(), counts.end(), 0) > 0)
    return {};
  return counts;
}

Values cat(const Call &call) {
  const size_t dim = counting_number(call.arguments(0));
  return dim > 0 ? concatenate(call, dim - 1, 1) : in_octave(call);
}

Values horzcat(const Call &call) {
  return concatenate(call, 1, 0);
}

Values vertcat(const Call &call) {
  return concatenate(call, 0, 0);
}

// Where the graph declines, Octave still needs only the mask, which is smaller
// than the values.
Values find(const Call &call) {
  const Values &x = call.arguments;
  const Gpudata *array = large_gpudata(x(0));
  const double limit = x.length() == 1   ? INFINITY
                       : x.length() == 2 ? double(counting_number(x(1)))
                                         : 0;
  const Node mask =
      array && !array->has_values() && limit > 0 && call.outputs <= 2
          ? try_node(gm_new_nonzero, session, array->node())
          : nullptr;
  if (!mask)
    return in_octave(call);
  Node indices = try_node(gm_find, session, mask.get(), limit);
  if (!indices) {
    Values with_mask = x;
    with_mask(0) = wrap(Node(gm_retain(mask.get())));
    return in_octave({call.name, with_mask, call.outputs, call.original});
  }
  const auto count = octave_idx_type(indices->elements);
  const bool is_row = x(0).rows() == 1 && x(0).dims().ndims() == 2;
  const octave_value found =
      wrap(std::move(indices))
          .reshape(is_row ? dim_vector(1, count) : dim_vector(count, 1));
  if (call.outputs < 2)
    return ovl(found);
  const dim_vector matrix(x(0).rows(), x(0).numel() / x(0).rows());
  const Array<octave::idx_vector> subscripts =
      ind2sub(matrix, found.index_vector());
  return ovl(wrap(octave_value(subscripts(0), false)),
             wrap(octave_value(subscripts(1), false)));
}

// An ordinary array that is tiled is usually about to meet a gpudata, and
// Octave's single thread would take longer over it than the search that
// follows.
octave_value repmat(const Values &x) {
  if (x.length() < 2 || !is_operand(x(0)) || x(0).numel() < 2 ||
      x(0).is_string())
    return {};
  std::vector<size_t> extents = counts_of(x.slice(1, x.length() - 1));
  if (extents.empty())
    return {};
  const dim_vector dims = x(0).dims();
  extents.resize(std::max(extents.size(), size_t(dims.ndims())), 1);
  const double elements =
      gm_size_count({extents.size(), extents.data()}) * double(x(0).numel());
  const bool is_ordinary = !Gpudata::in(x(0));
  if (elements > GM_MAX_ELEMENTS || gm_is_small(session, elements) ||
      (is_ordinary &&
       (elements < min_ordinary_tiling || !gm_is_small(session, 0) ||
        !gm_has_room(elements * double(gm_type_bytes(type_of(x(0))))))))
    return {};
  for (int dim = 0; dim < dims.ndims(); dim++)
    extents[size_t(dim)] *= size_t(dims(dim));
  const octave::unwind_protect_var<gm_backend_name> last(session->last);
  const octave_value tiled =
      wrap(new_node(gm_repeat, session, node_of(x(0)).get(),
                    gm_size{extents.size(), extents.data()}));
  return is_ordinary ? unwrap(tiled) : tiled;
}

} // namespace gm
