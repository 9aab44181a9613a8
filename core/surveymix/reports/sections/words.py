"""The frequent words and their co-occurrence maps."""

from collections.abc import Iterator
from functools import partial

import numpy as np

from surveymix.charts.theme import GREY, INK, colour, tint
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.document import Block, Cell, Column, Figure, Heading, Marks, Picture, Stroke, Table, Text, Tick
from surveymix.retrieval.cooccurrence import WIDTH, WordMap
from surveymix.rounding import percent_text
from surveymix.study.comparing import column_of
from surveymix.study.study import Study
from surveymix.study.words import FrequentWords, words_of
from surveymix.wording import cited

MOST_ROWS, MOST_COLUMNS, SIDE_BY_SIDE = 20, 7, 3
FEWEST_LINKS = 3


def words_section(study: Study) -> Iterator[Block]:
    try:
        found = words_of(study, column_of(study))
    except SurveyError:  # there is no open question, or the chosen column makes no groups
        return
    if not found.words:
        return
    yield Heading(_("Frequent words"))
    said = _(
        "How many of the {count:,} who wrote used each word. Only words of five or more people are listed, and no"
        " name or confidential sentence is counted.",
        count=found.wrote.sum(),
    )
    yield Text(said, keeps_with_next=True)
    yield _by_group(found) if len(found.groups.names) > 1 else _ranking(found)
    titles = _("Co-occurrence map"), _("Words by {column}", column=cited(found.groups.title))
    for title, drawn in zip(titles, (found.map(), found.group_map()), strict=True):
        if len(drawn.links) >= FEWEST_LINKS:
            yield Heading(title, 3)
            yield Figure(_picture(drawn, title), drawn.caption)


def _ranking(found: FrequentWords) -> Table:
    counts, base = found.used.sum(axis=0), found.wrote.sum()
    entries = [(Cell(word), _count(count, base)) for word, count in zip(found.words, counts, strict=True)]
    n_rows = min(MOST_ROWS, -(-len(entries) // SIDE_BY_SIDE))
    entries += [(Cell(), Cell())] * SIDE_BY_SIDE
    rows = tuple(sum(entries[row::n_rows][:SIDE_BY_SIDE], ()) for row in range(n_rows))
    return Table((Column(Cell(_("Word")), 3), Column(Cell(_("People")), 2)) * SIDE_BY_SIDE, rows)


def _by_group(found: FrequentWords) -> Table:
    groups = found.largest_groups(MOST_COLUMNS)
    names, bases = [_("Everyone"), *groups.names], [found.wrote.sum(), *groups.sizes]
    counts = np.vstack([found.used.sum(axis=0), groups.members @ found.used]).T.astype(int)
    columns = (Column(Cell(name, f"n = {base:,}"), 1, "right") for name, base in zip(names, bases, strict=True))
    rows = [(Cell(word), *map(_count, row, bases)) for word, row in zip(found.words, counts, strict=True)]
    cut = _("The {count} largest groups are shown.", count=MOST_COLUMNS) * (len(found.groups.names) > MOST_COLUMNS)
    return Table((Column(Cell(_("Word")), 1.2), *columns), tuple(rows[:MOST_ROWS]), note=cut)


def _count(count: int, base: int) -> Cell:
    return Cell(f"{count:,} ({percent_text(count / base)})")


def _picture(drawn: WordMap, title: str) -> Picture:
    links = map(partial(Stroke, colour=tint(GREY, 0.7)), drawn.points[drawn.links], drawn.thickness)
    nodes = (
        Marks(point[None], radius, 1 + square, colour=tint(colour(island), 0.6 if square else 0.35))
        for point, radius, square, island in zip(drawn.points, drawn.radii, drawn.is_group, drawn.islands, strict=True)
    )
    labels = (Tick(x, y, text, colour=INK) for (x, y), text in zip(drawn.points.tolist(), drawn.labels, strict=True))
    return Picture(WIDTH, float(drawn.points[:, 1].max()) + 7, (*links, *nodes), title, tuple(labels))
