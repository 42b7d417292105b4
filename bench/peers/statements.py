"""Time PyTorch and JAX, where installed, on a search of a sum and of a product.

Prints "NAME torch jax" in seconds, with nan for a peer that is missing.
bench/octave/bench_statements.m reads it.  The sum is compiled, and the product
is PyTorch's own, without TF32.
"""

import math
from typing import Any

from expressions import maxima, seconds
from reductions import load_jax, load_torch, np, seconds_per_call, try_loading


def distances(xp: Any, x: Any, centres: Any) -> Any:
    values = ((x[:, None, :] - centres[None, :, :]) ** 2).sum(2)
    return maxima(xp, -values, 1)


def product_seconds(torch_peer: Any, dtype: Any) -> float:
    if not torch_peer:
        return math.nan
    generator = np.random.default_rng(1)
    q, x = (
        torch_peer.upload(generator.random((rows, 256), dtype))
        for rows in (16384, 65536)
    )
    return seconds_per_call(lambda: (q @ x.T).max(1), torch_peer.wait)


def main() -> None:
    peers = [try_loading(load) for load in (load_torch, load_jax)]
    generator = np.random.default_rng(1)
    for name, dtype in ("double", np.float64), ("single", np.float32):
        data = [generator.random((rows, 8), dtype) for rows in (10**6, 256)]
        print(f"distances-{name}", *(seconds(peer, distances, data) for peer in peers))
        print(f"product-{name}", product_seconds(peers[0], dtype), math.nan)


if __name__ == "__main__":
    main()
