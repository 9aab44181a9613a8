"""The `themes` command's options for checking a count, and for other coders."""

import os
import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from surveymix.coders.chat import KEY_VARIABLE, USUAL_ADDRESS, Server
from surveymix.coders.editing import without_answer
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.reports.themes_file import sheet_file
from surveymix.study.project_file import load_project
from surveymix.study.review import Review
from surveymix.study.study import Study
from surveymix_dashboard.commands.console import counting, one_line, save
from surveymix_dashboard.opening import is_project
from surveymix_dashboard.theme_outline import count_text


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("checking, and other coders (keep the work with --out FILE.surveymix)").add_argument
    add("--check", metavar="THEME", help="answer yes or no on the most doubtful people")
    add("--to-code", action="append", default=[], type=Path, metavar="PATH", help="write a sheet: .xlsx or .csv")
    add("--coded", action="append", default=[], type=Path, metavar="FILE", help="take a coded sheet; two are compared")
    add("--sample", type=int, metavar="N", help="draw a blind sample, whose sheet --to-code writes")
    add("--llm", metavar="MODEL", help="let a language model read; the same command resumes")
    add("--llm-address", default=USUAL_ADDRESS, metavar="URL", help=f"default: %(default)s. A key: {KEY_VARIABLE}")


def run(study: Study, sets: list[tuple[str, ...]], arguments: Namespace) -> Study:
    """Return the study after whatever these options ask for."""
    is_work = arguments.check or arguments.llm or arguments.sample is not None
    if not (is_work or arguments.to_code or arguments.coded):
        return study
    if len(sets) > 1:
        raise SurveyError(_("This is for one set of themes. Name a question with --question, or add --together."))
    review, project = Review(study, sets[0]), next(filter(is_project, arguments.out), None)
    if is_work and not project:
        raise SurveyError(_("Add --out FILE.surveymix, so that the work is kept."))
    for path in arguments.coded:
        review = review.with_sheet(path)
    if project and arguments.llm:
        review = _read_by_model(review, project, arguments)
    if project and arguments.check:
        review = _checked(review, project, review.themes.theme(arguments.check).id)
    if arguments.sample is not None:
        review = review.with_sample(arguments.sample)
    save(study, arguments.to_code, lambda suffix: sheet_file(review.sheet(arguments.sample is not None), suffix))
    for name in (name for name, marks in review.coders.items() if not review.is_complete(marks)):
        print(_("{coder} has not coded enough of the answers to give the counts.", coder=name), file=sys.stderr)
    return review.study


def resumed(study: Study, paths: list[Path]) -> Study:
    """Return the study with the coding that an earlier run kept in a project that is about to be written again."""
    for path in (path for path in paths if is_project(path) and path.is_file()):
        if (saved := load_project(path)).digest != study.digest:
            raise SurveyError(_("{path} is the project of another survey. Choose another name.", path=path))
        study = study.decide(**{name: getattr(saved.decisions, name) for name in ("themes", "coders", "samples")})
    return study


def _read_by_model(review: Review, project: Path, arguments: Namespace) -> Review:
    server = Server(arguments.llm_address, arguments.llm, os.environ.get(KEY_VARIABLE, ""))
    if not server.is_local:
        print(review.preview())
        warning = _(
            "The answers to these questions will go to {address}, masked as in this first request.",
            address=server.address,
        )
        if _typed(f"{warning} [y/N]") != "y":
            raise SurveyError(_("Nothing was sent."))
    with counting(_("The model is reading")) as progress:
        return review.with_model(
            server.model,
            server.address,
            key=server.key,
            approved=True,
            keep=lambda done: done.save(project),
            progress=progress,
        )


def _checked(review: Review, project: Path, key: str) -> Review:
    while waiting := (themes := review.themes).to_check(key, 1):
        theme, said = themes.theme(key), themes.sentences[themes.responses == waiting[0]]
        print("\n" + one_line(" ".join(said["sentence"].drop_duplicates())))
        state = count_text(theme) + ("; " + _("The count has settled.")) * theme.is_checked
        reply = _typed(
            _("{name} ({count})? y, n, b to go back, or Enter to stop:", name=one_line(theme.name), count=state)
        )
        if not reply:
            break
        edits = themes.checked(key, {waiting[0]: reply == "y"}).edits if reply in "yn" else themes.edits
        if reply == "b" and themes.answers(key):
            edits = without_answer(edits, key, [*themes.answers(key)][-1])
        review = Review(review.study.decide(themes=edits), review.titles)
        review.save(project)
    return review


def _typed(prompt: str) -> str:
    """Return the first letter of a typed line, or "" at the end of the input."""
    print(prompt, end=" ", flush=True)
    return sys.stdin.readline().strip()[:1].lower()
