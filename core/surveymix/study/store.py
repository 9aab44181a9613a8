"""The studies that are saved as the user works, in a folder that only their account can read."""

import os
import secrets
import shutil
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from pathlib import Path

import msgspec
from platformdirs import user_data_path

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.survey import Survey
from surveymix.study.decisions import Decisions
from surveymix.study.migration import VERSION, upgraded
from surveymix.study.project_file import read_project, write_project
from surveymix.study.saving import write_whole
from surveymix.study.study import Study

STATE = "study.json"
PRIVATE_FOLDER, PRIVATE_FILE = 0o700, 0o600


@dataclass(frozen=True)
class Entry:
    """What the list of recent studies shows of one."""

    key: str  # the name of its folder
    title: str
    digest: str  # of the files' content
    responses: int
    changed: datetime
    page: str = ""  # where the user was
    example: str | None = None  # the key of the bundled example that it is


@dataclass(frozen=True)
class _State:
    """Small, and written at every decision. It names the large file, which is written once."""

    version: int
    entry: Entry
    data: str
    decisions: msgspec.Raw


class Store:
    """One folder a study. A kill at any moment leaves the state before a save or the one after it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("SURVEYMIX_HOME") or user_data_path("Surveymix", appauthor=False))

    def secret(self) -> str:
        """Proves that a browser belongs to this account, from one start of the program to the next."""
        path = _private(self.folder) / "secret"
        if not path.exists():
            write_whole(path, secrets.token_urlsafe().encode(), PRIVATE_FILE)
        return path.read_text("ascii")

    def recent(self) -> list[Entry]:
        """The latest first."""
        entries = []
        for path in self._studies.glob(f"*/{STATE}"):
            with suppress(OSError, msgspec.DecodeError):  # forgotten a moment ago, or not ours
                entries.append(replace(_read_state(path).entry, key=path.parent.name))
        return sorted(entries, key=lambda entry: entry.changed, reverse=True)

    def save(self, key: str, study: Study, page: str = "", example: str | None = None) -> None:
        """Raises OSError where the folder cannot be written."""
        folder = self._studies / key
        for level in (self.folder, self._studies, folder):
            _private(level)
        data = folder / _data_name(study.original, study.saved)
        if not data.exists():
            write_whole(data, write_project(study), PRIVATE_FILE)
        entry = Entry(key, study.title, study.digest, len(study.original), datetime.now(UTC), page, example)
        state = _State(VERSION, entry, data.name, msgspec.Raw(msgspec.json.encode(study.decisions)))
        write_whole(folder / STATE, msgspec.json.encode(state), PRIVATE_FILE)
        for stale in set(folder.iterdir()) - {data, folder / STATE}:
            stale.unlink(missing_ok=True)

    def load(self, key: str) -> Study:
        folder = self._studies / key
        try:
            state = _read_state(folder / STATE)
            decisions = upgraded(msgspec.json.decode(state.decisions), state.version)
            study = read_project((folder / state.data).read_bytes())
            return replace(study, decisions=msgspec.convert(decisions, Decisions, str_keys=True))
        except (OSError, msgspec.DecodeError) as error:
            raise SurveyError(
                _("This study is no longer there, or is damaged. Forget it and open the file again.")
            ) from error

    def forget(self, key: str | None = None) -> None:
        """Delete one study, or all of them."""
        with suppress(FileNotFoundError):
            shutil.rmtree(self._studies / key if key else self._studies)

    @property
    def _studies(self) -> Path:
        return self.folder / "studies"


@stage(4)
def _data_name(original: Survey, saved: object) -> str:
    """A new name for each reading of the files, so that the state never names a file that does not fit it."""
    return f"{secrets.token_hex(8)}.surveymix"


def _read_state(path: Path) -> _State:
    return msgspec.json.decode(path.read_bytes(), type=_State)


def _private(folder: Path) -> Path:
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    return folder
