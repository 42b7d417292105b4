"""Time PyTorch's pooling, with indices, on the boxes of ../cuda/filters.cu.

Prints "JOB seconds".  A box without a stride gets the faster of one call and a call
for each dimension, although the latter leaves the indices still to be combined.
"""

import sys
from typing import Any

from reductions import load_torch, seconds_per_call, try_loading

# One call costs the box's area for each output, so it is no rival beyond this.
LARGEST_AREA = 1000


def time_job(torch: Any, job: str) -> float:
    side, rank, width, stride = map(int, job.split(":")[:4])
    array = torch.rand((1, 1) + (side,) * rank, device="cuda")
    pool = getattr(torch.nn.functional, f"max_pool{rank}d")

    def pooled(boxes: list[list[int]]) -> Any:
        values = array
        for box in boxes:
            padding = [extent // 2 if stride == 1 else 0 for extent in box]
            values, _ = pool(values, box, stride, padding, return_indices=True)
        return values

    lines = [[width if d == along else 1 for d in range(rank)] for along in range(rank)]
    forms = [[[width] * rank]] if width**rank <= LARGEST_AREA else []
    forms += [lines] if stride == 1 else []
    return min(
        seconds_per_call(lambda: pooled(form), lambda _: torch.cuda.synchronize())
        for form in forms
    )


if __name__ == "__main__" and try_loading(load_torch):
    import torch

    for name in sys.argv[1:]:
        print(name, time_job(torch, name), flush=True)
