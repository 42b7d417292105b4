// Reduces contiguous slices (columns) that are long enough to read straight
// from global memory.  A block holds one or more teams, and each team takes a
// column or a part of one.  A thread searches its share of the 16-byte packs,
// and the team's first thread writes the winner.

#include "kernels/common/stream.cuh"
#include "kernels/reduce/pass.cuh"

namespace gm {
namespace {

template <class R>
__global__ void __launch_bounds__(block_threads, resident_blocks<R>)
    columns_kernel(Pass pass, Team team) {
  using Element = typename R::Element;
  const uint32_t output = blockIdx.x * team.per_block() + team.number();
  const bool busy = output < pass.outer * pass.parts;
  const uint32_t column = pass.parts == 1 ? output : output / pass.parts;
  const uint32_t row = (output - column * pass.parts) * pass.part_length;
  const uint32_t offset = busy ? column * pass.axis + row : 0;
  const uint32_t length = busy ? min(pass.part_length, pass.axis - row) : 0;
  const Element *first = static_cast<const Element *>(pass.data) + offset;

  const auto winner =
      team.reduce(search_part<R>(first, length, team, pass.order));
  if (busy && team.lane() == 0)
    write_results<R>(pass, output, StoredStart<R>{{first, 1}, row, length},
                     winner);
}

} // namespace

uint32_t columns_part_length(const Pass &pass) {
  const size_t bytes = pass.element_bytes();
  return choose_part_length(pass, bytes,
                            tuning::column_part_bytes * gm_sides(&pass.out),
                            block_threads * pack_bytes / bytes);
}

cudaError_t launch_columns(const Pass &pass, cudaStream_t stream) {
  const size_t packs = pass.part_length * pass.element_bytes() / pack_bytes;
  const Team team = team_for_packs(packs, gm_sides(&pass.out));
  const size_t blocks = gm_ceil_div(pass.outer * pass.parts, team.per_block());
  return with_ranking(pass, [&](auto ranking) {
    return launch(columns_kernel<decltype(ranking)>, blocks, 0, stream, pass,
                  team);
  });
}

} // namespace gm

// Declared in common/entry.h.  Asking about any one kernel will do.
cudaError_t gm_kernels_probe(void) {
  cudaFuncAttributes attributes;
  return cudaFuncGetAttributes(&attributes,
                               gm::columns_kernel<gm::Ranking<GM_REAL64>>);
}
