import json
from dataclasses import fields, replace
from io import BytesIO
from pathlib import Path
from zipfile import ZipFile

import msgspec
import numpy as np
import pandas as pd
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import surveymix
from example_surveys import EXAMPLES
from surveymix import Correction, Presentation, SurveyError, open_project, read_survey, repeat_project
from surveymix.language import Message, speaking
from surveymix.models.em import EM
from surveymix.reading.files.encodings import UNDECIDED, is_undecided
from surveymix.study.clusters import clusters_of, with_clusters_saved
from surveymix.study.decisions import Labelling
from surveymix.study.project_file import load_project, read_project, write_project
from surveymix.study.study import Study

# Saved from synthetic surveys. Never save them again: they stand for the files that users have.
VERSION_1 = Path(__file__).with_name("version-1.surveymix")
TWO_FILES = Path(__file__).with_name("version-1-two-files.surveymix")
CASES = [
    Path(__file__).parents[1] / "reading" / "file_cases" / name
    for name in ("cp932_short_header.csv", "download.csv.zip", "missing_codes_77_66.csv", "spss.sav", "stray_cell.xlsx")
]


@pytest.fixture(scope="module")
def saved(study):
    return write_project(with_clusters_saved(study))


def plain(value):
    return msgspec.to_builtins(value, enc_hook=str, order="deterministic")


def rewritten(content, change=lambda document: None, **parts):
    changed = BytesIO()
    with ZipFile(BytesIO(content)) as old, ZipFile(changed, "w") as new:
        document = json.loads(old.read("project.json"))
        change(document)
        for name in old.namelist():
            new.writestr(name, json.dumps(document) if name == "project.json" else parts.get(name[-3:], old.read(name)))
    return changed.getvalue()


def test_a_project_reopens_whole_and_fits_nothing(study, saved, monkeypatch):
    before = clusters_of(study)
    monkeypatch.delattr(EM, "advance")
    opened = open_project(saved)
    assert replace(opened.study.decisions, roster=study.decisions.roster) == study.decisions
    assert opened.survey.table.equals(study.survey.table)
    assert (opened.survey.roles, opened.survey.sources) == (study.survey.roles, study.survey.sources)
    assert np.array_equal(opened.memberships, before.clustering.memberships)
    assert (opened.assessment, opened.presentation) == (before.assessment, before.presentation)
    assert opened.study.decisions.roster.waiting_names(before.members) == ["Waiting"]
    with speaking("ja"):
        assert [str(q.reason) for q in opened.survey.questions] == [str(q.reason) for q in study.survey.questions]


def test_a_filtered_and_corrected_survey_from_the_library_is_saved_whole():
    survey = read_survey(EXAMPLES["classroom"].path, corrections={"True group": Correction(name="Kind")})
    kept = sorted(set(survey.table["True group"]))[:2]
    result = surveymix.cluster(survey.where({"True group": kept}), 2, method="kmeans")
    opened = open_project(result.export(".surveymix"))
    assert (len(opened.survey), len(opened.survey.whole)) == (len(result.survey), 54)
    assert opened.to_frame().equals(result.to_frame())
    assert "Kind" in [question.name for question in opened.survey.questions]


@pytest.mark.parametrize("path", CASES, ids=lambda path: path.name)
def test_a_survey_is_the_same_after_saving(path):
    survey = read_survey(path)
    opened = read_project(write_project(Study(survey))).original
    assert opened.table.equals(survey.table)
    for name in (field.name for field in fields(survey) if field.name != "table"):
        assert plain(getattr(opened, name)) == plain(getattr(survey, name))


def test_names_in_the_names_of_files_are_masked_alike_after_saving():
    names = ["Dr Okafor.csv", "Dr Lindqvist.csv"]
    survey = read_survey(
        [surveymix.Source(name, b"Clarity\n" + b"1\n2\n5\n" * size) for size, name in enumerate(names, 4)]
    )
    opened = read_project(write_project(Study(survey))).original
    assert surveymix.report(opened).export(".html") == surveymix.report(survey).export(".html")


def test_the_doubt_about_an_encoding_outlasts_saving():
    survey = read_survey(pd.DataFrame({"Clarity": [1, 2, 3] * 4}))
    doubted = replace(
        survey,
        notes=(Message("{name}: {message}", name="a.csv", message=Message(UNDECIDED.template, encoding="cp1252")),),
    )
    assert is_undecided(read_project(write_project(Study(doubted))).original.notes)


def test_each_note_comes_back_once():
    survey = read_survey(pd.DataFrame({"Clarity": [1, 2, 3, 4, 5, 99] * 6, "Pace": [1, 2, 3] * 12}))
    notes = read_project(write_project(Study(survey))).survey.notes
    assert list(map(str, notes)) == list(map(str, survey.notes)) != []


def test_saved_clusters_stand_until_a_decision_that_forms_them_changes():
    study = load_project(VERSION_1)
    assert study.decide(known_column=None, labelling=Labelling()).standing_clusters
    assert study.decide(clustering=replace(study.decisions.clustering, n_clusters=2)).standing_clusters
    assert not study.decide(clustering=replace(study.decisions.clustering, n_clusters=3)).standing_clusters
    assert not study.with_roles({"Hours": "ignore"}).standing_clusters
    assert study.with_roles({"Hours": "ignore"}).with_roles({"Hours": "number"}).standing_clusters


def test_work_on_a_survey_that_cannot_be_clustered_is_saved_too(study):
    ignored = study.decide(where={}).with_roles(dict.fromkeys(study.original.roles, "ignore"))
    assert read_project(write_project(with_clusters_saved(ignored))).decisions == ignored.decisions


@pytest.mark.parametrize("saved_again", [False, True])
def test_version_1_opens_whole(saved_again):
    opened = open_project(open_project(VERSION_1).export(".surveymix") if saved_again else VERSION_1)
    decisions = opened.study.decisions
    assert opened.labels.tolist() == [0] * 24 + [1] * 16 + [-1]
    assert (opened.verdict, opened.assessment.stability) == ("clear", (0.9, 0.5))
    assert (opened.versions["surveymix"], opened.suggestion.separation) == ("0.1.0", {2: 0.5, 3: 0.25})
    assert opened.presentation == Presentation((1, 3), {3: "文系 <b>"}, {1: ((7, "Best part"),)}, ("compiler",))
    assert decisions.labelling == Labelling("Faculty", {2: "Keen"}, {"Keen": "Likes proofs", "$array": "parts/0"}, (2,))
    assert (opened.known_column, decisions.clustering.n_states, opened.survey.roles["Seat"]) == ("Faculty", 4, "ignore")
    assert [(card.number, card.size) for card in opened.cards()] == [(1, 24), (3, 16)]
    assert opened.cards()[1].name == "文系 <b>"


def test_version_1_keeps_the_roles_that_it_was_clustered_with():
    opened = open_project(TWO_FILES)
    assert "".join(map(str, opened.labels)) == "012201121201120022222111110000002102121121000100011020"
    assert (opened.verdict, opened.cards()[1].name) == ("clear", "夜型")
    assert [(one.title, one.role) for one in opened.survey.questions[-3:]] == [
        ("使ったもの", "multi"),
        ("学年", "choice"),
        ("File", "profile"),
    ]
    assert [(one.name, one.encoding) for one in opened.survey.sources] == [("前期.csv", "cp932"), ("後期.csv", None)]


def test_a_newer_project_is_refused_as_newer(saved):
    with pytest.raises(SurveyError, match="newer"):
        open_project(rewritten(saved, lambda document: document.update(version=4, decisions=None)))


@pytest.mark.parametrize(
    ("change", "cause"), [({"choice_weight": 7}, "λ is 7"), ({"n_states": 0}, "K is 0"), ({"seed": -1}, "seed is -1")]
)
def test_a_value_out_of_range_is_refused_by_name(saved, change, cause):
    with pytest.raises(SurveyError, match=cause):
        open_project(rewritten(saved, lambda document: document["decisions"]["clustering"].update(change)))
    with pytest.raises(SurveyError, match=cause):
        open_project(rewritten(VERSION_1.read_bytes(), lambda old: old["result"]["settings"].update(change)))


@pytest.mark.parametrize(
    "change",
    [
        lambda document: document.update(format="other"),
        lambda document: document.pop("decisions"),
        lambda document: document["decisions"]["clustering"].update(method="magic"),
        lambda document: document["decisions"]["labelling"].update(labels={"5000": "Keen"}),
        lambda document: document["decisions"]["roster"]["numbered"][0].update(number=0),
        lambda document: document["columns"][1]["cells"].pop(),
        lambda document: document["questions"].pop(),
        lambda document: document["questions"][0]["reason"].update(template="{name}: {message}", values={}),
        lambda document: document["columns"][1].update(codes=document["columns"][0]["codes"]),
        lambda document: document["clusters"].update(stability=[0.5]),
        lambda document: document["clusters"].update(stability=[0.5, 7]),
    ],
)
def test_a_project_whose_parts_do_not_fit_is_refused(saved, change):
    with pytest.raises(SurveyError, match="damaged"):
        open_project(rewritten(saved, change))


@pytest.mark.parametrize(
    "change",
    [
        lambda old: old["result"].pop("settings"),
        lambda old: old["result"]["survey"]["questions"].pop(),
        lambda old: old["result"]["presentation"].update(numbers=[1]),
        lambda old: old["result"]["clustering"].update(labels=[0, 1]),
        lambda old: old["result"].update(clustering=[]),
    ],
)
def test_so_is_one_of_version_1(change):
    with pytest.raises(SurveyError, match="damaged"):
        open_project(rewritten(VERSION_1.read_bytes(), change))


def test_a_pickle_is_never_loaded(saved):
    np.save(pickled := BytesIO(), np.array([{}], object), allow_pickle=True)
    with pytest.raises(SurveyError, match="damaged"):
        open_project(rewritten(saved, npy=pickled.getvalue()))


@settings(max_examples=40)
@given(place=st.floats(0, 1, exclude_max=True), flip=st.integers(1, 255), cut=st.booleans())
def test_damage_is_refused_or_harmless(study, saved, place, flip, cut):
    content, at = bytearray(saved), int(place * len(saved))
    content[at] ^= flip
    try:
        opened = open_project(bytes(content[: at if cut else None]))
    except SurveyError as error:
        assert "project" in str(error)
    else:
        assert np.array_equal(opened.labels, clusters_of(study).labels)


def test_the_unpacked_size_is_limited_both_ways(study, monkeypatch):
    monkeypatch.setattr("surveymix.study.project_file.MAX_UNPACKED_BYTES", 1000)
    with pytest.raises(SurveyError, match="unpacks to more"):
        open_project(VERSION_1)
    with pytest.raises(SurveyError, match="unpacks to more"):
        write_project(study)


def test_a_missing_project_is_named(tmp_path):
    with pytest.raises(SurveyError, match="gone"):
        open_project(tmp_path / "gone.surveymix")


def test_settings_carry_over_to_next_term_and_what_is_about_people_does_not(study, saved):
    result = repeat_project(
        open_project(saved), read_survey(study.original.table[5:].assign(Extra=["a", "b"] * 24 + [""]))
    )
    decisions = result.study.decisions
    for name in ("corrections", "words", "known_column", "clustering", "compare", "masking"):
        assert getattr(decisions, name) == getattr(study.decisions, name)
    assert study.decisions.themes.codebooks[0].themes[0] in decisions.themes.codebooks[0].themes
    assert (result.memberships.shape, result.survey.roles["True group"]) == ((49, 2), "profile")
    assert (result.presentation.names, decisions.labelling.labels) == ({}, {})


def test_saved_settings_are_not_applied_to_another_questionnaire():
    other = read_survey(surveymix.Source("b.csv", b"Colour,Size\nred,S\nblue,M\nred,M\n"))
    with pytest.raises(SurveyError, match="none of the project's questions"):
        repeat_project(open_project(VERSION_1), other)
