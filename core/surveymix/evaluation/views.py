"""The other groupings that a survey holds."""

from dataclasses import dataclass, replace

import numpy as np

from surveymix.cache import stage
from surveymix.evaluation.records import Assessment
from surveymix.evaluation.scores import agreement
from surveymix.evaluation.suggestion import suggest
from surveymix.evaluation.verdict import assess
from surveymix.features.records import Features
from surveymix.language import Message
from surveymix.models.arrangement import arrange
from surveymix.models.clustering import fit
from surveymix.models.records import Clustering, Settings, View
from surveymix.progress import Progress, part, unwatched

DIFFERENT = 0.5  # the ARI below which a grouping tells another story
LEAST_GAP = 1.0  # below the halves of a bell curve, members hardly resemble their own cluster
FEWEST_RATINGS = 3  # for there to be an overall rating, and something beyond it

VIEW_NAMES: dict[View, Message] = {
    "all": Message("By all the answers"),
    "choices": Message("By what people chose"),
    "text": Message("By what people wrote"),
    "beyond_overall": Message("With the overall rating set aside"),
}


@dataclass(frozen=True, eq=False)
class OtherGrouping:
    """The clusters of another view, at its suggested S."""

    view: View
    clustering: Clustering
    assessment: Assessment


@stage(size=2)
def other_groupings(
    features: Features, settings: Settings, clustering: Clustering, progress: Progress = unwatched
) -> tuple[OtherGrouping, ...]:
    """The views whose clusters pass the verdict, and differ both from those shown and from each other."""
    views = [view for view in possible_views(features, settings) if view != settings.view]
    found: list[OtherGrouping] = []
    for number, view in enumerate(views):
        other, step = replace(settings, view=view), part(progress, number, len(views))
        if other.effective == settings.effective:
            continue
        cut = fit(features, other, part(step, 0, 2)).cut(suggest(features, other).n_clusters)
        taken = [clustering, *(one.clustering for one in found)]
        if all(agreement(cut.labels, one.labels) < DIFFERENT for one in taken):
            assessment = assess(features, other, cut, part(step, 1, 2))
            if assessment.verdict != "none" and (assessment.gap or 0) >= LEAST_GAP:
                found.append(OtherGrouping(view, cut, assessment))
    return tuple(found)


def possible_views(features: Features, settings: Settings) -> list[View]:
    """The views that mean something for this survey and method."""
    views: list[View] = ["all"]
    if features.choices.nnz and features.words.nnz and settings.method != "coates":
        views += ["choices", "text"]
    if settings.method == "consensus":
        blocks = arrange(features, settings.choice_weight).blocks
        if len(np.unique(blocks.question[np.isfinite(blocks.level)])) >= FEWEST_RATINGS:
            views.append("beyond_overall")
    return views
