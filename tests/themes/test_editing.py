"""An edit does what it says and no more."""

import random
from contextlib import suppress

import msgspec
import pytest

from commenting import QUESTION, SAID, STRAY, comments, survey_of, theme_of
from surveymix import SurveyError, find_themes
from surveymix.privacy.choices import Masking
from surveymix.reports.themes_file import themes_file
from surveymix.study.study import Study
from surveymix.study.themes import (
    describe_method,
    doubt_about,
    edited,
    theme_columns,
    themes_for,
    with_codebook,
    with_number,
    without_changes,
)
from surveymix.themes import editing
from surveymix.themes.codebooks import from_examples, from_json
from surveymix.themes.edits import ThemeEdits

ASKED = (QUESTION,)
OWN = ["We need a kettle.", "A kettle would be nice.", "Please get a kettle.", "There is no kettle."]


@pytest.fixture
def study(either_way, survey):
    return Study(survey)


def mentions(study):
    return themes_for(study, ASKED).mentions


def clauses_by_id(study):
    """Each theme's rows in the whole survey, in the order in which they would be quoted."""
    return {theme.id: theme.sentence_ids.tolist() for theme in themes_for(study, ASKED, whole=True).themes}


def as_sets(rows):
    return {key: set(own) for key, own in rows.items() if own}


@pytest.mark.parametrize("seed", range(6))
def test_any_sequence_of_edits_does_what_each_says_and_no_more(model, truth, seed):
    rng, study = random.Random(seed), Study(survey_of([*truth[QUESTION], *OWN * 2]))
    study = with_number(study, ASKED, 6) if seed % 2 else study
    for step in range(14):
        study = study.decide(where=rng.choice([{}, {"Class": ("Class A",)}]))
        before, shown = clauses_by_id(study), themes_for(study, ASKED)
        expected, table = as_sets(before), themes_for(study, ASKED, whole=True).sentences
        first, second = rng.sample(sorted(expected), 2)
        match rng.choice(
            ["rename", "split", "move", "add", "check", "slider"] + ["merge", "delete"] * (len(expected) > 3)
        ):
            case "rename":
                study = edited(study, ASKED, editing.rename, first, f"Active learning {step}")
                assert clauses_by_id(study) == before
            case "merge":
                study = edited(study, ASKED, editing.merge, first, second)
                expected[second] |= expected.pop(first)
            case "delete":
                study = edited(study, ASKED, editing.delete, first)
                del expected[first]
            case "split":
                with suppress(SurveyError):  # too few sentences
                    study = edited(study, ASKED, editing.split, first)
                    after = as_sets(clauses_by_id(study))
                    (part,) = after.keys() - expected.keys()
                    assert after[first] | after[part] == expected[first]
                    expected |= {first: after[first], part: after[part]}
            case "move":
                text = rng.choice(sorted(shown.sentences.text))
                study = edited(study, ASKED, editing.move, [text], first)
                rows = set(table.index[table.text == text])
                expected = {key: own | rows if key == first else own - rows for key, own in expected.items()}
            case "add":
                study = edited(study, ASKED, editing.add, f"Mine {step}", [rng.choice(["chairs", "slides"])])
                (added,) = clauses_by_id(study).keys() - before.keys()
                expected[added] = set(clauses_by_id(study)[added])
            case "check":
                study = study.decide(themes=shown.checked(first, dict.fromkeys(shown.to_check(first, 2), True)).edits)
                expected[first] = set(clauses_by_id(study)[first])
            case "slider":
                number = shown.codings[0].codebook.n_themes
                study = with_number(with_number(study, ASKED, 3), ASKED, number)
        saved = msgspec.json.decode(msgspec.json.encode(study.decisions.themes), type=ThemeEdits)
        assert saved == study.decisions.themes
        assert as_sets(clauses_by_id(study)) == as_sets(expected)
    assert without_changes(study, ASKED).decisions.themes == ThemeEdits()


def test_a_name_must_be_new_and_not_blank(study):
    assert "The room" in mentions(edited(study, ASKED, editing.rename, "room", " The  room "))
    for taken in ("The pace is too fast", " "):
        with pytest.raises(SurveyError, match="name"):
            edited(study, ASKED, editing.rename, "room", taken)


def test_a_merged_theme_splits_where_it_was_joined(study):
    merged = edited(study, ASKED, editing.merge, "too-slow", "too-fast")
    assert clauses_by_id(edited(merged, ASKED, editing.split, "too-fast")) == clauses_by_id(study)


def test_splitting_parts_a_theme_of_two_subjects(study):
    study = edited(study, ASKED, editing.add, "Things", ["classroom", "slides"])
    parted = themes_for(edited(study, ASKED, editing.split, "Things"), ASKED)
    said = set(parted.sentences_of(parted.theme("Things")).text)
    assert (SAID["room"][1] in said) != (SAID["slides"][1] in said)


def test_changed_themes_and_placed_sentences_outlast_the_slider(study):
    study = edited(edited(study, ASKED, editing.move, [STRAY], "room"), ASKED, editing.move, [SAID["slides"][1]], None)
    broad = themes_for(with_number(study, ASKED, 3), ASKED)
    assert clauses_by_id(with_number(study, ASKED, 3))["room"] == clauses_by_id(study)["room"]
    assert SAID["slides"][1] in broad.sentences_of(broad.unplaced).text.tolist()
    assert "Sentences moved: 2" in describe_method([broad])


def test_the_slider_never_discards_an_applied_codebook(study):
    applied = with_codebook(study, ASKED, themes_for(study, ASKED).codebook)
    for number in (1, 20, None):
        assert (
            as_sets(clauses_by_id(study)).items() <= as_sets(clauses_by_id(with_number(applied, ASKED, number))).items()
        )


def test_a_codebook_for_another_question_or_an_empty_one_is_questioned(model, survey):
    codebook = find_themes(survey).codebook
    assert not doubt_about(codebook, ASKED) and not doubt_about(from_examples({"Pace": "fast"}), ASKED)
    assert QUESTION in doubt_about(codebook, ("What was good?",))
    assert "no themes" in doubt_about(from_json(b"{}"), ASKED)


def test_a_codebook_counts_next_terms_answers_and_shows_what_is_new_apart(model, tmp_path):
    last = Study(survey_of([*comments(shares={"homework": 0.4, "room": 0.5, "fast": 0.3})[QUESTION], *OWN * 2]))
    last = edited(edited(last, ASKED, editing.rename, "workload", "Workload"), ASKED, editing.delete, "room")
    last = edited(last, ASKED, editing.rename, theme_of(themes_for(last, ASKED), OWN[1]).id, "Kettle")
    (path := tmp_path / "codebook.json").write_bytes(themes_file(last, [themes_for(last, ASKED)], ".json"))
    truth = comments(seed=1, shares={"homework": 0.5, "room": 0.2, "slides": 0.7})
    answers = [*truth[QUESTION], "Could we have a kettle?", "A kettle, please."]
    themes = find_themes(survey_of(answers, "Reworded: any suggestions?"), codebook=path)
    assert (themes.mentions["Workload"][:-2] == truth["homework"]).mean() > 0.95
    assert (themes.theme("Kettle").count, themes.theme("too-fast").count) == (2, 0)
    assert theme_of(themes, SAID["slides"][0]).is_new and not themes.themes[0].is_new
    assert "room" not in [theme.id for theme in themes.themes]


def test_a_theme_from_a_word_takes_every_sentence_with_it(study, truth):
    added = mentions(edited(study, ASKED, editing.add, "Furniture", ["chair"]))["Furniture"]
    assert added[truth[QUESTION].str.contains("chairs")].all()
    assert not added[~truth["room"]].any()


def test_examples_in_another_language_find_their_theme_and_an_absent_theme_finds_nobody(model, survey, truth):
    found = find_themes(survey, codebook={"Workload": ["宿題が多い"], "Parking": ["There is nowhere to park my car"]})
    assert (found.mentions["Workload"] == truth["homework"]).mean() > 0.9
    assert not found.mentions["Parking"].any()


@pytest.mark.parametrize("suffix", [".json", ".csv"])
def test_files_are_masked(study, suffix):
    study = study.decide(masking=Masking(hidden=("homework", "classroom")))
    content = themes_file(study, [themes_for(study, ASKED)], suffix).decode().lower()
    assert "assignments take too long" in content or "workload" in content
    assert "homework" not in content and "classroom" not in content


def test_the_spreadsheet_has_a_column_for_each_theme_and_a_blank_for_no_answer(study, truth):
    themes = themes_for(study, ASKED)
    columns = theme_columns(study.survey, [themes])
    assert columns.sum().tolist() == [theme.count for theme in themes.themes]
    assert columns.isna().all(axis=1).tolist() == (truth[QUESTION] == "").tolist()
