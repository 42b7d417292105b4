// Tables of every sub-array.  A row of a table is a running minimum, so each
// thread carries one, and a warp writes a piece of a column at each step.

#include "scan.cuh"

namespace gm {
namespace {

template <class S, bool with_indices>
__global__ void __launch_bounds__(block_threads) table_kernel(gm_table table) {
  using Element = typename S::Element;
  const gm_grid &in = table.in, &out = table.out;
  const Part part(Team{0}, out.shape, 1);
  if (!part.real)
    return;
  const int start = part.slice;
  const uint32_t stride = uint32_t(in.shape.stride);
  const S slice =
      S::of(table.order, in,
            gm_offset(&in, part.page % stride, 0, part.page / stride),
            int(in.shape.length) - 1);

  Element value = slice.at(start);
  double index = start + 1;
  if (start < int(table.first)) {
    const ptrdiff_t place = part.offset(table.lead, 0);
    value = static_cast<const Element *>(table.lead.values)[place];
    index = with_indices ? table.lead.indices[place] : 0;
  }
  auto low = S::R::key(value, slice.order);

  Element *values = static_cast<Element *>(out.values) + part.offset(out, 0);
  double *indices = with_indices ? out.indices + part.offset(out, 0) : nullptr;
  const int end = int(table.first + out.shape.length);
#pragma unroll 1
  for (int row = int(table.first); row < end; row += scan_rows) {
    Element x[scan_rows];
#pragma unroll
    for (int k = 0; k < scan_rows; k++)
      x[k] = slice.at(min(row + k, slice.last));
#pragma unroll
    for (int k = 0; k < scan_rows; k++) {
      const bool begun = row + k >= start;
      const auto key = S::R::key(x[k], slice.order);
      if (begun && key < low) {
        low = key;
        value = x[k];
        index = row + k + 1;
      }
      if (row + k < end) {
        *values = begun ? value : 0;
        if constexpr (with_indices)
          *indices = begun ? index : 0;
      }
      values += out.pitch;
      if constexpr (with_indices)
        indices += out.pitch;
    }
  }
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_table(gm_table table, cudaStream_t stream) {
  using namespace gm;
  return with_scanner(table.order.kind, [&](auto scanner) {
    using S = decltype(scanner);
    return launch(table.out.indices ? table_kernel<S, true>
                                    : table_kernel<S, false>,
                  Part::blocks(Team{0}, table.out.shape, 1), 0, stream, table);
  });
}
