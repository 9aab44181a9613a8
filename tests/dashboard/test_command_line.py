import os
import socket
import subprocess
import sys

import pandas as pd
import pytest

import surveymix
from example_surveys import EXAMPLES
from surveymix import open_project
from surveymix_dashboard.cli import main

SMALL = EXAMPLES["classroom"]
TRUTH = SMALL.known_column


@pytest.fixture
def command(capsys, tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)

    def run(*arguments):
        main([str(argument) for argument in arguments])
        return capsys.readouterr().out

    return run


@pytest.fixture
def table():
    return pd.read_csv(SMALL.path, dtype=str, keep_default_na=False)


def test_help_imports_nothing_heavy():
    process = subprocess.run(
        [sys.executable, "-X", "importtime", "-m", "surveymix_dashboard", "--help"], capture_output=True
    )
    imported = {line.split()[-1] for line in process.stderr.decode().splitlines()}
    assert b"surveymix cluster" in process.stdout
    assert not imported & {"pandas", "numpy", "streamlit"}


def test_columns_lists_every_role(command, table):
    lines = command("columns", SMALL.path, "--role", f"{TRUTH}=ignore").splitlines()
    assert lines[0] == f"{len(table)} responses"
    assert len(lines) == 1 + table.shape[1]
    assert any(line.startswith("ignore") and TRUTH in line for line in lines)


def test_cluster_agrees_with_the_library_and_holds_the_truth_out(command):
    options = ["-S", 3, "-K", 6, "--lambda", 0.3, "--seed", 4, "--truth", TRUTH, "--role", f"{TRUTH}=choice"]
    out = command("cluster", SMALL.path, *options, "--out", "a.surveymix", "--out", "a.json")
    expected = surveymix.cluster(surveymix.read_survey(SMALL.path, {TRUTH: "profile"}), 3, 6, 0.3, seed=4)
    assert open_project("a.surveymix").memberships.tolist() == expected.memberships.tolist()
    assert all(said in out for said in ("Clustering error", "ARI", "One cluster for everyone", "K = 6, λ = 0.3"))
    assert command("cluster", "a.surveymix") == out


def test_a_setting_that_the_method_ignores_is_not_shown_as_used(command):
    assert "S = 3, λ = 0.5, method" in command("cluster", SMALL.path, "-S", 3, "-K", 20, "--method", "kmeans")


def test_a_project_lends_its_settings_to_new_files(command, table):
    command(
        "cluster", SMALL.path, "-S", 2, "--lambda", 0.8, "--drop", "lecture", "--truth", TRUTH, "--out", "a.surveymix"
    )
    table[::2].to_csv("spring.csv", index=False)
    table[1::2].to_csv("autumn.csv", index=False)
    command("cluster", "spring.csv", "autumn.csv", "--settings", "a.surveymix", "-S", 3, "--out", "b.surveymix")
    again = open_project("b.surveymix")
    assert (len(again.survey.sources), len(again.numbers), again.settings.choice_weight) == (2, 3, 0.8)
    assert (again.study.decisions.words.drop, again.known_column) == (("lecture",), TRUTH)


def test_where_holds_on_every_command_and_is_stated(command, table):
    groups = sorted(set(table[TRUTH]))[:2]
    where = [f"--where={TRUTH}={group}" for group in groups]
    stated = f"{table[TRUTH].isin(groups).sum()} of 54 responses ({TRUTH}: {' / '.join(groups)})"
    for name, *more in (["columns"], ["cluster"], ["classify", "--label", TRUTH]):
        assert stated in command(name, SMALL.path, *where, *more)


def test_where_takes_a_bound_and_a_header_with_an_equals_sign(command):
    pd.DataFrame({"Overall (5=best)": [1, 2, 3, 4, 5] * 4}).to_csv("in.csv", index=False)
    assert command("columns", "in.csv", "--where", "Overall (5=best)<=2").startswith("8 of 20")
    assert command("columns", "in.csv", "--where", "Overall (5=best)=5").startswith("4 of 20")


def test_classify_keeps_the_given_labels(command, table):
    table.assign(Code=table[TRUTH].where(table.index % 2 == 0, "")).drop(columns=TRUTH).to_csv("in.csv", index=False)
    assert "Expect about" in command("classify", "in.csv", "--label", "Code", "--out", "out.csv")
    assert pd.read_csv("out.csv")["Category"][::2].tolist() == table[TRUTH][::2].tolist()


@pytest.mark.parametrize(
    ("arguments", "cause"),
    [
        (["columns", "missing.csv"], "no such file"),
        (["cluster", SMALL.path, "--truth", "Nope"], "no column"),
        (["cluster", SMALL.path, "-S", 5000], "more than the"),
        (["cluster", SMALL.path, "-S", 4, "-K", 3], "Lower S or raise K"),
        (["cluster", SMALL.path, "--out", "report.pdf"], "no export as"),
        (["cluster", SMALL.path, "--out", "nowhere/report.csv"], "does not exist"),
        (["cluster", SMALL.path, "--settings", SMALL.path], ".surveymix"),
        (["classify", SMALL.path], "--label"),
        (["columns", "missing.csv", "--language", "ja"], "ファイル"),
    ],
)
def test_a_refusal_is_one_message(command, arguments, cause):
    with pytest.raises(SystemExit) as refusal:
        command(*arguments)
    assert cause in refusal.value.code
    assert "\n" not in refusal.value.code


def test_a_taken_port_is_explained(command):
    with socket.create_server(("127.0.0.1", 0)) as taken, pytest.raises(SystemExit, match="the port is taken"):
        command("--no-browser", "--port", taken.getsockname()[1])


def test_a_cp932_console_survives_letters_that_it_lacks(tmp_path):
    (tmp_path / "a.csv").write_text("満足度 😀,Größe\n高い,1\n低い,2\n高い,2\n", encoding="utf-8")
    command = [sys.executable, "-m", "surveymix_dashboard", "columns", tmp_path / "a.csv"]
    out = subprocess.run(
        command, env=os.environ | {"PYTHONIOENCODING": "cp932"}, capture_output=True, check=True
    ).stdout
    assert "満足度 ?" in out.decode("cp932")
