"""How many columns get the right side (fixed-choice, free text or left out) with no hints, at three sizes."""

import sys

import numpy as np
import pandas as pd
from surveys import Labelled, as_a_user_would, labelled_surveys

TARGET = 0.99
SIDE = dict.fromkeys(["choice", "multi", "rating", "number", "profile"], "fixed") | {"text": "text", "ignore": "out"}
SAMPLE_SIZES, DRAWS = (15, 170), 10


def identifiers(rows: int) -> dict[str, list[str]]:
    """Made-up columns that must stay out of the model."""
    return {
        "No.": [str(i + 1) for i in range(rows)],
        "Sent": [f"2026/04/{i % 28 + 1:02d} {i % 24:02d}:{i % 59:02d}:{i % 53:02d}" for i in range(rows)],
        "Contact": [f"s{i:05d}@example.edu" for i in range(rows)],
        "学籍番号": [f"26B{i:05d}" for i in range(rows)],
    }


def measure(source: Labelled, rows: pd.DataFrame) -> tuple[float, int]:
    """The share of columns on the right side, and the number of identifiers kept."""
    added = identifiers(len(rows))
    roles = as_a_user_would(rows.assign(**added)).roles
    # A column that nobody varied may rightly be left out.
    expected = {
        column: side for side in ("fixed", "text") for column in source.about[side] if rows[column].nunique() > 1
    }
    wrong = [column for column, side in expected.items() if SIDE[roles[column]] != side]
    for column in wrong:
        print(f"  {source.name}, {len(rows)} rows: {column[:40]!r} is {expected[column]}, read as {roles[column]}")
    return 1 - len(wrong) / len(expected), sum(roles[column] != "ignore" for column in added)


def main() -> int:
    sources = list(labelled_surveys())
    trials = {"whole files": [(source, source.table) for source in sources]} | {
        f"samples of {size}": [
            (source, source.table.sample(min(size, len(source.table)), random_state=seed))
            for source in sources
            for seed in range(DRAWS)
        ]
        for size in SAMPLE_SIZES
    }
    missed = False
    for name, tables in trials.items():
        shares, leaks = zip(*(measure(source, rows) for source, rows in tables), strict=True)
        print(f"{name}: {np.mean(shares):.1%} on the right side (target {TARGET:.0%}); {sum(leaks)} identifiers kept")
        missed |= np.mean(shares) < TARGET or sum(leaks) > 0
    return int(missed)


if __name__ == "__main__":
    sys.exit(main())
