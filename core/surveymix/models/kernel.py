"""The compiled inner loops of tempered EM.

Factors are float32 with one row a respondent or term and one lane a state; lanes past K hold zeros.
Each loop runs on one thread and releases the GIL, so results never depend on the number of threads.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np

from surveymix.models.vectors import load, spread, store, total

# Added to each probability, so that no product of two goes subnormal (slow) or to zero (for ever).
FLOOR = 1e-12


def _compiled(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable: compile at each start instead
        compiled.enable_caching()
    return compiled


def width_for(n_states: int) -> int:
    """The lanes that hold K states. Each width is compiled once, so there are few."""
    return max(4, 1 << (n_states - 1).bit_length())


@_compiled
def temper(values: np.ndarray, beta: np.float32, out: np.ndarray) -> None:
    """out = values ** beta to six digits, as 2 ** (beta log2 x). Unlike pow, these series vectorise."""
    f = np.float32
    for i in range(len(values)):
        bits = f(values[i]).view(np.int32)
        exponent = np.int32(bits - 0x3F3504F3) >> 23  # leaves a mantissa between 1/√2 and √2
        mantissa = np.int32(bits - (exponent << 23)).view(np.float32)
        s = (mantissa - f(1)) / (mantissa + f(1))
        q = s * s
        log2 = f(2 / math.log(2)) * s * (f(1) + q * (f(1 / 3) + q * (f(1 / 5) + q * f(1 / 7))))
        power = beta * (f(np.int32(exponent)) + log2)
        whole = np.floor(power + f(0.5))
        r = (power - whole) * f(math.log(2))
        rest = f(1) + r * (f(1) + r * (f(1 / 2) + r * (f(1 / 6) + r * (f(1 / 24) + r * (f(1 / 120) + r * f(1 / 720))))))
        scale = np.int32((np.int32(whole) + 127) << 23).view(np.float32)
        out[i] = rest * scale if bits > 0 else f(0)


@_compiled
def advance(
    cells: tuple[np.ndarray, np.ndarray, np.ndarray],
    factors: tuple[np.ndarray, np.ndarray],
    tempered: tuple[np.ndarray, np.ndarray],
    gathered: np.ndarray,
    live: np.ndarray,
    bounds: np.ndarray,
    held: np.ndarray,
    beta: np.float32,
    steps: int,
    fixed_components: bool,
    lanes: tuple[int, ...],
) -> None:
    """Equations 14 to 17, in place, with one pass over the non-zero cells a step.

    P(z|t,d) is never stored: it is the product of a row of each tempered factor, over that product's sum.
    `factors` are P(z|d) and P(t|z); `tempered` is room for their powers, and is `factors` itself when β = 1.
    `gathered` is zeroed room the shape of P(t|z), and `live` is one row with 1 in each of the K lanes.
    P(t|z) sums to 1 between each two neighbours in `bounds`.
    """
    starts, terms, counts = cells
    memberships, components = factors
    left, right = tempered
    zero = spread(0, lanes)
    floor = load(live, 0, lanes) * spread(FLOOR, lanes)
    for step in range(steps):
        if beta != 1:
            temper(memberships.reshape(-1), beta, left.reshape(-1))
            if step == 0 or not fixed_components:
                temper(components.reshape(-1), beta, right.reshape(-1))
        for d in range(len(memberships)):
            mine, expected = load(left, d, lanes), zero
            for cell in range(starts[d], starts[d + 1]):
                t = terms[cell]
                theirs = load(right, t, lanes)
                ratio = spread(counts[cell] / total(mine * theirs), lanes)
                expected = expected + ratio * theirs
                store(gathered, t, load(gathered, t, lanes) + ratio * mine)
            expected = expected * mine
            mass = total(expected)
            if mass > 0 and not held[d]:
                store(memberships, d, expected * spread(np.float32(1) / mass, lanes) + floor)
        if fixed_components:
            continue
        for part in range(len(bounds) - 1):
            state_mass = spread(FLOOR, lanes)
            for t in range(bounds[part], bounds[part + 1]):
                expected = load(gathered, t, lanes) * load(right, t, lanes)
                store(components, t, expected)
                store(gathered, t, zero)
                state_mass = state_mass + expected
            scale = spread(1, lanes) / state_mass
            for t in range(bounds[part], bounds[part + 1]):
                store(components, t, load(components, t, lanes) * scale + floor)


@_compiled
def log_sum(cells: tuple[np.ndarray, np.ndarray, np.ndarray], left: np.ndarray, right: np.ndarray) -> float:
    """The sum over the cells of count x log(left[d] · right[t])."""
    starts, terms, counts = cells
    result = 0.0
    for d in range(len(left)):
        for cell in range(starts[d], starts[d + 1]):
            probability = 0.0
            for k in range(left.shape[1]):
                probability += left[d, k] * right[terms[cell], k]
            result += counts[cell] * math.log(probability)
    return result
