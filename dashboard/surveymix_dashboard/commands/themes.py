"""`surveymix themes`: what people say, and how many say it."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from msgspec.structs import replace

from surveymix.api.themes import read_codebook
from surveymix.language import _
from surveymix.reports.themes_file import check_suffix, themes_file
from surveymix.study.study import Study
from surveymix.study.themes import (
    question_sets,
    questions_named,
    themes_for,
    titles_asked,
    with_codebook,
    with_number,
    with_purpose,
)
from surveymix.themes.edits import PURPOSES
from surveymix.themes.records import Theme, Themes, tone_name
from surveymix.wording import quoted
from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import counting, introduce, one_line, save
from surveymix_dashboard.options import add_out


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--question", action="append", default=[], metavar="COLUMN", help="may be repeated (default: every open one)")
    add("--together", action="store_true", help="read the questions as one")
    add("-n", dest="n_themes", type=int, metavar="N", help="the most themes (default: as the answers suggest)")
    add("--purpose", choices=PURPOSES, help="what the questions ask for (default: by their wording)")
    add("--codebook", type=Path, metavar="FILE", help="look for the themes in a saved .json codebook")
    add("--sentences", action="store_true", help="list every sentence behind each count")
    add_out(parser, ".xlsx, .csv or a .json codebook")


def run(arguments: Namespace) -> None:
    study = study_from(arguments)
    titles = titles_asked(study.survey, arguments.question)
    if arguments.together:
        sets = [titles]
    else:
        sets = [(title,) for title in titles] if arguments.question else question_sets(study)
    for path in arguments.out:
        check_suffix(path.suffix, len(sets))
    study = _as_asked(study, sets, arguments)
    found = []
    for asked in sets:
        with counting(_("Finding the themes")) as progress:
            found.append(themes_for(study, asked, progress))

    introduce(study)
    if not found[0].with_model:
        print(_("These themes come from words alone. “surveymix get-model” makes them better."), file=sys.stderr)
    for themes in found:
        print(f"\n{one_line(questions_named(study.survey, themes))}")
        _print_themes(themes, arguments.sentences)
    save(study, arguments.out, lambda suffix: themes_file(study, found, suffix))


def _as_asked(study: Study, sets: list[tuple[str, ...]], arguments: Namespace) -> Study:
    for titles in sets:
        if arguments.codebook:
            study = with_codebook(
                study, titles, replace(read_codebook(arguments.codebook), n_themes=arguments.n_themes)
            )
        elif arguments.n_themes is not None:
            study = with_number(study, titles, arguments.n_themes)
        for title in titles if arguments.purpose else ():
            study = with_purpose(study, title, arguments.purpose)
    return study


def _print_themes(themes: Themes, in_full: bool) -> None:
    if not themes.base:
        print("  " + _("Nobody wrote an answer."))
    for rank, theme in enumerate(themes.themes, start=1):
        new = _(" ({text})", text=_("new")) if theme.is_new else ""
        print(f"{rank:>3}. {one_line(theme.name)}{new}  [{theme.describe_count()}; {theme.describe_tones()}]")
        if in_full:
            _print_sentences(themes, theme)
            continue
        for text in theme.quotes:
            print(f"       {quoted(one_line(text))}")
    if themes.unplaced.count:
        print("     " + _("Fits no theme") + f"  [{themes.unplaced.describe_count()}]")
        if in_full or themes.is_small:
            _print_sentences(themes, themes.unplaced)


def _print_sentences(themes: Themes, theme: Theme) -> None:
    own = themes.sentences_of(theme)
    for tone, text in zip(own["tone"], own["sentence"], strict=True):
        print(f"       {tone_name(tone)}: {one_line(text)}")
