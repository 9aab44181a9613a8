"""Recognising the same groups from one clustering of a survey to the next, so that numbers and names stay put."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import count

import numpy as np

from surveymix.comparison.presentation import Presentation, QuoteKey
from surveymix.models.records import Clustering

# Jaccard overlaps. Above a half, a group can match only one cluster. A name claims more than a number does.
SAME_NUMBER = 0.5
SAME_NAME = 0.6
REMEMBERED_CLUSTERINGS = 20


@dataclass(frozen=True, eq=False)
class Numbered:
    clustering: Clustering
    numbers: tuple[int, ...]


@dataclass(frozen=True, eq=False)
class Edit:
    """What the user chose for a group. It is tied to the members at that time, so small steps cannot carry it off."""

    members: np.ndarray  # responses, bool
    name: str = ""
    quotes: tuple[QuoteKey, ...] = ()


@dataclass(frozen=True)
class Roster:
    """The groups seen so far. The methods that take or give a cluster refer to the clustering seen last."""

    seen: tuple[Numbered, ...] = ()  # the latest first
    edits: tuple[Edit, ...] = ()

    @classmethod
    def of(cls, clustering: Clustering, presentation: Presentation) -> "Roster":
        numbers = presentation.numbering(clustering.n_clusters)
        edits = [
            Edit(clustering.labels == cluster, presentation.names.get(number, ""), presentation.quotes.get(number, ()))
            for cluster, number in enumerate(numbers)
            if number in presentation.names or number in presentation.quotes
        ]
        return cls((Numbered(clustering, numbers),), tuple(edits))

    def see(self, clustering: Clustering) -> "Roster":
        """Each cluster takes the number that its group last had, or else the lowest free one."""
        if self.seen and self.seen[0].clustering is clustering:
            return self
        given: dict[int, int] = {}
        for earlier in self.seen:
            groups = [earlier.clustering.labels == cluster for cluster in range(len(earlier.numbers))]
            for group, cluster in _matches(groups, clustering, SAME_NUMBER):
                if earlier.numbers[group] not in given.values():
                    given.setdefault(cluster, earlier.numbers[group])
        free = (number for number in count(1) if number not in given.values())
        numbers = tuple(given.get(cluster) or next(free) for cluster in range(clustering.n_clusters))
        return replace(self, seen=(Numbered(clustering, numbers), *self.seen)[:REMEMBERED_CLUSTERINGS])

    def renumbered(self) -> "Roster":
        """The present clusters count from 1, in the order that they have now."""
        latest = self.seen[0]
        numbers = tuple(sorted(latest.numbers).index(number) + 1 for number in latest.numbers)
        return replace(self, seen=(replace(latest, numbers=numbers),))

    def rename(self, cluster: int, name: str) -> "Roster":
        """An empty name brings the suggested one back."""
        return self._edited(cluster, replace(self._edit_for(cluster), name=name.strip()))

    def requote(self, cluster: int, quotes: Sequence[QuoteKey]) -> "Roster":
        return self._edited(cluster, replace(self._edit_for(cluster), quotes=tuple(quotes)))

    def presentation(self, masked: tuple[str, ...] = ()) -> Presentation:
        numbers, shown = self.seen[0].numbers, self._shown().items()
        names = {numbers[cluster]: edit.name for cluster, edit in shown if edit.name}
        quotes = {numbers[cluster]: edit.quotes for cluster, edit in shown if edit.quotes}
        return Presentation(numbers, names, quotes, masked)

    @property
    def waiting_names(self) -> list[str]:
        """Typed names whose groups are not among the present clusters."""
        shown = {edit.name for edit in self._shown().values()}
        return list(dict.fromkeys(edit.name for edit in self.edits if edit.name and edit.name not in shown))

    def _shown(self) -> dict[int, Edit]:
        shown: dict[int, Edit] = {}
        for index, cluster in _matches([edit.members for edit in self.edits], self.seen[0].clustering, SAME_NAME):
            shown.setdefault(cluster, self.edits[index])
        return shown

    def _edit_for(self, cluster: int) -> Edit:
        members = self.seen[0].clustering.labels == cluster
        return replace(self._shown().get(cluster, Edit(members)), members=members)

    def _edited(self, cluster: int, edit: Edit) -> "Roster":
        # Naming a part of a named group, or a merger, leaves that group its own name for when it comes back.
        others = (other for other in self.edits if not _nearly_equal(other.members, edit.members))
        return replace(self, edits=(edit, *others))


def _matches(groups: Sequence[np.ndarray], clustering: Clustering, least: float) -> Iterator[tuple[int, int]]:
    """The pairs of a group and a cluster that overlap by more than `least`, the closest first."""
    sizes = np.bincount(clustering.labels + 1, minlength=clustering.n_clusters + 1)[1:]
    pairs = []
    for group, members in enumerate(groups):
        shared = np.bincount(clustering.labels[members] + 1, minlength=len(sizes) + 1)[1:]
        overlap = shared / (members.sum() + sizes - shared)
        if overlap.max() > least:
            pairs.append((-overlap.max(), group, int(overlap.argmax())))
    return ((group, cluster) for _overlap, group, cluster in sorted(pairs))


def _nearly_equal(members: np.ndarray, others: np.ndarray) -> bool:
    return (members & others).sum() >= 0.9 * (members | others).sum()
