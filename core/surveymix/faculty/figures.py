"""Every course, department and term counted at once, under one rule of five."""

from collections.abc import Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import NamedTuple

import numpy as np

from surveymix.comparison.counting import Item, Tally, tally
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure
from surveymix.faculty.choices import PastTerm
from surveymix.faculty.courses import COURSE, DEPARTMENT, WHOLE, Unit, summed
from surveymix.language import _
from surveymix.privacy.small_groups import FEW, shown_groups


class Result(NamedTuple):
    """A unit's mean or share in one term, with the number who gave it."""

    n: int
    value: float
    term: str = ""


@dataclass(frozen=True, eq=False, repr=False)
class Faculty:
    """The responses of one term by course and department, and the terms before it.

    A unit in which under five answered a question has no figure. Its answers count in the department's and the
    whole's only where, together with others like them, they are five or more, so that subtraction reveals nothing.
    """

    column: str  # names the courses
    question: str  # the title of the question that it is, or is a part of
    term_name: str  # "" if unknown
    courses: Sequence[Unit]
    labels: np.ndarray  # responses: the course, or -1
    items: Sequence[Item]
    terms: Grouping | None = None
    term: int | None = None  # the one reported on; None for all responses together
    earlier: Sequence[PastTerm] = ()  # from earlier projects
    has_full_totals: bool = False  # the full report goes out too, so a second course must cover for a small one

    @cached_property
    def rows(self) -> np.ndarray:
        """Responses, bool: those reported on."""
        return (
            self.terms.labels == self.term if self.terms and self.term is not None else np.ones(len(self.labels), bool)
        )

    @cached_property
    def current(self) -> list[Unit]:
        """The courses that were answered for, or listed, this term."""
        return [one for one in self.courses if one.responses or one.listed]

    @cached_property
    def departments(self) -> list[Unit]:
        """Empty unless there are two or more."""
        names = sorted({one.details.get("department", "") for one in self.current} - {""})
        if len(names) < 2 or self.has_full_totals:
            return []
        return [summed(DEPARTMENT, index, name, self.courses_in(name)) for index, name in enumerate(names)]

    @cached_property
    def whole(self) -> Unit:
        return replace(summed(WHOLE, 0, "", self.current), responses=int(self.rows.sum()))

    @cached_property
    def department_of(self) -> np.ndarray:
        """Courses: the department, or -1. A last entry is for responses with no course."""
        places = {one.name: one.index for one in self.departments}
        return np.array([*(places.get(one.details.get("department", ""), -1) for one in self.courses), -1])

    def courses_in(self, department: str) -> list[Unit]:
        return [one for one in self.current if one.details.get("department") == department]

    def above(self, unit: Unit) -> list[Unit]:
        """Return the units that this one is part of, the nearest first."""
        department = self.department_of[unit.index] if unit.level == COURSE else -1
        return [self.departments[department], self.whole] if department >= 0 else [self.whole] * (unit.level < WHOLE)

    def groupings(self, answered: np.ndarray, term: int | None = None) -> list[Grouping]:
        """Return for each level who counts in which unit, of those who answered in one term, by default this one."""
        rows = answered & (self.rows if term is None or self.terms is None else self.terms.labels == term)
        levels = [self.labels, self.department_of[self.labels], np.zeros(len(rows), int)]
        if self.has_full_totals:
            levels[COURSE] = self._beside_full_totals(answered, term is not None)
        is_counted, groupings = np.zeros(len(rows), bool), []
        for labels, size in zip(levels, (len(self.courses), len(self.departments), 1), strict=True):
            left = np.bincount(labels[rows & ~is_counted] + 1, minlength=size + 1)
            is_counted |= rows & (labels >= 0) & (left[labels + 1] >= FEW)
            groupings.append(Grouping.from_labels("", [""] * size, np.where(is_counted, labels, -1)))
        return groupings

    def tallies(self, measure: Measure, term: int | None = None) -> list[Tally]:
        """Return a tally for each level, with a row for each of its units."""
        return [tally(grouping, measure) for grouping in self.groupings(measure.base, term)]

    @cached_property
    def results(self) -> dict[Item, list[Tally]]:
        return {item: self.tallies(item.measure) for item in self.items}

    def result(self, unit: Unit, item: Item) -> Result:
        counted = self.results[item][unit.level]
        return Result(int(counted.bases[unit.index]), float(counted.means[unit.index]), self.term_name)

    def history(self, unit: Unit, item: Item) -> list[Result]:
        """Return a unit's result in each earlier term, the earliest first. Its n is 0 where it has none."""
        return [
            Result(
                *term.figures.get(item.key, {}).get(unit.key, (0, np.nan)), term.name or _("{count} back", count=ago)
            )
            for ago, term in zip(range(len(self.past), 0, -1), self.past, strict=True)
        ]

    @cached_property
    def past(self) -> list[PastTerm]:
        """The earlier terms, the earliest first."""
        last = 0 if self.terms is None else self.terms.periods if self.term is None else self.term
        names = self.terms.names if self.terms else ()
        return [
            *(one for one in self.earlier if one.name not in names),
            *(self.as_past(names[at], at) for at in range(last)),
        ]

    def as_past(self, name: str, term: int | None = None) -> PastTerm:
        """Return the figures of one term, by default this one."""
        units, figures = [*self.courses, *self.departments, self.whole], {}
        for item in self.items:
            levels = self.tallies(item.measure, term)
            found = ((one.key, levels[one.level].bases[one.index], levels[one.level].means[one.index]) for one in units)
            figures[item.key] = {key: (int(n), float(mean)) for key, n, mean in found if n}
        return PastTerm(name, figures)

    def _beside_full_totals(self, answered: np.ndarray, is_by_term: bool) -> np.ndarray:
        levels = [self.labels]
        if is_by_term and self.terms:
            cells = np.where(
                np.minimum(self.labels, self.terms.labels) < 0, -1, self.terms.labels * len(self.courses) + self.labels
            )
            levels += [self.terms.labels, cells]
        shown = np.flatnonzero(shown_groups([labels[answered & (self.labels >= 0)] for labels in levels])[-1])
        return np.where(np.isin(levels[-1], shown), self.labels, -1)
