import json
from dataclasses import replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import numpy as np
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix import Presentation, SurveyError, WordLists, read_survey
from surveymix.evaluation.records import Suggestion
from surveymix.language import speaking
from surveymix.project import open_project, repeat_project
from surveymix.reading.survey import Source
from surveymix.study.findings import Labelling

# Saved from the synthetic class in conftest.py. Never save it again: it stands for the files that users have.
VERSION_1 = Path(__file__).with_name("version-1.surveymix")
EDITS = {
    "presentation": Presentation((1, 3), {3: "文系 <b>"}, {1: ((7, "Best part"),)}, ("compiler",)),
    "labelling": Labelling("Faculty", {2: "Keen"}, {"Keen": "Likes proofs", "$array": "parts/0"}, (2,)),
    "suggestion": Suggestion(2, {2: 0.5, 3: 0.25}),
    "known_column": "Faculty",
}


def rewritten(change=lambda document: None, **parts):
    content = BytesIO()
    with ZipFile(VERSION_1) as old, ZipFile(content, "w") as new:
        document = json.loads(old.read("project.json"))
        change(document)
        for name in old.namelist():
            new.writestr(name, json.dumps(document) if name == "project.json" else parts.get(name[-3:], old.read(name)))
    return content.getvalue()


def test_a_project_reopens_whole(table, make, tmp_path):
    saved = replace(make(table, words=WordLists(("tidy",), ("slower pace",), (("labs", "board"),))), **EDITS)
    saved.save(tmp_path / "a.surveymix")
    opened = open_project(tmp_path / "a.surveymix")
    assert {name: getattr(opened, name) for name in EDITS} == EDITS
    assert opened.survey.table.equals(saved.survey.table)
    assert (opened.survey.roles, opened.survey.sources) == (saved.survey.roles, saved.survey.sources)
    assert (opened.settings, opened.assessed) == (saved.settings, saved.assessed)
    assert opened.features.glossary.names == saved.features.glossary.names
    assert np.array_equal(opened.memberships, saved.memberships)
    again = open_project(opened.export(".surveymix"))
    for suffix in [".html", ".json", ".csv", ".py"]:
        assert again.export(suffix) == saved.export(suffix)
    with speaking("ja"):
        assert [str(q.reason) for q in again.survey.questions] == [str(q.reason) for q in saved.survey.questions]


def test_version_1_still_opens_to_the_same_numbers():
    opened = open_project(VERSION_1)
    assert opened.labels.tolist() == [0] * 24 + [1] * 16 + [-1]
    assert (opened.verdict, opened.versions["surveymix"], opened.labelling.labels) == ("clear", "0.1.0", {2: "Keen"})
    second = opened.cards()[1]
    assert (second.number, second.name, second.stability) == (3, "文系 <b>", 0.5)
    assert {keyword.word: keyword.count for keyword in second.wordings[1].keywords}["jargon"] == 9
    assert json.loads(opened.export(".json"))["known"]["error"] == pytest.approx(0.05)


def test_a_newer_project_is_refused_as_newer():
    with pytest.raises(SurveyError, match="newer"):
        open_project(rewritten(lambda document: document.update(version=2, result=None)))


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document.update(format="other"),
        lambda document: document["result"].pop("settings"),
        lambda document: document["result"]["settings"].update(method="magic"),
        lambda document: document["result"]["features"]["terms"].pop(),
        lambda document: document["result"]["survey"]["questions"].pop(),
        lambda document: document["result"]["presentation"].update(numbers=[1]),
        lambda document: document["result"]["clustering"].update(labels=[0, 1]),
    ],
)
def test_a_project_whose_parts_do_not_fit_is_refused(change):
    with pytest.raises(SurveyError, match="damaged"):
        open_project(rewritten(change))


def test_a_pickle_is_never_loaded():
    np.save(pickled := BytesIO(), np.array([{}], object), allow_pickle=True)
    with pytest.raises(SurveyError, match="damaged"):
        open_project(rewritten(npy=pickled.getvalue()))


@settings(max_examples=60, derandomize=True, deadline=None)
@given(st.integers(0, VERSION_1.stat().st_size - 1), st.integers(1, 255), st.booleans())
def test_damage_is_refused_or_harmless(place, flip, cut):
    content = bytearray(VERSION_1.read_bytes())
    content[place] ^= flip
    try:
        opened = open_project(bytes(content[: place if cut else None]))
    except SurveyError as error:
        assert "project" in str(error)
    else:
        assert opened.export(".csv") == open_project(VERSION_1).export(".csv")


def test_the_unpacked_size_is_limited_both_ways(result, monkeypatch):
    monkeypatch.setattr("surveymix.reports.project_file.MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(SurveyError, match="unpacks to more"):
        open_project(VERSION_1)
    with pytest.raises(SurveyError, match="unpacks to more"):
        result.export(".surveymix")


def test_a_missing_project_is_named(tmp_path):
    with pytest.raises(SurveyError, match="gone"):
        open_project(tmp_path / "gone.surveymix")


def test_saved_settings_apply_to_next_terms_file(table):
    saved = open_project(VERSION_1)
    table = table.drop(columns="Hours").assign(Year=["First", "Second"] * 20 + [""])[5:]
    result = repeat_project(saved, read_survey(Source("next.csv", table.to_csv(index=False).encode())))
    assert (result.survey.roles["Faculty"], result.survey.roles["Year"]) == ("profile", "choice")
    assert (result.settings, result.features.word_lists) == (saved.settings, saved.features.word_lists)
    assert (result.memberships.shape, result.known_column) == ((36, 2), "Faculty")
    assert result.presentation == Presentation(masked=("compiler",))


def test_saved_settings_are_not_applied_to_another_questionnaire():
    with pytest.raises(SurveyError, match="none of the project's questions"):
        repeat_project(open_project(VERSION_1), read_survey(Source("b.csv", b"Colour,Size\nred,S\nblue,M\nred,M\n")))
