import os
import stat
from pathlib import Path

import pytest

from surveymix import SurveyError, read_survey
from surveymix.study.decisions import ClusterChoices
from surveymix.study.store import Store
from surveymix.study.study import Study


class Killed(BaseException):
    pass


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


def test_a_study_comes_back_as_it_was_left(store, study):
    store.save("a", Study(study.original))
    store.save("a", study, "check")
    (entry,) = store.recent()
    assert (entry.key, entry.title, entry.responses, entry.page) == ("a", "classroom.csv", 54, "check")
    assert store.load("a").decisions == study.decisions
    assert store.load("a").survey.table.equals(study.survey.table)


def test_the_responses_are_written_once(store, study):
    def data_files():
        return {path: path.stat().st_ino for path in store.folder.rglob("*.surveymix")}

    store.save("a", study)
    before = data_files()
    store.save("a", study.decide(clustering=ClusterChoices(4)))
    assert data_files() == before


@pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's folder private by other means")
def test_no_other_account_can_read_any_of_it(store, study):
    before = os.umask(0)
    try:
        store.save("a", study)
        assert store.secret() == Store(store.folder).secret()
    finally:
        os.umask(before)
    paths = [store.folder, *store.folder.rglob("*")]
    assert len(paths) > 4
    assert [path for path in paths if stat.S_IMODE(path.stat().st_mode) & 0o077] == []


@pytest.mark.parametrize("renames_done", [0, 1, 2])
def test_a_kill_in_mid_save_leaves_the_state_before_or_after(store, study, monkeypatch, renames_done):
    store.save("a", study)
    other, rename, done = Study(read_survey(study.original.table[:30])), Path.replace, []

    def dying_rename(path, target):
        if len(done) == renames_done:
            path.write_bytes(b"half")
            raise Killed
        done.append(rename(path, target))

    def no_cleaning(path, **options):  # a killed process cleans nothing up
        if len(done) == renames_done:
            raise Killed

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dying_rename)
        patch.setattr(Path, "unlink", no_cleaning)
        store.save("a", other)
    expected = other if renames_done == 2 or store.recent()[0].responses == 30 else study
    assert (len(store.load("a").original), store.load("a").decisions) == (len(expected.original), expected.decisions)
    store.save("a", other)
    assert len(list((store.folder / "studies" / "a").iterdir())) == 2


def test_forgetting_leaves_none_of_the_data(store, study):
    for key in "abc":
        store.save(key, study)
    store.forget("b")
    assert [entry.key for entry in store.recent()] == ["c", "a"]
    store.forget()
    assert not [path for path in store.folder.rglob("*") if path.is_file()]
    with pytest.raises(SurveyError, match="no longer there"):
        store.load("a")
