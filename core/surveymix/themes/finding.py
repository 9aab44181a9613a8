"""From a survey's open answers to their themes, counted, named and ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from surveymix.cache import if_computed, stage
from surveymix.features.records import WordLists
from surveymix.privacy.gate import gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.survey import Survey
from surveymix.text.sentence_model import has_model
from surveymix.themes.counting import Counter
from surveymix.themes.cues import purpose_of
from surveymix.themes.discovery import suggested_number
from surveymix.themes.edits import Codebook, Purpose, ThemeEdits
from surveymix.themes.naming import Namer, beside
from surveymix.themes.reading import Reading, read_answers
from surveymix.themes.records import TONES, Theme, Themes
from surveymix.themes.sorting import Sorted, completed
from surveymix.themes.space import Space
from surveymix.themes.subjects import on_subject
from surveymix.themes.tidying import tidied
from surveymix.themes.tone import sentence_tones
from surveymix.themes.verdicts import has_no_subject

NAME_WORDS = 0.6  # what a quote gains by using the very words of the name
OTHER_THEME = 0.2  # and what it loses for each other theme that it speaks of
AGREES = 0.7  # a quote this similar to the name says it plainly, and a closer one only repeats it


def themes_of(
    survey: Survey,
    questions: tuple[str, ...],
    edits: ThemeEdits = ThemeEdits(),  # noqa: B008
    word_lists: WordLists = WordLists(),  # noqa: B008
    seed: int = 0,
    *,
    progress: Progress = unwatched,
) -> Themes:
    """The themes of the open questions with these titles, read together. The result is cached on the survey."""
    return _themes(survey, *_request(survey, questions, edits, word_lists, seed), progress=progress)


def are_found(survey: Survey, questions: tuple[str, ...], edits: ThemeEdits, word_lists: WordLists) -> bool:
    """Whether `themes_of` would answer at once."""
    return if_computed(_themes, survey, *_request(survey, questions, edits, word_lists, 0)) is not None


def _request(
    survey: Survey, questions: tuple[str, ...], edits: ThemeEdits, word_lists: WordLists, seed: int
) -> tuple[Codebook, dict[str, Purpose], WordLists, int, bool]:
    """Only what bears on these questions, so that editing another's themes leaves theirs in the cache."""
    titles = [question.title for question in survey.questions if question.title in questions]
    purposes = {title: edits.purposes.get(title) or purpose_of(title) for title in titles}
    return edits.codebook(questions), purposes, word_lists, seed, has_model()


@stage(size=32)
def _themes(
    survey: Survey,
    codebook: Codebook,
    purposes: Mapping[str, Purpose],
    word_lists: WordLists,
    seed: int,
    with_model: bool,
    *,
    progress: Progress = unwatched,
) -> Themes:
    with threadpool_limits(1):  # threads would change the order of sums, and so the last digits
        reading = read_answers(survey, tuple(purposes), word_lists, seed, with_model, progress=progress)
        counter, gate = (
            Counter(reading, sentence_tones(reading.corpus, reading.tones, reading.sides, purposes)),
            gate_of(survey),
        )
        codebook, found, namers = tidied(reading, counter, completed(reading, codebook), gate)
        themes = _described(counter, codebook, found, namers)
        best = found.best_among(list(themes))
        themes = _quoted(reading, counter, found, best, themes)
    ranked = sorted(themes.values(), key=lambda theme: (theme.is_new, -theme.count, theme.name))
    kept = [
        replace(theme, name=themes[column].name)
        if column in themes
        else replace(theme, deleted=theme.deleted or not theme.edited)
        for column, theme in enumerate(codebook.themes)
    ]

    corpus = reading.corpus
    sentences = corpus.table.assign(
        tone=pd.array(TONES, "str").take(counter.signs),
        theme=pd.array([*(theme.name for theme in kept), ""], "str").take(np.append(best, -1)[corpus.ids]),
    )
    return Themes(
        questions=tuple(purposes),
        themes=tuple(ranked),
        unplaced=counter.unplaced(best < 0),
        declined=counter.declined(),
        sentences=sentences[["response", "question", "text", "tone", "theme", "sentence"]],
        wrote=corpus.wrote,
        purposes=purposes,
        suggested=suggested_number(len(corpus.ids)),
        with_model=with_model,
        codebook=replace(codebook, themes=tuple(kept)),
    )


def _described(counter: Counter, codebook: Codebook, found: Sorted, namers: dict[int, Namer]) -> dict[int, Theme]:
    """The themes to show, by their places in the codebook, each with its words and a name of its own."""
    themes, partial = {}, []
    taken = {kept.name for kept in codebook.themes}
    for column, kept in enumerate(codebook.themes):
        theme = replace(counter.unquoted(found.members[:, column]), name=kept.name, is_new=kept.is_new)
        # One that was only just found, and has a single voice left once the others have taken theirs, is no theme.
        if kept.deleted or (theme.count < 2 and not kept.name and not kept.edited):
            continue
        if namer := namers.get(column):
            theme = replace(
                theme,
                name=kept.name or _first_free(namer.names(), taken),
                words=tuple(namer.gist.space.words.names[word] for word in namer.gist.words)[:5],
                is_general=not kept.edited and namer.gist.is_general,
            )
            if has_no_subject(theme.name):
                theme = replace(theme, subjects=namer.subjects(theme.name))
            if not kept.name and namer.is_bare and not namer.gist.holds_its_subject():
                partial.append(column)
        if theme.name:
            taken.add(theme.name)
            themes[column] = theme
    for column in partial:
        others = {other.name for place, other in themes.items() if place != column}
        if (name := beside(themes[column].name, others)) != themes[column].name:
            themes[column] = replace(themes[column], name=_first_free([name], others), is_remainder=True)
    return themes


def _quoted(
    reading: Reading, counter: Counter, found: Sorted, best: np.ndarray, themes: dict[int, Theme]
) -> dict[int, Theme]:
    """The named themes with their quotes: sentences that are typical, and that say what the name says."""
    agreement, name_words = np.zeros((2, len(best), len(themes)), np.float32)
    if (space := reading.space) and themes:
        names = space.locate([theme.name for theme in themes.values()])
        agreement[space.sample] = np.minimum(space.cosines_to(names), AGREES)
        name_words[space.sample] = np.column_stack([_name_words(space, theme) for theme in themes.values()])
    quoted, n_themes = {}, found.members[:, list(themes)].sum(axis=1)
    for (column, theme), agrees, uses in zip(themes.items(), agreement.T, name_words.T, strict=True):
        similarity = found.similarity[:, column] / 2 + agrees + NAME_WORDS * uses - OTHER_THEME * n_themes
        own = counter.theme(found.members[:, column], similarity, (best == column) | (uses == 1))
        quoted[column] = replace(theme, quotes=own.quotes, dissent=own.dissent, sentence_ids=own.sentence_ids)
    return quoted


def _name_words(space: Space, theme: Theme) -> np.ndarray:
    """For each sampled sentence, the share that it uses of the telling words in a theme's name."""
    name, spellings = theme.name.casefold(), zip(space.words.names, space.words.headings, strict=True)
    named = [
        on_subject(space, word)
        for word, (written, heading) in enumerate(spellings)
        if written in theme.words and (written.casefold() in name or heading.casefold() in name)
    ]
    return np.mean(named, axis=0) if named else np.zeros(len(space.sample))


def _first_free(names: Iterable[str], taken: set[str]) -> str:
    for name in names:
        if name not in taken:
            return name
    return told_apart([*taken, name])[-1]
