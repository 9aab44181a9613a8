import re
from io import BytesIO
from zipfile import ZipFile

import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix import SurveyError, frequent_words, report
from surveymix.retrieval.concordance import concordance
from surveymix.retrieval.cooccurrence import HEIGHT, LINE_HEIGHT, WIDTH, strongest_links, word_map

SECRET = "My tutor shouted at me in the lab."


@pytest.fixture
def survey(read_table, monkeypatch):
    monkeypatch.setattr("surveymix.privacy.gate.listed_concerns", lambda *_: pd.DataFrame({"sentence": [SECRET]}))
    rows = [("Physics", "The lab was noisy, and the lab was cold.")] * 12
    rows += [("History", "Dr. Okafor set an essay on the empire.")] * 14 + [("Art", "A mural or a lab.")] * 4
    rows += [("Law", f"The essay was fine.  {SECRET}")] * 6 + [("Law", "")]
    return read_table(pd.DataFrame(rows, columns=["Course", "Comments"]), {"Course": "profile", "Comments": "text"})


def test_people_are_counted_once_and_no_name_secret_or_rare_word_is(survey):
    found = frequent_words(survey)
    table = found.to_frame()
    assert table["people"][["essay", "lab"]].tolist() == [20, 16]
    assert table["share"]["essay"] == 20 / 36
    assert not {"okafor", "tutor", "shouted", "mural"} & set(" ".join(table.index).lower().split())
    assert found.sentences("labs")["response"].tolist() == [*range(12), *range(26, 30)]
    assert set(found.sentences("empire")["sentence"]) == {"Dr. [***] set an essay on the empire."}
    assert found.sentences("Okafor").empty
    assert found.sentences("shouted").empty


def test_groups_of_under_five_are_pooled_and_a_filter_only_selects(survey):
    table = frequent_words(survey, by="Course").to_frame()
    assert table.loc["lab"].drop(["people", "share"]).to_dict() == {"History": 0, "Physics": 12, "Law + Art": 4}
    assert frequent_words(survey.where({"Course": "Physics"})).to_frame()["people"].unique().tolist() == [12]
    with pytest.raises(SurveyError, match="fewer than five"):
        frequent_words(survey.where({"Course": "Art"}))


def test_no_small_group_follows_by_subtraction(read_table):
    rows = [("A", "pace")] * 9 + [("B", "pace")] * 7 + [("C", "pace")] * 2 + [("C", "")] * 6
    survey = read_table(pd.DataFrame(rows, columns=["Course", "Why"]), {"Course": "profile", "Why": "text"})
    assert list(frequent_words(survey, by="Course").to_frame()) == ["people", "share", "A"]


def test_the_maps_join_what_goes_together(survey):
    found = frequent_words(survey, by="Course")

    def pairs(drawn):
        return {
            frozenset(drawn.labels[end] for end in link): index
            for link, index in zip(drawn.links, drawn.jaccard, strict=True)
        }

    assert pairs(found.map())[frozenset(["lab", "noisy"])] == pytest.approx(12 / 16)
    assert frozenset(["lab", "essay"]) not in pairs(found.map())
    assert frozenset(["History", "empire"]) in pairs(found.group_map())
    assert not pairs(found.map("Physics"))  # everyone there wrote the same


def test_a_word_report_has_the_section_in_japanese_or_on_request_with_the_maps_words_as_text(survey):
    def boxes(language, **options):
        with ZipFile(BytesIO(report(survey, **options).export(".docx", language))) as file:
            return set(re.findall("<w:txbxContent>.*?>([^<>]+)</w:t>", file.read("word/document.xml").decode()))

    assert {"lab", "noisy", "History"} <= boxes("ja") == boxes("en", sections=["words"])
    assert not boxes("en") | boxes("ja", sections=["answers"])


def test_labels_stay_apart_and_inside_the_frame():
    rng = np.random.default_rng(0)
    uses = 1.0 * (rng.random((400, 60)) < 0.05 + 0.5 * (rng.integers(12, size=(400, 1)) == np.arange(60) % 12))
    drawn = word_map([f"word {n}" for n in range(60)], uses.sum(axis=0), 60, strongest_links(uses.T @ uses, 400, 3))
    assert len(drawn.links) == 50
    assert ((drawn.points > 0) & (drawn.points < [WIDTH, HEIGHT])).all()
    assert (
        abs(drawn.points[:, None] - drawn.points).max(axis=2) + 99 * np.eye(len(drawn.points))
    ).min() > LINE_HEIGHT - 1


@settings(max_examples=40)
@given(st.lists(st.sampled_from(["lab", "Labs", "not", " ", ". ", "\n", "1) ", "•", "。", "ﾗﾎﾞ", "　", "e.g. "])))
def test_a_word_is_marked_in_its_sentence_however_the_answer_is_laid_out(features_of, pieces):
    features = features_of(["".join(pieces) + " lab"])
    for line in concordance(features, features.glossary.names_in("lab"), [0]):
        assert "lab" in line.sentence[slice(*line.span)].lower()
