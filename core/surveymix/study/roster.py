"""Recognising the same groups of people from one clustering to the next, so that numbers and names stay put."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from surveymix.narrative.clusters.presentation import Presentation, QuoteKey

# The least Jaccard overlaps. A name claims more than a number does.
SAME_NUMBER, SAME_NAME = 0.2, 0.6
MOST_REMEMBERED = 48


@dataclass(frozen=True)
class Numbered:
    members: bytes  # one bit for each row of the whole survey
    number: int

    def __post_init__(self) -> None:
        if self.number < 1:
            raise ValueError("clusters are numbered from 1")


@dataclass(frozen=True)
class Named:
    """What the user chose for a group. It is tied to the members at that time, so small steps cannot carry it off."""

    members: bytes
    name: str = ""
    quotes: tuple[QuoteKey, ...] = ()  # by row of the whole survey
    first: bytes = b""  # the members when the group was first named, if they were others

    @property
    def group(self) -> bytes:
        """The group's identity, which is the same in every clustering where the user has edited it."""
        return self.first or self.members


@dataclass(frozen=True)
class Roster:
    """The groups seen so far, the latest first. Each method takes the present clusters, as `packed` members."""

    numbered: tuple[Numbered, ...] = ()
    named: tuple[Named, ...] = ()

    def numbers(self, clusters: Sequence[bytes]) -> tuple[int, ...]:
        """Return each cluster's number: that of the group it resembles most, or else the lowest free one."""
        given: dict[int, int] = {}
        for group, cluster in _matches(self.numbered, clusters, SAME_NUMBER):
            if self.numbered[group].number not in given.values():
                given.setdefault(cluster, self.numbered[group].number)
        free = (number for number in count(1) if number not in given.values())
        return tuple(given.get(cluster) or next(free) for cluster in range(len(clusters)))

    def edits(self, clusters: Sequence[bytes]) -> dict[int, Named]:
        """Return the name and quotes that the user chose for each cluster that has any."""
        shown: dict[int, Named] = {}
        for group, cluster in _matches(self.named, clusters, SAME_NAME):
            shown.setdefault(cluster, self.named[group])
        return shown

    def waiting_names(self, clusters: Sequence[bytes]) -> list[str]:
        """Return the typed names whose groups are not among the clusters."""
        shown = {edit.name for edit in self.edits(clusters).values()}
        return list(dict.fromkeys(edit.name for edit in self.named if edit.name and edit.name not in shown))

    def remember(self, clusters: Sequence[bytes], numbers: Sequence[int] = ()) -> "Roster":
        """Record the clusters under `numbers`, by default the ones that they show now."""
        latest = map(Numbered, clusters, numbers or self.numbers(clusters))
        older = (group for group in self.numbered if group.members not in clusters)
        return replace(self, numbered=(*latest, *older)[: max(MOST_REMEMBERED, len(clusters))])

    def renumber(self, clusters: Sequence[bytes]) -> "Roster":
        """Close the gaps: the clusters count from 1, in the order that they have now."""
        ranks = np.argsort(np.argsort(self.numbers(clusters))) + 1
        return replace(self, numbered=()).remember(clusters, ranks.tolist())

    def edit(
        self, clusters: Sequence[bytes], cluster: int, name: str | None = None, quotes: Sequence[QuoteKey] | None = None
    ) -> "Roster":
        """Set a cluster's name or quotes. An empty name brings the suggested one back."""
        members = clusters[cluster]
        before = self.edits(clusters).get(cluster, Named(members))
        name = before.name if name is None else name.strip()
        first = b"" if before.group == members else before.group
        edit = Named(members, name, before.quotes if quotes is None else tuple(quotes), first)
        # The name that was typed over must not come back when the sliders do.
        others = (replace(other, name=name) if other.group == edit.group else other for other in self.named)
        return replace(self, named=(edit, *(other for other in others if other.members != members)))

    def presentation(self, clusters: Sequence[bytes], rows: np.ndarray) -> Presentation:
        """Return the numbers, names and quotes to show, with the quotes' rows counted among `rows`."""
        numbers, names, quotes = self.numbers(clusters), {}, {}
        for cluster, edit in self.edits(clusters).items():
            if edit.name:
                names[numbers[cluster]] = edit.name
            if shown := tuple((int(rows.searchsorted(row)), title) for row, title in edit.quotes if row in rows):
                quotes[numbers[cluster]] = shown
        return Presentation(numbers, names, quotes)

    def adopt(self, clusters: Sequence[bytes], rows: np.ndarray, presentation: Presentation) -> "Roster":
        """Return the roster with a presentation's numbers, names and quotes. Names of other groups stay."""
        numbers = presentation.numbering(len(clusters))
        roster, edited = self.remember(clusters, numbers), self.edits(clusters)
        for cluster, number in enumerate(numbers):
            name, quotes = presentation.names.get(number, ""), presentation.quotes.get(number, ())
            if name or quotes or cluster in edited:
                kept = [(int(rows[row]), title) for row, title in quotes if 0 <= row < len(rows)]
                roster = roster.edit(clusters, cluster, name, kept)
        return roster


def packed(labels: np.ndarray, rows: np.ndarray) -> tuple[bytes, ...]:
    """Return each cluster's members as bits. `rows` are the labels' places in the whole survey."""
    everyone = np.full(rows.max() + 1, -1)
    everyone[rows] = labels
    return tuple(np.packbits(everyone == cluster, bitorder="little").tobytes() for cluster in range(labels.max() + 1))


def _matches(groups: Sequence[Numbered | Named], clusters: Sequence[bytes], least: float) -> Iterator[tuple[int, int]]:
    """Return the pairs of group and cluster that overlap by more than `least`: the closest, then the latest."""
    pairs = sorted(
        (-_overlap(group.members, members), place, cluster)
        for place, group in enumerate(groups)
        for cluster, members in enumerate(clusters)
    )
    return ((place, cluster) for overlap, place, cluster in pairs if -overlap > least)


def _overlap(first: bytes, second: bytes) -> float:
    """Return the Jaccard index of two sets of members."""
    a, b = int.from_bytes(first, "little"), int.from_bytes(second, "little")
    return (a & b).bit_count() / max((a | b).bit_count(), 1)
