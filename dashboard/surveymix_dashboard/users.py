"""Whose studies are whose. The owner started the program; anyone else is a visitor, known by a cookie."""

import secrets
import threading
import time
from collections.abc import Callable
from dataclasses import dataclass, field
from datetime import UTC, datetime

from surveymix.study.store import Entry, Store
from surveymix.study.study import Study
from surveymix_dashboard.desk import Desk

OPEN_STUDIES = 4  # of those that are safe on disk, the most that stay in memory too
GRACE_SECONDS = 300  # a visitor's work outlasts a reload, or a laptop's short sleep


@dataclass(eq=False)
class User:
    """Without a `store`, studies are in memory alone."""

    store: Store | None = None
    language: str | None = None  # None follows the browser
    first_study: str | None = None  # the key of the file on the command line, which each new tab starts with
    desks: dict[str, Desk] = field(default_factory=dict)  # the most recently used last
    sessions: set[str] = field(default_factory=set)  # Streamlit's, one for each tab
    last_seen: float = field(default_factory=time.monotonic)

    def open(self, study: Study, example: str | None = None) -> Desk:
        desk = Desk(secrets.token_hex(6), study, self.store, example)
        desk.save()
        return self._keep(desk)

    def find(self, key: str | None) -> Desk | None:
        if key in self.desks:
            return self._keep(self.desks[key])
        entry = next((entry for entry in self.recent() if entry.key == key), None) if key else None
        if entry is None or self.store is None:
            return None
        return self._keep(Desk(entry.key, self.store.load(entry.key), self.store, entry.example, entry.page))

    def recent(self) -> list[Entry]:
        """The latest first."""
        saved = self.store.recent() if self.store else []
        keys, now = {entry.key for entry in saved}, datetime.now(UTC)
        unsaved = [
            Entry(key, desk.study.title, desk.study.digest, len(desk.study.original), now, desk.page, desk.example)
            for key, desk in reversed(list(self.desks.items()))
            if key not in keys
        ]
        return unsaved + saved

    def with_digest(self, digest: str) -> str | None:
        """The key of the latest study of these files."""
        return next((entry.key for entry in self.recent() if entry.digest == digest), None)

    def forget(self, key: str | None = None) -> None:
        """One study, or all of them."""
        for forgotten in [key] if key else list(self.desks):
            if desk := self.desks.pop(forgotten, None):
                desk.store = None  # a tab that still shows it must not save it again
        if self.store:
            self.store.forget(key)

    def _keep(self, desk: Desk) -> Desk:
        desks = {key: other for key, other in self.desks.items() if key != desk.key} | {desk.key: desk}
        on_disk = [key for key, other in desks.items() if other.store and not other.unsaved]
        self.desks = {key: other for key, other in desks.items() if key not in on_disk[:-OPEN_STUDIES]}
        return desk


class Users:
    def __init__(self) -> None:
        self.owner = User()
        self.secret = secrets.token_urlsafe()  # the owner's browsers hold it
        self._visitors: dict[str, User] = {}
        self._lock = threading.Lock()

    def find(self, secret: str, browser: str, session: str) -> User:
        """The owner for whoever brings the `secret`, and otherwise that `browser`'s visitor."""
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
