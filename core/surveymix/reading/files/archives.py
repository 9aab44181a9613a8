"""Measures an xlsx or ods file without unpacking it into memory.

The workbook reader allocates a sheet's whole rectangle, and a copy of each cell's text, before it can be asked their
size. One stray cell in a far corner would end the process, and the size that a sheet declares is often wrong.
"""

import re
from collections.abc import Iterator
from xml.parsers import expat
from zipfile import ZipFile

from surveymix.reading.files.limits import MAX_SHEET_CELLS, MEGABYTE, check_shape, check_unpacked_size

FILLED_CELL = re.compile(rb' r="([A-Z]{1,5})(\d{1,10})"[^>/]*>')
SHARED_TEXT = re.compile(rb' t="s"[^>/]*><(?:\w+:)?v>(\d{1,10})')


def check_archive(archive: ZipFile) -> None:
    check_unpacked_size(sum(member.file_size for member in archive.infolist()))
    if "content.xml" in archive.namelist():
        _check_ods(archive)
    else:
        _check_xlsx(archive)


def _check_xlsx(archive: ZipFile) -> None:
    names = archive.namelist()
    text_sizes = [
        len(text)
        for name in names
        if name.lower() == "xl/sharedstrings.xml"
        for block in _blocks(archive, name, b"si>")
        for text in re.split(rb"</(?:\w+:)?si>", block)[:-1]
    ]
    unpacked = 0
    for name in (name for name in names if name.startswith("xl/worksheets/")):
        height = width = 0
        for block in _blocks(archive, name, b"c>"):
            if cells := FILLED_CELL.findall(block):
                columns, rows = map(set, zip(*cells, strict=True))
                height, width = max(height, *map(int, rows)), max(width, *map(_column_number, columns))
                check_shape(height, width, MAX_SHEET_CELLS)
            unpacked += sum(text_sizes[n] for n in map(int, SHARED_TEXT.findall(block)) if n < len(text_sizes))
            check_unpacked_size(unpacked)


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


def _column_number(letters: bytes) -> int:
    return sum((letter - ord("A") + 1) * 26**place for place, letter in enumerate(reversed(letters)))


def _check_ods(archive: ZipFile) -> None:
    """Rows and cells come with the number of times they repeat."""
    row = column = width = rows = copies = unpacked = 0

    def enter(tag: str, attributes: dict[str, str]) -> None:
        nonlocal row, column, width, rows, copies
        if tag == "table:table":
            row = width = 0
        elif tag == "table:table-row":
            rows = int(attributes.get("table:number-rows-repeated", 1))
            row, column = row + rows, 0
        elif tag in {"table:table-cell", "table:covered-table-cell"}:
            columns = int(attributes.get("table:number-columns-repeated", 1))
            column, copies = column + columns, rows * columns
            if "office:value-type" in attributes:
                width = max(width, column)
                check_shape(row, width, MAX_SHEET_CELLS)

    def count(text: str) -> None:
        nonlocal unpacked
        unpacked += copies * len(text.strip())
        check_unpacked_size(unpacked)

    parser = expat.ParserCreate()
    parser.StartElementHandler, parser.CharacterDataHandler = enter, count
    with archive.open("content.xml") as content:
        parser.ParseFile(content)
