"""`surveymix get-model`: fetch the sentence model, once."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from surveymix.language import _
from surveymix.text.model_download import copy_model, fetch_model, is_intact
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, model_folder
from surveymix_dashboard.commands.console import counting, get_ready


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", type=Path, metavar="FOLDER", help="put it here, to carry to a computer with no network")
    add("--from", dest="source", type=Path, metavar="FOLDER", help="take it from such a folder, with no network")


def run(arguments: Namespace) -> None:
    folder = arguments.to or model_folder()
    if arguments.source:
        copy_model(arguments.source, folder)
    elif not is_intact(folder):
        announcement = _(
            "Fetching the sentence model from huggingface.co, once ({size} MB). Nothing of yours is sent.",
            size=DOWNLOAD_MEGABYTES,
        )
        print(announcement, file=sys.stderr, flush=True)
        with counting(_("Fetching the sentence model")) as progress:
            fetch_model(folder, progress)
    if folder == model_folder():
        get_ready()
    print(_("The sentence model is in {folder}.", folder=folder))
