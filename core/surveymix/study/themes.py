"""A study's themes, and the changes that the user makes to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd
from msgspec import structs

from surveymix.cache import if_computed, stage
from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _, current_language
from surveymix.progress import Progress, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.columns.roles import title_if_there
from surveymix.reading.survey import Question, Survey
from surveymix.study.study import Study
from surveymix.text.sentence_model import REPOSITORY, has_model
from surveymix.themes.coding import pools_of
from surveymix.themes.edits import Check, Codebook, Keep, Move, Purpose, ThemeEdits
from surveymix.themes.reading import Reading, read_clauses
from surveymix.themes.records import Themes
from surveymix.wording import listed, quoted, sentences


def open_questions(survey: Survey) -> list[Question]:
    return [question for question in survey.questions if question.role == "text"]


def titles_asked(survey: Survey, names: Iterable[str]) -> tuple[str, ...]:
    """Return the titles of the open questions that a caller names; with no name, of all of them."""
    opened = [question.title for question in open_questions(survey)]
    if not opened:
        raise SurveyError(_("This survey has no open question. Give the role “text” to a column of written answers."))
    titles = {name: title_if_there(survey, name) if isinstance(name, str) else None for name in names}
    for name, title in titles.items():
        if title not in opened:
            message = _(
                "“{name}” is not an open question. Choose from {known}.", name=name, known=listed(map(quoted, opened))
            )
            raise SurveyError(message)
    return tuple(title for title in opened if not titles or title in titles.values())


def themes_for(study: Study, titles: tuple[str, ...], progress: Progress = unwatched, *, whole: bool = False) -> Themes:
    """Return the themes of some open questions, counted from the one coding. With `whole`, whatever the filter."""
    survey, decisions = study.survey.whole if whole else study.survey, study.decisions
    reading = read_clauses(survey.whole, decisions.themes.purposes, has_model(), progress=progress)
    return _themes(survey, titles, decisions.themes, decisions.words, current_language.get(), reading)


@stage(32)
def _themes(
    survey: Survey, titles: tuple[str, ...], edits: ThemeEdits, words: WordLists, language: str, reading: Reading
) -> Themes:
    """The reading is only a key, so that themes follow the arrival of the sentence model."""
    return Themes(survey, titles, edits, words, language=language)


def question_sets(study: Study, progress: Progress = unwatched) -> list[tuple[str, ...]]:
    """Return the titles of the questions that are counted together, such as all those that judge teaching."""
    return pools_of(study.survey, study.decisions.themes, progress) if open_questions(study.survey) else []


def themes_in(study: Study, progress: Progress = unwatched, *, whole: bool = False) -> tuple[Themes, ...]:
    """Return the themes of each of `question_sets`, as reports and comparisons show them."""
    return tuple(themes_for(study, titles, whole=whole) for titles in question_sets(study, progress))


def are_at_hand(study: Study) -> bool:
    """Return whether the answers have been read, which is most of the wait for `themes_in`."""
    reading = if_computed(read_clauses, study.survey.whole, study.decisions.themes.purposes, has_model())
    return reading is not None or not open_questions(study.survey)


def edited(study: Study, titles: tuple[str, ...], change: Callable[..., ThemeEdits], *arguments: Any) -> Study:
    """Return the study after one of the changes in `themes.editing`, made to the themes as they stand."""
    return study.decide(themes=change(themes_for(study, titles), *arguments))


def with_codebook(study: Study, titles: tuple[str, ...], codebook: Codebook) -> Study:
    """Return the study with a codebook applied to these questions, and to those that are counted with them."""
    applied = structs.replace(codebook, questions=_with_their_pools(study, titles))
    return study.decide(themes=study.decisions.themes.with_codebook(applied))


def doubt_about(codebook: Codebook, titles: tuple[str, ...]) -> str:
    """Return what the user should be asked before a codebook is applied to these questions, or ""."""
    if all(theme.deleted for theme in codebook.themes):
        return _("This codebook has no themes.")
    if codebook.questions and set(codebook.questions).isdisjoint(titles):
        return _(
            "This codebook was made for another question: {titles}.", titles=listed(map(quoted, codebook.questions))
        )
    return ""


def with_number(study: Study, titles: tuple[str, ...], n_themes: int | None) -> Study:
    """Return the study with at most so many broad themes, or with None a theme for each point.

    An applied codebook stays, and so do the themes that the user has changed.
    """
    return with_codebook(
        study, titles, structs.replace(themes_for(study, titles).codings[0].codebook, n_themes=n_themes)
    )


def with_purpose(study: Study, title: str, purpose: Purpose) -> Study:
    edits = study.decisions.themes
    return study.decide(themes=replace(edits, purposes={**edits.purposes, title: purpose}))


def without_changes(study: Study, titles: tuple[str, ...]) -> Study:
    """Return the study with these questions' themes as Surveymix finds them."""
    edits, pooled = study.decisions.themes, _with_their_pools(study, titles)
    others = [themes for themes in themes_in(study, whole=True) if themes.questions[0] not in pooled]
    keys = {key for themes in others for key in themes.codings[0].themes}
    keys |= {one.theme for one in edits.changes if isinstance(one, Keep) and set(one.questions).isdisjoint(pooled)}
    texts = {text for themes in others for text in themes.sentences["text"]}
    kept = tuple(
        one for one in edits.changes if one.theme in keys or (isinstance(one, Move) and texts & set(one.texts))
    )
    return study.decide(themes=replace(edits.with_codebook(Codebook(pooled)), changes=kept))


def for_next_term(study: Study) -> ThemeEdits:
    """Return the edits that count this study's themes, as corrected, in other answers to its questions."""
    books = tuple(themes.codebook for themes in themes_in(study, whole=True) if themes.themes)
    return ThemeEdits(books, study.decisions.themes.purposes)


def questions_named(survey: Survey, themes: Themes) -> str:
    """Return the names of the questions that the themes are of."""
    return " / ".join(question.name for question in survey.questions if question.title in themes.questions)


def theme_columns(survey: Survey, sets: Sequence[Themes]) -> pd.DataFrame:
    """For the working spreadsheet: 1 or 0 for each response and theme, and blank for one with no written answer."""
    headers, columns = [], []
    for themes in sets:
        source = f" ({questions_named(survey, themes)})" if len(sets) > 1 else ""
        for theme in themes.themes:
            headers.append(_("Theme: {name}", name=theme.name) + source)
            columns.append(pd.arrays.IntegerArray(themes.mentions[theme.name].to_numpy(np.int8), ~themes.wrote))
    return pd.DataFrame(dict(zip(told_apart(headers), columns, strict=True)), index=pd.RangeIndex(len(survey)))


def describe_method(sets: Sequence[Themes]) -> str:
    """Return how the themes were found, for a report's methods. It holds no respondent's words."""
    if not sets:
        return ""
    parts = []
    if not all(themes.reader for themes in sets):
        parts.append(
            _(
                "A program sorted the written answers clause by clause: into fixed points about teaching, by a "
                "classifier trained on model-written examples, and otherwise by their likeness to each other."
            )
        )
        model = REPOSITORY.partition("/")[2]
        with_model = _("It used the sentence model {model}.", model=model)
        parts.append(with_model if sets[0].with_model else _("It went by words alone, without the sentence model."))
    edits = sets[0].edits
    changes = [*edits.changes, *(move for book in edits.codebooks for move in book.moves)]
    counts = {
        "changed": len({one.theme for one in changes if not isinstance(one, Keep | Move | Check)})
        + sum(isinstance(one, Keep) and not one.was_found for one in changes),
        "moved": len({text for one in changes if isinstance(one, Move) for text in one.texts}),
        "checked": sum(len(one.answers) for one in changes if isinstance(one, Check)),
    }
    parts.append(_("A person counts once in each theme that they raised."))
    if any(counts.values()):
        done = _("Themes changed by hand: {changed}. Sentences moved: {moved}. Answers checked: {checked}.", **counts)
        parts.append(done)
    return sentences(parts)


def _with_their_pools(study: Study, titles: tuple[str, ...]) -> tuple[str, ...]:
    return tuple(sorted(title for pool in question_sets(study) if set(pool) & set(titles) for title in pool))
