"""A division of the responses into groups: courses, terms, files, clusters, or those who raised a theme."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Self

import numpy as np
import scipy.sparse as sp


@dataclass(frozen=True, eq=False, repr=False)
class Grouping:
    """Which responses belong to which group. Groups overlap only where several options can be ticked."""

    title: str
    names: tuple[str, ...]
    members: sp.csr_array  # groups x responses, 0 or 1; a response in no group is left out of every count
    formed_from: frozenset[str] = frozenset()  # titles of the questions that made the groups, which are not tested
    periods: int = 0  # how many of the groups, from the first, are periods of time in order
    nominal: bool = False  # the groups have no order of their own, so a chart may rank them
    ordered: int = 0  # how many of the groups, from the first, are steps of an ordered answer such as bands of hours
    pairwise: bool = False  # a few conditions, each to be set against each other one and not against the rest
    id: str = ""  # a theme's; keys use it in place of the title and the names
    background: bool = False  # the groups are a column's answers, which the rule on small groups may join
    is_pooled: bool = False  # that rule has joined or left out some groups
    is_personal: bool = False  # the groups are by disability, gender, religion or the like
    name: str = ""  # for display, if not the title

    @classmethod
    def from_labels(cls, title: str, names: Sequence[str], labels: np.ndarray, formed_from: Iterable[str] = ()) -> Self:
        """Return a grouping from each response's place in `names`, or -1 for none."""
        rows = np.flatnonzero(labels >= 0)
        members = sp.csr_array((np.ones(len(rows)), (labels[rows], rows)), shape=(len(names), len(labels)))
        return cls(title, tuple(names), members, frozenset(formed_from))

    @classmethod
    def everyone(cls, n_responses: int) -> Self:
        """Return a grouping with everyone in one group, for totals."""
        return cls.from_labels("", [""], np.zeros(n_responses, int))

    @cached_property
    def sizes(self) -> np.ndarray:
        return np.diff(self.members.indptr)

    @cached_property
    def covered(self) -> np.ndarray:
        """Responses, bool: in at least one group."""
        return self.members.sum(axis=0) > 0

    @property
    def overlaps(self) -> bool:
        return bool(self.sizes.sum() > self.covered.sum())

    @cached_property
    def labels(self) -> np.ndarray:
        """Each response's group, or -1 for none. Where groups overlap, the last of them."""
        labels = np.full(self.members.shape[1], -1)
        labels[self.members.indices] = np.repeat(np.arange(len(self.names)), self.sizes)
        return labels

    def rows(self, group: int) -> np.ndarray:
        """Return the responses in one group, ascending."""
        return np.sort(self.members.indices[self.members.indptr[group] : self.members.indptr[group + 1]])

    def select(self, groups: Sequence[int] | np.ndarray) -> Self:
        """Return only these groups, in this order."""
        kept = np.asarray(groups, int)
        names = tuple(self.names[group] for group in kept)
        periods, ordered = (int((kept < count).sum()) for count in (self.periods, self.ordered))
        return replace(self, names=names, members=self.members[kept], periods=periods, ordered=ordered)

    def among(self, rows: np.ndarray) -> Self:
        """Return the same groups, with only these responses left in them."""
        kept = np.zeros(self.members.shape[1])
        kept[rows] = 1
        members = sp.csr_array(self.members * kept)
        members.eliminate_zeros()
        return replace(self, members=members)

    def total(self, columns: np.ndarray | sp.csr_array) -> np.ndarray:
        """Sum a vector or matrix over each group's rows, and in a last row over everyone who is in a group."""
        sums = self._with_everyone @ columns
        return sums.toarray() if sp.issparse(sums) else sums

    @cached_property
    def _with_everyone(self) -> sp.csr_array:
        return sp.vstack([self.members, sp.csr_array(self.covered[None])], format="csr", dtype=float)
