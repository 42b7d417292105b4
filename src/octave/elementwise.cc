#include "octave/elementwise.hh"

#include <octave/lo-array-errwarn.h>

#include "octave/operand_cache.hh"

extern "C" {
#include "graph/elementwise.h"
#include "graph/scheduler.h"
}

namespace gm {
namespace {

// An upper bound on the number of elements in the result, or 0 if an operand is
// empty.
double max_elements(const octave_value *operands, size_t count) {
  double product = 1;
  for (size_t k = 0; k < count; k++)
    product *= double(operands[k].numel());
  if (count == 1 || product == 0 || gm_is_small(session, product))
    return product;
  dim_vector result = operands[0].dims();
  for (size_t k = 1; k < count; k++) {
    const dim_vector dims = operands[k].dims();
    result.resize(std::max(result.ndims(), dims.ndims()), 1);
    for (int dim = 0; dim < dims.ndims(); dim++)
      result(dim) = std::max(result(dim), dims(dim));
  }
  return gm_size_count(size_of(result));
}

bool is_for_graph(const octave_value *operands, size_t count) {
  const double elements = max_elements(operands, count);
  return elements > 1 && !gm_is_small(session, elements) &&
         std::all_of(operands, operands + count, is_operand);
}

// Raises Octave's own error without downloading the operands.  Two short rows
// trigger the error, and the real sizes are then substituted in its message.
void raise_nonconformant(const octave_value *operands, const Node *nodes,
                         const Stock &stock) {
  const dim_vector rows[] = {{1, 2}, {1, 3}};
  octave_value samples[2];
  for (size_t k = 0; k < 2; k++)
    samples[k] = prototype({nodes[k]->type, false}).resize(rows[k], true);
  try {
    stock(samples);
  } catch (const octave::execution_exception &failure) {
    std::string message = failure.message();
    // The size that comes later in the message is replaced first, so that the
    // position of the other stays valid.
    const size_t at[] = {message.find(rows[0].str()),
                         message.find(rows[1].str())};
    for (const size_t k : {at[1] > at[0], at[1] < at[0]})
      if (at[k] < message.size())
        message.replace(at[k], rows[k].str().size(), operands[k].dims().str());
    error_with_id(failure.identifier().c_str(), "%s", message.c_str());
  }
}

// Returns an undefined value if Octave must compute the result.
octave_value in_graph(gm_operator op, const octave_value *operands,
                      const Stock &stock) {
  const size_t count = gm_operand_count(op);
  Node nodes[GM_MAX_OPERANDS];
  gm_node *borrowed[GM_MAX_OPERANDS] = {};
  for (size_t k = 0; k < count; k++)
    borrowed[k] = (nodes[k] = operand_of(operands[k])).get();
  gm_node *result = nullptr;
  const gm_status status = gm_elementwise(session, op, borrowed, &result);
  if (status == GM_NAN_AS_TRUTH)
    octave::err_nan_to_logical_conversion();
  if (status == GM_NONCONFORMANT && count == 2)
    raise_nonconformant(operands, nodes, stock);
  if (status == GM_UNSUPPORTED || status == GM_NONCONFORMANT)
    return {};
  gm_require(status);
  return wrap(Node(result));
}

} // namespace

Node node_of(const octave_value &x) {
  const Gpudata *gpudata = Gpudata::in(x);
  return gpudata ? Node(gm_retain(gpudata->node()))
                 : remembered(new_leaf(without_parent(x), false));
}

Node operand_of(const octave_value &x) {
  if (x.numel() == 1 && type_of(x).part_class <= GM_LOGICAL) {
    const Complex number = x.iscomplex() ? x.complex_value() : x.double_value();
    // A constant node with a zero imaginary part is real, so it cannot
    // represent complex (1, 0).
    if (!x.iscomplex() || number.imag() != 0)
      return new_node(gm_new_constant, type_of(x).part_class, number.real(),
                      number.imag());
  }
  return node_of(x);
}

octave_value elementwise(gm_operator op, const octave_value *operands,
                         const Stock &stock) {
  const size_t count = gm_operand_count(op);
  if (is_for_graph(operands, count))
    if (octave_value result = in_graph(op, operands, stock);
        result.is_defined())
      return result;
  octave_value ordinary[GM_MAX_OPERANDS];
  for (size_t k = 0; k < count; k++)
    ordinary[k] = unwrap(operands[k]);
  return wrap(stock(ordinary));
}

} // namespace gm
