import gc

import pytest
from hypothesis import settings

import surveymix
from surveymix.reading.survey import Source

gc.set_threshold(50_000)  # as the command does
settings.register_profile("seeded", derandomize=True, deadline=None, database=None)
settings.load_profile("seeded")


@pytest.hookimpl(tryfirst=True)
def pytest_collection_modifyitems(items):
    """Each file stays on one worker, with its fixtures. The browser's files stay together, and share one server."""
    for item in items:
        group = "browser" if item.path.parent.name == "browser" else f"{item.path.parent.name}.{item.path.stem}"
        item.add_marker(pytest.mark.xdist_group(group))


@pytest.fixture(scope="session")
def read_table():
    def read(table, roles=None):
        return surveymix.read_survey(Source("answers.csv", table.to_csv(index=False).encode()), roles)

    return read


@pytest.fixture(autouse=True)
def own_data_folder(tmp_path, monkeypatch):
    """No test may touch the studies of whoever runs it."""
    monkeypatch.setenv("SURVEYMIX_HOME", str(tmp_path / "home"))
