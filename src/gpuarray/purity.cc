#include "gpuarray/purity.hh"

#include <set>

#include <octave/interpreter.h>
#include <octave/load-path.h>
#include <octave/ov-builtin.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>
#include <octave/pt-walk.h>
#include <octave/unwind-prot.h>

#include "gpuarray/trace.hh"

namespace gm {
namespace {

using namespace octave;
using Names = std::set<std::string>;

// Octave's own functions that are pure.  Any other M-file is judged by its
// code.  Those that a tracer does not support still serve for other numbers.
const Names &pure_functions() {
  static const Names names = {
      // Arithmetic and logic
      "plus", "minus", "times", "mtimes", "rdivide", "mrdivide", "ldivide",
      "power", "mpower", "uminus", "uplus", "eq", "ne", "lt", "le", "gt", "ge",
      "and", "or", "not", "xor", "min", "max", "mod", "rem", "hypot", "merge",
      "ifelse", "sum", "prod", "any", "all",
      // Mappers
      "abs", "sign", "floor", "ceil", "round", "fix", "sqrt", "cbrt", "exp",
      "expm1", "log", "log1p", "log2", "log10", "sin", "cos", "tan", "asin",
      "acos", "atan", "atan2", "sinh", "cosh", "tanh", "asinh", "acosh",
      "atanh", "erf", "erfc", "erfcx", "erfinv", "erfcinv", "gamma", "lgamma",
      "gammaln", "real", "imag", "conj", "isnan", "isinf", "isfinite",
      // Classes
      "double", "single", "logical", "int8", "int16", "int32", "int64", "uint8",
      "uint16", "uint32", "uint64", "class", "isa", "isnumeric", "isfloat",
      "isinteger", "islogical", "ischar", "isreal", "iscomplex",
      // Constants
      "pi", "e", "i", "j", "Inf", "inf", "NaN", "nan", "NA", "eps", "realmax",
      "realmin", "intmax", "intmin", "flintmax", "true", "false", "zeros",
      "ones",
      // Arguments and sizes
      "nargin", "nargout", "deal", "size", "numel", "length", "end", "isempty",
      "isscalar", "isvector", "isrow", "iscolumn", "ismatrix", "ndims",
      "size_equal", "isstruct", "iscell", "issparse", "isobject", "exist",
      "narginchk", "isfield", "strcmp", "strcmpi",
      // Arrays of constants
      "reshape", "horzcat", "vertcat", "cumsum", "find", "sort", "lookup",
      "struct",
      // Errors
      "error", "assert", "sprintf", "print_usage"};
  return names;
}

symbol_table &symbols() {
  return interpreter::the_interpreter()->get_symbol_table();
}

// Collects the names in the body of one function.
class Walker : public tree_walker {
public:
  Names identifiers, variables = {"varargin", "varargout"}, handles;
  bool has_while = false;

  void visit_identifier(tree_identifier &identifier) override {
    identifiers.insert(identifier.name());
  }
  void visit_fcn_handle(tree_fcn_handle &handle) override {
    handles.insert(handle.name());
  }
  void visit_anon_fcn_handle(tree_anon_fcn_handle &handle) override {
    visit_parameters(handle.parameter_list());
    handle.expression()->accept(*this);
  }
  void visit_parameters(tree_parameter_list *parameters) {
    if (parameters)
      for (tree_decl_elt *parameter : *parameters) {
        variables.insert(parameter->name());
        if (parameter->expression())
          parameter->expression()->accept(*this);
      }
  }

  void visit_simple_assignment(tree_simple_assignment &assignment) override {
    variables.insert(assignment.left_hand_side()->name());
    tree_walker::visit_simple_assignment(assignment);
  }
  void visit_multi_assignment(tree_multi_assignment &assignment) override {
    for (tree_expression *target : *assignment.left_hand_side())
      variables.insert(target->name());
    tree_walker::visit_multi_assignment(assignment);
  }
  void visit_simple_for_command(tree_simple_for_command &loop) override {
    variables.insert(loop.left_hand_side()->name());
    tree_walker::visit_simple_for_command(loop);
  }

  void visit_while_command(tree_while_command &loop) override {
    has_while = true;
    tree_walker::visit_while_command(loop);
  }
  void visit_do_until_command(tree_do_until_command &loop) override {
    has_while = true;
    tree_walker::visit_do_until_command(loop);
  }

  // These return nothing to print.
  static bool is_silent_call(tree_expression &expression) {
    static const Names silent = {"error",   "warning", "disp",     "printf",
                                 "fprintf", "assert",  "narginchk"};
    return expression.is_index_expression() && silent.count(expression.name());
  }
  void visit_statement(tree_statement &statement) override {
    tree_expression *expression = statement.expression();
    if (expression && expression->print_result() &&
        !is_silent_call(*expression))
      throw Untraceable{"a statement has no semicolon, and prints"};
    tree_walker::visit_statement(statement);
  }
  void visit_decl_command(tree_decl_command &command) override {
    throw Untraceable{"it has a " + command.name() + " variable"};
  }
  // These would see the errors that end a path.
  void visit_try_catch_command(tree_try_catch_command &) override {
    throw Untraceable{"it has a try block"};
  }
  void visit_unwind_protect_command(tree_unwind_protect_command &) override {
    throw Untraceable{"it has an unwind_protect block"};
  }
};

// Follows values and calls to every function that they can reach.
class Checker {
public:
  // A variable's name is suspect too, since it calls the function of that name
  // wherever it has no value.  It is cleared only if it is a pure function's.
  Names suspect, cleared;
  bool has_while = false;

  void check_value(const octave_value &x);

private:
  std::set<const octave_function *> m_seen;

  void check_body(octave_user_function &function, const Names &captured);
  void check_function(const std::string &name, const octave_value &found);
  void check_identifier(const std::string &name, const symbol_scope &scope,
                        bool is_variable);
};

// A method of an ordinary class, as in a folder @double, hides any function of
// its name.  A name with a dot is that of a method, or is in a package.
void refuse_methods(const std::string &name) {
  bool is_method = name.find('.') != std::string::npos;
  for (const std::string &owner :
       interpreter::the_interpreter()->get_load_path().overloads(name))
    is_method |=
        std::count(btyp_class_name, btyp_class_name + btyp_unknown, owner) > 0;
  if (is_method)
    throw Untraceable{"it calls " + name};
}

// A name that is undefined can only raise an error.
void Checker::check_function(const std::string &name,
                             const octave_value &found) {
  refuse_methods(name);
  if (found.is_undefined())
    return;
  const octave_function &function = *found.function_value();
  if ((function.is_builtin_function() || function.is_system_fcn_file()) &&
      pure_functions().count(name))
    return;
  if (!function.is_user_function())
    throw Untraceable{"it calls " + name};
  try {
    check_body(*found.user_function_value(), {});
  } catch (const Untraceable &) {
    if (function.is_system_fcn_file())
      throw Untraceable{"it calls " + name};
    throw;
  }
}

// A subfunction or a private function cannot be guarded, since Octave looks for
// those first.  Looking for any other is slow if there is none, so it is not
// done for a variable.
void Checker::check_identifier(const std::string &name,
                               const symbol_scope &scope, bool is_variable) {
  refuse_methods(name);
  const octave_value scoped = symbols().find_scoped_function(name, scope);
  if (scoped.is_defined())
    return check_function(name, scoped);
  suspect.insert(name);
  if (is_variable && pure_functions().count(name) == 0)
    return;
  const octave_value found = symbols().find_function(name, scope);
  try {
    check_function(name, found);
    cleared.insert(name);
  } catch (const Untraceable &) {
    // For the user's own function, the reason says more than its name would.
    if (found.is_user_function() &&
        !found.function_value()->is_system_fcn_file())
      throw;
  }
}

void Checker::check_body(octave_user_function &function,
                         const Names &captured) {
  if (m_seen.count(&function) > 0 || !function.body())
    return;
  if (function.is_nested_function())
    throw Untraceable{"it is a nested function"};
  Walker walker;
  walker.visit_parameters(function.parameter_list());
  for (tree_statement *statement : *function.body())
    if (function.is_anonymous_function())
      statement->expression()->accept(walker);
    else
      statement->accept(walker);

  // A function that fails is not remembered, so that it fails each time.
  m_seen.insert(&function);
  unwind_action forget([&] { m_seen.erase(&function); });
  for (const std::string &name : walker.handles)
    check_function(name, symbols().find_function(name, function.scope()));
  for (const std::string &name : walker.identifiers)
    check_identifier(name, function.scope(),
                     walker.variables.count(name) + captured.count(name) > 0);
  forget.discard();
  has_while |= walker.has_while;
}

void Checker::check_value(const octave_value &x) {
  if (x.is_function_handle()) {
    octave_fcn_handle &handle = *x.fcn_handle_value();
    if (!handle.is_anonymous()) {
      // A handle holds only a function that has a file.
      const octave_value held = handle.fcn_val();
      return check_function(handle.fcn_name(),
                            held.is_defined()
                                ? held
                                : symbols().find_function(handle.fcn_name()));
    }
    // The first workspace has the captured variables.
    const octave_value captured = handle.workspace().cell_value()(0);
    const std::list<std::string> names =
        captured.scalar_map_value().fieldnames().std_list();
    check_value(captured);
    check_body(*handle.user_function_value(), {names.begin(), names.end()});
  } else if (x.iscell()) {
    const Cell cell = x.cell_value();
    for (octave_idx_type k = 0; k < cell.numel(); k++)
      check_value(cell(k));
  } else if (x.isstruct()) {
    const octave_map map = x.map_value();
    for (octave_idx_type k = 0; k < map.nfields(); k++)
      check_value(map.contents(k));
  } else if (!x.isnumeric() && !x.islogical() && !x.is_string()) {
    throw Untraceable{"it uses an object of class " + x.class_name()};
  }
}

octave_value_list refuse_call(interpreter &running, const octave_value_list &,
                              int) {
  error("it calls %s",
        running.get_evaluator().current_function()->name().c_str());
}

} // namespace

// A command-line function hides both a builtin and a file of the same name.
PurityGuard::PurityGuard(const octave_value_list &values) {
  Checker checker;
  for (octave_idx_type k = 0; k < values.length(); k++)
    checker.check_value(values(k));
  m_has_while = checker.has_while;
  for (const std::string &name : checker.suspect)
    if (checker.cleared.count(name) == 0) {
      m_replaced[name] = symbols().find_cmdline_function(name);
      symbols().install_cmdline_function(name,
                                         new octave_builtin(refuse_call, name));
    }
}

PurityGuard::~PurityGuard() {
  for (const auto &[name, function] : m_replaced)
    symbols().install_cmdline_function(name, function);
}

} // namespace gm
