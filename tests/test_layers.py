"""Imports point one way: up the list of folders."""

import ast
from pathlib import Path

import pytest

import surveymix

CORE = Path(surveymix.__file__).parent
LAYERS = [
    "errors",
    "language",
    "progress",
    "cache",
    "held_files",
    "rounding",
    "word_lists",
    "wording",
    "reading",
    "text",
    "features",
    "models",
    "evaluation",
    "privacy",
    "themes",
    "retrieval",
    "comparison",
    "faculty",
    "facts",
    "narrative",
    "coders",
    "study",
    "lesson",
    "charts",
    "reports",
    "api",
    "__init__",
]


def imports(path):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.ImportFrom):
            yield node.module
        elif isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)


@pytest.mark.parametrize("layer", LAYERS)
def test_a_layer_imports_only_the_layers_before_it(layer):
    files = [*CORE.glob(f"{layer}.py"), *CORE.glob(f"{layer}/**/*.py")]
    modules = {module for path in files for module in imports(path)}
    assert files
    assert not {module for module in modules if module.startswith(("streamlit", "surveymix_dashboard"))}
    inner = {module.split(".")[1] for module in modules if module.startswith("surveymix.")}
    assert inner <= set(LAYERS[: LAYERS.index(layer) + 1])
