"""Turn what a caller passes, a path, a file object or a DataFrame, into a Source."""

import io
from collections.abc import Iterable, Iterator
from contextlib import contextmanager
from os import PathLike
from pathlib import Path
from typing import IO, TypeAlias

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.frames import frame_source
from surveymix.reading.files.limits import MAX_BYTES, check_size
from surveymix.reading.survey import Source

File: TypeAlias = str | PathLike[str] | IO[bytes] | IO[str] | pd.DataFrame | Source


def sources_of(files: File | Iterable[File]) -> list[Source]:
    is_several = isinstance(files, Iterable) and not isinstance(files, str | bytes | dict | pd.DataFrame | pd.Series)
    several = list(files) if is_several and not hasattr(files, "read") else [files]  # type: ignore[arg-type]
    if not several:
        raise SurveyError(_("No file was given. Choose a CSV or xlsx file of responses."))
    return [_source_of(file) for file in several]


@contextmanager
def naming(name: str) -> Iterator[None]:
    """Put a file's name before the message of any SurveyError."""
    try:
        yield
    except SurveyError as error:
        raise SurveyError(_("{name}: {message}", name=name, message=error)) from None


def _source_of(file: object) -> Source:
    if isinstance(file, Source):
        return file
    if isinstance(file, pd.DataFrame):
        return frame_source(file)
    if isinstance(file, str | PathLike):
        with naming(str(file)):
            return _read_path(Path(file))
    if hasattr(file, "read"):
        return _read_stream(file)  # type: ignore[arg-type]
    raise SurveyError(
        _(
            "A survey cannot be read from a value of type {kind}. "
            "Give a file's path, an open file, a pandas DataFrame, or a list of these.",
            kind=type(file).__name__,
        )
    )


def _read_path(path: Path) -> Source:
    try:
        if path.is_dir():
            raise SurveyError(_("This is a folder. Choose the file of responses inside it."))
        check_size(path.stat().st_size)
        with path.open("rb") as stream:
            return Source(path.name, stream.read(MAX_BYTES + 1))  # a pipe has no size to check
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
