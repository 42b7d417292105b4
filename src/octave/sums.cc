#include "octave/sums.hh"

#include "octave/elementwise.hh"

extern "C" {
#include "graph/elementwise.h"
#include "graph/inference.h"
#include "graph/sums.h"
#include "graph/views.h"
}

namespace gm {
namespace {

// The zero-based dimension that argument `k` gives, or the default one if there
// is no such argument.  Returns SIZE_MAX for any other form of the call.
size_t dim_of(const Values &x, int k, const gm_node *node) {
  if (x.length() == k)
    return gm_default_dim(node->size);
  const size_t dim = x.length() == k + 1 ? counting_number(x(k)) : 0;
  return dim >= 1 && dim <= node->size.rank ? dim - 1 : SIZE_MAX;
}

// The class of a sum of integers or logicals depends on the function and on the
// version of Octave, so the function is tried on a sample.
gm_class class_of_result(const Call &call, gm_class type) {
  if (type <= GM_SINGLE)
    return type;
  const octave_value sample = prototype({type, false}).resize({2, 1}, true);
  return type_of(call.original(ovl(sample))(0)).part_class;
}

Values accumulate(const Call &call, gm_accumulation kind, bool squares) {
  const Gpudata *array = large_gpudata(call.arguments(0));
  if (!array || call.outputs > 1 ||
      array->node()->type > (squares ? GM_SINGLE : GM_LOGICAL))
    return in_octave(call);
  gm_node *node = array->node();
  // Octave's mean asks for a sum in double.
  const Values &x = call.arguments;
  const octave_value &last = x(x.length() - 1);
  const bool in_double = kind == GM_SUM && !squares && last.is_string() &&
                         last.ndims() == 2 && last.rows() == 1 &&
                         last.string_value() == "double";
  const size_t dim = dim_of(x.slice(0, x.length() - in_double), 1, node);
  const gm_class type =
      in_double ? GM_DOUBLE : class_of_result(call, node->type);
  if (dim == SIZE_MAX || type > GM_SINGLE)
    return in_octave(call);
  const Node terms = squares ? new_node(gm_squared_moduli, session, node)
                             : Node(gm_retain(node));
  return or_in_octave(
      try_node(gm_accumulate_along, session, kind, terms.get(), type, dim),
      call);
}

bool is_real_float(const octave_value &x) {
  return is_operand(x) && x.isfloat() && x.isreal();
}

// The `p` of a norm that treats the array as a list of elements, and otherwise
// 0.
double order_of_norm(const Values &x) {
  const bool is_vector = x(0).dims().isvector();
  if (x.length() == 1)
    return is_vector ? 2 : 0;
  if (x.length() > 2 || x(0).ndims() > 2)
    return 0;
  if (x(1).is_string()) {
    const std::string name = x(1).rows() == 1 ? x(1).string_value() : "";
    return name == "fro"                                   ? 2
           : is_vector && (name == "inf" || name == "Inf") ? INFINITY
                                                           : 0;
  }
  const double p =
      x(1).is_real_scalar() && x(1).is_double_type() ? x(1).double_value() : 0;
  return is_vector && (p == 1 || p == 2 || p == INFINITY) ? p : 0;
}

} // namespace

Values sum(const Call &call) {
  return accumulate(call, GM_SUM, false);
}

Values sumsq(const Call &call) {
  return accumulate(call, GM_SUM, true);
}

Values prod(const Call &call) {
  return accumulate(call, GM_PRODUCT, false);
}

Values cumsum(const Call &call) {
  return accumulate(call, GM_RUNNING_SUM, false);
}

// Two vectors may differ in orientation if no dimension is given.
Values dot(const Call &call) {
  const Values &x = call.arguments;
  if (x.length() < 2 || call.outputs > 1 || !is_real_float(x(0)) ||
      !is_real_float(x(1)) || !(large_gpudata(x(0)) || large_gpudata(x(1))))
    return in_octave(call);
  const bool are_vectors = x.length() == 2 && x(0).dims().isvector() &&
                           x(1).dims().isvector() &&
                           x(0).numel() == x(1).numel();
  const Node a = operand_of(x(0));
  const size_t dim = dim_of(x, 2, a.get());
  if (dim == SIZE_MAX || (!are_vectors && x(0).dims() != x(1).dims()))
    return in_octave(call);
  const Node b = new_node(gm_reshape, operand_of(x(1)).get(), a->size);
  gm_node *const factors[] = {a.get(), b.get()};
  const Node terms = new_node(gm_elementwise, session, GM_OP_TIMES, factors);
  return or_in_octave(try_node(gm_sum_in_any_order, session, terms.get(), dim),
                      call);
}

Values norm(const Call &call) {
  const Gpudata *array = large_gpudata(call.arguments(0));
  const double p = array && array->isfloat() && call.outputs <= 1
                       ? order_of_norm(call.arguments)
                       : 0;
  double value;
  if (p == 0 || !is_supported(gm_norm(session, array->node(), p, &value)))
    return in_octave(call);
  return array->is_single_type() ? ovl(float(value)) : ovl(value);
}

Values nnz(const Call &call) {
  const Gpudata *array = large_gpudata(call.arguments(0));
  double count;
  return array && call.arguments.length() == 1 && call.outputs <= 1 &&
                 is_supported(gm_count_nonzero(session, array->node(), &count))
             ? ovl(count)
             : in_octave(call);
}

} // namespace gm
