"""What the user has corrected about a question."""

from collections.abc import Iterable, Mapping
from dataclasses import dataclass, field
from typing import Any, Literal, get_args

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import key_of, tidy

GoodEnd = Literal["high", "low", "middle", "neither"]


@dataclass(frozen=True)
class Correction:
    """Corrections to one question. Whatever is left out stays as detected.

    Answers are given as they stand in the file. Case, width and spacing do not matter, and 1 is "1".

    Parameters
    ----------
    name : str
        A short name for charts and reports.
    order : list
        Every level of the scale from low to high, including those that nobody picked. This makes a choice a rating.
        Ascending numbers are their own scores; any other levels count 1, 2, 3 and so on.
    labels : dict
        What to call each answer. Answers with one label are counted together.
    no_answer : list, optional
        The codes that mean no answer, in place of those detected. An empty list says that there are none.
    best : {"high", "low", "middle", "neither"}, optional
        Which end of the scale is good.

    Examples
    --------
    >>> pace = Correction(name="Pace", labels={1: "Too slow", 2: "About right", 3: "Too fast"}, best="middle")
    >>> read_survey("answers.csv", corrections={"Q3": pace})
    """

    name: str = ""
    order: tuple[str, ...] = ()
    labels: Mapping[str, str] = field(default_factory=dict, hash=False)
    no_answer: tuple[str, ...] | None = None
    best: GoodEnd | None = None

    def __post_init__(self) -> None:
        if self.best not in (None, *get_args(GoodEnd)):
            ends = ", ".join(get_args(GoodEnd))
            raise SurveyError(_("“{best}” is not an end of a scale. Use one of: {ends}.", best=self.best, ends=ends))
        if not isinstance(self.labels, Mapping):
            raise SurveyError(_('Give the labels as a dict, such as {{1: "Poor", 2: "Fair"}}.'))
        labels = {tidy(str(answer)): tidy(str(label)) for answer, label in self.labels.items()}
        object.__setattr__(self, "name", tidy(str(self.name or "")))
        object.__setattr__(self, "order", _as_texts(self.order))
        object.__setattr__(self, "labels", {answer: label for answer, label in labels.items() if label})
        if self.no_answer is not None:
            object.__setattr__(self, "no_answer", _as_texts(self.no_answer))
        if len(self.order) == 1 or len(set(map(key_of, self.order))) < len(self.order):
            raise SurveyError(_("An order needs two levels or more, each of them once. List them from low to high."))

    @property
    def label_by_key(self) -> dict[str, str]:
        return {key_of(answer): label for answer, label in self.labels.items()}

    @property
    def no_answer_keys(self) -> set[str]:
        return set(map(key_of, self.no_answer or ()))

    def keys_of(self, answers: Iterable[str]) -> dict[str, str]:
        """Return for each answer the key that it counts under: its label's, or else its own."""
        labels = self.label_by_key
        return {answer: key_of(labels.get(key_of(answer), answer)) for answer in answers}


def _as_texts(answers: Any) -> tuple[str, ...]:
    """Return the answers as strings. A single one is a list of one, not a list of its letters."""
    if answers is None:
        return ()
    listed = [answers] if isinstance(answers, str | int | float) else answers
    return tuple(text for answer in listed if (text := tidy(str(answer))))
