"""The options that every command has. Nothing heavy is imported here, so that --help is immediate."""

from argparse import ArgumentParser, ArgumentTypeError
from pathlib import Path


def add_common(parser: ArgumentParser) -> None:
    parser.add_argument(
        "--where",
        action="append",
        default=[],
        metavar="COLUMN=VALUE",
        help="keep only these responses; COLUMN<=2 works for ratings. Repeat it for more values or columns",
    )
    parser.add_argument("--mask", action="append", default=[], metavar="WORD", help="one more word to hide in reports")
    parser.add_argument(
        "--release", action="append", default=[], metavar="WORD", help="show a word although it looks like a name"
    )
    add = parser.add_argument_group("corrections to how the file is read").add_argument
    roles = "choice, multi, rating, number, text, profile or ignore"
    add("--role", action="append", default=[], type=pair, metavar="COLUMN=ROLE", help=roles)
    add("--answer", action="append", default=[], type=pair, metavar="DOUBT=ANSWER", help="as the command prints it")
    add("--sheet", metavar="NAME")
    add("--encoding", metavar="NAME", help="such as utf-8 or cp932")
    add("--delimiter", metavar="CHARACTER")
    add("--header-row", type=int, metavar="N", help="counted from 1")
    add(
        "--settings",
        type=Path,
        metavar="PROJECT",
        help="take corrections, word lists and settings from a .surveymix file",
    )
    add = parser.add_argument_group(
        "corrections to a question",
        "Each may be repeated. A * in COLUMN stands for any text. Where answers hold commas, separate them by |.",
    ).add_argument
    for option, value, meaning in (
        ("--short-name", "NAME", "for charts and reports"),
        ("--order", "LOW,...,HIGH", "every level of its scale, picked or not"),
        ("--labels", "ANSWER:LABEL,...", "such as Q3=1:Poor,2:Fair,3:Good"),
        ("--no-answer", "CODE,...", "the codes to leave out of means; nothing after = says that there are none"),
        ("--best", "END", "which end is good: high, low, middle or neither"),
    ):
        add(option, action="append", default=[], metavar=f"COLUMN={value}", help=meaning)
    add = parser.add_argument_group("word lists (each may be repeated)").add_argument
    add("--drop", action="append", default=[], metavar="WORD", help="leave a word out")
    add("--phrase", action="append", default=[], metavar="PHRASE", help="keep words together")
    add("--synonyms", action="append", default=[], metavar="WORD,WORD", help="count as one word, shown as the first")


def add_out(parser: ArgumentParser, formats: str) -> None:
    parser.add_argument(
        "--out", action="append", default=[], type=Path, metavar="PATH", help=f"write {formats}; may be repeated"
    )


def add_weight_and_seed(parser: ArgumentParser) -> None:
    meaning = "0 is text alone, 1 choices alone (default: 0.5)"
    parser.add_argument("--lambda", dest="choice_weight", type=float, metavar="X", help=meaning)
    parser.add_argument("--seed", type=int, metavar="N", help="default: 0")


def pair(text: str) -> tuple[str, str]:
    name, equals, value = text.rpartition("=")
    if not equals:
        raise ArgumentTypeError("join the two parts with =, as in --role Class=profile")
    return name, value
