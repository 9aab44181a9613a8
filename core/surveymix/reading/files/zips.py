"""Zip files of tables: one, as Google Forms and Qualtrics deliver it, or a file for each class."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable
from contextlib import suppress
from dataclasses import replace
from pathlib import PurePosixPath

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.limits import check_size
from surveymix.reading.survey import Source

ZIP = b"PK\x03\x04"
WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".sav", ".zsav", ".zip"}
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # bits of a member's flags


def unzipped(source: Source) -> list[Source]:
    """Return the tables in a zip file, with its settings. Anything else, a workbook too, is returned as it is."""
    if not source.content.startswith(ZIP):
        return [source]
    try:
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            members = {_name_of(member): member for member in archive.infolist()}
            if WORKBOOK_PARTS & members.keys() or not (names := tables_among(members)):
                return [source]
            if any(members[name].flag_bits & ENCRYPTED for name in names):
                raise SurveyError(_("The zip file is protected by a password. Unzip it, and choose the table inside."))
            check_size(sum(members[name].file_size for name in names))
            contents = {name: archive.open(members[name]).read(members[name].file_size) for name in names}
    except SurveyError:
        raise
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, OSError, ValueError):
        raise SurveyError(_("The file is damaged and cannot be opened. Download it again.")) from None
    return [replace(source, name=name if names[1:] else source.name, content=contents[name]) for name in names]


def tables_among(names: Iterable[str]) -> list[str]:
    """Return the paths of tables, sorted. Hidden files are left out, and .txt counts only where there is no other."""
    paths = {name: PurePosixPath(name.lower()) for name in sorted(names)}
    shown = {name: path for name, path in paths.items() if not any(part.startswith((".", "~$")) for part in path.parts)}
    tables = [name for name, path in shown.items() if path.suffix in TABLES]
    return tables or [name for name, path in shown.items() if path.suffix == ".txt"]


def _name_of(member: zipfile.ZipInfo) -> str:
    """macOS writes names in UTF-8 and Japanese Windows in CP932, and neither says so."""
    for encoding in () if member.flag_bits & UTF8_NAME else ("utf-8", "cp932"):
        with suppress(UnicodeError):
            return unicodedata.normalize("NFC", member.orig_filename.encode("cp437").decode(encoding)).replace(
                "\\", "/"
            )
    return unicodedata.normalize("NFC", member.filename)
