// Assignment to elements of a gpudata.  Octave ensures beforehand that the
// value is not shared, so it may be changed in place.

#include "octave/elementwise.hh"
#include "octave/subscripts.hh"

extern "C" {
#include "graph/assign.h"
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/views.h"
}

namespace gm {
namespace {

// Has Octave assign `x` into an array of zeros, to learn how it is converted.
octave_value assigned_to_zeros(gm_class type, const dim_vector &dims,
                               const octave_value_list &subscripts,
                               const octave_value &x) {
  octave_value sample = prototype({type, false}).resize(dims, true);
  sample.assign(octave_value::op_asn_eq, "(", {subscripts}, x);
  return sample;
}

// The values that an assignment would write into an array of this class, in
// order, or one value for all.  The array of zeros has an extra row, because
// Octave has different class rules for a scalar.
octave_value as_assigned(gm_class type, const Subscripts &subscripts,
                         const octave_value &x) {
  const auto count = int(subscripts.count());
  dim_vector dims = dim_vector(1, 1).redim(count);
  octave_value_list whole;
  for (int k = 0; k < count; k++) {
    const octave_idx_type length = x.numel() == 1 ? 1 : subscripts.length(k);
    dims(k) = length + (k == 0);
    whole(k) = octave::idx_vector(0, length);
  }
  return assigned_to_zeros(type, dims, whole, x).index_op(whole);
}

// Whether `x` has one value for each selected element, or one for all.  With
// several subscripts, the extents other than 1 must agree in order.
bool conforms(const Subscripts &subscripts, const octave_value &x) {
  if (x.numel() == 1 || subscripts.count() == 1)
    return x.numel() == 1 || x.numel() == subscripts.length(0);
  dim_vector selected = dim_vector::alloc(int(subscripts.count()));
  for (size_t k = 0; k < subscripts.count(); k++)
    selected(int(k)) = subscripts.length(k);
  dim_vector given = x.dims();
  selected.chop_all_singletons();
  given.chop_all_singletons();
  return selected == given;
}

// The node of the values in `type`, or null if the assignment would change that
// type.  Octave converts values that are on the host, by its rules for
// assignment.
Node values_to_assign(gm_array_type type, const Subscripts &subscripts,
                      const octave_value &x) {
  const gm_array_type given = type_of(x);
  if (given.is_complex > type.is_complex || (type.is_complex && !x.isfloat()))
    return nullptr;
  if (given.part_class == type.part_class &&
      given.is_complex == type.is_complex)
    return node_of(x);
  if (const Gpudata *lazy = Gpudata::in(x); lazy && !lazy->has_values()) {
    if (type.is_complex || type.part_class >= GM_LOGICAL)
      return nullptr;
    const octave_value sample = assigned_to_zeros(
        type.part_class, {1, 3}, ovl(octave::idx_vector(0, 2)),
        prototype(given).resize({1, 2}, true));
    return type_of(sample).part_class == type.part_class
               ? try_node(gm_new_converted, lazy->node(), type.part_class)
               : nullptr;
  }
  const octave_value values =
      as_assigned(type.part_class, subscripts, unwrap(x));
  if (type_of(values).part_class != type.part_class)
    return nullptr;
  dim_vector dims = values.dims();
  return new_node(gm_new_leaf, type, size_of(dims), share(values, type), false);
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
  Node where = operand_of(mask);
  if (!gm_is_same_size(where->size, m_node->size))
    where = new_node(gm_reshape, where.get(), m_node->size);
  const Node number = operand_of(sample.fast_elem_extract(0));
  gm_node *const operands[] = {where.get(), number.get(), m_node.get()};
  return wrap(new_node(gm_elementwise, session, GM_OP_ASSIGN_WHERE, operands));
}

// Returns false if the assignment is left to the host, as it is if it would
// fail, or change the size or the type.
bool Gpudata::assign_on_device(const octave_value_list &given,
                               const octave_value &x) {
  const Gpudata *other = in(x);
  if (given.empty() || x.isempty() || !is_operand(x) || is_small() ||
      !session->runtime.gpu->has_devices() ||
      (has_values() && (!other || other->has_values())))
    return false;
  // Only a mask is sure to select no element twice.
  Subscripts subscripts(given, dims(), Subscripts::Keep::masks);
  if (subscripts.first_outside() < subscripts.count() ||
      subscripts.elements() == 0 || !conforms(subscripts, x) ||
      (x.numel() > 1 && subscripts.has_repeats()))
    return false;
  const Node values =
      values_to_assign({node()->type, iscomplex()}, subscripts, x);
  Node assigned = values ? try_node(gm_assign_on_device, session, node(),
                                    subscripts.for_graph().data(),
                                    subscripts.count(), values.get())
                         : nullptr;
  if (assigned)
    become(new Gpudata(Node(gm_retain(assigned.get())), quote()));
  return bool(assigned);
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
  const octave_value &x = given.numel() == 1 ? unwrap(given) : given;
  const octave_value_list &first = subscripts.front();
  if (type == "(" && first.length() == 1)
    if (octave_value result = assign_where(first(0), x); result.is_defined())
      return result;
  if (type != "(" || !assign_on_device(first, x))
    assign_on_host(type, subscripts, unwrap(x));
  return !m_has_values || (m_values.numel() != 1 && is_full_array(m_values))
             ? self()
             : m_values;
}

} // namespace gm
