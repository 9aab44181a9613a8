"""Carrying decisions over: to another reading of the same files, or to next term's file."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.columns.roles import CHOSEN, title_if_there
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source, Survey
from surveymix.study.decisions import Decisions, RowDecisions
from surveymix.study.roster import Roster
from surveymix.study.study import OUT_OF_THE_MODEL, Study, corrections_in
from surveymix.study.themes import for_next_term

T = TypeVar("T")


def read_again(study: Study, sources: Sequence[Source]) -> Study:
    """The same files under another sheet, encoding or header row. Going back restores every decision."""
    before, after = study.original, read_survey(sources)
    decisions = _with_original_decisions(study)
    if _sheets(before) == _sheets(after) and before.table.shape[1] == after.table.shape[1]:
        decisions = _under_new_headers(decisions, before, after)
    if _rows_key(before) != _rows_key(after):
        decisions = _for_other_rows(decisions, _rows_key(before), _rows_key(after))
    return Study(after, decisions)


def afresh(study: Study) -> Study:
    """The files as a first upload would read them, with no decisions."""
    return Study(read_survey([type(source)(source.name, source.content) for source in study.original.sources]))


def next_term(study: Study, survey: Survey) -> Study:
    """The study's settings on other responses. Names, quotes, labels and the filter belong to the old ones."""
    before, decisions = study.unfiltered, study.decisions
    roles = {
        header: role
        for header, role in before.roles.items()
        if header in survey.table and before.table[header].ne("").any()  # an empty column's role was no decision
    }
    if set(roles.values()) <= OUT_OF_THE_MODEL:
        raise SurveyError(
            _("This file has none of the project's questions. Choose a file from the same questionnaire.")
        )
    clustering = decisions.clustering
    if saved := study.standing_clusters:
        clustering = replace(clustering, n_clusters=saved.clustering.n_clusters)
    return Study(survey, decisions).decide(
        roles=roles,
        corrections=corrections_in(before),
        where={},
        known_column=title_if_there(survey, decisions.known_column),
        clustering=clustering,
        roster=Roster(),
        labelling=replace(
            decisions.labelling, column=title_if_there(survey, decisions.labelling.column), labels={}, at_random=()
        ),
        report=decisions.report.for_other_responses(),
        themes=for_next_term(study),
        set_aside={},
    )


def _with_original_decisions(study: Study) -> Decisions:
    """A project from the library has roles and corrections in its survey, which reading again would lose."""
    chosen = [question for question in study.original.questions if str(question.reason) == str(CHOSEN)]
    roles = {header: question.role for question in chosen for header in question.columns}
    corrections = {**corrections_in(study.original), **study.decisions.corrections}
    return replace(study.decisions, roles={**roles, **study.decisions.roles}, corrections=corrections)


def _under_new_headers(decisions: Decisions, before: Survey, after: Survey) -> Decisions:
    """The columns are the same ones, in the same order, so each decision follows its column."""
    headers = dict(zip(before.table.columns, after.table.columns, strict=True))
    new_titles = {question.columns: question.title for question in after.questions}
    titles = {
        question.title: new_titles.get(tuple(headers[header] for header in question.columns), question.title)
        for question in before.questions
    }

    def title(name: str | None) -> str | None:
        return titles.get(title_if_there(before, name) or "", name)

    return replace(
        decisions,
        roles=_renamed(decisions.roles, headers),
        corrections=_renamed(decisions.corrections, titles),
        where=_renamed(decisions.where, titles),
        known_column=title(decisions.known_column),
        labelling=replace(decisions.labelling, column=title(decisions.labelling.column)),
    )


def _renamed(entries: Mapping[str, T], names: Mapping[str, str]) -> dict[str, T]:
    return {names.get(name, name): value for name, value in entries.items()}


def _for_other_rows(decisions: Decisions, old_key: str, new_key: str) -> Decisions:
    labelling, set_aside = decisions.labelling, dict(decisions.set_aside)
    set_aside[old_key] = RowDecisions(decisions.roster, labelling.labels, labelling.at_random)
    back = set_aside.pop(new_key, RowDecisions())
    return replace(
        decisions,
        roster=back.roster,
        labelling=replace(labelling, labels=back.labels, at_random=back.at_random),
        set_aside={key: kept for key, kept in set_aside.items() if kept != RowDecisions()},
    )


def _sheets(survey: Survey) -> list[str]:
    return [source.sheet or "" for source in survey.sources]


def _rows_key(survey: Survey) -> str:
    return "/".join([*_sheets(survey), str(len(survey))])
