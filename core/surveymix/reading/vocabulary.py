"""Word lists whose lines are regular expressions."""

import re
from collections.abc import Iterable

from surveymix.reading.scripts import is_unspaced


def any_of(lines: Iterable[str]) -> re.Pattern[str]:
    """One pattern for all the lines of a list. In scripts that have spaces it finds whole words only."""
    parts = [line if is_unspaced(line) else rf"(?<![^\W\d_])(?:{line})(?![^\W\d_])" for line in lines]
    return re.compile("|".join(parts) or "(?!)")
