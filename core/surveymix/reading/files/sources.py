"""Turn what a caller passes, a path, a folder, a zip, a file object or a DataFrame, into Sources."""

import io
import unicodedata
import zipfile
import zlib
from collections.abc import Iterable, Iterator
from contextlib import contextmanager, suppress
from dataclasses import replace
from os import PathLike
from pathlib import Path, PurePosixPath
from typing import IO, TypeAlias

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.frames import frame_source
from surveymix.reading.files.limits import MAX_BYTES, check_size
from surveymix.reading.survey import Source

File: TypeAlias = str | PathLike[str] | IO[bytes] | IO[str] | pd.DataFrame | Source

ZIP = b"PK\x03\x04"
WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".sav", ".zsav", ".zip"}
ENCRYPTED, UTF8_NAME = 0x1, 0x800  # bits of a member's flags


def sources_of(files: File | Iterable[File]) -> list[Source]:
    is_several = isinstance(files, Iterable) and not isinstance(files, str | bytes | dict | pd.DataFrame | pd.Series)
    several = list(files) if is_several and not hasattr(files, "read") else [files]  # type: ignore[arg-type]
    if not several:
        raise SurveyError(_("No file was given. Choose a CSV or xlsx file of responses."))
    return [source for file in several for source in _sources_in(file)]


@contextmanager
def naming(name: str, refusals: list[SurveyError] | None = None) -> Iterator[None]:
    """Put a file's name before the message of any SurveyError, and raise it or else add it to `refusals`."""
    try:
        yield
    except SurveyError as error:
        named = type(error)(_("{name}: {message}", name=name, message=error))
        if refusals is None:
            raise named from None
        refusals.append(named)


def _sources_in(file: object) -> list[Source]:
    if isinstance(file, Source):
        return [file]
    if isinstance(file, pd.DataFrame):
        return [frame_source(file)]
    if isinstance(file, str | PathLike):
        with naming(str(file)):
            return _read_path(Path(file))
    if hasattr(file, "read"):
        return [_read_stream(file)]  # type: ignore[arg-type]
    raise SurveyError(
        _(
            "A survey cannot be read from a value of type {kind}. "
            "Give a file's path, an open file, a pandas DataFrame, or a list of these.",
            kind=type(file).__name__,
        )
    )


def _read_path(path: Path) -> list[Source]:
    """Return a file, or the tables in a folder and below it, each named by its path from there."""
    try:
        if not path.is_dir():
            check_size(path.stat().st_size)
            with path.open("rb") as stream:
                return [Source(path.name, stream.read(MAX_BYTES + 1))]  # a pipe has no size to check
        if not (names := tables_among(file.relative_to(path).as_posix() for file in path.rglob("*") if file.is_file())):
            raise SurveyError(_("This folder holds no CSV or xlsx file. Choose the one with the responses."))
        check_size(sum((path / name).stat().st_size for name in names))
        return [Source(name, (path / name).read_bytes()) for name in names]
    except SurveyError:
        raise
    except (FileNotFoundError, ValueError):
        raise SurveyError(_("There is no such file. Check its name and its folder.")) from None
    except OSError:
        raise SurveyError(
            _("The file cannot be opened. Close it in other programs, and check that you may read it.")
        ) from None


def _read_stream(stream: IO[bytes] | IO[str]) -> Source:
    path = getattr(stream, "name", None)
    name = Path(path).name if isinstance(path, str | PathLike) else "survey"
    try:
        # A buffer that was just written, or an upload that was read before, stands at its end.
        if isinstance(stream, io.BytesIO | io.StringIO) and stream.tell() >= len(stream.getvalue()):
            stream.seek(0)
        content = stream.read(MAX_BYTES + 1)
    except (OSError, ValueError):
        raise SurveyError(
            _('The file object cannot be read. Open it with open(path, "rb"), or give the path itself.')
        ) from None
    if isinstance(content, str):
        return Source(name, content.encode(errors="replace"), encoding="utf-8")
    return Source(name, content)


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
    """Return a member's name. macOS writes UTF-8 and Japanese Windows CP932, and neither says so."""
    name = member.filename
    for encoding in () if member.flag_bits & UTF8_NAME else ("cp932", "utf-8"):
        with suppress(UnicodeError):
            name = member.orig_filename.encode("cp437").decode(encoding)
    return unicodedata.normalize("NFC", name).replace("\\", "/")
