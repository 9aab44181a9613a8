"""One Word report for each course or other group, beside the report on the whole, as a zip."""

import re
from collections.abc import Iterator
from dataclasses import replace
from io import BytesIO
from itertools import chain
from zipfile import ZipFile

import numpy as np

from surveymix.comparison.sources import grouping_by
from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.language import _
from surveymix.privacy.small_groups import pool_name, pools
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.columns.roles import columns_named
from surveymix.reports.report import build_document
from surveymix.reports.sections.summary import default_title, group_title
from surveymix.reports.word import write_docx
from surveymix.study.comparing import column_of
from surveymix.study.reporting import Results
from surveymix.study.study import Study
from surveymix.wording import listed

UNFIT_FOR_A_NAME = re.compile(r'[\x00-\x1f<>:"/\\|?*]+')
LONGEST_NAME = 60


def write_zip(study: Study, progress: Progress = unwatched) -> bytes:
    """By the column that the study compares by. Groups of under five share a report."""
    groups = list(group_studies(study))
    whole = Results(study, part(progress, 0, len(groups) + 1))
    digits, refused, content = len(str(len(groups))), [], BytesIO()
    with ZipFile(content, "w") as archive:
        archive.writestr(_name(0, digits, _("All groups")), write_docx(build_document(whole)))
        for place, (name, own) in enumerate(groups, start=1):
            results = Results(own, part(progress, place, len(groups) + 1))
            shown = safe_name(whole.gate.file_name(name))
            if results.is_shareable:
                archive.writestr(_name(place, digits, shown), write_docx(build_document(results)))
            else:
                refused.append(shown)
            progress((place + 1) / (len(groups) + 1))
        if refused:
            note = _(
                "No report was written for {groups}: it would give away fewer than five people.", groups=listed(refused)
            )
            archive.writestr(_("Left out") + ".txt", note.encode("utf-8-sig"))
    return content.getvalue()


def group_studies(study: Study) -> Iterator[tuple[str, Study]]:
    """Each group's name, and the study filtered to it."""
    survey, column = study.survey, column_of(study)
    if column is None:
        raise SurveyError(
            _("No column divides these responses into groups. Name the one to write a report for each of.")
        )
    grouping = grouping_by(survey, column)
    (title,) = grouping.formed_from
    values = [(name,) for name in grouping.names]
    if title != grouping.title:  # a part of the files' names
        cells = survey.table[columns_named(survey, title)[0]].to_numpy()
        values = [tuple(np.unique(cells[grouping.rows(group)]).tolist()) for group in range(len(values))]
    others = {name: accepted for name, accepted in study.decisions.where.items() if name != title}
    # Pooled just as in the whole's totals, or one could be subtracted from the other.
    question = next(one for one in survey.questions if one.title == title)
    is_ordered = question.role == "profile" and code_question(survey, question).values is not None
    for pool in sorted(pools(grouping.sizes, is_ordered)):
        name = pool_name(grouping.names, pool, is_ordered)
        own_title = group_title(study.decisions.report.title or default_title(Results(study)), [name])
        edits = replace(study.decisions.report, title=own_title)
        yield name, study.decide(where={**others, title: tuple(chain(*(values[at] for at in pool)))}, report=edits)


def safe_name(text: str) -> str:
    """A file name that every system takes."""
    return UNFIT_FOR_A_NAME.sub("_", text)[:LONGEST_NAME].strip(" .") or "_"


def _name(place: int, digits: int, group: str) -> str:
    return f"{place:0{digits}} {group}.docx"
