"""What a theme is called, and what a teaching point was said of."""

from functools import cache

import numpy as np

from surveymix.privacy.gate import gate_of
from surveymix.text.classifier import read_examples
from surveymix.themes.clauses import Clauses
from surveymix.themes.edits import Definition
from surveymix.themes.teaching import EXAMPLES, points, subjects
from surveymix.themes.words import subject_weights

FEWEST_PEOPLE, LEAST_SHARE, MOST_WORDS = 4, 0.15, 2  # for a point to be said of something


def name_of(theme: Definition, language: str) -> str:
    """Return the user's or the writers' name for a theme, or else the teaching codebook's."""
    return theme.name or (points()[theme.id].name if theme.id in points() else subjects()[theme.id])[language]


def subject_of(theme: Definition, language: str) -> str:
    """Return the name of the subject that a theme's teaching points share, or ""."""
    own = {points()[key].subject for key in theme.points if key in points()}
    return subjects()[own.pop()][language] if len(own) == 1 else ""


def said_of(clauses: Clauses, theme: Definition, rows: np.ndarray) -> dict[str, int]:
    """Return the subjects that many name in these rows of the corpus, and that the point's examples do not."""
    rows = rows[clauses.ids[rows] >= 0]
    if len(theme.points) != 1 or len(rows) < FEWEST_PEOPLE:
        return {}
    responses, used = clauses.corpus.responses[rows], clauses.used[clauses.ids[rows]].tocoo()
    pairs = np.unique([responses[used.row], used.col], axis=1)
    people, names = np.bincount(pairs[1], minlength=used.shape[1]), clauses.glossary.names
    common = np.flatnonzero(people >= max(FEWEST_PEOPLE, LEAST_SHARE * len(np.unique(responses))))
    words = np.array([word for word in common if not _is_usual(names[word], theme.points[0])], int)
    weights = subject_weights(clauses.glossary, words, clauses.encode([names[word] for word in words]), clauses.model)
    found = {names[word]: int(people[word]) for word in words[weights > 0.5]}
    gate = gate_of(clauses.survey)
    whole = [name for name in found if not gate.hides(name) and not any(name in one != name for one in found)]
    return {name: found[name] for name in sorted(whole, key=lambda name: -found[name])[:MOST_WORDS]}


def _is_usual(word: str, point: str) -> bool:
    """Whether a word is the point's own, as "homework" is of a heavy workload."""
    return _wording()[point].count(word.casefold().removesuffix("s")) > 1


@cache
def _wording() -> dict[str, str]:
    lines: dict[str, list[str]] = {}
    for text, labels in read_examples(EXAMPLES).items():
        for label in labels:
            lines.setdefault(label, []).append(text.casefold())
    return {label: "\n".join(own) for label, own in lines.items()}
