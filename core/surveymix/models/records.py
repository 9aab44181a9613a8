"""The settings of a clustering, and its outcome."""

from dataclasses import dataclass
from typing import Literal, Protocol

import numpy as np

Method = Literal["consensus", "plsi", "coates", "kmeans"]


@dataclass(frozen=True)
class Settings:
    """All that a fit depends on. S is not here, because it only cuts a fit."""

    n_states: int  # K
    choice_weight: float = 0.5  # λ
    method: Method = "consensus"
    seed: int = 0


@dataclass(frozen=True, eq=False)
class Clustering:
    """Clusters are counted from 0, the largest first, and none is empty."""

    labels: np.ndarray  # responses; -1 for a response with no usable answer
    memberships: np.ndarray  # responses x clusters; each row sums to 1
    unsure: np.ndarray  # responses, bool

    @property
    def n_clusters(self) -> int:
        return self.memberships.shape[1]


class Fit(Protocol):
    def cut(self, n_clusters: int) -> Clustering: ...
