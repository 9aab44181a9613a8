"""From a command's files and options to a study. What the options say wins over what a project holds."""

import re
import sys
from argparse import Namespace
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.roles import columns_named, title_if_there, title_of, with_corrections, with_roles
from surveymix.reading.doubts import doubts_of
from surveymix.reading.survey import Survey
from surveymix.study.correcting import answered, keeping_filter
from surveymix.study.study import Study
from surveymix_dashboard.commands.console import get_ready, one_line
from surveymix_dashboard.opening import is_project, open_files, synonym_groups

EXAMPLES = {
    "short_name": "--short-name Q3=Pace",
    "order": "--order Q3=Low,Medium,High",
    "labels": "--labels Q3=1:Poor,2:Fair,3:Good",
    "no_answer": "--no-answer Q3=8,9",
    "best": "--best Q3=low",
}


def study_from(arguments: Namespace) -> Study:
    if arguments.settings and not is_project(arguments.settings):
        raise SurveyError(_("--settings takes a .surveymix file. Save one on the Export page, or with --out."))
    files = [*arguments.files, *filter(None, [arguments.settings])]
    study = open_files(files, **given(arguments, "sheet", "encoding", "delimiter", "header_row"))
    if arguments.command not in {None, "columns"} and "text" in study.original.roles.values():
        get_ready()
    study = keeping_filter(study, _answered(_corrected(study, arguments), arguments.answer))
    words, masking = study.decisions.words, study.decisions.masking
    return study.decide(
        words=WordLists(
            (*words.drop, *arguments.drop),
            (*words.phrases, *arguments.phrase),
            (*words.synonyms, *synonym_groups(arguments.synonyms)),
        ),
        masking=replace(
            masking, hidden=(*masking.hidden, *arguments.mask), released=(*masking.released, *arguments.release)
        ),
        where={**study.decisions.where, **_conditions(arguments.where, study.unfiltered)},
    )


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of the named options that the user gave."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


def _answered(study: Study, options: Sequence[tuple[str, str]]) -> Study:
    """Return the study with the doubts that the options answer settled, and print those that stay open."""
    waiting = list(options)
    while True:
        doubts = doubts_of(study.unfiltered)
        answers = {(doubt.key, answer.value): answer for doubt in doubts for answer in doubt.answers}
        if not (option := next(filter(answers.__contains__, waiting), None)):
            break
        waiting.remove(option)
        study = answered(study, answers[option])
    for key, value in waiting:  # not an error, so that one command serves every term's file
        print(_("--answer {key}={value} answers no question about this file.", key=key, value=value), file=sys.stderr)
    for doubt in doubts:
        ways = [f"  --answer {doubt.key}={answer.value}  {answer.label}" for answer in doubt.answers]
        print(one_line(doubt.question), *ways, sep="\n", file=sys.stderr)
    return study


def _corrected(study: Study, arguments: Namespace) -> Study:
    """The study with the roles and corrections of the options. An option replaces only its own part of a correction."""
    survey = study.unfiltered
    present = {question.title: question.correction for question in survey.questions}
    changed: dict[str, Correction] = {}
    for option, (part, parse) in CORRECTIONS.items():
        for text in getattr(arguments, option):
            titles, value = _questions_and_value(text, survey, option)
            for title in titles:
                changed[title] = replace(changed.get(title, present[title]), **{part: parse(value)})
    if not changed:
        return study.with_roles(dict(arguments.role))
    checked = with_roles(with_corrections(survey, changed), dict(arguments.role)).roles
    roles = {header: checked[header] for name, _role in arguments.role for header in columns_named(survey, name)}
    decisions = study.decisions
    return study.decide(roles={**decisions.roles, **roles}, corrections={**decisions.corrections, **changed})


def _questions_and_value(text: str, survey: Survey, option: str) -> tuple[list[str], str]:
    """A header and a value may both hold a =, so each is tried until a column stands before it."""
    splits = [(text[: sign.start()].strip(), text[sign.end() :].strip()) for sign in re.finditer("=", text)]
    if not splits:
        raise SurveyError(_("Join a column and a value with =, as in {example}.", example=EXAMPLES[option]))
    for name, value in splits:
        if title := title_if_there(survey, name):
            return [title], value
        pattern = re.compile(".*".join(map(re.escape, name.split("*"))), re.IGNORECASE)
        fixed = (question for question in survey.questions if question.role not in {"text", "ignore"})
        if titles := [question.title for question in fixed if pattern.fullmatch(question.title)]:
            return titles, value
    return [title_of(survey, splits[0][0])], splits[0][1]


def _answers(text: str) -> list[str]:
    return text.split("|") if "|" in text else re.split("[,，]", text)


def _labels(text: str) -> dict[str, str]:
    pairs = [re.split("[:：]", entry, maxsplit=1) for entry in _answers(text) if entry.strip()]
    if any(len(pair) < 2 for pair in pairs):
        raise SurveyError(
            _("Join each answer and its label with a colon, as in {example}.", example=EXAMPLES["labels"])
        )
    return {pair[0]: pair[1] for pair in pairs}


# For each option, the part of a correction that it sets and how its value is read.
CORRECTIONS: dict[str, tuple[str, Callable[[str], Any]]] = {
    "short_name": ("name", str),
    "order": ("order", _answers),
    "labels": ("labels", _labels),
    "no_answer": ("no_answer", _answers),
    "best": ("best", str.lower),
}


def _conditions(options: Sequence[str], survey: Survey) -> dict[str, tuple[str, ...]]:
    """A header and a value may both hold a =, so each sign is tried until a column stands before it."""
    conditions: dict[str, tuple[str, ...]] = {}
    for option in options:
        signs = list(re.finditer("[<>]=?|=", option))
        if not signs:
            raise SurveyError(_("Join a column and a value with =, as in --where Course=CS101."))
        sign = next((sign for sign in signs if title_if_there(survey, option[: sign.start()].strip())), signs[0])
        title = title_of(survey, option[: sign.start()].strip())
        conditions[title] = (*conditions.get(title, ()), option[sign.start() :].removeprefix("=").strip())
    return conditions
