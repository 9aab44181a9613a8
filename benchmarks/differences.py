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


def unequal_spreads(draws: int = 400) -> float:
    """Return the worst rate of false findings between a small and a large group whose true means are both 4."""
    spreads = {"divided": (0.15, 0.05, 0.05, 0.15, 0.6), "united": (0, 0.01, 0.2, 0.57, 0.22)}
    rng, worst = np.random.default_rng(0), 0.0
    for small, large in permutations(spreads):
        for sizes in (8, 200), (20, 200), (60, 200), (15, 15):
            groups, alarms = np.repeat([0, 1], sizes), 0
            for _draw in range(draws):
                scores = np.concatenate(
                    [rng.choice(5, n, p=spreads[kind]) for kind, n in ((small, sizes[0]), (large, sizes[1]))]
                )
                alarms += bool(findings(pd.DataFrame({PLANTED: scores + 1}), groups, DESIGNS[1]))
            print(f"{sizes[0]} {small} against {sizes[1]} {large}: a finding in {alarms / draws:.1%}", flush=True)
            worst = max(worst, alarms / draws)
    return worst


def main() -> int:
    (false_alarms, found), *_others = map(rates, DESIGNS)
    return int(max(false_alarms, unequal_spreads()) > MOST_FALSE_ALARMS or found < LEAST_FOUND)


if __name__ == "__main__":
    sys.exit(main())
