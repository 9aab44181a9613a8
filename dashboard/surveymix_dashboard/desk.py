"""A study as one tab shows it."""

from dataclasses import dataclass, replace
from typing import Any

from example_surveys import EXAMPLES
from surveymix.language import _
from surveymix.study.decisions import Decisions
from surveymix.study.history import History
from surveymix.study.study import Study


@dataclass(eq=False)
class Desk:
    """Pages change the study through `decide` and `adopt` alone. A change is merged with those of other tabs."""

    history: History
    study: Study
    clusters_shown: tuple[bytes, ...] = ()  # their members, so that the next clusters can take their numbers

    @property
    def key(self) -> str:
        return self.history.key

    @property
    def decisions(self) -> Decisions:
        return self.study.decisions

    @property
    def title(self) -> str:
        return title_shown(self.study.title, self.history.example)

    def decide(self, **changes: Any) -> None:
        """Replace some fields of the decisions."""
        self.adopt(self.study.decide(**changes))

    def revise(self, part: str, **changes: Any) -> None:
        """Replace some fields of one part of the decisions, such as `labelling`."""
        self.decide(**{part: replace(getattr(self.decisions, part), **changes)})

    def adopt(self, study: Study) -> None:
        """Go on with another version of the study. One that is refused leaves the present one as it is."""
        if study.original is not self.study.original or study.decisions != self.decisions:
            self.study = self.history.record(self.study, study)

    def undo(self) -> None:
        self.study = self.history.go(self.study, -1)

    def redo(self) -> None:
        self.study = self.history.go(self.study, 1)


def title_shown(title: str, example: str | None) -> str:
    return str(EXAMPLES[example].title) if example in EXAMPLES else title or _("A damaged study")
