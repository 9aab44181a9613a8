"""From a study to its clusters and their verdict. Each stage is cached, so a change repeats only those after it."""

from collections.abc import Mapping
from dataclasses import dataclass, replace
from functools import cache, cached_property
from importlib.metadata import version

import numpy as np
import pandas as pd

from surveymix.cache import if_computed, stage
from surveymix.errors import SurveyError
from surveymix.evaluation.records import Assessment, Suggestion
from surveymix.evaluation.suggestion import suggest
from surveymix.evaluation.verdict import assess
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.arrangement import Fit
from surveymix.models.clustering import fit
from surveymix.models.records import Clustering, Settings
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.narrative.clusters.records import Card
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.cards import description_of
from surveymix.study.roster import packed
from surveymix.study.study import SavedClusters, Study

PACKAGES = "surveymix numpy scipy scikit-learn fugashi unidic-lite simplemma rjieba ctranslate2 tokenizers"


@dataclass(frozen=True, eq=False, repr=False)
class Clusters:
    """A study's clusters, under the numbers and names that their groups have."""

    study: Study
    clustering: Clustering
    suggestion: Suggestion | None = None  # only where S was left to Surveymix

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.survey):,} responses in {self.clustering.n_clusters} clusters>"

    @property
    def survey(self) -> Survey:
        return self.study.survey

    @property
    def features(self) -> Features:
        return self.study.features()

    @property
    def settings(self) -> Settings:
        return self.study.decisions.clustering.settings

    @property
    def labels(self) -> np.ndarray:
        """Each response's cluster, counted from 0; -1 for a response with no usable answer."""
        return self.clustering.labels

    @cached_property
    def members(self) -> tuple[bytes, ...]:
        """Each cluster's members, as one bit for each row of the whole survey."""
        return packed(self.labels, self.survey.rows)

    @cached_property
    def presentation(self) -> Presentation:
        decisions = self.study.decisions
        return replace(decisions.roster.presentation(self.members, self.survey.rows), masked=decisions.masking.hidden)

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number under which pages and exports show each cluster."""
        return self.presentation.numbers

    @property
    def versions(self) -> Mapping[str, str]:
        """The versions of the packages that computed the clusters."""
        return self._saved.versions if self._saved else installed_versions()

    @property
    def assessed(self) -> Assessment | None:
        """The verdict, if it is at hand without waiting."""
        if self._saved:
            return self._saved.assessment
        return if_computed(_assess, self.clustering, self.features, self.settings)

    @property
    def assessment(self) -> Assessment:
        """The grounds of the verdict, computed on first use."""
        return self.assess()

    @property
    def are_kinds(self) -> bool:
        """Whether they are kinds of respondent, and not just cuts through one crowd."""
        return self.clustering.n_clusters > 1 and self.assessment.verdict != "none" and not self.assessment.is_scale

    def assess(self, progress: Progress = unwatched) -> Assessment:
        return self.assessed or _assess(self.clustering, self.features, self.settings, progress=progress)

    def cards(self, progress: Progress = unwatched, *, shareable: bool = False) -> tuple[Card, ...]:
        """Return each cluster's card, with its stability only if the verdict is already computed.

        `shareable` cards, for a report, keep the rule on small groups, and have yet to pass the gate.
        """
        cards = description_of(self.study, self.clustering, shareable, progress).presented(self.presentation)
        assessed = self.assessed
        if assessed is None or assessed.verdict == "none":  # a split of noise can come back every time
            return cards
        return tuple(replace(card, stability=assessed.stability[card.cluster]) for card in cards)

    def names(self) -> list[str]:
        """Return the names in the order of the labels, not of the numbers shown."""
        return [card.name for card in sorted(self.cards(), key=lambda card: card.cluster)]

    def to_frame(self) -> pd.DataFrame:
        """Tabulate who is in which cluster.

        Returns
        -------
        DataFrame
            One row a response, aligned with `survey.table`: `cluster` (the number shown, from 1), `name`, `membership`,
            `unsure`, and `membership_N` for each cluster. A response that is in no cluster has blanks.
        """
        rows = np.flatnonzero(self.labels >= 0)
        labels, memberships = self.labels[rows], self.clustering.memberships[rows].astype(float).round(4)
        columns = {
            "cluster": pd.array(np.array(self.numbers)[labels], "Int64"),
            "name": np.array(self.names(), object)[labels],
            "membership": memberships[np.arange(len(rows)), labels],
            "unsure": pd.array(self.clustering.unsure[rows], "boolean"),
            **{f"membership_{number}": memberships[:, self.numbers.index(number)] for number in sorted(self.numbers)},
        }
        return pd.DataFrame(columns, index=rows).reindex(range(len(self.labels)))

    @property
    def _saved(self) -> SavedClusters | None:
        saved = self.study.saved
        return saved if saved and saved.clustering is self.clustering else None


def clusters_of(study: Study, progress: Progress = unwatched) -> Clusters:
    if saved := study.standing_clusters:
        return Clusters(study, saved.clustering, None if study.decisions.clustering.n_clusters else saved.suggestion)
    choices = study.decisions.clustering
    check_size(choices.n_clusters, study.survey)
    features = study.features(part(progress, 0, 3))
    fitted = fit(features, choices.settings, progress=part(progress, 1, 3))
    if choices.n_clusters:
        return Clusters(study, _cut(fitted, choices.n_clusters))
    suggestion = suggest(features, choices.settings, progress=part(progress, 2, 3))
    return Clusters(study, _cut(fitted, suggestion.n_clusters), suggestion)


def with_clusters_saved(study: Study) -> Study:
    """Return the study with its present clusters and verdict fixed, as a project file holds them."""
    try:
        found = clusters_of(study)
    except SurveyError:  # the work on a survey that cannot be clustered must be saved too
        return replace(study, saved=None)
    study = study.decide(roster=study.decisions.roster.remember(found.members))
    saved = SavedClusters(study.decisions, found.clustering, found.assessment, found.suggestion, found.versions)
    return replace(study, saved=saved)


def check_size(n_clusters: int | None, survey: Survey) -> None:
    if isinstance(n_clusters, int | np.integer) and n_clusters > len(survey):
        raise SurveyError(
            _(
                "{clusters} clusters are more than the {responses} responses. Ask for fewer clusters.",
                clusters=n_clusters,
                responses=len(survey),
            )
        )


@cache
def installed_versions() -> Mapping[str, str]:
    return {package: version(package) for package in PACKAGES.split()}


@stage(16)
def _cut(fitted: Fit, n_clusters: int) -> Clustering:
    return fitted.cut(n_clusters)


@stage()
def _assess(
    clustering: Clustering, features: Features, settings: Settings, *, progress: Progress = unwatched
) -> Assessment:
    return assess(features, settings, clustering, progress)
