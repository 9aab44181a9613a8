import msgspec
import pandas as pd
import pytest

from commenting import QUESTION, SAID, STRAY, comments, survey_of, theme_of
from surveymix import SurveyError, find_themes
from surveymix.privacy.choices import Masking
from surveymix.reports.themes_file import themes_file
from surveymix.study.study import Study
from surveymix.study.themes import describe_method, edited, theme_columns, themes_for, with_number, with_split
from surveymix.themes import editing
from surveymix.themes.edits import ThemeEdits

ASKED = (QUESTION,)


@pytest.fixture
def study(either_way, survey):
    return with_number(Study(survey), ASKED, 5)


def mentions(study):
    return themes_for(study, ASKED).mentions


def name_of(study, planted):
    return theme_of(themes_for(study, ASKED), SAID[planted][0]).name


def test_renaming_changes_no_count(study):
    old = name_of(study, "room")
    renamed = edited(study, ASKED, editing.rename, old, " The  room ")
    pd.testing.assert_frame_equal(mentions(renamed), mentions(study).rename(columns={old: "The room"}), check_like=True)
    for taken in (name_of(study, "slides"), " "):
        with pytest.raises(SurveyError, match="name"):
            edited(study, ASKED, editing.rename, old, taken)


def test_a_merged_theme_is_the_union_and_splits_where_it_was_joined(study):
    before, fast, slow = mentions(study), name_of(study, "fast"), name_of(study, "slow")
    merged = edited(study, ASKED, editing.merge, slow, fast)
    assert mentions(merged)[fast].equals((before[fast] | before[slow]).rename(fast))
    pd.testing.assert_frame_equal(mentions(with_split(merged, ASKED, fast)), before, check_like=True)


def test_splitting_parts_a_theme_of_two_subjects(either_way, survey):
    study = edited(with_number(Study(survey), ASKED, 1), ASKED, editing.add, "Things", ["classroom", "slides"])
    parted = themes_for(with_split(study, ASKED, "Things"), ASKED)
    assert theme_of(parted, SAID["room"][1]) is not theme_of(parted, SAID["slides"][1])


def test_a_deleted_theme_leaves_its_sentences_unplaced_and_does_not_come_back(study):
    name = name_of(study, "room")
    deleted = edited(study, ASKED, editing.delete, name)
    pd.testing.assert_frame_equal(mentions(deleted), mentions(study).drop(columns=name))
    finer = themes_for(with_number(deleted, ASKED, 8), ASKED)
    assert SAID["room"][0] in finer.sentences_of(finer.unplaced).text.tolist()


def test_placements_outlast_later_edits_filters_and_saving(study):
    room = name_of(study, "room")
    study = edited(study, ASKED, editing.move, [STRAY], room)
    study = edited(study, ASKED, editing.move, [SAID["slides"][1]], None)
    study = with_number(edited(study, ASKED, editing.add, "Cats", ["cat", STRAY]), ASKED, 9)
    study = study.decide(themes=msgspec.json.decode(msgspec.json.encode(study.decisions.themes), type=ThemeEdits))
    for view in (study, study.decide(where={"Class": ("Class A",)})):
        placed = themes_for(view, ASKED).sentences.groupby("text").theme.first()
        assert (placed[STRAY], placed.get(SAID["slides"][1], "")) == (room, "")
    assert "Sentences moved by hand: 2" in describe_method([themes_for(study, ASKED)])


def test_similar_sentences_follow_a_correction(model, truth):
    twins = ["The projector kept breaking down.", "The projector broke down all the time."]
    study = with_number(Study(survey_of([*truth[QUESTION], *twins])), ASKED, 5)
    homework = name_of(study, "homework")
    moved = themes_for(edited(study, ASKED, editing.move, twins[:1], homework), ASKED)
    assert theme_of(moved, twins[1]).name == homework
    assert moved.mentions[name_of(study, "room")].sum() >= truth["room"].sum() - 2


def test_a_theme_from_a_word_takes_every_sentence_with_it(study, truth):
    added = mentions(edited(study, ASKED, editing.add, "Furniture", ["chair"]))["Furniture"]
    assert added[truth[QUESTION].str.contains("chairs")].all()
    assert not added[~truth["room"]].any()


def test_examples_in_another_language_find_their_theme_and_an_absent_theme_finds_nobody(model, survey, truth):
    found = find_themes(survey, codebook={"Workload": ["宿題が多い"], "Parking": ["There is nowhere to park my car"]})
    assert (found.mentions["Workload"] == truth["homework"]).mean() > 0.9
    assert not found.mentions["Parking"].any()


def test_a_codebook_counts_next_terms_answers_and_shows_what_is_new_apart(either_way, tmp_path):
    last = Study(survey_of(comments(shares={"homework": 0.5, "room": 0.5, "fast": 0.3})[QUESTION]))
    last = with_number(last, ASKED, 3)
    last = edited(last, ASKED, editing.rename, name_of(last, "homework"), "Workload")
    (path := tmp_path / "codebook.json").write_bytes(themes_file(last, [themes_for(last, ASKED)], ".json"))
    truth = comments(seed=1, shares={"homework": 0.2, "room": 0.2, "slides": 0.7})
    themes = find_themes(survey_of(truth[QUESTION], "Reworded: any suggestions?"), codebook=path)
    assert (themes.mentions["Workload"] == truth["homework"]).mean() > 0.9
    assert [theme.is_new for theme in themes.themes[:4]] == [False, False, False, True]
    assert theme_of(themes, SAID["slides"][0]).is_new


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_files_are_masked(study, suffix):
    study = study.decide(masking=Masking(hidden=("homework", "classroom")))
    content = themes_file(study, [themes_for(study, ASKED)], suffix).decode().lower()
    assert "slides" in content and "homework" not in content and "classroom" not in content


def test_the_spreadsheet_has_a_column_for_each_theme_and_a_blank_for_no_answer(study, truth):
    themes = themes_for(study, ASKED)
    columns = theme_columns(study.survey, [themes])
    assert columns.sum().tolist() == [theme.count for theme in themes.themes]
    assert columns.isna().all(axis=1).tolist() == (truth[QUESTION] == "").tolist()
