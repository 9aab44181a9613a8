"""Loading what the first result needs while the user is still choosing a file."""

import threading
from functools import cache
from importlib import import_module

from example_surveys import EXAMPLES

_THREAD_NAME = "surveymix warm-up"
_SLOW_MODULES = ("api.clustering", "api.themes", "reports.formats", "charts.simplex", "models.em")
_importing = threading.Lock()


@cache
def start() -> None:
    """Only the first call does anything."""
    _importing.acquire()
    threading.Thread(target=_load, name=_THREAD_NAME, daemon=True).start()


def under_way() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def wait_for_imports() -> None:
    """Two threads that import SciPy or scikit-learn at once can each find the other's half-made modules."""
    with _importing:
        pass


def _load() -> None:
    try:
        import_module("sklearn.cluster")  # and with it the parts of SciPy that others import late
        for name in _SLOW_MODULES:
            import_module(f"surveymix.{name}")
    finally:
        _importing.release()
    from surveymix import cluster, read_survey
    from surveymix.charts.cluster_map import map_and_rows, map_figure
    from surveymix.models.em import warm_up

    for key in ("classroom", "classroom_ja"):  # between them they load both languages' dictionaries
        result = cluster(read_survey(EXAMPLES[key].path), n_clusters=3)
        result.cards()  # and with them the sentence model and the lists of names
    map_figure(*map_and_rows(result.clusters)).to_json()
    warm_up()
