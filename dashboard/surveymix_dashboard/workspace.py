"""All the work on one survey. In the dashboard it outlives the page, so a reload loses nothing."""

from dataclasses import dataclass, field
from typing import Any

from surveymix.evaluation.identity import Roster
from surveymix.features.records import WordLists
from surveymix.models import classifiers
from surveymix.models.records import Method
from surveymix.reading.roles import columns_named, with_roles
from surveymix.reading.survey import Survey
from surveymix.result import Labelling


@dataclass(eq=False)
class Workspace:
    """Every value but `caches` is replaced and never changed in place, so that copies can share them."""

    survey: Survey | None = None
    example: str | None = None  # the key of the bundled example that the survey is
    language: str | None = None  # None follows the browser
    words: WordLists = field(default_factory=WordLists)
    known_column: str | None = None
    choice_weight: float = 0.5
    n_clusters: int | None = None  # None follows the suggestion
    n_states: int | None = None  # None follows S
    method: Method = "consensus"
    seed: int = 0
    roster: Roster = field(default_factory=Roster)
    masked: tuple[str, ...] = ()
    labelling: Labelling = field(default_factory=Labelling)
    classifier: classifiers.Method = "blend"
    caches: dict[str, Any] = field(default_factory=dict)


def held_out(survey: Survey, column: str | None) -> Survey:
    """The survey with a column of known answers kept out of the model."""
    if column is None or {survey.roles[header] for header in columns_named(survey, column)} <= {"profile", "ignore"}:
        return survey
    return with_roles(survey, {column: "profile"})
