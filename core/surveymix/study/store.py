"""The studies that are saved as the user works, in a folder that only their account can read."""

import json
import os
import secrets
import shutil
from collections.abc import Mapping
from contextlib import suppress
from dataclasses import dataclass, replace
from datetime import UTC, datetime
from functools import cached_property
from hashlib import sha256
from io import BytesIO
from pathlib import Path

import msgspec
import numpy as np
from filelock import BaseFileLock, FileLock
from platformdirs import user_data_path

from surveymix.errors import SurveyError
from surveymix.held_files import despite_holds
from surveymix.language import _
from surveymix.study.decisions import Decisions
from surveymix.study.migration import VERSION, upgraded
from surveymix.study.project_file import DAMAGE, read_project, write_project
from surveymix.study.saving import PRIVATE_FILE, write_whole
from surveymix.study.schema import encode
from surveymix.study.study import Study
from surveymix.text.sentence_model import ENCODER

STATE = "study.json"
PRIVATE_FOLDER = 0o700
LOCK_SECONDS = 60


@dataclass(frozen=True)
class Entry:
    """What the list of recent studies shows of one. A damaged study may have no title."""

    key: str  # the name of its folder
    title: str
    digest: str  # of the files' content
    responses: int
    changed: datetime
    page: str = ""  # where the user was
    example: str | None = None  # the key of the bundled example that it is


@dataclass(frozen=True)
class State:
    """A study's versions, oldest first.

    A step is called READING-NAME. READING.surveymix holds the files as they were read, and READING-NAME.json the
    decisions. Each is written once.
    """

    entry: Entry
    steps: tuple[str, ...] = ()
    at: int = 0  # the present step; those after it were undone


def reading_of(step: str) -> str:
    return step.partition("-")[0]


class Store:
    """One folder a study. A kill at any moment leaves the state before a save or the one after it."""

    def __init__(self, folder: Path | None = None) -> None:
        self.folder = folder or Path(os.environ.get("SURVEYMIX_HOME") or user_data_path("Surveymix", appauthor=False))

    @cached_property
    def lock(self) -> BaseFileLock:
        """Held from reading a study's state until its change is saved, against other threads and other processes."""
        return FileLock(_private(self.folder) / "lock", LOCK_SECONDS, PRIVATE_FILE)

    def secret(self) -> str:
        """Return what proves that a browser belongs to this account, from one start of the program to the next."""
        with self.lock:
            if not self.setting("secret"):
                self.set("secret", secrets.token_urlsafe())
        return self.setting("secret")

    def setting(self, name: str) -> str:
        """Return a line that was kept by `set`, or an empty one."""
        with suppress(OSError):
            return (self.folder / name).read_text("utf-8", "replace")
        return ""

    def set(self, name: str, value: str) -> None:
        write_whole(_private(self.folder) / name, value.encode(), private=True)

    def recent(self) -> list[Entry]:
        """Return every study, damaged ones too, the latest first."""
        entries = []
        for folder in self._studies.glob("*/"):
            with suppress(OSError):  # forgotten a moment ago
                unreadable = Entry(folder.name, "", "", 0, datetime.fromtimestamp(folder.stat().st_mtime, UTC))
                entries.append(state.entry if (state := self.state(folder.name)) else unreadable)
        return sorted(entries, key=lambda entry: entry.changed, reverse=True)

    def state(self, key: str) -> State | None:
        """Return None for a study that is forgotten or damaged."""
        with suppress(*DAMAGE):
            content = despite_holds((self._studies / key / STATE).read_bytes)
            state = msgspec.json.decode(content, type=State)
            if not state.steps:  # version 2 kept its one step in the state itself
                step = f"{Path(json.loads(content)['data']).stem}-{sha256(content).hexdigest()[:8]}"
                if not (path := self._studies / key / f"{step}.json").exists():
                    write_whole(path, content, private=True)
                state = replace(state, steps=(step,))
            if 0 <= state.at < len(state.steps):
                return replace(state, entry=replace(state.entry, key=key))
        return None

    def save(self, state: State, studies: Mapping[str, Study]) -> None:
        """Write the state, and the `studies` of its steps that are not there yet. Raises OSError."""
        _private(self._studies)
        folder = _private(self._studies / state.entry.key)
        there = {path.name for path in folder.iterdir()}
        for step in (step for step in studies if f"{step}.json" not in there):
            if not (data := folder / f"{reading_of(step)}.surveymix").exists():
                write_whole(data, write_project(studies[step]), private=True)
            content = msgspec.json.encode({"version": VERSION, "decisions": studies[step].decisions}, enc_hook=encode)
            write_whole(folder / f"{step}.json", content, private=True)
        write_whole(folder / STATE, msgspec.json.encode(state), private=True)
        used = {*state.steps, *map(reading_of, state.steps)}
        for name in there - {STATE}:
            if Path(name).stem not in used and not name.startswith(f"vectors-{ENCODER}-"):
                with suppress(OSError):  # the next save tries again
                    (folder / name).unlink()

    def load(self, key: str, step: str, reading: Study | None = None) -> Study:
        """Return one step of a study. `reading` is a study of the same reading, if one is at hand."""
        folder = self._studies / key
        try:
            saved = json.loads(despite_holds((folder / f"{step}.json").read_bytes))
            decisions = msgspec.convert(upgraded(saved["decisions"], saved["version"]), Decisions, str_keys=True)
            reading = reading or read_project(despite_holds((folder / f"{reading_of(step)}.surveymix").read_bytes))
            return replace(reading, decisions=decisions)
        except SurveyError:
            raise
        except DAMAGE as error:
            raise SurveyError(
                _("This study is no longer there, or is damaged. Forget it and open the file again.")
            ) from error

    def add_vectors(self, key: str, vectors: Mapping[str, np.ndarray]) -> None:
        """Keep some more sentence vectors in a study's folder. Raises OSError if the study is gone."""
        texts = np.frombuffer(json.dumps(list(vectors)).encode(), np.uint8)
        np.savez(content := BytesIO(), texts=texts, vectors=np.array(list(vectors.values())))
        with self.lock:
            path = self._studies / key / f"vectors-{ENCODER}-{secrets.token_hex(4)}.npz"
            write_whole(path, content.getvalue(), private=True)

    def vectors(self, key: str) -> dict[str, np.ndarray]:
        """Return a study's sentence vectors by text. Those in a damaged file are left out, and so encoded again."""
        known: dict[str, np.ndarray] = {}
        for path in (self._studies / key).glob(f"vectors-{ENCODER}-*.npz"):
            with suppress(*DAMAGE), np.load(BytesIO(path.read_bytes())) as saved:
                known.update(zip(json.loads(saved["texts"].tobytes()), saved["vectors"], strict=True))
        return known

    def forget(self, key: str | None = None) -> None:
        """Delete one study, or all of them."""
        try:
            with self.lock, suppress(FileNotFoundError):
                despite_holds(shutil.rmtree, self._studies / key if key else self._studies)
        except OSError as error:
            raise SurveyError(
                _("The study could not be deleted ({reason}). Try again in a moment.", reason=error.strerror or error)
            ) from error

    @property
    def _studies(self) -> Path:
        return self.folder / "studies"


def _private(folder: Path) -> Path:
    folder.mkdir(PRIVATE_FOLDER, parents=True, exist_ok=True)
    return folder
