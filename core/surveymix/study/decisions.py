"""Everything that the user has decided about a survey. All else is computed from this and the files.

These records are saved as they stand, so they are part of the project file's format: see docs/project-file.md.
"""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace

import numpy as np

from surveymix.coders.records import Marks, Sample
from surveymix.comparison.choices import CompareChoices
from surveymix.errors import SurveyError
from surveymix.faculty.choices import FacultyChoices
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.models.records import (
    MOST_STATES,
    USUAL_STATES,
    ClassifierMethod,
    Method,
    Settings,
    View,
    check,
    is_whole,
)
from surveymix.narrative.edits import ReportEdits
from surveymix.privacy.choices import Masking
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.survey import Role
from surveymix.study.roster import Roster
from surveymix.themes.edits import ThemeEdits


@dataclass(frozen=True)
class ClusterChoices:
    """The sliders and the method."""

    n_clusters: int | None = None  # S; None follows the suggestion
    n_states: int | None = None  # K; None follows S
    choice_weight: float = 0.5  # λ
    method: Method = "consensus"
    seed: int = 0
    view: View = "all"

    def __post_init__(self) -> None:
        if self.n_clusters is not None and not is_whole(self.n_clusters, 1, MOST_STATES):
            raise SurveyError(
                _("S is {value}. Choose from 1 to {most} clusters.", value=self.n_clusters, most=MOST_STATES)
            )
        check(self.settings)
        if self.n_clusters and self.n_clusters > self.settings.n_states:
            raise SurveyError(
                _(
                    "{clusters} clusters (S) cannot be made from {states} states (K). Lower S or raise K.",
                    clusters=self.n_clusters,
                    states=self.n_states,
                )
            )

    @property
    def settings(self) -> Settings:
        """K is 8 by default, or S if that is more. Up to 8, a change of S then needs no new fit."""
        n_states = max(USUAL_STATES, self.n_clusters or 0) if self.n_states is None else self.n_states
        return Settings(n_states, self.choice_weight, self.method, self.seed, self.view)


@dataclass(frozen=True)
class Labelling:
    """The user's work on the Classify page. Rows are those of the whole survey."""

    column: str | None = None  # the partly filled column that labels come from
    labels: Mapping[int, str] = field(default_factory=dict)  # typed categories, by row
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by category
    at_random: tuple[int, ...] = ()  # the labelled rows that were not picked for being hard
    method: ClassifierMethod = "blend"

    @property
    def can_classify(self) -> bool:
        """Whether a column is chosen, or two categories have a label or a description."""
        taught = {*self.labels.values(), *(name for name, text in self.descriptions.items() if text.strip())}
        return bool(self.column) or len(taught) >= 2

    def renamed(self, category: str, name: str) -> "Labelling":
        """Return the labelling with a category renamed. A name that is taken merges the two."""
        descriptions: dict[str, str] = {}
        for old, text in self.descriptions.items():
            new = name if old == category else old
            descriptions[new] = f"{descriptions.get(new, '')} {text}".strip()
        labels = {row: name if label == category else label for row, label in self.labels.items()}
        return replace(self, labels=labels, descriptions=descriptions)

    def within(self, rows: np.ndarray) -> "Labelling":
        """Return the labels of the given ascending `rows`, keyed by their places among them."""
        labelled = rows[np.isin(rows, list(self.labels))]
        places = dict(zip(labelled.tolist(), rows.searchsorted(labelled).tolist(), strict=True))
        labels = {places[row]: label for row, label in self.labels.items() if row in places}
        return replace(self, labels=labels, at_random=tuple(places[row] for row in self.at_random if row in places))


@dataclass(frozen=True)
class RowDecisions:
    """The decisions about particular responses, which hold for one reading of the files only."""

    roster: Roster = field(default_factory=Roster)
    labels: Mapping[int, str] = field(default_factory=dict)
    at_random: tuple[int, ...] = ()


@dataclass(frozen=True, repr=False)
class Decisions:
    """All the user's decisions. One about a column that the survey lacks is ignored, and kept for its return."""

    roles: Mapping[str, Role] = field(default_factory=dict)  # by header
    corrections: Mapping[str, Correction] = field(default_factory=dict)  # by title
    words: WordLists = field(default_factory=WordLists)
    where: Mapping[str, tuple[str, ...]] = field(default_factory=dict)  # the filter: accepted answers, by title
    known_column: str | None = None  # holds the true groups, and so stays out of the model
    clustering: ClusterChoices = field(default_factory=ClusterChoices)
    roster: Roster = field(default_factory=Roster)
    labelling: Labelling = field(default_factory=Labelling)
    themes: ThemeEdits = field(default_factory=ThemeEdits)
    coders: tuple[Marks, ...] = ()  # the sheets and language models that have coded the answers
    edits_aside: Mapping[str, ThemeEdits] = field(default_factory=dict)  # to codings not in use, by reader and titles
    samples: tuple[Sample, ...] = ()
    compare: CompareChoices = field(default_factory=CompareChoices)
    faculty: FacultyChoices = field(default_factory=FacultyChoices)
    masking: Masking = field(default_factory=Masking)
    report: ReportEdits = field(default_factory=ReportEdits)
    set_aside: Mapping[str, RowDecisions] = field(default_factory=dict)  # made under other sheets or header rows
    header_rows: Mapping[str, int] = field(default_factory=dict)  # chosen for other sheets, by "file's place/sheet"

    def __repr__(self) -> str:
        changed = [name for name, default in vars(Decisions()).items() if getattr(self, name) != default]
        return f"<Decisions: {', '.join(changed) or 'none yet'}>"
