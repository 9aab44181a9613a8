"""The user's changes to themes. Each takes the codebook of the themes on screen, and returns the one to keep."""

from collections.abc import Iterable
from dataclasses import replace
from typing import TYPE_CHECKING

import numpy as np

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.answers import tidy
from surveymix.themes.codebooks import as_clauses
from surveymix.themes.edits import Codebook, KeptTheme

if TYPE_CHECKING:
    from surveymix.themes.reading import Reading


def rename(codebook: Codebook, name: str, new_name: str) -> Codebook:
    """Change a theme's name, and nothing else."""
    return _with(codebook, name, replace(_named(codebook, name), name=_checked(new_name), edited=True))


def delete(codebook: Codebook, name: str) -> Codebook:
    """Its sentences are left with no theme, unless they have another."""
    theme = _named(codebook, name)
    if not theme.cores:  # the user's own theme, which leaves no trace
        return _with(codebook, name)
    return _with(codebook, name, replace(theme, deleted=True, edited=True))


def merge(codebook: Codebook, name: str, into: str) -> Codebook:
    """The theme `into` gains every sentence of the other, and keeps its name."""
    if name == into:
        raise SurveyError(_("Choose two different themes to merge."))
    first, second = _named(codebook, into), _named(codebook, name)
    merged = KeptTheme(
        into, first.examples + second.examples, first.cores + second.cores, first.placed + second.placed, edited=True
    )
    return _with(_with(codebook, name), into, merged)


def split(codebook: Codebook, name: str, reading: "Reading", texts: Iterable[str]) -> Codebook:
    """Cut a theme with these texts in two. A merged theme parts where it was joined.

    What the user has named or placed stays with the larger half. The rest is named after its sentences.
    """
    from surveymix.themes.discovery import halves

    theme, space = _named(codebook, name), reading.space
    if len(theme.cores) > 1:
        return _with(
            codebook, name, replace(theme, cores=theme.cores[:-1]), KeptTheme("", cores=theme.cores[-1:], edited=True)
        )
    rows = np.array(sorted({space.rows[text] for text in texts if text in space.rows} if space else ()), int)
    if space is None or len(np.unique(space.points[rows], axis=0)) < 4:
        raise SurveyError(
            _("“{name}” has too few different sentences to split. Move them one by one instead.", name=name)
        )
    larger, smaller = (tuple(sorted(space.texts[row] for row in half)) for half in halves(space, rows))
    first = KeptTheme(name if theme.edited else "", cores=(larger,), placed=theme.placed, edited=True)
    return _with(codebook, name, first, KeptTheme("", cores=(smaller,), edited=True))


def move(codebook: Codebook, texts: Iterable[str], name: str | None) -> Codebook:
    """Put sentences in one theme and no other, or with None in no theme. Similar sentences follow them."""
    moved = set(texts)

    def placed(before: tuple[str, ...], is_target: bool) -> tuple[str, ...]:
        return tuple(sorted(moved.union(before) if is_target else set(before) - moved))

    target = None if name is None else _named(codebook, name)
    themes = (
        replace(theme, placed=placed(theme.placed, theme is target), edited=theme.edited or theme is target)
        for theme in codebook.themes
    )
    return replace(codebook, themes=tuple(themes), unplaced=placed(codebook.unplaced, name is None))


def add(codebook: Codebook, name: str, examples: Iterable[str] = ()) -> Codebook:
    """A theme from a few words or sentences; with none, from its name."""
    name = _checked(name)
    given = as_clauses(examples)
    return replace(codebook, themes=(*codebook.themes, KeptTheme(name, given or (name,), edited=True)))


def resize(codebook: Codebook, n_themes: int | None) -> Codebook:
    """Find the themes again, coarser or finer. Those that the user has changed stay, and count towards the number."""
    edited = tuple(theme for theme in codebook.themes if theme.edited)
    return replace(codebook, themes=edited, n_themes=n_themes, kept_from=codebook.kept_from if edited else "")


def _named(codebook: Codebook, name: str) -> KeptTheme:
    for theme in codebook.themes:
        if theme.name == name and not theme.deleted:
            return theme
    raise SurveyError(_("There is no theme called “{name}”.", name=name))


def _with(codebook: Codebook, name: str, *replacements: KeptTheme) -> Codebook:
    old = _named(codebook, name)
    themes = [new for theme in codebook.themes for new in (replacements if theme is old else [theme])]
    return replace(codebook, themes=tuple(themes))


def _checked(name: str) -> str:
    if not tidy(name):
        raise SurveyError(_("Give the theme a name."))
    return tidy(name)
