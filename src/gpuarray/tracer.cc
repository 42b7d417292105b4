#include "gpuarray/tracer.hh"

#include <octave/interpreter.h>
#include <octave/ov-typeinfo.h>
#include <octave/unwind-prot.h>

#include "octave/call.hh"
#include "octave/operators.hh"

namespace gm {
namespace {

using Binary = octave_value::binary_op;

Path *running_path;

// Only the debugger can take a tracer out of the function.
Path &path() {
  if (!running_path)
    error("this value stood for an element while arrayfun traced a function");
  return *running_path;
}

[[noreturn]] void refuse_value() {
  error("it uses an element in brackets, a range, a subscript, or a function "
        "that is not accelerated");
}

class Tracer final : public octave_base_value {
public:
  Tracer(gm_class type, Scalar own) : scalar(own), m_type(type) {}

  static inline int s_type_id = -1;
  int type_id() const override { return s_type_id; }
  std::string type_name() const override { return "traced scalar"; }
  octave_base_value *clone() const override {
    return new Tracer(m_type, scalar);
  }

#define GM_BY_CLASS(name)                                                      \
  auto name() const->decltype(octave_base_value::name()) override {            \
    return prototype({m_type, false}).name();                                  \
  }
  // clang-format off
  GM_BY_CLASS(class_name) GM_BY_CLASS(builtin_type) GM_BY_CLASS(isnumeric)
  GM_BY_CLASS(isfloat) GM_BY_CLASS(isinteger) GM_BY_CLASS(islogical)
  GM_BY_CLASS(is_double_type) GM_BY_CLASS(is_single_type)
  GM_BY_CLASS(is_int8_type) GM_BY_CLASS(is_uint8_type)
  GM_BY_CLASS(is_int16_type) GM_BY_CLASS(is_uint16_type)
  GM_BY_CLASS(is_int32_type) GM_BY_CLASS(is_uint32_type)

  bool is_defined() const override { return true; }
  bool is_constant() const override { return true; }
  bool is_scalar_type() const override { return true; }
  dim_vector dims() const override { return {1, 1}; }
  // clang-format on
#undef GM_BY_CLASS

  bool isreal() const override {
    return !iscomplex();
  }
  bool iscomplex() const override {
    if (running_path)
      running_path->require_real(scalar);
    return false;
  }
  bool is_true() const override {
    return path().decide(scalar);
  }

  double double_value(bool) const override {
    refuse_value();
  }
  NDArray array_value(bool) const override {
    refuse_value();
  }
  octave::idx_vector index_vector(bool) const override {
    refuse_value();
  }

  // Octave's own code applies these to scalars, as in any (x(:) < 0).
  octave_value any(int) const override {
    if (!islogical())
      error("any and all are accelerated only for logicals");
    return borrow(*this);
  }
  octave_value all(int dim) const override {
    return any(dim);
  }
  octave_value reshape(const dim_vector &to) const override {
    return to == dims() ? borrow(*this) : octave_base_value::reshape(to);
  }
  using octave_base_value::subsref;
  octave_value_list subsref(const std::string &type,
                            const std::list<octave_value_list> &subscripts,
                            int) override {
    const octave_value_list &first = subscripts.front();
    if (type != "(" || first.length() != 1 ||
        !(first(0).is_magic_colon() || counting_number(first(0)) == 1))
      error("it indexes an element");
    return borrow(*this);
  }

  octave_value map(Mapper mapper) const override {
    const gm_operator op = operator_for(mapper);
    return of(op == GM_OPERATORS
                  ? path().map(mapper, get_umap_name(mapper), scalar)
                  : path().apply(op, scalar));
  }

#define GM_CONVERSION(type, op)                                                \
  octave_value as_##type() const override {                                    \
    return of(path().apply(op, scalar));                                       \
  }
  GM_FOR_EACH_CONVERSION(GM_CONVERSION)
#undef GM_CONVERSION

  static octave_value of(Scalar result) {
    return new Tracer(path().trace.type(result.term), result);
  }

  Scalar scalar;

private:
  const gm_class m_type;
};

bool is_tracer(const octave_value &x) {
  return x.type_id() == Tracer::s_type_id;
}

Scalar scalar_of(const octave_value &x) {
  if (is_tracer(x))
    return static_cast<const Tracer &>(x.get_rep()).scalar;
  if (x.numel() != 1)
    error("it uses or returns a value that is no scalar");
  if (!is_traceable(x))
    error("it uses or returns a %s", x.type_name().c_str());
  return {path().trace.constant(type_of(x).part_class, x.double_value())};
}

template <Binary op>
octave_value binary(const octave_base_value &a, const octave_base_value &b) {
  const octave_value x[] = {borrow(a), borrow(b)};
  const Scalar first = scalar_of(x[0]), second = scalar_of(x[1]);
  const gm_operator own =
      op == octave_value::op_pow ? GM_OP_POWER : operator_for(op, x);
  return Tracer::of(path().apply(own, first, second));
}

template <gm_operator op> octave_value unary(const octave_base_value &x) {
  return Tracer::of(path().apply(op, scalar_of(borrow(x))));
}

octave_value transposed(const octave_base_value &x) {
  return borrow(x);
}

// For x++ and x--.  Octave has already ensured that the value is not shared.
template <gm_operator op> void step(octave_base_value &x) {
  auto &tracer = static_cast<Tracer &>(x);
  if (tracer.islogical())
    error("it increments a logical");
  tracer.scalar = path().apply(op, tracer.scalar, scalar_of(1.0));
}

template <int... ops>
void install_pair(octave::type_info &types, int left, int right,
                  std::integer_sequence<int, ops...>) {
  (types.install_binary_op(Binary(ops), left, right, binary<Binary(ops)>), ...);
}

void register_type(octave::type_info &types) {
  const int self = Tracer::s_type_id =
      types.register_type("traced scalar", "double", new Tracer(GM_DOUBLE, {}));
  // op_struct_ref follows the last binary operator.
  const auto all =
      std::make_integer_sequence<int, octave_value::op_struct_ref>();
  install_pair(types, self, self, all);
  for (int other = 0; other < self; other++) {
    install_pair(types, self, other, all);
    install_pair(types, other, self, all);
  }
  types.install_unary_op(octave_value::op_not, self, unary<GM_OP_NOT>);
  types.install_unary_op(octave_value::op_uplus, self, unary<GM_OP_UPLUS>);
  types.install_unary_op(octave_value::op_uminus, self, unary<GM_OP_UMINUS>);
  types.install_unary_op(octave_value::op_transpose, self, transposed);
  types.install_unary_op(octave_value::op_hermitian, self, transposed);
  types.install_non_const_unary_op(octave_value::op_incr, self,
                                   step<GM_OP_PLUS>);
  types.install_non_const_unary_op(octave_value::op_decr, self,
                                   step<GM_OP_MINUS>);
}

constexpr gm_operator builtins[] = {GM_OP_MIN, GM_OP_MAX,   GM_OP_MOD,
                                    GM_OP_REM, GM_OP_HYPOT, GM_OP_LOGICAL};
Redirection redirections[std::size(builtins)];

template <size_t k>
octave_value_list call_builtin(const octave_value_list &x, int outputs) {
  const auto count = int(gm_operand_count(builtins[k]));
  if (x.length() != count || outputs > 1 ||
      !(is_tracer(x(0)) || is_tracer(x(count - 1))))
    return redirections[k].original(x, outputs);
  const Scalar first = scalar_of(x(0));
  return Tracer::of(path().apply(builtins[k], first,
                                 count == 2 ? scalar_of(x(1)) : Scalar{}));
}

template <size_t... k> void redirect_all(std::index_sequence<k...>) {
  (redirections[k].begin(gm_operator_name(builtins[k]), call_builtin<k>), ...);
}

} // namespace

// An error on a path must not start the debugger, since perhaps no element
// takes that path.
Tracing::Tracing() {
  octave::interpreter &interpreter = *octave::interpreter::the_interpreter();
  if (running_path)
    throw Untraceable{"another function is being traced"};
  if (Tracer::s_type_id < 0)
    register_type(interpreter.get_type_info());
  redirect_all(std::make_index_sequence<std::size(builtins)>());
  m_debug_on_error = interpreter.get_error_system().debug_on_error(false);
}

Tracing::~Tracing() {
  octave::interpreter::the_interpreter()->get_error_system().debug_on_error(
      m_debug_on_error);
  for (Redirection &redirection : redirections)
    redirection.end();
}

octave_value Tracing::tracer(const Trace &trace, Term term) const {
  return new Tracer(trace.type(term), {term});
}

std::vector<Term> Tracing::run(Path &own, const octave_value &function,
                               const octave_value_list &arguments,
                               int outputs) const {
  const octave::unwind_protect_var<Path *> running(running_path, &own);
  const octave_value_list results =
      octave::interpreter::the_interpreter()->feval(function, arguments,
                                                    outputs);
  std::vector<Term> terms;
  for (int k = 0; k < std::max(outputs, 1); k++) {
    if (k >= results.length() || results(k).is_undefined())
      error("it does not return every output");
    terms.push_back(own.require_real(scalar_of(results(k))));
  }
  return terms;
}

} // namespace gm
