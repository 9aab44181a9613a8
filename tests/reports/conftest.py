from io import BytesIO

import docx
import lxml.html
import pytest

from commenting import need_model
from drawing import ROLES, random_table


@pytest.fixture(scope="module", autouse=True)
def with_the_model():
    """Reports are tested as users get them."""
    need_model()


@pytest.fixture(scope="session")
def read(read_table):
    """Reads a table like those of `random_table`."""
    return lambda table, **more: read_table(table, {k: role for k, role in ROLES.items() if k in table} | more)


@pytest.fixture(scope="session")
def table():
    return random_table(0, 150)


@pytest.fixture(scope="session")
def survey(read, table):
    return read(table)


@pytest.fixture(scope="session")
def text_of():
    """The text that a reader sees in a Word or an HTML report, a line a paragraph."""

    def text(content):
        if content.startswith(b"PK"):
            paragraphs = docx.Document(BytesIO(content)).element.body.xpath("//w:p")
            return "\n".join(paragraph.text for paragraph in paragraphs if paragraph.text)
        body = lxml.html.fromstring(content.decode()).body
        for picture in body.xpath("//svg"):
            picture.drop_tree()
        return body.text_content()

    return text
