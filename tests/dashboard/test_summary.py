"""The Summary and Export pages, and `surveymix report`."""

from zipfile import ZipFile

import pytest

from drawing import ROLES, random_table
from surveymix.reading.columns.corrections import Correction
from surveymix.study.reporting import Results
from surveymix.study.study import Study
from surveymix_dashboard.cli import main
from visiting import Visit


@pytest.fixture(scope="module")
def survey(read_table):
    return read_table(random_table(0, 150), ROLES)


def press(visit, key):
    visit.app.button(key=key).click()
    return visit.run()


def keys(visit, kind):
    return [one.key.removeprefix(kind) for one in visit.app.button if str(one.key).startswith(kind)]


def test_every_line_opens_its_evidence(survey):
    visit = Visit(Study(survey), "summary")
    assert len(keys(visit, "evidence_")) > 8
    for key in keys(visit, "evidence_"):
        assert press(visit, f"evidence_{key}").app.button(key="onward") and not visit.errors


def test_a_line_is_reworded_moved_dropped_and_brought_back(survey):
    visit = Visit(Study(survey), "summary").set("toggle", "editing", True)
    first, second, *_rest = keys(visit, "drop_")
    visit.set("text_area", f"text_{first}", "All was well.").set("text_input", f"label_{first}", "In short")
    own = visit.desk.decisions.report.rewordings[first]
    assert (own.label, own.text) == ("In short", "All was well.")
    assert keys(press(visit, f"down_{first}"), "drop_")[:2] == [second, first]
    assert first not in keys(press(visit, f"drop_{first}"), "drop_")
    assert first in keys(press(visit, f"restore_{first}"), "drop_")

    visit.desk.decide(corrections={"Overall satisfaction": Correction(no_answer=("3",))})
    assert "have moved" in visit.go("export").app.warning[0].value
    assert "have moved" in visit.go("summary").app.warning[0].value
    assert not press(visit, f"keep_{first}").app.warning


@pytest.mark.parametrize(("role", "chosen"), [("profile", "Course"), ("choice", "")])
def test_a_report_for_each_is_preselected_only_for_a_profile(read_table, role, chosen):
    table = random_table(0, 60)[["Course", "Amount of work"]]
    visit = Visit(Study(read_table(table, {"Course": role})), "export")
    assert next(one for one in visit.app.selectbox if one.label == "One report for each").value == chosen
    assert any("zip" in button.label for button in visit.app.button) == bool(chosen)


def test_her_own_screen_shows_a_group_too_small_to_hand_out(read_table):
    table = random_table(1, 40)
    table.loc[:2, "Course"] = "Zoology"
    visit = Visit(Study(read_table(table, ROLES)).decide(where={"Course": ("Zoology",)}), "summary")
    assert not visit.errors
    assert "fewer than five" in visit.click("Word report").errors


def test_sections_are_chosen_on_the_export_page(survey):
    visit = Visit(Study(survey), "export").set("checkbox", "Appendix", True).set("checkbox", "Methods", False)
    assert visit.desk.decisions.report.sections[-2:] == ("respondents", "comments")


def test_each_zip_says_which_terms_it_covers_and_faculty_offers_the_appendix(survey):
    visit = Visit(Study(survey), "export")
    assert visit.widget("button", "all terms together")
    assert "2025" in visit.go("faculty").widget("button", "to each teacher").label
    assert visit.set("checkbox", "every comment", True).desk.decisions.report.asked_for == ["comments"]


def test_the_command_prints_the_first_page_and_writes_a_report_for_each_course(tmp_path, capsys):
    random_table(0, 90).to_csv(path := tmp_path / "answers.csv", index=False)
    main(["report", str(path), "--per", "Course", "--action", "Hire a tutor", "--out", str(tmp_path / "all.zip")])
    assert len(ZipFile(tmp_path / "all.zip").namelist()) == 6
    printed = capsys.readouterr().out
    assert "How it went\n- Overall: “Overall satisfaction” averaged" in printed and "Hire a tutor" in printed
    with pytest.raises(SystemExit, match=r"reports\.zip"):
        main(["report", str(path), "--per", "Course", "--out", str(tmp_path / "all.docx")])


def test_summary_says_what_is_missing_without_the_sentence_model(read_table, monkeypatch, tmp_path):
    monkeypatch.setenv("SURVEYMIX_MODEL", str(tmp_path))
    visit = Visit(Study(read_table(random_table(0, 30), ROLES)), "summary")
    assert any("Without the sentence model" in note.value for note in visit.app.info)
    assert any(finding.quote for finding in Results(visit.desk.study).findings("complaints"))
