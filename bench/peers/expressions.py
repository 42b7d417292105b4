"""Time torch.compile and JAX, where installed, on the expressions that
../cuda/expressions.cu runs.

Prints "NAME torch jax" in seconds, with nan for a peer that is missing.
bench/octave/bench_expressions.m reads it.  Octave's order of dimensions is
NumPy's reversed, so the maximum of each column is along axis 1.
"""

import math
from collections.abc import Callable
from typing import Any

from reductions import Peer, load_jax, load_torch, np, seconds_per_call, try_loading

Function = Callable[..., Any]
Shape = tuple[int, ...]


def maxima(xp: Any, values: Any, axis: int) -> Any:
    if xp.__name__ == "torch":
        return values.max(axis)
    return values.max(axis), values.argmax(axis)


def utility(xp: Any, c: Any, k: Any, v: Any) -> Any:
    return maxima(xp, xp.log(xp.clip(c - k, 0, None)) + v, 1)


def error(xp: Any, x: Any, y: Any) -> Any:
    return maxima(xp, abs(x - y) / (abs(y) + 1), 1)


def distance(xp: Any, x: Any, y: Any, a: Any, b: Any) -> Any:
    return maxima(xp, (x - a) ** 2 + (y - b) ** 2, 1)


def power(xp: Any, z: Any) -> Any:
    p = z[..., 0] * z[..., 0] + z[..., 1] * z[..., 1]
    return maxima(xp, p, 1), maxima(xp, -p, 1), p.sum(1)


def plus_rows(xp: Any, u: Any, b: Any) -> Any:
    return maxima(xp, u + b, 0)


def stored_sum(xp: Any, x: Any, y: Any) -> Any:
    return x + y


EXPRESSIONS: dict[str, tuple[Function, Any, list[Shape]]] = {
    "utility": (utility, np.float64, [(16384,), (16384, 1), (16384,)]),
    "error": (error, np.float64, [(8192, 8192)] * 2),
    "distance": (distance, np.float32, [(32768,)] * 2 + [(32768, 1)] * 2),
    "power": (power, np.float64, [(65536, 1024, 2)]),
    "plus-rows": (plus_rows, np.float64, [(11585, 11585), (11585, 1)]),
    "sum": (stored_sum, np.float64, [(8192, 16384)] * 2),
}


def compiled(peer: Peer, function: Function) -> Function:
    if peer.name == "JAX":
        import jax

        return jax.jit(lambda *arrays: function(jax.numpy, *arrays))
    import torch

    return torch.compile(lambda *arrays: function(torch, *arrays), dynamic=False)


def seconds(peer: Peer | None, function: Function, data: list[Any]) -> float:
    if not peer:
        return math.nan
    call = compiled(peer, function)
    arrays = [peer.upload(array) for array in data]
    return seconds_per_call(lambda: call(*arrays), peer.wait)


def main() -> None:
    peers = [try_loading(load) for load in (load_torch, load_jax)]
    generator = np.random.default_rng(1)
    for name, (function, dtype, shapes) in EXPRESSIONS.items() if any(peers) else ():
        data = [2 * generator.random(shape, dtype) - 1 for shape in shapes]
        print(name, *(seconds(peer, function, data) for peer in peers))


if __name__ == "__main__":
    main()
