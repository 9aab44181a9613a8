"""One card a cluster: who they are, and what they said."""

import numpy as np

from surveymix.evaluation.records import Assessment
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.records import Clustering
from surveymix.reading.survey import Survey
from surveymix.summaries.contrasts import contrasts, rating
from surveymix.summaries.keyness import keyness, keywords
from surveymix.summaries.masking import FEW, Masker
from surveymix.summaries.portrait import Portrait, Writing, top_words
from surveymix.summaries.presentation import Presentation, QuoteKey
from surveymix.summaries.quotes import SHOWN, answer_text, excerpt, shortlist, unlike_each_other
from surveymix.summaries.records import Card, Quote, Rating, Wording
from surveymix.summaries.tallies import Groups, profile_questions


def describe_clusters(
    survey: Survey,
    features: Features,
    clustering: Clustering,
    presentation: Presentation,
    assessment: Assessment | None = None,
) -> tuple[Card, ...]:
    """The cards, in the order of their numbers and in the current language."""
    writer = _CardWriter(survey, features, clustering, presentation)
    numbers = presentation.numbering(clustering.n_clusters)
    return tuple(
        writer.card(cluster, numbers[cluster], assessment.stability[cluster] if assessment else None)
        for cluster in np.argsort(numbers).tolist()
    )


class _CardWriter:
    """Counts everything once, for all clusters together."""

    def __init__(self, survey: Survey, features: Features, clustering: Clustering, presentation: Presentation) -> None:
        self.survey, self.features, self.clustering, self.presentation = survey, features, clustering, presentation
        self.mask = mask = Masker(survey, presentation.masked)
        self.groups = groups = Groups(clustering.labels, clustering.n_clusters)
        tallies = [groups.tally(coded, mask) for coded in features.coded]
        self.contrasts = contrasts(tallies, groups.n_clusters, most=5)
        large = groups.without_small()
        self.profiles = contrasts(
            [large.tally(coded, mask) for coded in profile_questions(survey)], groups.n_clusters, 2
        )
        self.scales = [(tally, groups.means(tally.coded.values)) for tally in tallies if tally.coded.values is not None]
        self.amounts = {question.title for question in survey.questions if question.role == "number"}
        self.open = {question.question.title: question for question in features.open}
        self.users = {title: groups.count_columns(question.counts) for title, question in self.open.items()}
        self.writers = {title: groups.count(question.answered) for title, question in self.open.items()}
        self.keyness = {title: keyness(self.users[title], self.writers[title]) for title in self.open}
        self.wrote = np.any([np.zeros(features.size, bool), *(one.answered for one in features.open)], axis=0)
        self.lengths = features.words.sum(axis=1)

    def card(self, cluster: int, number: int, stability: float | None) -> Card:
        sizes, labels = self.groups.sizes, self.clustering.labels
        ratings, wordings = self._ratings(cluster), self._wordings(cluster)
        own, others = self._writing(labels == cluster), self._writing((labels != cluster) & (labels >= 0))
        opinions = [one for one in ratings if one.question not in self.amounts]
        portrait = Portrait(self.contrasts[cluster], self.profiles[cluster], opinions, wordings, own, others)
        suggested = portrait.name or _("Cluster {number}", number=number)
        best = self._best_answers(cluster)
        kept = [key for key in self.presentation.quotes.get(number, ()) if self._belongs(key, cluster)]
        words = top_words(wordings)
        quotes = {key: self._quote(key, words) for key in kept + best}
        return Card(
            cluster=cluster,
            number=number,
            name=self.presentation.names.get(number, "").strip() or suggested,
            suggested_name=suggested,
            size=int(sizes[cluster]),
            share=float(sizes[cluster] / sizes.sum()),
            unsure=int(self.groups.count(self.clustering.unsure)[cluster]),
            summary=portrait.summary,
            contrasts=self.contrasts[cluster],
            profile=self.profiles[cluster],
            ratings=ratings,
            wordings=wordings,
            quotes=tuple(quotes.values())[:SHOWN],
            candidates=tuple(quotes[key] for key in best),
            stability=stability,
        )

    def _writing(self, rows: np.ndarray) -> Writing:
        lengths = self.lengths[rows & self.wrote]
        return Writing(len(lengths) / max(rows.sum(), 1), float(np.median(lengths)) if len(lengths) >= FEW else 0)

    def _ratings(self, cluster: int) -> tuple[Rating, ...]:
        return tuple(rating(tally, means, cluster) for tally, means in self.scales if means.scored[cluster])

    def _wordings(self, cluster: int) -> tuple[Wording, ...]:
        return tuple(
            Wording(title, int(self.writers[title][cluster]), words)
            for title in self.open
            if (words := keywords(self.users[title], self.keyness[title], cluster, self.features.terms, self.mask))
        )

    def _best_answers(self, cluster: int) -> list[QuoteKey]:
        membership = self.clustering.memberships[:, cluster] * (self.clustering.labels == cluster)
        return unlike_each_other(
            [
                answer
                for title, question in self.open.items()
                for answer in shortlist(question, membership, self.users[title][cluster], self.keyness[title][cluster])
            ]
        )

    def _belongs(self, key: QuoteKey, cluster: int) -> bool:
        row, title = key
        if title not in self.open or not 0 <= row < self.features.size:
            return False
        return self.clustering.labels[row] == cluster and self.open[title].answered[row]

    def _quote(self, key: QuoteKey, words: list[str]) -> Quote:
        row, title = key
        text = answer_text(self.survey, self.open[title].question, row)
        return Quote(row, title, excerpt(self.mask(text), words))  # masked first, or a cut might hide half an address
