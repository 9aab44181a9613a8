"""A zip file that holds one table, as Google Forms and Qualtrics deliver it."""

import io
import zipfile
import zlib
from pathlib import PurePosixPath

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reading.files.limits import check_size

ZIP = b"PK\x03\x04"
WORKBOOK_PARTS = {"xl/workbook.xml", "content.xml"}
TABLES = {".csv", ".tsv", ".xlsx", ".xlsm", ".xls", ".ods", ".sav", ".zsav"}
ENCRYPTED = 0x1  # a bit of a member's flags


def unzipped(content: bytes) -> bytes:
    """The table inside a zip file. Anything else, a workbook too, is returned as it is."""
    if not content.startswith(ZIP):
        return content
    try:
        with zipfile.ZipFile(io.BytesIO(content)) as archive:
            if WORKBOOK_PARTS.intersection(archive.namelist()) or not (tables := _tables_in(archive)):
                return content
            if len(tables) > 1:
                raise SurveyError(
                    _(
                        "The zip file holds several tables: {names}. Unzip it, and choose those with the responses.",
                        names=", ".join(PurePosixPath(table.filename).name for table in tables[:10]),
                    )
                )
            if tables[0].flag_bits & ENCRYPTED:
                raise SurveyError(_("The zip file is protected by a password. Unzip it, and choose the table inside."))
            check_size(tables[0].file_size)
            with archive.open(tables[0]) as table:
                return table.read(tables[0].file_size)
    except SurveyError:
        raise
    except (zipfile.BadZipFile, zlib.error, NotImplementedError, EOFError, OSError, ValueError):
        raise SurveyError(_("The file is damaged and cannot be opened. Download it again.")) from None


def _tables_in(archive: zipfile.ZipFile) -> list[zipfile.ZipInfo]:
    """Hidden files are left out, and a .txt file counts only where there is no other table."""
    paths = {member: PurePosixPath(member.filename.lower()) for member in archive.infolist()}
    suffixes = {member: path.suffix for member, path in paths.items() if not path.name.startswith((".", "~$"))}
    tables = [member for member, suffix in suffixes.items() if suffix in TABLES]
    return tables or [member for member, suffix in suffixes.items() if suffix == ".txt"]
