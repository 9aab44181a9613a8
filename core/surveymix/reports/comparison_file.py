"""A comparison as a spreadsheet that may be handed on."""

import pandas as pd

from surveymix.language import Message, _
from surveymix.narrative.comparisons import summary
from surveymix.narrative.difference_tables import differences_frame, drivers_frame, tallies_frame
from surveymix.reports.comparison_charts import estimates_note
from surveymix.reports.sections.summary import responses
from surveymix.reports.sheets import TABLES, csv_bytes, xlsx_bytes
from surveymix.study.comparing import changes_of, comparison_of, drivers_of, has_groups
from surveymix.study.reporting import Results
from surveymix.study.saving import checked_suffix
from surveymix.study.study import Study

HEADERS = {
    "question": Message("Question"),
    "option": Message("Answer"),
    "tone": Message("Tone"),
    "group": Message("Group"),
    "n": Message("Answered"),
    "count": Message("People"),
    "value": Message("Mean or share"),
    "other": Message("Set against"),
    "other_value": Message("Their mean or share"),
    "other_n": Message("Their answers"),
    "gap": Message("Gap"),
    "correlation": Message("Correlation"),
    "low": Message("95% interval, from"),
    "high": Message("95% interval, to"),
    "effect": Message("Effect size"),
    "p": Message("p-value"),
    "adjusted_p": Message("Corrected p-value"),
    "sentence": Message("Finding"),
}


def comparison_file(study: Study, suffix: str, *, themes: bool = True) -> bytes:
    """Return a workbook of every table, or a CSV file of the means and shares, masked and with no small group."""
    changes = changes_of(study, shareable=True)
    groups = comparison_of(study, themes=themes, shareable=True) if has_groups(study) or not changes else None
    found = [one for one in (groups, changes) if one]
    table = pd.concat([tallies_frame(one) for one in found]).round(4)
    results = Results(study)
    size = results.gate.text(responses(results))
    if checked_suffix(suffix, TABLES) == ".csv":
        return csv_bytes(table.assign(responses=size) if study.survey.filter else table)

    lines = [size, *(line for one in found for line in ["", one.title or _("Before and after"), *summary(one)])]
    sheets = {
        _("Means and shares"): table,
        _("Clear differences"): differences_frame(difference for one in found for difference in one.clear),
        _("May be chance"): differences_frame(difference for one in found for difference in one.possible),
    }
    if drivers := drivers_of(study, themes=themes, shareable=True):
        sheets[_("With the overall rating")] = drivers_frame(drivers)
    first = {_("Summary"): pd.DataFrame({_("Summary"): [*lines, estimates_note(*found)]})}
    return xlsx_bytes(first | {name: for_readers(sheet) for name, sheet in sheets.items()})


def for_readers(table: pd.DataFrame) -> pd.DataFrame:
    """Return one of the library's comparison tables in the current language. Its sentence tells the contrast."""
    words = {"tone": {"praise": _("Praise"), "complaint": _("Complaint")}, "other": {"": _("Everyone else")}}
    worded = table.replace(words).drop(columns="contrast", errors="ignore")
    return worded.rename(columns=lambda name: str(HEADERS[name]))
