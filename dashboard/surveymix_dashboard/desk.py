"""One open study: its present version, the versions to undo and redo, and the saving of each."""

import threading
from dataclasses import dataclass, field, replace
from typing import Any

from example_surveys import EXAMPLES
from surveymix.language import Message
from surveymix.study.decisions import Decisions
from surveymix.study.store import Store
from surveymix.study.study import Study

MOST_UNDONE = 200


@dataclass(eq=False)
class Desk:
    """Every tab that shows the study shares its desk. Pages change it through `decide` and `adopt` alone."""

    key: str
    study: Study
    store: Store | None = None  # None for a visitor, and where saving is off
    example: str | None = None  # the key of the bundled example that the survey is
    page: str = ""  # where the user is
    clusters_shown: tuple[bytes, ...] = ()  # their members, so that the next clusters can take their numbers
    unsaved: Message | None = None  # why the last save failed
    past: list[Study] = field(default_factory=list)
    undone: list[Study] = field(default_factory=list)
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @property
    def decisions(self) -> Decisions:
        return self.study.decisions

    @property
    def title(self) -> str:
        return title_shown(self.study.title, self.example)

    def decide(self, **changes: Any) -> None:
        """Replace some fields of the decisions."""
        with self._lock:
            self.adopt(self.study.decide(**changes))

    def revise(self, part: str, **changes: Any) -> None:
        """Replace some fields of one part of the decisions, such as `labelling`."""
        with self._lock:
            self.decide(**{part: replace(getattr(self.decisions, part), **changes)})

    def adopt(self, study: Study) -> None:
        """Go on with another version of the study. One that is refused leaves the present one as it is."""
        with self._lock:
            if study.original is self.study.original and study.decisions == self.decisions:
                return
            _ = study.survey  # refuses a filter that leaves nobody
            self.past = [*self.past[-MOST_UNDONE:], self.study]
            self.study, self.undone = study, []
            self.save()

    def undo(self) -> None:
        self._step(self.past, self.undone)

    def redo(self) -> None:
        self._step(self.undone, self.past)

    def turn_to(self, page: str) -> None:
        if page != self.page:
            self.page = page
            self.save()

    def save(self) -> None:
        with self._lock:
            try:
                if self.store:
                    self.store.save(self.key, self.study, self.page, self.example)
                self.unsaved = None
            except (OSError, ValueError) as error:
                self.unsaved = Message(
                    "Your work could not be saved ({reason}). Download the project file on the Export page.",
                    reason=getattr(error, "strerror", None) or error,
                )

    def _step(self, source: list[Study], target: list[Study]) -> None:
        with self._lock:
            if source:
                target.append(self.study)
                self.study = source.pop()
                self.save()


def title_shown(title: str, example: str | None) -> str:
    return str(EXAMPLES[example].title) if example in EXAMPLES else title
