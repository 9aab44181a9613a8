"""Themes as files that may be handed on: a table, or a codebook for next term."""

from collections.abc import Sequence

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.features.filtering import in_words
from surveymix.language import _
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import check_filter
from surveymix.reports.sheets import csv_bytes, xlsx_bytes
from surveymix.study.study import Study
from surveymix.study.themes import questions_named
from surveymix.themes.codebooks import to_json
from surveymix.themes.records import Themes, tone_name


def check_suffix(suffix: str, n_sets: int) -> None:
    """Refuse a file that cannot be written, before any work is done."""
    if suffix.lower() not in {".xlsx", ".csv", ".json"}:
        raise SurveyError(
            _("Themes are written as .xlsx or .csv, or as a .json codebook, not as “{suffix}”.", suffix=suffix)
        )
    if suffix.lower() == ".json" and n_sets > 1:
        raise SurveyError(_("A codebook is for one set of themes. Name a question with --question, or add --together."))


def themes_file(study: Study, sets: Sequence[Themes], suffix: str) -> bytes:
    """Names are masked. A CSV file has the ranked table, and a workbook the sentences behind each count as well."""
    check_suffix(suffix, len(sets))
    survey = study.survey
    check_filter(survey)
    gate = gate_of(survey, study.decisions.masking)
    withheld = [
        one.name
        for one in survey.questions
        if gate.withholds(one) and any(one.title in themes.questions for themes in sets)
    ]
    if withheld:
        raise SurveyError(
            _("The answers to “{question}” are people's names, so they are not written out.", question=withheld[0])
        )
    if suffix.lower() == ".json":
        return to_json(sets[0].codebook, gate)
    tables, sentences = zip(
        *(_tables(themes, gate.text(questions_named(survey, themes)), gate) for themes in sets), strict=True
    )
    table = pd.concat(tables)
    if survey.filter:
        table[_("Responses")] = in_words(gate.through(dict(survey.filter.conditions)))
    if suffix.lower() == ".csv":
        return csv_bytes(table)
    return xlsx_bytes({_("Themes"): table, _("Sentences"): pd.concat(sentences)})


def _tables(themes: Themes, question: str, gate: Gate) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sentences carry no response's number, so that one person's answers cannot be pieced together."""
    names = [*gate.labels(theme.name for theme in themes.themes), _("Fits no theme")]
    rows, sentences = [], []
    for name, theme in zip(names, [*themes.themes, themes.unplaced], strict=True):
        first, second, *_unused = [*map(gate.text, theme.quotes), "", ""]
        tone = tone_name(theme.tone) if first else ""
        rows.append((question, name, theme.count, theme.base, theme.praise, theme.complaint, tone, first, second))
        own = themes.sentences_of(theme)
        sentences += [
            (question, name, tone_name(tone), gate.text(text))
            for tone, text in zip(own["tone"], own["sentence"], strict=True)
        ]
    counts = [_("People"), _("Out of"), _("Praise"), _("Complaint")]
    return (
        pd.DataFrame(
            rows, columns=[_("Question"), _("Theme"), *counts, _("Tone of the quotes"), _("Quote"), _("Second quote")]
        ),
        pd.DataFrame(sentences, columns=[_("Question"), _("Theme"), _("Tone"), _("Sentence")]),
    )
