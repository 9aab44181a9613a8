"""The settings of a clustering, and its outcome."""

from dataclasses import dataclass, replace
from typing import Literal

import numpy as np
import scipy.sparse as sp

Method = Literal["consensus", "plsi", "coates", "kmeans"]
STATE_METHODS = ("consensus", "plsi")
USUAL_STATES, MOST_STATES = 8, 64


@dataclass(frozen=True)
class Settings:
    """All that a fit depends on. S is not here, because it only cuts a fit."""

    n_states: int  # K
    choice_weight: float = 0.5  # λ
    method: Method = "consensus"
    seed: int = 0

    @property
    def uses_states(self) -> bool:
        return self.method in STATE_METHODS

    @property
    def effective(self) -> "Settings":
        """With the settings that the method lacks at their defaults, so that they steer nothing else either."""
        n_states = self.n_states if self.uses_states else USUAL_STATES
        return replace(self, n_states=n_states, choice_weight=0.5 if self.method == "coates" else self.choice_weight)


@dataclass(frozen=True, eq=False)
class Blocks:
    """G and H as a model sees them: no row is empty in both."""

    choices: sp.csr_array  # G: responses x options
    words: sp.csr_array  # H: responses x terms
    choice_weight: float  # λ
    option_names: list[tuple[str, str]]  # options: the question's title and the option
    question: np.ndarray  # options: the number of the question, whose options stand together

    @property
    def size(self) -> int:
        return self.choices.shape[0]

    @property
    def part(self) -> np.ndarray:
        """For each option and then each term: its question's number, where all the text counts as the last question."""
        return np.append(self.question, np.full(self.words.shape[1], self.question.max(initial=-1) + 1))

    def take(self, rows: np.ndarray) -> "Blocks":
        return replace(self, choices=self.choices[rows], words=self.words[rows])


@dataclass(frozen=True, eq=False)
class Clustering:
    """Clusters are counted from 0, the largest first, and none is empty."""

    labels: np.ndarray  # responses; -1 for a response with no usable answer
    memberships: np.ndarray  # responses x clusters; each row sums to 1
    unsure: np.ndarray  # responses, bool

    @property
    def n_clusters(self) -> int:
        return self.memberships.shape[1]
