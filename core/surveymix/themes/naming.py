"""What a theme is called, and what a teaching point was said of."""

from collections.abc import Iterable
from functools import cache

import numpy as np
import pandas as pd
import regex

from surveymix.privacy.gate import gate_of
from surveymix.themes.clauses import Clauses
from surveymix.themes.edits import Definition
from surveymix.themes.teaching import EXAMPLES, points, subjects
from surveymix.themes.words import subject_weights

FEWEST_PEOPLE, LEAST_SHARE, MOST_WORDS = 4, 0.2, 2  # for a point to be said of something
USUAL = 25  # uses in the examples
LEAST_WEIGHT = 0.3
AS_A_NOUN = r"\b(on|about|of|the|more) {0}|{0}s? (is|are|was|were)\b|{0}(?<![ぁ-ゖ])[のがはをも]"


def name_of(theme: Definition, language: str) -> str:
    """Return the user's or the writers' name for a theme, or else the teaching codebook's."""
    return theme.name or points()[theme.id].name[language]


def subject_of(theme: Definition, language: str) -> str:
    """Return the name of the subject that a theme's teaching points share, or ""."""
    own = {points()[key].subject for key in theme.points if key in points()}
    return subjects()[own.pop()][language] if len(own) == 1 else ""


def said_of(clauses: Clauses, theme: Definition, rows: np.ndarray) -> dict[str, int]:
    """Return the things that many name in these rows of the corpus, and that are not the point's own words."""
    rows = rows[clauses.ids[rows] >= 0]
    if theme.id not in points() or not points()[theme.id].has_object or len(rows) < FEWEST_PEOPLE:
        return {}
    said = pd.Series(clauses.corpus.texts_by_row[rows], clauses.corpus.responses[rows], "str").str.lower()
    least, names = max(FEWEST_PEOPLE, LEAST_SHARE * said.index.nunique()), clauses.glossary.names
    common = np.flatnonzero(clauses.used[clauses.ids[rows]].sum(axis=0) >= least)
    words = np.array([word for word in common if not _is_usual(names[word]) and _is_noun(names[word], said)], int)
    if not words.size:
        return {}
    weights = subject_weights(clauses.glossary, words, clauses.encode([names[word] for word in words]), clauses.model)
    people = {
        names[word]: said.index[said.str.contains(names[word].lower().removesuffix("s"), regex=False)].nunique()
        for word in words[weights > LEAST_WEIGHT]
    }
    found = [name for name in people if people[name] >= least and not gate_of(clauses.survey).hides(name)]
    whole = [name for name in found if not any(name in other != name for other in found)]
    return {name: people[name] for name in sorted(whole, key=lambda name: -people[name])[:MOST_WORDS]}


def _is_noun(word: str, said: Iterable[str]) -> bool:
    """Whether some clause, in lower case, uses a word where a noun stands."""
    pattern = regex.compile(AS_A_NOUN.format(regex.escape(word.lower())), cache_pattern=False)  # it holds their word
    return any(map(pattern.search, said))


def _is_usual(word: str) -> bool:
    """Whether a word could stand in any course's answers, as "confusing" and "material" could."""
    return _all_examples().count(word.lower().removesuffix("s")) > USUAL


@cache
def _all_examples() -> str:
    return "".join(path.read_text("utf-8") for path in EXAMPLES).lower()
