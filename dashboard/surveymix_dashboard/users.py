"""Whose studies are whose. The owner started the program; anyone else is a visitor, known by a cookie."""

import secrets
import threading
import time
from collections.abc import Callable
from contextlib import suppress
from dataclasses import dataclass, field

from surveymix.errors import SurveyError
from surveymix.reading.survey import Source
from surveymix.study.carrying import renamed
from surveymix.study.history import History
from surveymix.study.store import Entry, Store
from surveymix.study.study import Study, digest_of
from surveymix_dashboard.desk import Desk

OPEN_STUDIES = 4  # of those that are safe on disk, the most that stay in memory too
GRACE_SECONDS = 300  # a visitor's work outlasts a reload, or a laptop's short sleep


@dataclass(eq=False)
class User:
    """One person's studies and language. Without a `store`, they are in memory alone."""

    store: Store | None = None
    language: str | None = None  # None follows the browser
    first_study: str | None = None  # the key of the file on the command line, which each new tab starts with
    histories: dict[str, History] = field(default_factory=dict)  # the most recently used last
    sessions: set[str] = field(default_factory=set)  # Streamlit's, one for each tab
    last_seen: float = field(default_factory=time.monotonic)

    def open(self, study: Study, example: str | None = None) -> Desk:
        return self._desk(History.of(study, self.store, example))

    def find(self, key: str | None) -> Desk | None:
        """Return a new desk with the study's latest version. A damaged study raises a SurveyError."""
        if key in self.histories:
            return self._desk(self.histories[key])
        entry = next((entry for entry in self.recent() if entry.key == key), None) if key else None
        return self._desk(History(entry.key, self.store, entry.example, entry.page)) if entry else None

    def resume(self, sources: tuple[Source, ...]) -> Desk | None:
        """Return the latest sound study of these files, if there is one, under the names that they have now."""
        digest = digest_of(sources)
        for entry in self.recent():
            with suppress(SurveyError):
                if entry.digest == digest and (desk := self.find(entry.key)):
                    desk.adopt(renamed(desk.study, sources))
                    return desk
        return None

    def recent(self) -> list[Entry]:
        """Return the user's studies, the latest first."""
        saved = self.store.recent() if self.store else []
        keys, histories = {entry.key for entry in saved}, reversed(list(self.histories.values()))
        return [one.entry for one in histories if one.key not in keys and (one.unsaved or not one.store)] + saved

    def forget(self, key: str | None = None) -> None:
        """Delete one study, or all of them."""
        if self.store:
            self.store.forget(key)
        for forgotten in [key] if key else list(self.histories):
            if history := self.histories.pop(forgotten, None):
                history.store = None  # a tab that still shows it must not save it again

    def choose_language(self, language: str) -> None:
        self.language = language
        with suppress(OSError):
            if self.store:
                self.store.set("language", language)

    def _desk(self, history: History) -> Desk:
        desk = Desk(history, history.present())
        kept = {key: other for key, other in self.histories.items() if key != history.key} | {history.key: history}
        on_disk = [key for key, other in kept.items() if other.store and not other.unsaved]
        self.histories = {key: other for key, other in kept.items() if key not in on_disk[:-OPEN_STUDIES]}
        return desk


class Users:
    def __init__(self) -> None:
        self.owner = User()
        self.secret = secrets.token_urlsafe()  # the owner's browsers hold it
        self._visitors: dict[str, User] = {}
        self._lock = threading.Lock()

    def find(self, secret: str, browser: str, session: str) -> User:
        """Return the owner to whoever brings the `secret`, and otherwise that `browser`'s visitor."""
        if secrets.compare_digest(secret.encode(), self.secret.encode()):
            return self.owner
        with self._lock:
            visitor = self._visitors.setdefault(browser, User())
            visitor.sessions.add(session)
            visitor.last_seen = time.monotonic()
        return visitor

    def release_departed(self, is_connected: Callable[[str], bool]) -> list[str]:
        """Let go of the visitors who have left, and give their sessions."""
        now, departed = time.monotonic(), list[str]()
        with self._lock:
            for browser, visitor in list(self._visitors.items()):
                if any(map(is_connected, visitor.sessions)):
                    visitor.last_seen = now
                elif now - visitor.last_seen > GRACE_SECONDS:
                    self._visitors.pop(browser).forget()
                    departed += visitor.sessions
        return departed


users = Users()
