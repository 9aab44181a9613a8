"""From a survey's open answers to their themes, counted, named and ranked."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import numpy as np
import pandas as pd
from threadpoolctl import threadpool_limits

from surveymix.cache import if_computed, stage
from surveymix.features.records import WordLists
from surveymix.privacy.gate import Gate, gate_of
from surveymix.progress import Progress, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.survey import Survey
from surveymix.text.sentence_model import has_model
from surveymix.themes.counting import Counter
from surveymix.themes.cues import purpose_of
from surveymix.themes.discovery import subject_shares, suggested_number
from surveymix.themes.edits import Codebook, Purpose, ThemeEdits
from surveymix.themes.naming import Namer, beside
from surveymix.themes.reading import Reading, read_answers
from surveymix.themes.records import SIGNS, TONES, Theme, Themes
from surveymix.themes.sorting import Sorted, completed, sort_sentences
from surveymix.themes.tone import sentence_tones

GENERAL = 0.25  # a theme whose telling words name a subject less surely than this is a verdict on the whole
NAME_WORDS = 0.3  # what a quote gains by using the very words of the name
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
        codebook = completed(reading, codebook)
        found = sort_sentences(reading, codebook)
        counter = Counter(reading, sentence_tones(reading.corpus, reading.tones, purposes))
        themes = _described(reading, counter, codebook, found, gate_of(survey))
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


def _described(reading: Reading, counter: Counter, codebook: Codebook, found: Sorted, gate: Gate) -> dict[int, Theme]:
    """The themes to show, by their places in the codebook, each with its words and a name of its own."""
    space, themes = reading.space, {}
    best = found.best_among([column for column, kept in enumerate(codebook.themes) if not kept.deleted])
    taken = {kept.name for kept in codebook.themes}
    for column, kept in enumerate(codebook.themes):
        members, similarity = found.members[:, column], found.similarity[:, column]
        theme = replace(counter.unquoted(members), name=kept.name, is_new=kept.is_new)
        # One that was only just found, and has a single voice left once the others have taken theirs, is no theme.
        if kept.deleted or (theme.count < 2 and not kept.name and not kept.edited):
            continue
        if space and (sampled := members[space.sample]).any():
            namer = Namer(
                space,
                sampled,
                similarity[space.sample],
                best[space.sample] == column,
                reading.sides[space.sample],
                counter.text_signs[space.sample],
                SIGNS[theme.tone],
                theme.is_divided,
                lambda text: gate.text(text) != text,
            )
            theme = replace(
                theme,
                name=kept.name or _first_free(namer.names(), taken),
                words=tuple(space.words.names[word] for word in namer.words)[:5],
                is_general=not kept.edited and bool(subject_shares(space, sampled[:, None])[0] < GENERAL),
            )
        if theme.name:
            taken.add(theme.name)
            themes[column] = theme
    for column, theme in themes.items():
        if not codebook.themes[column].name:
            rivals = [other.name for other in themes.values() if 2 * other.count > theme.count]
            others = {other.name for other in themes.values() if other is not theme}
            themes[column] = replace(theme, name=_first_free([beside(theme.name, rivals)], others))
    return themes


def _quoted(
    reading: Reading, counter: Counter, found: Sorted, best: np.ndarray, themes: dict[int, Theme]
) -> dict[int, Theme]:
    """The named themes with their quotes: sentences that are typical, and that say what the name says."""
    agreement = np.zeros((len(best), len(themes)), np.float32)
    if (space := reading.space) and themes:
        names = space.locate([theme.name for theme in themes.values()])
        agreement[space.sample] = np.minimum(space.cosines_to(names), AGREES)
        for place, theme in enumerate(themes.values()):
            named = [space.words.names.index(word) for word in theme.words if word.casefold() in theme.name.casefold()]
            agreement[space.sample, place] += (
                NAME_WORDS * space.words.used[:, named].sign().sum(axis=1) / max(len(named), 1)
            )
    return {
        column: replace(
            counter.theme(found.members[:, column], found.similarity[:, column] / 2 + agrees, best == column),
            name=theme.name,
            words=theme.words,
            is_new=theme.is_new,
            is_general=theme.is_general,
        )
        for (column, theme), agrees in zip(themes.items(), agreement.T, strict=True)
    }


def _first_free(names: Iterable[str], taken: set[str]) -> str:
    for name in names:
        if name not in taken:
            return name
    return told_apart([*taken, name])[-1]
