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
from surveymix.themes.subjects import SAME, on_subject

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
        if not rounds_left or (themes := _revised(codebook, namers, may_narrow=rounds_left > 1)) == codebook.themes:
            break
        codebook = replace(codebook, themes=themes)
    return codebook, found, namers


def _revised(codebook: Codebook, namers: dict[int, Namer], may_narrow: bool) -> tuple[KeptTheme, ...]:
    themes, named = dict(enumerate(codebook.themes)), list[int]()
    for column, namer in namers.items():
        theme, gist = themes[column], namer.gist
        if theme.name or theme.edited:
            continue
        if namer.true_names:
            first = next((other for other in named if _are_namesakes(namer, namers[other])), None)
            if first is None:
                named.append(column)
            else:
                themes[first] = replace(themes[first], cores=themes[first].cores + themes.pop(column).cores)
        elif gist.subject and may_narrow:
            rows = np.flatnonzero(gist.members & on_subject(gist.space, gist.subject.word))
            themes[column] = replace(theme, cores=(tuple(sorted(gist.space.texts[row] for row in rows)),))
        elif not gist.is_general:
            del themes[column]
    return tuple(themes.values())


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
