"""The answers to every fixed-choice question, and who answered."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

import numpy as np

from surveymix.charts.theme import NEUTRAL
from surveymix.comparison.counting import Tally
from surveymix.facts.counts import Count, ranked_options
from surveymix.features.choices import code_question
from surveymix.features.records import Scale
from surveymix.language import _
from surveymix.reading.question import Question
from surveymix.reports.charts import MOST_LEVELS, MOST_SHADES, level_table
from surveymix.reports.document import Block, Cell, Column, Heading, Segment, Table, Text
from surveymix.rounding import mean_text
from surveymix.study.reporting import Results
from surveymix.wording import cited, listed, sentences, with_count

MOST_OPTIONS = 12  # of an unordered question; the rarer ones share a row
ANSWER_COLUMNS: tuple[Column, ...] = (
    Column(Cell(), 44),
    Column(Cell(), 36),
    Column(Cell(), 10, "right"),
    Column(Cell(), 8, "right"),
)


def answers_section(results: Results) -> Iterator[Block]:
    shown = [one for one in results.totals if not one.subject.is_profile and not _is_filtered_on(results, one)]
    too_few = [one for one in results.answered if one not in results.totals and not one.subject.background]
    ratings = [one for one in shown if one.subject.scale and len(one.options) <= MOST_LEVELS]
    # Many levels get a labelled bar each, unless they are numbers that head the columns of several questions.
    families = [
        family
        for family in _families(results, ratings)
        if max(len(one.options) for one in family) <= MOST_SHADES or (family[1:] and _scale(family[0]).has_ends)
    ]
    if shown:
        yield Heading(_("The answers, question by question"))
        yield from (ratings_table(results, family) for family in families)
        for counted in shown:
            if not any(counted in family for family in families):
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
    profiles = [one for one in results.totals if one.subject.is_profile and not _is_filtered_on(results, one)]
    if profiles := [one for one in profiles if len(one.options) > 1]:
        yield Heading(_("Who answered"))
        for counted in profiles:
            yield from question_blocks(results, counted)


def ratings_table(results: Results, family: Sequence[Tally]) -> Table:
    """Return ratings on one scale: the share of each level, and the mean."""
    stem = stems.pop() if len(stems := {_stem(results, one) for one in family}) == 1 else ""
    names = [Cell(_question(results, one).item if stem else one.subject.name, not_counted(one)) for one in family]
    table = level_table(
        [(name, _scale(one), one.counts[0]) for name, one in zip(names, family, strict=True)],
        Cell(stem or _("Question"), is_bold=bool(stem)),
    )
    added = {_("Answered"): [Cell(f"{one.bases[0]:,}") for one in family]}
    if _scale(family[0]).has_ends:
        added[_("Mean")] = [Cell(mean_text(one.means[0]), is_bold=True) for one in family]
        if results.whole_totals:
            wholes = (results.whole_totals.get(one.subject.title) for one in family)
            added[_("All groups")] = [Cell(mean_text(one.means[0]), _size(one)) if one else Cell() for one in wholes]
    else:  # so that its bars line up with those of the other tables
        added[""] = [Cell()] * len(family)
    width = sum(column.width for column in table.columns) / 7
    columns = *table.columns, *(Column(Cell(header), width, "right") for header in added)
    rows = tuple((*row, *cells) for row, *cells in zip(table.rows, *added.values(), strict=True))
    return replace(table, columns=columns, rows=rows)


def _size(counted: Tally) -> str:
    return _("n = {size:,}", size=counted.bases[0])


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
        people, everyone = (
            Column(Cell(_("People")), 10, "right"),
            Column(Cell(_("All groups"), _size(whole)), 12, "right"),
        )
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
