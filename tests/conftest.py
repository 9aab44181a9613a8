import gc
from unittest.mock import patch

import pytest
from hypothesis import settings

import surveymix
from surveymix.reading.survey import Source
from surveymix.text.sentence_model import SentenceModel

gc.set_threshold(50_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each file stays on one worker, with its fixtures. The browser's files stay together, and share one server."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session", autouse=True)
def each_batch_is_encoded_once():
    """Many tests read the same survey, and the same model gives the same batch the same vectors."""
    pooled, kept = SentenceModel._pooled, {}

    def remembered(model, tokens, width):
        if (key := (model._encoder, width, *map(tuple, tokens))) not in kept:
            kept[key] = pooled(model, tokens, width)
        return kept[key]

    with patch.object(SentenceModel, "_pooled", remembered):
        yield


@pytest.fixture(scope="session")
def read_table():
    def read(table, roles=None):
        return surveymix.read_survey(Source("answers.csv", table.to_csv(index=False).encode()), roles)

    return read


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may touch the studies of whoever runs it."""
    monkeypatch.setenv("SURVEYMIX_HOME", str(tmp_path / "home"))
