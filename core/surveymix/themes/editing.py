"""The user's changes to themes. Each takes the themes on screen and ids, and returns the edits to keep."""

from collections.abc import Iterable
from dataclasses import replace

import numpy as np

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import tidy
from surveymix.themes.codebooks import as_clauses
from surveymix.themes.edits import Definition, Delete, Keep, Merge, Move, Rename, Split, ThemeEdits, new_id
from surveymix.themes.reading import shared_tone
from surveymix.themes.records import Themes
from surveymix.themes.statements import statement_for


def rename(themes: Themes, key: str, name: str) -> ThemeEdits:
    """Change a theme's name, and nothing else."""
    key = themes.theme(key).id
    return themes.keeping(key).then(Rename(key, _free_name(themes, name, key)))


def delete(themes: Themes, key: str) -> ThemeEdits:
    """Remove a theme. Its sentences are left with none, unless they have another."""
    key = themes.theme(key).id
    return themes.keeping(key).then(Delete(key))


def merge(themes: Themes, key: str, into: str) -> ThemeEdits:
    """Give the theme `into` every sentence of the other. It keeps its name."""
    key, into = themes.theme(key).id, themes.theme(into).id
    if key == into:
        raise SurveyError(_("Choose two different themes to merge."))
    return themes.keeping(key, into).then(Merge(key, into))


def split(themes: Themes, key: str) -> ThemeEdits:
    """Divide a theme's sentences between it and a new one. A theme that was just merged parts where it was joined."""
    from surveymix.themes.embedding import embedding_of  # slow to import
    from surveymix.themes.topics import smaller_half

    theme, changes = themes.theme(key), themes.edits.changes
    latest = next((one for one in reversed(changes) if not isinstance(one, Rename)), None)
    if isinstance(latest, Merge) and latest.into == theme.id:
        return replace(themes.edits, changes=tuple(one for one in changes if one is not latest))
    coding = next(one for one in themes.codings if theme.id in one.themes)
    clauses = coding.clauses
    texts = [clauses.texts[place] for place in np.unique(clauses.ids[coding.themes[theme.id].margins > 0])]
    if len(texts) < 4 or not (half := smaller_half(embedding_of(clauses), texts)):
        raise SurveyError(
            _("“{name}” has too few different sentences to split. Move them one by one instead.", name=theme.name)
        )
    name = statement_for(clauses, clauses.places(half)) or theme.name
    part = Definition(new_id(theme.id, str(len(changes))), name, theme.polarity, members=tuple(half))
    return themes.keeping(theme.id).then(Split(theme.id, part))


def move(themes: Themes, texts: Iterable[str], key: str | None) -> ThemeEdits:
    """Put clauses in one theme and no other, or with None in no theme. No other clause moves."""
    key = themes.theme(key).id if key else ""
    return themes.keeping(key).then(Move(key, tuple(sorted(set(texts)))))


def add(themes: Themes, name: str, examples: Iterable[str] = ()) -> ThemeEdits:
    """Add a theme from a few words or sentences; with none, from its name. The other themes stay as they are."""
    name = _free_name(themes, name)
    given = as_clauses(examples) or (name,)
    # "The room is too cold" counts only complaints, where "Room" counts whatever was said of it.
    polarity = shared_tone(themes.survey, (name, *given), themes.codings[0].reading.model) if themes.judges else ""
    theme = Definition(new_id(name, str(len(themes.edits.changes))), name, polarity, examples=given)
    pooled = tuple(title for coding in themes.codings for title in coding.clauses.questions)
    return themes.edits.then(Keep(theme.id, theme, pooled, was_found=False))


def _free_name(themes: Themes, name: str, key: str = "") -> str:
    if not (name := tidy(name)):
        raise SurveyError(_("Give the theme a name."))
    if any(theme.name == name and theme.id != key for theme in themes.themes):
        raise SurveyError(_("Each theme needs a name of its own. To join two themes, merge them."))
    return name
