"""The one record that every report is written from. It holds nothing that is unsafe to hand out."""

from dataclasses import dataclass, replace

import numpy as np

from surveymix.charts.simplex import drawn_rows, positions
from surveymix.evaluation.records import Assessment
from surveymix.evaluation.scores import score
from surveymix.features.choices import known_classes
from surveymix.language import _
from surveymix.reports.methods import Methods, describe_methods
from surveymix.result import Result
from surveymix.summaries.comparison import compare_clusters
from surveymix.summaries.crosses import cross_profiles
from surveymix.summaries.masking import FEW
from surveymix.summaries.overview import describe_class
from surveymix.summaries.phrases import asks_for_change, cited, listed, quoted, sentences
from surveymix.summaries.records import Card, Comparison, Cross, Overview, Quote


@dataclass(frozen=True)
class Agreement:
    """With the known column."""

    column: str
    error: float
    ari: float

    def __str__(self) -> str:
        return _(
            "Against the known column {column}, the clustering error is {error:.1%} and the adjusted Rand index"
            " {ari:.2f}.",
            column=self.column,
            error=self.error,
            ari=self.ari,
        )


@dataclass(frozen=True, eq=False)
class Report:
    assessment: Assessment
    overview: Overview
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
        return _(
            "Responses read: {read:,}. With written comments: {with_text:,}. With only “nothing” or the like for a"
            " comment: {only_non_answer:,}. With choices alone: {choices_only:,}. With no usable answer, and so in no"
            " cluster: {nothing_usable:,}.",
            **vars(self.overview.account),
        )

    @property
    def common_wishes(self) -> str:
        """What everyone brings up where the questionnaire asks what could be better."""
        return sentences(
            _(
                "On {question}, the commonest words are {words}.",
                question=cited(totals.question),
                words=listed(f"{quoted(bar.label)} ({bar.count:,})" for bar in totals.bars[:4]),
            )
            for totals in [
                totals
                for totals in self.overview.questions
                if totals.role == "text" and totals.bars and asks_for_change(totals.question)
            ][:2]
        )

    @property
    def cards_heading(self) -> str:
        return _("The clusters, one by one") if self.has_groups else _("The clusters, for reference only")

    @property
    def map_caption(self) -> str:
        drawn, placed = sum(map(len, self.points)), sum(card.size for card in self.cards)
        sample = _("A random {drawn:,} of {total:,} responses are drawn.", drawn=drawn, total=placed)
        meaning = _("Each mark is one respondent: the nearer a corner, the more clearly they belong to that cluster.")
        return sentences([meaning, sample * (drawn < placed)])

    def first_page_quotes(self, card: Card) -> list[Quote]:
        """As many as keep the summary to one page, and before all what these people would change."""
        room = 2 if len(self.cards) <= 3 else 1 if len(self.cards) <= 5 else 0
        wishes = [quote for quote in card.quotes if asks_for_change(quote.question)][:1]
        kept = list(dict.fromkeys([*wishes, *card.quotes]))[:room]
        return [quote for quote in card.quotes if quote in kept]


def build_report(result: Result) -> Report:
    """In the current language."""
    survey, clustering, presentation = result.survey, result.clustering, result.presentation
    cards = replace(result, assessed=result.assessment).cards()
    overview, profile_note = describe_class(survey, result.features, presentation.masked), ""
    asked = tuple(totals for totals in overview.questions if totals.role != "profile")
    if asked != overview.questions and any(card.size < FEW for card in cards):
        overview = replace(overview, questions=asked)  # the totals, less the other clusters, would give it away
        profile_note = _("To protect individuals, clusters of fewer than five people are left out of all profiles.")
    rows, order = drawn_rows(result.labels), [card.cluster for card in cards]
    rows = rows[np.lexsort(result.memberships[rows].T)]
    points = positions(result.memberships[rows][:, order])
    return Report(
        assessment=result.assessment,
        overview=overview,
        cards=cards,
        comparison=compare_clusters(survey, result.features, clustering, presentation),
        crosses=cross_profiles(survey, clustering, presentation),
        profile_note=profile_note,
        agreement=_agreement(result),
        methods=describe_methods(result),
        points=tuple(points[result.labels[rows] == cluster] for cluster in order),
    )


def _agreement(result: Result) -> Agreement | None:
    if (column := result.known_column) is None:
        return None
    scores = score(known_classes(result.survey, column), result.labels)
    is_shown = any(column in (q.title, *q.columns) for q in result.survey.questions if q.role != "ignore")
    return Agreement(quoted(column) if is_shown else _("(ignored)"), scores.error, scores.ari)
