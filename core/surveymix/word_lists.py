"""The one loader of the word lists and examples that ship as TOML files beside the code."""

import tomllib
from functools import cache
from pathlib import Path
from typing import Any


@cache
def load_list(module_file: str, name: str = "") -> dict[str, Any]:
    """Return the TOML file of this `name` beside a module, by default the one named as the module is."""
    module = Path(module_file)
    return tomllib.loads((module.parent / name if name else module.with_suffix(".toml")).read_text("utf-8"))
