// The stages of a filter.  Its scans and summaries are those of the other
// searches.

#include "kernels/filter/filter.h"

#include "kernels/common/scanner.cuh"
#include "kernels/scan/scan.h"

namespace gm {
namespace {

constexpr size_t max_elements = size_t{1} << 30;

// Each thread takes several rows along one dimension, so that one tap's checks
// and loads serve them all.  Where a small box has its last dimension there,
// the rows are the input's: each gets the winner across the box, and the box
// then slides over those.
struct Layout {
  uint32_t row_dim, slide;
  uint32_t threads[GM_MAX_RANK];  // along each dimension
  uint32_t thread_step, row_step; // in outputs along `row_dim`
  uint32_t out_step[GM_MAX_RANK];
  uint32_t row_stride, in_pitch,
      out_pitch; // `row_step` in positions, and offsets
  uint32_t row_outputs;
  uint32_t all_threads, tap_count;
};

// Numbers from the start of a window are unsigned, so that one comparison finds
// those off either end.  A tap touches the array if its last element is under
// the extent plus its `reach`.
template <class S>
__global__ void __launch_bounds__(block_threads,
                                  tuning::tap_blocks<typename S::Key>)
    taps_kernel(gm_taps taps, Layout layout) {
  using Element = typename S::Element;
  constexpr unsigned rows = tuning::tap_rows<typename S::Key>;
  uint32_t rest = thread_number();
  if (rest >= layout.all_threads)
    return;
  gm_order order = taps.order;
  order.by_magnitude = false;
  const Element *elements = static_cast<const Element *>(taps.in.data);

  uint32_t at[GM_MAX_RANK], first_output = 0, place = 0;
  unrolled<GM_MAX_RANK>([&](unsigned dim) {
    if (dim >= taps.rank)
      return;
    uint32_t output = rest % layout.threads[dim];
    rest /= layout.threads[dim];
    if (dim == layout.row_dim)
      first_output = output *= layout.thread_step;
    at[dim] = taps.dim[dim].first + output * uint32_t(taps.dim[dim].stride);
    place += output * layout.out_step[dim];
  });
  const uint32_t row_stride = layout.row_stride, pitch = layout.in_pitch;

  // The last tap goes first, so that even the worst key beats nobody.
  typename S::Candidate best[rows];
  unrolled<rows>([&](unsigned k) { best[k] = S::nobody(); });
#pragma unroll 1
  for (const gm_tap *tap = taps.tap + layout.tap_count; tap-- != taps.tap;) {
    uint32_t position =
        taps.origin + tap->level * uint32_t(taps.in.step[GM_PAGES]);
    uint32_t row = 0, row_limit = 0;
    bool touches = true;
    unrolled<GM_MAX_RANK>([&](unsigned dim) {
      if (dim >= taps.rank)
        return;
      const uint32_t start = at[dim] + tap->at[dim];
      const uint32_t reach = dim == taps.run_dim ? tap->length - 1 : 0;
      const uint32_t limit = uint32_t(taps.dim[dim].extent) + reach;
      position += start * uint32_t(taps.step[dim]);
      if (dim == layout.row_dim)
        row = start + reach, row_limit = limit;
      else
        touches &= start + reach < limit;
    });
    if (!touches)
      continue;
    Element x[rows];
    const auto try_rows = [&](auto is_inside) {
      unrolled<rows>([&](unsigned k) {
        x[k] = is_inside(k) ? elements[position + k * pitch] : 0;
      });
      unrolled<rows>([&](unsigned k) {
        const typename S::Key key = S::R::key(x[k], order);
        if (is_inside(k) && key <= best[k].key())
          best[k] = {key, position + k * pitch};
      });
    };
    if (row + uint64_t{rows - 1} * row_stride < row_limit)
      try_rows([](unsigned) { return true; });
    else
      try_rows([&](unsigned k) { return row + k * row_stride < row_limit; });
  }

#pragma unroll 1
  for (unsigned width = 1; width < layout.slide; width++)
    unrolled<rows - 1>([&](unsigned k) {
      if (S::precedes(best[k + 1], best[k]))
        best[k] = best[k + 1];
    });

  unrolled<rows>([&](unsigned k) {
    if (k + layout.slide > rows ||
        first_output + k * layout.row_step >= layout.row_outputs)
      return;
    const uint32_t to = place + k * layout.out_pitch;
    const uint32_t from = best[k].position();
    const bool found = from != S::nobody().position();
    static_cast<Element *>(taps.out.data)[to] =
        found ? S::R::element(
                    typename S::R::Key(best[k].key()),
                    [&] { return elements[from]; }, order)
              : Element(taps.fill);
    if (taps.out.indices)
      taps.out.indices[to] = !found            ? 0
                             : taps.in.indices ? __ldg(taps.in.indices + from)
                                               : taps.linear + from;
  });
}

Layout layout_for(const gm_taps &taps, uint32_t rows) {
  Layout layout{};
  size_t last_wide = 0;
  for (size_t dim = 0, below = 1; dim < taps.rank; dim++) {
    layout.out_step[dim] = below;
    below *= layout.threads[dim] = taps.dim[dim].outputs;
    last_wide = taps.dim[dim].width > 1 ? dim : last_wide;
  }
  const auto fills_warps = [&](size_t dim) {
    return layout.out_step[dim] >= warp_threads;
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

  // If a warp lies along the rows' dimension, its threads must take turns
  // there.
  const uint32_t outputs = rows + 1 - layout.slide;
  uint32_t &threads = layout.threads[layout.row_dim];
  threads = gm_ceil_div(threads, outputs);
  layout.thread_step = fills_warps(layout.row_dim) ? outputs : 1;
  layout.row_step = fills_warps(layout.row_dim) ? 1 : threads;
  layout.row_stride = layout.row_step * taps.dim[layout.row_dim].stride;
  layout.in_pitch = layout.row_stride * taps.step[layout.row_dim];
  layout.out_pitch = layout.row_step * layout.out_step[layout.row_dim];
  layout.row_outputs = taps.dim[layout.row_dim].outputs;
  layout.all_threads = elements_of(taps.out) / layout.row_outputs * threads;
  layout.tap_count = taps.tap_count / layout.slide;
  return layout;
}

cudaError_t try_taps(const gm_taps &taps, const gm_arena *workspace,
                     cudaStream_t stream) {
  GM_CHECK_LIMIT(elements_of(taps.in) <= max_elements &&
                 elements_of(taps.out) <= max_elements);
  if (gm_only_counts(workspace))
    return cudaSuccess;
  return with_scanner(taps.order.kind, [&](auto scanner) {
    using S = decltype(scanner);
    const Layout layout = layout_for(taps, tuning::tap_rows<typename S::Key>);
    return launch(taps_kernel<S>, blocks_for(layout.all_threads), 0, stream,
                  taps, layout);
  });
}

__global__ void renumber_kernel(gm_renumbering stage) {
  if (thread_number() < stage.count)
    gm_renumber(&stage, thread_number());
}

} // namespace
} // namespace gm

cudaError_t gm_kernels_filter(gm_stage stage, gm_arena *workspace,
                              cudaStream_t stream) {
  using namespace gm;
  if (stage.scan)
    return gm_kernels_scan(stage.scan, workspace, stream);
  if (stage.taps)
    return try_taps(*stage.taps, workspace, stream);
  GM_CHECK_LIMIT(!stage.summary ||
                 (stage.summary->part <= max_width &&
                  elements_of(stage.summary->in) <= UINT32_MAX &&
                  elements_of(stage.summary->out) <= max_summary_winners));
  if (gm_only_counts(workspace))
    return cudaSuccess;
  return stage.summary
             ? launch_summary(*stage.summary, stream)
             : launch(renumber_kernel, blocks_for(stage.renumbering->count), 0,
                      stream, *stage.renumbering);
}
