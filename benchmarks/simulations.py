"""Synthetic surveys whose groups are known."""

import numpy as np
import pandas as pd

SYLLABLES = [consonant + vowel for consonant in "bdfgklmnprtvz" for vowel in "aiou"]


def grouped(n_groups: int, seed: int, respondents: int = 170, ratings: int = 6) -> tuple[pd.DataFrame, np.ndarray]:
    """Well-separated groups of unequal size, each with its own ratings, choices and words; a quarter write nothing."""
    rng = np.random.default_rng(seed)
    shares = rng.uniform(1, 2, n_groups)
    group = rng.choice(n_groups, respondents, p=shares / shares.sum())
    columns = {}
    for number in range(ratings):
        means = rng.permutation(np.linspace(1.3, 4.7, n_groups))
        columns[f"Statement {number}"] = rng.normal(means[group], 0.7).round().clip(1, 5).astype(int)
    colours = np.array(["red", "green", "blue", "amber", "violet", "grey"])
    for number in range(4):
        favourite = rng.permutation(6)[group]
        picks = np.where(rng.random(respondents) < 0.7, favourite, rng.integers(6, size=respondents))
        columns[f"Pick {number}"] = colours[picks]
    words = np.array(["".join(rng.choice(SYLLABLES, 3)) for _ in range(100 + 20 * n_groups)])
    own = 100 + 20 * group[:, None] + rng.integers(20, size=(respondents, 14))
    said = np.where(rng.random(own.shape) < 0.4, own, rng.integers(100, size=own.shape))
    columns["Comments"] = [" ".join(words[row]) if rng.random() < 0.75 else "" for row in said]
    return pd.DataFrame(columns), group


def traits(n_traits: int, *, split: bool, seed: int) -> pd.DataFrame:
    """Twelve five-point ratings, shared out among traits that are either bell-shaped or split in two."""
    rng = np.random.default_rng(seed)
    people = rng.choice([-1.0, 1.0], (170, n_traits)) if split else rng.normal(size=(170, n_traits))
    scores = 3 + np.repeat(people, 12 // n_traits, axis=1) + rng.normal(scale=0.7, size=(170, 12))
    return pd.DataFrame(scores.round().clip(1, 5).astype(int)).add_prefix("Statement ")


def one_trait(*, split: bool, seed: int) -> pd.DataFrame:
    return traits(1, split=split, seed=seed)
