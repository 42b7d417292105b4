#include "octave/gpudata.hh"

#include <mutex>
#include <thread>
#include <vector>

#include <octave/ov-typeinfo.h>
#include <octave/pr-flt-fmt.h>

#include "octave/operand_cache.hh"

extern "C" {
#include "base/system.h"
#include "graph/checks.h"
#include "graph/materialize.h"
#include "graph/scheduler.h"
}

namespace gm {
namespace {

std::thread::id interpreter_thread;

bool is_interpreter_thread() {
  return std::this_thread::get_id() == interpreter_thread;
}

// Nodes whose gpudata was destroyed on another thread, queued for the
// interpreter's thread to release.  The queue is never destroyed, since a
// gpudata may outlive any static object.
struct Dropped {
  std::mutex mutex;
  std::vector<Node> nodes;
  std::atomic<bool> has_any{false};
} &dropped = *new Dropped;

} // namespace

void release_dropped_nodes() {
  if (dropped.has_any.exchange(false)) {
    const std::lock_guard<std::mutex> lock(dropped.mutex);
    dropped.nodes.clear();
  }
}

int Gpudata::s_type_id = -1;
std::atomic<size_t> Gpudata::s_count;

int Gpudata::register_type(octave::type_info &types) {
  interpreter_thread = std::this_thread::get_id();
  return s_type_id = types.register_type("gpudata", "gpudata",
                                         new Gpudata(prototype({})));
}

Gpudata::Gpudata(const octave_value &values)
    : m_has_values(true), m_values(values) {
  s_count++;
}

Gpudata::Gpudata(Node node, char quote)
    : m_has_values(false), m_node(std::move(node)), m_quote(quote) {
  s_count++;
  release_dropped_nodes();
}

Gpudata::~Gpudata() {
  if (is_interpreter_thread()) {
    m_node.reset();
    recycle(m_values);
    // The one that remains is the prototype in Octave's table of types.
    s_count > 2 ? trim_operand_cache() : empty_operand_cache();
  } else if (m_node) {
    const std::lock_guard<std::mutex> lock(dropped.mutex);
    dropped.nodes.push_back(std::move(m_node));
    dropped.has_any = true;
  }
  s_count--;
}

octave_base_value *Gpudata::clone() const {
  if (!m_has_values)
    return new Gpudata(Node(gm_retain(m_node.get())), m_quote);
  auto *copy = new Gpudata(m_values);
  if (m_node)
    copy->m_node.reset(gm_retain(m_node.get()));
  return copy;
}

void Gpudata::become(const octave_value &x) {
  const Gpudata *other = in(x);
  m_has_values = !other || other->m_has_values;
  m_quote = other ? other->m_quote : m_quote;
  m_values = other ? other->m_values : x;
  m_node.reset(other && other->m_node ? gm_retain(other->m_node.get())
                                      : nullptr);
}

octave_base_value *Gpudata::empty_clone() const {
  octave_value empty = like().empty_clone();
  return new Gpudata(is_string() ? octave_value(charNDArray(), quote())
                                 : empty);
}

// Octave falls back on this conversion when it finds no operator, which happens
// if the other operand's type was registered after gpudata.
octave_base_value::type_conv_info Gpudata::numeric_conversion_function() const {
  return {[](const octave_base_value &x) {
            return static_cast<const Gpudata &>(x).array().clone();
          },
          like().type_id()};
}

void Gpudata::maybe_economize() {
  if (!m_node)
    m_values.maybe_economize();
}

// Sets m_values from an existing host copy, and returns false if it cannot.  A
// contiguous part of a stored array shares that array's memory, as it does in
// Octave, unless nothing else needs the rest of the array.
bool Gpudata::adopt_host_copy() const {
  size_t first = 0;
  const gm_node *source = gm_contiguous_source(m_node.get(), &first);
  if (!source || !gm_has_host_copy(source) ||
      (source != m_node.get() && gm_is_held_by_subviews(source, 0)))
    return false;
  octave_value values = value_of(source->buffer.host);
  if (source != m_node.get()) {
    const auto start = octave_idx_type(first);
    values = values.index_op(ovl(octave::idx_vector(start, start + numel())))
                 .reshape(dims());
  }
  m_values =
      is_string() ? octave_value(values.char_array_value(), m_quote) : values;
  return m_has_values = true;
}

const octave_value &Gpudata::fetch_values() const {
  if (!adopt_host_copy()) {
    gm_require(gm_materialize_on_host(session, m_node.get()));
    adopt_host_copy();
  }
  return m_values;
}

gm_node *Gpudata::node() const {
  if (!m_node)
    m_node = new_leaf(without_parent(m_values), true);
  return m_node.get();
}

const octave_base_value &Gpudata::like_real() const {
  return (m_has_values ? m_values : prototype({m_node->type, false})).get_rep();
}

const octave_base_value &Gpudata::like() const {
  if (m_has_values)
    return m_values.get_rep();
  if (m_node->complexity == GM_UNKNOWN && is_interpreter_thread())
    gm_require(gm_resolve_complexity(session, m_node.get()));
  return prototype({m_node->type, m_node->complexity == GM_COMPLEX}).get_rep();
}

std::string Gpudata::type_name() const {
  return is_sq_string() ? "sq_string" : like().type_name();
}

dim_vector Gpudata::dims() const {
  return m_has_values ? m_values.dims() : dims_of(m_node->size);
}

octave_idx_type Gpudata::numel() const {
  return m_has_values ? m_values.numel() : octave_idx_type(m_node->elements);
}

size_t Gpudata::byte_size() const {
  return m_has_values ? m_values.byte_size()
                      : m_node->elements *
                            gm_type_bytes({m_node->type, like().iscomplex()});
}

bool Gpudata::is_small() const {
  return numel() <= 1 || gm_is_small(session, double(numel()));
}

std::string Gpudata::summary() const {
  return dims().str() + (iscomplex() ? " complex " : " ") + class_name() +
         " gpudata";
}

void Gpudata::short_disp(std::ostream &out) const {
  if (m_has_values)
    m_values.short_disp(out);
  else
    out << summary();
}

bool Gpudata::is_too_large_to_print() const {
  return !has_values() && !gm_has_room(double(byte_size()));
}

bool Gpudata::print_as_scalar() const {
  return is_too_large_to_print() || array().print_as_scalar();
}

bool Gpudata::print_name_tag(std::ostream &out, const std::string &name) const {
  return is_too_large_to_print() ? octave_base_value::print_name_tag(out, name)
                                 : array().print_name_tag(out, name);
}

void Gpudata::print(std::ostream &out, bool as_syntax) {
  if (!is_too_large_to_print())
    return array().print(out, as_syntax);
  out << summary();
  newline(out);
}

void Gpudata::print_raw(std::ostream &out, bool as_syntax) const {
  if (is_too_large_to_print())
    out << summary();
  else
    array().print_raw(out, as_syntax);
}

// The GUI's variable editor calls these two.
float_display_format Gpudata::get_edit_display_format() const {
  return m_has_values ? m_values.get_edit_display_format()
                      : float_display_format();
}

std::string Gpudata::edit_display(const float_display_format &format,
                                  octave_idx_type row,
                                  octave_idx_type column) const {
  return m_has_values ? m_values.edit_display(format, row, column) : "...";
}

octave_value wrap(const octave_value &x) {
  return x.is_defined() && x.numel() != 1 && !Gpudata::in(x) && is_full_array(x)
             ? new Gpudata(x)
             : x;
}

octave_value wrap(Node node, char quote) {
  const octave_value wrapped = new Gpudata(std::move(node), quote);
  return wrapped.numel() == 1 ? unwrap(wrapped) : wrapped;
}

} // namespace gm
