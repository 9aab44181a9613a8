"""`surveymix get-model`: fetch the sentence model, once."""

import sys
from argparse import ArgumentParser, Namespace
from pathlib import Path

from surveymix.language import _
from surveymix.privacy import concerns
from surveymix.progress import Progress
from surveymix.text.classifier import classifier_from
from surveymix.text.model_download import copy_model, fetch_model, is_intact
from surveymix.text.sentence_model import DOWNLOAD_MEGABYTES, model_folder, model_in
from surveymix.themes.reading import prepare
from surveymix_dashboard.commands.console import counting


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--to", type=Path, metavar="FOLDER", help="put it here, to carry to a computer with no network")
    add("--from", dest="source", type=Path, metavar="FOLDER", help="take it from such a folder, with no network")


def run(arguments: Namespace) -> None:
    folder = arguments.to or model_folder()
    if arguments.source:
        _learn_ahead(copy_model(arguments.source, folder))
    elif is_intact(folder):
        _learn_ahead(folder)
    else:
        announcement = _(
            "Fetching the sentence model from huggingface.co, once ({size} MB). Nothing of yours is sent.",
            size=DOWNLOAD_MEGABYTES,
        )
        print(announcement, file=sys.stderr, flush=True)
        with counting(_("Fetching the sentence model")) as progress:
            install(folder, progress)
    print(_("The sentence model is in {folder}.", folder=folder))


def install(folder: Path | None, progress: Progress) -> None:
    """Fetch the model and learn its classifiers, so that the first survey waits for neither."""
    _learn_ahead(fetch_model(folder, progress))


def _learn_ahead(folder: Path) -> None:
    prepare(folder)
    classifier_from(concerns.EXAMPLES, model_in(folder))
