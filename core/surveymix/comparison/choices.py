"""What the user chose to compare."""

from dataclasses import dataclass
from typing import Literal, get_args

from surveymix.errors import SurveyError
from surveymix.language import _

Source = Literal["question", "clusters", "theme"]


@dataclass(frozen=True)
class CompareChoices:
    """The user's choices for comparisons. None leaves a choice to the suggestion made from the survey."""

    by: str | None = None  # a question's title or a theme's id (its name, in older projects)
    source: Source = "question"  # what `by` names; clusters need no name
    overall: str | None = None  # the title of the overall rating
    pairs: tuple[tuple[str, str], ...] | None = None  # titles of questions asked before and after

    def __post_init__(self) -> None:
        if self.source not in get_args(Source):
            raise SurveyError(
                _("Groups come from a question, the clusters or a theme, not from “{source}”.", source=self.source)
            )
        if any(len(pair) != 2 or pair[0] == pair[1] for pair in self.pairs or ()):
            raise SurveyError(_("A pair is two different questions: the one asked before, and the one asked after."))
