"""What `read_survey` takes besides a path: DataFrames and file objects."""

import io

import numpy as np
import pandas as pd
import pytest

from example_surveys import EXAMPLES
from surveymix.errors import SurveyError
from surveymix.reading.read import file_question, read_survey

CSV = "学年,Why?\n1,a\n2,b\n"


@pytest.mark.parametrize("key", ["course_en", "course_ja"])
def test_a_frame_reads_as_its_file(key):
    path = EXAMPLES[key].path
    saved, given = read_survey(path), read_survey(pd.read_csv(path, keep_default_na=False, na_values=[""]))
    pd.testing.assert_frame_equal(given.table, saved.table)
    assert given.roles == saved.roles
    pd.testing.assert_frame_equal(read_survey(given.sources).table, saved.table)


def test_values_read_as_a_spreadsheet_shows_them():
    frame = pd.DataFrame(
        {
            "float": [3.0, np.nan, 2.5],
            "single": np.float32([0.1, 2, np.nan]),
            "nullable": pd.array([1, None, 3], dtype="Int64"),
            "when": pd.to_datetime(["2026-04-01 09:30", None, "2026-04-02 00:00"]),
            "level": pd.Categorical([1.0, 2.0, None]),
            "mixed": [True, 1, None],
            "lists": [["Git", "R"], [], "a,\r\nb"],
        }
    )
    assert read_survey(frame).table.to_dict("list") == {
        "float": ["3", "", "2.5"],
        "single": ["0.1", "2", ""],
        "nullable": ["1", "", "3"],
        "when": ["2026-04-01 09:30:00", "", "2026-04-02"],
        "level": ["1", "2", ""],
        "mixed": ["TRUE", "1", ""],
        "lists": ["Git;R", "", "a,\r\nb"],
    }


def test_odd_indexes_and_headers():
    rows = [["a", "b", "c"], ["d", "e", "f"]]
    assert list(read_survey(pd.DataFrame(rows, index=[7, 7])).table) == ["0", "1", "2"]
    named = pd.DataFrame(rows, pd.Index(["x", "y"], name="Class"), ["Why?", "Why?", None])
    assert list(read_survey(named).table) == ["Class", "Why?", "Why? (2)", "Column 4"]
    grid = pd.DataFrame(rows, columns=pd.MultiIndex.from_tuples([("Rate", "labs"), ("Rate", "notes"), ("Why?", "")]))
    assert list(read_survey(grid).table) == ["Rate [labs]", "Rate [notes]", "Why?"]


def test_a_frames_empty_rows_are_responses():
    frame = pd.DataFrame({"ID": [None, 1, None, 2, None, 3, None, None], "A": None, "B": None})
    frame.loc[[1, 3], "A"] = "yes"
    assert len(read_survey(frame)) == 8
    assert len(read_survey(frame[["A"]])) == 8


def test_file_objects(tmp_path):
    path = tmp_path / "term.csv"
    path.write_text(CSV, "utf-8")
    written = io.BytesIO()
    written.write(CSV.encode())
    with path.open("rb") as binary, path.open(encoding="utf-8") as text:
        surveys = [read_survey(file) for file in (binary, text, io.StringIO(CSV), written)]
    assert all(survey.table.to_dict("list") == {"学年": ["1", "2"], "Why?": ["a", "b"]} for survey in surveys)
    assert surveys[0].sources[0].name == "term.csv"
    with pytest.raises(SurveyError, match="cannot be read"):
        read_survey(binary)


def test_the_question_that_names_the_file():
    assert file_question(read_survey(io.StringIO(CSV))) is None
    survey = read_survey([io.StringIO(CSV), pd.DataFrame({"学年": [3, 4], "File": ["x", "y"]})])
    assert survey.table[file_question(survey).title].tolist() == ["survey"] * 2 + ["DataFrame"] * 2


@pytest.mark.parametrize(
    ("source", "settings", "cause"),
    [
        (None, {}, "type NoneType"),
        (CSV.encode(), {}, "type bytes"),
        ({"A": [1, 2]}, {}, "type dict"),
        (pd.Series(["a", "b"]), {}, "type Series"),
        ([[1, 2], [3, 4]], {}, "type list"),
        (pd.DataFrame(), {}, "empty"),
        ("a.csv", {"roles": ["text"]}, "roles as a dict"),
        ("a.csv", {"sheet": 0}, "sheet as a string"),
        ("a.csv", {"header_row": "2"}, "whole number"),
    ],
)
def test_a_wrong_kind_of_argument(source, settings, cause):
    with pytest.raises(SurveyError, match=cause):
        read_survey(source, **settings)
