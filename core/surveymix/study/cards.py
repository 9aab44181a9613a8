"""From a study's clustering to its cards. They are the first thing about clusters that needs the themes."""

from dataclasses import dataclass

import numpy as np

from surveymix.cache import stage
from surveymix.comparison.measures import Measure, survey_measures
from surveymix.comparison.theme_measures import theme_measures
from surveymix.facts.cluster_quotes import Writers
from surveymix.facts.clusters import cluster_facts
from surveymix.facts.records import Cluster
from surveymix.facts.sharing import Sharing
from surveymix.features.records import Features
from surveymix.language import current_language
from surveymix.models.records import Clustering
from surveymix.narrative.clusters.cards import card_of, suggested_names
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.narrative.clusters.records import Card
from surveymix.privacy.gate import gate_of
from surveymix.progress import Progress, unwatched
from surveymix.study.study import Study
from surveymix.study.themes import themes_in
from surveymix.themes.records import Themes

# In a larger file, finding the themes and people's names takes far longer than the clusters do, so cards go without.
MOST_READ_CLOSELY = 5000


@dataclass(frozen=True, eq=False, repr=False)
class Description:
    """The clusters' facts, past the privacy pass and before the user's numbers, names and quotes."""

    facts: list[Cluster]
    labels: np.ndarray
    writers: Writers
    sharing: Sharing

    def presented(self, presentation: Presentation) -> tuple[Card, ...]:
        """Return the cards as they are shown, in the order of their numbers."""
        numbers, cards = presentation.numbering(len(self.facts)), []
        names = suggested_names(self.facts, numbers, self.writers.survey)
        for fact, number, name in zip(self.facts, numbers, names, strict=True):
            members = np.flatnonzero(self.labels == fact.index)
            keys = [key for key in presentation.quotes.get(number, ()) if key[0] in members and not fact.is_withheld]
            chosen = [
                one for one in self.writers.quotes(keys, fact.themes, fact.words) if self.sharing.may_quote(one.text)
            ]
            cards.append(card_of(fact, number, name, presentation.names.get(number, ""), chosen))
        return tuple(sorted(cards, key=lambda card: card.number))


def description_of(
    study: Study, clustering: Clustering, shareable: bool = False, progress: Progress = unwatched
) -> Description:
    """Describe each cluster against everyone else. With `shareable`, the rule on small groups holds."""
    survey = study.survey
    is_close = len(survey.whole) <= MOST_READ_CLOSELY
    pools = themes_in(study, progress) if is_close else ()
    measures = survey_measures(survey, shareable=True) if shareable else survey_measures(survey)
    measures += tuple(one for pool in pools for one in theme_measures(survey, pool))
    gate = gate_of(survey, study.decisions.masking) if is_close or shareable else None
    sharing = Sharing(survey, gate, study.decisions.report.unquoted, is_private=not shareable)
    return _describe(clustering, study.features(), measures, pools, sharing, current_language.get())


@stage(4)
def _describe(
    clustering: Clustering,
    features: Features,
    measures: tuple[Measure, ...],
    pools: tuple[Themes, ...],
    sharing: Sharing,
    language: str,
) -> Description:
    # A question whose answers are people stays off every card, so that a name is the same on screen and in a report.
    writers = Writers(sharing.survey, [one for one in features.open if sharing.may_count(one.question.title)], pools)
    measures = tuple(one for one in measures if sharing.may_count(*one.sources))
    facts = sharing.facts(cluster_facts(clustering, features, measures, writers, not sharing.is_private))
    return Description(facts, clustering.labels, writers, sharing)
