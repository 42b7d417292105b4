/* The GPU backend of a build without the CUDA Toolkit.  No card can be entered,
   so nothing else is ever asked of it. */

#include "cuda/gpu.h"

static gm_status enter(unsigned card, gm_card_state *state) {
  (void)card, (void)state;
  return gm_fail(GM_NO_DEVICE,
                 "the package was built without the CUDA Toolkit");
}

static bool has_cards(void) {
  return false;
}

static void close_cards(void) {}

const gm_backend gm_gpu_backend = {
    .enter = enter, .has_cards = has_cards, .close = close_cards};
