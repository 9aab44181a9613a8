"""The compiled inner loops of tempered EM.

Factors are float32 with one row a respondent or term and one lane a state; lanes past K hold zeros. Several runs
can be made at once: each state then has a lane for each run, and no sum over the states needs a shuffle.
`cells` is a CSR matrix whose column indices are offsets into a table of twice the lanes a term; see `advance`.
Each loop runs on one thread and releases the GIL, so results never depend on the number of threads.
"""

import math
from collections.abc import Callable
from contextlib import suppress
from typing import Any

import numba
import numpy as np

from surveymix.models.vectors import column_sums, gather, load, repeat, row_sums, scatter_add, store, tile

# Added to each probability, so that no product of two goes subnormal (slow) or to zero (for ever).
FLOOR = 1e-12
# Cells taken at once, by width: one narrow row leaves most of a vector register idle, and more would not fit AVX2's.
BATCH = {4: 4, 8: 2}
MOST_LANES = 32
ONE = (0,)


def _compiled(function: Callable[..., Any]) -> Any:
    compiled = numba.njit(nogil=True, error_model="numpy")(function)
    with suppress(RuntimeError):  # no folder is writable: compile at each start instead
        compiled.enable_caching()
    return compiled


def width_for(n_states: int) -> int:
    """The lanes that hold K states. Each width is compiled once, so there are few."""
    return max(4, 1 << (n_states - 1).bit_length())


def runs_for(n_states: int) -> int:
    """How many runs to make at once. A longer row would leave the registers, and its table the processor's cache."""
    return max(MOST_LANES // width_for(n_states), 1)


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


@numba.njit(inline="always")
def _look_up(cells: Any, cell: int, mine: Any, right: Any, lanes: Any, runs: Any, batch: Any) -> tuple[Any, Any]:
    """For a batch of cells: the terms' rows, and each count over equation 14's denominator."""
    theirs = gather(right, cells[1], cell, lanes, batch)
    return theirs, repeat(load(cells[2], cell, batch), runs, ONE) / row_sums(mine * theirs, lanes, runs)


@numba.njit(inline="always")
def _share_out(
    cells: Any, cell: Any, end: Any, row: Any, right: Any, gathered: Any, lanes: Any, runs: Any, batch: Any
) -> Any:
    """The E-step for all whole batches of one respondent's cells: adds to `gathered`, and gives the respondent's sum
    and the next cell. Each sum still lacks its own side's factor."""
    mine, size = tile(row, batch), len(batch)
    expected = mine - mine
    if cell + size <= end:
        ahead = _look_up(cells, cell, mine, right, lanes, runs, batch)
        while cell + size <= end:
            theirs, ratios = ahead[0], repeat(ahead[1], lanes, runs)
            if cell + 2 * size <= end:  # begun before this batch is finished, so that nothing waits for a division
                ahead = _look_up(cells, cell + size, mine, right, lanes, runs, batch)
            scatter_add(gathered, cells[1], cell, lanes, ratios * mine)
            expected = expected + ratios * theirs
            cell += size
    return column_sums(expected, lanes), cell


@_compiled
def advance(
    cells: tuple[np.ndarray, np.ndarray, np.ndarray],
    factors: tuple[np.ndarray, np.ndarray],
    tempered: tuple[np.ndarray, np.ndarray],
    tables: np.ndarray,
    floors: np.ndarray,
    bounds: np.ndarray,
    beta: np.float32,
    steps: int,
    expects: bool,
    maximises: bool,
    lanes: tuple[int, ...],
    runs: tuple[int, ...],
    batch: tuple[int, ...],
) -> None:
    """Equations 14 to 17, in place, with one pass over the non-zero cells a step.

    P(z|t,d) is never stored: it is the product of a row of each tempered factor, over that product's sum.
    `factors` are P(z|d) and P(t|z); `tempered` is room for their powers, and is `factors` itself when β = 1.
    A row of `tables` is room for each term's tempered probabilities beside its sums. `floors` is one row with FLOOR in
    each of the K lanes. P(t|z) sums to 1 between each two neighbours in `bounds`.

    `expects` makes the pass, which renews P(z|d), and `maximises` renews P(t|z) from one table or two. They are one
    function because each compiled function adds to the wait on first use.
    """
    starts = cells[0]
    memberships, components = factors
    left, right = tempered
    width, floor = len(lanes), load(floors, 0, lanes)
    tiny = repeat(load(floors, 0, ONE), lanes, ONE)  # FLOOR in every lane
    zero, one = tiny - tiny, tiny / tiny
    sums = tables[0, width:]
    for step in range(steps):
        if expects:
            if beta != 1:
                temper(memberships.reshape(-1), beta, left.reshape(-1))
            if step == 0 or maximises:
                if beta != 1:
                    temper(components.reshape(-1), beta, right.reshape(-1))
                for t in range(0, components.size, width):
                    store(tables, 2 * t, load(right, t, lanes))
                    store(sums, 2 * t, zero)
            for d in range(len(memberships)):
                mine, cell, end = load(left, d * width, lanes), np.intp(starts[d]), np.intp(starts[d + 1])
                most, cell = _share_out(cells, cell, end, mine, tables, sums, lanes, runs, batch)
                rest, cell = _share_out(cells, cell, end, mine, tables, sums, lanes, runs, ONE)
                if end > starts[d]:
                    expected = (most + rest) * mine
                    store(
                        memberships, d * width, expected / repeat(row_sums(expected, lanes, runs), lanes, runs) + floor
                    )
        if not maximises:
            continue
        for part in range(len(bounds) - 1):
            rows = range(bounds[part] * width, bounds[part + 1] * width, width)
            odd, even = tiny, zero  # each state's mass, in two sums that need not wait for each other
            for t in rows:
                total = load(sums, 2 * t, lanes)
                if len(tables) == 2:
                    total = total + load(tables, tables.shape[1] + 2 * t + width, lanes)
                expected = total * load(tables, 2 * t, lanes)
                store(components, t, expected)
                odd, even = even, odd + expected
            scale = one / (odd + even)
            for t in rows:
                store(components, t, load(components, t, lanes) * scale + floor)


@_compiled
def log_sum(cells: tuple[np.ndarray, np.ndarray, np.ndarray], left: np.ndarray, right: np.ndarray) -> float:
    """The sum over the cells of count x log(left[d] · right[t])."""
    starts, offsets, counts = cells
    width = left.shape[1]
    result = 0.0
    for d in range(len(left)):
        for cell in range(starts[d], starts[d + 1]):
            probability = 0.0
            for k in range(width):
                probability += left[d, k] * right.flat[offsets[cell] // 2 + k]
            result += counts[cell] * math.log(probability)
    return result
