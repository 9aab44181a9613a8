"""File to cluster labels under default settings, beside tokenising and one scikit-learn LDA fit."""

import sys
import time

import numpy as np
import pandas as pd
import scipy.sparse as sp
from sklearn.decomposition import LatentDirichletAllocation
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix

SURVEYS = {"waterloo_course_evals", "ja_fukui_tourism"}
SPEED_UP = {170: 1.0, 20_000: 4.0}  # respondents: the peer's time over ours
CLUSTERS = 4


def resampled(source: Labelled, respondents: int, seed: int) -> pd.DataFrame:
    """Any number of rows; each text joins two real answers, so that few repeat."""
    first, second = (
        source.table.sample(respondents, replace=True, random_state=2 * seed + i).reset_index(drop=True) for i in (0, 1)
    )
    text = source.about["text"]
    first[text] = first[text] + " " + second[text]
    return first.drop(columns=source.about["label"])


def speed_up(source: Labelled, respondents: int, seed: int) -> float:
    rows = resampled(source, respondents, seed)
    roles = dict.fromkeys(source.about["text"], "text")
    start = time.perf_counter()
    labels = surveymix.cluster(as_a_user_would(rows, roles), n_clusters=CLUSTERS).labels
    middle = time.perf_counter()
    counts = sp.hstack([source.choices(rows), source.words(rows)])
    LatentDirichletAllocation(CLUSTERS, random_state=0).fit_transform(counts)
    end = time.perf_counter()
    assert len(labels) == respondents
    print(f"{source.name}, {respondents} respondents: {middle - start:.2f} s, the peer {end - middle:.2f} s")
    return (end - middle) / (middle - start)


def main() -> int:
    sources = [source for source in labelled_surveys() if source.name in SURVEYS]
    for source in sources:
        speed_up(source, 170, seed=99)  # loads dictionaries and compiled code on both sides
    worst = {
        n: min(np.median([speed_up(source, n, seed) for seed in range(5 if n < 1_000 else 1)]) for source in sources)
        for n in SPEED_UP
    }
    print("; ".join(f"{n} respondents: {worst[n]:.1f}x the peer's speed (target {t})" for n, t in SPEED_UP.items()))
    return int(any(worst[n] < target for n, target in SPEED_UP.items()))


if __name__ == "__main__":
    sys.exit(main())
