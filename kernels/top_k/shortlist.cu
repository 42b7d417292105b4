// Top-k by sorting, for any k.  A first sort ranks the parts of each slice by
// their winners, and a second ranks the elements of the k best parts.  Each
// sort handles all the slices at once.  A single long slice uses radix
// selection for both steps, and sorts only its k best elements.
//
// The kernels here only move data to and from the sorter and the selector.  A
// block takes consecutive items, and a thread takes one, or a few in
// keys_kernel.

#include "kernels/top_k/methods.cuh"

namespace gm {
namespace {

// The elements to rank: all the rows of a view, or only those in the best parts
// of each slice.  An item is an element's number, counting slice by slice in
// order of row, so a stable sort gives ties to the earlier row.
struct SortInput {
  gm_view view;
  uint32_t per_slice;
  const uint32_t *best_parts; // sorted items of the summary, or null for all
  uint32_t part, parts;

  __host__ __device__ uint32_t count() const {
    return uint32_t(view.extent[GM_SLICES] * view.extent[GM_PAGES]) * per_slice;
  }

  // The result can be past the end of the slice if the last part is short.
  __device__ uint32_t row(uint32_t item) const {
    return best_parts ? best_parts[item / part] % parts * part + item % part
                      : item % per_slice;
  }

  template <class S> __device__ S slice(uint32_t item, gm_order order) const {
    const uint32_t number = item / per_slice,
                   inner = uint32_t(view.extent[GM_SLICES]);
    return S::of(order, view,
                 gm_offset(&view, number % inner, 0, number / inner),
                 int(view.extent[GM_ROWS]) - 1);
  }

  // A row past the end of the slice gets the worst key.
  template <class S>
  __device__ typename S::Key key(uint32_t item, gm_order order) const {
    using Key = typename S::R::Key;
    const S own = slice<S>(item, order);
    return int(row(item)) > own.last ? Key(~Key{0})
                                     : S::R::key(own.at(row(item)), own.order);
  }
};

template <class S>
constexpr int key_words = (sizeof(typename S::Element) + 3) / 4;

int bits_for(size_t count) {
  int bits = 1;
  while (size_t{1} << bits < count)
    bits++;
  return bits;
}

template <class S>
__global__ void keys_kernel(SortInput input, gm_order order,
                            typename S::Key *keys) {
  await_earlier_kernels();
  constexpr unsigned batch = tuning::listed_keys;
  const uint32_t first = blockIdx.x * batch * block_threads + threadIdx.x;
  const auto item = [&](unsigned k) {
    return min(first + k * block_threads, input.count() - 1);
  };
  typename S::Key found[batch];
  unrolled<batch>([&](unsigned k) { found[k] = input.key<S>(item(k), order); });
  unrolled<batch>([&](unsigned k) {
    if (first + k * block_threads < input.count())
      keys[item(k)] = found[k];
  });
}

// Writes each item's sort word for one pass: 32 bits of its key or, in the pass
// after the key's last word, its slice number.  The first pass also fills
// `items`, unless the selector has already put a subset there.
template <class S>
__global__ void words_kernel(SortInput input, gm_order order, int word,
                             uint32_t count, uint32_t *words, uint32_t *items) {
  await_earlier_kernels();
  const uint32_t k = thread_number();
  if (k >= count)
    return;
  if (word == 0 && count == input.count())
    items[k] = k;
  const uint32_t item = items[k];
  words[k] = word == key_words<S>
                 ? item / input.per_slice
                 : uint32_t(input.key<S>(item, order) >> 32 * word);
}

// Copies the first `wanted` sorted items of each slice to `heads`.
__global__ void heads_kernel(SortInput input, const uint32_t *items,
                             uint32_t wanted, uint32_t count, uint32_t *heads) {
  const uint32_t k = thread_number();
  if (k < count)
    heads[k] = items[k / wanted * input.per_slice + k % wanted];
}

template <class S>
__global__ void emit_kernel(gm_top_k top_k, SortInput input,
                            const uint32_t *items) {
  await_earlier_kernels();
  const gm_shape shape = gm_shape_of(&top_k.out);
  const Part part(Team{0}, shape, uint32_t(shape.axis));
  if (!part.real)
    return;
  const uint32_t item =
      items[(part.slice + part.page * shape.inner) * input.per_slice +
            part.number];
  const uint32_t row = input.row(item);
  emit(top_k, part.offset(top_k.out, part.number),
       input.slice<S>(item, top_k.order).at(row), row);
}

template <class S>
cudaError_t select(const Selector &selector, SortInput input, gm_order order,
                   uint32_t wanted, uint32_t *items, cudaStream_t stream) {
  using Key = typename S::Key;
  GM_CUDA_TRY(
      launch_early(keys_kernel<S>,
                   blocks_for(gm_ceil_div(input.count(), tuning::listed_keys)),
                   0, stream, input, order, selector.keys<Key>()));
  return selector.select<Key>(input.count(), 8 * sizeof(typename S::Element),
                              wanted, items, stream);
}

// Sorts items by slice and then by key.  If `count` is less than the whole
// input, the items to sort must already be in the sorter.
template <class S>
cudaError_t sort(Sorter &sorter, SortInput input, gm_order order,
                 uint32_t count, cudaStream_t stream) {
  const size_t slices = gm_slices(gm_shape_of(&input.view));
  for (int word = 0; word < key_words<S> + (slices > 1); word++) {
    GM_CUDA_TRY(launch_early(words_kernel<S>, blocks_for(count), 0, stream,
                             input, order, word, count, sorter.words(),
                             sorter.items()));
    GM_CUDA_TRY(sorter.sort(
        count,
        word == key_words<S> ? bits_for(slices)
                             : 8 * sizeof(typename S::Element) / key_words<S>,
        stream));
  }
  return cudaSuccess;
}

// Once the parts are sorted, writes the item numbers of each slice's `wanted`
// best parts to `best_parts`, in increasing order.
cudaError_t keep_best(Sorter &sorter, SortInput parts, uint32_t wanted,
                      uint32_t *best_parts, cudaStream_t stream) {
  const uint32_t count = wanted * uint32_t(gm_slices(gm_shape_of(&parts.view)));
  GM_CUDA_TRY(launch(heads_kernel, blocks_for(count), 0, stream, parts,
                     sorter.items(), wanted, count, sorter.words()));
  GM_CUDA_TRY(sorter.sort(count, bits_for(parts.count()), stream));
  return cudaMemcpyAsync(best_parts, sorter.words(), count * sizeof(uint32_t),
                         cudaMemcpyDeviceToDevice, stream);
}

size_t max_items(const gm_top_k &top_k, const gm_summary &summary) {
  return std::max(elements_of(summary.out),
                  elements_of(top_k.out) * summary.part);
}

} // namespace

Shortlist::Shortlist(const gm_top_k &top_k, gm_arena *arena)
    : top_k(top_k), summary(take_summary(top_k, gm_top_k_part(&top_k), arena)),
      selects(
          gm_slices(gm_shape_of(&top_k.in)) == 1 &&
          max_items(top_k, summary) >=
              std::max(tuning::select_min_keys, 2 * elements_of(top_k.out))),
      selector(selects ? max_items(top_k, summary) : 0,
               std::max<size_t>(gm_element_bytes(top_k.order.element_type),
                                sizeof(uint32_t)),
               arena),
      sorter(selects ? elements_of(top_k.out) : max_items(top_k, summary),
             arena),
      best_parts(
          take<uint32_t>(arena, (summary.part > 1) * elements_of(top_k.out))) {
  // The parts are ranked by value alone, so the summary needs no indices.
  summary.out.indices = nullptr;
}

cudaError_t Shortlist::launch(cudaStream_t stream) {
  const gm_shape out = gm_shape_of(&top_k.out);
  const uint32_t wanted = uint32_t(out.axis), part = uint32_t(summary.part),
                 parts = uint32_t(summary.out.extent[GM_ROWS]);
  const gm_order order = top_k.order;
  return with_scanner(order.element_type, [&](auto scanner) {
    using S = decltype(scanner);
    SortInput input{summary.out, parts, nullptr, 1, parts};
    if (part > 1) {
      GM_CUDA_TRY(launch_summary(summary, stream));
      if (selects) {
        GM_CUDA_TRY(
            select<S>(selector, input, order, wanted, best_parts, stream));
      } else {
        GM_CUDA_TRY(sort<S>(sorter, input, order, input.count(), stream));
        GM_CUDA_TRY(keep_best(sorter, input, wanted, best_parts, stream));
      }
      input = {top_k.in, wanted * part, best_parts, part, parts};
    }
    if (selects)
      GM_CUDA_TRY(
          select<S>(selector, input, order, wanted, sorter.items(), stream));
    GM_CUDA_TRY(sort<S>(sorter, input, order, selects ? wanted : input.count(),
                        stream));
    return gm::launch_early(emit_kernel<S>, Part::blocks(Team{0}, out, wanted),
                            0, stream, top_k, input, sorter.items());
  });
}

} // namespace gm
