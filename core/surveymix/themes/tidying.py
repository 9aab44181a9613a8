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


def tidied(reading: Reading, counter: Counter, codebook: Codebook, gate: Gate) -> tuple[Codebook, Sorted]:
    """The codebook, and the sentences sorted into it. A theme that has a name, or was edited, stays as it is."""
    found = sort_sentences(reading, codebook)
    for may_narrow in (True, False):
        if (themes := _revised(reading, counter, codebook, found, gate, may_narrow)) == codebook.themes:
            break
        codebook = replace(codebook, themes=themes)
        found = sort_sentences(reading, codebook)
    return codebook, found


def _revised(
    reading: Reading, counter: Counter, codebook: Codebook, found: Sorted, gate: Gate, may_narrow: bool
) -> tuple[KeptTheme, ...]:
    space, themes = reading.space, dict(enumerate(codebook.themes))
    best = found.best_among([column for column, theme in themes.items() if not theme.deleted])
    namers: dict[int, Namer] = {}
    for column, theme in enumerate(codebook.themes):
        if space is None or theme.name or theme.edited or not found.members[space.sample, column].any():
            continue
        namer = namer_of(reading, counter, found, column, best, gate)
        if namer.true_names:
            first = next((place for place, other in namers.items() if _are_namesakes(namer, other)), None)
            if first is None:
                namers[column] = namer
            else:
                themes[first] = replace(themes[first], cores=themes[first].cores + themes.pop(column).cores)
        elif (subject := namer.gist.subject) and may_narrow:
            rows = np.flatnonzero(namer.gist.members & on_subject(space, subject.word))
            themes[column] = replace(theme, cores=(tuple(sorted(space.texts[row] for row in rows)),))
        elif not namer.gist.is_general:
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


def namer_of(reading: Reading, counter: Counter, found: Sorted, column: int, best: np.ndarray, gate: Gate) -> Namer:
    """For one theme. `best` is the theme that each text fits best."""
    assert reading.space is not None
    sample, theme = reading.space.sample, counter.unquoted(found.members[:, column])
    gist = Gist(
        reading.space,
        found.members[sample, column],
        found.similarity[sample, column],
        best[sample] == column,
        reading.sides[sample],
        counter.text_signs[sample],
        0 if theme.is_divided else SIGNS[theme.tone],
    )
    return Namer(gist, lambda text: gate.text(text) != text)
