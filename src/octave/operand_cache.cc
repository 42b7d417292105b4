#include "octave/operand_cache.hh"

#include <list>

namespace gm {
namespace {

// A smaller array is uploaded in about the time of a kernel launch.
constexpr size_t min_bytes = 1 << 17;
constexpr size_t max_entries = 16, max_patience = 1024;

struct Entry {
  const void *address;
  size_t sightings;
  Node node; // null until the address has been seen often enough
  bool was_reused;
};

// The most recently seen comes first.  The list is never destroyed, since a
// gpudata may outlive any static object.
auto &entries = *new std::list<Entry>;

// An address also repeats when a loop changes an array in place, or makes a new
// temporary in the memory of the last.  Holding such an array costs a copy and
// gains nothing.  So each time that happens, an address must be seen twice as
// often before it is held.
size_t patience = 2;

size_t held_bytes() {
  size_t bytes = 0;
  for (const Entry &entry : entries)
    bytes += entry.node ? gm_node_bytes(entry.node.get()) : 0;
  return bytes;
}

bool is_same_array(const gm_node *a, const gm_node *b) {
  return a->type == b->type && a->complexity == b->complexity &&
         gm_is_same_size(a->size, b->size);
}

} // namespace

Node remembered(Node leaf) {
  const size_t bytes = gm_node_bytes(leaf.get());
  if (bytes < min_bytes || !session->runtime.gpu->has_devices())
    return leaf;
  trim_operand_cache();
  const void *address = leaf->buffer.host.data;
  const auto seen =
      std::find_if(entries.begin(), entries.end(), [&](auto &entry) {
        return entry.address == address &&
               (!entry.node || is_same_array(entry.node.get(), leaf.get()));
      });
  if (seen == entries.end())
    entries.push_front({address, 0, nullptr, false});
  else
    entries.splice(entries.begin(), entries, seen);
  if (entries.size() > max_entries)
    entries.pop_back();

  Entry &entry = entries.front();
  if (entry.node) {
    patience = entry.was_reused ? patience : std::max<size_t>(patience / 2, 2);
    entry.was_reused = true;
    return Node(gm_retain(entry.node.get()));
  }
  if (++entry.sightings >= patience &&
      held_bytes() + bytes <= session->runtime.settings.memory)
    entry.node.reset(gm_retain(leaf.get()));
  return leaf;
}

void trim_operand_cache() {
  entries.remove_if([](const Entry &entry) {
    const bool is_dropped = entry.node && !is_shared(entry.node->buffer.host);
    if (is_dropped && !entry.was_reused)
      patience = std::min(2 * patience, max_patience);
    return is_dropped;
  });
}

void empty_operand_cache() {
  entries.clear();
  patience = 2;
}

} // namespace gm
