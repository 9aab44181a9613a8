"""The one coding of a survey: which clause is in which theme. Filters and comparisons only select its rows."""

from collections.abc import Iterable, Iterator
from dataclasses import dataclass, replace

import numpy as np
from msgspec import structs

from surveymix.cache import stage
from surveymix.features.records import WordLists
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.sentence_model import has_model
from surveymix.themes.clauses import Clauses, clauses_of
from surveymix.themes.edits import AnyChange, Check, Codebook, Delete, Keep, Merge, Move, Rename, Split, ThemeEdits
from surveymix.themes.finding import Coded, find_all, margins_of
from surveymix.themes.learning import DECIDED, after_answers, decided
from surveymix.themes.reading import Reading, read_clauses

SAME_THEME = 0.6  # a found theme with this share of its clauses in one that the user has kept is that one over again


@dataclass(frozen=True, eq=False)
class Coding:
    """The themes of one pool of questions, by id, the deleted ones included."""

    clauses: Clauses
    reading: Reading
    codebook: Codebook
    themes: dict[str, Coded]

    @property
    def reader(self) -> str:
        """The person or model who coded these very answers, if any did."""
        return self.codebook.reader if self.codebook.digest == self.clauses.digest else ""


def pools_of(survey: Survey, edits: ThemeEdits, progress: Progress = unwatched) -> list[tuple[str, ...]]:
    """Return the titles that are coded together: a codebook's, those that judge teaching, and each other one alone."""
    return _pools(read_clauses(survey.whole, edits.purposes, has_model(), progress=progress), edits)


def codings_of(
    survey: Survey, questions: tuple[str, ...], edits: ThemeEdits, word_lists: WordLists, seed: int
) -> Iterator[Coding]:
    """Yield the coding of each pool that has one of these questions, in the whole survey whatever its filter."""
    reading = read_clauses(survey.whole, edits.purposes, has_model())
    for pool in _pools(reading, edits):
        if not set(pool).isdisjoint(questions):
            codebook = next((book for book in edits.codebooks if pool[0] in book.questions), Codebook())
            clauses = clauses_of(survey.whole, pool, word_lists, seed, reading.model)
            yield _replayed(clauses, reading, codebook, edits.changes)


def _pools(reading: Reading, edits: ThemeEdits) -> list[tuple[str, ...]]:
    pool_of: dict[str, object] = {title: title for title in reading.purposes} | dict.fromkeys(reading.teaching)
    pool_of |= {title: book.questions for book in edits.codebooks for title in book.questions if title in pool_of}
    return [tuple(title for title in pool_of if pool_of[title] == pool) for pool in dict.fromkeys(pool_of.values())]


@stage(4)
def _replayed(clauses: Clauses, reading: Reading, codebook: Codebook, changes: tuple[AnyChange, ...]) -> Coding:
    themes = {theme.definition.id: theme for theme in find_all(clauses, reading, codebook)}
    # Kept themes come first, so that a clause which was moved before they were kept stays out of them.
    for change in sorted((*codebook.moves, *changes), key=lambda change: not isinstance(change, Keep)):
        if isinstance(change, Keep):
            _keep(themes, clauses, reading, change)
        elif isinstance(change, Move) and (not change.theme or change.theme in themes):
            _move(themes, clauses, change)
        elif change.theme in themes:
            _change(themes, clauses, change)
    return Coding(clauses, reading, codebook, themes)


def _keep(themes: dict[str, Coded], clauses: Clauses, reading: Reading, keep: Keep) -> None:
    before = themes.get(keep.theme)
    if (before and not before.is_found) or set(keep.questions).isdisjoint(clauses.questions):
        return
    margins = _kept_margins(clauses, reading, keep)
    for key, theme in list(themes.items()) if keep.was_found and not before else ():
        own = theme.margins > 0
        if theme.is_found and not theme.definition.points and (margins[own] > 0).sum() >= SAME_THEME * own.sum():
            del themes[key]
    themes[keep.theme] = Coded(keep.definition, margins, is_new=bool(before and before.is_new))


def _move(themes: dict[str, Coded], clauses: Clauses, move: Move) -> None:
    rows = _rows_of(clauses, move.texts)
    for key, theme in themes.items():
        margins = np.where(rows, decided(theme.margins, key == move.theme), theme.margins)
        is_changed = bool(((margins > 0) != (theme.margins > 0)).any())
        themes[key] = replace(theme, margins=margins, is_corrected=theme.is_corrected or is_changed)


def _change(themes: dict[str, Coded], clauses: Clauses, change: AnyChange) -> None:
    theme = themes[change.theme]
    definition = theme.definition
    match change:
        case Rename(name=name):
            themes[change.theme] = replace(theme, definition=structs.replace(definition, name=name))
        case Delete():
            themes[change.theme] = replace(theme, definition=structs.replace(definition, deleted=True))
        case Merge(into=into) if into in themes:
            themes[into] = _merged(themes[into], themes.pop(change.theme))
        case Split(part=part):
            rows = _rows_of(clauses, part.members) & (theme.margins > 0)
            rest = (theme.margins > 0) & ~rows
            themes[change.theme] = replace(theme, margins=np.where(rows, -DECIDED, theme.margins), is_corrected=True)
            themes[part.id] = Coded(part, np.where(rest, -DECIDED, theme.margins), is_new=theme.is_new)
        case Check():
            themes[change.theme] = _checked(clauses, theme, change)


def _merged(kept: Coded, gone: Coded) -> Coded:
    first, second = kept.definition, gone.definition
    polarity = first.polarity if first.polarity == second.polarity else ""
    definition = structs.replace(first, polarity=polarity, points=first.points + second.points)
    is_corrected = kept.is_corrected or gone.is_corrected or not (first.points and second.points)
    answers = {response: answer for response, answer in (gone.answers | kept.answers).items() if answer.says_it}
    margins = np.maximum(kept.margins, gone.margins)
    return replace(kept, definition=definition, margins=margins, answers=answers, is_corrected=is_corrected)


@stage(32)
def _kept_margins(clauses: Clauses, reading: Reading, keep: Keep) -> np.ndarray:
    is_asked = clauses.corpus.asked(keep.questions)
    return np.where(is_asked, margins_of(clauses, reading, [keep.definition])[0], -DECIDED)


def _checked(clauses: Clauses, theme: Coded, check: Check) -> Coded:
    """An answer is about the clauses that the user was shown, and is passed over if that response has others now."""
    responses, texts = clauses.corpus.responses, clauses.corpus.texts_by_row
    shown, answers = np.zeros(len(responses), bool), {}
    for answer in check.answers:
        start, stop = responses.searchsorted([answer.response, answer.response + 1])
        if set(answer.texts) <= set(texts[start:stop]):
            shown[start:stop] |= np.isin(texts[start:stop], answer.texts)
            answers[answer.response] = answer
    rows = np.flatnonzero(shown & (clauses.ids >= 0))
    margins = after_answers(clauses, theme.margins, rows, {row: answer.says_it for row, answer in answers.items()})
    return replace(theme, margins=margins, answers=theme.answers | answers, is_corrected=True)


def _rows_of(clauses: Clauses, texts: Iterable[str]) -> np.ndarray:
    return np.isin(clauses.ids, clauses.places(texts))
