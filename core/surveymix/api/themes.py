"""The public call that finds what people say, and how many say it."""

import os
from collections.abc import Iterable, Mapping
from numbers import Integral
from pathlib import Path

from msgspec import structs

from surveymix.errors import SurveyError
from surveymix.features.records import WordLists
from surveymix.language import _, current_language
from surveymix.progress import Progress, unwatched
from surveymix.reading.scripts import is_japanese
from surveymix.reading.survey import Survey
from surveymix.study.study import Study
from surveymix.study.themes import titles_asked
from surveymix.text.corpus import corpus_of
from surveymix.themes.codebooks import from_examples, from_json
from surveymix.themes.coding import pools_of
from surveymix.themes.edits import Codebook, Purpose, ThemeEdits
from surveymix.themes.records import Themes

CodebookLike = Mapping[str, Iterable[str] | str] | Codebook | str | os.PathLike


def find_themes(
    survey: Survey,
    question: str | Iterable[str] | None = None,
    n_themes: int | None = None,
    seed: int = 0,
    *,
    codebook: CodebookLike | None = None,
    purpose: Purpose | None = None,
    word_lists: WordLists | None = None,
    progress: Progress = unwatched,
) -> Themes:
    """Find what people say in their written answers, and how many say it.

    The sentence model is used if `surveymix get-model` has fetched it. Otherwise the themes come from words alone.
    Under a filter they are those of the whole survey. Japanese answers get Japanese names.

    Parameters
    ----------
    survey : Survey
    question : str or list of str, optional
        An open question, or several to read together. By default, all of them.
    n_themes : int, optional
        The most themes to find, a codebook's included. They are then broad topics. By default, each
        point that people make is a theme.
    seed : int
        Draws the sample that the themes of a very large survey are learnt from.
    codebook : dict, Codebook or path, optional
        Themes to look for: a few words or sentences for each name, the `codebook` of an earlier result, or a file
        saved from the Themes page. Whatever else is found follows them, marked `is_new`.
    purpose : {"praise", "complaint", "either", "neutral"}, optional
        What the questions ask for. By default each one's wording decides.
    word_lists : WordLists, optional
        Words to drop, phrases to keep together, and synonyms.
    progress : callable, optional
        Gets the share done, from 0 to 1.

    Returns
    -------
    Themes

    Examples
    --------
    >>> themes = find_themes(survey, "What could be better?")
    >>> themes.to_frame()
    >>> find_themes(next_term, "What could be better?", codebook=themes.codebook)
    >>> find_themes(survey, codebook={"Workload": ["Too much homework", "課題が多い"]})
    """
    study = Study.of(survey, words=WordLists() if word_lists is None else word_lists)
    if not isinstance(seed, Integral) or seed < 0:
        raise SurveyError(_("The seed must be a whole number, 0 or more."))
    if question is None:
        question = []
    titles = titles_asked(
        survey, question if isinstance(question, Iterable) and not isinstance(question, str) else [question]
    )
    book = structs.replace(read_codebook(codebook), questions=tuple(sorted(titles)), n_themes=n_themes)
    edits = ThemeEdits(purposes=dict.fromkeys(titles, purpose) if purpose else {}).with_codebook(book)
    pools_of(study.survey, edits, progress)  # the slow part
    corpus = corpus_of(study.survey)
    texts = corpus.texts_by_row[corpus.asked(titles)]
    in_japanese = 2 * sum(map(is_japanese, texts)) > len(texts)
    language = "ja" if in_japanese else current_language.get()
    return Themes(study.survey, titles, edits, study.decisions.words, seed, language)


def read_codebook(codebook: CodebookLike | None) -> Codebook:
    """A codebook from any of the forms in which it may be given."""
    if codebook is None:
        return Codebook(())
    if isinstance(codebook, Codebook):
        return codebook
    if isinstance(codebook, Mapping):
        return from_examples(codebook)
    try:
        return from_json(Path(codebook).read_bytes())
    except (OSError, TypeError) as error:
        raise SurveyError(
            _("The codebook cannot be read. Give a dict of examples, or the path of a saved codebook.")
        ) from error
