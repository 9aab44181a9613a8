"""Measure an xlsx or ods file without unpacking it into memory, and take far stray cells out of it.

The workbook reader allocates a sheet's whole rectangle, and a copy of each cell's text, before it can be asked their
size. One cell in a far corner would end the process, and the size that a sheet declares is often wrong.
"""

import io
import re
import shutil
from collections import Counter, defaultdict
from collections.abc import Iterable, Iterator, Mapping
from dataclasses import dataclass, field
from functools import cache
from itertools import pairwise
from operator import itemgetter
from xml.parsers import expat
from zipfile import ZIP_DEFLATED, ZipFile

from surveymix.reading.files.limits import MAX_COLUMNS, MAX_SHEET_CELLS, MEGABYTE, check_shape, check_unpacked_size

FILLED_CELL = re.compile(rb' r="([A-Z]{1,5})(\d{1,10})"[^>/]*>')
WHOLE_CELL = re.compile(rb"<((?:\w+:)?c)(?: [^<>]*?)?" + FILLED_CELL.pattern + rb".*?</\1>", re.DOTALL)
SHARED_TEXT = re.compile(rb' t="s"[^>/]*><(?:\w+:)?v>(\d{1,10})')
ODS_CONTENT = "content.xml"
ODS_CELLS = {"table:table-cell", "table:covered-table-cell"}

ROOMY = 1_000_000  # a sheet that spans fewer cells is read whole, and its strays are found later
FAR = 50  # empty rows or columns
MOST_STRAYS = 50


@dataclass
class Archive:
    """A workbook that is safe to open."""

    content: bytes
    n_strays: int = 0
    merged: dict[str, list[tuple[int, int, int]]] = field(default_factory=dict)  # of an ods file, as in Grid, by sheet


def checked_archive(content: bytes) -> Archive:
    with ZipFile(io.BytesIO(content)) as archive:
        check_unpacked_size(sum(member.file_size for member in archive.infolist()))
        return (_checked_ods if ODS_CONTENT in archive.namelist() else _checked_xlsx)(archive, content)


def _extent(rows: Counter[int], columns: Counter[int]) -> tuple[int, int]:
    """A sheet's height and width without its far strays, from the number of filled cells in each row and column."""
    height, width = max(rows, default=0), max(columns, default=0)
    if height * width > ROOMY or width > MAX_COLUMNS:
        height, width = _last_before_strays(rows), _last_before_strays(columns)
    check_shape(height, width, MAX_SHEET_CELLS)
    return height, width


def _last_before_strays(cells: Counter[int]) -> int:
    places = sorted(cells, reverse=True)
    last, beyond, most = places[0], 0, min(MOST_STRAYS, cells.total() // 2)
    for place, before in pairwise(places):
        beyond += cells[place]
        if beyond > most:
            break
        if place - before > FAR:
            last = before
    return last


def _rewritten(archive: ZipFile, members: Mapping[str, Iterable[bytes]]) -> bytes:
    content = io.BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as copy:
        for name in dict.fromkeys(archive.namelist()):
            with copy.open(name, "w") as target, archive.open(name) as original:
                if name in members:
                    target.writelines(members[name])
                else:
                    shutil.copyfileobj(original, target)
    return content.getvalue()


def _checked_xlsx(archive: ZipFile, content: bytes) -> Archive:
    names = archive.namelist()
    text_sizes = [
        len(text)
        for name in names
        if name.lower() == "xl/sharedstrings.xml"
        for block in _blocks(archive, name, b"si>")
        for text in re.split(rb"</(?:\w+:)?si>", block)[:-1]
    ]
    unpacked, strays, trimmed = 0, 0, {}
    for name in (name for name in names if name.startswith("xl/worksheets/")):
        row_names, column_names = Counter[bytes](), Counter[bytes]()
        for block in _blocks(archive, name, b"c>"):
            if cells := FILLED_CELL.findall(block):
                column_names.update(map(itemgetter(0), cells))
                row_names.update(map(itemgetter(1), cells))
                check_shape(len(row_names), len(column_names), MAX_SHEET_CELLS)
            unpacked += sum(text_sizes[n] for n in map(int, SHARED_TEXT.findall(block)) if n < len(text_sizes))
            check_unpacked_size(unpacked)
        rows = Counter({int(row): count for row, count in row_names.items()})
        columns = Counter({_column_number(letters): count for letters, count in column_names.items()})
        if (extent := _extent(rows, columns)) != (max(rows, default=0), max(columns, default=0)):
            trimmed[name], count = _cells_within(_blocks(archive, name, b"c>"), *extent)
            strays += count
    return Archive(_rewritten(archive, trimmed) if trimmed else content, strays)


def _cells_within(blocks: Iterable[bytes], height: int, width: int) -> tuple[list[bytes], int]:
    """A sheet's XML without the cells beyond these bounds, and their number."""
    kept, count = [], 0

    def is_outside(letters: bytes, row: bytes) -> bool:
        return int(row) > height or _column_number(letters) > width

    for block in blocks:
        if outside := sum(is_outside(*cell) for cell in FILLED_CELL.findall(block)):
            block = WHOLE_CELL.sub(lambda cell: b"" if is_outside(cell[2], cell[3]) else cell[0], block)
            if any(is_outside(*cell) for cell in FILLED_CELL.findall(block)):
                raise ValueError("a cell is not closed")
        kept.append(block)
        count += outside
    return kept, count


def _blocks(archive: ZipFile, name: str, ending: bytes) -> Iterator[bytes]:
    """A member in pieces, none of which stops inside the element that has this ending."""
    with archive.open(name) as member:
        pending: list[bytes] = []
        while block := member.read(MEGABYTE):
            whole, found, rest = block.rpartition(ending)
            if found:
                yield b"".join([*pending, whole, found])
                pending.clear()
            pending.append(rest)
        yield b"".join(pending)


@cache
def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _checked_ods(archive: ZipFile, content: bytes) -> Archive:
    measured = _OdsScan(archive, {})
    extents = {sheet: _extent(rows, measured.columns[sheet]) for sheet, rows in measured.rows.items()}
    if all(extent == (max(measured.rows[sheet]), max(measured.columns[sheet])) for sheet, extent in extents.items()):
        return Archive(content, merged=measured.merged)
    xml, pieces, position = archive.read(ODS_CONTENT), [], 0
    strays = _OdsScan(archive, extents).outside
    for start, last_tag, columns in strays:
        pieces += [xml[position:start], b'<table:table-cell table:number-columns-repeated="%d"/>' % columns]
        # At the end of an element that closes itself, the parser has already moved past it.
        is_open = not xml[start : xml.index(b">", start)].endswith(b"/")
        position = xml.index(b">", last_tag if is_open else start) + 1
    return Archive(_rewritten(archive, {ODS_CONTENT: [*pieces, xml[position:]]}), len(strays), measured.merged)


class _OdsScan:
    """One pass over an ods file, whose rows and cells come with the number of times that they repeat."""

    def __init__(self, archive: ZipFile, extents: Mapping[str, tuple[int, int]]) -> None:
        self.rows = defaultdict[str, Counter[int]](Counter)  # by sheet: the filled cells in each
        self.columns = defaultdict[str, Counter[int]](Counter)
        self.merged = defaultdict[str, list[tuple[int, int, int]]](list)
        self.outside: list[tuple[int, int, int]] = []  # cells beyond `extents`: offsets of both tags, and repeats
        self._extents, self._sheet = extents, ""
        self._row = self._column = self._n_rows = self._n_columns = self._unpacked = 0
        self._stray_start: int | None = None
        self._parser = expat.ParserCreate()
        self._parser.StartElementHandler, self._parser.CharacterDataHandler = self._enter, self._count_text
        if extents:
            self._parser.EndElementHandler = self._leave
        with archive.open(ODS_CONTENT) as content:
            self._parser.ParseFile(content)

    def _enter(self, tag: str, attributes: dict[str, str]) -> None:
        if tag == "table:table":
            self._sheet, self._row = attributes.get("table:name", ""), 0
        elif tag == "table:table-row":
            self._n_rows = int(attributes.get("table:number-rows-repeated", 1))
            self._row, self._column = self._row + self._n_rows, 0
        elif tag in ODS_CELLS:
            self._n_columns = int(attributes.get("table:number-columns-repeated", 1))
            self._column += self._n_columns
            if "office:value-type" in attributes:
                self._note_cell(int(attributes.get("table:number-rows-spanned", 1)))

    def _note_cell(self, rows_spanned: int) -> None:
        copies = self._n_rows * self._n_columns
        self.rows[self._sheet][self._row] += copies
        self.columns[self._sheet][self._column] += copies
        if rows_spanned > 1:
            self.merged[self._sheet].append((self._column - 1, self._row - 1, self._row + rows_spanned - 2))
        height, width = self._extents.get(self._sheet, (self._row, self._column))
        if self._row > height or self._column > width:
            self._stray_start = self._parser.CurrentByteIndex

    def _leave(self, tag: str) -> None:
        if tag in ODS_CELLS and self._stray_start is not None:
            self.outside.append((self._stray_start, self._parser.CurrentByteIndex, self._n_columns))
            self._stray_start = None

    def _count_text(self, text: str) -> None:
        self._unpacked += self._n_rows * self._n_columns * len(text.strip())
        check_unpacked_size(self._unpacked)
