#include "octave/operators.hh"

#include <array>
#include <set>
#include <utility>

#include <octave/ov-typeinfo.h>

#include "octave/elementwise.hh"
#include "octave/matmul.hh"
#include "octave/profile.hh"

extern "C" {
#include "graph/search.h"
}

namespace gm {
namespace {

using Binary = octave_value::binary_op;
using Compound = octave_value::compound_binary_op;
using Unary = octave_value::unary_op;

octave::type_info *all_types;

template <class Op>
octave_value or_by_octave(const octave_value &result, Op op,
                          const octave_value &a, const octave_value &b) {
  return result.is_defined()
             ? result
             : wrap(octave::binary_op(*all_types, op, unwrap(a), unwrap(b)));
}

octave_value apply(Binary op, const octave_value &a, const octave_value &b) {
  const octave_value operands[] = {a, b};
  const RunningOperator running(op);
  const gm_operator own = operator_for(op, operands);
  if (own == GM_OPERATORS)
    return or_by_octave(op == octave_value::op_mul
                            ? multiply(a, Turn::none, b, Turn::none)
                            : octave_value(),
                        op, a, b);
  return elementwise(own, operands, [op](const octave_value *x) {
    return octave::binary_op(*all_types, op, x[0], x[1]);
  });
}

octave_value turned(const octave_value &x, Turn turn) {
  if (turn == Turn::none)
    return x;
  return octave::unary_op(*all_types,
                          turn == Turn::transpose ? octave_value::op_transpose
                                                  : octave_value::op_hermitian,
                          x);
}

// Octave parses A' * B and A' \ B as compound operators.  If either operand of
// a product is a scalar, it is element-wise.
octave_value apply(Compound op, const octave_value &a, const octave_value &b) {
  const Turn turn_a = op == octave_value::op_trans_mul  ? Turn::transpose
                      : op == octave_value::op_herm_mul ? Turn::hermitian
                                                        : Turn::none;
  const Turn turn_b = op == octave_value::op_mul_trans  ? Turn::transpose
                      : op == octave_value::op_mul_herm ? Turn::hermitian
                                                        : Turn::none;
  const bool is_product = turn_a != turn_b;
  const RunningOperator running(is_product ? octave_value::op_mul
                                           : octave_value::op_ldiv);
  if (is_product && (a.numel() == 1 || b.numel() == 1))
    return wrap(octave::binary_op(*all_types, octave_value::op_mul,
                                  turned(a, turn_a), turned(b, turn_b)));
  return or_by_octave(
      is_product ? multiply(a, turn_a, b, turn_b) : octave_value(), op, a, b);
}

octave_value transposed(const octave_value &x, Unary op) {
  const Gpudata &gpudata = *Gpudata::in(x);
  if (gpudata.is_small())
    return wrap(octave::unary_op(*all_types, op, gpudata.values()));
  // An empty array is enough to make Octave raise its error.
  if (x.ndims() > 2)
    return octave::unary_op(
        *all_types, op,
        new_array(type_of(x), {3, std::array<size_t, 3>{}.data()}));
  Array<int> order(dim_vector(1, 2), 0);
  order(0) = 1;
  const octave_value swapped = x.permute(order);
  return op == octave_value::op_hermitian &&
                 gpudata.node()->complexity != GM_REAL
             ? swapped.conj()
             : swapped;
}

octave_value apply(Unary op, const octave_value &x) {
  if (op == octave_value::op_transpose || op == octave_value::op_hermitian)
    return transposed(x, op);
  return elementwise(op == octave_value::op_not     ? GM_OP_NOT
                     : op == octave_value::op_uplus ? GM_OP_UPLUS
                                                    : GM_OP_UMINUS,
                     &x, [op](const octave_value *operand) {
                       return octave::unary_op(*all_types, op, *operand);
                     });
}

// Octave's tables hold plain function pointers, so each operator needs its own
// instantiation.
template <auto op>
octave_value binary(const octave_base_value &a, const octave_base_value &b) {
  return apply(op, borrow(a), borrow(b));
}

template <Unary op> octave_value unary(const octave_base_value &x) {
  return apply(op, borrow(x));
}

// For G++ and G--.  Octave has already ensured that the value is not shared.
template <Binary op> void step(octave_base_value &x) {
  static_cast<Gpudata &>(x).become(apply(op, borrow(x), 1.0));
}

template <class Op, int... ops>
void install_binary(int left, int right, std::integer_sequence<int, ops...>) {
  (all_types->install_binary_op(Op(ops), left, right, binary<Op(ops)>), ...);
}

void install_pair(int left, int right) {
  install_binary<Binary>(
      left, right,
      std::make_integer_sequence<int, octave_value::op_struct_ref>());
  install_binary<Compound>(
      left, right,
      std::make_integer_sequence<int, octave_value::op_el_not_and>());
}

template <Unary... ops> void install_unary(int self) {
  (all_types->install_unary_op(ops, self, unary<ops>), ...);
}

// For A(i) = G, Octave converts A to our type and calls its subsasgn.
void install_assignment_to(int other, int self) {
  all_types->install_pref_assign_conv(other, self, self);
  all_types->install_widening_op(
      other, self, [](const octave_base_value &x) -> octave_base_value * {
        return new Gpudata(octave_value(x.clone()));
      });
}

// Octave has one type for the matrices of each class, and one for its scalars.
std::set<int> full_array_types() {
  std::set<int> ids = {octave_value("", '"').type_id()};
  const size_t scalar[] = {1, 1};
  for (int type = 0; type < GM_CLASSES; type++)
    for (const bool is_complex : {false, true}) {
      ids.insert(prototype({gm_class(type), is_complex}).type_id());
      ids.insert(
          new_array({gm_class(type), is_complex}, {2, scalar}).type_id());
    }
  return ids;
}

octave_value convert(const octave_value &x, gm_operator op,
                     octave_value (octave_value::*stock)() const) {
  const gm_array_type type = type_of(x);
  if (type.part_class == gm_class(op) && !type.is_complex && x.numel() != 1)
    return x;
  return elementwise(op, &x, [stock](const octave_value *operand) {
    return (operand->*stock)();
  });
}

octave_value any_or_all(const Gpudata &x, int dim, bool all) {
  // Octave stops at the first element that decides.
  const bool is_quick = x.is_small() || (x.islogical() && x.has_values());
  Node result = is_quick ? nullptr
                         : try_node(gm_any_or_all, session, x.node(),
                                    dim < 0 ? gm_default_dim(x.node()->size)
                                            : size_t(dim),
                                    all);
  if (result)
    return wrap(std::move(result));
  return wrap(all ? x.values().all(dim) : x.values().any(dim));
}

} // namespace

gm_operator operator_for(Binary op, const octave_value *x) {
  switch (op) {
  case octave_value::op_add:
    return GM_OP_PLUS;
  case octave_value::op_sub:
    return GM_OP_MINUS;
  case octave_value::op_mul:
    return x[0].numel() == 1 || x[1].numel() == 1 ? GM_OP_TIMES : GM_OPERATORS;
  case octave_value::op_div:
    return x[1].numel() == 1 ? GM_OP_RDIVIDE : GM_OPERATORS;
  case octave_value::op_ldiv:
    return x[0].numel() == 1 ? GM_OP_LDIVIDE : GM_OPERATORS;
  case octave_value::op_el_mul:
    return GM_OP_TIMES;
  case octave_value::op_el_div:
    return GM_OP_RDIVIDE;
  case octave_value::op_el_ldiv:
    return GM_OP_LDIVIDE;
  case octave_value::op_el_pow:
    return GM_OP_POWER;
  case octave_value::op_lt:
    return GM_OP_LT;
  case octave_value::op_le:
    return GM_OP_LE;
  case octave_value::op_gt:
    return GM_OP_GT;
  case octave_value::op_ge:
    return GM_OP_GE;
  case octave_value::op_eq:
    return GM_OP_EQ;
  case octave_value::op_ne:
    return GM_OP_NE;
  case octave_value::op_el_and:
    return GM_OP_AND;
  case octave_value::op_el_or:
    return GM_OP_OR;
  default:
    return GM_OPERATORS;
  }
}

gm_operator operator_for(octave_base_value::unary_mapper_t mapper) {
  using Value = octave_base_value;
  static const std::pair<Value::unary_mapper_t, gm_operator> operators[] = {
      {Value::umap_abs, GM_OP_ABS},           {Value::umap_signum, GM_OP_SIGN},
      {Value::umap_floor, GM_OP_FLOOR},       {Value::umap_ceil, GM_OP_CEIL},
      {Value::umap_round, GM_OP_ROUND},       {Value::umap_fix, GM_OP_FIX},
      {Value::umap_sqrt, GM_OP_SQRT},         {Value::umap_exp, GM_OP_EXP},
      {Value::umap_log, GM_OP_LOG},           {Value::umap_log1p, GM_OP_LOG1P},
      {Value::umap_log2, GM_OP_LOG2},         {Value::umap_log10, GM_OP_LOG10},
      {Value::umap_sin, GM_OP_SIN},           {Value::umap_cos, GM_OP_COS},
      {Value::umap_isnan, GM_OP_ISNAN},       {Value::umap_isinf, GM_OP_ISINF},
      {Value::umap_isfinite, GM_OP_ISFINITE}, {Value::umap_real, GM_OP_REAL},
      {Value::umap_tanh, GM_OP_TANH},         {Value::umap_imag, GM_OP_IMAG},
      {Value::umap_conj, GM_OP_CONJ}};
  for (const auto &[own_mapper, op] : operators)
    if (own_mapper == mapper)
      return op;
  return GM_OPERATORS;
}

void install_operators(octave::type_info &types, int self) {
  all_types = &types;
  install_pair(self, self);
  install_unary<octave_value::op_not, octave_value::op_uplus,
                octave_value::op_uminus, octave_value::op_transpose,
                octave_value::op_hermitian>(self);
  types.install_non_const_unary_op(octave_value::op_incr, self,
                                   step<octave_value::op_add>);
  types.install_non_const_unary_op(octave_value::op_decr, self,
                                   step<octave_value::op_sub>);
  for (int other = 0; other < self; other++) {
    install_pair(self, other);
    install_pair(other, self);
  }
  for (const int other : full_array_types())
    install_assignment_to(other, self);
}

octave_value Gpudata::map(unary_mapper_t mapper) const {
  const gm_operator op = operator_for(mapper);
  if (op == GM_OPERATORS)
    return wrap(values().map(mapper));
  const octave_value operand = self();
  return elementwise(
      op, &operand, [mapper](const octave_value *x) { return x->map(mapper); });
}

#define GM_CONVERSION(type, op)                                                \
  octave_value Gpudata::as_##type() const {                                    \
    return convert(self(), op, &octave_value::as_##type);                      \
  }
GM_FOR_EACH_CONVERSION(GM_CONVERSION)

octave_value Gpudata::as_int64() const {
  return wrap(values().as_int64());
}

octave_value Gpudata::as_uint64() const {
  return wrap(values().as_uint64());
}

octave_value Gpudata::any(int dim) const {
  return any_or_all(*this, dim, false);
}

octave_value Gpudata::all(int dim) const {
  return any_or_all(*this, dim, true);
}

bool Gpudata::is_true() const {
  if (has_values() || is_small() || !isreal() || m_node->type > GM_LOGICAL)
    return values().is_true();
  const octave_value column = reshape(dim_vector(numel(), 1));
  return !(!column).any().is_true();
}

} // namespace gm
