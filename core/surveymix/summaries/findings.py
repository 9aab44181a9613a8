"""The one record that feeds the screen and every export."""

from collections.abc import Mapping
from dataclasses import dataclass, field
from functools import cache, cached_property
from importlib.metadata import version

import numpy as np

from surveymix.evaluation.records import Assessment, Suggestion, Verdict
from surveymix.evaluation.verdict import assess
from surveymix.features.records import Features
from surveymix.models.records import Clustering, Settings
from surveymix.reading.survey import Survey
from surveymix.summaries.cards import describe_clusters
from surveymix.summaries.presentation import Presentation
from surveymix.summaries.records import Card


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
        return describe_clusters(self.survey, self.features, self.clustering, self.presentation, self.assessed)
