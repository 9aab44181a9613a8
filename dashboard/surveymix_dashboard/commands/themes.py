"""`surveymix themes`: what people say, and how many say it."""

import sys
from argparse import ArgumentParser, Namespace
from functools import reduce
from pathlib import Path

from msgspec.structs import replace

from surveymix.api.themes import read_codebook
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.narrative.themes import said_of
from surveymix.reports.sheets import table_file
from surveymix.reports.themes_file import check_suffix, themes_file
from surveymix.study.review import Review
from surveymix.study.study import Study
from surveymix.study.themes import (
    doubt_about,
    question_sets,
    questions_named,
    themes_for,
    titles_asked,
    with_codebook,
    with_number,
    with_purpose,
)
from surveymix.themes.edits import PURPOSES
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme, tone_name
from surveymix.wording import quoted
from surveymix_dashboard import theme_outline as outline
from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import counting, introduce, one_line, save
from surveymix_dashboard.options import add_out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--question", action="append", default=[], metavar="COLUMN", help="may be repeated (default: every open one)")
    add("--together", action="store_true", help="read the questions as one")
    add("-n", dest="n_themes", type=int, metavar="N", help="at most N broad themes (default: every point)")
    add("--purpose", choices=PURPOSES, help="what the questions ask for (default: by their wording)")
    add("--codebook", type=Path, metavar="FILE", help="look for the themes in a saved .json codebook")
    add("--sentences", action="store_true", help="list every sentence behind each count")
    add_out(parser, ".xlsx, .csv, a .json codebook or a .surveymix project")
    add("--to-code", action="append", default=[], type=Path, metavar="PATH", help="write a sheet: .xlsx or .csv")
    add("--coded", action="append", default=[], type=Path, metavar="FILE", help="take a coded sheet; two are compared")


def run(arguments: Namespace) -> None:
    study = study_from(arguments)
    titles = titles_asked(study.survey, arguments.question)
    with counting(_("Finding the themes")) as progress:
        pools = question_sets(study, progress)
    named: list[tuple[str, ...]] = [titles] if arguments.together else [(title,) for title in titles]
    sets = named if arguments.together or arguments.question else pools
    for path in arguments.out:
        check_suffix(path.suffix, len(sets))
    study = _as_asked(study, sets, arguments)
    if arguments.to_code or arguments.coded:
        study = _with_sheets(study, sets, arguments)
    found = [themes_for(study, asked) for asked in sets]

    introduce(study)
    if not found[0].with_model:
        print(_("These themes come from words alone. “surveymix get-model” makes them better."), file=sys.stderr)
    for themes in found:
        print(f"\n{one_line(questions_named(study.survey, themes))}")
        _print_themes(themes, arguments.sentences)
        if method := Review(study, themes.questions).method():
            print(f"\n{one_line(method)}")
    save(study, arguments.out, lambda suffix: themes_file(study, found, suffix))


def _as_asked(study: Study, sets: list[tuple[str, ...]], arguments: Namespace) -> Study:
    codebook = replace(read_codebook(arguments.codebook), n_themes=arguments.n_themes)
    titles = tuple(title for asked in sets for title in asked)
    for title in titles if arguments.purpose else ():
        study = with_purpose(study, title, arguments.purpose)
    if arguments.codebook and (doubt := doubt_about(codebook, titles)):
        if all(theme.deleted for theme in codebook.themes):
            raise SurveyError(doubt)
        print(one_line(doubt), file=sys.stderr)
    for asked in sets:
        is_for_another = doubt_about(codebook, asked) and not doubt_about(codebook, titles)
        if arguments.codebook and not is_for_another:
            study = with_codebook(study, asked, codebook)
        elif arguments.n_themes is not None:
            study = with_number(study, asked, arguments.n_themes)
    return study


def _with_sheets(study: Study, sets: list[tuple[str, ...]], arguments: Namespace) -> Study:
    if len(sets) > 1:
        raise SurveyError(_("This is for one set of themes. Name a question with --question, or add --together."))
    review = reduce(Review.with_sheet, arguments.coded, Review(study, sets[0]))
    save(study, arguments.to_code, lambda suffix: table_file(suffix, {_("Responses"): review.sheet()}))
    for name in (name for name, marks in review.coders.items() if not review.is_complete(marks)):
        print(_("{coder} has not coded enough of the answers to give the counts.", coder=name), file=sys.stderr)
    return review.study


def _print_themes(themes: Themes, in_full: bool) -> None:
    if not themes.base:
        print("  " + _("Nobody wrote an answer."))
    leading, rest = outline.leading_and_rest(themes)
    in_full = in_full or themes.is_small
    for subject, own in outline.by_subject(leading + rest * in_full).items():
        print(f"\n  {subject}".rstrip())
        for theme in own:
            notes = [outline.count_text(theme), outline.tones_text(theme), _("new") * theme.is_new]
            sign = {"praise": "+", "complaint": "-", "": "*"}[theme.polarity]
            print("   ", sign, one_line(f"{theme.name} [{'; '.join(filter(None, notes))}] {said_of(theme)}"))
            _print_sentences(themes, theme, in_full)
    if rest and not in_full:
        print("\n  " + _("Smaller themes: {count:,}", count=len(rest)))
        print("    " + one_line("; ".join(f"{theme.name} ({theme.count:,})" for theme in rest)))
    if not in_full and (requests := outline.requests(themes)):
        print("\n  " + _("What they ask for"), *(f"    {quoted(one_line(text))}" for text in requests), sep="\n")
    if themes.unplaced.count:
        print("\n  " + _("Fits no theme") + f" [{themes.unplaced.describe_count()}]")
        if in_full:
            _print_sentences(themes, themes.unplaced, in_full)


def _print_sentences(themes: Themes, theme: Theme, in_full: bool) -> None:
    own = themes.sentences_of(theme)[["tone", "sentence"]].to_numpy() if in_full else ()
    lines = [f"{tone_name(tone)}: " * (themes.judges and not theme.polarity) + text for tone, text in own]
    for line in lines or map(quoted, theme.quotes):
        print(f"        {one_line(line)}")
