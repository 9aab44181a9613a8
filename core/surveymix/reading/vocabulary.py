"""Word lists, which are TOML files of regular expressions."""

import re
import tomllib
from collections.abc import Iterable
from pathlib import Path
from typing import Any

UNSPACED = re.compile(r"[ぁ-ヿ一-龥]")  # Japanese and Chinese put no spaces between words


def word_lists(module_file: str) -> dict[str, Any]:
    """The lists in the TOML file that has a module's name."""
    return tomllib.loads(Path(module_file).with_suffix(".toml").read_text("utf-8"))


def any_of(lines: Iterable[str]) -> re.Pattern[str]:
    """One pattern for all the lines of a list. In scripts that have spaces it finds whole words only."""
    parts = [line if UNSPACED.search(line) else rf"(?<![^\W\d_])(?:{line})(?![^\W\d_])" for line in lines]
    return re.compile("|".join(parts) or "(?!)")
