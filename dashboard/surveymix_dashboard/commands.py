"""What the `surveymix` command does. Results go to standard output, and all else to standard error."""

import sys
from argparse import Namespace
from dataclasses import replace

from surveymix.analysis import cluster
from surveymix.errors import SurveyError
from surveymix.evaluation.scores import clustering_error
from surveymix.features.choices import known_classes
from surveymix.language import _, speaking
from surveymix.reading.read import read_survey
from surveymix_dashboard.workspace import Workspace, held_out


def run(arguments: Namespace) -> None:
    with speaking(arguments.language or "en"):
        try:
            _run(arguments)
        except SurveyError as error:
            sys.exit(f"surveymix: {error}")


def _run(arguments: Namespace) -> None:
    if arguments.command is None:
        from surveymix_dashboard.launcher import launch

        return launch(Workspace(), arguments.host, arguments.port, not arguments.no_browser)
    corrections = {name: getattr(arguments, name) for name in ("sheet", "encoding", "delimiter", "header_row")}
    survey = read_survey(arguments.files, dict(arguments.role), **corrections)
    for note in survey.notes:
        print(note, file=sys.stderr)
    print(_("{count:,} responses", count=len(survey)))
    if arguments.command == "columns":
        for question in survey.questions:
            print(f"{question.role:<8} {question.title}  ({question.reason})")
        return None
    names = ("n_clusters", "n_states", "choice_weight", "method", "seed")
    given = {name: getattr(arguments, name) for name in names if getattr(arguments, name) is not None}
    result = replace(cluster(held_out(survey, arguments.truth), **given), known_column=arguments.truth)
    print(result.assessment.headline)
    for index, number in enumerate(result.numbers):
        print(number, (result.labels == index).sum())
    if arguments.truth:
        print(clustering_error(known_classes(survey, arguments.truth), result.labels))
    for path in arguments.out:
        result.save(path)
    return None
