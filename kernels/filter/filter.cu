// Runs the stages of a filter on the device.  Scan and summary stages reuse the
// kernels of the other searches, and masks.cu and sweeps.cu have the fused
// stage.  So the main kernel here is the one for taps.
//
// A tap is a position in the window that gives each output one candidate (see
// ops/filter/footprint.h).  A block takes consecutive threads of a Layout, and
// each thread tries every tap on several outputs along one dimension.

#include "kernels/filter/filter.h"

#include "kernels/filter/patch.cuh"
#include "kernels/scan/scan.h"

namespace gm {
namespace {

constexpr size_t max_elements = size_t{1} << 30;

// How the outputs are divided among threads.  Each thread takes several
// positions ("rows") along `row_dim`, so that it loads and bounds-checks a tap
// once for them all.
//
// `slide` is 1 unless the window is a small box whose last wide dimension is
// `row_dim`, and is then the box's width there.  In that case the rows are rows
// of the input: each gets the winner of one cross-section of the box, and a
// moving minimum over `slide` rows gives the outputs.
struct Layout {
  uint32_t row_dim, slide;
  uint32_t threads[GM_MAX_RANK]; // along each dimension
  // In outputs along `row_dim`: the distance between neighbouring threads, and
  // between the rows of one thread.
  uint32_t thread_spacing, row_spacing;
  uint32_t out_stride[GM_MAX_RANK];
  // `row_spacing` as a distance along the input's dimension, as an offset in
  // the input, and as an offset in the output.
  uint32_t row_stride, in_pitch, out_pitch;
  uint32_t row_outputs;
  uint32_t all_threads, tap_count;
};

// The coordinates at which a thread's first window starts.  Most filters have
// three dimensions, so only those get registers.  Any other coordinates are
// recomputed from `further`, which is the remainder of the thread's number.
struct Corner {
  uint32_t at[GM_AXES], further;
};

// Extracts the coordinate along `dim` from the thread's number in `rest`, and
// returns the thread's first output there.  Call it for each dimension in
// order.
__device__ uint32_t next_output(const Layout &layout, unsigned dim,
                                uint32_t *rest) {
  const uint32_t own = *rest % layout.threads[dim];
  *rest /= layout.threads[dim];
  return dim == layout.row_dim ? own * layout.thread_spacing : own;
}

__device__ uint32_t start_of(const gm_filter_dim &dim, uint32_t output) {
  return dim.first + output * uint32_t(dim.stride);
}

// A tap applied to one thread's first window.  The tap overlaps the array if
// its last element is below a limit in every dimension.  Coordinates are
// unsigned, so that one comparison checks both ends.  `touches` covers every
// dimension but `row_dim`, which the caller checks for each row against
// `row_limit`.
struct PlacedTap {
  uint32_t position, row = 0, row_limit = 0;
  bool touches = true;

  __device__ PlacedTap(const gm_taps &taps, const Layout &layout,
                       const Corner &corner, const gm_tap &tap) {
    position =
        taps.origin + __ldg(&tap.level) * uint32_t(taps.in.stride[GM_PAGES]);
    const uint32_t overhang = __ldg(&tap.length) - 1;
    const auto add = [&](unsigned dim, uint32_t start) {
      start += __ldg(&tap.at[dim]);
      position += start * uint32_t(taps.stride[dim]);
      const uint32_t more = dim == uint32_t(taps.run_dim) ? overhang : 0;
      const uint32_t last = start + more,
                     limit = uint32_t(taps.dim[dim].extent) + more;
      row = dim == layout.row_dim ? last : row;
      row_limit = dim == layout.row_dim ? limit : row_limit;
      touches &= (dim == layout.row_dim) | (last < limit);
    };
    unrolled<GM_AXES>([&](unsigned dim) { add(dim, corner.at[dim]); });
#pragma unroll 1
    for (uint32_t dim = GM_AXES, rest = corner.further;
         dim < uint32_t(taps.rank); dim++)
      add(dim, start_of(taps.dim[dim], next_output(layout, dim, &rest)));
  }
};

template <class S, unsigned rows>
__device__ void store(const gm_taps &taps, const Layout &layout,
                      const typename S::Candidate (&best)[rows], uint32_t place,
                      uint32_t count) {
  using Element = typename S::Element;
  const auto write = [&](auto *to, auto none, auto at) {
    decltype(none) results[rows];
    unrolled<rows>([&](unsigned k) {
      results[k] = best[k].position() != S::sentinel().position()
                       ? at(best[k].position())
                       : none;
    });
    unrolled<rows>([&](unsigned k) {
      if (k < count)
        to[place + k * layout.out_pitch] = results[k];
    });
  };
  write(static_cast<Element *>(taps.out.data), Element(taps.fill),
        [&](uint32_t from) {
          return static_cast<const Element *>(taps.in.data)[from];
        });
  if (taps.in.indices)
    write(taps.out.indices, 0.0,
          [&](uint32_t from) { return taps.in.indices[from]; });
  else if (taps.out.indices)
    write(taps.out.indices, 0.0,
          [&](uint32_t from) { return taps.linear + from; });
}

template <class S>
__global__ void __launch_bounds__(block_threads,
                                  tuning::tap_blocks<typename S::Key>)
    taps_kernel(gm_taps taps, Layout layout) {
  using Element = typename S::Element;
  constexpr unsigned rows = tuning::tap_rows<typename S::Key>;
  uint32_t rest = thread_number();
  if (rest >= layout.all_threads)
    return;
  const gm_order order = gm_by_value(taps.order);

  Corner corner;
  uint32_t first_row = 0, place = 0;
  const auto locate = [&](unsigned dim) {
    const uint32_t output = next_output(layout, dim, &rest);
    first_row = dim == layout.row_dim ? output : first_row;
    place += output * layout.out_stride[dim];
    return start_of(taps.dim[dim], output);
  };
  unrolled<GM_AXES>([&](unsigned dim) { corner.at[dim] = locate(dim); });
  corner.further = rest;
#pragma unroll 1
  for (unsigned dim = GM_AXES; dim < uint32_t(taps.rank); dim++)
    locate(dim);

  // Taps are tried in reverse and compared with <=. A tie then goes to the
  // first tap, and even an element with the worst key replaces the initial
  // value.
  typename S::Candidate best[rows];
  unrolled<rows>([&](unsigned k) { best[k] = S::sentinel(); });
#pragma unroll 1
  for (uint32_t tap = layout.tap_count; tap-- > 0;) {
    const PlacedTap placed(taps, layout, corner, taps.tap[tap]);
    const auto try_rows = [&](auto is_inside) {
      const auto position = [&](unsigned k) {
        return placed.position + k * layout.in_pitch;
      };
      Element x[rows];
      unrolled<rows>([&](unsigned k) {
        x[k] = is_inside(k)
                   ? static_cast<const Element *>(taps.in.data)[position(k)]
                   : 0;
      });
      unrolled<rows>([&](unsigned k) {
        const typename S::Key key = S::R::key(x[k], order);
        if (is_inside(k) && key <= best[k].key())
          best[k] = {key, position(k)};
      });
    };
    if (!placed.touches)
      continue;
    if (placed.row + uint64_t{rows - 1} * layout.row_stride < placed.row_limit)
      try_rows([](unsigned) { return true; });
    else
      try_rows([&](unsigned k) {
        return placed.row + k * layout.row_stride < placed.row_limit;
      });
  }

#pragma unroll 1
  for (unsigned width = 1; width < layout.slide; width++)
    unrolled<rows - 1>([&](unsigned k) {
      if (S::precedes(best[k + 1], best[k]))
        best[k] = best[k + 1];
    });
  const uint32_t remaining =
      (layout.row_outputs - first_row - 1) / layout.row_spacing + 1;
  store<S>(taps, layout, best, place, min(remaining, rows + 1 - layout.slide));
}

Layout layout_for(const gm_taps &taps, uint32_t rows) {
  Layout layout{};
  size_t last_wide = 0;
  for (size_t dim = 0, below = 1; dim < taps.rank; dim++) {
    layout.out_stride[dim] = below;
    below *= layout.threads[dim] = taps.dim[dim].outputs;
    last_wide = taps.dim[dim].width > 1 ? dim : last_wide;
  }
  const auto fills_warps = [&](size_t dim) {
    return layout.out_stride[dim] >= warp_threads;
  };
  const gm_filter_dim &last = taps.dim[last_wide];
  const bool slides = taps.is_box && last.stride == 1 &&
                      last.width <= tuning::max_slide &&
                      last.outputs >= rows / 2 && fills_warps(last_wide);
  layout.slide = slides ? last.width : 1;
  layout.row_dim = slides ? last_wide : size_t{GM_ROWS};
  if (!slides && layout.threads[GM_ROWS] < rows)
    layout.row_dim =
        std::max_element(layout.threads, layout.threads + taps.rank) -
        layout.threads;

  // If a warp's threads lie along `row_dim`, their rows are interleaved so that
  // memory accesses coalesce.
  const uint32_t outputs = rows + 1 - layout.slide;
  uint32_t &threads = layout.threads[layout.row_dim];
  threads = gm_ceil_div(threads, outputs);
  layout.thread_spacing = fills_warps(layout.row_dim) ? outputs : 1;
  layout.row_spacing = fills_warps(layout.row_dim) ? 1 : threads;
  layout.row_stride = layout.row_spacing * taps.dim[layout.row_dim].stride;
  layout.in_pitch = layout.row_stride * taps.stride[layout.row_dim];
  layout.out_pitch = layout.row_spacing * layout.out_stride[layout.row_dim];
  layout.row_outputs = taps.dim[layout.row_dim].outputs;
  layout.all_threads = elements_of(taps.out) / layout.row_outputs * threads;
  layout.tap_count = taps.tap_count / layout.slide;
  return layout;
}

cudaError_t try_taps(const gm_taps &taps, const gm_arena *workspace,
                     cudaStream_t stream) {
  GM_CHECK_LIMIT(elements_of(taps.in) <= max_elements &&
                 elements_of(taps.out) <= max_elements);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  return with_scanner(taps.order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    const Layout layout = layout_for(taps, tuning::tap_rows<typename S::Key>);
    return launch(taps_kernel<S>, blocks_for(layout.all_threads), 0, stream,
                  taps, layout);
  });
}

cudaError_t run_fused(const gm_fused &filter, const gm_arena *workspace,
                      cudaStream_t stream) {
  GM_CHECK_LIMIT(elements_of(filter.in) <= max_elements);
  if (gm_only_measures(workspace))
    return cudaSuccess;
  return filter.footprint->mask ? launch_masks(filter, stream)
                                : launch_sweeps(filter, stream);
}

__global__ void renumber_kernel(gm_renumbering stage) {
  if (thread_number() < stage.count)
    gm_renumber(&stage, thread_number());
}

} // namespace
} // namespace gm

bool gm_kernels_fuse(const gm_task *filter) {
  using namespace gm;
  const auto &footprint = *static_cast<const gm_footprint *>(filter->arguments);
  const auto fits = [&](size_t dim, size_t max_width) {
    return footprint.dim[dim].stride == 1 &&
           footprint.dim[dim].width <= max_width;
  };
  return footprint.rank == GM_AXES && footprint.run_dim == 0 &&
         fits(0, tuning::patch_max_window) &&
         fits(1, tuning::patch_max_window) && fits(2, 1) &&
         (footprint.mask ? suits_masks
                         : suits_sweeps)(footprint, filter->order.element_type);
}

cudaError_t gm_kernels_filter(gm_stage stage, gm_arena *workspace,
                              cudaStream_t stream) {
  using namespace gm;
  if (stage.scan)
    return gm_kernels_scan(stage.scan, workspace, stream);
  if (stage.taps)
    return try_taps(*stage.taps, workspace, stream);
  if (stage.fused)
    return run_fused(*stage.fused, workspace, stream);
  GM_CHECK_LIMIT(!stage.summary ||
                 (stage.summary->part <= max_width &&
                  elements_of(stage.summary->in) <= UINT32_MAX &&
                  elements_of(stage.summary->out) <= max_summary_winners));
  if (gm_only_measures(workspace))
    return cudaSuccess;
  return stage.summary
             ? launch_summary(*stage.summary, stream)
             : launch(renumber_kernel, blocks_for(stage.renumbering->count), 0,
                      stream, *stage.renumbering);
}
