// The entry point of top-k, which picks one of the two methods in methods.cuh.

#include "kernels/top_k/top_k.h"

#include "kernels/top_k/methods.cuh"

namespace {

// The elements to sort are numbered in 32 bits.  The limit leaves a margin
// because padding the last part of each slice can make them outnumber the
// input.
constexpr size_t max_elements = size_t{1} << 29;

template <class Method>
cudaError_t find_by(const gm_top_k &top_k, gm_arena *workspace,
                    cudaStream_t stream) {
  Method method(top_k, workspace);
  return gm_only_measures(workspace) ? cudaSuccess : method.launch(stream);
}

} // namespace

cudaError_t gm_kernels_top_k(const gm_top_k *top_k, gm_arena *workspace,
                             cudaStream_t stream) {
  using namespace gm;
  GM_CHECK_LIMIT(elements_of(top_k->in) <= max_elements);
  return Tournament::suits(*top_k)
             ? find_by<Tournament>(*top_k, workspace, stream)
             : find_by<Shortlist>(*top_k, workspace, stream);
}
