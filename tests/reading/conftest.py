import csv
import datetime
import io
import random
import zipfile
from pathlib import Path
from xml.sax.saxutils import escape

import openpyxl
import pytest
import xlwt

from surveymix.features.choices import code_question
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source


class Files:
    """Small made-up files, written in memory."""

    @staticmethod
    def csv(rows, encoding="utf-8", name="answers.csv", **dialect):
        text = io.StringIO()
        csv.writer(text, **dialect).writerows(rows)
        return Source(name, text.getvalue().encode(encoding))

    @staticmethod
    def xlsx(rows, merge=(), **before):
        workbook = openpyxl.Workbook(write_only=False)
        workbook.remove(workbook.active)
        for title, cells in {**before, "Responses": rows}.items():
            sheet = workbook.create_sheet(title)
            for row in cells:
                sheet.append(list(row))
            for cell in (cell for row in sheet for cell in row if isinstance(cell.value, str)):
                cell.data_type = "s"
        for cells in merge:
            sheet.merge_cells(cells)
        content = io.BytesIO()
        workbook.save(content)
        return Source("answers.xlsx", content.getvalue())

    @staticmethod
    def xls(rows, merge=()):
        workbook = xlwt.Workbook()
        sheet = workbook.add_sheet("Responses", cell_overwrite_ok=True)
        dated = xlwt.easyxf(num_format_str="yyyy-mm-dd")
        for top, bottom, column in merge:
            sheet.merge(top, bottom, column, column)
        for row, cells in enumerate(rows):
            for column, cell in enumerate(cells):
                if cell is not None:
                    sheet.write(row, column, cell, *[dated] * isinstance(cell, datetime.date))
        content = io.BytesIO()
        workbook.save(content)
        return Source("answers.xls", content.getvalue())

    @staticmethod
    def zip(members, name="answers.xlsx"):
        content = io.BytesIO()
        with zipfile.ZipFile(content, "w", zipfile.ZIP_DEFLATED) as archive:
            for member, text in members.items():
                archive.writestr(member, text)
        return Source(name, content.getvalue())

    @classmethod
    def rewritten(cls, source, change):
        with zipfile.ZipFile(io.BytesIO(source.content)) as archive:
            members = {name: archive.read(name).decode() for name in archive.namelist()}
        return cls.zip(change(members), source.name)

    @classmethod
    def ods(cls, rows, repeats=1):
        cell = '<table:table-cell office:value-type="string"><text:p>{}</text:p></table:table-cell>'
        body = "".join(
            f'<table:table-row table:number-rows-repeated="{repeats}">'
            + "".join(cell.format(escape(text)) for text in row)
            + "</table:table-row>"
            for row in rows
        )
        members = {
            "mimetype": "application/vnd.oasis.opendocument.spreadsheet",
            "META-INF/manifest.xml": '<manifest:manifest xmlns:manifest="m"></manifest:manifest>',
            "content.xml": '<office:document-content xmlns:office="o" xmlns:table="t" xmlns:text="x"><office:body>'
            f'<office:spreadsheet><table:table table:name="Responses">{body}</table:table></office:spreadsheet>'
            "</office:body></office:document-content>",
        }
        return cls.zip(members, "answers.ods")


@pytest.fixture(scope="session")
def files():
    return Files


@pytest.fixture
def read_text():
    return lambda text, **settings: read_survey(Source("answers.csv", text.encode()), **settings)


@pytest.fixture
def one_column():
    """A survey of these answers, beside a column of row numbers."""

    def read(answers, header="Q", role=None):
        rows = [("ID", header), *enumerate(answers)]
        return read_survey(Files.csv(rows), {header: role} if role else None, header_row=1)

    return read


@pytest.fixture
def coded(one_column):
    def code(answers, **settings):
        survey = one_column(answers, **settings)
        return code_question(survey, survey.questions[1])

    return code


@pytest.fixture(scope="session")
def case():
    return lambda name, **settings: read_survey(next(Path(__file__).with_name("cases").glob(f"{name}.*")), **settings)


@pytest.fixture(scope="session")
def read_columns():
    """A survey of these columns, in a fixed shuffled order. Shorter ones are repeated to the length of the longest."""

    def read(columns, **settings):
        size = max(map(len, columns.values()))
        rows = [[cells[row % len(cells)] for cells in columns.values()] for row in range(size)]
        random.Random(0).shuffle(rows)
        return read_survey(Files.csv([list(columns), *rows]), **settings)

    return read
