"""Time PyTorch on those cells of scans.cu, named as arguments, that it can do.

Prints "CELL seconds".  bench/octave/bench_scan_kernels.m reads it.
"""

import sys
from typing import Any

from reductions import load_torch, seconds_per_call, shaped, try_loading

# Pooling costs n * w, so wider windows are timed on less data and scaled.
WIDEST_ON_ALL_DATA = 1001


def time_cell(torch: Any, flat: Any, cell: str) -> float:
    _, *shape, _, operation, number = cell.split(":")
    array, axis = shaped(flat, [int(extent) for extent in reversed(shape)])
    size = int(number)
    share = max(size // WIDEST_ON_ALL_DATA, 1) if operation == "moving" else 1
    series = flat[: array.numel() // share].reshape(1, 1, -1)
    calls = {
        "running": lambda: torch.cummin(array, axis),
        "moving": lambda: torch.nn.functional.max_pool1d(
            series, size, 1, size // 2, return_indices=True
        ),
        "top-k": lambda: torch.topk(array, size, axis, largest=False),
    }
    if operation not in calls:
        return float("nan")
    return share * seconds_per_call(
        calls[operation], lambda _: torch.cuda.synchronize()
    )


if __name__ == "__main__" and try_loading(load_torch):
    import torch

    data = 2 * torch.rand(2**27, device="cuda") - 1
    for name in sys.argv[1:]:
        print(name, time_cell(torch, data, name))
