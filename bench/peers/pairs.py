"""Time PyTorch, torch.compile and JAX, where installed, on the jobs that
../cuda/pairs.cu takes as arguments.

Prints "JOB torch compiled jax" in seconds, with nan for a peer that is missing.
Each gets the faster of its forms.  Those that use a matrix product are inexact.
"""

import math
import sys
from functools import partial
from typing import Any

from expressions import Function, compiled
from reductions import Peer, load_jax, load_torch, np, seconds_per_call, try_loading

# Where all the rows would take too much memory or time, a peer is timed on this
# share of them and scaled.  JAX may form every sum of a product, three times.
PRODUCT_SHARE = 1 / 64
SORTING_SHARE = 1 / 8


def smallest(xp: Any, values: Any, k: int) -> Any:
    if xp.__name__ == "torch":
        return values.min(1) if k == 1 else values.topk(k, 1, largest=False)
    if k == 1:
        return values.min(1), values.argmin(1)
    import jax

    return jax.lax.top_k(-values, k)


def by_product(k: int) -> Function:
    def search(xp: Any, q: Any, x: Any) -> Any:
        norms = (x * x).sum(1)
        if xp.__name__ == "torch":
            return smallest(xp, xp.addmm(norms, q, x.T, alpha=-2), k)
        return smallest(xp, norms - 2 * xp.matmul(q, x.T, precision="highest"), k)

    return search


def directly(xp: Any, q: Any, x: Any) -> Any:
    squares = ((q[:, c, None] - x[:, c]) ** 2 for c in range(q.shape[1]))
    return smallest(xp, sum(squares), 1)


def min_plus(xp: Any, a: Any, b: Any) -> Any:
    return smallest(xp, a[:, :, None] + b[None], 1)


def min_plus_along_rows(xp: Any, a: Any, b: Any) -> Any:
    sums = a[:, None, :] + b.T[None]
    return smallest(xp, sums.reshape(-1, a.shape[1]), 1)


def seconds(peer: Peer, call: Function, data: list[Any], share: float) -> float:
    first, second = data
    arrays = [peer.upload(first[: round(share * len(first))]), peer.upload(second)]
    return seconds_per_call(lambda: call(*arrays), peer.wait) / share


def time_job(job: str, torch: Peer | None, jax: Peer | None) -> list[float]:
    search, name, *numbers, _ = job.split(":")
    m, n, columns, k = map(int, numbers)
    if search == "product":
        shapes, forms = [(m, n), (n, columns)], [min_plus, min_plus_along_rows]
    else:
        shapes, forms = [(m, columns), (n, columns)], [by_product(k)]
        forms += [directly] if k == 1 and columns <= 16 else []
    generator = np.random.default_rng(1)
    data = [generator.random(shape, np.dtype(name)) for shape in shapes]
    times = [math.nan] * 3
    share = 1 if k else PRODUCT_SHARE
    if torch:
        eager = partial(forms[0], sys.modules["torch"])
        times[0] = seconds(torch, eager, data, share)
    for place, peer in enumerate((torch, jax), 1):
        if peer:
            own = SORTING_SHARE if k > 1 and peer is jax else share
            calls = (compiled(peer, form) for form in forms)
            times[place] = min(seconds(peer, call, data, own) for call in calls)
    return times


def main() -> None:
    torch, jax = (try_loading(load) for load in (load_torch, load_jax))
    for job in sys.argv[1:]:
        if torch:
            sys.modules["torch"].compiler.reset()
            sys.modules["torch"].cuda.empty_cache()
        print(job, *time_job(job, torch, jax), flush=True)


if __name__ == "__main__":
    main()
