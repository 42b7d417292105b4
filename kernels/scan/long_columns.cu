// Moving minima of long, contiguous slices.
//
// A block stages consecutive rows of one slice in shared memory.  Each thread
// takes a run of neighbouring rows, and finds the winners of the windows that
// start in that run.  Those windows differ only at their two ends:
//
//   | starts | whole runs ... | a few rows | ends |
//
// If a window is wider than half the staged rows, the second half is loaded
// from where the windows end.  The rows left out between the halves belong to
// all the block's windows, so they are reduced only once.

#include "kernels/scan/parts.cuh"

namespace gm {
namespace {

// The rows in a thread's run.  A staged key takes at least four bytes.
__host__ __device__ constexpr size_t run_rows(size_t element_bytes) {
  return tuning::run_bytes / (element_bytes < 4 ? 4 : element_bytes);
}

// The best of the candidates that the next `count` threads pass as `mine`.
// Each step doubles the number of threads covered.  The whole block must call.
template <class Candidate>
__device__ Candidate best_of_next(Candidate mine, unsigned count) {
  // Double-buffered, so that each step needs only one barrier.
  __shared__ Candidate published[2 * block_threads];
  unsigned set = 0;
  const auto ahead = [&](unsigned threads) {
    return published[set + (threadIdx.x + threads) % block_threads];
  };
#pragma unroll
  for (unsigned covered = 1;; covered *= 2, set ^= block_threads) {
    published[set + threadIdx.x] = mine;
    __syncthreads();
    if (2 * covered >= count || 2 * covered == block_threads)
      return join<false>(ahead(1), ahead(1 + count - covered));
    mine.offer(ahead(covered));
  }
}

// The rows that a block stages.  Positions count from row `first`, and may lie
// outside the slice.
template <class S> struct BlockRows {
  using Candidate = typename S::Candidate;
  static constexpr unsigned run = run_rows(sizeof(typename S::Element));
  static constexpr unsigned half = block_threads * run / 2;

  // One element of padding after each run avoids bank conflicts.
  static constexpr unsigned room = block_threads * (run + 1);
  __device__ static unsigned own_place(unsigned k) {
    return threadIdx.x * (run + 1) + k + k / run;
  }
  // The place of row threadIdx.x + k * block_threads.  Global loads and stores
  // use this mapping, so that they coalesce.
  __device__ static unsigned dealt_place(unsigned k) {
    return threadIdx.x + threadIdx.x / run + k * (room / run);
  }

  S slice;
  int first;
  unsigned reach;    // from a window's first row to its last, in shared memory
  unsigned left_out; // rows skipped between the halves

  __device__ void stage(typename S::Key *keys) const {
    unrolled<run>([&](unsigned k) {
      const int row = first + threadIdx.x + k * block_threads +
                      (2 * k < run ? 0 : left_out);
      keys[dealt_place(k)] =
          S::R::key(slice.at(slice.inside(row)), slice.order);
    });
  }

  // The winner of the rows left out between the halves.  If they are many, a
  // summary covers most of them (see `middle`).  One thread reads that result
  // while the other half of the block searches the remaining rows, so that
  // neither waits for the other's loads.
  __device__ Candidate best_left_out(const gm_scan &scan, Part part) const {
    const Team block{tuning::log2_block_threads}, readers{block.log2_size - 1};
    Candidate best = S::sentinel();
    if (readers.number() == 0)
      best = slice.best_in_packs(readers,
                                 first + int(scan.middle_parts + 1) * half,
                                 first + half + left_out);
    else if (readers.lane() == 0 && scan.middle_parts > 0)
      best = middle(scan, slice, part, part.number);
    best = block.best_for_all(best);
    return {best.key(), best.position() - first};
  }

  // Finds the winner of each window that starts in this thread's run.  `common`
  // is the winner of the rows left out.  The whole block must call, but only
  // the block's first `outputs` windows get valid winners.
  __device__ void search(const typename S::Key *keys, Candidate common,
                         unsigned outputs, Candidate (&winners)[run]) const {
    const unsigned start = threadIdx.x * run;
    const auto candidate = [&](unsigned k, unsigned skipped) {
      return Candidate{keys[own_place(k)], start + skipped + k};
    };
    winners[run - 1] = candidate(run - 1, start < half ? 0 : left_out);
#pragma unroll
    for (int k = run - 2; k >= 0; k--)
      winners[k] =
          join<true>(winners[k + 1], candidate(k, start < half ? 0 : left_out));

    const unsigned whole_runs = reach / run - 1;
    Candidate rest =
        whole_runs > 0 ? best_of_next(winners[0], whole_runs) : S::sentinel();
    if (start >= outputs)
      return;
#pragma unroll 1
    for (unsigned k = reach - reach % run; k < reach; k++)
      rest.offer(candidate(k, 0));
    if (left_out > 0)
      rest.merge(common);
    unrolled<run>([&](unsigned k) {
      rest.offer(candidate(reach + k, left_out));
      winners[k].offer(rest);
    });
  }
};

// Only the winners' positions were kept.  Their values are loaded again, from
// rows that are still in the cache.
template <bool linear, class S>
__device__ void store(const gm_scan &scan, const BlockRows<S> &block_rows,
                      const uint32_t *positions, ptrdiff_t offset,
                      unsigned outputs) {
  using Element = typename S::Element;
  constexpr unsigned batch = 4;
  const S &slice = block_rows.slice;
  const uint32_t column = reinterpret_cast<const Element *>(slice.first) -
                          static_cast<const Element *>(scan.in.data);
  offset += threadIdx.x;
#pragma unroll 1
  for (unsigned done = 0; done * block_threads < outputs; done += batch) {
    Element values[batch];
    uint32_t numbers[batch];
    const auto is_output = [&](unsigned k) {
      return threadIdx.x + (done + k) * block_threads < outputs;
    };
    unrolled<batch>([&](unsigned k) {
      const uint32_t row = slice.inside(
          block_rows.first + positions[block_rows.dealt_place(done + k)]);
      values[k] = slice.at(row);
      numbers[k] = linear ? offset_in_tile(scan, column + row) : row;
    });
    write_winners<linear>(scan, values, numbers, is_output, [&](unsigned k) {
      return offset + done * block_threads + k * block_threads;
    });
  }
}

template <class S, bool linear>
__global__ void __launch_bounds__(block_threads, tuning::long_column_blocks)
    long_columns_kernel(gm_scan scan, uint32_t parts) {
  await_earlier_kernels();
  using Rows = BlockRows<S>;
  __shared__ union {
    typename S::Key keys[Rows::room];
    uint32_t positions[Rows::room];
  } staged;
  const Part part(Team{tuning::log2_block_threads},
                  {1, 1, scan.out.extent[GM_PAGES]}, parts);
  const unsigned row = part.number * unsigned(scan.part);
  const unsigned outputs =
      min(unsigned(scan.part), unsigned(scan.out.extent[GM_ROWS]) - row);
  const unsigned reach = min(unsigned(scan.width) - 1, Rows::half);
  Rows block_rows{slice_of<S>(scan, part), int(scan.first + row), reach,
                  unsigned(scan.width) - 1 - reach};
  block_rows.slice.pitch_bytes = sizeof(typename S::Element);

  block_rows.stage(staged.keys);
  const auto common = block_rows.left_out > 0
                          ? block_rows.best_left_out(scan, part)
                          : S::sentinel();
  __syncthreads();
  typename S::Candidate winners[Rows::run];
  block_rows.search(staged.keys, common, outputs, winners);
  __syncthreads();
  unrolled<Rows::run>([&](unsigned k) {
    staged.positions[Rows::own_place(k)] = winners[k].position();
  });
  __syncthreads();
  store<linear>(scan, block_rows, staged.positions, part.offset(scan.out, row),
                outputs);
}

size_t rows_per_block(const gm_scan &scan) {
  return block_threads * run_rows(gm_element_bytes(scan.order.element_type));
}

} // namespace

bool suits_long_columns(const gm_scan &scan) {
  const size_t rows = rows_per_block(scan);
  return scan.in.extent[GM_SLICES] == 1 && scan.in.stride[GM_ROWS] == 1 &&
         scan.out.stride[GM_ROWS] == 1 && scan.width > rows / block_threads &&
         scan.out.extent[GM_ROWS] >= rows / 2;
}

// The outputs of one block, rounded down so that a warp's stores fill whole
// cache lines.
size_t long_columns_part_rows(const gm_scan &scan) {
  const size_t rows = rows_per_block(scan);
  return (rows - std::min(scan.width - 1, rows / 2)) / warp_threads *
         warp_threads;
}

cudaError_t launch_long_columns(const gm_scan &scan, cudaStream_t stream) {
  const size_t parts = gm_ceil_div(scan.out.extent[GM_ROWS], scan.part);
  return with_scanner(scan.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    return launch_early(scan.linear ? long_columns_kernel<S, true>
                                    : long_columns_kernel<S, false>,
                        parts * scan.out.extent[GM_PAGES], 0, stream, scan,
                        uint32_t(parts));
  });
}

} // namespace gm
