"""No module imports itself by way of others, not even inside a function or for type checking."""

import ast
from graphlib import TopologicalSorter
from pathlib import Path

ROOT = Path(__file__).parents[1]


def modules():
    return {
        ".".join(path.relative_to(ROOT / top).with_suffix("").parts).removesuffix(".__init__"): path
        for top in ("core", "dashboard")
        for path in (ROOT / top).rglob("*.py")
    }


def imported(path, known):
    for node in ast.walk(ast.parse(path.read_text("utf-8"))):
        if isinstance(node, ast.Import):
            yield from (alias.name for alias in node.names)
        elif isinstance(node, ast.ImportFrom):
            for alias in node.names:
                yield name if (name := f"{node.module}.{alias.name}") in known else node.module


def test_imports_form_no_cycle():
    known = modules()
    graph = {name: set(imported(path, known)) & known.keys() for name, path in known.items()}
    assert "surveymix.reading.survey" in graph["surveymix.reading.read"]
    TopologicalSorter(graph).prepare()  # its error lists a cycle
