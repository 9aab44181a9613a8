"""The settings of a clustering, and its outcome."""

from dataclasses import dataclass, replace
from numbers import Integral, Real
from typing import Literal, get_args

import numpy as np
import scipy.sparse as sp

from surveymix.errors import SurveyError
from surveymix.language import _

Method = Literal["consensus", "plsi", "coates", "kmeans"]
ClassifierMethod = Literal["blend", "plsi", "vs", "lsi", "plsi10"]
View = Literal["all", "choices", "text", "beyond_overall"]
STATE_METHODS = ("consensus", "plsi")
USUAL_STATES, MOST_STATES = 8, 64


@dataclass(frozen=True)
class Settings:
    """All that a fit depends on. S is not here, because it only cuts a fit."""

    n_states: int  # K
    choice_weight: float = 0.5  # λ
    method: Method = "consensus"
    seed: int = 0
    view: View = "all"  # which answers form the clusters; "beyond_overall" sets overall satisfaction aside

    @property
    def uses_states(self) -> bool:
        return self.method in STATE_METHODS

    @property
    def effective(self) -> "Settings":
        """The settings as the method uses them: a view of one block fixes λ, and unused ones take their defaults."""
        n_states = self.n_states if self.uses_states else USUAL_STATES
        weight = {"choices": 1.0, "text": 0.0}.get(self.view, self.choice_weight)
        view = self.view if self.view == "beyond_overall" and self.method == "consensus" else "all"
        return Settings(n_states, 0.5 if self.method == "coates" else weight, self.method, self.seed, view)


def check(settings: Settings) -> None:
    """Raise a SurveyError that names the first setting that is out of range."""
    if settings.method not in get_args(Method):
        methods = ", ".join(get_args(Method))
        raise SurveyError(
            _("There is no method “{name}”. Choose from {methods}.", name=settings.method, methods=methods)
        )
    if settings.view not in get_args(View):
        views = ", ".join(get_args(View))
        raise SurveyError(_("There is no view “{name}”. Choose from {views}.", name=settings.view, views=views))
    if not isinstance(settings.choice_weight, Real) or not 0 <= float(settings.choice_weight) <= 1:
        raise SurveyError(_("λ is {value}. Choose a weight from 0 to 1.", value=settings.choice_weight))
    if not is_whole(settings.n_states, 1, MOST_STATES):
        raise SurveyError(_("K is {value}. Choose from 1 to {most} states.", value=settings.n_states, most=MOST_STATES))
    if not is_whole(settings.seed, 0, 2**32 - 1):
        raise SurveyError(_("The seed is {value}. Choose a whole number from 0 to 4294967295.", value=settings.seed))


def is_whole(number: float, least: int, most: int) -> bool:
    return isinstance(number, Integral) and least <= int(number) <= most


@dataclass(frozen=True, eq=False)
class Blocks:
    """G and H as a model sees them: no row is empty in both."""

    choices: sp.csr_array  # G: responses x options
    words: sp.csr_array  # H: responses x terms
    choice_weight: float  # λ
    option_names: list[tuple[str, str]]  # options: the question's title and the option
    question: np.ndarray  # options: the number of the question, whose options stand together
    level: np.ndarray  # options: the place among the question's ordered options, from 0 to 1; NaN if it has none

    @property
    def size(self) -> int:
        return self.choices.shape[0]

    @property
    def n_questions(self) -> int:
        return int(self.question.max(initial=-1)) + 1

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
