import io

import numpy as np
import pandas as pd
import pytest
from openpyxl import load_workbook
from threadpoolctl import threadpool_limits

from surveymix import SurveyError
from surveymix.api.classification import classify
from surveymix.models import blend
from surveymix.models.classifiers import METHOD_NAMES
from surveymix.models.paper import BETA
from surveymix.reading.columns.roles import with_roles

every_method = pytest.mark.parametrize("method", METHOD_NAMES)


def first(examples, truth):
    return np.where(pd.Series(truth).groupby(truth).cumcount() < examples, truth, "")


def error(found, truth):
    return np.mean((found.labels != truth)[~found.given])


@pytest.fixture(scope="module")
def coded(simulate, as_survey):
    table, truth = simulate(text_signal=0.35)
    return as_survey(table.assign(code=first(5, truth))), truth


@every_method
def test_a_few_labels_give_the_rest(coded, method):
    survey, truth = coded
    found = classify(survey, "code", method=method)
    assert found.categories == ("A", "B", "C")
    assert found.given.sum() == 15
    assert found.memberships.sum(axis=1) == pytest.approx(1)
    assert error(found, truth) < 0.3


def test_the_default_learns_from_the_unlabelled(coded):
    survey, truth = coded
    assert error(classify(survey, "code"), truth) < error(classify(survey, "code", method="vs"), truth) / 2


def test_equal_numbers_of_labels_do_not_make_categories_equally_large(simulate, as_survey):
    table, truth = simulate((170, 30), text_signal=0.4)
    assert error(classify(as_survey(table.assign(code=first(5, truth))), "code"), truth) < 0.1


@every_method
def test_the_users_labels_never_change_even_when_wrong(coded, method):
    survey, truth = coded
    in_column, elsewhere = np.flatnonzero(truth == "A")[[0, -1]]
    found = classify(survey, "code", labels={in_column: "B", elsewhere: " C ", 100: ""}, method=method)
    assert found.labels[[in_column, elsewhere]].tolist() == ["B", "C"]
    assert found.given.sum() == 16
    assert (found.confidence[found.given] == 1).all()


def test_the_label_column_stays_out_of_the_model(coded, as_survey):
    survey, _truth = coded
    typed = classify(as_survey(survey.table.drop(columns="code")), labels=survey.table["code"].to_dict())
    assert np.array_equal(classify(survey, "code").memberships, typed.memberships)


def test_the_order_of_the_rows_does_not_matter(coded, as_survey):
    survey, _truth = coded
    found, backwards = classify(survey, "code"), classify(as_survey(survey.table[::-1]), "code")
    assert backwards.memberships[::-1] == pytest.approx(found.memberships)
    assert backwards.estimate == found.estimate


def test_the_least_certain_come_first_and_hold_the_mistakes(simulate, as_survey):
    table, truth = simulate(text_signal=0.2)
    found = classify(as_survey(table.assign(code=first(8, truth))), "code")
    assert sorted(found.least_certain) == np.flatnonzero(~found.given).tolist()
    early, late = np.array_split((found.labels != truth)[found.least_certain], 2)
    assert early.sum() > 2 * late.sum()


def test_labels_that_cannot_be_learnt_give_low_confidence_and_a_high_estimate(simulate, as_survey):
    table, truth = simulate(text_signal=0.5)
    found = classify(as_survey(table.assign(code=first(20, np.random.default_rng(0).permutation(truth)))), "code")
    assert found.confidence[~found.given].mean() < 0.5
    assert found.estimate.low < 2 / 3 < found.estimate.high


def test_only_labels_that_were_not_picked_for_being_hard_are_tested(coded):
    survey, truth = coded
    typed = {row: truth[row] for row in classify(survey, "code").least_certain[:12]}
    assert classify(survey, "code", labels=typed).estimate.tested == 15
    assert classify(survey, "code", labels=typed, at_random=list(typed)[:4]).estimate.tested == 19
    assert classify(survey, labels=typed).estimate is None


@every_method
def test_descriptions_alone_start_the_categories(simulate, as_survey, themes, method):
    table, truth = simulate(text_signal=0.5)
    descriptions = {name: " ".join(words[:10]) for name, words in zip("ABC", themes, strict=False)}
    found = classify(as_survey(table), descriptions=descriptions, method=method)
    assert not found.given.any()
    assert error(found, truth) < 0.2


@pytest.mark.parametrize("seed", range(3))
def test_labelling_the_least_certain_does_not_wreck_a_start_from_descriptions(simulate, as_survey, themes, seed):
    table, truth = simulate(text_signal=0.45, seed=seed)
    survey, typed = as_survey(table[["comment"]]), {}
    descriptions = {name: " ".join(words[:4]) for name, words in zip("ABC", themes, strict=False)}
    for _click in range(4):
        found = classify(survey, labels=typed, descriptions=descriptions)
        assert error(found, truth) < 0.1
        typed[found.least_certain[0]] = truth[found.least_certain[0]]


def test_a_few_arbitrary_labels_give_neither_a_landslide_nor_high_confidence(simulate, as_survey):
    table, _truth = simulate(text_signal=0, choice_signal=0)
    found = classify(as_survey(table), labels=dict(enumerate("AAAB")))
    assert np.mean(found.labels == "A") < 0.75
    assert found.confidence[~found.given].mean() < 0.7


def test_the_number_of_threads_does_not_change_a_digit(coded):
    def with_threads(count):
        with threadpool_limits(count):
            return classify(coded[0], "code").memberships

    assert np.array_equal(with_threads(1), with_threads(2))


@pytest.mark.parametrize(
    "labels",
    [
        [1, None, 2, 1],
        np.array([1, np.nan, 2, 1]),
        pd.Series([1, 2, 1], index=[3, 2, 0]),
        pd.Series([1, None, 2, 1], dtype="Int64"),
        {0: "1", 1: np.nan, 2: 2, np.int64(3): 1.0},
    ],
)
def test_labels_come_in_any_plain_shape(coded, labels):
    found = classify(coded[0], labels=labels, method="vs")
    assert np.flatnonzero(found.given).tolist() == [0, 2, 3]
    assert found.labels[found.given].tolist() == ["1", "2", "1"]


def test_a_description_may_be_a_list_of_sentences(coded, themes):
    listed = {"A": list(themes[0]), "B": list(themes[1])}
    joined = {name: ". ".join(words) for name, words in listed.items()}
    one, other = (classify(coded[0], descriptions=texts, method="vs") for texts in (listed, joined))
    assert np.array_equal(one.memberships, other.memberships)


@pytest.mark.parametrize("name", ["A", "D"], ids=["has labels", "has none"])
def test_a_description_with_no_known_word_is_left_out_and_named(coded, name):
    found = classify(coded[0], "code", descriptions={name: "Nobody mentions zebras."})
    np.testing.assert_array_equal(found.memberships, classify(coded[0], "code").memberships)
    assert [f"“{name}”" in note for note in found.notes] == [True]


def test_sentence_vectors_link_answers_that_share_no_word(as_survey, monkeypatch):
    words = [f"{stem}{letter}ax" for stem in ("bal", "dor") for letter in "bcdfghjklm"]
    comments = [f"{word} seminar" for word in words for _twice in range(2)]
    truth = np.repeat(["A", "B"], 20)

    def by_stem(survey, texts, progress):
        return np.array([[text.startswith("bal"), text.startswith("dor")] for text in texts], np.float32)

    monkeypatch.setattr("surveymix.api.classification.sentence_vectors", by_stem)
    survey = with_roles(as_survey(pd.DataFrame({"comment": comments})), {"comment": "text"})
    assert error(classify(survey, labels={0: "A", 2: "A", 20: "B", 22: "B"}), truth) == 0


def test_a_response_with_no_usable_answer_follows_the_labelled_ones_like_it(coded, as_survey):
    table = coded[0].table.copy()
    table.loc[177:, :] = ""
    table.loc[177:, "comment"] = "n/a"
    found = classify(as_survey(table), "code", labels={177: "No comment"})
    assert np.flatnonzero(found.labels == "No comment").tolist() == [177, 178, 179]
    assert found.least_certain[-2:].tolist() == [178, 179]


def test_kanji_link_words_that_no_label_holds(as_survey):
    rng = np.random.default_rng(0)
    words = {"仕事": ["求人", "求職", "職場", "職業"], "買物": ["売上", "販売", "売店", "店舗"]}
    truth = np.repeat(list(words), 20)
    table = pd.DataFrame({"comment": [f"{rng.choice(words[name])}が気になります" for name in truth]})
    typed = {row: truth[row] for row in table.index[table["comment"].str.match("求職|売店")]}
    assert error(classify(as_survey(table), labels=typed), truth) == 0


def test_a_large_survey_is_learnt_from_a_sample(coded, monkeypatch):
    survey, truth = coded
    monkeypatch.setattr(blend, "SAMPLE", 90)
    assert error(classify(survey, "code"), truth) < 0.2


def test_the_path_is_the_papers_run_from_its_representative_documents(coded):
    found = classify(coded[0], "code", method="plsi")
    path = found.em_path()
    assert path.steps[0] == 1
    assert np.array_equal(path.memberships[-1].argmax(axis=1)[~found.given], found.codes[~found.given])

    blocks, rows = found.classifier.blocks, found.classifier.rows
    counts = np.hstack([blocks.choices.toarray(), blocks.words.toarray()])
    means = np.array([counts[found.given[rows] & (found.codes[rows] == k)].mean(axis=0) for k in range(3)])
    start = (0.9 * means / means.sum(axis=1, keepdims=True) + 0.1 * counts.sum(axis=0) / counts.sum()) ** BETA
    step_one = counts @ (start / start.sum(axis=0)).T / counts.sum(axis=1, keepdims=True)
    assert path.memberships[0][rows] == pytest.approx(step_one, abs=1e-4)


@every_method
def test_identical_responses_and_one_label_each_still_work(as_survey, method):
    survey = as_survey(pd.DataFrame({"comment": ["good lectures"] * 3, "q": "red"}))
    found = classify(survey, labels={0: "A", 1: "B"}, method=method)
    assert found.memberships[2] == pytest.approx([0.5, 0.5], abs=0.05)


def test_exports_hold_the_original_rows_and_keep_categories_as_text(coded, tmp_path):
    survey, _truth = coded
    found = classify(survey, "code", labels={179: "=1+1"})
    found.save(tmp_path / "coded.xlsx")
    sheet = pd.read_excel(tmp_path / "coded.xlsx", dtype=str, keep_default_na=False, engine="openpyxl")
    assert sheet["comment"].tolist() == survey.table["comment"].tolist()
    assert sheet["Category"].tolist() == found.labels.tolist()
    assert all(cell.data_type != "f" for cell in load_workbook(tmp_path / "coded.xlsx").active[181])
    text = pd.read_csv(io.BytesIO(found.export(".csv")))
    assert text["Category"].tolist() == [label.replace("=", "'=") for label in found.labels]
    with pytest.raises(SurveyError, match="xlsx"):
        found.save(tmp_path / "coded.pdf")


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        ({}, "No response has a label"),
        ({"labels": {0: "A", 1: "A"}}, "only category"),
        ({"labels": {row: str(row) for row in range(180)}}, "180 categories"),
        ({"label": "Kode"}, "no column"),
        ({"label": "code", "labels": {180: "A"}}, "no row 180"),
        ({"labels": {"first": "A", "second": "B"}}, "no row first"),
        ({"labels": "code"}, "use label"),
        ({"labels": {"A": [0, 1], "B": [2]}}, "one category for each row"),
        ({"labels": pd.Series(["A", "B"], index=[0, 0])}, "one category for each row"),
        ({"labels": pd.DataFrame({"code": ["A", "B"]})}, "one category for each row"),
        ({"descriptions": ["balax", "bilax"]}, "as a dict"),
        ({"label": "code", "method": "svm"}, "no method"),
        ({"label": "code", "choice_weight": 2}, "from 0 to 1"),
        ({"descriptions": {"A": "balax", "D": "Nobody mentions zebras."}}, "“D”"),
        ({"label": "code", "words": ["balax"]}, "WordLists"),
        ({"label": "code", "descriptions": {"D": "balax"}, "choice_weight": 1}, "Lower λ"),
    ],
)
def test_bad_input_is_refused_with_its_cause(coded, arguments, cause):
    with pytest.raises(SurveyError, match=cause):
        classify(coded[0], **arguments)


def test_labels_only_on_empty_responses_are_refused(coded, as_survey):
    table = coded[0].table.drop(columns="code")
    table.loc[:1, :] = ""
    table.loc[:1, "comment"] = "n/a"
    with pytest.raises(SurveyError, match="usable answer"):
        classify(as_survey(table), labels={0: "A", 1: "B"})
