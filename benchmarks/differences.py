"""Comparing groups: findings between random groups of a real survey, and whether a planted fall is found.

Usage: differences.py FOLDER. The first design decides the exit status. The others leave the themes out, and so can
afford more draws.
"""

import sys
from dataclasses import dataclass
from itertools import permutations

import numpy as np
import pandas as pd
from surveys import as_a_user_would, labelled_surveys

import surveymix

MOST_FALSE_ALARMS, LEAST_FOUND = 0.09, 0.9  # the promise is 5%; the rest is the noise of about a hundred draws
PLANTED = "Overall, how good was it?"
SPREADS = {  # of a rating from 1 to 5. The means are 4, 4 and 2.5
    "divided": (0.15, 0.05, 0.05, 0.15, 0.6),
    "united": (0, 0.01, 0.2, 0.57, 0.22),
    "unhappy": (0.17, 0.33, 0.33, 0.15, 0.02),
}


@dataclass(frozen=True)
class Design:
    name: str
    size: int
    shares: tuple[float, ...]  # of each group; the fall is planted in the last
    draws: int = 12
    themes: bool = False
    label: str = "Group {}"


DESIGNS = [
    Design("halves of 160, with themes", 160, (0.5, 0.5), draws=8, themes=True),
    Design("halves of 40", 40, (0.5, 0.5)),
    Design("16 against 144", 160, (0.9, 0.1)),
    Design("8 courses of 20", 160, (0.125,) * 8),
    Design("4 terms of 40", 160, (0.25,) * 4, label="202{}"),
]


def findings(rows: pd.DataFrame, groups: np.ndarray, design: Design) -> set[str]:
    survey = as_a_user_would(rows.assign(Half=[design.label.format(group) for group in groups]), {"Half": "profile"})
    return set(surveymix.compare(survey, by="Half", themes=design.themes).differences.question)


def rates(design: Design) -> tuple[float, float]:
    false_alarms, found = [], []
    for source in labelled_surveys():
        if not source.about["fixed"]:
            continue
        for seed in range(design.draws):
            rng = np.random.default_rng(seed)
            rows = source.table.sample(design.size, random_state=seed).drop(columns=source.about["label"])
            groups = np.searchsorted(np.cumsum(design.shares[::-1]), rng.random(design.size))
            groups = len(design.shares) - 1 - groups
            false_alarms.append(bool(findings(rows, groups, design)))
            fall = 0.8 * (groups == len(design.shares) - 1)
            planted = (3.6 - fall + rng.normal(scale=0.95, size=design.size)).round().clip(1, 5).astype(int)
            found.append(PLANTED in findings(rows.assign(**{PLANTED: planted}), groups, design))
    print(
        f"{design.name}, {len(found)} draws: random groups with a finding {np.mean(false_alarms):.1%}; "
        f"a fall of 0.8 points found {np.mean(found):.0%}",
        flush=True,
    )
    return float(np.mean(false_alarms)), float(np.mean(found))


def share_found(small: str, large: str, sizes: tuple[int, int], draws: int = 400) -> float:
    """Return how often two groups, whose ratings are drawn from these two `SPREADS`, are called different."""
    rng, groups, found = np.random.default_rng(0), np.repeat([0, 1], sizes), 0
    for _draw in range(draws):
        scores = np.append(rng.choice(5, sizes[0], p=SPREADS[small]), rng.choice(5, sizes[1], p=SPREADS[large]))
        found += bool(findings(pd.DataFrame({PLANTED: scores + 1}), groups, DESIGNS[1]))
    print(f"{sizes[0]} {small} against {sizes[1]} {large}: a finding in {found / draws:.1%}", flush=True)
    return found / draws


def unequal_spreads() -> float:
    """Return the worst rate of false findings between a small and a large group whose true means are both 4."""
    share_found("unhappy", "united", (8, 200))
    sizes = (5, 200), (8, 200), (20, 200), (60, 200), (15, 15)
    return max(share_found(*kinds, pair) for kinds in permutations(["divided", "united"]) for pair in sizes)


def main() -> int:
    (false_alarms, found), *_others = map(rates, DESIGNS)
    return int(max(false_alarms, unequal_spreads()) > MOST_FALSE_ALARMS or found < LEAST_FOUND)


if __name__ == "__main__":
    sys.exit(main())
