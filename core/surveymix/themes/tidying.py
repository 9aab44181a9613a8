"""Fitting the themes just found to their names: namesakes are joined, and a mixed bag is narrowed or dropped."""

from dataclasses import replace

import numpy as np

from surveymix.privacy.gate import Gate
from surveymix.themes.counting import Counter
from surveymix.themes.edits import Codebook, KeptTheme
from surveymix.themes.gist import Gist
from surveymix.themes.naming import Namer
from surveymix.themes.reading import Reading
from surveymix.themes.records import SIGNS
from surveymix.themes.sorting import Sorted, sort_sentences
from surveymix.themes.subjects import NEARLY_ALL, SAME, on_subject

OVERLAP = 0.35  # of the smaller theme's sentences, for two with related subjects to be one


def tidied(
    reading: Reading, counter: Counter, codebook: Codebook, gate: Gate
) -> tuple[Codebook, Sorted, dict[int, Namer]]:
    """The codebook, the sentences sorted into it, and by its place a namer for each theme that has sentences.

    A theme that has a name, or that the user has edited, stays as it is.
    """
    for rounds_left in (2, 1, 0):
        found = sort_sentences(reading, codebook)
        namers = _namers(reading, counter, codebook, found, gate)
        if not rounds_left or (themes := _revised(codebook, namers, may_refocus=rounds_left > 1)) == codebook.themes:
            break
        codebook = replace(codebook, themes=themes)
    return codebook, found, namers


def _revised(codebook: Codebook, namers: dict[int, Namer], may_refocus: bool) -> tuple[KeptTheme, ...]:
    themes, named = dict(enumerate(codebook.themes)), list[int]()
    for column, namer in namers.items():
        theme, gist = themes[column], namer.gist
        if theme.name or theme.edited:
            continue
        if may_refocus and (core := _refocused(namer)) is not None:
            texts = tuple(sorted(gist.space.texts[row] for row in np.flatnonzero(core)))
            themes[column] = replace(theme, cores=(texts,))
        elif namer.is_bare and any(_is_within(namer, other) for other in namers.values() if other.makes_a_point):
            del themes[column]
        elif namer.true_names:
            first = next((other for other in named if _are_namesakes(namer, namers[other])), None)
            if first is None:
                named.append(column)
            else:
                themes[first] = replace(themes[first], cores=themes[first].cores + themes.pop(column).cores)
        elif not gist.is_general:
            del themes[column]
    return tuple(themes.values())


def _refocused(namer: Namer) -> np.ndarray | None:
    """A new core for a mixed bag, or for a bare "Projects" that lacks many of the sentences on projects."""
    gist = namer.gist
    if gist.subject is None:
        return None
    own = gist.members & on_subject(gist.space, gist.subject.word)
    if not namer.true_names:
        return own
    words = gist.space.words
    if not namer.is_bare or (line := words.listed_as[gist.subject.word]) < 0:
        return None
    whole = own | (words.written @ (words.listed_as == line) > 0)
    return whole if own.sum() < NEARLY_ALL * whole.sum() else None


def _is_within(namer: Namer, other: Namer) -> bool:
    """As a bare "Lectures" may lie within "Lectures too fast", and add nothing to it."""
    members = namer.gist.members
    return bool(other.true_names and (members & other.gist.members).sum() >= NEARLY_ALL * members.sum())


def _are_namesakes(first: Namer, second: Namer) -> bool:
    """Such as "Room" and "Classroom", or "Explanations" and "Clear explanations". Complaints each keep their point."""
    one, other = first.gist, second.gist
    if not (one.subject and other.subject) or first.makes_a_point or second.makes_a_point:
        return first.true_names[0] == second.true_names[0]
    synonymy = one.space.synonyms[one.subject.words][:, other.subject.words].max()
    shared, sizes = (one.members & other.members).sum(), (one.members.sum(), other.members.sum())
    if synonymy > 0 and shared > OVERLAP * min(sizes):  # as "reading" and "textbook" may be
        return True
    # Two parts of a word that runs through many themes, as "parents" may, are not one theme.
    if first.is_bare and second.is_bare and (synonymy < 1 or one.subject.word == other.subject.word):
        return bool(synonymy > SAME and one.holds_its_subject(other.members))
    return bool(synonymy > SAME)


def _namers(reading: Reading, counter: Counter, codebook: Codebook, found: Sorted, gate: Gate) -> dict[int, Namer]:
    if (space := reading.space) is None:
        return {}
    shown = [column for column, theme in enumerate(codebook.themes) if not theme.deleted]
    best, signs, namers = found.best_among(shown)[space.sample], counter.text_signs[space.sample], {}
    for column in shown:
        if (members := found.members[space.sample, column]).any():
            theme = counter.unquoted(found.members[:, column])
            tone = 0 if theme.is_divided else SIGNS[theme.tone]
            gist = Gist(space, members, found.similarity[space.sample, column], best == column, signs, tone)
            namers[column] = Namer(gist, lambda text: gate.text(text) != text)
    return namers
