"""The classifiers are learnt ahead, and never in silence."""

from types import SimpleNamespace

import pytest

from commenting import QUESTION, comments, need_model
from surveymix.privacy import concerns
from surveymix.study.learning import LEARNING
from surveymix.themes import reading, teaching
from surveymix_dashboard.cli import main


@pytest.fixture
def learnt(tmp_path, monkeypatch):
    """Gives a folder for three small classifiers that nobody has learnt yet."""
    need_model()
    folders = SimpleNamespace(user_cache_path=lambda *_, **__: tmp_path)
    monkeypatch.setattr("surveymix.text.classifier.platformdirs", folders)
    for module, name in ((teaching, "EXAMPLES"), (concerns, "EXAMPLES"), (reading, "PURPOSE_EXAMPLES")):
        file = tmp_path / f"{module.__name__}.toml"
        file.write_text(f'a = "Good labs"\nb = "Good talks"\nc = "Dull talks in {module.__name__}"')
        monkeypatch.setattr(module, name, (file,))
    return tmp_path


def test_the_command_learns_all_three_and_says_so_once(learnt, capsys):
    for _run in range(2):
        main(["get-model"])
    assert capsys.readouterr().err.count(str(LEARNING)) == 1
    assert len(list(learnt.glob("classifier-*.npz"))) == 3


def test_after_an_upgrade_any_command_says_why_it_waits(learnt, capsys):
    comments()[[QUESTION]].to_csv(file := learnt / "a.csv", index=False)
    with pytest.raises(SystemExit, match="Missing"):
        main(["themes", str(file), "--question", "Missing"])
    assert str(LEARNING) in capsys.readouterr().err
