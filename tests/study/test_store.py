"""Work is never lost, whoever else has the study open. Each `History` with a store of its own is a running copy."""

import os
import stat
from concurrent.futures import ThreadPoolExecutor
from dataclasses import replace
from pathlib import Path

import numpy as np
import pytest
from msgspec import structs

from commenting import need_model
from surveymix import Correction, Masking, SurveyError, read_survey
from surveymix.study.carrying import afresh
from surveymix.study.decisions import ClusterChoices, Decisions
from surveymix.study.history import History
from surveymix.study.saving import save_file
from surveymix.study.store import Store
from surveymix.study.study import Study
from surveymix.text.sentence_model import SentenceModel
from surveymix.text.sentence_vectors import sentence_vectors
from surveymix.themes.edits import Answer, Check, Definition, Delete, Rename
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.users import User

posix = pytest.mark.skipif(os.name == "nt", reason="Windows keeps the user's folder private by other means")


class Killed(BaseException):
    pass


@pytest.fixture
def store(tmp_path):
    return Store(tmp_path / "data")


@pytest.fixture
def desk(store, study):
    return User(store).open(study)


def tab(desk):
    return Desk(desk.history, desk.history.present())


def copy(desk):
    return User(Store(desk.history.store.folder)).find(desk.key)


def hide(desk, word):
    desk.decide(masking=Masking((*desk.decisions.masking.hidden, word)))


def files_in(store, pattern="*"):
    return list(store.folder.glob(f"studies/*/{pattern}"))


def test_a_study_comes_back_as_it_was_left(store, study):
    desk = User(store).open(Study(study.original))
    desk.adopt(study)
    desk.history.turn_to("check")
    (entry,) = store.recent()
    assert (entry.key, entry.title, entry.responses, entry.page) == (desk.key, "classroom.csv", 54, "check")
    assert copy(desk).decisions == study.decisions
    assert copy(desk).study.survey.table.equals(study.survey.table)


def test_the_responses_are_written_once(store, desk):
    before = [path.stat().st_ino for path in files_in(store, "*.surveymix")]
    hide(desk, "Smith")
    hide(copy(desk), "Jones")
    assert [path.stat().st_ino for path in files_in(store, "*.surveymix")] == before


@pytest.mark.parametrize("seed", range(4))
def test_no_edit_is_lost_between_tabs_and_copies_that_are_out_of_date(desk, seed):
    random, desks = np.random.default_rng(seed), [desk, tab(desk), copy(desk), copy(desk)]
    words, labels, actions = {"compiler"}, {2: "Keen"}, set()
    for step in range(25):
        one = desks[random.integers(4)]
        match random.integers(5):
            case 0:
                hide(one, f"word{step}")
                words.add(f"word{step}")
            case 1 if hidden := one.decisions.masking.hidden:
                one.revise("masking", hidden=hidden[1:])
                words.discard(hidden[0])
            case 2:
                one.revise("labelling", labels={**one.decisions.labelling.labels, step + 3: "Calm"})
                labels[step + 3] = "Calm"
            case 3:
                one.revise("report", actions=(*one.decisions.report.actions, f"Action {step}"))
                actions.add(f"Action {step}")
            case _:
                one.history.turn_to(f"page {step}")
    for now in (one.history.present().decisions for one in [*desks, copy(desk)]):
        assert (set(now.masking.hidden), now.labelling.labels, set(now.report.actions)) == (words, labels, actions)


def test_copies_that_save_at_the_same_moment_lose_nothing(desk):
    def work(name):
        own = copy(desk)
        for step in range(8):
            hide(own, f"{name}{step}")

    with ThreadPoolExecutor() as pool:
        list(pool.map(work, "abc"))
    assert len(copy(desk).decisions.masking.hidden) == 1 + 3 * 8


def test_edits_to_one_record_are_joined_and_the_later_wins_a_clash(desk):
    other = copy(desk)
    for one, correction, seed in ((desk, Correction(name="Kind"), 1), (other, Correction(best="low"), 2)):
        one.decide(corrections={**one.decisions.corrections, "True group": correction})
        one.revise("clustering", seed=seed)
    assert other.decisions.corrections["True group"] == Correction(name="Kind", best="low")
    assert desk.history.present().decisions.clustering.seed == 2


def test_edits_to_themes_keep_their_order_and_their_repetitions(desk):
    first, second = Rename("labs", "Practicals"), Rename("labs", "Labs")
    desk.revise("themes", changes=(first, second))
    other = tab(desk)
    desk.decide(themes=desk.decisions.themes.then(Delete("room")))
    other.decide(themes=other.decisions.themes.then(first))
    assert other.decisions.themes.changes == (first, second, Delete("room"), first)


def test_two_tabs_edit_one_codebook(desk):
    (book,) = desk.decisions.themes.codebooks
    room, pace = Definition("room", "Room", examples=("room",)), Definition("pace", "Pace", examples=("pace",))
    desks = desk, tab(desk), copy(desk)
    changes = {"themes": (*book.themes, room)}, {"n_themes": 5}, {"themes": (pace,)}
    for one, change in zip(desks, changes, strict=True):
        one.revise("themes", codebooks=(structs.replace(book, **change),))
    (joined,) = copy(desk).decisions.themes.codebooks
    assert (set(joined.themes), joined.n_themes) == ({room, pace}, 5)


def test_a_tab_that_is_out_of_date_keeps_the_coding_that_another_took(desk):
    (book,), other = desk.decisions.themes.codebooks, tab(desk)
    coded = structs.replace(book, themes=(Definition("room", "Room", responses=(1, 2)),), reader="sato.xlsx")
    desk.revise("themes", codebooks=(coded,))
    other.revise("themes", codebooks=(structs.replace(book, n_themes=5),))
    assert other.decisions.themes.codebooks == (coded,)


def test_two_tabs_check_one_theme(desk):
    first, second, third = (Answer(row, ("More labs",), True) for row in range(3))
    desk.revise("themes", changes=(Check("labs", (first, second)),))
    other = tab(desk)
    desk.revise("themes", changes=(Check("labs", (first,)),))  # takes an answer back
    other.revise("themes", changes=(Check("labs", (first, second, third)),))
    assert other.decisions.themes.changes == (Check("labs", (first, third)),)


def test_settings_that_do_not_go_together_are_not_joined(desk):
    other = tab(desk)
    desk.revise("clustering", n_clusters=5)
    other.revise("clustering", n_states=3)
    assert other.decisions.clustering == ClusterChoices(2, 3, 0.7, seed=3)


def test_starting_afresh_drops_only_what_its_tab_has_seen_and_undo_outlasts_a_restart(desk, study):
    hide(copy(desk), "Smith")
    desk.adopt(afresh(desk.study))
    restarted = copy(desk)
    assert restarted.decisions == Decisions(masking=Masking(("Smith",)))
    restarted.undo()
    restarted.undo()
    assert restarted.decisions == study.decisions
    (restarted := copy(desk)).redo()
    assert restarted.decisions.masking.hidden == ("compiler", "Smith")


def test_undo_never_takes_back_what_its_tab_has_not_shown(desk):
    hide(desk, "Smith")
    hide(copy(desk), "Jones")
    desk.undo()
    assert desk.decisions.masking.hidden == ("compiler", "Smith", "Jones")


def test_work_that_could_not_be_saved_joins_what_another_copy_saved(desk, monkeypatch):
    def full(*arguments):
        raise OSError(28, "No space left")

    with monkeypatch.context() as patch:
        patch.setattr(Store, "save", full)
        hide(desk, "Smith")
    hide(copy(desk), "Jones")
    hide(desk, "Brown")
    assert set(copy(desk).decisions.masking.hidden) == {"compiler", "Smith", "Jones", "Brown"}


def test_saving_and_forgetting_wait_for_a_file_that_is_held(store, desk, monkeypatch):
    def held_at_first(function):
        refusals = iter([True])

        def call(*arguments, **options):
            if next(refusals, False):
                raise PermissionError(13, "In use by another process")
            return function(*arguments, **options)

        return call

    monkeypatch.setattr(Path, "replace", held_at_first(Path.replace))
    hide(desk, "Smith")
    assert copy(desk).decisions == desk.decisions
    monkeypatch.setattr(os, "unlink", held_at_first(os.unlink))
    store.forget(desk.key)
    assert files_in(store) == []


@pytest.mark.parametrize("renames_done", [0, 1, 2])
def test_a_kill_in_mid_save_leaves_the_state_before(store, desk, study, monkeypatch, renames_done):
    other, rename, done = Study(read_survey(study.original.table[:30])), Path.replace, []

    def dying_rename(path, target):
        if len(done) == renames_done:
            path.write_bytes(b"half")
            raise Killed
        done.append(rename(path, target))

    with monkeypatch.context() as patch, pytest.raises(Killed):
        patch.setattr(Path, "replace", dying_rename)
        patch.setattr(Path, "unlink", lambda path, **options: None)  # a killed process cleans nothing up
        desk.adopt(other)
    restarted = copy(desk)
    assert (len(restarted.study.original), restarted.decisions) == (54, study.decisions)
    hide(restarted, "Smith")
    assert sorted(path.suffix for path in files_in(store)) == [".json"] * 3 + [".surveymix"]


@pytest.mark.parametrize("pattern", ["study.json", "*-*.json", "*.surveymix"])
def test_a_damaged_study_stays_in_the_list_and_does_not_block_its_file(store, desk, study, pattern):
    files_in(store, pattern)[0].write_text("{")
    user = User(store)
    assert [entry.key for entry in user.recent()] == [desk.key]
    with pytest.raises(SurveyError, match="damaged"):
        user.find(desk.key)
    assert user.resume(study.original.sources) is None
    user.forget(desk.key)
    assert user.recent() == []


def test_forgetting_leaves_none_of_the_data_even_if_another_copy_turns_a_page(store, study):
    first, second, third = (History.of(study, store) for _ in range(3))
    store.forget(second.key)
    assert [entry.key for entry in store.recent()] == [third.key, first.key]
    store.forget()
    first.turn_to("data")
    assert files_in(store) == []


@posix
def test_a_reopened_study_encodes_nothing_and_no_other_account_can_read_any_of_it(store, study, monkeypatch):
    need_model()
    before, texts = os.umask(0), ["Too fast.", "課題が多い。", "Good."]
    try:
        desk = User(store).open(replace(study, original=read_survey(study.original.sources)))
        for count in (1, 3):
            vectors = sentence_vectors(desk.study.survey, texts[:count])
            desk.history.keep_vectors(desk.study)
        hide(desk, "Smith")
        assert store.secret() == Store(store.folder).secret()
    finally:
        os.umask(before)
    monkeypatch.delattr(SentenceModel, "encode")
    assert np.array_equal(sentence_vectors(copy(desk).study.survey, texts), vectors)
    assert [path for path in [store.folder, *store.folder.rglob("*")] if path.stat().st_mode & 0o077] == []


@posix
@pytest.mark.parametrize(
    ("name", "mode"), [("a.xlsx", 0o600), ("a.CSV", 0o600), ("a.surveymix", 0o600), ("a.docx", 0o644)]
)
def test_an_export_with_the_full_data_is_for_the_user_alone(tmp_path, name, mode):
    (tmp_path / name).touch()
    (tmp_path / name).chmod(0o644)
    save_file(tmp_path / name, str.encode, ())
    assert stat.S_IMODE((tmp_path / name).stat().st_mode) == mode
