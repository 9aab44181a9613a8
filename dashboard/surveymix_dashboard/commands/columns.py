"""`surveymix columns`: how the file was read."""

from argparse import ArgumentParser, Namespace

from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import introduce, one_line


def add_arguments(parser: ArgumentParser) -> None:
    """It has only the options of every command."""


def run(arguments: Namespace) -> None:
    study = study_from(arguments)
    introduce(study)
    for question in study.survey.questions:
        print(f"{question.role:<8} {one_line(question.title)}  ({question.reason})")
