"""`surveymix get-model`: fetch the sentence model, once."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from surveymix.language import _
from surveymix.text.model_download import copy_model, fetch_model, is_intact
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, model_folder
from surveymix.themes.reading import prepare

BAR_WIDTH = 30


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", type=Path, metavar="FOLDER", help="put it here, to carry to a computer with no network")
    add("--from", dest="source", type=Path, metavar="FOLDER", help="take it from such a folder, with no network")


def run(arguments: Namespace) -> None:
    folder = arguments.to or model_folder()
    if arguments.source:
        prepare(copy_model(arguments.source, folder))
    elif not is_intact(folder):
        fetch(folder)
    print(_("The sentence model is in {folder}.", folder=folder))


def fetch(folder: Path | None = None) -> None:
    """Say what is about to go over the network, and fetch it under a progress bar. Raises a SurveyError on failure."""
    announcement = _(
        "Fetching the sentence model from huggingface.co, once ({size} MB). Nothing of yours is sent.",
        size=DOWNLOAD_MEGABYTES,
    )
    print(announcement, file=sys.stderr, flush=True)
    try:
        prepare(fetch_model(folder, _draw_bar))
    finally:
        if sys.stderr.isatty():
            print(file=sys.stderr)


def _draw_bar(share: float) -> None:
    if sys.stderr.isatty():
        bar = ("#" * round(share * BAR_WIDTH)).ljust(BAR_WIDTH, "-")
        print(f"\r[{bar}] {share:4.0%}", end="", file=sys.stderr, flush=True)
