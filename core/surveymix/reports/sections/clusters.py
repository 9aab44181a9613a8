"""The kinds of respondent: the verdict, the picture and a card for each cluster."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from surveymix.charts.cluster_map import HEIGHT, cluster_map
from surveymix.charts.theme import GREY, INK, colour, glyph, tint
from surveymix.evaluation.records import STABLE
from surveymix.evaluation.scores import score
from surveymix.features.choices import known_classes
from surveymix.language import _
from surveymix.narrative.clusters.records import Card, Trait
from surveymix.narrative.differences import tone_label
from surveymix.reading.columns.roles import columns_named
from surveymix.reports.document import (
    Block,
    Cell,
    Column,
    Figure,
    Heading,
    Marks,
    Picture,
    Quotation,
    Segment,
    Table,
    Text,
    Tick,
)
from surveymix.study.clusters import Clusters
from surveymix.study.reporting import Results
from surveymix.study.themes import open_questions
from surveymix.wording import cited, listed, quoted, sentences

SMALL, LARGE = 40, 90  # the picture's widths, in millimetres
MOST_TRAITS, MOST_QUOTES = 3, 2


def clusters_section(results: Results) -> Iterator[Block]:
    clusters = results.clusters
    if clusters is None:
        return
    yield Heading(
        _("Kinds of respondent, in detail") if results.findings("clusters") else _("Are there kinds of respondent?")
    )
    known = against_known(clusters)
    if not results.describes_clusters:
        yield Text(sentences([_why_not(results, clusters), known]))
        return
    yield Text(sentences([_how_distinct(results, clusters), known]), keeps_with_next=True)
    if not results.has_kinds:
        yield Text(_("The clusters below are given for reference only."), keeps_with_next=True)
    if unplaced := int((clusters.labels < 0).sum()):
        yield Text(_("With no usable answer, and so in no cluster: {count:,}.", count=unplaced), "note")
    if not any(finding.fact for finding in results.findings("clusters")):  # else it is on the first page
        yield cluster_figure(clusters, is_small=False)
    for card in results.cards:
        yield from card_blocks(results, abridged(card))


def _how_distinct(results: Results, clusters: Clusters) -> str:
    if not results.has_kinds:
        return verdict(clusters)
    if clusters.assessment.verdict == "clear":
        return _("The respondents fall into clearly separate kinds.")
    return _("The kinds below are more than chance, but no sharp line parts them.")


def _why_not(results: Results, clusters: Clusters) -> str:
    if results.has_kinds and not results.followed_by_clusters:
        if results.are_by_blanks:
            return _("No. The groups mostly tell who answered which part of the form.")
        return _("Hardly. There are faint tendencies, but no answer sets one kind of respondent well apart.")
    if results.has_kinds:
        question = cited(results.followed_by_clusters)
        return _("Not beyond {question}. Those who answered alike are largely in the same group.", question=question)
    if clusters.assessment.is_scale and clusters.assessment.verdict != "none":
        return _("No. The respondents range from lower answers to higher ones, with no gap between them.")
    return _("No. The answers fall into no distinct groups, so the respondents are described as a whole.")


def verdict(clusters: Clusters) -> str:
    assessment = clusters.assessment
    return sentences([_("{text}.", text=assessment.headline), assessment.explanation])


def agreement(clusters: Clusters) -> dict[str, Any] | None:
    """Return how well the clusters match the known column. `baseline` is the error of one cluster for everyone."""
    if (column := clusters.study.known_column) is None:
        return None
    survey = clusters.survey
    scores = score(known_classes(survey, column), clusters.labels)
    is_shown = all(survey.roles[header] != "ignore" for header in columns_named(survey, column))
    name = quoted(column) if is_shown else _("(ignored)")
    return {"column": name, "error": scores.error, "baseline": scores.lumped_error, "ari": scores.ari}


def against_known(clusters: Clusters) -> str:
    if not (figures := agreement(clusters)):
        return ""
    return _(
        "Against the known column {column}, the clustering error is {error:.1%} ({baseline:.1%} with everyone in"
        " one cluster) and the adjusted Rand index {ari:.2f}.",
        **figures,
    )


def cluster_figure(clusters: Clusters, *, is_small: bool) -> Figure:
    drawn, width = cluster_map(clusters), SMALL if is_small else LARGE

    def placed(points: np.ndarray) -> np.ndarray:
        return width * np.column_stack([points[:, 0], HEIGHT - points[:, 1]])

    radius = width / (110 if len(drawn.points) < 500 else 170)
    parts: list[Marks | Tick] = [
        Marks(placed(drawn.points[drawn.numbers == number]), radius, number, 0.65, colour=colour(number))
        for number in drawn.centres
    ]
    for number, centre in drawn.centres.items():
        point = placed(np.array([centre]))
        parts += [Marks(point, 2.1, colour=colour(number)), Marks(point, 1.75, colour="#ffffff")]
        parts.append(Tick(float(point[0, 0]), float(point[0, 1]), str(number), colour=INK))
    caption = [_("Similar people lie close together.")]
    if len(drawn.points) < (total := int((clusters.labels >= 0).sum())):
        caption.append(_("A random {drawn:,} of {total:,} responses are drawn.", drawn=len(drawn.points), total=total))
    return Figure(Picture(width, width * HEIGHT, tuple(parts), caption[0]), sentences(caption))


def abridged(card: Card) -> Card:
    """Return as much of a card as is handed out, in any format."""
    answers, themes, profile = (traits[:MOST_TRAITS] for traits in (card.answers, card.themes, card.profile))
    return replace(card, answers=answers, themes=themes, profile=profile, quotes=card.quotes[:MOST_QUOTES])


def card_blocks(results: Results, card: Card) -> Iterator[Block]:
    yield Heading(card.name, 2, f"{glyph(card.number)} {card.number}", colour=colour(card.number))
    caveat = card.caveat if card.stability is not None and card.stability < STABLE else ""  # else the methods have it
    yield Text(" · ".join(filter(None, [card.size_text, caveat])), "note", keeps_with_next=True)
    yield Text(card.summary, keeps_with_next=bool(card.sections))
    has_sources = len(open_questions(results.survey)) > 1
    if shown := [trait for _heading, traits in card.sections for trait in traits]:
        yield _traits(card.number, shown)
    yield from (Quotation(quote.text, quote.source if has_sources else "") for quote in card.quotes)
    if card.words:
        yield Text(_("Key words {words}", words=listed(quoted(one.word) for one in card.words)), "note")


def _traits(number: int, traits: Sequence[Trait]) -> Table:
    columns = (
        Column(Cell(_("What sets them apart")), 40),
        Column(Cell(), 9),
        Column(Cell(_("This kind")), 21),
        Column(Cell(), 9),
        Column(Cell(_("Everyone else")), 21),
    )
    rows = tuple(
        (
            _described(trait),
            Cell(bar=(Segment(trait.members.share, colour=colour(number)),)),
            Cell(trait.members.text),
            Cell(bar=(Segment(trait.others.share, colour=tint(GREY, 0.7)),)),
            Cell(trait.others.text),
        )
        for trait in traits
    )
    return Table(columns, rows)


def _described(trait: Trait) -> Cell:
    question = tone_label(trait.tone) if trait.kind == "theme" else trait.question.rstrip("?？:：")
    return Cell(_("{question}: {option}", question=question, option=trait.label) if question else trait.label)
