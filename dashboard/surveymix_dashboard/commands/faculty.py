"""`surveymix faculty`: which courses need attention on the screen, and every report in a zip."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from surveymix.api.faculty import for_faculty
from surveymix.language import _
from surveymix.narrative.faculty import extent, mismatches, status
from surveymix.reports.bundle import overview_of
from surveymix.reports.formats import FACULTY_WRITERS
from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import check_suffixes, counting, introduce, one_line
from surveymix_dashboard.commands.report import add_confidential, save_exports, tell_of_concerns
from surveymix_dashboard.options import add_out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--course", metavar="COLUMN", help="the column that names the courses (default: the likeliest, or the files)")
    add("--course-list", type=Path, metavar="FILE", help="each course's enrolment, teacher and department")
    add("--term", metavar="NAME", help="default: the latest")
    add("--template", type=Path, metavar="FILE", help="a .docx file with your letterhead and styles")
    add_confidential(parser)
    add_out(parser, ".zip (all the reports), .xlsx (the overview) or .surveymix (for next term's --settings)")


def run(arguments: Namespace) -> None:
    check_suffixes(arguments.out, FACULTY_WRITERS)
    study = study_from(arguments)
    study = for_faculty(study, arguments.course, arguments.course_list, arguments.term, arguments.template)
    with counting(_("Reading the answers")) as progress:
        overview = overview_of(study, progress)
    faculty = overview.faculty
    introduce(study)
    print(one_line(extent(faculty)))
    for course in sorted(overview.reasons, key=lambda one: overview.flags[one].is_good):
        print(one_line(f"- {course.name} [{status(course, overview.flags[course])}] {overview.reasons[course]}"))
    if not overview.flags:
        print(overview.verdict)
    for name, problem in mismatches(faculty):
        print(one_line(f"{name}: {problem}" if name else problem), file=sys.stderr)
    tell_of_concerns(study, faculty.question, arguments.confidential)
    save_exports(study, arguments.out, FACULTY_WRITERS)
