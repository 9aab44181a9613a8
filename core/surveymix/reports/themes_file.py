"""Themes as files that may be handed on: a table, or a codebook for next term."""

from collections.abc import Sequence

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.gate import Gate, gate_of
from surveymix.privacy.small_groups import check_filter
from surveymix.reading.filtering import in_words
from surveymix.reports.sheets import TABLES, table_file
from surveymix.study.project_file import write_project
from surveymix.study.review import check_not_names
from surveymix.study.saving import checked_suffix
from surveymix.study.study import Study
from surveymix.study.themes import questions_named
from surveymix.themes.codebooks import to_json
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme, tone_name


def check_suffix(suffix: str, n_sets: int) -> None:
    """Refuse a file that cannot be written, before any work is done."""
    if checked_suffix(suffix, (*TABLES, ".json", ".surveymix")) == ".json" and n_sets > 1:
        raise SurveyError(_("A codebook is for one set of themes. Name a question with --question, or add --together."))


def themes_file(study: Study, sets: Sequence[Themes], suffix: str) -> bytes:
    """Names are masked. A CSV file has the ranked table, and a workbook the sentences behind each count as well."""
    check_suffix(suffix, len(sets))
    if suffix.lower() == ".surveymix":
        return write_project(study)
    survey = study.survey
    check_filter(survey)
    gate = gate_of(survey, study.decisions.masking)
    for themes in sets:
        check_not_names(themes, gate)
    if suffix.lower() == ".json":
        return to_json(sets[0].codebook, gate)
    tables, sentences = zip(
        *(_tables(themes, gate.text(questions_named(survey, themes)), gate) for themes in sets), strict=True
    )
    table = pd.concat(tables)
    if survey.filter:
        table[_("Responses")] = in_words(gate.through(dict(survey.filter.conditions)))
    return table_file(suffix, {_("Themes"): table, _("Sentences"): pd.concat(sentences)})


def theme_row(theme: Theme, question: str, name: str) -> dict[str, object]:
    """Return a theme's counts by header, as every spreadsheet gives them."""
    return {
        _("Question"): question,
        _("Subject"): theme.subject,
        _("Theme"): name,
        _("People"): theme.count,
        _("Out of"): theme.base,
        _("Kind of count"): _("Checked") if theme.is_checked else _("Estimate"),
        _("Praise"): theme.praise,
        _("Complaint"): theme.complaint,
    }


def _tables(themes: Themes, question: str, gate: Gate) -> tuple[pd.DataFrame, pd.DataFrame]:
    """The sentences carry no response's number, so that one person's answers cannot be pieced together."""
    listed = [theme for theme in themes.themes if theme.count or not themes.survey.filter]
    names = [*gate.labels(theme.name for theme in listed), _("Fits no theme")]
    rows, sentences = [], []
    for name, theme in zip(names, [*listed, themes.unplaced], strict=True):
        own = themes.sentences_of(theme)[["tone", "sentence"]].to_numpy()
        first, second = [*(gate.text(text) for text in theme.quotes if gate.may_quote(text)), "", ""][:2]
        quotes = {
            _("Tone of the quotes"): first and tone_name(theme.tone),
            _("Quote"): first,
            _("Second quote"): second,
        }
        rows.append(theme_row(theme, question, name) | quotes)
        sentences += [(question, name, tone_name(tone), gate.text(text)) for tone, text in own if gate.may_quote(text)]
    return pd.DataFrame(rows), pd.DataFrame(sentences, columns=[_("Question"), _("Theme"), _("Tone"), _("Sentence")])
