"""The verdict: "none" on scrambled surveys, not on real ones, and "clear" for groups but not for a smooth spread."""

import re
import sys
from collections import Counter
from itertools import product

import numpy as np
import pandas as pd
from simulations import grouped, traits
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix

NOISE_REJECTED, REAL_ACCEPTED, TOLD_APART, STEADY, COUNTED = 0.95, 0.9, 0.96, 0.93, 0.9
# Japanese is cut where kana give way to kanji or katakana, which keeps most words whole.
PIECES = re.compile(r"[一-鿿々ァ-ヺー]+[ぁ-ゖ、。]*|[^\s一-鿿々ァ-ヺー]+")


def scrambled(source: Labelled, rows: pd.DataFrame, seed: int) -> pd.DataFrame:
    """Each column's answers shuffled alone, and its words dealt out again. Who left what blank is kept."""
    rng = np.random.default_rng(seed)
    noise = rows.copy()
    for column in rows:
        given = rows[column].str.strip() != ""
        answers = list(rng.permutation(rows.loc[given, column].to_numpy()))
        if column in source.about["text"]:
            pieces = [PIECES.findall(answer) for answer in answers]
            deck = iter(rng.permutation([piece for answer in pieces for piece in answer]))
            answers = [" ".join(next(deck) for _ in answer) for answer in pieces]
        noise.loc[given, column] = answers
    return noise


def verdict(rows: pd.DataFrame, n_clusters: int | None) -> str:
    return surveymix.cluster(as_a_user_would(rows), n_clusters=n_clusters).verdict


def steadiness(rows: pd.DataFrame) -> float:
    """How often the suggested S and the verdict outlast another seed and the loss of one respondent."""
    results = [surveymix.cluster(as_a_user_would(rows.drop(index=n)), seed=n) for n in range(6)]
    headlines = Counter((result.memberships.shape[1], result.verdict) for result in results)
    return max(headlines.values()) / len(results)


def main() -> int:
    real, noise, steady = [], [], []
    for source in labelled_surveys():
        for sizes in source.about["cluster_tasks"]:
            rows, _ = source.draw(sizes, seed=0)
            verdicts = [verdict(t, len(sizes)) for t in (rows, scrambled(source, rows, 0), scrambled(source, rows, 1))]
            print(f"{source.name} {len(rows)}/{len(sizes)}: real, then scrambled twice:", *verdicts)
            real.append(verdicts[0] != "none")
            noise += [found == "none" for found in verdicts[1:]]
        if source.about["fixed"]:
            rows = source.table.sample(120, random_state=0).drop(columns=source.about["label"])
            steady.append(steadiness(rows.reset_index(drop=True)))
    told_apart = [
        (verdict(traits(count, split=split, seed=seed), None) == "clear") == split
        for count, split, seed in product((1, 2, 3), (True, False), range(6))
        if (count, split) != (3, True)
    ]
    counted = [
        surveymix.cluster(as_a_user_would(grouped(n_groups, seed)[0])).suggestion.n_clusters == n_groups
        for n_groups, seed in product(range(2, 7), range(100, 110))
    ]
    print(
        f"groups counted right {sum(counted)}/{len(counted)} (target {COUNTED:.0%}), "
        f"noise rejected {sum(noise)}/{len(noise)} ({NOISE_REJECTED:.0%}), "
        f"real surveys accepted {sum(real)}/{len(real)} ({REAL_ACCEPTED:.0%}), "
        f"groups told from a smooth spread {sum(told_apart)}/{len(told_apart)} ({TOLD_APART:.0%}), "
        f"the same headline {np.mean(steady):.0%} ({STEADY:.0%})"
    )
    outcomes = (noise, real, told_apart, steady, counted)
    targets = (NOISE_REJECTED, REAL_ACCEPTED, TOLD_APART, STEADY, COUNTED)
    return int(any(np.mean(found) < target for found, target in zip(outcomes, targets, strict=True)))


if __name__ == "__main__":
    sys.exit(main())
