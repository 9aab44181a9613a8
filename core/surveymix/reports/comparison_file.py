"""A comparison as a spreadsheet that may be handed on."""

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.difference_tables import differences_frame, drivers_frame, tallies_frame
from surveymix.narrative.differences import summary
from surveymix.privacy.gate import gate_of
from surveymix.reading.filtering import in_words
from surveymix.reports.sheets import csv_bytes, xlsx_bytes
from surveymix.study.comparing import changes_of, comparison_of, drivers_of, has_groups
from surveymix.study.study import Study


def comparison_file(study: Study, suffix: str, *, themes: bool = True) -> bytes:
    """Names are masked and small groups held back. A workbook has every table, and a CSV file the means and shares."""
    if suffix.lower() not in {".xlsx", ".csv"}:
        raise SurveyError(_("A comparison is written as .xlsx or .csv, not as “{suffix}”.", suffix=suffix))
    changes = changes_of(study, shareable=True)
    groups = comparison_of(study, themes=themes, shareable=True) if has_groups(study) or not changes else None
    found = [one for one in (groups, changes) if one]
    table = pd.concat([tallies_frame(one) for one in found]).round(4)
    if suffix.lower() == ".csv":
        return csv_bytes(table.assign(responses=_responses(study)) if study.survey.filter else table)

    lines = [
        _responses(study),
        *(line for one in found for line in ["", one.title or _("Before and after"), *summary(one)]),
    ]
    sheets = {
        _("Summary"): pd.DataFrame({_("Summary"): lines}),
        _("Means and shares"): table,
        _("Clear differences"): differences_frame(difference for one in found for difference in one.clear),
        _("May be chance"): differences_frame(difference for one in found for difference in one.possible),
        _("With the overall rating"): drivers_frame(drivers_of(study, themes=themes, shareable=True)),
    }
    return xlsx_bytes({name: sheet for name, sheet in sheets.items() if len(sheet)})


def _responses(study: Study) -> str:
    survey = study.survey
    if not survey.filter:
        return _("{count:,} responses", count=len(survey))
    conditions = gate_of(survey, study.decisions.masking).through(dict(survey.filter.conditions))
    size = _("{count:,} of {total:,} responses", count=len(survey), total=len(survey.whole))
    return size + _(" ({text})", text=in_words(conditions))
