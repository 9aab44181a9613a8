"""Bad input and the limits."""

import pytest

from surveymix.errors import SurveyError
from surveymix.reading.files import limits
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

TABLE = b"A,B\n1,2\n3,4\n"
COMPOUND_FILE = b"\xd0\xcf\x11\xe0\xa1\xb1\x1a\xe1" + bytes(500)


@pytest.mark.parametrize(
    ("content", "settings", "cause"),
    [
        (b"", {}, "empty"),
        (b"\xef\xbb\xbf,,\r\n, ,\r\n", {}, "empty"),
        (b"%PDF-1.7\n1 0 obj\n<<>>\nendobj\n", {}, "not a spreadsheet"),
        (b"<!DOCTYPE html>\n<p>Sign in</p>\n<p>Please</p>\n", {}, "not a spreadsheet"),
        (bytes(range(256)) * 4, {}, "not a spreadsheet"),
        (COMPOUND_FILE + "EncryptedPackage".encode("utf-16-le"), {}, "password"),
        (COMPOUND_FILE, {}, "damaged"),
        (b"PK\x03\x04 cut short", {}, "damaged"),
        (b"A,B\n", {}, "fewer than two"),
        (b"A,B\n1,2\n", {}, "fewer than two"),
        (b'A,B\n1,2\n3,"open\n5,6\n', {}, "line 3"),
        (b"A,B\n1,2\n3,good, fun\n5,6\n", {}, "Row 3 has more cells"),
        (TABLE, {"encoding": "klingon"}, "not a known encoding"),
        (TABLE + b"\xff,5\n", {"encoding": "utf-8"}, "cannot be read as utf-8"),
        (TABLE, {"delimiter": "::"}, "one character"),
        (TABLE, {"header_row": 9}, "Row 9 is empty"),
        (TABLE, {"roles": {"C": "text"}}, "no column “C”"),
        (TABLE, {"roles": {"A": "essay"}}, "not a role"),
    ],
    ids=lambda value: value if isinstance(value, str) else "",
)
def test_the_cause_is_named(content, settings, cause):
    with pytest.raises(SurveyError, match=cause):
        read_survey(Source("answers.xlsx", content), **settings)


def test_paths_that_are_no_file(tmp_path):
    for source, cause in [(tmp_path, "folder"), (tmp_path / "gone.csv", "no such file"), ([], "No file")]:
        with pytest.raises(SurveyError, match=cause):
            read_survey(source)


def test_archives_that_cannot_be_read(files):
    for members, cause in [
        ({"word/document.xml": "<w/>"}, "not a spreadsheet"),
        ({"META-INF/manifest.xml": "<manifest:encryption-data/>", "content.xml": "?"}, "password"),
    ]:
        with pytest.raises(SurveyError, match=cause):
            read_survey(files.zip(members))
    with pytest.raises(SurveyError, match="Choose one of: Responses"):
        read_survey(files.xlsx([["A"], ["x"], ["y"]]), sheet="Other")


def test_the_limits_are_well_above_real_use():
    assert limits.MAX_BYTES >= 200 * limits.MEGABYTE
    limits.check_shape(1_000_001, 50)
    assert read_survey(Source("wide.csv", b"\n".join([b"q," * 2000, b"1," * 2000, b"2," * 2000]))).table.shape == (
        2,
        2000,
    )


def test_a_file_past_the_size_limit_is_not_opened(tmp_path, monkeypatch):
    monkeypatch.setattr(limits, "MAX_BYTES", len(TABLE) - 1)
    (tmp_path / "big.csv").write_bytes(TABLE)
    with pytest.raises(SurveyError, match="larger than"):
        read_survey(tmp_path / "big.csv")


@pytest.mark.parametrize(
    ("unit", "times", "cause"), [(b"a\n", 1_100_000, "rows"), (b"a,", 6000, "columns"), (b",", 11_000_000, "line")]
)
def test_text_past_a_limit(unit, times, cause):
    with pytest.raises(SurveyError, match=cause):
        read_survey(Source("big.csv", unit * times))


def test_a_sheet_past_the_cell_limit(files):
    with pytest.raises(SurveyError, match="stray cell"):
        read_survey(files.ods([["x"] * 100], repeats=1_000_000))


def test_a_small_workbook_that_unpacks_to_too_much(files, monkeypatch):
    monkeypatch.setattr(limits, "MAX_UNPACKED_BYTES", 100_000)
    shared = {
        "xl/workbook.xml": "<workbook/>",
        "xl/sharedStrings.xml": f"<sst><si><t>{'x' * 10_000}</t></si></sst>",
        "xl/worksheets/sheet1.xml": "".join(f'<c r="A{row}" t="s"><v>0</v></c>' for row in range(1, 20)),
    }
    padded = {"xl/workbook.xml": " " * 200_000}
    for source in [files.zip(shared), files.zip(padded), files.ods([["x" * 1000]], repeats=200)]:
        with pytest.raises(SurveyError, match="unpacks to more"):
            read_survey(source)
