// Adds or multiplies the rows of each slice in order.  Only one thread can add
// a slice, and too few threads would have too few loads in flight.  So a block
// takes a few slices, and all its threads copy them to shared memory, a stage
// of rows at a time, while one thread for each slice adds an earlier stage.

#include "kernels/accumulate/accumulate.h"

#include <cuda_pipeline_primitives.h>

#include "kernels/common/box.cuh"

namespace gm {
namespace {

constexpr size_t max_elements = size_t{1} << 31;

struct Layout {
  Divisor inner;
  uint32_t axis, all_slices;
  uint32_t slices, rows; // in a stage
  // Where an element lies in a stage.  Threads that are neighbours, whether
  // they copy or add, use different banks.
  uint32_t slice_pitch, row_pitch;
  Divisor side_by_side; // the threads that copy neighbouring elements

  __host__ __device__ uint32_t stage_elements() const {
    return slices * (rows | 1);
  }
  __device__ uint32_t start_of(uint32_t slice) const {
    const uint32_t across = inner.split(slice);
    return slice * axis * inner + across;
  }
};

// The elements of a stage that one thread copies: a column or a row of them.
struct Share {
  uint32_t row, row_step, count;
  uint32_t global, global_step, shared, shared_step;

  __device__ Share(const Layout &layout, uint32_t first, uint32_t slices) {
    uint32_t far = threadIdx.x;
    const uint32_t near = layout.side_by_side.split(far);
    const uint32_t step = layout.side_by_side.quotient(block_threads);
    const bool is_contiguous = layout.inner == 1;
    const uint32_t slice = is_contiguous ? far : near;
    row = is_contiguous ? near : far;
    row_step = is_contiguous ? 0 : step;
    count = far >= step || slice >= slices ? 0
            : is_contiguous                ? (slices - slice - 1) / step + 1
                                           : layout.rows;
    global = layout.start_of(first + slice) + row * layout.inner;
    global_step = step * (is_contiguous ? layout.axis : uint32_t{layout.inner});
    shared = slice * layout.slice_pitch + row * layout.row_pitch;
    shared_step =
        step * (is_contiguous ? layout.slice_pitch : layout.row_pitch);
  }

  // Calls `copy (global, shared)` with the offsets of each element that lies in
  // the first `rows` rows of the stage.
  template <class Copy> __device__ void each(uint32_t rows, Copy copy) const {
#pragma unroll 4
    for (uint32_t k = 0; k < count && row + k * row_step < rows; k++)
      copy(global + k * global_step, shared + k * shared_step);
  }
};

template <class Real, gm_accumulation kind>
__global__ void __launch_bounds__(block_threads)
    accumulate_kernel(const Real *in, Real *out, Layout layout,
                      bool continues) {
  constexpr unsigned stages = tuning::accumulate_stages;
  extern __shared__ uint4 memory[];
  const uint32_t first = blockIdx.x * layout.slices;
  const uint32_t slices = min(layout.slices, layout.all_slices - first);
  const Share share(layout, first, slices);
  const auto stage_at = [&](uint32_t number) {
    return reinterpret_cast<Real *>(memory) +
           number % stages * layout.stage_elements();
  };
  const auto rows_in = [&](uint32_t number) {
    return min(layout.rows,
               layout.axis - min(layout.axis, number * layout.rows));
  };
  const auto fetch = [&](uint32_t number) {
    const uint32_t start = number * layout.rows * layout.inner;
    Real *stage = stage_at(number);
    share.each(rows_in(number), [&](uint32_t global, uint32_t shared) {
      __pipeline_memcpy_async(stage + shared, in + (start + global),
                              sizeof(Real));
    });
    __pipeline_commit();
  };

  const bool adds = threadIdx.x < slices;
  Real total =
      adds && continues ? out[first + threadIdx.x] : Real(gm_empty_total(kind));
  unrolled<stages - 1>(fetch);
  for (uint32_t number = 0, rows; (rows = rows_in(number)) > 0; number++) {
    __pipeline_wait_prior(stages - 2);
    __syncthreads();
    fetch(number + stages - 1);
    Real *stage = stage_at(number);
    Real *own = stage + threadIdx.x * layout.slice_pitch;
#pragma unroll 16
    for (uint32_t row = 0; row < (adds ? rows : 0); row++) {
      Real &x = own[row * layout.row_pitch];
      total = kind == GM_PRODUCT ? total * x : total + x;
      if (kind == GM_RUNNING_SUM)
        x = total;
    }
    if (kind == GM_RUNNING_SUM) {
      __syncthreads();
      const uint32_t start = number * layout.rows * layout.inner;
      share.each(rows, [&](uint32_t global, uint32_t shared) {
        out[start + global] = stage[shared];
      });
    }
  }
  if (adds && kind != GM_RUNNING_SUM)
    out[first + threadIdx.x] = total;
}

// A block takes as many slices as it can while the blocks still fill the
// device, and while a stage still has a long run of each contiguous slice.
Layout layout_for(gm_shape shape, size_t element_bytes) {
  const size_t room = tuning::accumulate_stage_bytes / element_bytes;
  const size_t min_rows =
      shape.inner < warp_threads ? gm_min(shape.axis, warp_threads) : 1;
  size_t slices = block_threads;
  while (slices > tuning::accumulate_min_slices &&
         (slices * min_rows > room ||
          slices * tuning::accumulate_min_blocks > gm_slices(shape)))
    slices /= 2;
  const uint32_t rows =
      uint32_t(gm_min(gm_min(shape.axis, room / slices), block_threads));
  const bool is_contiguous = shape.inner == 1;
  return {shape.inner,
          uint32_t(shape.axis),
          uint32_t(gm_slices(shape)),
          uint32_t(slices),
          rows,
          is_contiguous ? rows | 1 : 1,
          is_contiguous ? 1 : uint32_t(slices),
          is_contiguous ? rows : slices};
}

template <class Real>
cudaError_t launch_accumulate(const gm_accumulate &a, cudaStream_t stream) {
  const Layout layout = layout_for(gm_shape_of(&a.in), sizeof(Real));
  const size_t stages =
      gm_min(tuning::accumulate_stages, gm_ceil_div(layout.axis, layout.rows));
  return launch(a.kind == GM_SUM ? accumulate_kernel<Real, GM_SUM>
                : a.kind == GM_PRODUCT
                    ? accumulate_kernel<Real, GM_PRODUCT>
                    : accumulate_kernel<Real, GM_RUNNING_SUM>,
                gm_ceil_div(layout.all_slices, layout.slices),
                stages * layout.stage_elements() * sizeof(Real), stream,
                static_cast<const Real *>(a.in.data),
                static_cast<Real *>(a.out.data), layout, a.continues);
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_accumulate(const gm_accumulate *accumulate,
                                  gm_arena *workspace, cudaStream_t stream) {
  GM_CHECK_LIMIT(gm_elements(gm_shape_of(&accumulate->in)) < gm::max_elements);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  return accumulate->in.element_type == GM_REAL32
             ? gm::launch_accumulate<float>(*accumulate, stream)
             : gm::launch_accumulate<double>(*accumulate, stream);
}
