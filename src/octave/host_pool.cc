#include "octave/host_pool.hh"

#include <list>

extern "C" {
#include "base/pages.h"
}

namespace gm {
namespace {

constexpr size_t max_pool_bytes = 1 << 30;

// The newest comes first.  The list is never destroyed, since a gpudata may
// outlive any static object.
auto &pool = *new std::list<octave_value>;

} // namespace

void add_to_pool(const octave_value &array) {
  size_t bytes = array.byte_size();
  if (bytes > max_pool_bytes || gm_has_address_space_limit())
    return;
  gm_discard_pages(const_cast<void *>(array.mex_get_data()), bytes);
  pool.remove_if([&](const octave_value &older) {
    return (bytes += older.byte_size()) > max_pool_bytes;
  });
  pool.push_front(array);
}

// Emptying the pool on a miss keeps it from raising the peak memory of a
// program whose sizes change.
octave_value take_from_pool(int type_id, size_t elements) {
  for (auto kept = pool.begin(); kept != pool.end(); ++kept)
    if (kept->type_id() == type_id && size_t(kept->numel()) == elements) {
      const octave_value array = *kept;
      pool.erase(kept);
      return array;
    }
  empty_host_pool();
  return {};
}

void empty_host_pool() {
  pool.clear();
}

} // namespace gm
