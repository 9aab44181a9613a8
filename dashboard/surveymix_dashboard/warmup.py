"""Work in the background: loading what the first result needs, fetching the sentence model, and learning from it."""

import threading
import time
from collections.abc import Callable
from dataclasses import dataclass
from functools import cache, partial
from importlib import import_module

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.progress import Progress, unwatched
from surveymix.study.learning import learn_ahead
from surveymix.text.sentence_model import has_model

_THREAD_NAME = "surveymix warm-up"
_SLOW_MODULES = ("api.clustering", "api.themes", "reports.formats", "charts.simplex", "models.em")
_importing = threading.Lock()


@dataclass
class Job:
    """Long work on a thread of its own, which no click breaks off."""

    work: Callable[[Progress], object]
    share: float | None = None  # done so far; None unless it is under way
    failure: str = ""  # the cause, if the last attempt failed

    def start(self) -> None:
        if self.share is None:
            self.share, self.failure = 0.0, ""
            threading.Thread(target=self._run, daemon=True).start()

    def wait(self, progress: Progress) -> None:
        while (share := self.share) is not None:
            progress(share)
            time.sleep(0.02)

    def _run(self) -> None:
        try:
            wait_for_imports()
            self.work(partial(setattr, self, "share"))
        except SurveyError as error:
            self.failure = str(error.__cause__ or error)
        finally:
            self.share = None


@cache
def learning(with_model: bool) -> Job:
    """Return the job that learns the classifiers. It starts at the first call, and again when the model arrives."""
    (job := Job(learn_ahead)).start()
    return job


@cache
def start() -> None:
    """Begin loading while the user chooses a file. Only the first call does anything."""
    _importing.acquire()
    threading.Thread(target=_load, name=_THREAD_NAME, daemon=True).start()


def under_way() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def wait_for_imports() -> None:
    """Wait for the background imports: two threads that import SciPy at once can find half-made modules."""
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
    from surveymix.charts.cluster_map import cluster_map, map_figure
    from surveymix.models.em import warm_up

    learning(has_model()).wait(unwatched)
    for key in ("classroom", "classroom_ja"):  # between them they load both languages' dictionaries
        result = cluster(read_survey(EXAMPLES[key].path), n_clusters=3)
        result.cards()  # and with them the lists of names
    map_figure(cluster_map(result)).to_json()
    warm_up()


def _fetch(progress: Progress) -> None:
    from surveymix.text.model_download import fetch_model  # slow to import, and needed once

    fetch_model(progress=progress)
    learning(has_model())


fetch = Job(_fetch)
