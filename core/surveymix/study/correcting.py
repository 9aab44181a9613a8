"""Corrections to a study: answers to its doubts, and a filter that follows any correction."""

from dataclasses import replace

from surveymix.errors import SurveyError
from surveymix.reading.columns.roles import columns_named, title_if_there
from surveymix.reading.doubts import Answer
from surveymix.study.carrying import read_again
from surveymix.study.study import Study


def answered(study: Study, answer: Answer) -> Study:
    """Return the study with one doubt settled."""
    if answer.settings:
        return read_again(study, [replace(source, **answer.settings) for source in study.original.sources])
    present = {question.title: question.correction for question in study.unfiltered.questions}
    changed = {title: replace(present[title], **fields) for title, fields in answer.corrections.items()}
    return study.decide(corrections={**study.decisions.corrections, **changed})


def keeping_filter(before: Study, after: Study) -> Study:
    """Return `after`, a corrected `before`, with a filter that it can meet.

    A condition on an option that the correction renamed takes the answers as typed. One that nobody meets is dropped.
    """
    where = after.decisions.where
    for title in where:
        typed: tuple[str, ...] = ()
        if title in before.decisions.where and title_if_there(before.unfiltered, title):
            kept = before.unfiltered.where({title: before.decisions.where[title]})
            typed = tuple(kept.table[columns_named(kept, title)[0]].unique())
        if not _is_met(after, {title: where[title]}):
            where = {**where, title: typed if _is_met(after, {title: typed}) else ()}
    where = {title: values for title, values in where.items() if values}
    return after.decide(where=where if _is_met(after, where) else {})


def _is_met(study: Study, where: dict[str, tuple[str, ...]]) -> bool:
    try:
        return len(study.decide(where=where).survey) > 0
    except SurveyError:
        return False
