"""What the `surveymix` command does. Results go to standard output, and all else to standard error."""

import sys
from argparse import Namespace
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from pathlib import Path

from surveymix.analysis import cluster
from surveymix.classification import Classification
from surveymix.errors import SurveyError
from surveymix.evaluation.scores import score
from surveymix.evaluation.verdict import assess
from surveymix.features.choices import known_classes
from surveymix.features.records import WordLists
from surveymix.language import _, speaking
from surveymix.progress import Progress
from surveymix.reading.columns.roles import with_roles
from surveymix.reports.formats import writer_for
from surveymix.result import Result
from surveymix_dashboard.opening import is_project, open_files, synonym_groups
from surveymix_dashboard.wording import count_mismatch, error_estimate, lumped_error
from surveymix_dashboard.workspace import Workspace, has_both_blocks, held_out

CORRECTIONS = ("sheet", "encoding", "delimiter", "header_row")
SETTINGS = ("n_clusters", "n_states", "choice_weight", "method", "seed", "known_column", "language")


def run(arguments: Namespace) -> None:
    command = {None: _dashboard, "columns": _columns, "cluster": _cluster, "classify": _classify}[arguments.command]
    with speaking(arguments.language or "en"):
        try:
            command(_open(arguments), arguments)
        except SurveyError as error:
            sys.exit(f"surveymix: {error}")


def _open(arguments: Namespace) -> Workspace:
    """What the options say wins over what a project holds."""
    given = {name: value for name, value in vars(arguments).items() if value is not None}
    if arguments.settings and not is_project(arguments.settings):
        raise SurveyError(_("--settings takes a .surveymix file. Save one on the Export page, or with --out."))
    files = [*arguments.files, *filter(None, [arguments.settings])]
    work = open_files(files, **{name: given.get(name) for name in CORRECTIONS}) if files else Workspace()
    words = WordLists(
        (*work.words.drop, *arguments.drop),
        (*work.words.phrases, *arguments.phrase),
        (*work.words.synonyms, *synonym_groups(arguments.synonyms)),
    )
    return replace(
        work,
        survey=with_roles(work.loaded, dict(arguments.role)) if files and arguments.role else work.survey,
        words=words,
        masked=(*work.masked, *given.get("mask", ())),
        **{name: given[name] for name in SETTINGS if name in given},
    )


def _dashboard(work: Workspace, arguments: Namespace) -> None:
    from surveymix_dashboard.launcher import launch  # the other commands need not wait for Streamlit

    launch(work, arguments.host, arguments.port, not arguments.no_browser)


def _columns(work: Workspace, arguments: Namespace) -> None:
    _introduce(work)
    for question in work.loaded.questions:
        print(f"{question.role:<8} {_one_line(question.title)}  ({question.reason})")


def _cluster(work: Workspace, arguments: Namespace) -> None:
    for path in arguments.out:
        writer_for(path.suffix)  # refuses before the work, not after it
    truth = None if work.known_column is None else known_classes(work.loaded, work.known_column)
    result = work.present(work.saved.get(work.recipe) or _clustered(work))
    if not result.assessed:
        with _progress(_("Checking whether these groups are real")) as progress:
            result = replace(result, assessed=assess(result.features, result.settings, result.clustering, progress))
    scores = None if truth is None else score(truth, result.labels)

    _introduce(work)
    print(f"{result.assessment.headline}\n{result.assessment.explanation}\n")
    print(_settings_used(result))
    for card in result.cards():
        print(f"\n{card.number}. {_one_line(card.name)}  (n = {card.size:,}, {card.share:.0%})")
        print(f"   {_one_line(card.summary)}\n   {card.caveat}")
    if unplaced := int((result.labels < 0).sum()):
        print("\n" + _("{count:,} with nothing usable", count=unplaced))
    if scores:
        print("\n" + _("Clustering error") + f": {scores.error:.1%}, ARI: {scores.ari:.2f}")
        print(*filter(None, [lumped_error(scores), count_mismatch(scores)]), sep="\n")
    _save(result, arguments.out)


def _settings_used(result: Result) -> str:
    settings = result.settings
    used = [f"S = {result.clustering.n_clusters}" + (_(" (suggested)") if result.suggestion else "")]
    if settings.uses_states:
        used.append(f"K = {settings.n_states}")
    if settings.method != "coates" and has_both_blocks(result.features):
        used.append(f"λ = {settings.choice_weight:g}")
    return ", ".join([*used, f"method = {settings.method}", f"seed = {settings.seed}"])


def _clustered(work: Workspace) -> Result:
    survey = held_out(work.loaded, work.known_column)
    with _progress(_("Finding the clusters")) as progress:
        return cluster(survey, work.n_clusters, **vars(work.settings), words=work.words, progress=progress)


def _classify(work: Workspace, arguments: Namespace) -> None:
    descriptions = {**work.labelling.descriptions, **dict(arguments.describe)}
    column, method = arguments.label or work.labelling.column, arguments.classifier or work.labelling.method
    work.labelling = replace(work.labelling, column=column, descriptions=descriptions, method=method)
    if not (work.labelling.column or work.labelling.labels or descriptions):
        raise SurveyError(_("Name the column that holds your labels, with --label COLUMN."))
    with _progress(_("Classifying")) as progress:
        found = work.classified(progress)
    _introduce(work)
    for code, category in enumerate(found.categories):
        members = found.codes == code
        counts = _(
            "{count:,}, of which you labelled {given:,}", count=members.sum(), given=(members & found.given).sum()
        )
        print(f"{_one_line(category)}: {counts}")
    print(error_estimate(found))
    _save(found, arguments.out)


def _introduce(work: Workspace) -> None:
    for note in work.loaded.notes:
        print(_one_line(note), file=sys.stderr)
    print(_("{count:,} responses", count=len(work.loaded)))


def _save(outcome: Result | Classification, paths: Sequence[Path]) -> None:
    for path in paths:
        outcome.save(path)
        print(_("Wrote {path}", path=path), file=sys.stderr)


@contextmanager
def _progress(label: str) -> Iterator[Progress]:
    """One line that counts up and then vanishes. A log file gets none."""
    terminal = sys.stderr.isatty()
    try:
        yield lambda share: terminal and print(f"\r{label} {share:.0%}", end="", file=sys.stderr, flush=True)
    finally:
        if terminal:
            print("\r" + " " * 60, end="\r", file=sys.stderr)


def _one_line(text: object) -> str:
    """A header may hold line breaks, or control characters that a terminal would obey."""
    return " ".join("".join(letter if letter.isprintable() else " " for letter in str(text)).split())
