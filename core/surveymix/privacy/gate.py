"""The one gate between a survey and everything that is handed out."""

from collections import Counter
from collections.abc import Iterable, Mapping
from copy import copy
from dataclasses import dataclass, field, fields, is_dataclass
from typing import Any, Literal, TypeVar, get_origin

from surveymix.cache import stage
from surveymix.privacy.choices import Masking
from surveymix.privacy.masking import MASK, Masker
from surveymix.reading.survey import Question, Survey

T = TypeVar("T")


class Verbatim(str):
    """Text with nothing of the survey's or the user's in it, such as a reference. The gate leaves it as it is."""


@dataclass(frozen=True)
class Entry:
    """Something that is hidden, for the user to review."""

    text: str = field(repr=False)
    kind: Literal["name", "contact", "number", "added"]
    count: int
    sentence: str = field(repr=False)


class Gate:
    def __init__(self, survey: Survey, masking: Masking) -> None:
        self._mask = Masker(survey.whole, masking.hidden)
        self.entries: tuple[Entry, ...] = ()

    def text(self, text: str) -> str:
        return text if isinstance(text, Verbatim) else self._mask(text)

    def hides(self, word: str) -> bool:
        return self._mask.hides(word)

    def withholds(self, question: Question) -> bool:
        return question.holds_names and question.role != "profile"

    def file_name(self, name: str) -> str:
        return self.text(name).replace(MASK, "xxx")

    def labels(self, labels: Iterable[str]) -> tuple[str, ...]:
        """Mask a set of labels, and number those that would otherwise become the same."""
        labels = list(labels)
        masked = {label: self.text(label) for label in labels}
        sharing, seen = Counter(masked.values()), Counter[str]()
        for label, shown in masked.items():
            if sharing[shown] > 1:
                seen[shown] += 1
                masked[label] = f"{shown} {seen[shown]}"
        return tuple(masked[label] for label in labels)

    def through(self, record: T) -> T:
        return self._through(record)

    def _through(self, value: Any) -> Any:
        if isinstance(value, str):
            return self.text(value)
        if is_dataclass(value) and not isinstance(value, type):
            masked = copy(value)
            for part in fields(value):
                if get_origin(part.type) is not Literal:
                    object.__setattr__(masked, part.name, self._through(getattr(value, part.name)))
            return masked
        if isinstance(value, Mapping):
            return dict(zip(self._through(list(value)), map(self._through, value.values()), strict=True))
        if isinstance(value, tuple | list):
            is_labels = all(isinstance(item, str) for item in value)
            items = self.labels(value) if is_labels else map(self._through, value)
            return getattr(type(value), "_make", type(value))(items)
        return value


def gate_of(survey: Survey, masking: Masking | None = None) -> Gate:
    """The survey's gate. It is the same under every filter."""
    return _gate(survey.whole, masking or Masking())


@stage(2)
def _gate(whole: Survey, masking: Masking) -> Gate:
    return Gate(whole, masking)
