"""What a faculty's reports say. The overview and every sheet read the same figures and the one coding."""

from collections.abc import Callable, Sequence
from dataclasses import dataclass, replace
from functools import cached_property

import numpy as np
import pandas as pd

from surveymix.comparison.grouping import Grouping
from surveymix.faculty.courses import COURSE, WHOLE, Unit
from surveymix.faculty.figures import Faculty, Item
from surveymix.faculty.standing import Flag, flags_of
from surveymix.language import _
from surveymix.narrative import faculty as words
from surveymix.narrative.differences import label
from surveymix.narrative.edits import Part, ReportEdits, filter_key
from surveymix.narrative.findings import Finding
from surveymix.privacy.small_groups import FEW
from surveymix.reading.answers import told_apart
from surveymix.reading.survey import Filter
from surveymix.study.comparing import measures_of
from surveymix.study.reporting import Results
from surveymix.study.study import Study
from surveymix.wording import sentences, shortened

Column = Callable[[Unit], object]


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
            points = points_in(results, "praise" if flag.is_good else "complaints") if results else []
            found[course] = self.whole.gate.text(words.reason(flag, points))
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
        faculty, survey = self.faculty, self.whole.survey
        conditions = dict(survey.filter.conditions if survey.filter else {})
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

    def courses(self) -> pd.DataFrame:
        """Return a row for each course, by department and name and never by rating."""
        units = sorted(self.faculty.current, key=lambda one: one.details.get("department", ""))
        verdict: dict[str, Column] = {
            _("Status"): lambda one: words.status(one, self.flags.get(one)),
            _("Why"): lambda one: self.reasons.get(one) or words.caution(one),
        }
        return _frame(units, self.names() | verdict | _turnout() | self._overall())

    def departments(self) -> pd.DataFrame:
        """Return a row for each department, and a last one for the whole."""
        name: dict[str, Column] = {_("Department"): lambda one: one.name or words.column_name(one)}
        return _frame([*self.faculty.departments, self.faculty.whole], name | _turnout() | self._overall())

    def ratings(self) -> pd.DataFrame:
        """Return courses by questions: each mean, or the share that the header names."""
        return _frame(self.faculty.current, self.names() | self._figures(self.faculty.items))

    def points(self) -> pd.DataFrame:
        """Return courses by themes: how many of those who wrote raised each."""
        columns: dict[str, Column] = {}
        for measure in (one for one in measures_of(self.whole.study, shareable=True) if one.subject.kind == "theme"):
            own = self.faculty.tallies(measure)[COURSE]
            bases = np.where(own.bases, own.bases, np.nan)
            columns[_("Wrote: {question}", question=shortened(measure.subject.name, 60))] = _by_course(bases)
            for option, counts in zip(own.options, own.counts.T, strict=True):
                is_topic = option in measure.subject.topics
                if counts.sum() >= FEW:
                    columns.setdefault(
                        label(measure.subject, option) if is_topic else option, _by_course(counts + 0 * bases)
                    )
        masked = dict(zip(self.whole.gate.labels(columns), columns.values(), strict=True))
        return _frame(self.faculty.current, self.names() | masked) if masked else pd.DataFrame()

    def mismatches(self) -> pd.DataFrame:
        return pd.DataFrame(words.mismatches(self.faculty), columns=[_("Course"), _("What is amiss")])

    def names(self) -> dict[str, Column]:
        """Return the columns that say which course a row is, less those that no course has."""
        headers = {"title": _("Course title"), "department": _("Department"), "teacher": _("Teacher")}
        columns: dict[str, Column] = {_("Course"): lambda one: one.name}
        for kind in (kind for kind in headers if any(kind in one.details for one in self.faculty.current)):
            columns[headers[kind]] = lambda one, kind=kind: one.details.get(kind, "")  # type: ignore[misc]
        return columns

    @cached_property
    def _writers(self) -> list[Grouping]:
        nobody = np.zeros(len(self.faculty.labels), bool)
        return self.faculty.groupings(np.any([nobody, *(pool.wrote for pool in self.whole.themes)], axis=0))

    def _overall(self) -> dict[str, Column]:
        return self._figures([one for one in self.faculty.items if one.measure.subject.title == self.whole.overall])

    def _figures(self, items: Sequence[Item]) -> dict[str, Column]:
        def column(item: Item) -> Column:
            return lambda one: round(float(self.faculty.results[item][one.level].means[one.index]), 2)

        names = (
            one.measure.subject.name + (_(" ({text})", text=words.counted(one)) if one.levels else "") for one in items
        )
        return dict(zip(told_apart(map(self.whole.gate.text, names)), map(column, items), strict=True))


def points_in(results: Results, part: Part) -> list[Finding]:
    """Return one part's lines on written answers, less any from a question that under five answered."""
    return [one for one in results.findings(part) if one.numbers.get("base", FEW) >= FEW]


def _turnout() -> dict[str, Column]:
    return {
        _("Respondents"): lambda one: one.responses,
        _("Enrolled"): lambda one: one.enrolled or None,
        _("Response rate (%)"): lambda one: None if one.rate is None else round(100 * one.rate, 1),
    }


def _by_course(values: np.ndarray) -> Column:
    return lambda one: values[one.index]


def _frame(units: Sequence[Unit], columns: dict[str, Column]) -> pd.DataFrame:
    return pd.DataFrame({header: list(map(value, units)) for header, value in columns.items()}).convert_dtypes()
