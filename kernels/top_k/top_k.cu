// The choice between the ways to make a selection.

#include "kernels/top_k/methods.cuh"

namespace {

template <class Body>
void with_plan(const gm_selection &selection, gm_arena *arena, Body body) {
  if (gm::Tournament::suits(selection))
    body(gm::Tournament(selection, arena));
  else
    body(gm::Shortlist(selection, arena));
}

} // namespace

size_t gm_kernels_selection_bytes(gm_selection selection) {
  gm_arena arena{nullptr, 0};
  with_plan(selection, &arena, [](auto) {});
  return arena.used;
}

cudaError_t gm_kernels_select(gm_selection selection, void *workspace,
                              cudaStream_t stream) {
  gm_arena arena{static_cast<char *>(workspace), 0};
  cudaError_t error;
  with_plan(selection, &arena, [&](auto plan) { error = plan.launch(stream); });
  return error;
}
