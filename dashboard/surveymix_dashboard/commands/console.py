"""What the commands print alike."""

import sys
from collections.abc import Callable, Collection, Iterator, Sequence
from contextlib import contextmanager
from functools import cache
from pathlib import Path

from surveymix.language import _
from surveymix.progress import Progress
from surveymix.reading.filtering import in_words
from surveymix.study.learning import LEARNING, learn_ahead
from surveymix.study.saving import checked_suffix, save_file
from surveymix.study.study import Study


def introduce(study: Study) -> None:
    """Print the notes on how the file was read, and the number of responses."""
    survey = study.survey
    for note in filter(None, [*survey.notes, study.unmatched_words]):
        print(one_line(note), file=sys.stderr)
    if survey.filter:
        size = _("{count:,} of {total:,} responses", count=len(survey), total=len(survey.whole))
        print(size + _(" ({text})", text=one_line(in_words(survey.filter.conditions))))
    else:
        print(_("{count:,} responses", count=len(survey)))


def save(study: Study, paths: Sequence[Path], export: Callable[[str], bytes]) -> None:
    """Write `export(suffix)` to each path."""
    for path in paths:
        save_file(path, export, study.original.sources)
        print(_("Wrote {path}", path=path), file=sys.stderr)


def check_suffixes(paths: Sequence[Path], known: Collection[str]) -> None:
    """Refuse a file that cannot be written, before the work and not after it."""
    for path in paths:
        checked_suffix(path.suffix, known)


@contextmanager
def counting(label: str) -> Iterator[Progress]:
    """Show progress on one line, which then vanishes. A log file gets none."""
    terminal = sys.stderr.isatty()
    try:
        yield lambda share: terminal and print(f"\r{label} {share:.0%}", end="", file=sys.stderr, flush=True)
    finally:
        if terminal:
            print("\r" + " " * 60, end="\r", file=sys.stderr)


def get_ready() -> None:
    """Load the classifiers. If they must first be learnt, say so, in a log file too."""
    announce = cache(lambda: print(LEARNING, file=sys.stderr, flush=True))
    with counting("") as progress:
        learn_ahead(lambda share: (announce(), progress(share)))


def one_line(text: object) -> str:
    """Return the text without line breaks, or control characters that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in str(text)).split())
