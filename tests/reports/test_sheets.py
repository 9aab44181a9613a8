from io import BytesIO
from xml.etree import ElementTree
from zipfile import ZipFile

import openpyxl
import pandas as pd
from hypothesis import given, settings
from hypothesis import strategies as st
from python_calamine import CalamineWorkbook

from surveymix.reports.sheets import csv_bytes, xlsx_bytes

AWKWARD = ["=1+1", "007", "1.50", "-0", "12345678901234567", "_x000D_", "a\r\nb\x00\x1f", " a ", "#N/A", "<c>&amp;"]


def cells_of(table):
    book = CalamineWorkbook.from_filelike(BytesIO(xlsx_bytes({"A": table})))
    return book.get_sheet_by_index(0, load_merged_cells=False).to_python()


@settings(max_examples=40, derandomize=True, deadline=None)
@given(st.lists(st.sampled_from(AWKWARD) | st.text(min_size=1).filter(lambda text: not text[-1].isdigit()), min_size=1))
def test_any_text_reads_back_as_typed(texts):
    assert cells_of(pd.DataFrame({"=A1": texts})) == [["=A1"], *([text] for text in texts)]


def test_plain_numbers_are_numbers_and_missing_values_are_empty():
    table = pd.DataFrame({"a": ["4", "-2.5", ""], "b": [0.5, None, 2], "c": pd.array([True, None, False])})
    sheet = openpyxl.load_workbook(BytesIO(xlsx_bytes({"A": table}))).active
    assert list(sheet.values)[1:] == [(4, 0.5, True), (-2.5, None, None), (None, 2, False)]


def test_an_answer_too_long_for_a_cell_says_that_it_was_cut():
    _header, (cell,) = cells_of(pd.DataFrame({"a": ["😀" * 20_000]}))
    assert len(cell.encode("utf-16-le")) <= 2 * 32_767
    assert cell.startswith("😀" * 16_000) and "20,000 characters" in cell


def test_csv_disarms_formulas_and_nothing_else():
    content = csv_bytes(pd.DataFrame({"=h": ["=1+1", "\t@x", "-5", "a=b", "日本"], "n": [-1, 2, 3, 4, 5]}))
    assert content.decode().split("\r\n") == ["\ufeff'=h,n", "'=1+1,-1", "'\t@x,2", "-5,3", "a=b,4", "日本,5", ""]


def test_a_fonts_properties_are_in_the_order_of_the_standard():
    styles = ElementTree.fromstring(ZipFile(BytesIO(xlsx_bytes({"A": pd.DataFrame({"a": [1]})}))).read("xl/styles.xml"))
    fonts = [[one.tag.partition("}")[2] for one in font] for font in styles.findall("{*}fonts/{*}font")]
    assert fonts == [["sz", "color", "name", "family", "scheme"], ["b"]]


def test_a_wide_sheet_has_a_frozen_header_that_filters_every_column():
    tables = {"R&D's": pd.DataFrame([range(703)] * 2), "Empty": pd.DataFrame(), "Last": pd.DataFrame({"a": [1]})}
    book = openpyxl.load_workbook(BytesIO(xlsx_bytes(tables, wraps=True)))
    assert book.sheetnames == ["R&D's", "Last"]
    assert (book.active.auto_filter.ref, book.active.freeze_panes, book.active["B1"].font.b) == ("A1:AAA3", "A2", True)
