"""The arguments of the `surveymix` command. Nothing heavy is imported here, so that --help is immediate."""

import io
import sys
from argparse import ArgumentParser, ArgumentTypeError, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib.metadata import version
from pathlib import Path

COMMANDS = {
    "columns": "show each column's role, and the number of responses",
    "cluster": "find the groups of respondents, and write reports",
    "classify": "give every response a category, from a partly filled column",
}


def main(argv: Sequence[str] | None = None) -> None:
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a CP932 or Western console lacks some letters of most surveys
    arguments = parse(sys.argv[1:] if argv is None else argv)
    try:
        from surveymix_dashboard.commands import run

        run(arguments)
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the output went to a program such as `head`, which has had enough
        sys.exit(141)


def parse(argv: Sequence[str]) -> Namespace:
    command = argv[0] if argv and argv[0] in COMMANDS else None
    parser = _command_parser(command) if command else _dashboard_parser()
    parser.add_argument("--language", choices=["en", "ja"], help="the language of messages and reports")
    _add_reading(parser)
    parser.set_defaults(command=command)
    return parser.parse_intermixed_args(argv[1:] if command else argv)


def _dashboard_parser() -> ArgumentParser:
    listed = "".join(f"  surveymix {name:<9} FILE   {summary}\n" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        prog="surveymix",
        usage="surveymix [FILE ...] [options]",
        description="Open the dashboard, which finds the groups in a questionnaire from its choices and its text.",
        epilog=f"without a browser (each has its own --help):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    parser.add_argument("files", nargs="*", type=Path, metavar="FILE", help="a survey or a .surveymix project to open")
    parser.add_argument("--port", type=int, metavar="N", help="default: the first free one from 8501")
    parser.add_argument("--no-browser", action="store_true", help="only print the address")
    parser.add_argument("--host", metavar="ADDRESS", help="let other computers in; they never see your data")
    parser.add_argument("--version", action="version", version=version("surveymix"))
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(
        prog=f"surveymix {command}",
        usage="%(prog)s FILE [FILE ...] [options]",
        description=f"{COMMANDS[command].capitalize()}.",
    )
    add = parser.add_argument
    add("files", nargs="+", type=Path, metavar="FILE", help="CSV, TSV, xlsx, xls or ods files, or a .surveymix project")
    if command == "columns":
        return parser
    if command == "cluster":
        add("-S", dest="n_clusters", type=int, metavar="N", help="clusters (default: as the data suggest)")
        add("-K", dest="n_states", type=int, metavar="N", help="states, at least S (default: follows S)")
        add("--method", choices=["consensus", "plsi", "coates", "kmeans"], help="default: consensus")
        add(
            "--truth",
            dest="known_column",
            metavar="COLUMN",
            help="known groups to score against; the column stays out of the model",
        )
        add("--mask", action="append", default=[], metavar="WORD", help="one more word to hide in reports")
        formats = ".html, .docx, .xlsx, .csv, .json, .py or .surveymix"
    else:
        add("--label", metavar="COLUMN", help="the column of categories; blank cells are the unlabelled")
        add(
            "--describe",
            action="append",
            default=[],
            type=_described,
            metavar="CATEGORY=TEXT",
            help="start one from words",
        )
        add("--method", dest="classifier", choices=["blend", "plsi", "vs", "lsi", "plsi10"], help="default: blend")
        formats = ".xlsx or .csv"
    add(
        "--lambda",
        dest="choice_weight",
        type=float,
        metavar="X",
        help="0 is text alone, 1 choices alone (default: 0.5)",
    )
    add("--seed", type=int, metavar="N", help="default: 0")
    add("--out", action="append", default=[], type=Path, metavar="PATH", help=f"write {formats}; may be repeated")
    return parser


def _add_reading(parser: ArgumentParser) -> None:
    add = parser.add_argument_group("corrections to how the file is read").add_argument
    roles = "choice, multi, rating, number, text, profile or ignore"
    add("--role", action="append", default=[], type=_pair, metavar="COLUMN=ROLE", help=roles)
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp932")
    add("--delimiter", metavar="CHARACTER")
    add("--header-row", type=int, metavar="N", help="counted from 1")
    add("--settings", type=Path, metavar="PROJECT", help="take roles, word lists and settings from a .surveymix file")
    add = parser.add_argument_group("word lists (each may be repeated)").add_argument
    add("--drop", action="append", default=[], metavar="WORD", help="leave a word out")
    add("--phrase", action="append", default=[], metavar="PHRASE", help="keep words together")
    add("--synonyms", action="append", default=[], metavar="WORD,WORD", help="count as one word, shown as the first")


def _described(text: str) -> tuple[str, str]:
    """A header may hold a =, and so may a description: this one splits at the first."""
    name, _equals, rest = "=".join(_pair(text)).partition("=")
    return name, rest


def _pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError("join the two parts with =, as in --role Class=profile")
    return name, value
