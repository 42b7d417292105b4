"""Time PyTorch, torch.compile, CuPy and JAX on the cells named as arguments.

Prints "peer NAME VERSION" for each, then each cell and their seconds, with nan
for a peer that is missing.  bench/octave/bench_kernels.m reads it.
"""

import math
import os
import sys
import time
from collections.abc import Callable
from dataclasses import dataclass, replace
from typing import Any

try:
    import numpy as np
except ImportError:
    sys.exit("NumPy is not installed, so neither are the peers")

# No peer orders complex numbers as Octave does.
DTYPES = {
    "double": np.float64,
    "single": np.float32,
    "int32": np.int32,
    "uint16": np.uint16,
    "uint8": np.uint8,
}
INPUT_BYTES = 2**30
BUDGET_SECONDS = 0.02
PROBE_SHARE = 128


@dataclass
class Peer:
    name: str
    version: str
    upload: Callable[[np.ndarray], Any]
    minima: Callable[[Any, int], Any]  # of an array, along an axis
    wait: Callable[[Any], Any]
    # Some shapes take it a second, so it is tried on less data first.
    can_be_slow: bool = False


def load_torch() -> Peer:
    import torch

    torch.cuda.init()
    return Peer(
        "PyTorch",
        torch.__version__,
        # It cannot reduce uint16, so it gets the same bits as int16.
        lambda a: torch.from_numpy(
            a.view(np.int16) if a.dtype == np.uint16 else a
        ).cuda(),
        torch.min,
        lambda _: torch.cuda.synchronize(),
    )


def load_torch_compile() -> Peer:
    import torch

    # Each shape gets code of its own.
    torch._dynamo.config.recompile_limit = 1000
    torch._dynamo.config.accumulated_recompile_limit = 1000
    minima = torch.compile(lambda a, axis: torch.min(a, axis), dynamic=False)
    return replace(load_torch(), name="torch.compile", minima=minima)


def load_cupy() -> Peer:
    import cupy

    return Peer(
        "CuPy",
        cupy.__version__,
        cupy.asarray,
        cupy.argmin,
        lambda _: cupy.cuda.Device().synchronize(),
        can_be_slow=True,
    )


def load_jax() -> Peer:
    os.environ["XLA_PYTHON_CLIENT_PREALLOCATE"] = "false"
    import jax

    jax.config.update("jax_enable_x64", True)
    card = jax.devices("gpu")[0]
    return Peer(
        "JAX",
        jax.__version__,
        lambda a: jax.device_put(a, card),
        jax.jit(lambda a, axis: (a.min(axis), a.argmin(axis)), static_argnums=1),
        jax.block_until_ready,
    )


def try_loading(load: Callable[[], Peer]) -> Peer | None:
    try:
        return load()
    except (ImportError, RuntimeError, AssertionError) as error:
        print(f"{load.__name__}: {error}", file=sys.stderr)
        return None


def random_data(dtype: Any, size: int) -> np.ndarray:
    generator = np.random.default_rng(1)
    count = size // np.dtype(dtype).itemsize
    if np.issubdtype(dtype, np.floating):
        return generator.random(count, dtype)
    return generator.integers(0, 2**64, size // 8, np.uint64).view(dtype)


def seconds_per_call(call: Callable[[], Any], wait: Callable[[Any], Any]) -> float:
    """Calls are queued back to back, with one wait for all."""

    def mean_of(runs: int) -> float:
        start = time.perf_counter()
        for _ in range(runs):
            result = call()
        wait(result)
        return (time.perf_counter() - start) / runs

    mean_of(2)
    runs = min(20, math.ceil(BUDGET_SECONDS / mean_of(1)))
    return min(mean_of(runs), mean_of(runs))


def shaped(flat: Any, extents: list[int]) -> tuple[Any, int]:
    """The array of a cell, and its axis."""
    count, length, stride = extents
    shape = [count] * (count > 1) + [length] + [stride] * (stride > 1)
    return flat[: math.prod(shape)].reshape(shape), int(count > 1)


def time_calls(peer: Peer, flat: Any, extents: list[int]) -> float:
    array, axis = shaped(flat, extents)
    return seconds_per_call(lambda: peer.minima(array, axis), peer.wait)


def time_cell(peer: Peer | None, flat: Any, cell: str) -> float:
    _, *shape, _ = cell.split(":")
    if not peer:
        return math.nan
    # Octave's order of dimensions is NumPy's reversed.
    extents = [int(extent) for extent in reversed(shape)]
    if peer.can_be_slow:
        fewer = list(extents)
        fewer[np.argmax(fewer)] //= PROBE_SHARE
        scale = math.prod(extents) / math.prod(fewer)
        estimate = time_calls(peer, flat, fewer) * scale
        if estimate > 2 * BUDGET_SECONDS:
            return estimate
    return time_calls(peer, flat, extents)


def main(cells: list[str]) -> None:
    loads = (load_torch, load_torch_compile, load_cupy, load_jax)
    peers = [try_loading(load) for load in loads]
    for peer in filter(None, peers):
        print("peer", peer.name, peer.version)
    for name, dtype in DTYPES.items():
        own = [cell for cell in cells if cell.startswith(name + ":")]
        if not own or not any(peers):
            continue
        data = random_data(dtype, INPUT_BYTES)
        copies = [peer and peer.upload(data) for peer in peers]
        for cell in own:
            print(cell, *(time_cell(*pair, cell) for pair in zip(peers, copies)))


if __name__ == "__main__":
    main(sys.argv[1:])
