"""Synthetic files that once hurt somebody, from the command to every file that is handed out."""

import json
import os
import re
from pathlib import Path
from zipfile import ZipFile

import pandas as pd
import pytest

import surveymix
from surveymix_dashboard.cli import main

CASES = Path(__file__).with_name("cases")


@pytest.fixture
def run(tmp_path, capsys, everything_in):
    """Run `surveymix report`, and return the text of the console and of each file by its suffix."""

    def report(case, *options, suffixes=(".docx", ".html", ".json")):
        paths = [tmp_path / f"report{suffix}" for suffix in suffixes]
        outs = [part for path in paths for part in ("--out", str(path))]
        assert not main(["report", str(CASES / f"{case}.csv"), *options, *outs])
        console = capsys.readouterr()
        texts = {path.suffix: everything_in(path.read_bytes()) for path in paths}
        if ".json" in texts:
            texts[".json"] = json.dumps(json.loads(texts[".json"]), ensure_ascii=False)
        return texts | {"out": console.out, "err": console.err}

    return report


def found(pattern, texts):
    return {where: hits for where, text in texts.items() if (hits := re.findall(pattern, text))}


def test_harm_is_never_quoted_and_the_user_is_told(run):
    texts = run("harm_quoted", "--comments")
    assert found("harassed|Muslim", texts) == {}
    assert "The room was cold" in texts[".html"] and "2 sentences may be confidential" in texts["err"]
    assert "confidential" not in texts[".html"]


def test_harm_in_one_course_reaches_the_office_and_not_the_teacher(run, tmp_path):
    listing = tmp_path / "list.xlsx"
    texts = run(
        "harm_in_one_course", "--per", "Course", "--comments", "--confidential", str(listing), suffixes=[".zip"]
    )
    assert found("sexual|touched me|Black woman|stammer", texts) == {}
    assert "4 sentences may be confidential" in texts["err"]
    table = pd.read_excel(listing, engine="openpyxl")
    assert table["Course"].tolist() == ["Drama"] * 4 and table["Sentence"].str.contains("stammer").any()
    assert os.name == "nt" or listing.stat().st_mode & 0o077 == 0


def test_the_json_of_a_class_of_five_says_no_more_than_the_word_report(run):
    texts = run("small_clusters_in_json", "--where", "Course=Drama")
    assert found("wheelchair|harassed|suicidal|Ghana", texts) == {}
    assert ("More rehearsal time" in texts[".json"]) <= ("More rehearsal time" in texts[".docx"])


@pytest.mark.parametrize("command", ["themes", "compare"])
def test_the_other_commands_quote_no_harm(command, tmp_path, capsys, everything_in):
    path = tmp_path / "out.xlsx"
    assert not main([command, str(CASES / "harm_in_one_course.csv"), "--out", str(path)])
    texts = {"file": everything_in(path.read_bytes()), "out": capsys.readouterr().out}
    assert found("sexual|touched me|Black woman|stammer", texts) == {}


def test_three_people_are_never_compared(run):
    texts = run("compare_by_three_people", "--by", "Do you have a disability?")
    assert found(r"(?<![\d.\"])1\.0(?![\d\"])|\b3 of 3\b|n = 3\b", {key: texts[key] for key in ("out", ".json")}) == {}
    assert found(r"\bYes\b", texts) == {}


def test_personal_questions_show_no_count_under_five(run):
    texts = run("sensitive_questions")
    asked = [
        one for one in json.loads(texts[".json"])["questions"] if re.search("disab|orient|inter|留学", one["question"])
    ]
    assert [bar for one in asked for bar in one["bars"] if 0 < bar["count"] < 5] == []
    assert found("Gay", texts) == {}


def test_names_and_numbers_under_bilingual_headers_are_left_out(run):
    survey = surveymix.read_survey(CASES / "bilingual_name_and_mobile.csv")
    assert list(survey.roles.values())[:3] == ["ignore"] * 3
    assert (
        found(r"(?i)zagade|tathe|ghodekar|wakchaure|झगडे|5,?550,?1\d\d|298,?435", run("bilingual_name_and_mobile")) == {}
    )


def test_a_column_of_trainers_with_an_other_is_not_printed(run):
    assert found("Harshad|Velankar", run("lecturer_name_with_other")) == {}


@pytest.mark.parametrize(
    ("case", "secrets"),
    [
        ("capital_names", "(?i)tobias|wendl|ingrid|halvor|marisol|quint|desmond|fenw|priya|raghu|kowal|oluwa"),
        (
            "names_en",
            r"nakamura|Priya|jamal|Emily|to Will|Mark was|Grace|Hope helped|Oluwaseun|OKONKWO|s1234567|jane|doe at|"
            r"Xiaoming|Wei\b|Brown|kevin|room 214|Maple|kate_runs|900123|sarah|\btom\b|March 1998|Young|Anh|Nguyen|"
            r"DeShawn|mr park|JK is|Brien|Jo helped|Amir|siobhan|Johnson",
        ),
        (
            "names_ja",
            "田中|佐藤|山本|ゆうき|みさき|A21B0345|高橋|小鳥遊|林は|森と|原が|キム|グエン|王が|なかむら|taro_0421|５６７８|スミス|鈴木|"
            "渡辺|陽菜|タナカ|東の声|さとう|ヤマピー|翔太|伊藤",
        ),
    ],
    ids=["capitals", "English", "Japanese"],
)
def test_no_name_is_left_in_the_appendix(run, case, secrets):
    texts = run(case, "--comments", suffixes=[".html"])
    assert found(secrets, texts) == {} and texts[".html"].count("[***]") > 7


def test_each_seminars_report_and_file_bear_its_name(run, tmp_path, everything_in):
    run("courses_named_after_teachers", "--per", "科目名", suffixes=[".zip"])
    with ZipFile(tmp_path / "report.zip") as archive:
        for course in ("鈴木ゼミ", "佐藤ゼミ", "高橋ゼミ"):
            (name,) = [name for name in archive.namelist() if course in name]
            assert course in everything_in(archive.read(name))
    assert "鈴木ゼミ" in run("courses_named_after_teachers", "--where", "科目名=鈴木ゼミ")[".docx"]
