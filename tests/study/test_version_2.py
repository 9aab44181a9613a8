"""What format version 2 saved opens whole.

The files in version-2/ were saved from the synthetic examples, and shown.json says what that release showed for them.
Never save them again: they stand for the files that users have.
"""

import json
import shutil
from importlib.metadata import version
from pathlib import Path

import numpy as np
import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix.api.reporting import Report
from surveymix.study.clusters import clusters_of
from surveymix.study.history import History
from surveymix.study.project_file import load_project, read_project, write_project
from surveymix.study.store import Store
from surveymix.study.themes import themes_in

FOLDER = Path(__file__).with_name("version-2")
SHOWN = json.loads((FOLDER / "shown.json").read_text("utf-8"))


@pytest.fixture(scope="module", params=["project", "script", "autosaved"])
def opened(request, tmp_path_factory):
    """A study, and what was shown for it."""
    project = load_project(FOLDER / "project.surveymix")
    if request.param == "project":
        return project, SHOWN["project"]
    if request.param == "script":
        decisions = json.loads((FOLDER / "script-decisions.json").read_text("utf-8"))
        return surveymix.report(project.original, decisions=decisions).study, SHOWN["project"]
    store = Store(shutil.copytree(FOLDER / "home", tmp_path_factory.mktemp("old") / "home"))
    (entry,) = store.recent()
    assert (entry.title, entry.page) == ("programme_ja.csv", "themes")
    return History(entry.key, store).present(), SHOWN["autosaved"]


def check_themes(pools, shown):
    themes = {theme.name: set(found.sentences_of(theme)["text"]) for found in pools for theme in found.themes}
    assert {*shown["renamed"].values(), *shown["merged"].values(), shown["added"]} <= themes.keys()
    assert not {*shown["renamed"], *shown["merged"], shown["deleted"]} & themes.keys()
    for name, placed in shown["placed"].items():
        assert [other for other, texts in themes.items() if texts & set(placed)] == [name]
        assert set(placed) <= themes[name]
    assert not set(shown["unplaced"]) & set().union(*themes.values())
    return themes


def test_the_filter_and_the_corrections_are_kept(opened):
    study, shown = opened
    questions = {question.title: question for question in study.survey.questions}
    assert (len(study.survey), questions[shown["ignored"]].role) == (shown["responses"], "ignore")
    assert {title: questions[title].name for title in shown["short_names"]} == shown["short_names"]
    assert study.decisions.masking.hidden == ("SQL",)


def test_themes_keep_their_names_and_their_placed_sentences(opened):
    study, shown = opened
    themes = check_themes(themes_in(study, whole=True), shown)
    assert all(themes.get(half) for halves in shown["split"].values() for half in halves)


def test_clusters_keep_their_names(opened):
    study, shown = opened
    found = clusters_of(study)
    assert sorted(found.presentation.names.values()) == sorted(shown["named_clusters"])
    if study.saved:
        assert np.bincount(found.labels).tolist() == list(shown["clusters"].values())


def test_the_first_page_keeps_the_users_words(opened):
    study, shown = opened
    report = Report(study)
    lines = report.findings()
    assert {one["text"] for one in shown["rewordings"]} <= set(lines["text"])
    dropped_rating, dropped_theme = shown["dropped"]
    title = max((one.title for one in study.survey.questions if one.title in dropped_rating["text"]), key=len)
    assert not lines[lines["part"] == "ratings"]["text"].str.contains(title).any()
    assert dropped_theme["label"] not in set(lines["label"])
    page = report.export(".html").decode()
    assert all(words in page for words in (shown["title"], *shown["actions"]))


def test_its_script_names_the_versions_that_run_now():
    script = Report(load_project(FOLDER / "project.surveymix")).export(".py").decode()
    assert all(f"{name}=={version(name)}" in script for name in ("surveymix", "ctranslate2", "tokenizers"))


def test_saving_it_again_changes_nothing(opened):
    study, _shown = opened
    assert read_project(write_project(study)).decisions == study.decisions


def test_a_codebook_file_keeps_its_names_and_its_placed_sentences():
    survey, shown = surveymix.read_survey(EXAMPLES["programme_en"].path), SHOWN["project"]
    check_themes([surveymix.find_themes(survey, shown["question"], codebook=FOLDER / "codebook.json")], shown)
