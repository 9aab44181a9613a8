"""A study's versions, which every tab and every running copy of Surveymix shares."""

import secrets
import threading
from collections.abc import Iterator
from contextlib import ExitStack, contextmanager, suppress
from dataclasses import dataclass, field
from datetime import UTC, datetime

from surveymix.language import Message
from surveymix.study.merging import merged_study
from surveymix.study.store import Entry, State, Store, reading_of
from surveymix.study.study import Study
from surveymix.text.sentence_vectors import known_vectors

MOST_STEPS = 200


@dataclass(eq=False)
class History:
    """A study's steps. Each change first takes in what other copies have saved; with no `store`, none is saved."""

    key: str
    store: Store | None = None
    example: str | None = None  # the key of the bundled example that the survey is
    page: str = ""  # where the user is
    steps: tuple[str, ...] = ()
    at: int = 0
    unsaved: Message | None = None  # why the last save failed
    _saved: tuple[tuple[str, ...], int] = ((), 0)  # `steps` and `at` as this copy last read or wrote them
    _studies: dict[str, Study] = field(default_factory=dict)  # by step, for those made or loaded here
    _encoded: set[str] = field(default_factory=set)  # the texts whose vectors are in the store
    _lock: threading.RLock = field(default_factory=threading.RLock)

    @classmethod
    def of(cls, study: Study, store: Store | None = None, example: str | None = None) -> "History":
        """Begin the history of a new study."""
        history = cls(secrets.token_hex(6), store, example)
        with history._saving():
            history._append(study)
        return history

    @property
    def entry(self) -> Entry:
        study = self._study(self.steps[self.at])
        return Entry(
            self.key, study.title, study.digest, len(study.original), datetime.now(UTC), self.page, self.example
        )

    def present(self) -> Study:
        """Return the latest version, whoever made it. It is the same object for as long as nobody changes it."""
        with self._lock:
            self._catch_up()
            return self._study(self.steps[self.at] if self.steps else "")

    def record(self, base: Study, changed: Study) -> Study:
        """Add the change from `base` to `changed` to whatever else has happened since. Return the new version."""
        with self._saving():
            study = merged_study(base, changed, self.present())
            study.survey  # noqa: B018 (refuses a filter that leaves nobody)
            self._append(study)
            return study

    def go(self, base: Study, steps: int) -> Study:
        """Undo with -1, or redo with 1. A caller whose `base` is out of date only gets the latest version."""
        with self._saving():
            if self.present() is base and 0 <= self.at + steps < len(self.steps):
                self._study(self.steps[self.at + steps])  # a damaged step is refused before it becomes the present one
                self.at += steps
            return self.present()

    def turn_to(self, page: str) -> None:
        if page != self.page and (not self.store or self.store.state(self.key)):  # a forgotten study stays forgotten
            with self._saving():
                self.page = page

    def keep_vectors(self, study: Study) -> None:
        """Save the sentence vectors that were computed since the last call."""
        known = known_vectors(study.original)
        with self._lock, suppress(OSError):  # they can be computed again
            if self.store and (new := set(known) - self._encoded):
                self._encoded |= new
                self.store.add_vectors(self.key, {text: known[text] for text in new})

    @contextmanager
    def _saving(self) -> Iterator[None]:
        """Make a change under both locks, and save it. If that fails, the change still holds in memory."""
        with self._lock, ExitStack() as locks:
            with suppress(OSError):  # saving will fail too, and say why
                if self.store:
                    locks.enter_context(self.store.lock)
            self._catch_up()
            yield
            try:
                if self.store:
                    self.store.save(State(self.entry, self.steps, self.at), self._studies)
                self._saved, self.unsaved = (self.steps, self.at), None
            except (OSError, ValueError) as error:
                self.unsaved = Message(
                    "Your work could not be saved ({reason}). Download the project file on the Export page.",
                    reason=getattr(error, "strerror", None) or error,
                )

    def _catch_up(self) -> None:
        state = self.store.state(self.key) if self.store else None
        if state is None or (state.steps, state.at) == self._saved:
            return
        theirs = self._study(state.steps[state.at])
        (steps, at), mine = self._saved, self.steps[self.at :][:1]
        self.steps, self.at = self._saved = state.steps, state.at
        if self.unsaved and (base := steps[at:][:1]) and {*base, *mine} <= self._studies.keys():
            self._append(merged_study(self._studies[base[0]], self._studies[mine[0]], theirs))

    def _append(self, study: Study) -> None:
        alike = (
            reading_of(step)
            for step, other in self._studies.items()
            if other.original is study.original and other.saved is study.saved
        )
        step = f"{next(alike, secrets.token_hex(8))}-{secrets.token_hex(4)}"
        self.steps = (*self.steps[: self.at + 1], step)[-MOST_STEPS:]
        self.at = len(self.steps) - 1
        self._studies = {one: self._studies[one] for one in self.steps if one in self._studies} | {step: study}

    def _study(self, step: str) -> Study:
        if step not in self._studies and self.store:
            alike = (study for other, study in self._studies.items() if reading_of(other) == reading_of(step))
            reading = next(alike, None)
            self._studies[step] = study = self.store.load(self.key, step, reading)
            if reading is None:
                self._encoded.update(vectors := self.store.vectors(self.key))
                known_vectors(study.original).update(vectors)
        return self._studies[step]
