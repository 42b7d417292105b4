// The kernel that computes a mask's levels and tries its taps in one pass.

#pragma once

#include "kernels/filter/filter.h"

namespace gm {

bool suits_fused_taps(const gm_footprint &footprint,
                      gm_element_type element_type);

cudaError_t launch_fused_taps(const gm_taps &taps, cudaStream_t stream);

} // namespace gm
