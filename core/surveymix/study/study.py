"""A study: the files as they were read, and what the user has decided about them."""

import warnings
from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from hashlib import sha256
from typing import Any

import pandas as pd

from surveymix.cache import forget, stage
from surveymix.errors import SurveyError
from surveymix.evaluation.records import Assessment, Suggestion
from surveymix.features.build import build_features, unmatched_note
from surveymix.features.records import Features, WordLists
from surveymix.language import Message, _
from surveymix.models.records import Clustering
from surveymix.progress import Progress, unwatched
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.roles import columns_named, revised, title_if_there, with_roles
from surveymix.reading.survey import Role, Source, Survey
from surveymix.study.decisions import Decisions
from surveymix.study.doubts import with_statements_read, with_tone_evidence

OUT_OF_THE_MODEL = {"profile", "ignore"}
MOST_NAMED = 3  # files in a title


@dataclass(frozen=True, eq=False, repr=False)
class SavedClusters:
    """The clusters in a project file. They stand for as long as the decisions that formed them do."""

    decisions: Decisions
    clustering: Clustering
    assessment: Assessment
    suggestion: Suggestion | None
    versions: Mapping[str, str]  # of the packages that computed them


@dataclass(frozen=True, eq=False, repr=False)
class Study:
    """A survey and the decisions about it. Results are cached on the survey, so all its versions share them."""

    original: Survey
    decisions: Decisions = field(default_factory=Decisions)
    saved: SavedClusters | None = None

    @classmethod
    def of(cls, survey: Survey, **decisions: Any) -> "Study":
        """Return the study of a survey that a caller has handed in, after checking the arguments."""
        if not isinstance(survey, Survey):
            raise SurveyError(
                _("This needs a survey, not a {kind}. Pass it through read_survey first.", kind=type(survey).__name__)
            )
        if not isinstance(decisions.get("words", WordLists()), WordLists):
            raise SurveyError(_('Give the word lists as a WordLists, such as WordLists(drop=["class"]).'))
        for part in {survey, survey.whole}:
            if not _snapshot(part.table).equals(part.table):  # the caller has edited the table in place
                for owner in (part, part.table):
                    forget(owner)
                _snapshot(part.table)
        study = cls(survey, Decisions(**decisions))
        if note := study.unmatched_words:
            warnings.warn(str(note), stacklevel=3)
        return study

    def __repr__(self) -> str:
        return f"<Study: {len(self.original):,} responses>"

    def decide(self, **changes: Any) -> "Study":
        """Return the study with some fields of its `Decisions` replaced."""
        return replace(self, decisions=replace(self.decisions, **changes))

    def with_roles(self, roles: Mapping[str, str]) -> "Study":
        """Give roles by title or header. One that the answers do not fit is refused."""
        changed = with_roles(self.original, roles).roles
        headers = [header for name in roles for header in columns_named(self.original, name)]
        return self.decide(roles={**self.decisions.roles, **{header: changed[header] for header in headers}})

    @property
    def unfiltered(self) -> Survey:
        """The survey under the user's roles and corrections."""
        return _corrected(self.original, self.decisions.roles, self.decisions.corrections, self.decisions.known_column)

    @property
    def survey(self) -> Survey:
        """The responses that pass the filter, under the user's roles and corrections."""
        return _filtered(self.unfiltered, self.decisions.where)

    @property
    def known_column(self) -> str | None:
        """The title of the question with the true groups."""
        return title_if_there(self.unfiltered, self.decisions.known_column)

    def features(self, progress: Progress = unwatched) -> Features:
        return build_features(self.survey, self.decisions.words, progress=progress)

    @property
    def unmatched_words(self) -> Message | None:
        """A note on the entries of the word lists that match nothing."""
        return None if self.decisions.words == WordLists() else unmatched_note(self.features())

    @property
    def standing_clusters(self) -> SavedClusters | None:
        """A project's own clusters, unless a decision that forms them has changed."""
        saved = self.saved
        if saved is None or self._recipe != replace(self, decisions=saved.decisions)._recipe:
            return None
        as_saved = saved.clustering.n_clusters, saved.decisions.clustering.n_clusters
        return saved if self.decisions.clustering.n_clusters in as_saved else None

    @property
    def _recipe(self) -> tuple:
        """All that decides who is in which cluster, but S."""
        modelled = [question for question in self.survey.questions if question.role not in OUT_OF_THE_MODEL]
        questions = [(one.columns, one.role, one.correction.order, one.correction.no_answer) for one in modelled]
        return questions, self.survey.rows.tobytes(), self.decisions.words, self.decisions.clustering.settings

    @property
    def title(self) -> str:
        names = [source.name for source in self.original.sources]
        return " + ".join(names) if len(names) <= MOST_NAMED else f"{names[0]} … {names[-1]} ({len(names):,})"

    @property
    def digest(self) -> str:
        return _digest(self.original)


def corrections_in(survey: Survey) -> dict[str, Correction]:
    """Return the corrections that have been applied to a survey, by title."""
    return {one.title: one.correction for one in survey.questions if one.correction != Correction()}


def digest_of(sources: tuple[Source, ...]) -> str:
    """Return a hash of some files' content, whatever their names and order."""
    return sha256(b"".join(sorted(sha256(source.content).digest() for source in sources))).hexdigest()


@stage()
def _digest(survey: Survey) -> str:
    return digest_of(survey.sources)


@stage()
def _snapshot(table: pd.DataFrame) -> pd.DataFrame:
    return table.copy(deep=False)  # copy-on-write keeps it as it was, at no cost


@stage(4)
def _corrected(
    survey: Survey, roles: Mapping[str, Role], corrections: Mapping[str, Correction], known_column: str | None
) -> Survey:
    """Return the corrected survey. It starts from the first reading, so an undone decision leaves no trace."""
    if roles or corrections:
        survey = revised(survey, roles, corrections, lenient=True)
    known = title_if_there(survey, known_column)
    if known and any(survey.roles[header] not in OUT_OF_THE_MODEL for header in columns_named(survey, known)):
        survey = with_roles(survey, {known: "profile"})
    return with_statements_read(with_tone_evidence(survey))


@stage(4)
def _filtered(survey: Survey, where: Mapping[str, tuple[str, ...]]) -> Survey:
    return survey.where({name: values for name, values in where.items() if title_if_there(survey, name)})
