"""`surveymix report`: the first page on the screen, and the report in a file."""

import sys
from argparse import ArgumentParser, Namespace
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

from surveymix.comparison.sources import grouping_by
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.edits import SECTIONS
from surveymix.privacy.concerns import concerns_notice, confidential_list
from surveymix.reports.document import Heading, Lines, Text
from surveymix.reports.formats import WRITERS, Writers, export
from surveymix.reports.sections.summary import first_page
from surveymix.reports.sheets import xlsx_bytes
from surveymix.study.comparing import column_of, comparing_by
from surveymix.study.reporting import Results, with_edits
from surveymix.study.study import Study
from surveymix.wording import quoted
from surveymix_dashboard.commands.arguments import given, study_from
from surveymix_dashboard.commands.console import check_suffixes, counting, introduce, one_line, save
from surveymix_dashboard.options import add_out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--per", metavar="COLUMN", help="write a short Word report for each of its groups; needs --out NAME.zip")
    add("--by", metavar="COLUMN", help="compare these groups (default: the files, or the first profile column)")
    add("--title", metavar="TEXT")
    add("--action", dest="actions", action="append", metavar="TEXT", help="a planned action; may be repeated")
    add("--comments", action="store_true", help="add the appendix, which lists every comment under its theme")
    add("--words", action="store_true", help="add the frequent words and their map, as a Japanese report does")
    add("--without", action="append", default=[], choices=SECTIONS, metavar="SECTION", help=", ".join(SECTIONS))
    add_confidential(parser)
    add_out(parser, ".docx, .html, .zip, .json, .xlsx, .csv, .py or .surveymix")


def add_confidential(parser: ArgumentParser) -> None:
    parser.add_argument("--confidential", type=Path, metavar="FILE", help="list what no report quotes, as .xlsx")


def tell_of_concerns(study: Study, course: str | None, path: Path | None) -> None:
    """Say how many sentences are confidential, and write their list if asked to."""
    if path and path.suffix.lower() != ".xlsx":
        raise SurveyError(_("The confidential list is written as .xlsx."))
    if notice := concerns_notice(study.survey, study.decisions.masking):
        print(notice, "" if path else _("Add --confidential FILE.xlsx to list them."), file=sys.stderr)
    if path:
        table = confidential_list(study.survey, course, study.decisions.masking)
        save(study, [path], lambda _suffix: xlsx_bytes({_("confidential"): table}))


def run(arguments: Namespace) -> None:
    check_suffixes(arguments.out, WRITERS)
    if arguments.per and not any(path.suffix.lower() == ".zip" for path in arguments.out):
        raise SurveyError(_("--per writes its reports into a zip file. Add --out reports.zip."))
    if arguments.per and arguments.by:
        raise SurveyError(_("--per already compares its groups. Leave out --by."))
    study = _with_options(study_from(arguments), arguments)
    with counting(_("Writing the report")) as progress:
        results = Results(study, progress)
        page = results.gate.through(list(first_page(results)))

    introduce(study)
    for block in page:
        if isinstance(block, Heading):
            print(f"\n{block.text}")
        elif isinstance(block, Text):
            print(f"  {one_line(block.text)}")
        elif isinstance(block, Lines):
            for line in block.lines:
                print(f"- {one_line(line.label + ': ' + line.text if line.label else line.text)}")
                if line.quotation:
                    print(f"    {one_line(quoted(line.quotation.text))}")
    for notice in results.notices():
        print(one_line(notice), file=sys.stderr)
    tell_of_concerns(study, column_of(study), arguments.confidential)

    save_exports(study, arguments.out, WRITERS)


def _with_options(study: Study, arguments: Namespace) -> Study:
    edits = Results(study).edits
    for name in SECTIONS:
        if name in arguments.without or (name in {"words", "comments"} and getattr(arguments, name)):
            edits = edits.choosing(name, name not in arguments.without)
    study = with_edits(study, replace(edits, **given(arguments, "title", "actions")))
    column = arguments.per or arguments.by
    return comparing_by(study, grouping_by(study.survey, column).title) if column else study


def save_exports(study: Study, paths: Sequence[Path], writers: Writers) -> None:
    def write(suffix: str) -> bytes:
        with counting(_("Writing the file")) as progress:
            return export(study, suffix, writers, progress)

    save(study, paths, write)
