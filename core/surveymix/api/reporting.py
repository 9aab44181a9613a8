"""The public call that writes a survey's report."""

import warnings
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from typing import TYPE_CHECKING, Any

import pandas as pd

from surveymix.api.exporting import Exportable
from surveymix.api.result import Result
from surveymix.comparison.sources import grouping_by
from surveymix.errors import SurveyError
from surveymix.language import _, speaking
from surveymix.narrative import findings as editing
from surveymix.narrative.edits import SECTIONS, ReportEdits, Section
from surveymix.narrative.findings import Finding
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.study.clusters import clusters_of
from surveymix.study.comparing import comparing_by
from surveymix.study.migration import decisions_from_script
from surveymix.study.reporting import Results, with_edits
from surveymix.study.review import Review
from surveymix.study.study import Study

if TYPE_CHECKING:
    from surveymix.api.classification import Classification


@dataclass(frozen=True, eq=False, repr=False)
class Report(Exportable):
    """A survey's report. `report` makes one, and the work is done when it is first read or saved.

    `save` and `export` write .docx, .html, .json, .xlsx, .csv, .py, .surveymix, and a .zip with a Word report for each
    group and one for the whole. They warn if a number behind one of your rewordings has moved.
    """

    study: Study
    progress: Progress = unwatched

    def __repr__(self) -> str:
        return f"<Report: {len(self.survey):,} responses>"

    @property
    def survey(self) -> Survey:
        """The responses that the report is on."""
        return self.study.survey

    def findings(self, language: str | None = None) -> pd.DataFrame:
        """Tabulate the first page, with the answers as typed.

        Parameters
        ----------
        language : {"en", "ja"}, default "en"

        Returns
        -------
        DataFrame
            One row a line, indexed by its key: `part`, `label`, `text`, `quote`, and the `numbers` in the text.
        """
        columns = ["key", "part", "label", "text", "quote", "numbers"]
        with speaking(language):
            rows = [[getattr(finding, name) for name in columns] for finding in self._findings()]
        return pd.DataFrame(rows, columns=columns).set_index("key")

    def reword(self, key: str, text: str) -> "Report":
        """Return a report with your own `text` in place of the finding with this key."""
        return self._edited(editing.reword(self._results.edits, self._finding(key), text))

    def drop(self, key: str) -> "Report":
        """Return a report without the finding with this key."""
        return self._edited(editing.drop(self._results.edits, self._finding(key)))

    def clusters(self) -> Result:
        """Return the report's clusters, as `cluster` does."""
        return Result.of(clusters_of(self.study, self.progress))

    def categories(self) -> "Classification":
        """Return what `classify` makes of the labels that were given on the Classify page."""
        from surveymix.api.classification import classification_of  # slow to import

        return classification_of(self.study, self.progress)

    def _write(self, suffix: str) -> bytes:
        from surveymix.reports.formats import export  # the writers' libraries are slow to import

        content = export(self.study, suffix, progress=self.progress)
        for notice in Results(self.study).notices():
            warnings.warn(notice, stacklevel=3)
        return content

    @property
    def _results(self) -> Results:
        return Results(self.study, self.progress)

    def _findings(self) -> list[Finding]:
        results = self._results
        return [finding for part in results.parts for finding in results.findings(part)]

    def _finding(self, key: str) -> Finding:
        if found := next((finding for finding in self._findings() if finding.key == key), None):
            return found
        raise SurveyError(_("No finding has the key {key!r}. The keys are the index of findings().", key=key))

    def _edited(self, edits: ReportEdits) -> "Report":
        return replace(self, study=with_edits(self.study, edits))


def report(
    survey: Survey | Result | Review,
    *,
    per: str | None = None,
    title: str | None = None,
    actions: Sequence[str] | None = None,
    sections: Sequence[Section] | None = None,
    decisions: Mapping[str, Any] | None = None,
    progress: Progress = unwatched,
) -> Report:
    """Report on a survey: how it went, what people value and would change, what differs, and who they are.

    Parameters
    ----------
    survey : Survey, Result or Review
        From `read_survey`; or from `cluster`, `review` or `open_project`, to keep its settings, names and coding.
    per : str, optional
        The column to compare by, whose groups each get a report in a zip. By default the first that divides people.
    title : str, optional
    actions : list of str, optional
        Planned actions, which close the first page.
    sections : list of str, optional
        What follows the first page: "answers", "themes", "words", "comparisons", "clusters", "respondents", "methods",
        and "comments", the appendix with every comment. By default all but the appendix, and "words" only in Japanese.
    decisions : dict, optional
        All that was decided in the dashboard, as the exported Python script holds it.
    progress : callable, optional
        Called with the share done. It may raise to stop the work.

    Returns
    -------
    Report
        With `save(path)`, `findings()`, `reword(key, text)` and `drop(key)`.

    Examples
    --------
    >>> report(read_survey("answers.xlsx"), title="Spring term").save("report.docx")
    >>> report(read_survey("answers.xlsx"), per="Course").save("courses.zip")
    """
    study = survey.study if isinstance(survey, Result | Review) else Study.of(survey)
    if decisions is not None:
        study = replace(study, decisions=decisions_from_script(decisions))
    given: dict[str, Any] = {"title": title, "actions": actions, "sections": sections}
    changes = {name: value for name, value in given.items() if value is not None}
    if sections is not None:
        changes |= {"skips_words": True, "named": SECTIONS}  # the list is taken as it stands
    study = with_edits(study, replace(Results(study).edits, **changes))
    return Report(study if per is None else comparing_by(study, grouping_by(study.survey, per).title), progress)
