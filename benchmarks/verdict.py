"""The verdict: "none" on scrambled surveys, not on real ones, and "clear" for groups but not for a continuum."""

import re
import sys

import numpy as np
import pandas as pd
from simulations import grouped, one_trait
from surveys import Labelled, as_a_user_would, labelled_surveys

import surveymix

NOISE_REJECTED, REAL_ACCEPTED, COUNTED = 0.9, 0.8, 0.9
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


def verdict(rows: pd.DataFrame, n_clusters: int) -> str:
    return surveymix.cluster(as_a_user_would(rows), n_clusters=n_clusters).verdict


def main() -> int:
    real, noise = [], []
    for source in labelled_surveys():
        for sizes in source.about["cluster_tasks"]:
            rows, _ = source.draw(sizes, seed=0)
            verdicts = [verdict(t, len(sizes)) for t in (rows, scrambled(source, rows, 0), scrambled(source, rows, 1))]
            print(f"{source.name} {len(rows)}/{len(sizes)}: real, then scrambled twice:", *verdicts)
            real.append(verdicts[0] != "none")
            noise += [found == "none" for found in verdicts[1:]]
    told_apart = [
        (verdict(one_trait(split=split, seed=seed), 2) == "clear") == split
        for split in (True, False)
        for seed in range(5)
    ]
    counted = [
        surveymix.cluster(as_a_user_would(grouped(n_groups, seed)[0])).suggestion.n_clusters == n_groups
        for n_groups in range(2, 7)
        for seed in range(100, 120)
    ]
    print(
        f"groups counted right {sum(counted)}/{len(counted)} (target {COUNTED:.0%}), "
        f"noise rejected {sum(noise)}/{len(noise)} (target {NOISE_REJECTED:.0%}), "
        f"real surveys accepted {sum(real)}/{len(real)} ({REAL_ACCEPTED:.0%}), "
        f"groups told from a continuum {sum(told_apart)}/10 (9)"
    )
    targets = [(noise, NOISE_REJECTED), (real, REAL_ACCEPTED), (told_apart, 0.9), (counted, COUNTED)]
    return int(any(np.mean(outcomes) < target for outcomes, target in targets))


if __name__ == "__main__":
    sys.exit(main())
