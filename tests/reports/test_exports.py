import json
import re
import runpy
from dataclasses import replace
from hashlib import sha256
from io import BytesIO

import docx
import lxml.html
import openpyxl
import pandas as pd
import pytest
from babel.messages.extract import extract_from_dir

import surveymix
from surveymix import Presentation, SurveyError, WordLists
from surveymix.language import LOCALES, catalogue
from surveymix.reports.formats import WRITERS
from surveymix.study.findings import Labelling

NASTY = "<script>alert(1)</script> ![x](y) $a$ {x} {{7*7}} & =1+1"


def page_of(result, language="en"):
    return lxml.html.fromstring(result.export(".html", language).decode())


def word_text(result, language="en"):
    return "".join(docx.Document(BytesIO(result.export(".docx", language))).element.xpath("//w:t/text()"))


def test_html_is_one_file_that_runs_and_fetches_nothing(result):
    content = result.export(".html")
    assert not page_of(result).xpath("//script | //link | //img | //iframe | //*[@src or @href]")
    assert not re.search(rb"url\(|@import|https?:", content)
    _doctype, comment, rest = content.split(b"\n", 2)
    assert sha256(rest).hexdigest().encode() in comment


def test_word_is_a4_with_a_japanese_font_and_the_summary_first(result):
    document = docx.Document(BytesIO(result.export(".docx", "ja")))
    page = document.sections[0]
    assert (round(page.page_width.mm), round(page.page_height.mm)) == (210, 297)
    assert document.styles["Normal"].element.xpath("w:rPr/w:rFonts/@w:eastAsia") == ["Yu Gothic"]
    first_break = next(at for at, one in enumerate(document.paragraphs) if one.paragraph_format.page_break_before)
    assert sum(one.style.name == "Heading 2" for one in document.paragraphs[:first_break]) == 2


@pytest.mark.parametrize("read", [lambda result: page_of(result).body.text_content(), word_text])
class TestBothReports:
    def test_hold_the_cards_the_rows_and_the_methods(self, read, table, make):
        result = replace(make(table, words=WordLists(drop=("tidy",))), known_column="Faculty")
        text = read(result)
        for card in result.cards():
            assert card.name in text and card.summary in text and card.quotes[2].text in text
        assert "Responses read: 41. With written comments: 40." in text and "in no cluster: 1." in text
        assert "the clustering error is 5.0% (40.0% with everyone in one cluster)" in text and ": 0." not in text
        methods = text[text.rindex("Methods") :]
        digest = sha256(result.survey.sources[0].content).hexdigest()
        for fact in [
            "S = 2",
            "K = 4",
            "λ = 0.5",
            "seed 0",
            "“tidy”",
            "surveymix 0.",
            digest,
            "Hirasawa, S.",
            "192 runs",
        ]:
            assert fact in methods

    def test_say_first_that_there_are_no_groups(self, read, table, make):
        result = make(table, verdict="none")
        text = read(result)
        order = [result.assessment.headline, "The respondents as a whole", "for reference only", result.cards()[0].name]
        assert [text.index(part) for part in order] == sorted(text.index(part) for part in order)

    def test_keep_what_users_wrote_as_text(self, read, table, make, roles):
        table.loc[:23, "Best part"] = f"answer {NASTY}\x01"
        table.loc[:9, "Grading"] = f"option {NASTY}"
        table = table.rename(columns={"Grading": f"header {NASTY}"})
        roles[f"header {NASTY}"] = roles.pop("Grading")
        result = make(table, roles=roles, name=f"file {NASTY}.csv")
        text = read(replace(result, presentation=Presentation(names={1: f"name {NASTY}"})))
        for place in ["answer", "option", "header", "file", "name"]:
            assert f"{place} {NASTY}" in text


def test_the_spreadsheet_has_every_original_cell_beside_its_cluster(result):
    named = replace(result, presentation=Presentation((3, 1), {3: "=1+1"}))
    sheet = pd.read_excel(BytesIO(named.export(".xlsx")), engine="openpyxl", dtype=str, keep_default_na=False)
    assert sheet.iloc[:, :9].equals(result.survey.table)
    assert sheet["Cluster"].tolist() == ["3"] * 24 + ["1"] * 16 + [""]
    assert sheet.loc[0, ["Cluster name", "Membership", "Membership in cluster 1"]].tolist() == ["=1+1", "0.9", "0.1"]
    book = openpyxl.load_workbook(BytesIO(named.export(".xlsx")))
    assert len(book.sheetnames) == 8
    assert not [cell for sheet in book for row in sheet for cell in row if cell.data_type == "f"]


def test_a_column_called_cluster_is_not_overwritten(table, make):
    result = make(table.assign(Cluster="mine"))
    sheet = pd.read_excel(BytesIO(result.export(".xlsx")), engine="openpyxl")
    assert set(sheet["Cluster"]) == {"mine"} and sheet.iloc[0, 10] == 1


def test_csv_holds_the_assignments_alone(result):
    table = pd.read_csv(BytesIO(replace(result, presentation=Presentation(names={1: "=1+1"})).export(".csv", "ja")))
    assert list(table) == ["response", "cluster", "name", "membership", "unsure", "membership_1", "membership_2"]
    assert table.iloc[3].tolist() == [4, 1, "'=1+1", 0.9, True, 0.9, 0.1]
    assert len(table) == 41 and table.iloc[40, 1:].isna().all()


def test_json_accounts_for_every_row(result):
    summary = json.loads(result.export(".json"))
    read, *kinds = summary["responses"].values()
    assert read == sum(kinds) == sum(card["size"] for card in summary["clusters"]) + 1
    assert summary["verdict"] == "clear" and summary["evidence"] == 7
    assert summary["settings"].items() >= {"n_clusters": 2, "n_states": 4, "runs": 192, "beta": 0.9}.items()


@pytest.mark.parametrize("language", ["en", "ja"])
@pytest.mark.parametrize(
    ("kept", "labels"),
    [
        (["Best part"], [0] * 24 + [1] * 16 + [-1]),
        (["Grading"], [0] * 24 + [1] * 16 + [-1]),
        (["Faculty", "Hours", "Best part"], [0] * 40 + [-1]),
        (["Faculty", "Pace was right", "What should be improved?"], [*range(12), *[0] * 28, -1]),
    ],
    ids=["text only", "choices only", "one cluster", "clusters of one"],
)
def test_every_export_copes_with_odd_surveys(table, make, roles, kept, labels, language):
    table["Blank"] = ""
    roles = {header: role if header in kept else "ignore" for header, role in roles.items()} | {"Blank": "rating"}
    result = make(table, labels, roles=roles)
    exports = {suffix: result.export(suffix, language) for suffix in WRITERS}
    assert len(json.loads(exports[".json"], parse_constant=pytest.fail)["clusters"]) == max(labels) + 1
    assert not re.search(rb"\b(nan|None|inf)\b(?! of)", exports[".html"])


def test_the_templates_have_no_message_without_japanese():
    found = {
        message
        for _file, _line, message, *_rest in extract_from_dir(LOCALES.parent, [("**/templates/*.html", "jinja2")])
    }
    assert len(found) > 10 and not found - set(catalogue("ja"))


def test_the_script_repeats_the_analysis(table, roles, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    header = 'it\'s "odd"\n{x}'
    roles[header] = roles.pop("Grading")
    table.rename(columns={"Grading": header}).to_csv("クラス.csv", sep=";", index=False, encoding="utf-16")
    survey = surveymix.read_survey("クラス.csv", roles, delimiter=";")
    result = surveymix.cluster(survey, 2, 3, 0.25, "kmeans", 7, words=WordLists(drop=("tidy",)))
    result = replace(result, presentation=Presentation(names={1: NASTY}, masked=("compiler",)), known_column="Faculty")
    result.save("repeat.py", "ja")
    runpy.run_path("repeat.py")
    assert (tmp_path / "report.html").read_bytes() == result.export(".html", "ja")
    assert f"numpy=={result.versions['numpy']}" in result.export(".py").decode()

    table[1:].rename(columns={"Grading": header}).to_csv("クラス.csv", sep=";", index=False, encoding="utf-16")
    with pytest.raises(SystemExit, match="SHA-256"):
        runpy.run_path("repeat.py")


def test_the_script_repeats_what_was_labelled(result, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "class.csv").write_bytes(result.survey.sources[0].content)
    labels = {0: "code", 1: "code", 30: NASTY, 31: NASTY}
    replace(result, labelling=Labelling(labels=labels)).save("repeat.py")
    found = runpy.run_path("repeat.py")["categories"]
    assert found.labels.tolist() == surveymix.classify(result.survey, labels=labels).labels.tolist()
    assert (tmp_path / "categories.xlsx").is_file()


@pytest.mark.parametrize(("kept", "block"), [("Best part", "words alone"), ("Grading", "choices alone")])
def test_the_methods_name_only_the_block_that_was_used(table, make, roles, kept, block):
    result = make(table, roles={header: role if header == kept else "ignore" for header, role in roles.items()})
    paragraph = json.loads(result.export(".json"))["methods"]["paragraph"]
    assert block in paragraph and "λ" not in paragraph and "together" not in paragraph


def test_word_keeps_each_questions_heading_in_one_cell_with_its_bars(result):
    document = docx.Document(BytesIO(result.export(".docx")))
    cells = [cell for table in document.tables for row in table.rows for cell in row.cells if cell.tables]
    (tools,) = [cell for cell in cells if cell.paragraphs[0].text == "Tools"]
    assert [row.cells[0].text for row in tools.tables[0].rows] == ["Python", "Word", "Git"]


@pytest.mark.parametrize(
    ("edit", "cause"),
    [
        ({"known_column": "Grading"}, "circular"),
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

        monkeypatch.setattr("surveymix.reports.saving.fsync", full)
        (path := tmp_path / "a.csv").write_text("old")
        with pytest.raises(SurveyError, match="No space left"):
            result.save(path)
        assert list(tmp_path.iterdir()) == [path] and path.read_text() == "old"

    def test_respects_a_read_only_file(self, result, tmp_path):
        (path := tmp_path / "a.csv").write_text("old")
        path.chmod(0o444)
        with pytest.raises(SurveyError, match="read-only"):
            result.save(path)
