"""What a faculty's reports say. The overview and every sheet read the same figures and the one coding."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from typing import Any

import numpy as np
import pandas as pd

from surveymix.comparison.counting import Item
from surveymix.comparison.grouping import Grouping
from surveymix.faculty.courses import COURSE, WHOLE, Unit
from surveymix.faculty.figures import Faculty
from surveymix.faculty.standing import Flag, flags_of
from surveymix.language import _
from surveymix.narrative import faculty as words
from surveymix.narrative.differences import label
from surveymix.narrative.edits import ReportEdits, filter_key
from surveymix.progress import unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.columns.roles import columns_named
from surveymix.reading.survey import Filter
from surveymix.study.comparing import measures_of
from surveymix.study.reporting import Results
from surveymix.study.study import Study
from surveymix.wording import sentences, shortened


@dataclass(frozen=True, eq=False, repr=False)
class Overview:
    """A faculty's results. `whole` is on all its responses, and lends the gate, the themes and the user's edits."""

    faculty: Faculty
    whole: Results

    @cached_property
    def flags(self) -> dict[Unit, Flag]:
        return flags_of(self.faculty, self.whole.overall)

    @cached_property
    def reasons(self) -> dict[Unit, str]:
        """Why each flagged course is flagged, masked, in the order of the courses."""
        found = {}
        for course in filter(self.flags.__contains__, self.faculty.current):
            flag, results = self.flags[course], self.comments(course)
            points = results.findings("praise" if flag.is_good else "complaints") if results else []
            found[course] = self.whole.gate.text(words.reason(self.faculty, flag, points))
        return found

    @property
    def verdict(self) -> str:
        """What the flags rest on, or why there are none."""
        if not any(one.has_good_end for one in self.faculty.items):
            return _("No rating has a known good end, so no course is judged. Say which end is good under Data.")
        rule = _("A course is named only if its gap is too large for chance in a class of its size. Nothing is ranked.")
        return sentences(["" if self.flags else _("No course stands out from the others."), rule])

    def edits(self, unit: Unit) -> ReportEdits:
        """Return the user's edits, with the rewordings and actions that she wrote under this course's filter."""
        faculty, conditions = self.faculty, dict(self.whole.conditions)
        if faculty.terms and faculty.term is not None:
            conditions[faculty.terms.title] = (faculty.term_name,)
        if unit.level < WHOLE:
            conditions[faculty.column if unit.level == COURSE else ""] = (unit.name,)
        return self.whole.study.decisions.report.under(filter_key(conditions))

    def comments(self, unit: Unit) -> Results | None:
        """Return the results of a unit's written answers, or None if under five wrote."""
        survey = self.whole.survey
        rows = survey.rows[self._writers[unit.level].rows(unit.index)]
        if not len(rows):
            return None
        table = survey.whole.table.iloc[rows].reset_index(drop=True)
        own = replace(survey, table=table, filter=Filter(survey.whole, rows, {}))
        # These are applied already, and applying them again would give a survey with nothing computed.
        study = Study(own, self.whole.study.decisions).decide(roles={}, corrections={}, where={}, known_column=None)
        return Results(study.decide(report=self.edits(unit)))

    def group_results(self, unit: Unit) -> Results:
        """Return the results of all of one group's responses, just as under a filter on it."""
        survey, faculty = self.whole.survey, self.faculty
        cells = survey.table[columns_named(survey, faculty.question)[0]][faculty.labels == unit.index]
        others = {title: values for title, values in self.whole.conditions.items() if title != faculty.question}
        return replace(self.whole.under(others | {faculty.question: tuple(cells.unique())}), progress=unwatched)

    def courses(self) -> pd.DataFrame:
        """Return a row for each course, by department and name and never by rating."""
        return _frame(
            self.names(one)
            | {_("Status"): words.status(one, self.flags.get(one)), _("Why"): self.reasons.get(one, words.caution(one))}
            | self._summary(one)
            for one in sorted(self.faculty.current, key=lambda one: one.details.get("department", ""))
        )

    def departments(self) -> pd.DataFrame:
        """Return a row for each department, and a last one for the whole."""
        units = *self.faculty.departments, self.faculty.whole
        return _frame({_("Department"): one.name or words.column_name(one)} | self._summary(one) for one in units)

    def ratings(self) -> pd.DataFrame:
        """Return courses by questions: each mean, or the share that the header names, and then its n."""
        return _frame(self.names(one) | self._figures(one, self.faculty.items) for one in self.faculty.current)

    def points(self) -> pd.DataFrame:
        """Return courses by themes: how many of those who wrote raised each."""
        columns: dict[str, np.ndarray] = {}
        for measure in (one for one in measures_of(self.whole.study, shareable=True) if one.subject.kind == "theme"):
            own, subject = self.faculty.tallies(measure)[COURSE], measure.subject
            columns[_("Wrote: {question}", question=shortened(subject.name, 60))] = np.where(
                own.bases, own.bases, np.nan
            )
            for option, counts in zip(own.options, own.counts.T, strict=True):
                if self.whole.sharing.are_enough(counts.sum()):
                    name = label(subject, option) if option in subject.topics else option
                    columns.setdefault(name, np.where(own.bases, counts, np.nan))
        table = pd.DataFrame(self.whole.gate.through(columns))
        return _frame(self.names(one) | dict(table.iloc[one.index]) for one in self.faculty.current if columns)

    def mismatches(self) -> pd.DataFrame:
        return pd.DataFrame(words.mismatches(self.faculty), columns=[_("Course"), _("What is amiss")])

    def names(self, course: Unit) -> dict[str, str]:
        """Return the cells that say which course a row is, less those that no course has."""
        return {_("Course"): course.name} | {header: course.details.get(kind, "") for kind, header in self._details}

    @cached_property
    def _details(self) -> list[tuple[str, str]]:
        headers = {"title": _("Course title"), "department": _("Department"), "teacher": _("Teacher")}
        return [pair for pair in headers.items() if any(pair[0] in one.details for one in self.faculty.current)]

    @cached_property
    def _writers(self) -> list[Grouping]:
        nobody = np.zeros(len(self.faculty.labels), bool)
        return self.faculty.groupings(np.any([nobody, *(pool.wrote for pool in self.whole.themes)], axis=0))

    @cached_property
    def _headers(self) -> dict[Item, str]:
        names = (self.whole.gate.text(words.item_name(one)) for one in self.faculty.items)
        return dict(zip(self.faculty.items, told_apart(names), strict=True))

    def _summary(self, unit: Unit) -> dict[str, Any]:
        rate = None if unit.rate is None else round(100 * unit.rate, 1)
        turnout = {_("Respondents"): unit.responses, _("Enrolled"): unit.enrolled or None, _("Response rate (%)"): rate}
        overall = [one for one in self.faculty.items if one.measure.subject.title == self.whole.overall]
        term = {_("Term"): period} if (period := words.period(self.faculty)) else {}
        return term | turnout | self._figures(unit, overall)

    def _figures(self, unit: Unit, items: Sequence[Item]) -> dict[str, float | None]:
        cells: dict[str, float | None] = {}
        for item in items:
            (n, value, _term), header = self.faculty.result(unit, item), self._headers[item]
            cells[header] = round(100 * value, 1) if item.levels else round(value, 2)
            cells[_("n: {question}", question=header)] = n or None
        return cells


def _frame(rows: Iterable[Mapping[str, Any]]) -> pd.DataFrame:
    return pd.DataFrame(rows).convert_dtypes()
