// What the kernels for running and moving minima share.  They cut each slice's
// outputs into parts that run in parallel.  A part's middle is the rows that
// all its windows have in common, and ops/scan/levels.h says how the winners of
// the middles are found.

#pragma once

#include "kernels/common/scanner.cuh"

namespace gm {

template <class S> __device__ S slice_of(const gm_scan &scan, Part part) {
  return S::of(scan.order, scan.in, part.offset(scan.in, 0),
               int(scan.in.extent[GM_ROWS]) - 1);
}

template <class S>
__device__ typename S::Candidate middle(const gm_scan &scan, const S &slice,
                                        Part part, uint32_t number) {
  const ptrdiff_t place = part.offset(scan.middles, number);
  const auto *values =
      static_cast<const typename S::Element *>(scan.middles.data);
  return {S::R::key(values[place], slice.order),
          uint32_t(gm_middle_row(&scan, part.slice, place, part.page))};
}

// The kernels, each in the file of its name.
bool suits_long_columns(const gm_scan &scan);
size_t long_columns_part_rows(const gm_scan &scan);
size_t running_part_rows(const gm_scan &scan);
size_t moving_part_rows(const gm_scan &scan);
cudaError_t launch_long_columns(const gm_scan &scan, cudaStream_t stream);
cudaError_t launch_running(const gm_scan &scan, cudaStream_t stream);
cudaError_t launch_moving(const gm_scan &scan, cudaStream_t stream);

} // namespace gm
