"""Loading what the first result needs while the user is still choosing a file."""

import threading

from surveymix.models.em import warm_up

_THREAD_NAME = "surveymix warm-up"


def start() -> None:
    threading.Thread(target=_load, name=_THREAD_NAME, daemon=True).start()


def under_way() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def _load() -> None:
    warm_up()
