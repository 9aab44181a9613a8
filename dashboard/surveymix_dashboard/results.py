"""The analysis in stages, each remembered, so that a change repeats only the stages after it."""

from collections.abc import Callable
from dataclasses import replace
from typing import TypeVar
from weakref import WeakKeyDictionary

from surveymix.comparison.records import Card
from surveymix.evaluation.records import Assessment, Suggestion
from surveymix.evaluation.suggestion import suggest
from surveymix.evaluation.verdict import assess
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.features.records import Features
from surveymix.language import _, current_language
from surveymix.models.arrangement import Fit
from surveymix.models.clustering import fit
from surveymix.models.records import Clustering
from surveymix.narrative.cards import with_stability
from surveymix.reading.survey import Survey
from surveymix.result import Result
from surveymix_dashboard.session import remembered, working
from surveymix_dashboard.workspace import Workspace, held_out

T = TypeVar("T")

_held_out = remembered(3)(held_out)
_features = remembered(3)(build_features)
_fit = remembered(12)(fit)
_suggest = remembered(12)(suggest)
truth = remembered(2)(known_classes)
_assessments: WeakKeyDictionary[Clustering, Assessment] = WeakKeyDictionary()  # each lives as long as its clustering


def watched(label: str, function: Callable[..., T], *arguments: object) -> T:
    with working(label) as progress:
        return function(*arguments, progress=progress)


def survey(work: Workspace) -> Survey:
    return _held_out(work.loaded, work.known_column)


def features(work: Workspace) -> Features:
    return watched(_("Reading the answers"), _features, survey(work), work.words)


def fitted(work: Workspace) -> Fit:
    return watched(_("Finding the clusters"), _fit, features(work), work.settings)


def suggestion(work: Workspace) -> Suggestion:
    with working(_("Finding the clusters")):
        return _suggest(features(work), replace(work, n_clusters=None).settings)


def current(work: Workspace) -> Result:
    """The clusters for the sliders as they stand, with their verdict only if it is already at hand."""
    result = work.saved.get(work.recipe) or _clustered(work)
    return work.present(replace(result, assessed=result.assessed or _assessments.get(result.clustering)))


def assessed(result: Result) -> Result:
    if result.assessed:
        return result
    with working(_("Checking whether these groups are real")) as progress:
        _assessments[result.clustering] = found = assess(result.features, result.settings, result.clustering, progress)
    return replace(result, assessed=found)


def has_no_groups(result: Result) -> bool:
    """It never waits for the verdict."""
    return result.assessed is not None and result.assessed.verdict == "none"


def assessed_if_doubtful(work: Workspace, result: Result) -> Result:
    """After a verdict of no groups another is likely, so the page waits for it and does not flash the clusters."""
    result = assessed(result) if work.caches.get("no_groups") else result
    work.caches["no_groups"] = has_no_groups(result)
    return result


def shown(describe: Callable[[Result], T], result: Result) -> T:
    """`describe(result)`, computed again only when the clusters, the user's edits or the language change."""
    edits = repr(result.presentation)
    return _shown(describe, result.clustering, edits, current_language.get(), result=result)


def _clustered(work: Workspace) -> Result:
    # A slider may move while this runs, so the settings are read from a copy.
    work = replace(work)
    found = fitted(work)
    suggested = suggestion(work) if work.n_clusters is None else None
    with working(_("Finding the clusters")):
        clustering = _cut(found, suggested.n_clusters if suggested else work.n_clusters or 0)
    return Result(survey(work), found.arrangement.features, work.settings, clustering, suggested)


def _cards(result: Result) -> tuple[Card, ...]:
    return replace(result, assessed=None).cards()


@remembered(24)
def _shown(describe: Callable[[Result], T], *depends_on: object, result: Result) -> T:
    return describe(result)


@remembered(60)
def _cut(found: Fit, n_clusters: int) -> Clustering:
    return found.cut(n_clusters)


def cards(result: Result) -> tuple[Card, ...]:
    return with_stability(shown(_cards, result), result.assessed)


def names(result: Result) -> list[str]:
    """By cluster."""
    return [card.name for card in sorted(cards(result), key=lambda card: card.cluster)]
