#include "octave/overloads.hh"

#include <utility>

#include <octave/interpreter.h>
#include <octave/ov-builtin.h>
#include <octave/ov-fcn-handle.h>
#include <octave/symtab.h>

#include "octave/elementwise.hh"
#include "octave/operators.hh"
#include "octave/rearranging.hh"
#include "octave/redirection.hh"
#include "octave/sums.hh"

extern "C" {
#include "base/system.h"
#include "graph/search.h"
}

namespace gm {
namespace {

octave::interpreter *interpreter;

// The __gpuminmax__ function.  Holding it keeps the searches working after
// `pkg unload`.  It is never destroyed, because that is safe only while Octave
// is running.
octave_value *gateway;

bool has_gpudata(const Values &arguments) {
  for (octave_idx_type k = 0; k < arguments.length(); k++)
    if (Gpudata::in(arguments(k)))
      return true;
  return false;
}

// Applies `op` to the arguments from index `first` on.
Values apply(gm_operator op, const Call &call, int first = 0) {
  const auto count = int(gm_operand_count(op));
  if (call.arguments.length() != first + count || call.outputs > 1)
    return in_octave(call);
  return elementwise(op, &call.arguments(first), [&](const octave_value *x) {
    Values arguments = call.arguments;
    for (int k = 0; k < count; k++)
      arguments(first + k) = x[k];
    return call.original(arguments)(0);
  });
}

template <gm_operator op> Values elementwise_function(const Call &call) {
  return apply(op, call);
}

// Octave's merge does not broadcast, and with a scalar mask it returns one
// operand unchanged.
Values merge(const Call &call) {
  const Values &x = call.arguments;
  if (x.length() != 3 || x(0).numel() == 1)
    return call.original(x);
  for (int k = 1; k < 3; k++)
    if (x(k).numel() != 1 && x(k).dims() != x(0).dims())
      return in_octave(call);
  return apply(GM_OP_MERGE, call);
}

Values bsxfun(const Call &call) {
  const octave_value &function = call.arguments(0);
  const std::string name =
      function.is_function_handle() ? function.fcn_handle_value()->fcn_name()
      : function.is_string() && function.rows() == 1 ? function.string_value()
                                                     : "";
  if (name == "gpumin" || name == "gpumax")
    return apply(name == "gpumin" ? GM_OP_MIN : GM_OP_MAX, call, 1);
  // Octave narrows each complex column to real if it can, which changes a
  // product with Inf.
  const bool is_complex =
      call.arguments.length() == 3 &&
      (call.arguments(1).iscomplex() || call.arguments(2).iscomplex());
  for (int op = GM_OP_PLUS; op <= (is_complex ? GM_OP_MINUS : GM_OP_XOR); op++)
    if (op != GM_OP_POWER && name == gm_operator_name(gm_operator(op)))
      return apply(gm_operator(op), call, 1);
  return in_octave(call);
}

bool is_about_arguments(const octave::execution_exception &failure) {
  const std::string identifier = failure.identifier();
  return identifier.rfind("gpuminmax:invalid-", 0) == 0 ||
         identifier == "gpuminmax:wrong-type";
}

// Runs the search through the gateway.  If the package rejects the arguments,
// the call goes to Octave's function, which either accepts them or raises its
// own error.
Values search(const Call &call) {
  Values arguments = ovl(call.name, call.outputs);
  arguments.append(call.arguments);
  try {
    return interpreter->feval(*gateway, arguments, call.outputs);
  } catch (const octave::execution_exception &failure) {
    if (!is_about_arguments(failure) ||
        !gm_has_room(double(call.arguments(0).byte_size())))
      throw;
    interpreter->recover_from_exception();
  }
  return in_octave(call);
}

// Whether the call is of a real gpudata, with no options other than a
// dimension. `dim` is the index of that argument.
bool is_plain(const Call &call, int dim) {
  const Values &x = call.arguments;
  const Gpudata *array = Gpudata::in(x(0));
  const bool has_dim = x.length() == dim + 1 && x(dim).is_real_scalar() &&
                       x(dim).double_value() <= x(0).ndims() &&
                       (dim == 1 || x(1).isempty());
  return array && (x.length() == 1 || has_dim) && array->isnumeric() &&
         array->isreal();
}

// Leaves a plain call of a small array to Octave's own function, since the
// results are then the same.
Values search_unless_small(const Call &call, int dim) {
  const Gpudata *array = Gpudata::in(call.arguments(0));
  if (array &&
      !(array->is_small() && is_plain(call, dim) && array->has_values()))
    return search(call);
  session->last = GM_OCTAVE;
  return in_octave(call);
}

// A call through the MEX interface takes as long as a kernel launch, so a plain
// reduction goes straight to the graph.  Returns nothing for any other call.
Values reduce_directly(const Call &call, bool largest) {
  const Values &x = call.arguments;
  const Gpudata *array = large_gpudata(x(0));
  if (!array || call.outputs > 2 || !is_plain(call, 2))
    return {};
  gm_node *node = array->node();
  const size_t dim =
      x.length() == 1 ? gm_default_dim(node->size) + 1 : counting_number(x(2));
  gm_criteria criteria = gm_criteria_of_class(node->type, false);
  criteria.largest = largest;
  gm_node *results[2] = {};
  if (dim == 0 ||
      !is_supported(gm_reduce_along(
          session, node, dim - 1, criteria,
          call.outputs == 2 ? GM_WINNERS_AND_INDICES : GM_WINNERS, results)))
    return {};
  Node winners(results[0]), indices(results[1]);
  return indices ? ovl(wrap(std::move(winners)), wrap(std::move(indices)))
                 : ovl(wrap(std::move(winners)));
}

template <gm_operator op> Values extreme(const Call &call) {
  const Values &x = call.arguments;
  if (x.length() == 2 && !x(1).is_string())
    return apply(op, call);
  if (x.length() > 2 && x(2).is_string())
    return search(call);
  const Values results = reduce_directly(call, op == GM_OP_MAX);
  return results.empty() ? search_unless_small(call, 2) : results;
}

Values running_extreme(const Call &call) {
  return search_unless_small(call, 1);
}

// The bitwise functions dispatch on the type id, so they would give wrong
// results without an overload.
constexpr struct {
  const char *name;
  Values (*overload)(const Call &call);
} builtins[] = {{"min", extreme<GM_OP_MIN>},
                {"max", extreme<GM_OP_MAX>},
                {"cummin", running_extreme},
                {"cummax", running_extreme},
                {"hypot", elementwise_function<GM_OP_HYPOT>},
                {"logical", elementwise_function<GM_OP_LOGICAL>},
                {"merge", merge},
                {"bsxfun", bsxfun},
                {"sum", sum},
                {"sumsq", sumsq},
                {"prod", prod},
                {"cumsum", cumsum},
                {"dot", dot},
                {"norm", norm},
                {"nnz", nnz},
                {"mod", elementwise_function<GM_OP_MOD>},
                {"rem", elementwise_function<GM_OP_REM>},
                {"find", find},
                {"cat", cat},
                {"horzcat", horzcat},
                {"vertcat", vertcat},
                {"bitand", in_octave},
                {"bitor", in_octave},
                {"bitxor", in_octave}};

Redirection redirections[std::size(builtins)];

template <size_t k> Values overload(const Values &arguments, int outputs) {
  const auto original = [outputs](const Values &x) {
    return redirections[k].original(x, outputs);
  };
  return has_gpudata(arguments)
             ? builtins[k].overload(
                   {builtins[k].name, arguments, outputs, original})
             : original(arguments);
}

template <size_t... k> void redirect_all(std::index_sequence<k...>) {
  (redirections[k].begin(builtins[k].name, overload<k>), ...);
}

// Only Octave's own `bounds` is overridden, since a user's may mean something
// else.  An empty array with no dimension also goes to Octave's, which has a
// different default dimension for it.
Values bounds(const Values &arguments, int outputs) {
  const octave_value function = function_on_path("bounds");
  const auto original = [&](const Values &x) {
    return interpreter->feval(function, x, outputs);
  };
  const bool is_empty_alone = arguments.length() == 1 && arguments(0).isempty();
  return Gpudata::in(arguments(0)) && !is_empty_alone &&
                 function.function_value()->is_system_fcn_file()
             ? search({"bounds", arguments, outputs, original})
             : original(arguments);
}

Values repmat_method(const Values &arguments, int outputs) {
  const octave_value function = function_on_path("repmat");
  if (outputs <= 1 && function.function_value()->is_system_fcn_file())
    if (const octave_value tiled = repmat(arguments); tiled.is_defined())
      return ovl(tiled);
  return interpreter->feval(function, arguments, outputs);
}

// cast (x, "like", G) gives a gpudata.
Values cast_method(const Values &arguments, int outputs) {
  Values results =
      interpreter->feval(function_on_path("cast"), arguments, outputs);
  if (arguments.length() == 3 && Gpudata::in(arguments(2)) && !results.empty())
    results(0) = wrap(results(0));
  return results;
}

// Unwraps the arguments, and passes them to whichever `gather` is on the path.
Values gather(const Values &arguments, int outputs) {
  const octave_value function =
      interpreter->get_symbol_table().find_function("gather");
  return function.is_defined()
             ? interpreter->feval(function, unwrapped(arguments), outputs)
             : unwrapped(arguments);
}

struct Method : octave_builtin {
  using octave_builtin::octave_builtin;
  // This lets a function handle find the method too.
  bool is_legacy_method(const std::string &) const override { return true; }
};

} // namespace

octave_value function_on_path(const char *name) {
  const octave_value found =
      interpreter->get_symbol_table().find_function(name);
  if (found.is_undefined())
    error_with_id("Octave:undefined-function", "'%s' undefined", name);
  return found;
}

// Octave caches a method once it has found it among the builtins, and keeps a
// locked one through `clear all`.
void install_method(const char *name, octave_builtin::fcn function) {
  octave::symbol_table &symbols = interpreter->get_symbol_table();
  const octave_value before = symbols.find_built_in_function(name);
  auto *method = new Method(function, name);
  method->lock();
  symbols.install_built_in_function(name, method);
  for (int type = 0; type < GM_CLASSES; type++) {
    const std::string class_name =
        prototype({gm_class(type), false}).class_name();
    method->push_dispatch_class(class_name);
    symbols.find_method(name, class_name);
  }
  symbols.install_built_in_function(name, before);
}

void install_type() {
  release_dropped_nodes();
  if (Gpudata::is_registered())
    return;
  interpreter = octave::interpreter::the_interpreter();
  octave::type_info &types = interpreter->get_type_info();
  if (types.lookup_type("gpudata").is_defined())
    gm_raise(GM_INVALID_CALL,
             "another copy of the package is loaded; restart Octave");
  gateway = new octave_value(function_on_path("__gpuminmax__"));
  redirect_all(std::make_index_sequence<std::size(builtins)>());
  install_method("bounds", bounds);
  install_method("cast", cast_method);
  install_method("repmat", repmat_method);
  install_method("gather", gather);
  install_operators(types, Gpudata::register_type(types));
}

} // namespace gm
