"""CPU seconds to describe the clusters of the synthetic course questionnaire after a slider has moved.

python benchmarks/cards.py
"""

import time
from statistics import median

import pandas as pd

import surveymix
from example_surveys import EXAMPLES


def main() -> None:
    table = pd.read_csv(EXAMPLES["course_en"].path, dtype=str, keep_default_na=False)
    for size in (len(table), 10_000, 100_000):
        rows = table if size == len(table) else table.sample(size, replace=True, random_state=0)
        survey = surveymix.read_survey(rows.assign(**{"Response ID": [f"R{row:06}" for row in range(size)]}))
        seconds = []
        for n_clusters in range(2, 8):
            result = surveymix.cluster(survey, n_clusters)
            start = time.process_time()
            result.cards()
            seconds.append(time.process_time() - start)
        print(f"{len(survey):>7,} responses: first cards {seconds[0]:.2f} s, later ones {median(seconds[1:]):.3f} s")


if __name__ == "__main__":
    main()
