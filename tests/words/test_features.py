import gc
import weakref
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from unittest.mock import Mock

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from example_surveys import EXAMPLES
from surveymix import read_survey
from surveymix.features.build import account, build_features, unmatched_note
from surveymix.features.records import RowAccount, WordLists
from surveymix.reading.columns.roles import with_roles
from surveymix.retrieval.concordance import concordance
from surveymix.text.tokens import cut_column


def course(key="course_ja"):
    return read_survey(EXAMPLES[key].path, EXAMPLES[key].roles)


def first_option_only(survey):
    coded = build_features(survey).coded[0]
    return survey.where({coded.question.title: coded.options[0]})


def test_a_filter_keeps_the_counts_of_its_rows():
    survey = course()
    some = first_option_only(survey)
    whole, part = build_features(survey), build_features(some)
    columns = [whole.terms.index(term) for term in part.terms]
    assert 0 < len(columns) < len(whole.terms)
    assert (whole.words[some.rows][:, columns] != part.words).nnz == 0
    assert (whole.open[0].answered[some.rows] == part.open[0].answered).all()


def test_terms_are_those_of_two_respondents(features_of):
    features = features_of(["labs"] * 10 + ["quizzes, quizzes"], [""] * 10 + ["quizzes"])
    assert features.terms == ("labs",)
    assert features.open[0].answered.all()


def test_a_tiny_survey_keeps_every_word(features_of):
    assert features_of(["labs", "quizzes"]).usable.all()


def test_every_row_is_accounted_for(survey_of):
    first = ["labs", "none", "n/a", "", "", "特になし"]
    second = ["", "labs", "", "", "", ""]
    features = build_features(survey_of(first, second, choices=["A", "A", "B", "B", "", ""]))
    assert account(features) == RowAccount(read=6, with_text=2, only_non_answer=1, choices_only=1, nothing_usable=2)
    assert features.open[0].non_answer.tolist() == [False, True, True, False, False, True]


@pytest.mark.parametrize("answers", [["", ""], ["none", "特になし"], ["the", "それです"]])
def test_text_with_no_words_leaves_the_choices(survey_of, answers):
    features = build_features(survey_of(answers, choices=["A", "A"]), WordLists(("x",), ("a b",), (("c", "d"),)))
    assert features.words.shape == features.words_with_parts.shape == (2, 0)
    assert features.usable.all()


@pytest.mark.parametrize("key", ["course_en", "course_ja"])
def test_the_order_of_rows_and_columns_leaves_no_trace(key):
    survey = course(key)
    order = np.random.default_rng(0).permutation(len(survey))
    table = survey.table.iloc[order, ::-1].reset_index(drop=True)
    before, after = (
        build_features(survey),
        build_features(replace(survey, table=table, questions=survey.questions[::-1])),
    )
    assert before.terms == after.terms == tuple(sorted(before.terms))
    assert (before.words_with_parts[order] != after.words_with_parts).nnz == 0


def test_a_word_is_dropped_in_any_spelling(words_of):
    answers = "Lectures and labs", "きれいな教室", "わからなかった", "not clear"
    assert words_of(*answers, drop=("LECTURE", "綺麗", "分からない", "isn't clear", "unheard")) == [
        {"labs"},
        {"教室"},
        set(),
        set(),
    ]


@pytest.mark.parametrize("entry", ["reading", "readings", "Reading"])
def test_a_dropped_word_takes_its_plural_along(words_of, entry):
    assert words_of("the readings", "reading", "labs", drop=(entry,)) == [set(), set(), {"labs"}]
    assert words_of("the readings", "labs", drop=(entry,)) == [set(), {"labs"}]


def test_entries_that_match_nothing_are_pointed_out(features_of):
    answers = ["The labs and the profs", "new points of view", "課題が多い"]
    used = {
        "drop": ("lab", "課題"),
        "phrases": ("point of view",),
        "synonyms": (("staff", "prof"), ("people", "staff")),
    }
    assert unmatched_note(features_of(answers, **used)) is None
    features = features_of(answers, drop=("lbas",), phrases=("view point",), synonyms=(("prof", "sir"), ("a1", "b1")))
    assert set(features.glossary.unmatched) == {"lbas", "view point", "sir", "a1", "b1"}
    assert "“lbas”" in str(unmatched_note(features))


def test_a_phrase_is_kept_together(words_of):
    found = words_of(
        "new points of view", "a view", "アクティブ・ラーニング", phrases=("point of view", "アクティブ・ラーニング")
    )
    assert found == [{"new", "points of view"}, {"view"}, {"アクティブ・ラーニング"}]


def test_synonyms_go_under_their_first_word(words_of):
    found = words_of(
        "the profs",
        "先生",
        "lecturer",
        "labs",
        synonyms=(("teacher", "prof"), ("staff", "teacher", "先生", "lecturer")),
    )
    assert found == [{"staff"}, {"staff"}, {"staff"}, {"labs"}]


def test_dropping_a_synonym_drops_its_group(words_of):
    assert words_of("prof", "labs", synonyms=(("teacher", "prof"),), drop=("teacher",)) == [set(), {"labs"}]


def test_a_column_is_cut_once_whatever_follows(monkeypatch):
    survey, spy = course(), Mock(wraps=cut_column)
    monkeypatch.setattr("surveymix.text.stages.cut_column", spy)
    title = build_features(survey).open[0].question.title
    assert len(build_features(with_roles(survey, {title: "ignore"})).open) == 4
    build_features(survey, WordLists(("課題",), ("実験の時間",), (("PC", "パソコン"),)))
    build_features(first_option_only(survey))
    assert spy.call_count == 5


def test_batches_leave_no_trace(monkeypatch):
    whole = build_features(course())
    monkeypatch.setattr("surveymix.text.tokens.BATCH", 7)
    batched = build_features(course())
    assert whole.terms == batched.terms
    assert (whole.words != batched.words).nnz == 0


def test_the_text_is_forgotten_with_the_survey(survey_of):
    survey = survey_of(["private", "words"])
    text = weakref.ref(build_features(survey).glossary.text)
    assert text() is not None
    del survey
    gc.collect()
    assert text() is None


def test_threads_agree():
    survey = course()
    surveys = [survey, survey, *(replace(survey, table=survey.table.copy()) for _ in range(3))]
    with ThreadPoolExecutor(5) as pool:
        first, *others = pool.map(build_features, surveys)
    assert all(other.terms == first.terms and (other.words != first.words).nnz == 0 for other in others)


PIECES = [
    "not ",
    "ない",
    "お",
    "的",
    "学習",
    "ｶﾞｲﾄﾞ",
    "ＴＡs",
    "l'",
    "'s",
    "-",
    " ",
    "\n",
    "\x1e",
    "。",
    "…",
    "㈱",
    "e\u0301",
    "İ",
    "3",
    "很",
]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(
    st.lists(st.lists(st.sampled_from(PIECES) | st.text(max_size=3), max_size=8).map("".join), min_size=1, max_size=3)
)
def test_any_text_is_counted_where_the_concordance_finds_it(features_of, answers):
    features = features_of(answers)
    for term, counts in zip(features.terms, features.words.toarray().T, strict=True):
        lines = concordance(features, features.glossary.names_in(term), range(len(answers)))
        assert {line.row for line in lines} == set(counts.nonzero()[0])
        assert all(line.sentence in answers[line.row] and line.sentence[slice(*line.span)] for line in lines)


def test_a_bare_word_or_list_means_what_it_says():
    typed = WordLists(drop="class", phrases=["office hours"], synonyms=("teacher", "prof"))
    assert typed == WordLists(("class",), ("office hours",), (("teacher", "prof"),))
