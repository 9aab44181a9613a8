"""The zip of reports, the spreadsheet, the CSV and JSON files, the script, and saving."""

import json
import runpy
from dataclasses import replace
from io import BytesIO

import openpyxl
import pandas as pd
import pytest

import surveymix
from drawing import ROLES, random_table
from surveymix import Masking, Presentation, SurveyError, WordLists
from surveymix.api.reporting import report
from surveymix.language import speaking
from surveymix.reports.comparison_file import comparison_file
from surveymix.reports.formats import download_name
from surveymix.study.decisions import Labelling
from surveymix.study.study import Study
from surveymix.themes.edits import ThemeEdits


@pytest.fixture(scope="module")
def result(survey):
    return surveymix.cluster(survey, 2)


def test_the_spreadsheet_has_every_original_cell_beside_its_cluster_and_themes(result, table):
    content = replace(result, presentation=Presentation(names={1: "=1+1"})).export(".xlsx")
    sheets = pd.read_excel(BytesIO(content), None, engine="openpyxl", dtype=str, keep_default_na=False)
    sheet = sheets["Responses"]
    assert sheet[list(table)].to_dict("list") == table.to_dict("list")
    assert sheet["Cluster"].tolist() == [str(result.numbers[label]) for label in result.labels]
    marks = sheet.filter(like="Theme: ")
    assert sorted(marks.eq("1").sum()) == sorted(sheets["Themes"]["People"].astype(int)) and marks.shape[1] > 3
    book = openpyxl.load_workbook(BytesIO(content))
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_a_column_called_cluster_is_not_overwritten(read):
    sheet = pd.read_excel(
        BytesIO(report(read(random_table(7, 30).assign(Cluster="mine"))).export(".xlsx")), engine="openpyxl"
    )
    assert set(sheet["Cluster"]) == {"mine"} and len(sheet.filter(regex=r"^Cluster\W+\d").columns) == 1


def test_csv_holds_the_assignments_alone(result):
    table = pd.read_csv(BytesIO(result.export(".csv", "ja")))
    assert list(table) == ["response", "cluster", "name", "membership", "unsure", "membership_1", "membership_2"]
    assert table["response"].tolist() == list(range(1, 151))


def test_json_has_the_verdict_on_top_and_no_row_numbers(result):
    summary = json.loads(content := result.export(".json"))
    assert (summary["verdict"], summary["evidence"]) == (result.verdict, result.assessment.evidence)
    assert summary["settings"].items() >= {"n_clusters": 2, "choice_weight": 0.5, "seed": 0}.items()
    read, *kinds = summary["responses"].values()
    assert read == sum(kinds) == sum(card["size"] for card in summary["clusters"])
    assert summary["clusters"][0]["quotes"] and b'"row"' not in content


def test_every_export_states_the_filter(survey, table, text_of):
    made = report(survey.where({"Course": "Botany"}))
    assert all("Course: Botany" in text_of(made.export(suffix)) for suffix in (".docx", ".html"))
    assert json.loads(made.export(".json"))["filter"] == [{"question": "Course", "values": ["Botany"]}]
    assert "Course: Botany" in pd.read_excel(BytesIO(made.export(".xlsx")), "Summary", engine="openpyxl")["Finding"][0]
    assert "'where': {'Course': ('Botany',)}" in made.export(".py").decode()
    rows = pd.read_csv(BytesIO(made.export(".csv")))
    assert set(rows["filter"]) == {"Course: Botany"} and set(table["Course"][rows["response"] - 1]) == {"Botany"}


def test_a_download_is_named_without_people(table):
    survey = surveymix.read_survey(surveymix.Source("Okafor 2025.csv", table.to_csv(index=False).encode()))
    name = download_name(
        Study.of(survey, masking=Masking(("Okafor",)), where={"Course": ("Botany",)}), "report", ".docx"
    )
    assert "Okafor" not in name and name.endswith("2025-Botany-report.docx")


def test_the_script_repeats_every_decision(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    table = random_table(8, 90).rename(columns={"Where do you study?": 'it\'s "odd"\n{x}'})
    table.to_csv("クラス.csv", sep=";", index=False, encoding="utf-16")
    corrections = {"Amount of work": surveymix.Correction(name="Load")}
    survey = surveymix.read_survey("クラス.csv", ROLES, corrections=corrections, delimiter=";").where({"Term": "2025"})
    result = surveymix.cluster(survey, 2, 3, 0.25, "kmeans", 7, words=WordLists(drop=("weekly",)))
    result = replace(result, presentation=Presentation(names={1: "'''{x}"}, masked=("room",)), known_column="Course")
    made, labels = (
        report(result, title="Ours", actions=["Act"]),
        dict(zip(survey.rows[:4].tolist(), "aabb", strict=True)),
    )
    themes = ThemeEdits(purposes={"What did you like best?": "either"})
    made = replace(made, study=made.study.decide(themes=themes, labelling=Labelling(labels=labels)))
    made = made.reword(made.findings().index[0], "Fine.")
    made.save("repeat.py", "ja")

    names = runpy.run_path("repeat.py")
    assert (tmp_path / "report.html").read_bytes() == made.export(".html", "ja")
    assert names["result"].labels.tolist() == result.labels.tolist()
    assert names["categories"].labels.tolist()[:4] == list("aabb")

    table[1:].to_csv("クラス.csv", sep=";", index=False, encoding="utf-16")
    with pytest.raises(SystemExit, match="SHA-256"):
        runpy.run_path("repeat.py")


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"known_column": "Amount of work"}, "circular"),
        ({"presentation": Presentation(names={0: "First", 1: "Second"})}, "no cluster 0"),
        ({"presentation": Presentation(quotes={3: ()})}, "no cluster 3"),
    ],
)
def test_edits_that_would_mislead_are_refused(result, edit, cause):
    with pytest.raises(SurveyError, match=cause):
        replace(result, **edit)


class TestSaving:
    def test_replaces_a_file_and_leaves_nothing_else(self, result, tmp_path):
        (path := tmp_path / "OUT.JSON").write_text("old")
        result.save(path)
        assert list(tmp_path.iterdir()) == [path] and path.read_bytes() == result.export(".json")

    @pytest.mark.parametrize(("name", "cause"), [("a.pdf", ".docx"), ("a", ".html"), ("gone/a.csv", "does not exist")])
    def test_refuses_a_bad_path(self, result, tmp_path, name, cause):
        with pytest.raises(SurveyError, match=cause):
            result.save(tmp_path / name)
        assert not list(tmp_path.iterdir())

    def test_refuses_a_language_it_does_not_have(self, result, tmp_path):
        with pytest.raises(SurveyError, match="en, ja"):
            result.save(tmp_path / "a.html", language="fr")

    def test_never_overwrites_the_survey(self, result, tmp_path):
        (path := tmp_path / "class.csv").write_bytes(content := result.survey.sources[0].content)
        with pytest.raises(SurveyError, match="survey itself"):
            result.save(path)
        assert path.read_bytes() == content

    def test_a_failed_write_keeps_the_old_file(self, result, tmp_path, monkeypatch):
        def full(descriptor):
            raise OSError(28, "No space left on device")

        monkeypatch.setattr("os.fsync", full)
        (path := tmp_path / "a.csv").write_text("old")
        with pytest.raises(SurveyError, match="No space left"):
            result.save(path)
        assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"

    def test_respects_a_read_only_file(self, result, tmp_path):
        (path := tmp_path / "a.csv").write_text("old")
        path.chmod(0o444)
        with pytest.raises(SurveyError, match="read-only"):
            result.save(path)


def test_a_japanese_spreadsheet_has_no_english_of_its_own(survey):
    sheets = pd.read_excel(BytesIO(report(survey).export(".xlsx", "ja")), None, engine="openpyxl")
    with speaking("ja"):
        sheets |= pd.read_excel(BytesIO(comparison_file(Study(survey), ".xlsx")), None, engine="openpyxl")
    headers = {header for sheet in sheets.values() for header in sheet.columns} - set(survey.table.columns)
    assert not [text for text in (*sheets, *headers, *sheets["比較"].iloc[:, 2].dropna()) if text.isascii()]
