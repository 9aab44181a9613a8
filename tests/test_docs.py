"""The docs' code samples run, and their links lead somewhere."""

import re
import shlex
import shutil
from pathlib import Path

import pandas as pd
import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix_dashboard.cli import main

ROOT = Path(__file__).parents[1]
PAGES = {path.name: path for path in [ROOT / "README.md", *sorted(ROOT.glob("docs/*.md"))]}


def found(pattern):
    matches = {name: re.findall(pattern, path.read_text("utf-8")) for name, path in PAGES.items()}
    return [pytest.param(name, samples, id=name) for name, samples in matches.items() if samples]


@pytest.fixture(scope="module")
def named_files(tmp_path_factory):
    """A folder with the files that the samples name."""
    folder = tmp_path_factory.mktemp("samples")
    table = pd.read_csv(EXAMPLES["course_en"].path, dtype=str, keep_default_na=False)
    table.assign(Code=table["Class"].head(40)).to_excel(folder / "answers.xlsx", index=False)
    table.to_excel(folder / "autumn.xlsx", index=False)
    surveymix.cluster(surveymix.read_survey(folder / "autumn.xlsx"), 2, method="plsi").save(folder / "spring.surveymix")
    return folder


@pytest.fixture
def readers_folder(named_files, tmp_path, monkeypatch):
    monkeypatch.chdir(shutil.copytree(named_files, tmp_path / "reader"))


@pytest.mark.parametrize(("page", "samples"), found(r"(?s)```python\n(.*?)```"))
def test_a_pages_python_runs_from_top_to_bottom(readers_folder, page, samples):
    source = "\n".join(samples)
    exec(compile(source, page, "exec"), {})
    assert all(Path(saved).stat().st_size for saved in re.findall(r'\.save\("(.*?)"', source))


@pytest.mark.parametrize(("page", "samples"), found(r"(?m)^    surveymix (\w+ [a-z]+\.[a-z]+.*)$"))
def test_a_pages_commands_run(readers_folder, capsys, page, samples):
    for sample in samples:
        main(shlex.split(sample))
        assert re.search(r"(?<!\d)170(?!\d)", capsys.readouterr().out)


@pytest.mark.parametrize(("page", "targets"), found(r"\]\(([^)#:]+)[#)]"))
def test_a_pages_links_lead_somewhere(page, targets):
    assert [target for target in targets if not (PAGES[page].parent / target).exists()] == []


def test_every_public_name_is_documented():
    text = PAGES["library.md"].read_text("utf-8")
    assert [name for name in surveymix.__all__ if name not in text] == []
