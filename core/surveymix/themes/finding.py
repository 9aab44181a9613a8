"""From a survey's open answers to their themes."""

import numpy as np
import pandas as pd
from sklearn.cluster import KMeans
from sklearn.feature_extraction.text import TfidfVectorizer
from sklearn.preprocessing import normalize

from surveymix.cache import stage
from surveymix.features.records import WordLists
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey
from surveymix.text.non_answers import is_non_answer
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.text.sentences import SENTENCE_END
from surveymix.themes.edits import ThemeEdits
from surveymix.themes.records import TONES, Theme, Themes, leanings_of
from surveymix.wording import shortened

POLES = ["It was excellent, I loved it", "It was bad and should be improved"]


@stage(size=16)
def themes_of(
    survey: Survey,
    questions: tuple[str, ...],
    edits: ThemeEdits = ThemeEdits(),  # noqa: B008
    word_lists: WordLists = WordLists(),  # noqa: B008
    *,
    progress: Progress = unwatched,
) -> Themes:
    """The themes of the open questions with these titles, read together."""
    rows = [
        (response, question.title, " ".join(text.split()))
        for question in survey.questions
        if question.title in questions
        for column in question.columns
        for response, answer in enumerate(survey.table[column])
        if not is_non_answer(answer)
        for text in SENTENCE_END.split(answer)
        if text.strip()
    ]
    sentences = pd.DataFrame(rows, columns=["response", "question", "text"]).astype({"response": int})
    ids, texts = pd.factorize(sentences["text"], sort=True)
    response = sentences["response"].to_numpy()
    wrote = np.isin(np.arange(len(survey)), response)
    suggested = int(np.clip(np.sqrt(len(texts)) / 2, 1, 15))
    n_themes = min(edits.codebook(questions).n_themes or suggested, len(texts))
    vectors = sentence_vectors(survey, [*texts, *POLES], progress)
    with_model = vectors is not None
    if vectors is None:
        vectors = (
            TfidfVectorizer(analyzer="char", ngram_range=(2, 3), max_features=500)
            .fit_transform([*texts, *POLES])
            .toarray()
        )
    signs = np.sign(vectors[:-2] @ (vectors[-2] - vectors[-1])).astype(int)[ids]
    sentences["tone"] = np.array(TONES)[signs]
    sentences["theme"] = ""

    def theme(name: str, members: np.ndarray) -> Theme:
        people, leanings = leanings_of(response[members], signs[members])
        quotes = tuple(dict.fromkeys(sentences["text"].iloc[members]))[:2]
        return Theme(
            name, len(people), int(wrote.sum()), int((leanings > 0).sum()), int((leanings < 0).sum()), quotes, members
        )

    themes = []
    if n_themes:
        points = normalize(vectors[:-2] - vectors[:-2].mean(axis=0))
        distances = KMeans(n_themes, n_init=3, random_state=0).fit_transform(points)[ids]
        for label in np.unique(distances.argmin(axis=1)):
            members = np.flatnonzero(distances.argmin(axis=1) == label)
            members = members[np.lexsort((ids[members], distances[members, label]))]
            themes.append(theme(shortened(texts[ids[members[0]]], 60), members))
            sentences.loc[members, "theme"] = themes[-1].name
    themes.sort(key=lambda found: (-found.count, found.name))
    unplaced = theme("", np.zeros(0, int))
    return Themes(
        questions, tuple(themes), unplaced, sentences, wrote, dict.fromkeys(questions, "either"), suggested, with_model
    )
