"""Themes as measures and as groups. All groups share one set of them."""

import numpy as np
import pandas as pd

from surveymix.cache import stage
from surveymix.comparison.grouping import Grouping
from surveymix.comparison.measures import Measure, Tone, mask_measure
from surveymix.language import _
from surveymix.reading.survey import Survey
from surveymix.themes.records import Themes


@stage(16)
def theme_measures(survey: Survey, themes: Themes) -> tuple[Measure, ...]:
    """Who complained about each theme, who praised it and who mentioned it, out of those who wrote.

    The themes may be the survey's own, or those of the whole that it was filtered from.
    """
    name = " / ".join(question.name for question in survey.questions if question.title in themes.questions)
    has_subject = np.array([not theme.is_general for theme in themes.themes], bool)
    tables: dict[Tone, pd.DataFrame] = {"complaint": themes.complaint, "praise": themes.praise, "": themes.mentions}
    rows = np.arange(len(survey)) if len(themes.wrote) == len(survey) else survey.rows
    measures = []
    for tone, table in tables.items():
        masks = table.to_numpy()[rows]
        if (kept := has_subject & masks.any(axis=0)).any():
            title, options, base = " / ".join(themes.questions), table.columns[kept].tolist(), themes.wrote[rows]
            measures.append(mask_measure(title, options, masks[:, kept], base, themes.questions, tone, name))
    return tuple(measures)


def theme_grouping(survey: Survey, themes: Themes, name: str) -> Grouping:
    """Those who raised a theme, and the others who answered its question."""
    labels = np.where(themes.wrote, ~themes.mentions[name].to_numpy(), -1)[survey.rows]
    return Grouping.from_labels(name, [_("Raised the theme"), _("Did not raise it")], labels, themes.questions)


def complaints_in(themes: Themes, name: str, rows: np.ndarray) -> list[str]:
    """What the people counted as complaining of a theme wrote, among these rows, the most typical sentence first."""
    theme = next(theme for theme in themes.themes if theme.name == name)
    complainers = rows[themes.complaint[name].to_numpy()[rows]]
    sentences = themes.sentences.iloc[theme.sentence_ids]
    own = sentences[sentences["response"].isin(complainers) & (sentences["tone"] == "complaint")]
    return own.drop_duplicates("response")["sentence"].tolist()
