#include "gpuarray/purity.hh"

#include <set>

#include <octave/interpreter.h>
#include <octave/ov-fcn-handle.h>
#include <octave/ov-usr-fcn.h>
#include <octave/pt-all.h>
#include <octave/pt-walk.h>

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
      "isscalar", "isfield", "strcmp", "strcmpi",
      // Errors
      "error", "print_usage"};
  return names;
}

// Follows values and calls to every function that they can reach.
class Checker {
public:
  void check_value(const octave_value &x);
  void check_name(const std::string &name, const symbol_scope &scope);

private:
  std::set<const octave_function *> m_seen;

  void check_function(const std::string &name, const octave_value &found);
  void check_body(octave_user_function &function, const Names &captured);
};

// Walks the body of one function.  A name is a variable only where it is sure
// to have been assigned, since anywhere else it may call a function.
class Walker : public tree_walker {
public:
  Walker(Checker &checker, const symbol_scope &scope, Names variables)
      : m_checker(checker), m_scope(scope), m_variables(std::move(variables)) {}

  void visit_identifier(tree_identifier &identifier) override {
    if (m_variables.count(identifier.name()) == 0)
      check_name(identifier.name());
  }
  void visit_fcn_handle(tree_fcn_handle &handle) override {
    check_name(handle.name());
  }
  void visit_anon_fcn_handle(tree_anon_fcn_handle &handle) override {
    Walker inner = inner_walker();
    inner.define(handle.parameter_list());
    handle.expression()->accept(inner);
  }

  void visit_simple_assignment(tree_simple_assignment &assignment) override {
    assignment.right_hand_side()->accept(*this);
    assign(*assignment.left_hand_side());
  }
  void visit_multi_assignment(tree_multi_assignment &assignment) override {
    assignment.right_hand_side()->accept(*this);
    for (tree_expression *target : *assignment.left_hand_side())
      assign(*target);
  }

  void visit_if_command_list(tree_if_command_list &clauses) override {
    walk_alternatives(clauses, clauses.back()->is_else_clause());
  }
  void visit_switch_case_list(tree_switch_case_list &cases) override {
    walk_alternatives(cases, !cases.empty() && cases.back()->is_default_case());
  }
  void visit_simple_for_command(tree_simple_for_command &loop) override {
    loop.control_expr()->accept(*this);
    Walker body = inner_walker();
    body.assign(*loop.left_hand_side());
    if (loop.body())
      loop.body()->accept(body);
  }
  void visit_while_command(tree_while_command &loop) override {
    inner_walker().tree_walker::visit_while_command(loop);
  }
  void visit_do_until_command(tree_do_until_command &loop) override {
    inner_walker().tree_walker::visit_do_until_command(loop);
  }

  void visit_statement(tree_statement &statement) override {
    tree_expression *expression = statement.expression();
    if (expression && expression->print_result() &&
        !(expression->is_index_expression() && expression->name() == "error"))
      throw Untraceable{"a statement has no semicolon, and prints"};
    tree_walker::visit_statement(statement);
  }
  void visit_decl_command(tree_decl_command &command) override {
    throw Untraceable{"it has a " + command.name() + " variable"};
  }
  // These would see the errors by which a tracer refuses an operation.
  void visit_try_catch_command(tree_try_catch_command &) override {
    throw Untraceable{"it has a try block"};
  }
  void visit_unwind_protect_command(tree_unwind_protect_command &) override {
    throw Untraceable{"it has an unwind_protect block"};
  }

  void define(tree_parameter_list *parameters) {
    if (!parameters)
      return;
    for (tree_decl_elt *parameter : *parameters) {
      if (parameter->expression())
        parameter->expression()->accept(*this);
      m_variables.insert(parameter->name());
    }
    if (parameters->takes_varargs())
      m_variables.insert("varargin");
  }

private:
  Checker &m_checker;
  symbol_scope m_scope;
  Names m_variables;

  // For code that may not run, so that what it assigns is kept apart.
  Walker inner_walker() const {
    return Walker(m_checker, m_scope, m_variables);
  }

  void check_name(const std::string &name) {
    m_checker.check_name(name, m_scope);
  }

  void assign(tree_expression &target) {
    m_variables.insert(target.name());
    target.accept(*this);
  }

  // Afterwards the variables are those that every alternative assigned.
  template <class List> void walk_alternatives(List &list, bool has_default) {
    Names common = m_variables;
    for (auto *alternative : list) {
      Walker branch = inner_walker();
      alternative->accept(branch);
      if (has_default && alternative == list.front())
        common = branch.m_variables;
      for (auto name = common.begin(); name != common.end();)
        name = branch.m_variables.count(*name) ? std::next(name)
                                               : common.erase(name);
    }
    m_variables = common;
  }
};

void Checker::check_body(octave_user_function &function,
                         const Names &captured) {
  if (!m_seen.insert(&function).second || !function.body())
    return;
  if (function.is_nested_function())
    throw Untraceable{"it is a nested function"};
  Walker walker(*this, function.scope(), captured);
  walker.define(function.parameter_list());
  for (tree_statement *statement : *function.body())
    if (function.is_anonymous_function())
      statement->expression()->accept(walker);
    else
      statement->accept(walker);
}

// A name that is undefined can only raise an error.
void Checker::check_function(const std::string &name,
                             const octave_value &found) {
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

// A name with a dot is that of a method, or of a function in a package.
void Checker::check_name(const std::string &name, const symbol_scope &scope) {
  if (name.find('.') != std::string::npos)
    throw Untraceable{"it calls " + name};
  check_function(
      name, interpreter::the_interpreter()->get_symbol_table().find_function(
                name, scope));
}

void Checker::check_value(const octave_value &x) {
  if (x.is_function_handle()) {
    octave_fcn_handle &handle = *x.fcn_handle_value();
    if (!handle.is_anonymous()) {
      // A handle holds only a function that has a file.
      const octave_value held = handle.fcn_val();
      if (held.is_defined())
        return check_function(handle.fcn_name(), held);
      return check_name(handle.fcn_name(),
                        interpreter::the_interpreter()->get_current_scope());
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

} // namespace

void require_pure(const octave_value_list &values) {
  Checker checker;
  for (octave_idx_type k = 0; k < values.length(); k++)
    checker.check_value(values(k));
}

} // namespace gm
