from itertools import product

import numpy as np
import pandas as pd
import pytest

from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

WORDS = np.array(["".join(letters) + "x" for letters in product("bdfgk", "aiou", "lmnr", "aio")])
THEME = 20  # words that each group favours


@pytest.fixture(scope="session")
def themes():
    return WORDS[: 4 * THEME].reshape(4, THEME)


@pytest.fixture(scope="session")
def simulate(themes):
    """Synthetic answers of the groups A, B, ... and each row's group. A signal is the share that follows the group."""

    def make(sizes=(60, 60, 60), text_signal=0.3, choice_signal=0.3, seed=0):
        rng = np.random.default_rng(seed)
        groups = rng.permutation(np.repeat(np.arange(len(sizes)), sizes))
        own = themes[groups[:, None], rng.integers(THEME, size=(len(groups), 14))]
        words = np.where(rng.random(own.shape) < text_signal, own, rng.choice(WORDS, own.shape))
        table = pd.DataFrame({"comment": [" ".join(row) for row in words]})
        for question in range(6):
            picks = np.where(rng.random(len(groups)) < choice_signal, groups, rng.integers(4, size=len(groups)))
            table[f"q{question}"] = np.array(["red", "green", "blue", "white"])[picks]
        return table, np.array(list("ABCD"))[groups]

    return make


@pytest.fixture(scope="session")
def as_survey():
    def read(table):
        roles = {column: "text" if column == "comment" else "choice" for column in table}
        return read_survey(Source("answers.csv", table.to_csv(index=False).encode(), delimiter=","), roles)

    return read


@pytest.fixture(autouse=True)
def no_sentence_model(monkeypatch):
    """The simulated words mean nothing, and results must not depend on whether the model has been fetched."""
    monkeypatch.setattr("surveymix.api.classification.sentence_vectors", lambda *arguments: None)
