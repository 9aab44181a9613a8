"""The public call that says what differs between groups, and what changed."""

from collections.abc import Iterable
from dataclasses import dataclass, replace

import pandas as pd

from surveymix.comparison.choices import CompareChoices
from surveymix.comparison.groups import Comparison
from surveymix.comparison.measures import scored_measure, survey_measures
from surveymix.comparison.pairs import compare_pairs
from surveymix.comparison.sources import column_grouping
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.comparisons import summary
from surveymix.narrative.difference_tables import differences_frame, drivers_frame, tallies_frame
from surveymix.reading.columns.roles import title_of
from surveymix.reading.survey import Survey
from surveymix.study.comparing import changes_of, comparing_by, comparison_of, drivers_of, theme_known_as
from surveymix.study.study import Study


@dataclass(frozen=True, eq=False, repr=False)
class Compared:
    """What differs between groups. `compare` makes one. Names are as typed, and no small group is held back."""

    comparison: Comparison

    def __repr__(self) -> str:
        return f"<Compared: {len(self.comparison.names):,} groups, {len(self.comparison.clear):,} clear differences>"

    @property
    def differences(self) -> pd.DataFrame:
        """The differences that survive the correction for all tests, largest first, each with its sentence."""
        return differences_frame(self.comparison.clear)

    @property
    def possible(self) -> pd.DataFrame:
        """The sizeable differences that may be chance, the likeliest first."""
        return differences_frame(self.comparison.possible)

    @property
    def untested(self) -> pd.DataFrame:
        """The differences on the questions that formed the groups, which have no p-value."""
        return differences_frame(self.comparison.untested)

    def to_frame(self) -> pd.DataFrame:
        """Groups by questions: each mean and share with its n and its 95% interval."""
        return tallies_frame(self.comparison)

    def summary(self) -> str:
        """The findings in plain sentences, one a line."""
        return "\n".join(summary(self.comparison))


def compare(survey: Survey, by: str | None = None, *, themes: bool = True) -> Compared:
    """Compare groups of responses on every question.

    Parameters
    ----------
    survey : Survey
    by : str, optional
        A column, "clusters", or a theme's name. By default the files if there are several, or else the likeliest
        profile question. Terms, years and dated files are put in order and tested for a trend.
    themes : bool
        Also compare the themes of the open questions, and their tone. Finding them takes most of the time.

    Returns
    -------
    Compared

    Examples
    --------
    >>> compare(survey, by="Term").differences
    """
    return Compared(comparison_of(with_groups(Study.of(survey), by), themes=themes))


def compare_before_after(survey: Survey, pairs: Iterable[tuple[str, str]] | None = None) -> Compared:
    """Compare questions that were asked twice in one row, among those who answered both times.

    Parameters
    ----------
    survey : Survey
    pairs : list of (str, str), optional
        The column asked before and the one asked after. By default, those that differ by "pre" and "post" or the like.

    Returns
    -------
    Compared
    """
    study = Study.of(survey)
    found = changes_of(study if pairs is None else pairing(study, pairs))
    if found is None:
        raise SurveyError(_("No two questions read as a before and an after. Name the pairs."))
    return Compared(found)


def goes_with(survey: Survey, question: str | None = None, *, themes: bool = True) -> pd.DataFrame:
    """Find the ratings and complaints that are most tied to one rating. This shows association, not cause.

    Parameters
    ----------
    survey : Survey
    question : str, optional
        By default, the rating that reads as the overall one.
    themes : bool
        Include the complaints in the open questions.

    Returns
    -------
    DataFrame
        One row a rating or complaint, the closest first: its correlation, and its own mean or share.
    """
    found = drivers_of(with_overall(Study.of(survey), question), themes=themes)
    if found is None:
        raise SurveyError(_("No question reads as an overall rating. Name one."))
    return drivers_frame(found)


def with_groups(study: Study, by: str | None) -> Study:
    """Choose the groups by name. Unlike a saved choice, a name that stands for nothing is refused."""
    if by is None:
        return study
    if not isinstance(by, str):
        raise SurveyError(_('Name one column to compare by, such as by="Course".'))
    choices = study.decisions.compare
    try:
        return comparing_by(study, column_grouping(study.survey, by).title)
    except SurveyError:
        if by.casefold() in {"cluster", "clusters"}:
            return study.decide(compare=replace(choices, source="clusters", by=None))
        if found := theme_known_as(study, by):
            return study.decide(compare=replace(choices, source="theme", by=found[1]))
        raise


def pairing(study: Study, pairs: Iterable[tuple[str, str]]) -> Study:
    """Choose the pairs by name, and refuse any that cannot be compared."""
    named = CompareChoices(pairs=tuple(pairs)).pairs or ()
    titles = tuple((title_of(study.survey, before), title_of(study.survey, after)) for before, after in named)
    compare_pairs(survey_measures(study.survey), titles)
    return study.decide(compare=replace(study.decisions.compare, pairs=titles))


def with_overall(study: Study, question: str | None) -> Study:
    """Choose the overall rating by name, and refuse a question that has no scores."""
    if question is None:
        return study
    title = scored_measure(survey_measures(study.survey), title_of(study.survey, question)).subject.title
    return study.decide(compare=replace(study.decisions.compare, overall=title))
