#include "gpuarray/arrayfun.hh"

#include <octave/oct.h>

#include <octave/interpreter.h>

#include "gpuarray/purity.hh"
#include "gpuarray/tracer.hh"
#include "octave/call.hh"
#include "octave/profile.hh"

extern "C" {
#include "base/system.h"
#include "graph/checks.h"
#include "graph/materialize.h"
#include "graph/views.h"
}

namespace gm {
namespace {

Redirection redirection;

// What a path gives, or all the paths below a branch.  There are no outputs if
// they all fail.
struct Outcome {
  Term fails, hazard;
  std::vector<Term> outputs;
};

// Runs every path of a function, depth first.
class Explorer {
public:
  Explorer(const octave_value &function, const Values &arrays, int outputs)
      : m_function(function), m_arguments(arrays), m_outputs(outputs) {
    for (octave_idx_type k = 0; k < arrays.length(); k++)
      m_arguments(k) = arrays(k).numel() == 1
                           ? unwrap(arrays(k))
                           : m_tracing.tracer(trace, input(arrays(k)));
  }

  // The outcome of the paths that start with these decisions.
  Outcome explore(const std::vector<bool> &decisions) {
    Path path(trace, decisions, m_paths);
    Outcome outcome = run(path);
    while (path.decisions.size() > decisions.size()) {
      path.decisions.back() = false;
      outcome = select(path.conditions[path.decisions.size() - 1], outcome,
                       explore(path.decisions));
      path.decisions.pop_back();
    }
    return outcome;
  }

  Trace trace;
  std::string failure; // the error of the first path that failed

private:
  const Tracing m_tracing;
  const octave_value m_function;
  Values m_arguments;
  const int m_outputs;
  size_t m_paths = 1;

  Term input(const octave_value &array) {
    if (!is_full_array(array) || array.iscomplex() ||
        type_of(array).part_class > GM_LOGICAL)
      throw Untraceable{"an argument is a " + array.type_name()};
    return trace.input(wrap(array.full_value()));
  }

  Outcome run(Path &path) {
    std::vector<Term> outputs;
    try {
      outputs = m_tracing.run(path, m_function, m_arguments, m_outputs);
    } catch (const octave::execution_exception &error) {
      octave::interpreter::the_interpreter()->recover_from_exception();
      failure = failure.empty() ? error.message() : failure;
    }
    return {trace.truth(outputs.empty()),
            path.hazard ? path.hazard : trace.truth(false), outputs};
  }

  Outcome select(Term condition, const Outcome &yes, const Outcome &no) {
    Outcome both = {trace.select(condition, yes.fails, no.fails),
                    trace.select(condition, yes.hazard, no.hazard),
                    yes.outputs.empty() ? no.outputs : yes.outputs};
    for (size_t k = 0; k < no.outputs.size(); k++) {
      if (trace.type(both.outputs[k]) != trace.type(no.outputs[k]))
        throw Untraceable{"its branches return different classes"};
      both.outputs[k] = trace.select(condition, both.outputs[k], no.outputs[k]);
    }
    return both;
  }
};

bool has_true(gm_node *node) {
  bool found = node->constant[0] != 0;
  if (node->form != GM_CONSTANT)
    gm_require(gm_has_true(session, node, &found));
  return found;
}

Values traced(const octave_value &function, const Values &arrays,
              dim_vector dims, int outputs) {
  if (!function.is_function_handle())
    throw Untraceable{"the function is not given as a handle"};
  require_pure(ovl(function).append(arrays));
  Explorer explorer(function, arrays, outputs);
  const Outcome outcome = explorer.explore({});
  const std::vector<Node> checks =
      explorer.trace.nodes_of({outcome.hazard, outcome.fails});
  if (has_true(checks[0].get()))
    throw Untraceable{"a value is complex, or a condition is NaN"};
  if (has_true(checks[1].get()))
    throw Untraceable{explorer.failure};

  Values results;
  for (Node &node : explorer.trace.nodes_of(outcome.outputs)) {
    gm_require(gm_schedule_new(session, node.get()));
    if (!gm_is_same_size(node->size, size_of(dims)))
      node = new_node(gm_repeat, session, node.get(), size_of(dims));
    results.append(wrap(std::move(node)));
  }
  return results;
}

dim_vector broadcast_size(const Values &arrays) {
  dim_vector whole(1, 1);
  for (octave_idx_type k = 0; k < arrays.length(); k++) {
    const dim_vector dims = arrays(k).dims(), before = whole;
    whole.resize(std::max(whole.ndims(), dims.ndims()), 1);
    for (int dim = 0; dim < dims.ndims(); dim++)
      if (whole(dim) == 1)
        whole(dim) = dims(dim);
      else if (dims(dim) != 1 && dims(dim) != whole(dim))
        error_with_id("gpuminmax:nonconformant",
                      "arrayfun: array %d is %s, which does not broadcast with "
                      "the %s of those before it",
                      int(k + 1), dims.str().c_str(), before.str().c_str());
  }
  return whole;
}

// Octave's arrayfun repeats scalars itself.
bool needs_expanding(const octave_value &array, const dim_vector &dims) {
  return array.numel() != 1 && array.dims() != dims;
}

octave_value expanded(octave_value array, const dim_vector &dims) {
  if (!needs_expanding(array, dims))
    return array;
  const dim_vector own = array.dims().redim(dims.ndims());
  Values subscripts;
  for (int dim = 0; dim < dims.ndims(); dim++)
    subscripts(dim) = own(dim) == dims(dim)
                          ? octave_value(octave_value::magic_colon_t)
                          : octave_value(Matrix(1, dims(dim), 1.0));
  return array.index_op(subscripts);
}

// The number of arguments after the function and before the options, as Octave
// counts them.
octave_idx_type array_count(const Values &arguments) {
  octave_idx_type end = arguments.length();
  while (end > 3 && arguments(end - 2).is_string())
    end -= 2;
  return end - 1;
}

Values arrayfun(const Values &arguments, int outputs) {
  if (arguments.length() < 2)
    return redirection.original(arguments, outputs);
  const octave_idx_type count = array_count(arguments);
  const Values arrays = arguments.slice(1, count);
  dim_vector dims = broadcast_size(arrays);
  bool is_extended = false;
  for (octave_idx_type k = 0; k < count; k++)
    is_extended |= Gpudata::in(arrays(k)) || needs_expanding(arrays(k), dims);
  if (!is_extended)
    return redirection.original(arguments, outputs);

  const double elements = gm_size_count(size_of(dims));
  if (elements > GM_MAX_ELEMENTS)
    gm_require(gm_fail_too_many_elements());
  std::string reason = "it has options";
  if (elements > 1 && count + 1 == arguments.length())
    try {
      return traced(arguments(0), arrays, dims, outputs);
    } catch (const Untraceable &untraceable) {
      reason = untraceable.reason;
    }

  const double started = gm_seconds();
  gm_require(
      gm_check_room(elements * double(sizeof(double) * size_t(count + 1))));
  Values whole = unwrapped(arguments);
  for (octave_idx_type k = 1; k <= count; k++)
    whole(k) = expanded(whole(k), dims);
  const Values results =
      in_octave({"arrayfun", whole, outputs, [outputs](const Values &x) {
                   return redirection.original(x, outputs);
                 }});
  if (elements > 1)
    record_fallback("arrayfun ran in Octave: " + reason,
                    gm_seconds() - started);
  return results;
}

} // namespace

void extend_arrayfun(bool is_on) {
  is_on ? redirection.begin("arrayfun", arrayfun) : redirection.end();
}

} // namespace gm
