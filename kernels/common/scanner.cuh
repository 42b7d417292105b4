// The building blocks of running and moving minima, summaries and tables.  A
// Scanner loads the rows of one slice as candidates, scans them, and stores the
// winners.
//
// A team takes one part of one slice, that is, a range of its rows.  Each
// thread scans a few neighbouring rows in registers, and the team then scans
// its threads' totals.  In a wide view, one with many slices side by side, a
// warp must read across the slices for its loads to coalesce.  There a team is
// a few threads at most, or is spread over the block.

#pragma once

#include "kernels/common/stream.cuh"
#include "ops/scan/levels.h"

namespace gm {

using tuning::scan_rows;

// Rows and offsets into an output are signed 32-bit numbers.  These limits
// leave room for a whole window past each end of the input.
constexpr size_t max_outputs = size_t{1} << 28;
constexpr size_t max_width = size_t{1} << 29;
constexpr size_t max_rows = max_outputs + max_width;

// `Part` numbers a summary's winners in 32 bits.  The summary's input may be of
// any size.
constexpr size_t max_summary_winners = size_t{1} << 31;

inline size_t elements_of(const gm_view &view) {
  return gm_elements(gm_shape_of(&view));
}

__host__ __device__ inline bool is_wide(const gm_view &view) {
  return view.extent[GM_SLICES] >= tuning::scan_wide_inner;
}

// The team for parts of this many rows.
inline Team team_for(const gm_view &view, size_t rows) {
  return Team::at_most(is_wide(view) ? 1 : rows / scan_rows);
}

// The part that this thread's team works on.  The whole block must reach each
// barrier, so teams past the last part repeat that part.  For them `real` is
// false, and they write nothing.
struct Part {
  uint32_t slice, number, page;
  bool real;

  static size_t blocks(Team team, gm_shape shape, size_t parts) {
    return gm_ceil_div(gm_slices(shape) * parts, team.per_block());
  }

  template <class AnyTeam>
  __device__ Part(AnyTeam team, gm_shape shape, uint32_t parts,
                  uint32_t block = blockIdx.x) {
    const uint32_t inner = uint32_t(shape.inner);
    const uint32_t all = inner * parts * uint32_t(shape.outer);
    const uint32_t mine = block * team.per_block() + team.number();
    const uint32_t flat = min(mine, all - 1);
    real = mine < all;
    slice = flat % inner;
    number = flat / inner % parts;
    page = flat / inner / parts;
  }

  __device__ ptrdiff_t offset(const gm_view &view, size_t row) const {
    return gm_offset(&view, slice, row, page);
  }
};

// A filter searches along one dimension after another, and passes indices from
// each sweep to the next as 32-bit offsets in the tile.  This returns the index
// of the element at `offset` in a sweep's input.
template <class Sweep>
__device__ uint32_t offset_in_tile(const Sweep &sweep, uint32_t offset) {
  return sweep.in.indices
             ? __ldca(reinterpret_cast<const uint32_t *>(sweep.in.indices) +
                      offset)
             : offset;
}

// Writes each winner k for which `is_output (k)` holds to offset `place (k)` in
// scan.out.  `numbers` are the winners' rows, or if `linear` their offsets in
// the tile.
template <bool linear, class Element, unsigned count, class IsOutput,
          class Place>
__device__ void write_winners(const gm_scan &scan,
                              const Element (&values)[count],
                              const uint32_t (&numbers)[count],
                              IsOutput is_output, Place place) {
  const auto write = [&](auto *to, auto value) {
    unrolled<count>([&](int k) {
      if (is_output(k))
        to[place(k)] = value(k);
    });
  };
  const double direction = scan.direction,
               origin = linear ? scan.linear : scan.origin;
  write(static_cast<Element *>(scan.out.data),
        [&](int k) { return values[k]; });
  if (linear && scan.is_interim)
    write(reinterpret_cast<uint32_t *>(scan.out.indices),
          [&](int k) { return numbers[k]; });
  else if (scan.out.indices)
    write(scan.out.indices,
          [&](int k) { return fma(direction, double(numbers[k]), origin); });
}

template <gm_element_type element_type> struct Scanner {
  using R = Ranking<element_type>;
  using Element = typename R::Element;
  using Key = std::conditional_t<R::narrow, uint32_t, typename R::Key>;
  using Candidate = WideCandidate<Key>;
  using Rows = Candidate[scan_rows];

  gm_order order;
  const char *first;
  ptrdiff_t pitch_bytes; // bytes cut an address from 6 instructions to 2
  int last;

  // A scanner for rows 0 to `last` of the slice that starts at `offset` in the
  // view.
  __device__ static Scanner of(gm_order order, const gm_view &view,
                               ptrdiff_t offset, int last) {
    constexpr ptrdiff_t bytes = sizeof(Element);
    return {gm_by_value(order),
            static_cast<const char *>(view.data) + offset * bytes,
            view.stride[GM_ROWS] * bytes, last};
  }

  __device__ Element at(uint32_t row) const {
    return *reinterpret_cast<const Element *>(first + row * pitch_bytes);
  }

  __device__ uint32_t inside(int row) const { return max(0, min(row, last)); }

  // A candidate that loses in `merge` even to an element with the worst key.
  __device__ static Candidate sentinel() { return {Key(~Key{0}), UINT32_MAX}; }

  __device__ static bool precedes(Candidate a, Candidate b) {
    return (a.key() < b.key()) |
           ((a.key() == b.key()) & (a.position() < b.position()));
  }

  __device__ Element element(Candidate winner) const {
    return R::element(
        typename R::Key(winner.key()), [&] { return at(winner.position()); },
        order);
  }

  // Loads rows `row`, row + stride, ..., each clamped between `low` and `high`.
  // Nothing is conditional, so all the loads are issued before the first is
  // used.
  __device__ void load(Rows &rows, int row, int stride, int low,
                       int high) const {
#pragma unroll
    for (int k = 0; k < scan_rows; k++) {
      const int inside = max(low, min(row + k * stride, high));
      rows[k] = {R::key(at(inside), order), uint32_t(inside)};
    }
  }
  __device__ void load(Rows &rows, int row) const {
    load(rows, row, 1, 0, last);
  }

  // `fetch` and `rank` are the two halves of `load`, for a caller that has work
  // to do while the loads are in flight.
  __device__ void fetch(Element (&elements)[scan_rows], int row) const {
    unrolled<scan_rows>([&](int k) { elements[k] = at(inside(row + k)); });
  }
  __device__ void rank(Rows &rows, const Element (&elements)[scan_rows],
                       int row) const {
    unrolled<scan_rows>([&](int k) {
      rows[k] = {R::key(elements[k], order), inside(row + k)};
    });
  }

  // The winner of this thread's share of the rows from `row` to `end` - 1.
  __device__ Candidate best_in(Team team, int row, int end) const {
    Candidate best = sentinel();
    const int low = inside(row), high = row < end ? int(inside(end - 1)) : -1;
#pragma unroll 1
    for (row = low + team.lane(); row <= high; row += scan_rows * team.size()) {
      Rows rows;
      load(rows, row, team.size(), low, high);
#pragma unroll
      for (int k = 1; k < scan_rows; k++)
        rows[0].offer(rows[k]);
      best.merge(rows[0]);
    }
    return best;
  }

  // A faster best_in.  The rows must be contiguous, and no more than
  // R::Candidate::max_positions.
  __device__ Candidate best_in_packs(Team team, int row, int end) const {
    if (row >= end)
      return sentinel();
    const uint32_t low = inside(row);
    const auto best =
        search_part<R>(reinterpret_cast<const Element *>(first) + low,
                       inside(end - 1) + 1 - low, team, order);
    return {best.key(), low + best.position()};
  }

  // An inclusive scan of the team's rows.  Each becomes the winner from the
  // first row to itself, or if `backward` from itself to the last.  `outside`
  // is the winner of the rows that the scan has already passed.  Returns the
  // overall winner.  The whole block must call.
  template <bool backward, class AnyTeam>
  __device__ static Candidate sweep(AnyTeam team, Rows &rows,
                                    Candidate outside) {
    const auto turn = [](int k) { return backward ? scan_rows - 1 - k : k; };
#pragma unroll
    for (int k = 1; k < scan_rows; k++)
      rows[turn(k)] = join<backward>(rows[turn(k - 1)], rows[turn(k)]);
    auto [before, all] =
        team.template scan<backward>(rows[turn(scan_rows - 1)]);
    before = join<backward>(outside, before);
#pragma unroll
    for (Candidate &row : rows)
      row = join<backward>(before, row);
    return join<backward>(outside, all);
  }

  // Recovers the winners' elements.  Few keys cannot be inverted, so all the
  // winners share one branch that loads the elements again.
  template <unsigned count>
  __device__ void elements(const Candidate (&winners)[count],
                           Element (&values)[count]) const {
    bool must_fetch = false;
    unrolled<count>([&](unsigned k) {
      values[k] = R::element(
          typename R::Key(winners[k].key()),
          [&] { return Element(must_fetch = true); }, order);
    });
    if (must_fetch)
      unrolled<count>(
          [&](unsigned k) { values[k] = at(winners[k].position()); });
  }

  // Writes the first `count` winners to consecutive rows of scan.out, starting
  // at `offset`.  It skips those whose bit in `mask` is clear.  The whole warp
  // must call.
  template <bool linear = false>
  __device__ void store(const gm_scan &scan, bool wide, const Rows &winners,
                        int offset, int count,
                        uint32_t mask = UINT32_MAX) const {
    const uint32_t start = reinterpret_cast<const Element *>(first) -
                           static_cast<const Element *>(scan.in.data);
    Element values[scan_rows];
    uint32_t numbers[scan_rows];
    int places[scan_rows];
    elements(winners, values);
    unrolled<scan_rows>([&](int k) {
      const uint32_t row = winners[k].position();
      numbers[k] =
          linear ? offset_in_tile(
                       scan, start + row * uint32_t(scan.in.stride[GM_ROWS]))
                 : row;
      places[k] = k < count && (mask >> k & 1)
                      ? offset + k * int(scan.out.stride[GM_ROWS])
                      : nowhere;
    });
    if constexpr (sizeof(Element) < pack_bytes)
      if (!wide) {
        transpose(values);
        transpose(numbers);
        transpose(places);
      }
    write_winners<linear>(
        scan, values, numbers, [&](int k) { return places[k] != nowhere; },
        [&](int k) { return places[k]; });
  }

private:
  static constexpr int nowhere = INT32_MIN;

  // Exchanges rows within the warp so that neighbouring lanes hold neighbouring
  // rows, and their stores coalesce.
  template <class T> __device__ static void transpose(T (&rows)[scan_rows]) {
    __shared__ T
        of_warp[block_threads / warp_threads][(warp_threads + 1) * scan_rows];
    T *all = of_warp[threadIdx.x / warp_threads];
    const unsigned lane = threadIdx.x % warp_threads;
    const unsigned mine = lane * scan_rows + lane * scan_rows / warp_threads;
    __syncwarp();
    unrolled<scan_rows>([&](int k) { all[mine + k] = rows[k]; });
    __syncwarp();
    unrolled<scan_rows>(
        [&](int k) { rows[k] = all[k * (warp_threads + 1) + lane]; });
  }
};

// Calls `body (Scanner<element_type> {})` for an exact element type.
template <class Body>
cudaError_t with_scanner(gm_element_type exact, Body body) {
  switch (exact) {
#define GM_CASE(name, element_type, bytes, bits)                               \
  case element_type:                                                           \
    return body(Scanner<element_type>{});
    GM_FOR_EACH_EXACT_TYPE(GM_CASE)
#undef GM_CASE
  default:
    return cudaErrorInvalidValue;
  }
}

cudaError_t launch_summary(const gm_summary &summary, cudaStream_t stream);

} // namespace gm
