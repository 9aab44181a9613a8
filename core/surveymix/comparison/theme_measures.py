"""Themes as measures and as groups. All groups share one set of them."""

from dataclasses import replace

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, Subject, Tone, mask_measure
from surveymix.language import _
from surveymix.reading.survey import Survey
from surveymix.themes.records import Themes

FEWEST_PEOPLE = 3  # fewer cannot differ between groups, and would only add to the number of tests


@stage(16)
def theme_measures(survey: Survey, themes: Themes) -> tuple[Measure, ...]:
    """Return who made each complaint, who gave each praise and who raised each other theme, out of those who wrote.

    The themes may be the survey's own, or those of the whole that it was filtered from.
    """
    questions = [question for question in survey.questions if question.title in themes.questions]
    name = " / ".join(question.name for question in questions)
    lengths = np.sum([survey.table[column].str.len() for one in questions for column in one.columns], axis=0)
    tables: dict[Tone, pd.DataFrame] = {"complaint": themes.complaint, "praise": themes.praise, "": themes.mentions}
    rows = np.arange(len(survey)) if len(themes.wrote) == len(survey) else survey.rows
    title, base, measures = " / ".join(themes.questions), themes.wrote[rows], []
    for tone, table in tables.items():
        masks = table.to_numpy()[rows]
        is_common = masks.sum(axis=0) >= FEWEST_PEOPLE
        kept = {at: theme for at, theme in enumerate(themes.themes) if is_common[at] and theme.polarity in ("", tone)}
        if kept:
            topics = frozenset(one.name for one in kept.values() if themes.judges and not one.polarity)
            subject = Subject(title, name or title, "theme", tone=tone, topics=topics)
            measure = mask_measure(subject, [one.name for one in kept.values()], masks[:, list(kept)], base)
            ids = tuple(one.id for one in kept.values())
            measures.append(replace(measure, sources=frozenset(themes.questions), option_ids=ids, lengths=lengths))
    return tuple(measures)


def theme_grouping(survey: Survey, themes: Themes, key: str) -> Grouping:
    """Return those who raised the theme of this id or name, and the others who answered its question."""
    name = themes.theme(key).name
    labels = np.where(themes.wrote, ~themes.mentions[name].to_numpy(), -1)[survey.rows]
    return Grouping.from_labels(name, [_("Raised the theme"), _("Did not raise it")], labels, themes.questions)


def complaints_in(themes: Themes, key: str, rows: np.ndarray) -> list[str]:
    """Return what those counted as complaining of a theme wrote, among these rows, the surest sentence first."""
    said = themes.sentences_of(themes.theme(key))
    own = said[said["response"].isin(rows) & (said["leaning"] == "complaint") & (said["tone"] == "complaint")]
    return own.drop_duplicates("response")["sentence"].tolist()
