"""The .surveymix file: a zip of one JSON document and the arrays that it names. See docs/project-file.md."""

import json
import zlib
from dataclasses import fields, replace
from io import BytesIO
from typing import Any, BinaryIO, TypeVar
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import numpy as np
import pandas as pd
import scipy.sparse as sp

from surveymix.errors import SurveyError
from surveymix.language import LANGUAGES, Message, _, current_language, speaking
from surveymix.reading.files.limits import MEGABYTE
from surveymix.study.findings import Findings

FORMAT, VERSION = "surveymix", 1
DOCUMENT = "project.json"
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
DAMAGE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, LookupError, TypeError, ValueError, MemoryError)

Saved = TypeVar("Saved", bound=Findings)


def write_project(result: Findings) -> bytes:
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        kept = replace(result, assessed=result.assessment, features=replace(result.features, glossary=None))
        document = {"format": FORMAT, "version": VERSION, "result": kept}
        text = json.dumps(document, default=lambda value: _pack(value, archive), ensure_ascii=False)
        archive.writestr(DOCUMENT, text.encode(errors="backslashreplace"))  # a file's name may not be valid Unicode
        _check_size(archive)  # rather than write what could not be opened again
    return content.getvalue()


def read_project(stream: BinaryIO, kind: type[Saved]) -> Saved:
    """The findings as they were saved, less the glossary."""
    try:
        with ZipFile(stream) as archive:
            return _read(archive, kind)
    except SurveyError:
        raise
    except (*DAMAGE, msgspec.ValidationError) as error:
        raise SurveyError(
            _("This project file is damaged, or is not one. Use another copy, or start again from the survey.")
        ) from error


class _SavedMessage(Message):
    """Kept as finished sentences: a later release may word it otherwise, and a file must not supply a template."""

    def __init__(self, texts: dict[str, str]) -> None:
        super().__init__("{text}", text=texts["en"])
        self.texts = texts

    def __str__(self) -> str:
        return self.texts.get(current_language.get(), self.texts["en"])


def _pack(value: Any, archive: ZipFile) -> object:
    """What JSON has no form for. A key that starts with $ tells `_unpack` what was meant."""
    name = f"parts/{len(archive.namelist())}"
    match value:
        case bytes():
            archive.writestr(name, value)
            return {"$bytes": name}
        case np.ndarray():
            with archive.open(f"{name}.npy", "w") as part:
                np.save(part, value, allow_pickle=False)
            return {"$array": f"{name}.npy"}
        case np.generic():
            return value.item()
        case sp.csr_array():
            return {"$sparse": [value.data, value.indices, value.indptr, value.shape]}
        case pd.DataFrame():
            columns = [(header, *pd.factorize(column)) for header, column in value.items()]
            return {"$table": [[header, cells.tolist(), codes.astype(np.int32)] for header, codes, cells in columns]}
        case Message():
            return {"$message": [[language, _said(value, language)] for language in LANGUAGES]}
    return {field.name: getattr(value, field.name) for field in fields(value)}


def _unpack(value: dict[str, Any], archive: ZipFile, unread: set[str]) -> object:
    def part(name: str) -> bytes:
        unread.remove(name)  # once only, so that the limit on the whole holds
        return archive.read(name)

    match value:
        case {"$bytes": str(name)} if name in unread:
            return part(name)
        case {"$array": str(name)} if name in unread:
            return np.lib.format.read_array(BytesIO(part(name)), allow_pickle=False)
        case {"$sparse": [data, indices, starts, shape]}:
            matrix = sp.csr_array((data, indices, starts), shape=tuple(shape))
            matrix.check_format()
            return matrix
        case {"$table": list(columns)}:
            return pd.DataFrame({header: pd.array(cells, "str").take(codes) for header, cells, codes in columns})
        case {"$message": list(texts)}:
            return _SavedMessage(msgspec.convert(dict(texts), dict[str, str]))
    return value


def _said(message: Message, language: str) -> str:
    with speaking(language):
        return str(message)


def _read(archive: ZipFile, kind: type[Saved]) -> Saved:
    _check_size(archive)
    text, unread = archive.read(DOCUMENT), set(archive.namelist())
    heading = json.loads(text)
    if heading["format"] == FORMAT and heading["version"] > VERSION:
        raise SurveyError(_("This project was saved by a newer Surveymix. Update Surveymix to open it."))
    if (heading["format"], heading["version"]) != (FORMAT, VERSION):
        raise ValueError("not a project")
    document = json.loads(text, object_hook=lambda value: _unpack(value, archive, unread))
    result = msgspec.convert(document["result"], kind, str_keys=True, dec_hook=lambda _kind, value: value)
    if not _is_whole(result):
        raise ValueError("the parts do not fit together")
    return result


def _check_size(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise SurveyError(
            _(
                "The project unpacks to more than {limit:,} MB. Use a survey with fewer rows or columns.",
                limit=MAX_UNPACKED_BYTES // MEGABYTE,
            )
        )


def _is_whole(result: Findings) -> bool:
    survey, features, size, count = result.survey, result.features, len(result.survey), result.clustering.n_clusters
    by_response = [result.labels, result.unsure]
    by_response += [coded.values for coded in features.coded if coded.values is not None]
    by_response += [flags for question in features.open for flags in (question.answered, question.non_answer)]
    titles = {question.title for question in survey.questions}
    return (
        features.size == len(result.memberships) == size
        and all(values.shape == (size,) for values in by_response)
        and all(coded.chosen.shape == (size, len(coded.options)) for coded in features.coded)
        and all(question.counts.shape == (size, len(features.terms)) for question in features.open)
        and all(one.question.title in titles for one in (*features.coded, *features.open))  # type: ignore[attr-defined]
        and {column for question in survey.questions for column in question.columns} == set(survey.table.columns)
        and set(np.unique(result.labels).tolist()) - {-1} == set(range(count))
        and len(set(result.numbers)) == count
        and result.assessed is not None
        and len(result.assessed.stability) == count
    )
