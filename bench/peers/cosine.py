"""Time PyTorch, if it is installed, on the nearest points by cosine.

Prints "COLUMNS:K seconds", which bench/octave/bench_distances.m reads.  It
normalises, multiplies without TF32, and takes the top k.
"""

from functools import partial
from typing import Any

from reductions import load_torch, np, seconds_per_call, try_loading


def search(x: Any, q: Any, k: int) -> Any:
    from torch.nn.functional import normalize

    return (normalize(q) @ normalize(x).T).topk(k)


def main() -> None:
    peer = try_loading(load_torch)
    if not peer:
        return
    generator = np.random.default_rng(1)
    for columns in 128, 768:
        x, q = (
            peer.upload(generator.random((rows, columns), np.float32))
            for rows in (65536, 8192)
        )
        for k in 1, 10:
            seconds = seconds_per_call(partial(search, x, q, k), peer.wait)
            print(f"{columns}:{k}", seconds)


if __name__ == "__main__":
    main()
