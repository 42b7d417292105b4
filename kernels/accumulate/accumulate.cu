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

// The fewest strided slices that a block takes.  With so few, adding is the
// limit, and a constant pitch saves an instruction for each row.
template <class Real>
constexpr uint32_t narrow_pitch = tuning::accumulate_min_bytes / sizeof(Real);

struct Layout {
  Divisor inner;
  uint32_t axis, all_slices;
  uint32_t slices, rows; // in a stage
  // Where an element lies in a stage.  Threads that are neighbours, whether
  // they copy or add, use different banks.
  uint32_t slice_pitch, row_pitch;
  uint32_t stage_elements;
  uint32_t first_copier; // threads before this one only add
  Divisor side_by_side;  // the threads that copy neighbouring elements

  __device__ uint32_t start_of(uint32_t slice) const {
    const uint32_t across = inner.split(slice);
    return slice * axis * inner + across;
  }
};

// The elements of a stage that one thread copies, `lanes` neighbours at a time.
template <unsigned lanes> struct Share {
  uint32_t row, row_step, count;
  uint32_t global, global_step, shared, shared_step;

  __device__ Share(const Layout &layout, uint32_t first, uint32_t slices) {
    const bool copies = threadIdx.x >= layout.first_copier;
    uint32_t far = copies ? threadIdx.x - layout.first_copier : 0;
    const uint32_t near = layout.side_by_side.split(far) * lanes;
    const uint32_t step =
        layout.side_by_side.quotient(block_threads - layout.first_copier);
    const bool is_contiguous = layout.inner == 1;
    const uint32_t slice = is_contiguous ? far : near;
    row = is_contiguous ? near : far;
    row_step = is_contiguous ? 0 : step;
    count = !copies || far >= step || slice >= slices ? 0
            : is_contiguous ? (slices - slice - 1) / step + 1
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

// Adds a slice's rows in a stage.  Each read takes `lanes` rows, which must be
// neighbours, and the reads are `pitch` elements apart.
template <gm_accumulation kind, unsigned lanes, class Real>
__device__ __forceinline__ Real take_rows(Real total, Real *first,
                                          uint32_t pitch, uint32_t reads) {
  struct alignas(lanes * sizeof(Real)) Rows {
    Real x[lanes];
  };
  constexpr unsigned batch = tuning::accumulate_batch / lanes;
  struct Batch {
    Rows rows[batch];
  };
  const auto at = [&](uint32_t read) -> Rows & {
    return *reinterpret_cast<Rows *>(first + read * pitch);
  };
  const auto take = [&](Rows rows, uint32_t read) {
    unrolled<lanes>([&](unsigned k) {
      rows.x[k] = total =
          kind == GM_PRODUCT ? total * rows.x[k] : total + rows.x[k];
    });
    if (kind == GM_RUNNING_SUM)
      at(read) = rows;
  };
  const auto read_batch = [&](uint32_t read) {
    Batch held;
    unrolled<batch>([&](unsigned k) { held.rows[k] = at(read + k); });
    return held;
  };
  const auto take_batch = [&](const Batch &held, uint32_t read) {
    unrolled<batch>([&](unsigned k) { take(held.rows[k], read + k); });
  };

  // Each batch is read while the one before it is added.
  uint32_t read = 0;
  if (reads >= 2 * batch) {
    Batch even = read_batch(0);
#pragma unroll 1
    for (; read + 2 * batch <= reads; read += 2 * batch) {
      const Batch odd = read_batch(read + batch);
      take_batch(even, read);
      even = read_batch(min(read + 2 * batch, reads - batch));
      take_batch(odd, read + batch);
    }
  }
#pragma unroll 4
  for (; read < reads; read++)
    take(at(read), read);
  return total;
}

template <class Real, gm_accumulation kind, unsigned lanes>
__global__ void __launch_bounds__(block_threads)
    accumulate_kernel(const Real *in, Real *out, Layout layout,
                      bool continues) {
  constexpr unsigned stages = tuning::accumulate_stages;
  extern __shared__ uint4 memory[];
  const uint32_t first = blockIdx.x * layout.slices;
  const uint32_t slices = min(layout.slices, layout.all_slices - first);
  const Share<lanes> share(layout, first, slices);
  const auto stage_at = [&](uint32_t number) {
    return reinterpret_cast<Real *>(memory) +
           number % stages * layout.stage_elements;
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
                              lanes * sizeof(Real));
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
    if (adds && lanes > 1 && layout.inner == 1)
      total = take_rows<kind, lanes>(total, own, lanes, rows / lanes);
    else if (adds && layout.row_pitch == narrow_pitch<Real>)
      total = take_rows<kind, 1>(total, own, narrow_pitch<Real>, rows);
    else if (adds)
      total = take_rows<kind, 1>(total, own, layout.row_pitch, rows);
    if (kind == GM_RUNNING_SUM) {
      __syncthreads();
      const uint32_t start = number * layout.rows * layout.inner;
      share.each(rows, [&](uint32_t global, uint32_t shared) {
        unrolled<lanes>(
            [&](unsigned k) { out[start + global + k] = stage[shared + k]; });
      });
    }
  }
  if (adds && kind != GM_RUNNING_SUM)
    out[first + threadIdx.x] = total;
}

// For short contiguous slices, which would leave a stage mostly empty.  A
// thread reads its slice straight from global memory, and the cache joins up
// the loads of neighbouring threads.
template <class Real, gm_accumulation kind, unsigned lanes>
__global__ void __launch_bounds__(block_threads)
    short_slices_kernel(Real *in, Real *out, uint32_t slices, uint32_t axis,
                        bool continues) {
  const uint32_t slice = thread_number();
  __builtin_assume(axis <= tuning::accumulate_short_bytes / sizeof(Real));
  if (slice < slices)
    out[slice] = take_rows<kind, lanes>(continues ? out[slice]
                                                  : Real(gm_empty_total(kind)),
                                        in + slice * axis, lanes, axis / lanes);
}

// A block takes as many slices as it can while the blocks still fill the
// device, and while a stage still has a long run of each contiguous slice.
template <class Real> size_t slices_for(gm_shape shape, size_t room) {
  const size_t min_slices =
      shape.inner == 1 ? tuning::accumulate_min_slices : narrow_pitch<Real>;
  const size_t min_rows =
      shape.inner < warp_threads ? gm_min(shape.axis, warp_threads) : 1;
  size_t slices = block_threads;
  while (slices > min_slices &&
         (slices * min_rows > room ||
          slices * tuning::accumulate_min_blocks > gm_slices(shape)))
    slices /= 2;
  return slices;
}

Layout layout_for(gm_shape shape, uint32_t slices, size_t room,
                  uint32_t lanes) {
  const uint32_t rows =
      uint32_t(gm_min(gm_min(shape.axis, room / slices), block_threads));
  const uint32_t padded_rows = (rows / lanes | 1) * lanes;
  const bool is_contiguous = shape.inner == 1;
  return {shape.inner,
          uint32_t(shape.axis),
          uint32_t(gm_slices(shape)),
          slices,
          rows,
          is_contiguous ? padded_rows : 1,
          is_contiguous ? 1 : slices,
          slices * (is_contiguous ? padded_rows : rows),
          lanes > 1 && slices <= warp_threads ? block_threads / 2 : 0,
          (is_contiguous ? rows : slices) / lanes};
}

template <class Real, unsigned lanes>
cudaError_t launch_with(const gm_accumulate &a, Layout layout,
                        cudaStream_t stream) {
  if (a.in.extent[GM_SLICES] == 1 && a.kind != GM_RUNNING_SUM &&
      layout.axis * sizeof(Real) <= tuning::accumulate_short_bytes)
    return launch(
        a.kind == GM_SUM ? short_slices_kernel<Real, GM_SUM, lanes>
                         : short_slices_kernel<Real, GM_PRODUCT, lanes>,
        blocks_for(layout.all_slices), 0, stream,
        static_cast<Real *>(a.in.data), static_cast<Real *>(a.out.data),
        layout.all_slices, layout.axis, a.continues);
  const size_t stages =
      gm_min(tuning::accumulate_stages, gm_ceil_div(layout.axis, layout.rows));
  return launch(a.kind == GM_SUM ? accumulate_kernel<Real, GM_SUM, lanes>
                : a.kind == GM_PRODUCT
                    ? accumulate_kernel<Real, GM_PRODUCT, lanes>
                    : accumulate_kernel<Real, GM_RUNNING_SUM, lanes>,
                gm_ceil_div(layout.all_slices, layout.slices),
                stages * layout.stage_elements * sizeof(Real), stream,
                static_cast<const Real *>(a.in.data),
                static_cast<Real *>(a.out.data), layout, a.continues);
}

// Copies move 16 bytes at a time if the array's alignment allows.
template <class Real>
cudaError_t launch_accumulate(const gm_accumulate &a, cudaStream_t stream) {
  constexpr unsigned lanes = sizeof(uint4) / sizeof(Real);
  constexpr size_t room = tuning::accumulate_stage_bytes / sizeof(Real);
  const gm_shape shape = gm_shape_of(&a.in);
  const auto slices = uint32_t(slices_for<Real>(shape, room));
  const bool is_aligned =
      uintptr_t(a.in.data) % sizeof(uint4) == 0 &&
      (shape.inner == 1 ? shape.axis : shape.inner) % lanes == 0;
  return is_aligned ? launch_with<Real, lanes>(
                          a, layout_for(shape, slices, room, lanes), stream)
                    : launch_with<Real, 1>(
                          a, layout_for(shape, slices, room, 1), stream);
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
