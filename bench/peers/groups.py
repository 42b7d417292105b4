"""Time PyTorch and JAX, where installed, on jobs of ../cuda/groups.cu.

Each argument is "GROUPS:LABELS:".  Prints "JOB torch jax" in seconds, with nan
for a peer that is missing.  They give the minima of random values, with no index.
"""

import math
import sys
from typing import Any

from reductions import Peer, load_jax, load_torch, np, seconds_per_call, try_loading

ELEMENTS = 2**27


def labels_for(groups: int, pattern: str) -> np.ndarray:
    if pattern == "sorted":
        return (np.arange(ELEMENTS) * groups // ELEMENTS).astype(np.int32)
    generator = np.random.default_rng(1)
    labels = generator.integers(0, groups, ELEMENTS, np.int32)
    if pattern == "skewed":
        labels *= generator.random(ELEMENTS, np.float32) < 0.1
    return labels


def time_torch(peer: Peer, x: Any, labels: Any, groups: int, _: bool) -> float:
    index = labels.long()
    return seconds_per_call(
        lambda: x.new_full((groups,), math.inf).scatter_reduce_(0, index, x, "amin"),
        peer.wait,
    )


def time_jax(peer: Peer, x: Any, labels: Any, groups: int, in_order: bool) -> float:
    import jax

    call = jax.jit(
        lambda a, b: jax.ops.segment_min(a, b, groups, indices_are_sorted=in_order)
    )
    return seconds_per_call(lambda: call(x, labels), peer.wait)


def main() -> None:
    peers = [(try_loading(load_torch), time_torch), (try_loading(load_jax), time_jax)]
    values = np.random.default_rng(2).random(ELEMENTS)
    for job in sys.argv[1:]:
        count, pattern, _ = job.split(":")
        data = (values, labels_for(int(count), pattern))
        times = [
            time(peer, *map(peer.upload, data), int(count), pattern == "sorted")
            if peer
            else math.nan
            for peer, time in peers
        ]
        print(job, *times, flush=True)


if __name__ == "__main__":
    main()
