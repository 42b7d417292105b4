#include "gpuarray/constructors.hh"

#include <cstring>
#include <mutex>
#include <optional>

#include <octave/oct.h>

#include <octave/interpreter.h>
#include <octave/oct-string.h>

#include "octave/elementwise.hh"
#include "octave/overloads.hh"
#include "octave/rearranging.hh"
#include "octave/redirection.hh"

extern "C" {
#include "graph/scheduler.h"
#include "graph/views.h"
}

namespace gm {
namespace {

// A call with the words about gpuArray taken out.
struct Request {
  Values numbers, words; // the size, and the class if there is one
  bool is_like = false, is_for_device = false;

  Values arguments() const { return Values(numbers).append(words); }
};

bool is_word(const octave_value &x, const char *word) {
  return x.is_string() && size_t(x.numel()) == std::strlen(word) &&
         x.rows() == 1 && octave::string::strcmpi(x.string_value(), word);
}

// Returns nothing for a call that is Octave's own.  That includes "like" with
// an ordinary array, if the function `has_like`.
std::optional<Request> request_of(const Values &x, bool has_like) {
  int end = x.length();
  bool has_word = false;
  for (int k = std::max(end - 2, 0); k < end; k++)
    has_word |= is_word(x(k), "gpuArray") || is_word(x(k), "like");
  if (!has_word)
    return {};
  Request request;
  request.is_like = end > 1 && is_word(x(end - 2), "like");
  if (request.is_like) {
    const octave_value &sample = x(end - 1);
    request.is_for_device = Gpudata::in(sample);
    if (!request.is_for_device && (has_like || !is_full_array(sample)))
      return {};
    request.words = ovl(sample.class_name());
    end -= 2;
  }
  for (int k = 0; k < end; k++)
    if (is_word(x(k), "gpuArray"))
      request.is_for_device = true;
    else
      (x(k).is_string() ? request.words : request.numbers).append(unwrap(x(k)));
  return request.is_like || request.is_for_device ? std::optional(request)
                                                  : std::nullopt;
}

// As with gpuArray (A), even a scalar is wrapped.
Values wrap_as_asked(const Request &request, const Values &results) {
  return request.is_for_device && results.length() == 1
             ? ovl(new Gpudata(results(0).full_value()))
             : results;
}

// The size that the numbers give, or nothing if it is small or they are
// anything but counting numbers.
std::optional<dim_vector> large_size(const Values &numbers) {
  std::vector<size_t> extents = counts_of(numbers);
  if (extents.empty())
    return {};
  const gm_size size{extents.size(), extents.data()};
  const double elements = gm_size_count(size);
  if (elements <= 1 || elements > GM_MAX_ELEMENTS ||
      gm_is_small(session, elements))
    return {};
  dim_vector dims = dims_of(size);
  dims.chop_trailing_singletons();
  return dims;
}

using Original = std::function<Values(const Values &)>;

Values drawn(const Request &request, const Original &original) {
  return wrap_as_asked(request, original(request.arguments()));
}

// A view that repeats one element.
Values filled(const Request &request, const Original &original) {
  std::optional<dim_vector> dims = large_size(request.numbers);
  if (!dims)
    return drawn(request, original);
  const Node element = operand_of(new Gpudata(original(request.words)(0)));
  element->is_gpudata = true;
  return ovl(wrap(new_node(gm_repeat, session, element.get(), size_of(*dims))));
}

// true and false take no class.
Values logical(const Request &request, const Original &original) {
  Request plain = request;
  if (request.is_like)
    plain.words = {};
  return filled(plain, original);
}

// A lazy comparison of each element's row with its column.
Values identity(const Request &request, const Original &original) {
  const std::optional<dim_vector> dims = large_size(request.numbers);
  if (!dims || dims->ndims() > 2 || !request.is_for_device)
    return drawn(request, original);
  const auto numbered = [](octave_idx_type count) {
    return octave::colon_op(1.0, double(count)).full_value();
  };
  const octave_value on_diagonal = octave::binary_op(
      octave_value::op_eq,
      octave_value(
          new Gpudata(numbered(dims->elem(0)).reshape({dims->elem(0), 1}))),
      numbered(dims->elem(1)));
  return octave::interpreter::the_interpreter()->feval(
      original(request.words)(0).class_name(), ovl(on_diagonal), 1);
}

constexpr struct {
  const char *name;
  Values (*construct)(const Request &, const Original &);
  bool has_like;
} constructors[] = {
    {"zeros", filled, true},  {"ones", filled, true},  {"Inf", filled, true},
    {"NaN", filled, true},    {"true", logical, true}, {"false", logical, true},
    {"eye", identity, false}, {"rand", drawn, false},  {"randn", drawn, false}};

Redirection redirections[std::size(constructors)];

template <size_t k> Values construct(const Values &arguments, int outputs) {
  const std::optional<Request> request =
      request_of(arguments, constructors[k].has_like);
  if (!request)
    return redirections[k].original(arguments, outputs);
  return constructors[k].construct(*request, [outputs](const Values &x) {
    return redirections[k].original(x, outputs);
  });
}

template <size_t... k> void redirect_all(std::index_sequence<k...>) {
  (redirections[k].begin(constructors[k].name, construct<k>), ...);
}

Values randi(const Values &arguments, int outputs) {
  const auto original = [outputs](const Values &x) {
    return octave::interpreter::the_interpreter()->feval(
        function_on_path("randi"), x, outputs);
  };
  const std::optional<Request> request =
      Gpudata::is_gpuarray ? request_of(arguments, false) : std::nullopt;
  return request ? drawn(*request, original) : original(arguments);
}

} // namespace

void extend_constructors(bool is_on) {
  if (!is_on) {
    for (Redirection &redirection : redirections)
      redirection.end();
    return;
  }
  redirect_all(std::make_index_sequence<std::size(constructors)>());
  // randi is an M-file, and a method cannot be removed again.
  static std::once_flag once;
  std::call_once(once, install_method, "randi", randi);
}

} // namespace gm
