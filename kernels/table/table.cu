// Builds, for each slice, a table whose cell (i, j) is the winner of elements i
// to j.  A row of a table is a running minimum, and each thread computes one
// such row.  A block takes a band of consecutive rows, or several small tables,
// over one part of the columns.
//
// Columns seldom start on a 32-byte sector, and stores that split a sector are
// up to four times slower.  So a block gathers a box of cells (rows x columns x
// tables) in shared memory, and writes it out with aligned stores.

#include "kernels/table/table.h"

#include "kernels/common/scanner.cuh"

namespace gm {
namespace {

struct Cuts {
  uint32_t bands, parts;
  int part_columns, box_columns;
};

struct Box {
  int rows, columns, pages;
};

__host__ __device__ constexpr size_t box_cells(size_t element_bytes,
                                               bool with_indices) {
  return tuning::shared_bytes /
         (element_bytes + with_indices * sizeof(uint32_t));
}

// The winner of the elements from top + team.lane () to `end` - 1, if there are
// any.  The whole block must call.
template <class S>
__device__ typename S::Candidate initial_winner(const S &slice, Team team,
                                                int top, int end) {
  using Candidate = typename S::Candidate;
  const int row = top + team.lane();
  Candidate best = Candidate::none();
  if (row < end)
    best = {S::R::key(slice.at(row), slice.order), uint32_t(row)};
  best.offer(team.scan<true>(best).before);
  best.offer(team.best_for_all(slice.best_in(team, top + team.size(), end)));
  return best;
}

// Copies a dense box to the view, in the longest pieces that are contiguous.
template <class T, class Cell>
__device__ void write_box(T *to, const gm_view &out, const Cell *from,
                          Box box) {
  int pieces = box.columns, length = box.rows;
  ptrdiff_t pitch = out.stride[GM_ROWS];
  if (length == pitch) {
    length *= pieces;
    pieces = box.pages;
    pitch = out.stride[GM_PAGES];
  }
  if (length == pitch) {
    length *= pieces;
    pieces = 1;
  }
#pragma unroll 1
  for (; pieces > 0; pieces--, to += pitch, from += length) {
    const unsigned skew = uintptr_t(to) / sizeof(T) % warp_threads;
#pragma unroll 4
    for (int k = (threadIdx.x - skew) % block_threads; k < length;
         k += block_threads)
      to[k] = from[k];
  }
}

template <class S, bool with_indices>
__global__ void __launch_bounds__(block_threads, tuning::resident_blocks)
    table_kernel(gm_table table, Team team, Cuts cuts) {
  using Element = typename S::Element;
  const gm_view &in = table.in, &out = table.out;
  const int axis = int(in.extent[GM_ROWS]);
  const int top = blockIdx.x % cuts.bands * team.size();
  const int first = blockIdx.x / cuts.bands % cuts.parts * cuts.part_columns;
  const int end = min(first + cuts.part_columns, int(out.extent[GM_ROWS]));
  const uint32_t page = blockIdx.x / cuts.bands / cuts.parts * team.per_block();
  Box box{min(axis - top, int(team.size())), 0,
          int(min(uint32_t(out.extent[GM_PAGES]) - page, team.per_block()))};

  const uint32_t own_page = page + min(team.number(), box.pages - 1);
  const uint32_t inner = uint32_t(in.extent[GM_SLICES]);
  const S slice =
      S::of(table.order, in,
            gm_offset(&in, own_page % inner, 0, own_page / inner), axis - 1);
  const int start = top + team.lane();
  int row = int(table.first) + first;

  // Left of the diagonal a row holds zeros.  No key is below 0, so they stay
  // until the row reaches its own first element.
  typename S::Key low = 0;
  Element value = 0;
  uint32_t index = 0;
  if (top < row) {
    const auto initial = initial_winner(slice, team, top, row);
    if (start < row) {
      low = initial.key();
      value = slice.element(initial);
      index = initial.position() + 1;
    }
  }

  constexpr size_t cells = box_cells(sizeof(Element), with_indices);
  __shared__ Element values[cells];
  __shared__ uint32_t indices[with_indices ? cells : 1];
#pragma unroll 1
  for (int column = first; column < end; column += box.columns) {
    box.columns = min(cuts.box_columns, end - column);
    if (team.lane() < box.rows && team.number() < box.pages) {
      int cell = team.number() * box.columns * box.rows + team.lane();
#pragma unroll scan_rows
      for (int k = 0; k < box.columns; k++, row++, cell += box.rows) {
        const Element x = slice.at(row);
        const auto key = S::R::key(x, slice.order);
        if (row == start || key < low) {
          low = key;
          value = x;
          index = row + 1;
        }
        values[cell] = value;
        if constexpr (with_indices)
          indices[cell] = index;
      }
    }
    __syncthreads();
    const ptrdiff_t offset = gm_offset(&out, top, column, page);
    write_box(static_cast<Element *>(out.data) + offset, out, values, box);
    if constexpr (with_indices)
      write_box(out.indices + offset, out, indices, box);
    __syncthreads();
  }
}

} // namespace
} // namespace gm

// A block that starts at a later column must first find the winners of the
// columns before it.  So the columns are cut into only as many parts as it
// takes to fill the device.
cudaError_t gm_kernels_table(const gm_table *table, const gm_arena *workspace,
                             cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(elements_of(table->out) <= max_outputs);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  const gm_shape out = gm_shape_of(&table->out);
  const Team team = Team::at_most(2 * out.inner - 1);
  const size_t bands = gm_ceil_div(out.inner, team.size());
  const size_t blocks = bands * gm_ceil_div(out.outer, team.per_block());
  const size_t part_columns = std::max<size_t>(
      gm_ceil_div(out.axis, gm_ceil_div(tuning::table_min_blocks, blocks)),
      scan_rows);
  const size_t box_columns =
      box_cells(gm_element_bytes(table->order.element_type),
                table->out.indices) /
      (std::min<size_t>(out.inner, team.size()) * team.per_block());
  const Cuts cuts{uint32_t(bands),
                  uint32_t(gm_ceil_div(out.axis, part_columns)),
                  int(part_columns), int(box_columns)};
  return with_scanner(table->order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    return launch(table->out.indices ? table_kernel<S, true>
                                     : table_kernel<S, false>,
                  blocks * cuts.parts, 0, stream, *table, team, cuts);
  });
}
