"""The groupings that a survey's own columns offer."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp

from surveymix.cache import stage
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import question_measure
from surveymix.comparison.periods import WORDS, periods_of, says_time, time_order
from surveymix.errors import SurveyError
from surveymix.features.choices import code_question, known_classes
from surveymix.language import _
from surveymix.privacy.small_groups import is_small, pooled_question
from surveymix.reading.columns.roles import title_if_there, title_of
from surveymix.reading.read import file_question
from surveymix.reading.survey import Question, Survey
from surveymix.wording import quoted

MOST_GROUPS = 300
UNIT = re.compile(WORDS["unit_title"], re.IGNORECASE)
BAND = re.compile(r"(?<![\w-])\d+\s*[-–~〜]\s*\d|\d代")
# Files named for a course and a term, such as "CS101 Fall 2023.csv", can be grouped by either part.
FILE_PERIOD, FILE_NAME = "File (period)", "File (name)"


def grouping_by(survey: Survey, by: str, *, shareable: bool = False) -> Grouping:
    """The groups that a column makes, with periods in order of time. To be shared, small groups are pooled."""
    grouping = column_grouping(survey, by)
    n_groups, column = len(grouping.names), quoted(grouping.title)
    if n_groups < 2:
        message = _("{column} makes fewer than two groups, so there is nothing to compare.", column=column)
        remedy = _("Choose another column, or loosen the filter.") if survey.filter else _("Choose another column.")
        raise SurveyError(f"{message} {remedy}")
    if not _is_usable(grouping):
        raise SurveyError(
            _(
                "{column} has {groups:,} different values in {responses:,} responses, too many to compare. "
                "Choose a column that many people share, such as the course or the term.",
                column=column,
                groups=n_groups,
                responses=int(grouping.covered.sum()),
            )
        )
    return _as_in_totals(survey, grouping) if shareable else grouping


@stage(32)
def column_grouping(survey: Survey, by: str) -> Grouping:
    """As `grouping_by`, however many groups there are. Names and order are those of the whole survey."""
    if survey.filter:
        whole = column_grouping(survey.whole, by)
        grouping = replace(whole, members=whole.members[:, survey.rows])
    elif by in (parts := _file_parts(survey)):
        grouping = parts[by]
    else:
        title = title_of(survey, by)
        grouping = _question_grouping(survey, next(one for one in survey.questions if one.title == title))
    return grouping.select(np.flatnonzero(grouping.sizes))


def is_column(survey: Survey, name: str) -> bool:
    return name in _file_parts(survey.whole) or title_if_there(survey, name) is not None


@stage()
def offered_groupings(survey: Survey) -> tuple[str, ...]:
    """The columns worth comparing by, the likeliest first: files, profile questions, then the other fixed choices."""
    others = [one.title for one in survey.questions if one.role not in {"text", "ignore"} and not _describes(one)]
    return *_background_columns(survey), *others


def suggested_grouping(survey: Survey) -> str | None:
    """The files if there are several, else the course, else the first profile question that most people answered."""
    return next((by for by in _background_columns(survey) if not _is_mostly_blank(column_grouping(survey, by))), None)


def time_column(survey: Survey) -> str | None:
    """The column that puts the responses in the most periods, if any has two."""
    periods = {title: column_grouping(survey, title).periods for title in _background_columns(survey)}
    return max(periods, key=periods.__getitem__) if max(periods.values(), default=0) > 1 else None


@stage()
def _background_columns(survey: Survey) -> tuple[str, ...]:
    files = file_question(survey.whole)
    first = [*_file_parts(survey.whole), files.title] if files else []
    profiles = sorted(
        (one.title for one in survey.questions if _describes(one)), key=lambda title: not UNIT.fullmatch(title)
    )
    groupings = {title: column_grouping(survey, title) for title in first + profiles}
    usable = [title for title, grouping in groupings.items() if _is_usable(grouping)]
    return tuple(sorted(usable, key=lambda title: _is_mostly_blank(groupings[title])))


def _is_mostly_blank(grouping: Grouping) -> bool:
    return bool(grouping.covered.mean() < 0.5)


def _describes(question: Question) -> bool:
    """Whether it says where a response came from. A course or a term does, even if it also shapes the clusters."""
    is_named_so = bool(UNIT.fullmatch(question.title)) or says_time(question.title)
    return question.role == "profile" or (question.role == "choice" and is_named_so)


def _as_in_totals(survey: Survey, grouping: Grouping) -> Grouping:
    """Pool a profile's groups just as its totals are pooled, or one could be subtracted from the other."""
    question = next((one for one in survey.questions if one.title == grouping.title and one.role == "profile"), None)
    if question is None:
        return grouping
    shown = question_measure(pooled_question(survey, question))
    options = question_measure(code_question(survey, question)).options
    has_same_sizes = np.array_equal(np.sort(shown.chosen.sum(axis=0)), np.sort(grouping.sizes))
    if has_same_sizes and set(shown.options) <= set(options):
        return grouping
    if not is_small(grouping.sizes).any() and shown.options == options:
        return grouping
    place_of = {name: place for place, name in enumerate(grouping.names)}
    places = np.array([place_of.get(option, len(place_of)) for option in shown.options], int)
    joined = replace(grouping, names=shown.options, members=sp.csr_array(shown.chosen.T, dtype=float), is_pooled=True)
    return replace(joined.select(np.argsort(places, kind="stable")), periods=int((places < grouping.periods).sum()))


def _is_usable(grouping: Grouping) -> bool:
    n_groups = len(grouping.names)
    return 2 <= n_groups <= MOST_GROUPS and (grouping.overlaps or n_groups <= max(2, grouping.covered.sum() / 2))


def _question_grouping(survey: Survey, question: Question) -> Grouping:
    """Each value as typed is a group, except that lists are split, scales keep their order and numbers are binned."""
    if question.role in {"text", "ignore"}:
        grouping = _as_typed(survey, question, np.arange(len(survey)))
    else:
        measure = question_measure(code_question(survey, question))
        is_ordered = measure.subject.is_scored or any(map(BAND.search, measure.options))
        members = sp.csr_array(measure.chosen.T, dtype=float)
        grouping = Grouping(question.title, measure.options, members, nominal=not is_ordered)
        if not is_ordered:
            grouping = grouping.select(
                sorted(range(len(measure.options)), key=lambda at: _natural(measure.options[at]))
            )
        if measure.subject.kind != "multi" and question.role != "rating":
            typed = _as_typed(survey, question, np.flatnonzero(measure.base))
            # The coding pools rare answers, but a seminar of one is still a course.
            if typed.periods or (question.role == "profile" and (not is_ordered or _are_codes(measure.values))):
                grouping = typed
    is_background = question.role in {"profile", "text", "ignore"}
    return replace(grouping, formed_from=frozenset([question.title]), background=is_background)


def _are_codes(values: np.ndarray | None) -> bool:
    """Whether numbers only name groups. Course numbers do: unlike ages, they are few and lie far apart."""
    if values is None:
        return False
    given = values[~np.isnan(values)]
    distinct = np.unique(given)
    return len(distinct) > 1 and 5 * len(distinct) <= min(np.ptp(distinct), len(given))


def _natural(name: str) -> tuple[str, str]:
    """Sorts Class 2 before Class 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold()), name


def _typed(title: str, values: np.ndarray) -> Grouping:
    codes, distinct = pd.factorize(np.asarray(values, object))
    names = sorted(filter(None, distinct), key=_natural)
    labels = pd.Index(names, dtype=object).get_indexer(distinct)[codes]
    return replace(Grouping.from_labels(title, names, labels), nominal=True)


def _as_typed(survey: Survey, question: Question, answered: np.ndarray) -> Grouping:
    """A group for each distinct value in the rows that answered, with the periods among them first and in order."""
    grouping = _typed(question.title, known_classes(survey, question.title)).among(answered)
    grouping = grouping.select(np.flatnonzero(grouping.sizes))
    if len(grouping.names) > MOST_GROUPS:
        return grouping
    order = time_order(grouping.names, grouping.title, are_files=question == file_question(survey))
    undated = [group for group in range(len(grouping.names)) if group not in order]
    return replace(grouping.select(order + undated), periods=len(order), nominal=not order)


@stage()
def _file_parts(survey: Survey) -> dict[str, Grouping]:
    question = file_question(survey)
    if question is None:
        return {}
    files = _typed(question.title, survey.table[question.columns[0]].to_numpy())
    periods = [period for period in periods_of(files.names[:MOST_GROUPS]) if period]
    text_of = {period.when: period.text for period in periods}
    if len(periods) < len(files.names) or not 1 < len(text_of) < len(periods):
        return {}
    order = sorted(text_of)
    places = np.array([*(order.index(period.when) for period in periods), -1])
    by_period = Grouping.from_labels(FILE_PERIOD, [text_of[when] for when in order], places[files.labels])
    by_name = _typed(FILE_NAME, np.array([*(period.rest for period in periods), ""], object)[files.labels])
    return {
        grouping.title: replace(grouping, formed_from=frozenset([question.title]), background=True)
        for grouping in (replace(by_period, periods=len(order)), by_name)
    }
