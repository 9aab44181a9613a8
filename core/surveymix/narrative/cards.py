"""One card a cluster: who they are, and what they said."""

from dataclasses import replace

import numpy as np
from scipy.special import expit

from surveymix.comparison.contrasts import contrasts, rating
from surveymix.comparison.keyness import keyness, keywords
from surveymix.comparison.presentation import Presentation, QuoteKey
from surveymix.comparison.profiles import profile_tallies
from surveymix.comparison.records import Card, Quote, Rating, Wording
from surveymix.comparison.tallies import Groups, Tally
from surveymix.evaluation.records import Assessment
from surveymix.features.records import Features
from surveymix.models.records import Clustering
from surveymix.narrative.portrait import CLEAR_GAP, Portrait, Writing, suggested_names, top_words
from surveymix.narrative.quotes import SHOWN, answer_text, excerpt, reconsidered, shortlist, unlike_each_other
from surveymix.privacy.masking import FEW, Masker
from surveymix.reading.survey import Survey


def describe_clusters(
    survey: Survey, features: Features, clustering: Clustering, presentation: Presentation
) -> tuple[Card, ...]:
    """The cards, in the order of their numbers and in the current language."""
    writer = _CardWriter(survey, features, clustering, presentation)
    numbers = presentation.numbering(clustering.n_clusters)
    portraits = [writer.portrait(cluster) for cluster in range(clustering.n_clusters)]
    names = suggested_names(portraits, numbers)
    order = np.argsort(numbers).tolist()
    return tuple(writer.card(cluster, numbers[cluster], portraits[cluster], names[cluster]) for cluster in order)


def with_stability(cards: tuple[Card, ...], assessment: Assessment | None) -> tuple[Card, ...]:
    """Without real groups there is none to show: a split of noise can come back every time."""
    if assessment is None or assessment.verdict == "none":
        return cards
    return tuple(replace(card, stability=assessment.stability[card.cluster]) for card in cards)


def _opinions(tally: Tally) -> np.ndarray | None:
    """A rating's scores, with "too little" and "too much" both below "just right". An amount is no opinion."""
    values = tally.coded.values
    if values is None or tally.coded.question.role != "rating" or len(tally.scores) < 2:
        return None
    return values if tally.just_right is None else -abs(values - tally.scores[tally.just_right])


def _mood(opinions: list[np.ndarray], size: int) -> np.ndarray:
    """How far above the class each respondent rates on average, in standard deviations."""
    standard = (np.nan_to_num(values - np.nanmean(values)) / (np.nanstd(values) or 1) for values in opinions)
    return sum(standard, np.zeros(size)) / max(len(opinions), 1)


class _CardWriter:
    """Counts everything once, for all clusters together."""

    def __init__(self, survey: Survey, features: Features, clustering: Clustering, presentation: Presentation) -> None:
        self.survey, self.features, self.clustering, self.presentation = survey, features, clustering, presentation
        self.mask = mask = Masker(survey, presentation.masked)
        self.groups = groups = Groups(clustering.labels, clustering.n_clusters)
        tallies = [groups.tally(coded, mask) for coded in features.coded]
        self.contrasts = contrasts(tallies, groups.n_clusters, most=5)
        self.profiles = contrasts(profile_tallies(survey, groups, mask), groups.n_clusters, most=2)
        self.scales = [(tally, groups.means(tally.coded.values)) for tally in tallies if tally.coded.values is not None]
        rated = [(tally, values) for tally, _means in self.scales if (values := _opinions(tally)) is not None]
        self.opinions = {tally.title for tally, _values in rated if tally.just_right is None}
        self.moods = _mood([values for _tally, values in rated], features.size)
        self.ease = _mood([values for tally, values in rated if tally.just_right is not None], features.size)
        self.open = {question.question.title: question for question in features.open}
        self.users = {title: groups.count_columns(question.counts) for title, question in self.open.items()}
        self.writers = {title: groups.count(question.answered) for title, question in self.open.items()}
        self.keyness = {title: keyness(self.users[title], self.writers[title]) for title in self.open}
        self.wrote = np.any([np.zeros(features.size, bool), *(one.answered for one in features.open)], axis=0)
        self.lengths = features.words.sum(axis=1)

    def portrait(self, cluster: int) -> Portrait:
        labels, size = self.clustering.labels, int(self.groups.sizes[cluster])
        own, others = self._writing(labels == cluster), self._writing((labels != cluster) & (labels >= 0))
        opinions = [one for one in self._ratings(cluster) if one.question in self.opinions]
        wordings = self._wordings(cluster)
        return Portrait(size, self.contrasts[cluster], self.profiles[cluster], opinions, wordings, own, others)

    def card(self, cluster: int, number: int, portrait: Portrait, suggested: str) -> Card:
        sizes, words = self.groups.sizes, top_words(portrait.wordings)
        kept = [
            self._quote(key, words) for key in self.presentation.quotes.get(number, ()) if self._belongs(key, cluster)
        ]
        candidates: dict[str, Quote] = {}  # by text: answers that differ only in what is masked or cut read the same
        for quote in (self._quote(key, words) for key in self._best_answers(cluster, portrait.leaning)):
            candidates.setdefault(quote.text, quote)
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
            ratings=self._ratings(cluster),
            wordings=portrait.wordings,
            quotes=tuple(dict.fromkeys([*kept, *candidates.values()]))[:SHOWN],
            candidates=tuple(candidates.values()),
            stability=None,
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

    def _best_answers(self, cluster: int, leaning: int) -> list[QuoteKey]:
        members = self.clustering.labels == cluster
        leaning = leaning or -int(self.ease[members].mean() < -CLEAR_GAP)
        # Best placed to speak are sure members who rate as their cluster does.
        membership = self.clustering.memberships[:, cluster] * members * expit(2 * np.sign(leaning) * self.moods)
        return unlike_each_other(
            [
                reconsidered(answer, self._text(answer.key), leaning)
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
        return Quote(*key, excerpt(self._text(key), words))  # masked first, or a cut might hide half an address

    def _text(self, key: QuoteKey) -> str:
        row, title = key
        return self.mask(answer_text(self.survey, self.open[title].question, row))
