"""From a command's files and options to a study. What the options say wins over what a project holds."""

import re
from argparse import Namespace
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _
from surveymix.reading.columns.roles import title_if_there, title_of
from surveymix.reading.survey import Survey
from surveymix.study.study import Study
from surveymix_dashboard.opening import is_project, open_files, synonym_groups


def study_from(arguments: Namespace) -> Study:
    if arguments.settings and not is_project(arguments.settings):
        raise SurveyError(_("--settings takes a .surveymix file. Save one on the Export page, or with --out."))
    files = [*arguments.files, *filter(None, [arguments.settings])]
    study = open_files(files, **given(arguments, "sheet", "encoding", "delimiter", "header_row"))
    study = study.with_roles(dict(arguments.role))
    words, masking = study.decisions.words, study.decisions.masking
    return study.decide(
        words=WordLists(
            (*words.drop, *arguments.drop),
            (*words.phrases, *arguments.phrase),
            (*words.synonyms, *synonym_groups(arguments.synonyms)),
        ),
        masking=replace(masking, hidden=(*masking.hidden, *arguments.mask)),
        where={**study.decisions.where, **_conditions(arguments.where, study.unfiltered)},
    )


def given(arguments: Namespace, *names: str) -> dict[str, Any]:
    """Those of the named options that the user gave."""
    return {name: value for name in names if (value := getattr(arguments, name)) is not None}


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
