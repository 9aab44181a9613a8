"""From a study to its comparisons, for the library, the command, the page and the report alike.

With `shareable`, a result keeps the rule on small groups and has passed the gate.
"""

import re
from dataclasses import replace
from typing import NamedTuple

import numpy as np

from surveymix.cache import stage
from surveymix.comparison.counting import Tally, tally
from surveymix.comparison.drivers import Drivers, find_drivers
from surveymix.comparison.findings import Difference
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.groups import Comparison, compare_groups, masked_comparison
from surveymix.comparison.measures import Measure, Subject, survey_measures
from surveymix.comparison.pairs import can_pair, compare_pairs, suggest_pairs
from surveymix.comparison.periods import WORDS, word
from surveymix.comparison.significance import ALPHA
from surveymix.comparison.sources import column_grouping, grouping_by, is_column, suggested_grouping, time_column
from surveymix.comparison.theme_measures import theme_grouping, theme_measures
from surveymix.errors import SurveyError
from surveymix.facts.sharing import Sharing
from surveymix.language import _, current_language
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import FEW, check_filter
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.study import Study
from surveymix.study.themes import open_questions, themes_in
from surveymix.themes.records import Themes


class Timeline(NamedTuple):
    """One question in each group, period by period."""

    periods: tuple[str, ...]
    tallies: list[Tally]  # for each group, with a row for each period, and everyone as its `everyone`


def column_of(study: Study) -> str | None:
    """Return the column to compare by: the user's, if this survey has it, or else the suggested one."""
    choices = study.decisions.compare
    if choices.source == "question" and choices.by and is_column(study.survey, choices.by):
        return choices.by
    return suggested_grouping(study.survey)


def comparing_by(study: Study, column: str) -> Study:
    """Return the study with its groups taken from this column."""
    return study.decide(compare=replace(study.decisions.compare, by=column, source="question"))


def has_groups(study: Study) -> bool:
    """Return whether the user has chosen groups, or the survey suggests some."""
    return study.decisions.compare.source != "question" or bool(column_of(study))


def grouping_of(study: Study, *, shareable: bool = False, progress: Progress = unwatched) -> Grouping:
    """Return the groups that the user chose, or the suggested ones."""
    choices = study.decisions.compare
    if choices.source == "clusters":
        return _cluster_grouping(study, progress)
    if choices.source == "theme" and (found := theme_known_as(study, choices.by, progress)):
        themes, key = found
        return replace(theme_grouping(study.survey, themes, key), id=key)
    if column := column_of(study):
        return grouping_by(study.survey, column, shareable=shareable)
    raise SurveyError(_("No column divides these responses into groups. Name one to compare by, or load two files."))


def comparison_of(
    study: Study, *, themes: bool = True, shareable: bool = False, pairwise: bool = True, progress: Progress = unwatched
) -> Comparison:
    """Return every question, and with `themes` every theme, across the chosen groups.

    Without `pairwise`, even a few conditions are each set against the rest, as a report on one of them needs.
    """
    grouping = grouping_of(study, shareable=shareable, progress=progress)
    if not pairwise:
        grouping = replace(grouping, pairwise=False)
    return _finished(study, grouping, measures_of(study, themes, shareable, progress), shareable)


def history_of(study: Study, grouping: Grouping, group: int, *, themes: bool = True) -> Comparison | None:
    """Return one group, period by period. None if it has fewer than two periods."""
    periods = _periods(study, grouping)
    if periods is None:
        return None
    own = _within(periods, grouping, group)
    return _finished(study, own, measures_of(study, themes), False) if own.periods > 1 else None


@stage(2)
def falls_of(study: Study, grouping: Grouping) -> dict[str, Difference]:
    """Return by group its largest fall in a rating over time, if that is clear after correcting for all the groups."""
    ratings = [one for one in survey_measures(study.survey) if one.subject.has_good_end]
    periods = _periods(study, grouping)
    own = {name: _within(periods, grouping, at) for at, name in enumerate(grouping.names) if periods}
    changes = {name: compare_groups(one, ratings).clear for name, one in own.items() if one.periods > 1}
    return {
        name: one
        for name, clear in changes.items()
        for one in reversed(clear)  # so that the largest is kept
        if one.contrast in {"change", "trend"} and not one.is_better and one.adjusted_p * len(changes) <= ALPHA
    }


def timeline_of(study: Study, grouping: Grouping, subject: Subject) -> Timeline | None:
    """Return one question by group and period, for the user's own screen. None unless some group has two periods."""
    periods = _periods(study, grouping)
    if periods is None or subject.title == periods.title:
        return None
    measure = next(one for one in measures_of(study, subject.kind == "theme") if one.subject == subject)
    dated = periods.select(range(periods.periods))
    everyone, groups = tally(dated, measure).everyone, range(len(grouping.names))
    tallies = [replace(tally(dated.among(grouping.rows(group)), measure), pooled=everyone) for group in groups]
    return Timeline(dated.names, tallies) if any(np.count_nonzero(one.bases) > 1 for one in tallies) else None


def pairs_of(study: Study) -> tuple[tuple[str, str], ...]:
    """Return the user's pairs of before and after that fit this survey, or else the suggested ones."""
    measures, chosen = survey_measures(study.survey), study.decisions.compare.pairs
    return suggest_pairs(measures) if chosen is None else tuple(pair for pair in chosen if can_pair(measures, pair))


def asked_before(study: Study) -> set[str]:
    """Return the titles of the first half of a survey with a before and an after. They cannot say how it went."""
    if not (pairs := pairs_of(study)):
        return set()
    marked = re.compile(word(WORDS["stages"]["before"]), re.IGNORECASE)
    titles = {question.title for question in study.survey.questions if marked.search(question.title)}
    return (titles | {before for before, _after in pairs}) - {after for _before, after in pairs}


def changes_of(study: Study, *, shareable: bool = False) -> Comparison | None:
    """Return the comparison of after with before, within the same people, or None without pairs."""
    if not (pairs := pairs_of(study)):
        return None
    found = compare_pairs(survey_measures(study.survey), pairs, least=FEW if shareable else 1)
    return masked_comparison(found, _gate(study)) if shareable else found


def overall_of(study: Study) -> str | None:
    """Return the title of the overall rating: the user's choice, or else the suggested one."""
    measures, chosen = survey_measures(study.survey), study.decisions.compare.overall
    if any(one.subject.is_scored and one.subject.title == chosen for one in measures):
        return chosen
    return study.survey.overall.title if study.survey.overall else None


def drivers_of(
    study: Study, *, themes: bool = True, shareable: bool = False, progress: Progress = unwatched
) -> Drivers | None:
    """Return what goes with the overall rating. None without one."""
    if not (overall := overall_of(study)):
        return None
    found = _drivers(study.survey, measures_of(study, themes, False, progress), overall)
    return _gate(study).through(found) if shareable else found


def measures_of(
    study: Study, themes: bool = True, shareable: bool = False, progress: Progress = unwatched
) -> tuple[Measure, ...]:
    """Return the fixed-choice questions and the themes. To be shared, none whose answers are people."""
    survey = study.survey
    measures = survey_measures(survey, shareable=True) if shareable else survey_measures(survey)
    for pool in themes_in(study, progress, whole=True) if themes else ():
        measures += theme_measures(survey, pool)
    sharing = Sharing(survey, gate_of(survey, study.decisions.masking) if shareable else None)
    return tuple(one for one in measures if sharing.may_count(*one.sources))


def theme_known_as(study: Study, name: str | None, progress: Progress = unwatched) -> tuple[Themes, str] | None:
    """Return the pool and the id of the theme with this id or name, if there is one."""
    pools = themes_in(study, progress, whole=True)
    return next(((pool, one.id) for pool in pools for one in pool.themes if name in {one.id, one.name}), None)


def _cluster_grouping(study: Study, progress: Progress) -> Grouping:
    from surveymix.study.clusters import clusters_of  # slow to import

    found = clusters_of(study, progress)
    names = [f"{number}. {name}" for number, name in zip(found.numbers, found.names(), strict=True)]
    modelled = [one.title for one in study.survey.questions if one.role not in {"profile", "ignore"}]
    return Grouping.from_labels(_("Clusters"), names, found.labels, modelled).select(np.argsort(found.numbers))


def _periods(study: Study, grouping: Grouping) -> Grouping | None:
    column = None if grouping.periods else time_column(study.survey)
    return column_grouping(study.survey, column) if column else None


@stage(8)
def _within(periods: Grouping, grouping: Grouping, group: int) -> Grouping:
    own = periods.among(grouping.rows(group))
    return replace(own.select(np.flatnonzero(own.sizes)), formed_from=own.formed_from | grouping.formed_from)


def _finished(study: Study, grouping: Grouping, measures: tuple[Measure, ...], shareable: bool) -> Comparison:
    others = tuple(one for one in measures if one.subject.kind == "theme" or one.subject.title != grouping.title)
    lacks_themes = bool(open_questions(study.survey)) and all(one.subject.kind != "theme" for one in measures)
    found = _compared(grouping, others, shareable, lacks_themes, current_language.get())
    return masked_comparison(found, _gate(study)) if shareable else found


@stage(4)
def _compared(
    grouping: Grouping, measures: tuple[Measure, ...], shareable: bool, lacks_themes: bool, language: str
) -> Comparison:
    return compare_groups(grouping, measures, shareable=shareable, themes_elsewhere=lacks_themes)


@stage(2)
def _drivers(survey: Survey, measures: tuple[Measure, ...], overall: str) -> Drivers:
    return find_drivers(measures, overall)


def _gate(study: Study) -> Gate:
    check_filter(study.survey)
    return gate_of(study.survey, study.decisions.masking)
