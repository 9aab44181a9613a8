import numpy as np
import pytest

from example_surveys import EXAMPLES
from surveymix import SurveyError, read_survey, search
from surveymix.features.build import build_features
from surveymix.retrieval.concordance import concordance, responses_with
from surveymix.retrieval.search import SearchIndex

MODELS = ["vector", "lsi", "plsi"]


def marked(features, word):
    lines = concordance(features, features.glossary.names_in(word), range(features.size))
    return [(line.row, line.question, line.sentence, line.sentence[slice(*line.span)]) for line in lines]


def test_the_concordance_marks_each_form_as_typed(features_of):
    features = features_of(["ﾊﾟｿｺﾝは…苦手。ｶﾞｲﾄﾞが分かりませんでした。", "分かる"], ["", "まだ分からない\n以上"])
    assert marked(features, "分からない") == [
        (0, "Q1", "ｶﾞｲﾄﾞが分かりませんでした。", "分かりません"),
        (1, "Q2", "まだ分からない", "分からない"),
    ]
    assert marked(features, "ガイド")[0][3] == "ｶﾞｲﾄﾞ"


def test_the_concordance_gives_each_sentence_once(features_of):
    features = features_of(["Fine. The lab and more labs! No labs? Labs again."])
    assert [line[2:] for line in marked(features, "labs")] == [
        ("The lab and more labs!", "lab"),
        ("Labs again.", "Labs"),
    ]


def test_every_response_with_a_word_is_found(features_of):
    features = features_of(["Labs. More labs.", "prof", "notes"] * 150, synonyms=(("teacher", "prof"),))
    found = responses_with(features, features.glossary.names_in("lab"))
    assert found.tolist() == [True, False, False] * 150
    assert marked(features, "unheard") == []
    assert marked(features, "teacher")[0][3] == "prof"


@pytest.fixture(scope="module")
def archive():
    return read_survey(EXAMPLES["papers"].path, {**EXAMPLES["papers"].roles, "Title": "ignore"})


@pytest.mark.parametrize("model", MODELS)
def test_a_query_finds_its_subject(archive, model):
    hits = search(archive, "congestion control, routing, bandwidth, wireless links", model=model, limit=10)
    assert sum(archive.table["Field"][hit.row] == "Networks" for hit in hits) >= 6
    assert [hit.score for hit in hits] == sorted((hit.score for hit in hits), reverse=True)


@pytest.mark.parametrize("model", MODELS)
def test_a_response_given_as_a_query_lands_on_itself(archive, model):
    index = SearchIndex(build_features(archive), model)
    for row in range(5):
        best = index.hits(index.query(archive.table["Abstract"][row]))[0]
        assert (best.row, best.score) == (row, pytest.approx(1, abs=0.02))


@pytest.mark.parametrize("model", MODELS)
def test_more_like_this_leaves_out_itself_and_other_rows(survey_of, model):
    survey = survey_of(["labs, robots", "robots, labs", "essays, poems", "", "labs, robots"])
    assert {hit.row for hit in search(survey, 0, model=model)[:2]} == {1, 4}
    rows = [hit.row for hit in search(survey, 0, np.array([True, False, True, True, True]), model=model)]
    assert rows[0] == 4
    assert not {0, 1, 3} & set(rows)


@pytest.mark.parametrize("rows", [[3, 2], [False, False, True, True], np.array([0, 0, 1, 1])])
def test_rows_are_numbers_or_a_mask(survey_of, rows):
    assert [hit.row for hit in search(survey_of(["essays", "poems", "labs", "labs"]), "labs", rows)] == [2, 3]


@pytest.mark.parametrize("rows", [0, [4], [-1], [True, False], [0, 2, 1, 1], "labs"])
def test_other_rows_are_refused(survey_of, rows):
    with pytest.raises(SurveyError, match="Give rows"):
        search(survey_of(["essays", "poems", "labs", "labs"]), "labs", rows)


def test_a_search_can_list_every_match(survey_of):
    survey = survey_of(["No feedback", "quick feedback", "labs"] * 100)
    assert (len(search(survey, "feedback")), len(search(survey, "feedback", limit=None))) == (20, 200)


def test_more_like_this_weighs_meaning_where_there_are_vectors(survey_of, monkeypatch):
    survey = survey_of(["labs, dull", "labs, fun", "labs, boring", "essays, tedious"])
    monkeypatch.setattr("surveymix.retrieval.search.sentence_vectors", lambda survey, texts: None)
    assert [hit.row for hit in search(survey, 0)] == [1, 2]
    monkeypatch.setattr(
        "surveymix.retrieval.search.sentence_vectors",
        lambda survey, texts: np.array([[1.0, 0] if "fun" in text else [0, 1.0] for text in texts]),
    )
    assert [hit.row for hit in search(survey, 0)] == [2, 1]


def test_a_hit_shows_the_answer_that_matched(survey_of):
    [hit] = search(survey_of(["labs"] * 11, [""] * 10 + ["The projector flickered"]), "projectors")
    assert (hit.row, hit.question, hit.answer) == (10, "Q2", "The projector flickered")


def test_a_keyword_finds_its_compounds_and_then_its_negation(survey_of):
    survey = survey_of(["機械学習", "機械学習です", "学習", "学習しない"])
    assert [hit.row for hit in search(survey, "学習")] == [2, 0, 1, 3]
    assert [hit.row for hit in search(survey, "機械")] == [0, 1]


@pytest.mark.parametrize(
    ("answers", "query", "model", "message"),
    [
        (["labs", ""], "zebra", "vector", "No answer uses"),
        (["labs", ""], "the", "lsi", "No answer uses"),
        (["labs", ""], "", "plsi", "No answer uses"),
        (["labs", ""], 1, "vector", "no words to compare"),
        (["labs", ""], 2, "vector", "no response 2"),
        (["labs", ""], "labs", "bm25", "no search model"),
        (["none", ""], "labs", "vector", "no written answers"),
    ],
)
def test_refusals(survey_of, answers, query, model, message):
    with pytest.raises(SurveyError, match=message):
        search(survey_of(answers), query, model=model)
