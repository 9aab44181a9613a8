"""The one record that every report is written from. It holds nothing that is unsafe to hand out."""

from dataclasses import dataclass, replace
from functools import cached_property
from itertools import islice
from math import ceil

import numpy as np

from surveymix.charts.simplex import drawn_rows, nudged_positions
from surveymix.comparison.crosses import cross_profiles
from surveymix.comparison.heat_map import compare_clusters
from surveymix.comparison.overview import describe_class
from surveymix.comparison.records import Card, Comparison, Cross, Highlight, Overview, Quote, Wish
from surveymix.evaluation.records import Assessment
from surveymix.evaluation.scores import score
from surveymix.features.choices import known_classes
from surveymix.language import _
from surveymix.narrative.highlights import class_highlights
from surveymix.narrative.wishes import common_wishes
from surveymix.privacy.masking import FEW, Masker
from surveymix.reading.columns.roles import columns_named
from surveymix.reports.methods import Methods, describe_methods
from surveymix.study.clusters import Clusters
from surveymix.wording import asks_for_change, listed, quoted, sentences, shortened, width

PAGE_LINES, LINE_WIDTH = 43, 110  # the room beside the title and the verdict


@dataclass(frozen=True)
class Agreement:
    """With the known column."""

    column: str
    error: float
    baseline: float  # the error of one cluster for everyone
    ari: float

    def __str__(self) -> str:
        return _(
            "Against the known column {column}, the clustering error is {error:.1%} ({baseline:.1%} with everyone in"
            " one cluster) and the adjusted Rand index {ari:.2f}.",
            column=self.column,
            error=self.error,
            baseline=self.baseline,
            ari=self.ari,
        )


@dataclass(frozen=True)
class FirstPage:
    highlights: tuple[Highlight, ...]
    clusters: list[tuple[Card, list[Quote]]]
    wishes: dict[str, tuple[Wish, ...]]

    @property
    def lines(self) -> int:
        """About how many it takes, at two for a heading."""
        paragraphs = [card.summary for card, _quotes in self.clusters]
        paragraphs += [f"{q.text} {shortened(q.question, 50)}" for _card, quotes in self.clusters for q in quotes]
        paragraphs += [f"{wish.example} {wish.note}" for wishes in self.wishes.values() for wish in wishes]
        paragraphs += [*self.wishes, *(text for one in self.highlights for text in (one.question, one.text))]
        headings = len(self.clusters) + bool(self.wishes) + bool(self.highlights)
        return 2 * headings + sum(ceil(width(paragraph) / LINE_WIDTH) for paragraph in paragraphs)


@dataclass(frozen=True, eq=False)
class Report:
    assessment: Assessment
    overview: Overview
    highlights: tuple[Highlight, ...]
    wishes: dict[str, tuple[Wish, ...]]
    cards: tuple[Card, ...]
    comparison: Comparison
    crosses: tuple[Cross, ...]
    profile_note: str  # why some profiles are missing, if any are
    agreement: Agreement | None
    methods: Methods
    points: tuple[np.ndarray, ...]  # a card: its members' places on the simplex, in no order that tells who they are

    @property
    def has_groups(self) -> bool:
        return self.assessment.verdict != "none"

    @property
    def title(self) -> str:
        return _("Who answered, and what they said")

    @property
    def subtitle(self) -> str:
        files = listed(file.name for file in self.methods.files)
        return _("{files} · responses: {count:,}", files=files, count=self.overview.account.read)

    @property
    def accounting(self) -> str:
        account = self.overview.account
        kinds = [
            _("Responses read: {count:,}.", count=account.read),
            account.with_text and _("With written comments: {count:,}.", count=account.with_text),
            account.only_non_answer
            and _("With only “nothing” or the like for a comment: {count:,}.", count=account.only_non_answer),
            account.choices_only and _("With choices alone: {count:,}.", count=account.choices_only),
            account.nothing_usable
            and _("With no usable answer, and so in no cluster: {count:,}.", count=account.nothing_usable),
        ]
        return sentences(kind for kind in kinds if kind)

    @property
    def cards_heading(self) -> str:
        return _("The clusters, one by one") if self.has_groups else _("The clusters, for reference only")

    @property
    def map_caption(self) -> str:
        drawn, placed = sum(map(len, self.points)), sum(card.size for card in self.cards)
        sample = _("A random {drawn:,} of {total:,} responses are drawn.", drawn=drawn, total=placed)
        meaning = _("Each mark is one respondent: the nearer a corner, the more clearly they belong to that cluster.")
        return sentences([meaning, sample * (drawn < placed)])

    @cached_property
    def first_page(self) -> FirstPage:
        """The fullest that fits on one page. Without real groups it holds no cluster."""
        cards = self.cards if self.has_groups else ()
        few = {question: wishes[:2] for question, wishes in islice(self.wishes.items(), 2)}
        drafts = [
            FirstPage(self.highlights, [(card, _leading_quotes(card, wishes)[:quotes]) for card in cards], wishes)
            for quotes, wishes in [(2, self.wishes), (1, self.wishes), (1, few), (0, self.wishes), (0, few), (0, {})]
        ]
        return next((draft for draft in drafts if draft.lines <= PAGE_LINES), drafts[-1])


def build_report(result: Clusters) -> Report:
    """In the current language."""
    agreement = _agreement(result)
    survey, clustering, presentation = result.survey, result.clustering, result.presentation
    cards = result.cards()
    overview, profile_note = describe_class(survey, result.features, presentation.masked), ""
    asked = tuple(totals for totals in overview.questions if totals.role != "profile")
    if asked != overview.questions and any(card.size < FEW for card in cards):
        overview = replace(overview, questions=asked)  # the totals, less the other clusters, would give it away
        profile_note = _("To protect individuals, clusters of fewer than five people are left out of all profiles.")
    rows, order = drawn_rows(result.labels), [card.cluster for card in cards]
    rows = rows[np.lexsort(result.clustering.memberships[rows].T)]
    points = nudged_positions(result.clustering.memberships[rows][:, order])
    return Report(
        assessment=result.assessment(),
        overview=overview,
        highlights=class_highlights(survey, result.features, presentation.masked),
        wishes=common_wishes(survey, result.features, presentation.masked),
        cards=cards,
        comparison=compare_clusters(survey, result.features, clustering, presentation),
        crosses=cross_profiles(survey, clustering, presentation),
        profile_note=profile_note,
        agreement=agreement,
        methods=describe_methods(result),
        points=tuple(points[result.labels[rows] == cluster] for cluster in order),
    )


def _leading_quotes(card: Card, wishes: dict[str, tuple[Wish, ...]]) -> list[Quote]:
    """The most typical, and then what these people would change, unless the page says so already."""
    said = [wish.example for own in wishes.values() for wish in own]
    more = [quote for quote in card.quotes[1:] if not any(example in quote.text for example in said)]
    return [*card.quotes[:1], *sorted(more, key=lambda quote: not asks_for_change(quote.question))]


def _agreement(result: Clusters) -> Agreement | None:
    if (column := result.study.known_column) is None:
        return None
    survey = result.survey
    scores = score(known_classes(survey, column), result.labels)
    is_shown = all(survey.roles[header] != "ignore" for header in columns_named(survey, column))
    name = quoted(Masker(survey, result.presentation.masked).extras(column)) if is_shown else _("(ignored)")
    return Agreement(name, scores.error, scores.lumped_error, scores.ari)
