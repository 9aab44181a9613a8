from io import BytesIO
from zipfile import ZipFile

import pytest


@pytest.fixture(scope="session")
def everything_in():
    """All that a file holds, seen or not: every part of a Word file or a zip, with the parts' names."""

    def text(content):
        if not content.startswith(b"PK"):
            return content.decode(errors="ignore")
        with ZipFile(BytesIO(content)) as archive:
            return "\n".join(f"{name}\n{text(archive.read(name))}" for name in archive.namelist())

    return text
