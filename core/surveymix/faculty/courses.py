"""The courses and departments, with their teachers and enrolments from the course list or the export itself."""

import re
from collections import defaultdict
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field

import numpy as np
import pandas as pd

from surveymix.comparison.grouping import Grouping
from surveymix.comparison.periods import says_time
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import fold, key_of, number_in, tidy
from surveymix.reading.files.opening import open_source
from surveymix.reading.files.sources import File, naming, sources_of
from surveymix.reading.files.tables import table_of
from surveymix.reading.survey import Survey
from surveymix.word_lists import load_list
from surveymix.wording import width

HEADERS = {name: re.compile(pattern) for name, pattern in load_list(__file__).items()}
COURSE, DEPARTMENT, WHOLE = range(3)  # the levels of reports
SHARED = 0.95  # of responses must agree with their course for a column to describe courses, and not students

Rows = Sequence[Sequence[str]]


@dataclass(frozen=True, eq=False, repr=False)
class Unit:
    """A course, a department or the whole: whatever gets a report."""

    level: int
    index: int  # its place in its level
    name: str
    responses: int
    returned: int = 0  # the responses of courses whose enrolment is known
    enrolled: int = 0  # 0 if unknown
    details: Mapping[str, str] = field(default_factory=dict)  # a course's teacher, department and title
    listed: Mapping[str, str] = field(default_factory=dict)  # its row of the course list, by header

    @property
    def key(self) -> str:
        """The same from term to term."""
        return f"{self.level}:{_key(self.name)}"

    @property
    def rate(self) -> float | None:
        """The response rate, or None without an enrolment."""
        return self.returned / self.enrolled if self.enrolled else None


def read_course_list(file: File) -> tuple[tuple[str, ...], ...]:
    """Return the rows of a course list as text, with its headers first."""
    source = sources_of(file)[0]
    with naming(source.name):
        table = table_of(open_source(source).grid, None).answers
    return tuple(table.columns), *table.itertuples(index=False, name=None)


def courses_of(survey: Survey, grouping: Grouping, course_list: Rows, term: str) -> list[Unit]:
    """Return a course for each group, and after them those on the list that nobody answered for."""
    listed, unanswered = _matched(grouping.names, course_list, term)
    exported, courses = _exported(survey, grouping), []
    for index, name in enumerate([*grouping.names, *unanswered]):
        rows = listed.get(name) or unanswered.get(name, [])
        cells = {
            header: list(dict.fromkeys(filter(None, (tidy(row[header]) for row in rows))))
            for header in (rows[0] if rows else ())
        }
        found = {kind: values[index] for kind, values in exported.items() if index in values}
        found |= {kind: values for header, values in reversed(cells.items()) if (kind := _kind(header)) and values}
        # A course may have a row for each of its teachers, or for each of its sections.
        enrolled = int(sum(number_in(fold(cell).rstrip("名人")) or 0 for cell in found.pop("enrolled", ())))
        responses = int(grouping.sizes[index]) if index < len(grouping.names) else 0
        details = {kind: ", ".join(values) for kind, values in found.items() if values != [name]}
        row = {header: ", ".join(values) for header, values in cells.items()}
        if responses > enrolled > 0:
            details["overfull"], enrolled = str(enrolled), 0
        courses.append(Unit(COURSE, index, name, responses, responses * bool(enrolled), enrolled, details, row))
    return courses


def summed(level: int, index: int, name: str, courses: Sequence[Unit]) -> Unit:
    """Return the department, or the whole, that these courses make up."""
    totals = np.array([(0, 0, 0), *((one.responses, one.returned, one.enrolled) for one in courses)]).sum(axis=0)
    return Unit(level, index, name, *totals.tolist())


def _kind(header: str) -> str:
    return next((kind for kind, pattern in HEADERS.items() if pattern.fullmatch(fold(header).replace("_", " "))), "")


def _key(name: str) -> str:
    """Return "cs101" for "CS 101". A spreadsheet drops the zeros before a number, so those go too."""
    return re.sub(r"[\s_.-]", "", key_of(name)).lstrip("0")


def _matched(names: Sequence[str], course_list: Rows, term: str) -> tuple[dict[str, list[dict]], dict[str, list[dict]]]:
    """Return the list's rows by the course that they match, and by their own name those that match none."""
    if not course_list:
        return {}, {}
    rows = [dict(zip(course_list[0], row, strict=True)) for row in course_list[1:]]
    for header in filter(says_time, course_list[0]):
        rows = [row for row in rows if _key(row[header]) == _key(term)] or rows
    by_header = {header: _names_by_key(names, {_key(row[header]) for row in rows} - {""}) for header in course_list[0]}
    header = max(by_header, key=lambda one: len(by_header[one]))
    if not by_header[header]:
        message = _("No column of the course list names these courses, such as “{course}”.", course=names[0])
        raise SurveyError(message)
    matched, unmatched = defaultdict(list), defaultdict(list)
    for number, row in enumerate(rows, start=1):
        if name := by_header[header].get(_key(row[header])):
            matched[name].append(row)
        else:
            unmatched[tidy(row[header]) or f"#{number}"].append(row)
    return dict(matched), dict(unmatched)


def _names_by_key(names: Sequence[str], keys: set[str]) -> dict[str, str]:
    """Match a key to the name that it is, or else to the one name that has it as a word, as a file's name may."""
    holders = defaultdict(set)
    for name in names:
        if _key(name) not in keys:
            words = re.split(r"[\W_]+", name)
            for word in {_key(word) for word in (*words, *map(str.__add__, words, words[1:]))} & keys:
                holders[word].add(name)
    within = {key: found.pop() for key, found in holders.items() if len(found) == 1 and width(key) > 2}
    return within | {_key(name): name for name in names if _key(name) in keys}


def _exported(survey: Survey, grouping: Grouping) -> dict[str, dict[int, list[str]]]:
    """Return what the export's own columns say of each course, by kind of detail."""
    found = {}
    for header in filter(_kind, reversed(survey.table.columns)):
        cells = pd.DataFrame({"course": grouping.labels, "cell": survey.table[header].to_numpy()})
        counts = cells[(cells["course"] >= 0) & (cells["cell"] != "")].value_counts()
        usual = counts.groupby("course").head(1)
        if usual.sum() >= SHARED * counts.sum() > 0:
            found[_kind(header)] = {course: [tidy(cell)] for course, cell in usual.index}
    return found
