// Assignment to elements of a gpudata.  Octave ensures beforehand that the
// value is not shared, so it may be changed in place.

#include "octave/elementwise.hh"
#include "octave/subscripts.hh"

extern "C" {
#include "graph/assign.h"
#include "graph/elementwise.h"
#include "graph/views.h"
}

namespace gm {
namespace {

// More elements than this are assigned on the host.
constexpr double max_device_assignment = 1 << 16;

// Has Octave assign `x` into an array of zeros, to learn how it is converted.
octave_value assigned_to_zeros(gm_class type, const dim_vector &dims,
                               const octave_value_list &subscripts,
                               const octave_value &x) {
  octave_value sample = prototype({type, false}).resize(dims, true);
  sample.assign(octave_value::op_asn_eq, "(", {subscripts}, x);
  return sample;
}

// The values that an assignment would write into an array of this class, in
// order.  Raises Octave's error if the sizes do not conform.  The array of
// zeros has an extra row, because Octave has different class rules for a
// scalar.
octave_value as_assigned(gm_class type, const Subscripts &subscripts,
                         const octave_value &x) {
  const auto count = int(subscripts.count());
  dim_vector dims = dim_vector(1, 1).redim(count);
  octave_value_list whole;
  for (int k = 0; k < count; k++) {
    dims(k) = subscripts.length(k) + (k == 0);
    whole(k) = octave::idx_vector(0, subscripts.length(k));
  }
  return assigned_to_zeros(type, dims, whole, x).index_op(whole);
}

// The linear positions that the subscripts select, in the order in which Octave
// assigns to them.
std::vector<size_t> positions_of(const Subscripts &subscripts) {
  std::vector<size_t> positions{0};
  for (size_t k = subscripts.count(); k-- > 0;) {
    std::vector<size_t> finer;
    for (const size_t outer : positions)
      subscripts.index[k].loop(subscripts.extent[k], [&](octave_idx_type at) {
        finer.push_back(outer * size_t(subscripts.extent[k]) + size_t(at));
      });
    positions = std::move(finer);
  }
  return positions;
}

// The first position, and one past the last, that subscripts may reach.
std::pair<size_t, size_t> span_of(const Subscripts &subscripts) {
  size_t first = 0, last = 0;
  for (size_t k = subscripts.count(); k-- > 0;) {
    const octave::idx_vector &index = subscripts.index[k];
    const octave_idx_type extent = subscripts.extent[k];
    octave_idx_type lowest = extent - 1, highest = 0;
    index.loop(extent, [&](octave_idx_type at) {
      lowest = std::min(lowest, at);
      highest = std::max(highest, at);
    });
    first = first * size_t(extent) + size_t(std::min(lowest, highest));
    last = last * size_t(extent) + size_t(highest);
  }
  return {first, last + 1};
}

} // namespace

// Expresses G(mask) = x, for a real scalar x, as a lazy element-wise select.
// Returns an undefined value for any other assignment, or one that changes the
// class.
octave_value Gpudata::assign_where(const octave_value &mask,
                                   const octave_value &x) const {
  if (is_small() || !mask.islogical() || mask.numel() != numel() ||
      !is_operand(mask) || x.numel() != 1 || !is_full_array(x) || x.iscomplex())
    return {};
  const gm_class type = node()->type;
  const gm_class given = type_of(x).part_class;
  if (type > GM_LOGICAL || (given != type && given != GM_DOUBLE && iscomplex()))
    return {};
  boolNDArray first(dim_vector(1, 2), false);
  first(0) = true;
  const octave_value sample = assigned_to_zeros(type, {1, 2}, ovl(first), x);
  if (type_of(sample).part_class != type)
    return {};
  const Node where = new_node(gm_reshape, operand_of(mask).get(), m_node->size);
  const Node number = operand_of(sample.fast_elem_extract(0));
  gm_node *const operands[] = {where.get(), number.get(), m_node.get()};
  return wrap(new_node(gm_elementwise, session, GM_OP_ASSIGN_WHERE, operands));
}

// Returns false if the assignment is left to the host: one that is large, or
// that changes the size or the type.
bool Gpudata::assign_on_device(const octave_value_list &given,
                               const octave_value &x) {
  if (given.empty() || x.isempty() || !is_full_array(x) || is_small())
    return false;
  const Subscripts subscripts(given, dims());
  if (subscripts.first_outside() < subscripts.count() ||
      subscripts.elements() == 0 ||
      subscripts.elements() > max_device_assignment)
    return false;
  const gm_array_type type = {m_node->type, iscomplex()};
  const octave_value values = as_assigned(type.part_class, subscripts, x);
  if (type_of(values).part_class != type.part_class ||
      values.iscomplex() > type.is_complex || (type.is_complex && !x.isfloat()))
    return false;
  const gm_host_array shared = share(values, type);
  const std::unique_ptr<void, void (*)(void *)> owner(shared.owner,
                                                      shared.release);
  const std::vector<size_t> positions = positions_of(subscripts);
  gm_node *assigned = nullptr;
  const gm_status status =
      gm_assign_on_device(session, m_node.get(), positions.data(),
                          positions.size(), shared.data, &assigned);
  if (status == GM_UNSUPPORTED)
    return false;
  gm_require(status);
  m_node.reset(assigned);
  return true;
}

// The node is kept if it has a copy on a device that can be brought up to date.
void Gpudata::assign_on_host(const std::string &type,
                             const std::list<octave_value_list> &subscripts,
                             const octave_value &x) {
  values();
  bool survives = false;
  if (m_node)
    gm_require(gm_begin_host_assignment(session, m_node.get(), &survives));
  Node node = std::move(m_node);
  if (!survives)
    node.reset();
  m_values.assign(octave_value::op_asn_eq, type, subscripts, x);
  if (!node || !is_full_array(m_values))
    return;
  dim_vector after = m_values.dims();
  const gm_array_type now = type_of(m_values);
  if (now.part_class != node->type ||
      now.is_complex != node->buffer.type.is_complex ||
      !gm_is_same_size(size_of(after), node->size) || x.isempty())
    return;
  const auto [first, end] = span_of({subscripts.front(), after});
  gm_end_host_assignment(node.get(), share(m_values, now), first, end);
  m_node = std::move(node);
}

octave_value Gpudata::subsasgn(const std::string &type,
                               const std::list<octave_value_list> &subscripts,
                               const octave_value &given) {
  const octave_value &x = unwrap(given);
  const octave_value_list &first = subscripts.front();
  if (type == "(" && first.length() == 1)
    if (octave_value result = assign_where(first(0), x); result.is_defined())
      return result;
  if (type != "(" || has_values() || !assign_on_device(first, x))
    assign_on_host(type, subscripts, x);
  return !m_has_values || (m_values.numel() != 1 && is_full_array(m_values))
             ? self()
             : m_values;
}

} // namespace gm
