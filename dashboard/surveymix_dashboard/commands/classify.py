"""`surveymix classify`: a category for every response."""

import sys
from argparse import ArgumentParser, Namespace
from dataclasses import replace

from surveymix.api.classification import classification_of
from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix_dashboard.commands.arguments import given, study_from
from surveymix_dashboard.commands.console import counting, introduce, one_line, save
from surveymix_dashboard.options import add_out, add_weight_and_seed, pair
from surveymix_dashboard.wording import error_estimate


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--label", dest="column", metavar="COLUMN", help="the column of categories; blank cells are the unlabelled")
    add(
        "--describe", action="append", default=[], type=_described, metavar="CATEGORY=TEXT", help="start one from words"
    )
    add("--method", choices=["blend", "plsi", "vs", "lsi", "plsi10"], help="default: blend")
    add_weight_and_seed(parser)
    add_out(parser, ".xlsx or .csv")


def run(arguments: Namespace) -> None:
    study = study_from(arguments)
    descriptions = {**study.decisions.labelling.descriptions, **dict(arguments.describe)}
    labelling = replace(study.decisions.labelling, descriptions=descriptions, **given(arguments, "column", "method"))
    if not (labelling.column or labelling.labels or descriptions):
        raise SurveyError(_("Name the column that holds your labels, with --label COLUMN."))
    clustering = replace(study.decisions.clustering, **given(arguments, "choice_weight", "seed"))
    with counting(_("Classifying")) as progress:
        found = classification_of(study.decide(labelling=labelling, clustering=clustering), progress)
    introduce(study)
    for note in found.notes:
        print(one_line(note), file=sys.stderr)
    for code, category in enumerate(found.categories):
        members = found.codes == code
        counts = _(
            "{count:,}, of which you labelled {given:,}", count=members.sum(), given=(members & found.given).sum()
        )
        print(f"{one_line(category)}: {counts}")
    if not found.given.all():
        print(error_estimate(found))
    save(study, arguments.out, found.export)


def _described(text: str) -> tuple[str, str]:
    """Return a category and its description, split at the first =."""
    name, _equals, rest = "=".join(pair(text)).partition("=")
    return name, rest
