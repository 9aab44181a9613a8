"""Decisions apply to the survey as first read, and outlast another reading of it."""

import gc
import weakref
from dataclasses import FrozenInstanceError, replace
from functools import partial
from io import BytesIO

import numpy as np
import pandas as pd
import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix import Correction, Source, SurveyError, read_survey
from surveymix.study.carrying import afresh, read_again, renamed
from surveymix.study.clusters import clusters_of
from surveymix.study.decisions import Decisions, Labelling
from surveymix.study.study import Study


def under(study, **corrections):
    return read_again(study, [replace(study.original.sources[0], **corrections)])


def test_another_header_row_and_back_restores_every_decision(study):
    moved = under(study, header_row=2)
    assert (len(moved.original), moved.decisions.labelling.labels, moved.decisions.roster.named) == (53, {}, ())
    assert list(moved.unfiltered.roles.values())[1] == "profile"
    assert under(under(moved, header_row=3), header_row=1).decisions == study.decisions


def test_a_role_follows_its_column_through_a_change_of_encoding():
    content = EXAMPLES["classroom_ja"].path.read_text("utf-8-sig").encode("cp932")
    garbled = Study(read_survey(Source("a.csv", content, encoding="latin-1")))
    mended = under(garbled.with_roles({garbled.original.table.columns[2]: "ignore"}), encoding="cp932")
    assert mended.survey.roles["いちばん学びやすい場所は？"] == "ignore"


def test_a_scales_order_and_the_filter_follow_a_change_of_encoding():
    levels = ("Médiocre", "Correct", "Très bien")
    content = "\n".join(
        ["Qualité,Cours", *[f"{levels[row % 4 % 3]},{'Été' if row % 5 else 'Hiver'}" for row in range(40)]]
    ).encode()
    garbled = Study(read_survey(Source("a.csv", content, encoding="cp1252")))
    order = tuple(level.encode().decode("cp1252") for level in levels)
    garbled = garbled.decide(corrections={"QualitÃ©": Correction(order=order)}, where={"Cours": ("Ã‰tÃ©",)})
    mended = under(garbled, encoding="utf-8")
    assert (mended.decisions.corrections, len(mended.survey)) == ({"Qualité": Correction(order=levels)}, 32)
    assert under(mended, encoding="cp1252").decisions == garbled.decisions


def test_a_look_at_another_sheet_loses_nothing(study):
    content = BytesIO()
    with pd.ExcelWriter(content) as book:
        study.original.table.to_excel(book, sheet_name="Answers", index=False)
        pd.DataFrame({"Room": ["A", "B", "A"], "Seats": [5, 6, 7]}).to_excel(book, sheet_name="Rooms", index=False)
    first = Study(read_survey(Source("a.xlsx", content.getvalue(), header_row=2)), replace(study.decisions, where={}))
    away = under(first, sheet="Rooms", header_row=None)
    back = under(away, sheet="Answers", header_row=None)
    assert (list(away.survey.table), back.decisions, len(back.survey)) == (["Room", "Seats"], first.decisions, 53)


def test_renamed_files_take_their_new_names_and_the_filter_follows():
    def files(*names):
        return [Source(name, b"Clarity\n" + b"1\n2\n5\n" * size) for size, name in enumerate(names, 4)]

    study = Study(read_survey(files("export.csv", "export (1).csv"))).decide(where={"File": ("export (1)",)})
    assert renamed(study, study.original.sources[::-1]) is study
    now = renamed(study, files("Spring.csv", "Autumn.csv")[::-1])
    assert (now.title, now.decisions.where, len(now.survey)) == ("Spring.csv + Autumn.csv", {"File": ("Autumn",)}, 15)


def test_starting_afresh_drops_the_corrections_to_the_reading_too(study):
    fresh = afresh(under(study, header_row=3))
    assert (fresh.decisions, len(fresh.survey)) == (Decisions(), 54)


def test_a_tick_box_question_is_whole_again_after_another_role():
    ticks = np.random.default_rng(0).integers(2, size=(30, 4))
    study = Study(read_survey(pd.DataFrame(ticks, columns=[f"Tools [{name}]" for name in "ABCD"])))
    split = study.with_roles({"Tools": "rating"})
    assert len(split.survey.questions) == 4
    assert [(one.title, one.role) for one in split.with_roles({"Tools": "multi"}).survey.questions] == [
        ("Tools", "multi")
    ]


def test_renaming_a_category_to_another_merges_them():
    labelling = Labelling(labels={0: "Prase", 1: "Praise"}, descriptions={"Prase": "good", "Praise": "great"})
    assert labelling.renamed("Prase", "Praise") == Labelling(None, {0: "Praise", 1: "Praise"}, {"Praise": "good great"})


def test_labels_stay_with_their_responses_under_a_filter():
    within = Labelling(labels={7: "a", 2: "b", 4: "c"}, at_random=(2, 7)).within(np.array([1, 4, 7]))
    assert (within.labels, within.at_random) == ({2: "a", 1: "c"}, (2,))


def test_what_was_computed_is_freed_with_the_study():
    study = Study(read_survey(EXAMPLES["classroom"].path))
    clusters_of(study).cards()
    alive = [weakref.ref(one) for one in (study.original.table, study.features(), clusters_of(study).clustering)]
    del study
    gc.collect()
    assert [one() for one in alive] == [None] * 3


def test_an_edit_to_the_table_is_never_answered_from_the_cache():
    survey = read_survey(EXAMPLES["classroom"].path)
    surveymix.cluster(survey, 2, method="kmeans")
    survey.table.iloc[0] = ""
    assert surveymix.cluster(survey, 2, method="kmeans").labels[0] == -1


@pytest.mark.parametrize(
    "call", [surveymix.cluster, surveymix.find_themes, partial(surveymix.compare, by="a"), surveymix.masked]
)
@pytest.mark.parametrize("wrong", ["answers.csv", pd.DataFrame({"a": [1]}), None])
def test_what_is_no_survey_gets_a_clear_error(call, wrong):
    with pytest.raises(SurveyError, match="read_survey"):
        call(wrong)


@pytest.mark.parametrize("wrong", [{"n_clusters": "3"}, {"choice_weight": "half"}, {"seed": None}, {"words": ["a"]}])
def test_so_does_a_setting_of_the_wrong_kind(study, wrong):
    with pytest.raises(SurveyError):
        surveymix.cluster(study.original, **wrong)


def test_roles_cannot_be_assigned(study):
    with pytest.raises(SurveyError, match="roles="):
        study.original.roles["True group"] = "ignore"
    with pytest.raises((SurveyError, FrozenInstanceError), match="roles"):
        study.original.roles = {}


def test_reprs_are_short_and_show_no_answer(study):
    result = surveymix.cluster(study.survey, 2, method="kmeans")
    shown = [repr(one) for one in (study, study.decisions, study.survey, result, *study.survey.sources)]
    assert max(map(len, shown)) < 160
    assert not [cell for cell in study.original.table.iloc[0] if cell and cell in "".join(shown)]


def test_to_frame_has_a_row_for_each_response(study):
    result = surveymix.cluster(study.survey, 2, method="kmeans")
    frame = result.to_frame()
    assert frame.index.equals(study.survey.table.index)
    assert frame["cluster"].tolist() == (result.labels + 1).tolist()
    assert list(frame) == ["cluster", "name", "membership", "unsure", "membership_1", "membership_2"]
