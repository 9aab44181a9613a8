"""Carrying decisions over: to another reading of the same files, or to next term's file."""

import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import replace
from typing import TypeVar

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import key_of, tidy
from surveymix.reading.columns.roles import CHOSEN, columns_named, title_if_there
from surveymix.reading.files.opening import open_source
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source, Survey
from surveymix.study import faculty, themes
from surveymix.study.decisions import Decisions, RowDecisions
from surveymix.study.roster import Roster
from surveymix.study.study import OUT_OF_THE_MODEL, Study, corrections_in, digest_of

T = TypeVar("T")
LISTED = re.compile("[;,|\n]")  # between the ticked options of one cell


def read_again(study: Study, sources: Sequence[Source]) -> Study:
    """Return the study of the same files under another sheet, encoding, header row or name.

    A sheet keeps the header row that was chosen for it, so going back restores every decision.
    """
    before = study.original.sources
    chosen = {
        sheet: one.header_row for sheet, one in zip(_placed_sheets(before), before, strict=True) if one.header_row
    }
    header_rows = {**study.decisions.header_rows, **chosen}
    recalled = [header_rows.pop(sheet, None) for sheet in _placed_sheets(sources)]
    sources = [replace(one, header_row=one.header_row or row) for one, row in zip(sources, recalled, strict=True)]
    return carried_to(study, read_survey(sources)).decide(header_rows=header_rows)


def renamed(study: Study, sources: Sequence[Source]) -> Study:
    """Return the study with its files called as they are in `sources`, which have the same content."""
    own = study.original.sources
    if {(one.name, one.content) for one in own} == {(one.name, one.content) for one in sources}:
        return study
    names = {one.content: [other.name for other in sources if other.content == one.content] for one in sources}
    return read_again(study, [replace(one, name=names[one.content].pop(0)) for one in own])


def carried_to(study: Study, after: Survey) -> Study:
    """Return the study's decisions on another reading of its files."""
    before = study.original
    if after is before:
        return study
    decisions, (old_sheets, new_sheets) = _with_original_decisions(study), map(_sheets, (before.sources, after.sources))
    if old_sheets == new_sheets and before.table.shape[1] == after.table.shape[1]:
        decisions = _under_new_headers(_in_new_spelling(decisions, before, after), before, after)
    old_key, new_key = "/".join([*old_sheets, str(len(before))]), "/".join([*new_sheets, str(len(after))])
    return Study(after, decisions if old_key == new_key else _for_other_rows(decisions, old_key, new_key))


def afresh(study: Study) -> Study:
    """Return the files as a first upload would read them, with no decisions."""
    return Study(read_survey([type(source)(source.name, source.content) for source in study.original.sources]))


def next_term(study: Study, survey: Survey) -> Study:
    """Return the study's settings on other responses. Names, quotes, labels and the filter stay behind."""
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
        themes=themes.for_next_term(study),
        faculty=decisions.faculty if digest_of(survey.sources) == study.digest else faculty.for_next_term(study),
        coders=(),
        edits_aside={},
        samples=(),
        set_aside={},
        header_rows={},
    )


def _with_original_decisions(study: Study) -> Decisions:
    """Return the decisions with the roles and corrections given to `read_survey`, which reading again would lose."""
    chosen = [question for question in study.original.questions if str(question.reason) == str(CHOSEN)]
    roles = {header: question.role for question in chosen for header in question.columns}
    corrections = {**corrections_in(study.original), **study.decisions.corrections}
    return replace(study.decisions, roles={**roles, **study.decisions.roles}, corrections=corrections)


def _in_new_spelling(decisions: Decisions, before: Survey, after: Survey) -> Decisions:
    """Return the decisions with each answer that a correction or the filter names spelt as its cells are now."""
    if len(before) != len(after):
        return decisions

    def respelt(title: str, answers: Iterable[str]) -> tuple[str, ...]:
        spellings: dict[str, str] = {}
        for header in columns_named(before, title) if title_if_there(before, title) else ():
            for cells in set(
                zip(before.table[header], after.table.iloc[:, before.table.columns.get_loc(header)], strict=True)
            ):
                pairs = [cells, *zip(*map(LISTED.split, cells), strict=False)]
                spellings |= {key_of(old): tidy(new) for old, new in pairs if old != new}
        return tuple(spellings.get(key_of(answer), answer) for answer in answers)

    corrections = {
        title: replace(
            one,
            order=respelt(title, one.order),
            labels=dict(zip(respelt(title, one.labels), one.labels.values(), strict=True)),
            no_answer=one.no_answer and respelt(title, one.no_answer),
        )
        for title, one in decisions.corrections.items()
    }
    where = {title: respelt(title, answers) for title, answers in decisions.where.items()}
    return replace(decisions, corrections=corrections, where=where)


def _under_new_headers(decisions: Decisions, before: Survey, after: Survey) -> Decisions:
    """Return the decisions under the columns' new headers and titles. The columns must be in the same order."""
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


def _sheets(sources: Sequence[Source]) -> list[str]:
    """Return each file's sheet, or "" for the one that is read unless another is chosen."""
    return [_sheet(source) for source in sources]


def _placed_sheets(sources: Sequence[Source]) -> list[str]:
    return [f"{place}/{sheet}" for place, sheet in enumerate(_sheets(sources))]


@stage()
def _sheet(source: Source) -> str:
    return source.sheet if source.sheet and source.sheet != open_source(replace(source, sheet=None)).sheet else ""
