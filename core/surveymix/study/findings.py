"""The one record that feeds the screen and every export."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import version

import numpy as np

from surveymix.comparison.presentation import Presentation
from surveymix.comparison.records import Card
from surveymix.errors import SurveyError
from surveymix.evaluation.records import Assessment, Suggestion, Verdict
from surveymix.evaluation.verdict import assess
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models import classifiers
from surveymix.models.records import Clustering, Settings
from surveymix.narrative.cards import describe_clusters, with_stability
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.survey import Survey


@cache
def installed_versions() -> Mapping[str, str]:
    packages = ("surveymix", "numpy", "scipy", "scikit-learn", "fugashi", "unidic-lite", "simplemma", "rjieba")
    return {package: version(package) for package in packages}


@dataclass(frozen=True)
class Labelling:
    """The user's work on the Classify page, kept so that a project file holds it."""

    column: str | None = None  # the partly filled column that labels come from
    labels: Mapping[int, str] = field(default_factory=dict)  # typed categories, by row
    descriptions: Mapping[str, str] = field(default_factory=dict)  # by category
    at_random: tuple[int, ...] = ()  # the labelled rows that were not picked for being hard
    method: classifiers.Method = "blend"

    @property
    def can_classify(self) -> bool:
        """Two categories have a label or a description. With a column, `classify` itself says what is amiss."""
        taught = {*self.labels.values(), *(name for name, text in self.descriptions.items() if text.strip())}
        return bool(self.column) or len(taught) >= 2


@dataclass(frozen=True, eq=False, repr=False)
class Findings:
    """A clustered survey. `dataclasses.replace` gives a copy with other names, quotes or known column."""

    survey: Survey
    features: Features
    settings: Settings
    clustering: Clustering
    suggestion: Suggestion | None = None  # only where S was left to Surveymix
    presentation: Presentation = field(default_factory=Presentation)
    known_column: str | None = None  # reports give the clustering error against it
    assessed: Assessment | None = None  # an assessment of this clustering that is already at hand
    labelling: Labelling = field(default_factory=Labelling)
    versions: Mapping[str, str] = field(default_factory=installed_versions)  # of what computed it

    def __post_init__(self) -> None:
        if unknown := [key for key in (*self.presentation.names, *self.presentation.quotes) if key not in self.numbers]:
            raise SurveyError(
                _(
                    "There is no cluster {number!r}. Give names and quotes by the numbers shown: {numbers}.",
                    number=unknown[0],
                    numbers=", ".join(map(str, sorted(self.numbers))),
                )
            )
        known = () if self.known_column is None else columns_named(self.survey, self.known_column)
        if any(self.survey.roles[column] not in {"profile", "ignore"} for column in known):
            raise SurveyError(
                _(
                    "“{column}” helped to form these clusters, so an error against it would be circular. Give it the"
                    " profile role and cluster again.",
                    column=self.known_column,
                )
            )

    def __repr__(self) -> str:
        return f"<{type(self).__name__}: {len(self.survey)} responses in {self.clustering.n_clusters} clusters>"

    @property
    def labels(self) -> np.ndarray:
        """Each response's cluster, counted from 0; -1 for a response with no usable answer."""
        return self.clustering.labels

    @property
    def memberships(self) -> np.ndarray:
        """Responses x clusters; each row sums to 1."""
        return self.clustering.memberships

    @property
    def unsure(self) -> np.ndarray:
        return self.clustering.unsure

    @property
    def numbers(self) -> tuple[int, ...]:
        """The number under which pages and exports show each cluster."""
        return self.presentation.numbering(self.clustering.n_clusters)

    @cached_property
    def assessment(self) -> Assessment:
        return self.assessed or assess(self.features, self.settings, self.clustering)

    @property
    def verdict(self) -> Verdict:
        return self.assessment.verdict

    def cards(self) -> tuple[Card, ...]:
        """What marks each cluster. It never waits for the verdict, so stability is there only once `assessed` is."""
        cards = describe_clusters(self.survey, self.features, self.clustering, self.presentation)
        return with_stability(cards, self.assessed)
