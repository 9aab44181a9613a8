"""Comparisons as tables of plain numbers."""

from collections.abc import Iterable, Iterator

import pandas as pd

from surveymix.comparison.counting import Tally
from surveymix.comparison.drivers import Drivers
from surveymix.comparison.findings import Difference
from surveymix.comparison.groups import Comparison
from surveymix.comparison.significance import share_interval
from surveymix.narrative.comparisons import driver_sentence
from surveymix.narrative.differences import sentence

DIFFERENCE_COLUMNS = (
    "question option tone contrast group value n other other_value other_n gap low high effect p adjusted_p sentence"
)
TALLY_COLUMNS = "question option tone group n count value low high"
DRIVER_COLUMNS = "question option correlation low high n value p adjusted_p sentence"


def differences_frame(differences: Iterable[Difference]) -> pd.DataFrame:
    """Return one row a difference. `other` is "" for everyone else, and `low` and `high` bound the gap."""
    rows = [
        (
            *(one.subject.title, one.option, one.subject.tone, one.contrast),
            *(one.group.name, one.group.value, one.group.base),
            *(one.other.name, one.other.value, one.other.base),
            *(one.gap, *one.interval, one.effect, one.p_value, one.adjusted_p, sentence(one)),
        )
        for one in differences
    ]
    return pd.DataFrame(rows, columns=DIFFERENCE_COLUMNS.split())


def tallies_frame(comparison: Comparison) -> pd.DataFrame:
    """Return one row for each group's mean, where `option` is "", and one for each of its shares."""
    rows = [row for counted in comparison.tallies for row in _tally_rows(counted, comparison.names)]
    return pd.DataFrame(rows, columns=TALLY_COLUMNS.split()).astype({"count": "Int64"})


def drivers_frame(found: Drivers) -> pd.DataFrame:
    """Return one row a rating or a complaint. `value` is its own mean or share."""
    rows = [
        (
            *(one.subject.title, one.option, one.correlation, *one.interval, one.n, one.result.value),
            *(one.p_value, one.adjusted_p, driver_sentence(found.overall, one)),
        )
        for one in found.drivers
    ]
    return pd.DataFrame(rows, columns=DRIVER_COLUMNS.split())


def _tally_rows(counted: Tally, names: tuple[str, ...]) -> Iterator[tuple]:
    subject, bases = counted.subject, counted.bases.tolist()
    if subject.has_mean:
        for name, base, *numbers in zip(names, bases, counted.means, *counted.mean_intervals, strict=True):
            if base:
                yield subject.title, "", subject.tone, name, base, None, *numbers
    intervals = share_interval(counted.counts, counted.bases[:, None])
    columns = (array.T.tolist() for array in (counted.hidden, counted.counts, counted.shares, *intervals))
    for option, *column in zip(counted.options, *columns, strict=True):
        for name, base, is_hidden, *numbers in zip(names, bases, *column, strict=True):
            if base and not is_hidden:
                yield subject.title, option, subject.tone, name, base, *numbers
