"""Sentences that may report harm. One voice makes no theme, but somebody should read it."""

import pandas as pd

from surveymix.themes.cues import speaks_of_harm
from surveymix.themes.records import Themes


def concerns_in(themes: Themes) -> pd.DataFrame:
    """The rows of `themes.sentences` that speak of harassment, discrimination or distress, and are not praise."""
    said = themes.sentences[themes.sentences["tone"] != "praise"]
    harmful = [text for text in said["text"].unique() if speaks_of_harm(text)]
    return said[said["text"].isin(harmful)].drop_duplicates(["response", "sentence"])
