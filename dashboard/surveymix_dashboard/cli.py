"""The `surveymix` command. Only the module of the command that is run gets imported, so that --help is immediate."""

import atexit
import gc
import io
import sys
import threading
import warnings
from argparse import ArgumentParser, Namespace, RawDescriptionHelpFormatter
from collections.abc import Sequence
from importlib import import_module
from importlib.metadata import version
from pathlib import Path
from types import ModuleType

from surveymix.errors import SurveyError
from surveymix.language import speaking
from surveymix_dashboard.options import add_common

# Each is a module in commands/, with add_arguments(parser) and run(arguments).
COMMANDS = {
    "report": "write the report, for everyone or for each course",
    "faculty": "say which courses need attention, and write a sheet for each",
    "themes": "say what people wrote, and how many",
    "compare": "say what differs between courses, terms or files",
    "cluster": "find the groups of respondents",
    "classify": "give every response a category, from a partly filled column",
    "columns": "show each column's role, and the number of responses",
    "get-model": "fetch the sentence model, once",
}


def main(argv: Sequence[str] | None = None) -> None:
    # The libraries make some million objects that live to the end. Collecting among them only slows start and exit.
    gc.set_threshold(50_000)
    atexit.register(gc.freeze)
    for stream in (sys.stdout, sys.stderr):
        if isinstance(stream, io.TextIOWrapper):
            stream.reconfigure(errors="replace")  # a CP932 or Western console lacks some letters of most surveys
    try:
        argv = sys.argv[1:] if argv is None else argv
        _load_model_meanwhile(argv)
        arguments = parse(argv)
        with speaking(arguments.language or "en"), warnings.catch_warnings():
            warnings.showwarning = lambda message, *place: print(message, file=sys.stderr)
            _module(arguments.command or "dashboard").run(arguments)
    except SurveyError as error:
        sys.exit(f"surveymix: {error}")
    except KeyboardInterrupt:
        sys.exit(130)
    except BrokenPipeError:  # the output went to a program such as `head`, which has had enough
        sys.exit(141)


def _load_model_meanwhile(argv: Sequence[str]) -> None:
    """Loading takes a second, most of it outside the GIL, so it can pass while the libraries are imported."""
    if len(argv) > 1 and argv[0] in COMMANDS.keys() - {"columns", "get-model"} and not {"-h", "--help"} & set(argv):
        from surveymix.text.sentence_model import model_problem

        threading.Thread(target=model_problem).start()


def parse(argv: Sequence[str]) -> Namespace:
    command = argv[0] if argv and argv[0] in COMMANDS else None
    parser = _command_parser(command) if command else _dashboard_parser()
    parser.add_argument("--language", choices=["en", "ja"], help="the language of messages and reports")
    if command != "get-model":
        add_common(parser)
    parser.set_defaults(command=command)
    return parser.parse_intermixed_args(argv[1:] if command else argv)


def _dashboard_parser() -> ArgumentParser:
    listed = "".join(f"  surveymix {name:<10} {summary}\n" for name, summary in COMMANDS.items())
    parser = ArgumentParser(
        prog="surveymix",
        usage="surveymix [FILE ...] [options]",
        description="Open the dashboard, which says what a questionnaire's respondents said, and writes the report.",
        epilog=f"without a browser (each has its own --help):\n{listed}",
        formatter_class=RawDescriptionHelpFormatter,
    )
    add = parser.add_argument
    add("files", nargs="*", type=Path, metavar="FILE", help="a survey or a .surveymix project to open")
    add("--port", type=int, metavar="N", help="default: the first free one from 8501")
    add("--no-browser", action="store_true", help="only print the address")
    add("--no-save", action="store_true", help="keep nothing on this computer's disk")
    add("--get-model", action="store_true", help="fetch the sentence model meanwhile, if it is not here yet")
    add("--host", metavar="ADDRESS", help="let other computers in; they never see your data")
    add("--llm-address", metavar="URL", help="offer a language model on another computer; a key: SURVEYMIX_LLM_KEY")
    add("--version", action="version", version=version("surveymix"))
    return parser


def _command_parser(command: str) -> ArgumentParser:
    parser = ArgumentParser(prog=f"surveymix {command}", description=f"{COMMANDS[command].capitalize()}.")
    if command != "get-model":
        parser.usage = "%(prog)s FILE [FILE ...] [options]"
        parser.add_argument("files", nargs="+", type=Path, metavar="FILE", help="surveys, or a .surveymix project")
    _module(command).add_arguments(parser)
    return parser


def _module(command: str) -> ModuleType:
    return import_module(f"surveymix_dashboard.commands.{command.replace('-', '_')}")
