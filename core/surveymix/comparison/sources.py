"""The groupings that a survey's own columns offer."""

import re
from dataclasses import replace

import numpy as np
import pandas as pd
import scipy.sparse as sp
from scipy import special

from surveymix.cache import stage
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import question_measure, survey_measures
from surveymix.comparison.periods import WORDS, periods_of, says_time, time_order
from surveymix.comparison.significance import ranks_of, ratio
from surveymix.errors import SurveyError
from surveymix.features.choices import code_question, known_classes
from surveymix.language import _
from surveymix.privacy.small_groups import FEW, is_protected, is_small, pooled_question
from surveymix.reading.columns.roles import title_if_there, title_of
from surveymix.reading.read import file_question
from surveymix.reading.survey import Question, Survey
from surveymix.wording import quoted

MOST_GROUPS = 1000
UNIT = re.compile(WORDS["unit_title"], re.IGNORECASE)
CONDITION = re.compile(WORDS["condition_title"], re.IGNORECASE)
BEYOND_DOUBT = 0.001  # to promote a grouping; so strict that choosing among them adds next to no false findings
# Files named for a course and a term, such as "CS101 Fall 2023.csv", can be grouped by either part.
FILE_PERIOD, FILE_NAME = "File (period)", "File (name)"


def grouping_by(survey: Survey, by: str, *, shareable: bool = False) -> Grouping:
    """Return the groups that a column makes, with periods in order of time. To be shared, small groups are pooled."""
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
    """Return a column's groups, however many there are. Names and order are those of the whole survey."""
    if survey.filter:
        whole = column_grouping(survey.whole, by)
        grouping = replace(whole, members=whole.members[:, survey.rows])
    elif by in (parts := _file_parts(survey)):
        grouping = parts[by]
    else:
        title = title_of(survey, by)
        grouping = _question_grouping(survey, next(one for one in survey.questions if one.title == title))
    return grouping.select(np.flatnonzero(grouping.sizes))


def typed_grouping(survey: Survey, by: str) -> Grouping:
    """Return a group for each value as typed, with no rare ones joined and no numbers binned."""
    if by in _file_parts(survey.whole):
        return column_grouping(survey, by)
    title = title_of(survey, by)
    return _typed(title, known_classes(survey.whole, title)[survey.rows])


def course_column(survey: Survey) -> str | None:
    """Return the column titled as a course that tells the most courses apart, or else the files."""
    titles = [one.title for one in survey.questions if UNIT.fullmatch(one.title) and one.role != "rating"]
    sizes = {title: len(typed_grouping(survey, title).names) for title in titles}
    question = file_question(survey.whole)
    files = FILE_NAME if _file_parts(survey.whole) else question.title if question else None
    return max(sizes, key=sizes.__getitem__) if max(sizes.values(), default=0) > 1 else files


def is_column(survey: Survey, name: str) -> bool:
    return name in _file_parts(survey.whole) or title_if_there(survey, name) is not None


@stage()
def offered_groupings(survey: Survey) -> tuple[str, ...]:
    """Return the columns to compare by, the likeliest first: files, profile questions, then other fixed choices."""
    others = [one.title for one in survey.questions if one.role not in {"text", "ignore"} and not _describes(one)]
    return tuple(dict.fromkeys([*_background_columns(survey), *others]))


def suggested_grouping(survey: Survey) -> str | None:
    """Return the files, else an experiment's conditions, else the course, else the profile that ratings follow."""
    return next((by for by in _background_columns(survey) if not _is_mostly_blank(column_grouping(survey, by))), None)


def time_column(survey: Survey) -> str | None:
    """Return the column that puts the responses in the most periods, if any has two."""
    periods = {title: column_grouping(survey, title).periods for title in _background_columns(survey)}
    return max(periods, key=periods.__getitem__) if max(periods.values(), default=0) > 1 else None


@stage()
def _background_columns(survey: Survey) -> tuple[str, ...]:
    files = file_question(survey.whole)
    first = [*_file_parts(survey.whole), files.title] if files else []
    conditions = [one.title for one in survey.questions if _is_assigned(survey, one)]
    titles = dict.fromkeys([*first, *(one.title for one in survey.questions if _describes(one)), *conditions])
    groupings = {title: one for title in titles if _is_usable(one := column_grouping(survey, title))}

    def rank(title: str) -> tuple[bool, int, float]:
        grouping = groupings[title]
        share = 0 if title in first or grouping.periods or len(groupings) < 2 else _explained(survey, grouping)
        tier = 0 if title in first else 1 if share and title in conditions else 2 if UNIT.fullmatch(title) else 3
        return _is_mostly_blank(grouping), tier, -share

    return tuple(sorted(groupings, key=rank))


def _is_assigned(survey: Survey, question: Question) -> bool:
    """Return whether a column reads as an experiment's conditions: titled so, with everyone in a few groups."""
    if question.role in {"text", "ignore", "multi"} or not CONDITION.fullmatch(question.title.replace("_", " ")):
        return False
    sizes = column_grouping(survey.whole, question.title).sizes
    return 1 < len(sizes) <= 8 and sizes.sum() >= 0.95 * len(survey.whole) and 3 * sizes.min() >= max(sizes.max(), FEW)


def _explained(survey: Survey, grouping: Grouping) -> float:
    """Return the largest share of any rating's variance between the groups (ε²), or 0 if it could be chance."""
    scored = [one for one in survey_measures(survey) if one.subject.is_scored and not one.subject.background]
    columns = [one.values for one in scored if one.subject.title != grouping.title and one.values is not None]
    if not columns or grouping.overlaps:
        return 0
    ranks = ranks_of(np.column_stack(columns))
    n, sums, squares = (grouping.total(np.nan_to_num(part)) for part in (ranks * 0 + 1, ranks, ranks**2))
    centre = ratio(sums[-1] ** 2, n[-1])
    share = ratio(np.nansum(ratio(sums[:-1] ** 2, n[:-1]), axis=0) - centre, squares[-1] - centre)
    degrees = np.count_nonzero(n[:-1], axis=0) - 1
    is_real = special.chdtrc(degrees, share * (n[-1] - 1)) * len(columns) < BEYOND_DOUBT  # Kruskal and Wallis
    return float((share - ratio(degrees, n[-1] - 1))[is_real].max(initial=0))


def _is_mostly_blank(grouping: Grouping) -> bool:
    return bool(grouping.covered.mean() < 0.5)


def _describes(question: Question) -> bool:
    """Return whether a question says where a response came from, as a profile, a course or a term does."""
    is_named_so = bool(UNIT.fullmatch(question.title)) or says_time(question.title)
    return question.role == "profile" or (question.role == "choice" and is_named_so)


def _as_in_totals(survey: Survey, grouping: Grouping) -> Grouping:
    """Pool a profile's groups just as its totals are pooled, or one could be subtracted from the other."""
    question = next((one for one in survey.questions if one.title == grouping.title and is_protected(one)), None)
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
    periods, ordered = (int((places < count).sum()) for count in (grouping.periods, grouping.ordered))
    return replace(joined.select(np.argsort(places, kind="stable")), periods=periods, ordered=ordered)


def _is_usable(grouping: Grouping) -> bool:
    n_groups = len(grouping.names)
    return 2 <= n_groups <= MOST_GROUPS and (grouping.overlaps or n_groups <= max(2, grouping.covered.sum() / 2))


def _question_grouping(survey: Survey, question: Question) -> Grouping:
    """Return a group for each value as typed, except that lists are split, scales ordered and numbers binned."""
    if question.role in {"text", "ignore"}:
        grouping = _as_typed(survey, question, np.arange(len(survey)))
    else:
        measure = question_measure(code_question(survey, question).as_ordered())
        is_ordered = measure.subject.is_scored
        members = sp.csr_array(measure.chosen.T, dtype=float)
        grouping = Grouping(question.title, measure.options, members, nominal=not is_ordered)
        if is_ordered and not CONDITION.fullmatch(question.title):
            grouping = replace(grouping, ordered=len(measure.options))
        if not is_ordered:
            grouping = grouping.select(
                sorted(range(len(measure.options)), key=lambda at: _natural(measure.options[at]))
            )
        if measure.subject.kind != "multi" and question.role != "rating":
            typed = _as_typed(survey, question, np.flatnonzero(measure.base))
            # The coding pools rare answers, but a seminar of one is still a course.
            if typed.periods or (question.role == "profile" and (not is_ordered or _are_codes(measure.values))):
                grouping = typed
    # Of departments or courses, a reader asks which one stands out. Of conditions, she asks about each pair.
    are_conditions = CONDITION.fullmatch(question.title.replace("_", " ")) or not _describes(question)
    pairwise = bool(are_conditions) and not (grouping.periods or grouping.ordered or grouping.overlaps)
    grouping = replace(grouping, name=question.name, is_personal=question.is_personal, pairwise=pairwise)
    return replace(grouping, formed_from=frozenset([question.title]), background=True)


def _are_codes(values: np.ndarray | None) -> bool:
    """Return whether numbers only name groups. Course numbers do: unlike ages, they are few and lie far apart."""
    if values is None:
        return False
    given = values[~np.isnan(values)]
    distinct = np.unique(given)
    return len(distinct) > 1 and 5 * len(distinct) <= min(np.ptp(distinct), len(given))


def _natural(name: str) -> tuple[str, str]:
    """Return a key that sorts Class 2 before Class 10."""
    return re.sub(r"\d+", lambda number: number[0].zfill(12), name.casefold()), name


def _typed(title: str, values: np.ndarray) -> Grouping:
    codes, distinct = pd.factorize(np.asarray(values, object))
    names = sorted(filter(None, distinct), key=_natural)
    labels = pd.Index(names, dtype=object).get_indexer(distinct)[codes]
    return replace(Grouping.from_labels(title, names, labels), nominal=True)


def _as_typed(survey: Survey, question: Question, answered: np.ndarray) -> Grouping:
    """Return a group for each distinct value in the rows that answered, with any periods first and in order."""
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
