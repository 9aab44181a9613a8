"""One copy of Surveymix is the running one for a data folder. A second start opens it, and starts no server."""

import time
from contextlib import suppress

from filelock import FileLock, Timeout

from surveymix.study.saving import PRIVATE_FILE
from surveymix.study.store import Store
from surveymix_dashboard.gate import Keys

SETTING = "running"  # the running copy's address, and the seal of its keys
TRIES, PAUSE_SECONDS = 300, 0.1


class Running:
    """The running copy holds a lock, which the system frees however that copy ends."""

    def __init__(self, store: Store) -> None:
        self._store, self._lock = store, FileLock(store.folder / "running.lock", 0, PRIVATE_FILE, thread_local=False)

    def other_copy(self) -> tuple[str, Keys] | None:
        """Return the address and the keys of the running copy. If there is none, become it and return None."""
        for _try in range(TRIES):  # after a second double click, the first copy may still be starting
            try:
                with self._store.lock:
                    self._lock.acquire()
                    self._store.set(SETTING, "")
                return None
            except Timeout:
                address, _space, seal = self._store.setting(SETTING).partition(" ")
                if seal:
                    return address, Keys("", seal)
                time.sleep(PAUSE_SECONDS)
            except OSError:  # a full disk must not prevent the start
                break
        return None

    def publish(self, address: str, keys: Keys) -> None:
        with suppress(OSError):
            if self._lock.is_locked:
                self._store.set(SETTING, f"{address} {keys.seal}")
