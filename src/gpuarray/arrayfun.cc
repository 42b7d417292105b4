#include "gpuarray/arrayfun.hh"

#include <octave/oct.h>

#include <octave/interpreter.h>

#include "gpuarray/purity.hh"
#include "gpuarray/tracer.hh"
#include "octave/call.hh"
#include "octave/profile.hh"

extern "C" {
#include "base/system.h"
#include "graph/materialize.h"
#include "graph/views.h"
}

namespace gm {
namespace {

Redirection redirection;

// What a path gives, or all the paths below a branch.  `failure` is the number
// of the error that ends the path, or 0.  There are no outputs if all fail.
struct Outcome {
  Term failure, hazard;
  std::vector<Term> outputs;
};

// Runs every path of a function, depth first.
class Explorer : public Exploration {
public:
  Explorer(const octave_value &function, const Values &arrays, int outputs)
      : m_guard(ovl(function).append(arrays)), m_function(function),
        m_arguments(arrays), m_outputs(outputs) {
    checks_branches = m_guard.has_while();
    for (octave_idx_type k = 0; k < arrays.length(); k++)
      m_arguments(k) =
          arrays(k).numel() == 1 ? unwrap(arrays(k)) : tracer_for(arrays(k));
  }

  // The outcome of the paths that start with these decisions.
  Outcome explore(const std::vector<bool> &decisions) {
    Path path(*this, decisions);
    Outcome outcome = run(path);
    for (; path.decisions.size() > decisions.size();
         path.decisions.pop_back()) {
      const bool has_other_way = path.decisions.back();
      path.decisions.back() = false;
      if (has_other_way && path.may_be_taken(path.decisions.size()))
        outcome = join(path, outcome, explore(path.decisions));
    }
    return outcome;
  }

  // The error of a path that some element takes.
  std::string message_of(Term failure) {
    size_t number = 1;
    while (number + 1 < m_failures.size() &&
           !trace.has_true(trace.apply(
               GM_OP_EQ, {failure, trace.constant(GM_DOUBLE, double(number))})))
      number++;
    return m_failures[number];
  }

private:
  std::vector<std::string> m_failures = {""};
  const PurityGuard m_guard;
  const Tracing m_tracing;
  const octave_value m_function;
  Values m_arguments;
  const int m_outputs;

  octave_value tracer_for(const octave_value &array) {
    if (!is_traceable(array))
      throw Untraceable{"an argument is a " + array.type_name()};
    return m_tracing.tracer(trace, trace.input(wrap(array.full_value())));
  }

  size_t number_of_failure(const std::string &message) {
    const auto found =
        std::find(m_failures.begin() + 1, m_failures.end(), message);
    const auto number = size_t(found - m_failures.begin());
    if (found == m_failures.end())
      m_failures.push_back(message);
    return number;
  }

  Outcome run(Path &path) {
    std::vector<Term> outputs;
    size_t failure = 0;
    try {
      outputs = m_tracing.run(path, m_function, m_arguments, m_outputs);
    } catch (const octave::execution_exception &error) {
      octave::interpreter::the_interpreter()->recover_from_exception();
      failure = number_of_failure(error.message());
    }
    return {trace.constant(GM_DOUBLE, double(failure)),
            path.hazard ? path.hazard : trace.constant(GM_LOGICAL, 0), outputs};
  }

  // Joins the two ways of the path's last decision.
  Outcome join(const Path &path, const Outcome &yes, const Outcome &no) {
    const size_t number = path.decisions.size() - 1;
    const auto select = [&](Term a, Term b) {
      if (trace.type(a) != trace.type(b))
        throw Untraceable{"its branches return different classes"};
      return trace.select(path.conditions[number], a, b, [&](Term term) {
        return path.is_before(term, number);
      });
    };
    Outcome both = {select(yes.failure, no.failure),
                    select(yes.hazard, no.hazard),
                    yes.outputs.empty() ? no.outputs : yes.outputs};
    for (size_t k = 0; k < no.outputs.size(); k++)
      both.outputs[k] = select(both.outputs[k], no.outputs[k]);
    return both;
  }
};

Values traced(const octave_value &function, const Values &arrays,
              dim_vector dims, int outputs) {
  if (!function.is_function_handle())
    throw Untraceable{"the function is not given as a handle"};
  Explorer explorer(function, arrays, outputs);
  const Outcome outcome = explorer.explore({});
  Trace &trace = explorer.trace;
  if (trace.has_true(outcome.hazard))
    throw Untraceable{"a value is complex, or a condition is NaN"};
  if (trace.has_true(outcome.failure))
    throw Untraceable{explorer.message_of(outcome.failure)};

  Values results;
  for (Node &node : trace.nodes_of(outcome.outputs)) {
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
