"""One card a cluster: what its members answered, what they wrote and who they are."""

from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import partial

import numpy as np

from surveymix.comparison.counting import tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, mask_measure
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.models.records import Clustering
from surveymix.narrative.clusters.marks import Mark, find_marks, profile_marks
from surveymix.narrative.clusters.names import Name, suggest_names
from surveymix.narrative.clusters.presentation import Presentation
from surveymix.narrative.clusters.quotes import SHOWN
from surveymix.narrative.clusters.quoting import Quoter
from surveymix.narrative.clusters.records import Card, Keyword
from surveymix.narrative.clusters.traits import leaning, merit_gaps, on_all_ratings, others_text, own_text, trait_of
from surveymix.narrative.clusters.words import count_words
from surveymix.reading.survey import Survey
from surveymix.wording import quoted, sentences

MOST_ANSWERS, MOST_THEMES, MOST_PROFILES = 5, 4, 2


@dataclass(frozen=True, eq=False, repr=False)
class Description:
    """The cards by cluster, before the user's numbers, names and quotes."""

    cards: tuple[Card, ...]
    labels: np.ndarray
    quoter: Quoter

    def presented(self, presentation: Presentation) -> tuple[Card, ...]:
        """The cards as they are shown, in the order of their numbers."""
        shown = []
        for card, number in zip(self.cards, presentation.numbering(len(self.cards)), strict=True):
            suggested = card.suggested_name or _("Cluster {number}", number=number)
            keys = [key for key in presentation.quotes.get(number, ()) if self.quoter.has(key)]
            kept = [self.quoter.quote(key, card.words) for key in keys if self.labels[key[0]] == card.cluster]
            quotes = tuple(dict.fromkeys([*kept, *card.candidates]))[:SHOWN]
            name = presentation.names.get(number, "").strip() or suggested
            shown.append(replace(card, number=number, name=name, suggested_name=suggested, quotes=quotes))
        return tuple(sorted(shown, key=lambda card: card.number))


def describe_clusters(
    clustering: Clustering, features: Features, measures: Sequence[Measure], quoter: Quoter
) -> Description:
    """Describe each cluster against everyone else, in the current language.

    Parameters
    ----------
    clustering : Clustering
    features : Features
    measures : sequence of Measure
        The fixed-choice questions, the profile questions and the themes, as for any comparison.
    quoter : Quoter
        It also says what to avoid in names, and whether the cards are to be shared.
    """
    labels, is_shared = clustering.labels, quoter.masking is not None
    grouping = Grouping.from_labels("", [str(cluster) for cluster in range(clustering.n_clusters)], labels)
    sizes = grouping.sizes
    wrote = np.any([np.zeros(features.size, bool), *(one.answered for one in features.open)], axis=0)

    fixed = [one for one in measures if not one.subject.background and one.subject.kind != "theme"]
    tallies = [tally(grouping, one) for one in fixed]
    answers = find_marks("answer", tallies, sizes)
    themes = find_marks("theme", [tally(grouping, one) for one in measures if one.subject.kind == "theme"], sizes)
    blanks = _blanks(quoter.survey, grouping, fixed, wrote)
    profiles = profile_marks(grouping, [one for one in measures if one.subject.background], is_shared)
    vocabulary = count_words(features, grouping, wrote)
    public_words = [vocabulary.keywords(cluster, quoter.avoiding) for cluster in range(len(sizes))]

    offered = Counter(option for counted in tallies for option in counted.options)
    names = suggest_names(
        [[*a, *t, *b] for a, t, b in zip(answers, themes, blanks, strict=True)],
        public_words,
        frozenset(option for option, count in offered.items() if count > 1),
        quoter.is_public,
    )

    trait = partial(trait_of, has_one_open_question=len(features.open) == 1)

    def card(cluster: int, name: Name) -> Card:
        size, members = int(sizes[cluster]), labels == cluster
        ranked = sorted([*answers[cluster], *blanks[cluster]], key=lambda mark: -round(mark.strength, 9))
        own_answers, own_themes = _shown(ranked, name, MOST_ANSWERS), _shown(themes[cluster], name, MOST_THEMES)
        profile = _shown(profiles[cluster], name, MOST_PROFILES)
        words = vocabulary.keywords(cluster, quoter.masking)
        membership = np.where(members, clustering.memberships[:, cluster], 0)
        gaps = merit_gaps(tallies, cluster)
        keys = quoter.candidates(membership, cluster, vocabulary, own_themes, leaning(gaps))
        # Answers that differ only in what is masked or cut would read the same.
        quotes = {quote.text: quote for quote in (quoter.quote(key, words) for key in keys)}
        told = dict.fromkeys([*name.grounds, *own_answers[:1], *own_themes[:1]])
        said = [trait(mark).sentence for mark in [*list(told)[:2], *profile[:1]]]
        if not name.grounds:
            said.insert(0, _on_word(public_words[cluster], size))
        summary = sentences([*said, on_all_ratings(gaps)])
        is_everyone = len(sizes) == 1
        return Card(
            cluster=cluster,
            number=cluster + 1,
            name="",
            suggested_name=_("Everyone") if is_everyone else name.text,
            size=size,
            total=int(sizes.sum()),
            unsure=int(clustering.unsure[members].sum()),
            summary=summary or _nothing_to_say(is_everyone),
            answers=tuple(map(trait, own_answers)),
            themes=tuple(map(trait, own_themes)),
            profile=tuple(map(trait, profile)),
            words=words,
            quotes=(),
            candidates=tuple(quotes.values()),
        )

    return Description(tuple(card(cluster, name) for cluster, name in enumerate(names)), labels, quoter)


def _blanks(survey: Survey, grouping: Grouping, fixed: Sequence[Measure], wrote: np.ndarray) -> list[list[Mark]]:
    """Whether a cluster is marked by writing nothing, and the one question that it most stands out for skipping."""
    everyone = np.ones(len(wrote), bool)
    silence = mask_measure("", [""], ~wrote[:, None], everyone, ())
    blank = np.zeros((len(wrote), len(fixed)), bool)
    columns = {question.title: list(question.columns) for question in survey.questions}
    for place, one in enumerate(fixed):
        if not one.base.all():  # "Don't know" is outside the base too, and is no blank
            blank[:, place] = np.all([survey.table[column] == "" for column in columns[one.subject.title]], axis=0)
    skipping = mask_measure("", [one.subject.name for one in fixed], blank, everyone, ())
    silent = find_marks("silent", [tally(grouping, silence)], grouping.sizes)
    skipped = find_marks("skipped", [tally(grouping, skipping)], grouping.sizes)
    return [[*first, *second[:1]] for first, second in zip(silent, skipped, strict=True)]


def _shown(marks: Sequence[Mark], name: Name, most: int) -> list[Mark]:
    """The strongest marks, always with those behind the name. One question's options do not fill a card."""
    seen, repeats = Counter[str](), {}
    for mark in marks:
        repeats[mark] = seen[mark.subject.title] // 2
        seen[mark.subject.title] += 1
    kept = sorted(marks, key=lambda mark: (mark not in name.grounds, repeats[mark]))[:most]
    return [mark for mark in marks if mark in kept]


def _on_word(words: Sequence[Keyword], size: int) -> str:
    if not words:
        return ""
    own, others = own_text(words[0].members, size), others_text(words[0].others)
    return _("{own} used the word {word}, against {others}.", own=own, word=quoted(words[0].word), others=others)


def _nothing_to_say(is_everyone: bool) -> str:
    return _("Everyone is in this one cluster.") if is_everyone else _("No single answer or word sets them apart.")
