"""A comparison as a spreadsheet that may be handed on."""

import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.comparisons import summary
from surveymix.narrative.difference_tables import differences_frame, drivers_frame, tallies_frame
from surveymix.reports.sections.summary import responses
from surveymix.reports.sheets import csv_bytes, xlsx_bytes
from surveymix.study.comparing import changes_of, comparison_of, drivers_of, has_groups
from surveymix.study.reporting import Results
from surveymix.study.study import Study


def comparison_file(study: Study, suffix: str, *, themes: bool = True) -> bytes:
    """Return a workbook of every table, or a CSV file of the means and shares, masked and with no small group."""
    if suffix.lower() not in {".xlsx", ".csv"}:
        raise SurveyError(_("A comparison is written as .xlsx or .csv, not as “{suffix}”.", suffix=suffix))
    changes = changes_of(study, shareable=True)
    groups = comparison_of(study, themes=themes, shareable=True) if has_groups(study) or not changes else None
    found = [one for one in (groups, changes) if one]
    table = pd.concat([tallies_frame(one) for one in found]).round(4)
    results = Results(study)
    size = results.gate.text(responses(results))
    if suffix.lower() == ".csv":
        return csv_bytes(table.assign(responses=size) if study.survey.filter else table)

    lines = [size, *(line for one in found for line in ["", one.title or _("Before and after"), *summary(one)])]
    sheets = {
        _("Summary"): pd.DataFrame({_("Summary"): lines}),
        _("Means and shares"): table,
        _("Clear differences"): differences_frame(difference for one in found for difference in one.clear),
        _("May be chance"): differences_frame(difference for one in found for difference in one.possible),
    }
    if drivers := drivers_of(study, themes=themes, shareable=True):
        sheets[_("With the overall rating")] = drivers_frame(drivers)
    return xlsx_bytes({name: sheet for name, sheet in sheets.items() if len(sheet)})
