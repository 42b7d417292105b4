// A call of one of Octave's functions in which some argument is a gpudata, and
// what the overloads of those functions share.

#pragma once

#include <functional>

#include "octave/gpudata.hh"

namespace gm {

using Values = octave_value_list;

struct Call {
  const char *name;
  const Values &arguments;
  int outputs;
  std::function<Values(const Values &)> original;
};

inline Values unwrapped(const Values &arguments) {
  Values ordinary = arguments;
  for (octave_idx_type k = 0; k < ordinary.length(); k++)
    ordinary(k) = unwrap(arguments(k));
  return ordinary;
}

// Has Octave's own function compute the results, or raise its error.
inline Values in_octave(const Call &call) {
  Values results = call.original(unwrapped(call.arguments));
  for (octave_idx_type k = 0; k < results.length(); k++)
    results(k) = wrap(results(k));
  return results;
}

// Wraps a result of the graph.  If there is none, Octave makes the call.
inline Values or_in_octave(Node result, const Call &call) {
  return result ? ovl(wrap(std::move(result))) : in_octave(call);
}

// The gpudata that `x` is, if it is too large to leave to Octave.
inline const Gpudata *large_gpudata(const octave_value &x) {
  const Gpudata *gpudata = Gpudata::in(x);
  return gpudata && !gpudata->is_small() ? gpudata : nullptr;
}

// The value of an argument that is plainly a whole number from 1 up, and
// otherwise 0.
inline size_t counting_number(const octave_value &x) {
  const double value =
      x.isnumeric() && x.isreal() && x.numel() == 1 && is_full_array(x)
          ? x.double_value()
          : 0;
  return value >= 1 && value <= INT32_MAX && value == std::floor(value)
             ? size_t(value)
             : 0;
}

} // namespace gm
