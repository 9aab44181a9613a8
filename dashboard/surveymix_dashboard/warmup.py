"""Loading what the first result needs while the user is still choosing a file."""

import threading

from example_surveys import EXAMPLES
from surveymix.analysis import cluster
from surveymix.charts.simplex import simplex_figure
from surveymix.models.em import warm_up
from surveymix.reading.read import read_survey

_THREAD_NAME = "surveymix warm-up"


def start() -> None:
    threading.Thread(target=_load, name=_THREAD_NAME, daemon=True).start()


def under_way() -> bool:
    return any(thread.name == _THREAD_NAME for thread in threading.enumerate())


def _load() -> None:
    for key in ("classroom", "classroom_ja"):  # between them they load both languages' dictionaries
        result = cluster(read_survey(EXAMPLES[key].path), n_clusters=3)
        names = [card.name for card in result.cards()]
        simplex_figure(result.memberships, result.labels, result.numbers, names).to_json()
    warm_up()
