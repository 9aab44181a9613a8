"""A study's themes, and the changes that the user makes to them."""

from collections.abc import Callable, Iterable, Sequence
from dataclasses import replace
from typing import Any

import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.columns.roles import title_if_there
from surveymix.reading.survey import Question, Survey
from surveymix.study.study import Study
from surveymix.text.sentence_model import REPOSITORY
from surveymix.themes.editing import resize, split
from surveymix.themes.edits import Codebook, Purpose
from surveymix.themes.records import Themes
from surveymix.wording import listed, quoted, sentences


def open_questions(survey: Survey) -> list[Question]:
    return [question for question in survey.questions if question.role == "text"]


def titles_asked(survey: Survey, names: Iterable[str]) -> tuple[str, ...]:
    """The titles of the open questions that a caller names; with no name, of all of them."""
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
    """The themes of some open questions, read together. With `whole`, whatever the filter."""
    from surveymix.themes.finding import themes_of  # slow to import, and a survey may have no open question

    survey = study.survey.whole if whole else study.survey
    return themes_of(survey, titles, study.decisions.themes, study.decisions.words, progress=progress)


def question_sets(study: Study) -> list[tuple[str, ...]]:
    """Each open question by itself, unless the user has edited its themes together with others'."""
    titles = [question.title for question in open_questions(study.survey)]
    sets: dict[str, tuple[str, ...]] = {title: (title,) for title in titles}
    for book in study.decisions.themes.codebooks:
        if all(len(sets.get(title, ())) == 1 for title in book.questions):
            sets |= dict.fromkeys(book.questions, tuple(title for title in titles if title in book.questions))
    return list(dict.fromkeys(sets.values()))


def themes_in(study: Study, progress: Progress = unwatched, *, whole: bool = False) -> tuple[Themes, ...]:
    """The themes of each of `question_sets`, as reports and comparisons show them."""
    sets = question_sets(study)
    return tuple(
        themes_for(study, titles, part(progress, at, len(sets)), whole=whole) for at, titles in enumerate(sets)
    )


def are_at_hand(study: Study, *, whole: bool = False) -> bool:
    """Whether `themes_in` would answer at once."""
    from surveymix.themes.finding import are_found

    survey, decisions = study.survey.whole if whole else study.survey, study.decisions
    return all(are_found(survey, titles, decisions.themes, decisions.words) for titles in question_sets(study))


def edited(study: Study, titles: tuple[str, ...], change: Callable[..., Codebook], *arguments: Any) -> Study:
    """The study after one of the changes in `themes.editing`, made to the themes as they stand."""
    return with_codebook(study, titles, change(themes_for(study, titles).codebook, *arguments))


def with_split(study: Study, titles: tuple[str, ...], name: str) -> Study:
    """The study with one theme cut in two."""
    from surveymix.themes.reading import read_answers

    themes = themes_for(study, titles)
    reading = read_answers(study.survey, themes.questions, study.decisions.words, 0, themes.with_model)
    texts = [
        text
        for theme in themes.themes
        if theme.name == name
        for text in themes.sentences["text"].iloc[theme.sentence_ids]
    ]
    parted = edited(study, titles, split, name, reading, texts)
    return with_codebook(parted, titles, themes_for(parted, titles).codebook)  # keeps the names that the halves got


def with_codebook(study: Study, titles: tuple[str, ...], codebook: Codebook) -> Study:
    """The study with a codebook, from whichever question it came, applied to these."""
    return study.decide(themes=study.decisions.themes.with_codebook(replace(codebook, questions=tuple(sorted(titles)))))


def with_number(study: Study, titles: tuple[str, ...], n_themes: int | None) -> Study:
    """The study with coarser or finer themes."""
    return with_codebook(study, titles, resize(study.decisions.themes.codebook(titles), n_themes))


def with_purpose(study: Study, title: str, purpose: Purpose) -> Study:
    edits = study.decisions.themes
    return study.decide(themes=replace(edits, purposes={**edits.purposes, title: purpose}))


def questions_named(survey: Survey, themes: Themes) -> str:
    """The names of the questions that the themes are of."""
    return " / ".join(question.name for question in survey.questions if question.title in themes.questions)


def theme_columns(survey: Survey, sets: Sequence[Themes]) -> pd.DataFrame:
    """For the working spreadsheet: 1 or 0 for each response and theme, and blank for one with no written answer."""
    headers, columns = [], []
    for themes in sets:
        for theme in themes.themes:
            source = questions_named(survey, themes)
            headers.append(_("Theme: {name}", name=theme.name) + (f" ({source})" if len(sets) > 1 else ""))
            columns.append(pd.arrays.IntegerArray(themes.mentions[theme.name].to_numpy(np.int8), ~themes.wrote))
    return pd.DataFrame(dict(zip(told_apart(headers), columns, strict=True)), index=pd.RangeIndex(len(survey)))


def describe_method(sets: Sequence[Themes]) -> str:
    """How the themes were found, for a report's methods. It holds no respondent's words."""
    from surveymix.themes.space import SAMPLE

    if not sets:
        return ""
    parts = [
        _(
            "A program sorted the written answers into themes, sentence by sentence. "
            "A person counts once in each theme that they raised."
        )
    ]
    if sets[0].with_model:
        parts.append(
            _(
                "Sentences were compared by their words and by the sentence model {model}, and grouped by spectral "
                "clustering. Tone was judged by a classifier trained on model-written examples, and by the question.",
                model=REPOSITORY.partition("/")[2],
            )
        )
    else:
        parts.append(
            _(
                "Sentences were compared by their words, and grouped by spectral clustering. "
                "Tone was taken from the question."
            )
        )
    if any(themes.sentences["text"].nunique() > SAMPLE for themes in sets):
        parts.append(
            _(
                "The themes were learnt from a random sample of {size:,} sentences, "
                "and the rest sorted by their words.",
                size=SAMPLE,
            )
        )
    kept = [theme for themes in sets for theme in themes.codebook.themes]
    changed = sum(theme.edited for theme in kept)
    moved = sum(len(theme.placed) for theme in kept) + sum(len(themes.codebook.unplaced) for themes in sets)
    parts.append(
        _("Themes changed by hand: {changed}. Sentences moved by hand: {moved}.", changed=changed, moved=moved)
    )
    return sentences(parts)
