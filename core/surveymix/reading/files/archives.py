"""Measure an xlsx or ods file before it is opened, and take far stray cells out of it.

The workbook reader allocates a sheet's whole rectangle, and a copy of each cell's text, before it can be asked their
size. One cell in a far corner would end the process, and the size that a sheet declares is often wrong.
"""

import io
import re
from collections import Counter
from itertools import accumulate, pairwise
from operator import itemgetter
from zipfile import ZipFile

from surveymix.reading.files.limits import MAX_COLUMNS, MAX_SHEET_CELLS, check_shape, check_unpacked_size

Merges = list[tuple[int, int, int]]  # as in Grid

FILLED_CELL = re.compile(rb' r="([A-Z]{1,5})(\d{1,10})"[^>/]*>')
WHOLE_CELL = re.compile(rb"<((?:\w+:)?c)(?: [^<>]*?)?" + FILLED_CELL.pattern + rb".*?</\1>", re.DOTALL)
SHARED_TEXT = re.compile(rb' t="s"[^>/]*><(?:\w+:)?v>(\d{1,10})')
LONG_ODS_GAP = re.compile(rb'(?<=rows-repeated=")\d{4,}(?="[^>]*>(<table:table-cell(?![^>]*value)[^>]*/>)*</table:)')

ROOMY = 1_000_000  # a sheet that spans fewer cells is read whole, and its strays are found later
FAR = 50  # empty rows or columns
MOST_STRAYS = 50


def safe_workbook(members: dict[str, bytes]) -> tuple[bytes, int, list[Merges]]:
    """Return a zip of these members, how many stray cells it lacks, and for an ods file each sheet's merged cells."""
    n_strays, merges = 0, []
    if "content.xml" in members:
        members["content.xml"] = LONG_ODS_GAP.sub(b"999", members["content.xml"])
        merges = [_ods_merges(sheet) for sheet in re.split(rb"<table:table[ >]", members["content.xml"])[1:]]
    shared = next((xml for name, xml in members.items() if name.lower() == "xl/sharedstrings.xml"), b"")
    text_sizes, unpacked = [len(text) for text in re.split(rb"</(?:\w+:)?si>", shared)], 0
    for name in (name for name in members if name.startswith("xl/worksheets/")):
        unpacked += sum(text_sizes[int(cell[1])] for cell in SHARED_TEXT.finditer(members[name]))
        check_unpacked_size(unpacked)
        members[name], count = _without_far_cells(members[name])
        n_strays += count
    content = io.BytesIO()
    with ZipFile(content, "w") as archive:
        for name, member in members.items():
            archive.writestr(name, member)
    return content.getvalue(), n_strays, merges


def _without_far_cells(xml: bytes) -> tuple[bytes, int]:
    """Return an xlsx sheet that is small enough to open, and the number of cells that were taken out."""
    rows, columns = before = _filled_cells(xml)
    if max(rows, default=0) * max(columns, default=0) > ROOMY or max(columns, default=0) > MAX_COLUMNS:
        height, width = _last_before_strays(rows), _last_before_strays(columns)
        if (height, width) != (max(rows), max(columns)):
            xml = WHOLE_CELL.sub(lambda one: b"" if int(one[3]) > height or _column(one[2]) > width else one[0], xml)
            rows, columns = _filled_cells(xml)
    check_shape(max(rows, default=0), max(columns, default=0), MAX_SHEET_CELLS)
    return xml, before[0].total() - rows.total()


def _filled_cells(xml: bytes) -> tuple[Counter[int], Counter[int]]:
    """Return the number of filled cells in each row, and in each column."""
    rows, columns = (Counter(map(itemgetter(part), FILLED_CELL.finditer(xml))) for part in (2, 1))
    return Counter({int(row): n for row, n in rows.items()}), Counter({_column(name): n for name, n in columns.items()})


def _last_before_strays(cells: Counter[int]) -> int:
    """Return the last row or column before a wide gap that has only a few cells beyond it."""
    places, least = sorted(cells), max(cells.total() - MOST_STRAYS, cells.total() / 2)
    gaps = zip(pairwise(places), accumulate(cells[place] for place in places), strict=False)
    return next((last for (last, later), kept in gaps if later - last > FAR and kept >= least), places[-1])


def _column(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _ods_merges(sheet: bytes) -> Merges:
    """Check the size of an ods sheet, whose rows and cells say how often they repeat, and return its merged cells."""

    def count(attribute: bytes, element: bytes) -> int:
        return int(found[1]) if (found := re.match(rb'[^>]*number-%b="(\d+)"' % attribute, element)) else 1

    merges, row, width, unpacked = [], 0, 0, 0
    for line in re.split(rb"<table:table-row(?=[ />])", sheet)[1:]:
        row, column = row + (n_rows := count(b"rows-repeated", line)), 0
        for cell in re.split(rb"<table:(?:covered-)?table-cell", line)[1:]:
            column += (n_columns := count(b"columns-repeated", cell))
            if b"office:value-type" in cell:
                check_shape(row, width := max(width, column), MAX_SHEET_CELLS)
                unpacked += n_rows * n_columns * len(cell)
                if (spanned := count(b"rows-spanned", cell)) > 1:
                    merges.append((column - 1, row - 1, row + spanned - 2))
    check_unpacked_size(unpacked)
    return merges
