"""Between a coder's marks and the one coding, and taking the user's answers back."""

from collections.abc import Iterable
from dataclasses import replace
from functools import reduce

import numpy as np
from msgspec import structs

from surveymix.coders.records import Marks, Sample
from surveymix.themes.checking import as_answers, with_answers
from surveymix.themes.clauses import clauses_of
from surveymix.themes.edits import Check, Codebook, Definition, Keep, ThemeEdits
from surveymix.themes.finding import margins_of
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme

FEWEST_PEOPLE = 2  # of a model's point. One answer could otherwise dictate a name


def marks_of(themes: Themes, chosen: Iterable[Theme]) -> Marks:
    """Return who is counted in some of an unfiltered survey's themes, as if a coder had marked them."""
    defined = {key: one.definition for coding in themes.codings for key, one in coding.themes.items()}
    marked = tuple(
        Definition(one.id, own.name, own.polarity, own.points, responses=tuple(one.leanings[0].tolist()))
        for one, own in ((one, defined[one.id]) for one in chosen)
    )
    digest = clauses_of(themes.survey, themes.questions, themes.word_lists, 0, None).digest
    return Marks("program", themes.reader, themes.questions, digest, marked, tuple(themes.wrote.nonzero()[0].tolist()))


def with_marks(edits: ThemeEdits, marks: Marks | None, before: Themes) -> ThemeEdits:
    """Return the edits with a coder's marks as the coding, and with the answers that the user gave on `before`."""
    if marks:
        is_model = marks.kind == "model"
        kept = (one for one in marks.themes if len(one.responses) >= FEWEST_PEOPLE or not (is_model and one.name))
        themes = tuple(_with_clauses(one, before) for one in kept)
        is_complete = not is_model and len(marks.read) >= before.base
        book = Codebook(tuple(sorted(marks.questions)), themes, None, marks.coder, marks.digest, is_complete)
        edits = edits.with_codebook(book)
    for theme in before.codebook.themes:
        if not theme.deleted and (answers := before.answers(theme.id)):
            edits = edits.then(Keep(theme.id, theme, before.questions), Check(theme.id, tuple(answers.values())))
    return edits


def set_aside(edits: ThemeEdits, cleared: ThemeEdits) -> ThemeEdits:
    """Return the codebooks and changes that `cleared` has lost, but for the answers, which follow the user."""
    books = tuple(one for one in edits.codebooks if one not in cleared.codebooks)
    changes = tuple(one for one in edits.changes if not isinstance(one, Check) and one not in cleared.changes)
    return ThemeEdits(books, changes=changes)


def restored(edits: ThemeEdits, aside: ThemeEdits) -> ThemeEdits:
    """Return the edits with those that were set aside."""
    return reduce(ThemeEdits.with_codebook, aside.codebooks, edits).then(*aside.changes)


def with_sample(themes: Themes, sample: Sample) -> ThemeEdits:
    """Return the edits with a sample's answers made final.

    They go before any other answers, and as surprises: random people are mostly easy, and must not settle a count.
    """
    marked = [one for one in sample.marks.themes if one.id in themes.margins]
    edits = themes.keeping(*(one.id for one in marked))
    for theme in marked:
        given = {row: row in theme.responses for row in sample.rows}
        answers = as_answers(given, themes.sentences, themes.survey.rows, np.array([]))
        earlier = [answer for row, answer in themes.answers(theme.id).items() if row not in given]
        edits = with_answers(
            edits, theme.id, [*(structs.replace(one, was_expected=False) for one in answers), *earlier]
        )
    return edits


def without_answer(edits: ThemeEdits, key: str, response: int) -> ThemeEdits:
    """Return the edits without the user's answer about one response of the whole survey and one theme."""
    changes = (
        Check(key, tuple(one for one in change.answers if one.response != response))
        if isinstance(change, Check) and change.theme == key
        else change
        for change in edits.changes
    )
    return replace(edits, changes=tuple(one for one in changes if one != Check(key, ())))


def _with_clauses(theme: Definition, themes: Themes) -> Definition:
    """Return a sheet's theme with the likeliest clause of each person marked for it."""
    if theme.members or not theme.points:
        return theme
    margins = np.max([margins_of(one.clauses, one.reading, [theme])[0] for one in themes.codings], axis=0)
    clauses = themes.sentences.assign(margin=margins[themes.rows]).sort_values("margin", kind="stable")
    best = clauses[clauses["response"].isin(theme.responses)].drop_duplicates("response", keep="last")
    return structs.replace(theme, members=tuple(best["text"]))
