"""`surveymix columns`: how the file was read."""

from argparse import ArgumentParser, Namespace

from surveymix.features.choices import code_question
from surveymix.reading.survey import Question, Survey
from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import introduce, one_line
from surveymix_dashboard.wording import scale_facts, total_facts


def add_arguments(parser: ArgumentParser) -> None:
    parser.add_argument("--totals", action="store_true", help="also list each question's scale, scores and counts")


def run(arguments: Namespace) -> None:
    study = study_from(arguments)
    introduce(study)
    for question in study.survey.questions:
        print(f"{question.role:<8} {one_line(question.title)}  ({question.reason})")
        if arguments.totals and question.role not in {"text", "ignore"}:
            _print_totals(study.survey, question)


def _print_totals(survey: Survey, question: Question) -> None:
    coded = code_question(survey, question)
    scores = dict(zip(coded.scale.levels, coded.scale.scores, strict=True)) if coded.scale else {}
    facts = [question.name, *total_facts(coded), *(scale_facts(coded.scale) if question.role == "rating" else ())]
    print(" " * 9 + one_line(" · ".join(facts)))
    for option, count in zip(coded.options, coded.chosen.sum(axis=0).astype(int).tolist(), strict=True):
        score = f"{scores[option]:g}" if option in scores else ""
        print(f"{score:>12}  {count:>7,}  {one_line(option)}")
