"""The .surveymix file: a zip of one JSON document, the original files and a few arrays. See docs/project-file.md."""

import json
import zlib
from dataclasses import asdict, fields, replace
from io import BytesIO
from os import PathLike
from pathlib import Path
from typing import Any
from zipfile import ZIP_DEFLATED, BadZipFile, ZipFile

import msgspec
import numpy as np
import pandas as pd

from surveymix.errors import SurveyError
from surveymix.evaluation.records import Assessment, Suggestion
from surveymix.language import _
from surveymix.models.records import Clustering
from surveymix.reading.files.limits import MEGABYTE
from surveymix.reading.survey import Source, Survey
from surveymix.study import schema
from surveymix.study.migration import VERSION, check_version, from_version_1, upgraded, with_questions_of_version_2
from surveymix.study.study import SavedClusters, Study

FORMAT = "surveymix"
DOCUMENT = "project.json"
MAX_UNPACKED_BYTES = 2000 * MEGABYTE
BROKEN_ARCHIVE = (BadZipFile, zlib.error, EOFError, OSError, RuntimeError, MemoryError)
DAMAGE = (*BROKEN_ARCHIVE, AttributeError, LookupError, TypeError, ValueError, msgspec.DecodeError)


def write_project(study: Study) -> bytes:
    """Return the content of a study's project file, with the clusters in `study.saved` if it has any."""
    content = BytesIO()
    with ZipFile(content, "w", ZIP_DEFLATED, compresslevel=1) as archive:
        members, survey = schema.Members(archive), study.original.whole
        study = _with_filter_as_decision(study)
        document = schema.Project(
            FORMAT,
            VERSION,
            files=[_file(source, members) for source in survey.sources],
            columns=[_column(header, column, members) for header, column in survey.table.items()],
            questions=survey.questions,
            notes=survey.notes,
            decisions=study.decisions,
            clusters=_clusters(study.saved, members) if study.saved else None,
        )
        archive.writestr(DOCUMENT, msgspec.json.encode(document, enc_hook=schema.encode))
        _check_size(archive)  # rather than write what could not be opened again
    return content.getvalue()


def load_project(file: str | PathLike[str] | bytes) -> Study:
    """Return the study in a project file, given its path or its content."""
    if isinstance(file, bytes):
        return read_project(file)
    try:
        return read_project(Path(file).expanduser().read_bytes())
    except (OSError, TypeError) as error:
        raise SurveyError(_("{path} cannot be opened. Check its name and its folder.", path=file)) from error


def read_project(content: bytes) -> Study:
    """Return the study in the content of a project file, of this version or an earlier one."""
    try:
        with ZipFile(BytesIO(content)) as archive:
            _check_size(archive)
            return _study(_document(archive), schema.Members(archive))
    except SurveyError:
        raise
    except DAMAGE as error:
        if isinstance(cause := error.__cause__, SurveyError):  # a value out of range
            raise SurveyError(_("This project file cannot be opened: {reason}", reason=cause)) from error
        raise SurveyError(
            _("This project file is damaged, or is not one. Use another copy, or start again from the survey.")
        ) from error


def _document(archive: ZipFile) -> dict[str, Any]:
    document = json.loads(archive.read(DOCUMENT))  # version 1 may hold text that msgspec's parser refuses
    heading = msgspec.convert(document, schema.Heading)
    if heading.format != FORMAT or heading.version < 1:
        raise ValueError("not a project")
    check_version(heading.version)
    if heading.version == 1:
        document = from_version_1(document["result"], schema.Members(archive))
    for part in (document, document.get("clusters") or {}):
        if part.get("decisions"):
            part["decisions"] = upgraded(part["decisions"], document["version"])
    return document


def _study(document: dict[str, Any], members: schema.Members) -> Study:
    project = msgspec.convert(document, schema.Project, str_keys=True, dec_hook=schema.decode)
    survey = _survey(project, members)
    if not survey.questions:
        survey = with_questions_of_version_2(survey, document)
    study = Study(survey, project.decisions)
    if any(not 0 <= row < len(survey) for row in project.decisions.labelling.labels):
        raise ValueError("a label has no row")
    if (clusters := project.clusters) is None:
        return study
    decisions = clusters.decisions or project.decisions
    clustering = Clustering(*map(members.read_array, (clusters.labels, clusters.memberships, clusters.unsure)))
    _check_clustering(clustering, len(Study(survey, decisions).survey), len(clusters.stability))
    assessment = Assessment(**{field.name: getattr(clusters, field.name) for field in fields(Assessment)})
    suggestion = Suggestion(clusters.suggested, clusters.separation) if clusters.suggested else None
    return replace(study, saved=SavedClusters(decisions, clustering, assessment, suggestion, clusters.versions))


def _survey(project: schema.Project, members: schema.Members) -> Survey:
    """Return the table and the questions as saved, so that a later release cannot change what was analysed."""
    table = pd.DataFrame(
        {one.header: pd.array(one.cells, "str").take(members.read_array(one.codes)) for one in project.columns}
    )
    sources = tuple(
        Source(content=members.read(file.pop("member")), **file) for file in map(msgspec.structs.asdict, project.files)
    )
    if sorted(header for question in project.questions for header in question.columns) not in ([], sorted(table)):
        raise ValueError("the questions do not fit the columns")
    return Survey(table, project.questions, sources, project.notes)


def _check_clustering(clustering: Clustering, n_responses: int, n_clusters: int) -> None:
    fits = (
        clustering.labels.shape == clustering.unsure.shape == (n_responses,)
        and clustering.memberships.shape == (n_responses, n_clusters)
        and (clustering.labels.dtype.kind, clustering.unsure.dtype.kind) == ("i", "b")
        and set(np.unique(clustering.labels).tolist()) - {-1} == set(range(n_clusters))
        and ((clustering.memberships >= 0) & (clustering.memberships <= 1)).all()
    )
    if not fits:
        raise ValueError("the clusters do not fit the responses")


def _with_filter_as_decision(study: Study) -> Study:
    """Return the study on the whole survey, with any filter that the survey came with among its decisions."""
    given, saved = study.original.filter, study.saved
    if given is None:
        return study
    if saved:
        saved = replace(saved, decisions=replace(saved.decisions, where={**given.conditions, **saved.decisions.where}))
    return Study(given.whole, study.decisions, saved).decide(where={**given.conditions, **study.decisions.where})


def _file(source: Source, members: schema.Members) -> schema.File:
    settings = {field.name: getattr(source, field.name) for field in fields(source)[2:]}
    name = source.name.encode(errors="replace").decode()  # a file's name need not be valid Unicode
    return schema.File(name, members.write(source.content), **settings)


def _column(header: str, column: pd.Series, members: schema.Members) -> schema.Column:
    codes, cells = pd.factorize(column)
    return schema.Column(header, cells.tolist(), members.write_array(codes.astype(np.int32)))


def _clusters(saved: SavedClusters, members: schema.Members) -> schema.Clusters:
    clustering, assessment, suggestion = saved.clustering, saved.assessment, saved.suggestion
    return schema.Clusters(
        labels=members.write_array(clustering.labels),
        memberships=members.write_array(clustering.memberships),
        unsure=members.write_array(clustering.unsure),
        **asdict(assessment),
        suggested=suggestion.n_clusters if suggestion else None,
        separation=suggestion.separation if suggestion else {},
        versions=dict(saved.versions),
        decisions=saved.decisions,
    )


def _check_size(archive: ZipFile) -> None:
    if sum(member.file_size for member in archive.infolist()) > MAX_UNPACKED_BYTES:
        raise SurveyError(
            _(
                "The project unpacks to more than {limit:,} MB. Use a survey with fewer rows or columns.",
                limit=MAX_UNPACKED_BYTES // MEGABYTE,
            )
        )
