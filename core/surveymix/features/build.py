"""A survey's columns turned into G and H."""

import re

import fugashi
import numpy as np
import scipy.sparse as sp
import simplemma
from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS, CountVectorizer

from surveymix.features.choices import code_question
from surveymix.features.records import Features, OpenQuestion, RowAccount, WordLists
from surveymix.progress import Progress, unwatched
from surveymix.reading.survey import Survey


def build_features(survey: Survey, word_lists: WordLists = WordLists(), progress: Progress = unwatched) -> Features:  # noqa: B008
    coded = tuple(
        code_question(survey, q) for q in survey.questions if q.role in {"choice", "multi", "rating", "number"}
    )
    asked = [question for question in survey.questions if question.role == "text"]
    tagger, size = fugashi.Tagger(), len(survey)

    def words(text: str) -> list[str]:
        if re.search("[ぁ-ヿ一-鿿]", text):
            content = [n for n in tagger(text[:50_000]) if n.feature.pos1 in {"名詞", "動詞", "形容詞", "形状詞"}]
            return [n.feature.orthBase or n.surface for n in content if n.feature.pos2 not in {"数詞", "非自立可能"}]
        found = re.findall(r"[^\W\d_]{2,}", text.lower())
        return [simplemma.lemmatize(word, "en").lower() for word in found if word not in ENGLISH_STOP_WORDS]

    answers = [words(text) for question in asked for text in survey.table[question.columns[0]]]
    if not any(answers):
        return Features(size, coded, (), (), word_lists)
    counter = CountVectorizer(analyzer=list, dtype=np.float32)
    stacked = sp.csr_array(counter.fit_transform(answers))
    blocks = [stacked[i * size : (i + 1) * size] for i in range(len(asked))]
    shared = np.flatnonzero((sum(blocks[1:], blocks[0]) > 0).sum(axis=0) >= 2)
    opened = tuple(
        OpenQuestion(question, block[:, shared], block.sum(axis=1) > 0, np.zeros(size, bool))
        for question, block in zip(asked, blocks, strict=True)
    )
    progress(1)
    return Features(size, coded, opened, tuple(counter.get_feature_names_out()[shared]), word_lists)


def account(features: Features) -> RowAccount:
    nobody = np.zeros(features.size, bool)
    answered = np.any([nobody, *(question.answered for question in features.open)], axis=0)
    declined = np.any([nobody, *(question.non_answer for question in features.open)], axis=0)
    kinds = np.select([~features.usable, answered, declined], [3, 0, 1], default=2)
    return RowAccount(features.size, *np.bincount(kinds, minlength=4).tolist())
