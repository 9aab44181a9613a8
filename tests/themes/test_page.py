"""The Themes page and the `themes` command."""

import json

import pytest

from commenting import QUESTION, SAID, STRAY, survey_of
from surveymix.privacy.gate import Gate
from surveymix.reports.themes_file import themes_file
from surveymix.study.study import Study
from surveymix.study.themes import themes_in
from surveymix_dashboard.cli import main
from visiting import Visit


def shown(visit):
    return " ".join(element.proto.body for element in visit.app.get("html"))


def pressing(visit, checking=False):
    """Press the commonest theme's name, or the button that checks it."""
    (themes,) = themes_in(visit.desk.study)
    visit.app.session_state.open_theme = themes.questions, themes.themes[0].id
    visit.app.session_state.checking = checking
    visit.run()
    return themes.themes[0]


def test_a_small_class_shows_every_sentence_without_a_click(either_way):
    answers = [*SAID["homework"], *SAID["room"][:4], STRAY]
    page = shown(Visit(Study(survey_of(answers)), "themes"))
    assert all(answer in page for answer in answers) and "of 12<" in page


def test_the_controls_change_the_study(model, survey):
    visit = Visit(Study(survey), "themes").set("selectbox", "n_themes", 3)
    theme = pressing(visit)
    assert theme.id not in shown(visit.click("Delete")) and len(themes_in(visit.desk.study)[0].themes) == 2
    assert visit.click("Discard my changes").desk.decisions == Study(survey).decisions


def test_an_answer_moves_the_count_and_can_be_taken_back(model, survey):
    visit = Visit(Study(survey), "themes")
    theme = pressing(visit, checking=True)
    (asked,) = theme.source.to_check(theme.id, 1)
    is_counted = theme.source.mentions[theme.name][asked]
    next(one for one in visit.app.button if one.label == ("No" if is_counted else "Yes")).click()
    assert themes_in(visit.run().desk.study)[0].mentions[theme.name][asked] != is_counted
    assert themes_in(visit.click("Back").desk.study)[0].mentions.equals(theme.source.mentions)


def test_a_filter_lists_no_theme_that_it_empties(model):
    answers = [text for pair in zip(SAID["homework"][:6], SAID["room"], strict=True) for text in pair] * 4
    study = Study(survey_of(answers)).decide(where={"Class": ("Class A",)})
    page, themes = shown(Visit(study, "themes")), themes_in(study)[0].themes
    assert {theme.count > 0 for theme in themes} == {True, False}
    assert all((f'"{theme.id}"' in page) == (theme.count > 0) for theme in themes)


def test_a_doubtful_codebook_waits_for_a_yes(model, survey):
    book = {"version": 3, "questions": ["Why?"], "themes": [{"id": "cats", "name": "Cats", "examples": [STRAY]}]}
    visit = Visit(Study(survey), "themes")
    visit.widget("file_uploader", "codebook").set_value(("a.json", json.dumps(book).encode(), "application/json"))
    assert not visit.run().desk.decisions.themes.codebooks and "another question" in visit.app.warning[0].value
    assert "Cats" in shown(visit.click("Apply it anyway"))


def test_files_hold_no_sentence_that_may_not_be_quoted(model, survey, monkeypatch):
    monkeypatch.setattr(Gate, "may_quote", lambda self, text: "homework" not in text.lower())
    written = {}
    monkeypatch.setattr("surveymix.reports.sheets.xlsx_bytes", written.update)
    themes_file(Study(survey), themes_in(Study(survey)), ".xlsx")
    cells = {cell for table in written.values() for cell in table.to_numpy().flat}
    assert cells >= set(SAID["room"]) and cells.isdisjoint(SAID["homework"])


def test_the_command_refuses_an_empty_codebook(model, truth, tmp_path):
    file, empty = tmp_path / "a.csv", tmp_path / "empty.json"
    truth[[QUESTION]].assign(Overall=truth.index % 5 + 1).to_csv(file, index=False)
    empty.write_text("{}")
    with pytest.raises(SystemExit, match="no themes"):
        main(["themes", str(file), "--codebook", str(empty)])
