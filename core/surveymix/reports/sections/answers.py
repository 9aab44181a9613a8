"""The answers to every fixed-choice question, and who answered."""

from collections.abc import Iterator, Sequence

import numpy as np

from surveymix.charts.theme import NEUTRAL
from surveymix.comparison.counting import Tally
from surveymix.facts.counts import Count, ranked_options
from surveymix.features.choices import code_question
from surveymix.features.records import Scale
from surveymix.language import _
from surveymix.reading.question import Question
from surveymix.reports.charts import level_bar, level_legend
from surveymix.reports.document import Block, Cell, Column, Heading, Segment, Table, Text
from surveymix.rounding import mean_text
from surveymix.study.reporting import Results
from surveymix.wording import cited, listed, sentences, with_count

MOST_OPTIONS = 12  # of an unordered question; the rarer ones share a row
MOST_LEVELS = 11  # in one bar
ANSWER_COLUMNS: tuple[Column, ...] = (
    Column(Cell(), 44),
    Column(Cell(), 36),
    Column(Cell(), 10, "right"),
    Column(Cell(), 8, "right"),
)


def answers_section(results: Results) -> Iterator[Block]:
    shown = [one for one in results.totals if not one.subject.background and not _is_filtered_on(results, one)]
    too_few = [one for one in results.answered if one not in results.totals and not one.subject.background]
    ratings = [one for one in shown if one.subject.scale and len(one.options) <= MOST_LEVELS]
    if shown:
        yield Heading(_("The answers, question by question"))
        yield from (ratings_table(results, family) for family in _families(results, ratings))
        for counted in shown:
            if counted not in ratings:
                yield from question_blocks(results, counted)
        if too_few:
            names = listed(cited(one.subject.name) for one in too_few)
            yield Text(
                _(
                    "Left out, as the answers of fewer than five people could be worked out: {questions}.",
                    questions=names,
                ),
                "note",
            )


def respondents_section(results: Results) -> Iterator[Block]:
    profiles = [one for one in results.totals if one.subject.background and not _is_filtered_on(results, one)]
    if profiles := [one for one in profiles if len(one.options) > 1]:
        yield Heading(_("Who answered"))
        for counted in profiles:
            yield from question_blocks(results, counted)


def ratings_table(results: Results, family: Sequence[Tally]) -> Table:
    """Return ratings on one scale: a bar of its levels for each, and its mean."""
    scale, wholes = _scale(family[0]), results.whole_totals
    legend = level_legend(*map(_scale, family))
    stem = stems.pop() if len(stems := {_stem(results, one) for one in family}) == 1 else ""
    columns = [
        Column(Cell(stem or _("Question"), is_bold=bool(stem)), 44),
        Column(Cell(), 36),
        Column(Cell(_("Answered")), 12, "right"),
    ]
    means = [(_("Mean"), 8), (_("All groups"), 10)] if wholes else [(_("Mean"), 8)]
    columns += [Column(Cell(header if scale.has_ends else ""), width, "right") for header, width in means]
    rows = []
    for one in family:
        base, whole = int(one.bases[0]), wholes.get(one.subject.title)
        cells = [
            Cell(_question(results, one).item if stem else one.subject.name, not_counted(one)),
            level_bar(_scale(one), one.counts[0], legend),
            Cell(f"{base:,}"),
            Cell(mean_text(one.means[0]) if scale.has_ends else "", is_bold=True),
            Cell(mean_text(whole.means[0]) if whole and scale.has_ends else ""),
        ]
        rows.append(tuple(cells[: len(columns)]))
    return Table(tuple(columns), tuple(rows), tuple(legend.values()))


def question_blocks(results: Results, counted: Tally) -> Iterator[Block]:
    """Yield one question, with a row for each answer."""
    base = int(counted.bases[0])
    notes = [_("{count:,} answered.", count=base)]
    if counted.subject.kind == "multi":
        notes.append(_("Several answers could be given."))
    if counted.subject.has_mean and not counted.subject.background:
        notes.append(_("Mean: {mean}.", mean=mean_text(counted.means[0])))
    yield Heading(counted.subject.name, 3)
    yield Text(
        sentences([*notes, "" if counted.subject.background else not_counted(counted)]), "note", keeps_with_next=True
    )
    whole = None if counted.subject.background else results.whole_totals.get(counted.subject.title)
    columns, rows = ANSWER_COLUMNS, []
    if whole:
        people, everyone = Column(Cell(_("People")), 10, "right"), Column(Cell(_("All groups")), 10, "right")
        columns = *columns[:2], people, columns[3], everyone
    for label, option, count in _rows(results, counted):
        beside = "" if not whole or option is None else Count(int(whole.counts[0, option]), int(whole.bases[0])).percent
        rows.append((*answer_row(label, Count(count, base)), Cell(beside))[: len(columns)])
    yield Table(columns, tuple(rows))


def answer_row(label: str, share: Count) -> tuple[Cell, ...]:
    """Return one answer's cells, for `ANSWER_COLUMNS`."""
    bar = (Segment(share.share, colour=NEUTRAL),) if share.count else ()
    return Cell(label), Cell(bar=bar), Cell(f"{share.count:,}"), Cell(share.percent, is_bold=True)


def _rows(results: Results, counted: Tally) -> Iterator[tuple[str, int | None, int]]:
    """Yield each row's label, option and count. Past a dozen, an unordered question's rarest share a row."""
    counts, labels = counted.counts[0], results.gate.labels(counted.options)
    options, rare = np.flatnonzero(counts), np.empty(0, int)
    if len(counts) <= MOST_OPTIONS and not counted.subject.background:
        options = np.arange(len(counts))
    coded = code_question(results.survey, _question(results, counted))
    if len(options) > MOST_OPTIONS + 1 and coded.values is None and not coded.n_ordered:
        ranked = np.array([option for option in ranked_options(counted) if counts[option]])
        options, rare = np.sort(ranked[:MOST_OPTIONS]), ranked[MOST_OPTIONS:]
    yield from ((labels[option], option, int(counts[option])) for option in options.tolist())
    if len(rare):
        measure = next(one for one in results.measures if one.subject == counted.subject)
        yield _("Any other answer"), None, int(np.count_nonzero(measure.chosen[:, rare].sum(axis=1)))


def _is_filtered_on(results: Results, counted: Tally) -> bool:
    """Return whether the filter leaves only one answer to a question, which the subtitle already gives."""
    return counted.subject.title in results.conditions and int(np.count_nonzero(counted.counts)) < 2


def _families(results: Results, ratings: Sequence[Tally]) -> list[list[Tally]]:
    """Return the ratings, grouped by the scale and the grid that they share."""
    families: list[list[Tally]] = []
    for rating in ratings:
        same_grid = (one for one in families if _stem(results, one[0]) == _stem(results, rating))
        family = next(
            (one for one in same_grid if all(are_alike(_scale(rating), _scale(other)) for other in one)), None
        )
        if family is None:
            families.append([rating])
        else:
            family.append(rating)
    return families


def _question(results: Results, counted: Tally) -> Question:
    return next(one for one in results.survey.questions if one.title == counted.subject.title)


def _stem(results: Results, counted: Tally) -> str:
    """Return what a grid asks of this item, unless the user has named the question or the stem says nothing."""
    question = _question(results, counted)
    return "" if question.correction.name or question.name == question.item else question.stem


def are_alike(first: Scale, second: Scale) -> bool:
    """Return whether two scales differ only in the levels that nobody picked, and so can share a legend."""
    if (first.low, first.high, first.best, first.middle) != (second.low, second.high, second.best, second.middle):
        return False
    level_of = dict(zip(first.scores, first.levels, strict=True))
    return all(level_of.get(score, level) == level for score, level in zip(second.scores, second.levels, strict=True))


def _scale(counted: Tally) -> Scale:
    assert counted.subject.scale is not None
    return counted.subject.scale


def not_counted(counted: Tally) -> str:
    pairs = zip(counted.no_answer, counted.declined[0].tolist(), strict=True)
    aside = [with_count(option, count) for option, count in pairs if count]
    return _("Not counted: {answers}.", answers=listed(aside)) if aside else ""
