"""Writing a file whole or not at all."""

import os
import secrets
from collections.abc import Callable, Collection, Sequence
from pathlib import Path
from shutil import copymode
from stat import S_IWUSR

from surveymix.errors import SurveyError
from surveymix.held_files import despite_holds
from surveymix.language import _
from surveymix.reading.survey import Source

PRIVATE_FILE = 0o600
FULL_DATA = {".surveymix", ".xlsx", ".csv", ".py"}  # these hold answers as typed, or a row for each person


def save_file(path: Path, export: Callable[[str], bytes], sources: Sequence[Source]) -> None:
    """Write `export(suffix)` to the path, unless that would destroy one of the survey's own `sources`."""
    try:
        target = path.expanduser().resolve()
        _check(target, sources)
        write_whole(target, export(path.suffix.lower()), private=path.suffix.lower() in FULL_DATA)
    except OSError as error:
        raise SurveyError(
            _(
                "{path} could not be written ({reason}). Close it if it is open, or save to another folder.",
                path=path,
                reason=error.strerror,
            )
        ) from error


def _check(path: Path, sources: Sequence[Source]) -> None:
    if not path.parent.is_dir():
        raise SurveyError(_("The folder {folder} does not exist. Create it, or choose another.", folder=path.parent))
    if not path.is_file():
        return
    status = path.stat()
    if any(len(source.content) == status.st_size and source.content == path.read_bytes() for source in sources):
        raise SurveyError(
            _("{path} is the survey itself, and saving would destroy it. Choose another name.", path=path)
        )
    if not status.st_mode & S_IWUSR:  # a rename would go right past it
        raise SurveyError(_("{path} is read-only. Choose another name.", path=path))


def write_whole(path: Path, content: bytes, private: bool = False) -> None:
    """Write beside the path, then rename. A `private` file can be read by the user alone."""
    draft, mode = path.with_name(f".surveymix-{secrets.token_hex(8)}.tmp"), PRIVATE_FILE if private else 0o666
    try:
        with open(draft, "xb", opener=lambda name, flags: os.open(name, flags, mode)) as file:
            if path.is_file() and not private:
                copymode(path, draft)  # a file that was private stays private
            file.write(content)
            file.flush()
            os.fsync(file.fileno())
        despite_holds(draft.replace, path)
    finally:
        draft.unlink(missing_ok=True)


def checked_suffix(suffix: str, known: Collection[str]) -> str:
    """Return the suffix in lower case. One that is not `known` is refused."""
    if suffix.lower() not in known:
        message = _(
            "There is no export as “{suffix}”. End the name in one of: {known}.", suffix=suffix, known=", ".join(known)
        )
        raise SurveyError(message)
    return suffix.lower()
