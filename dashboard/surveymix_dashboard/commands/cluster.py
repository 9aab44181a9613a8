"""`surveymix cluster`: the verdict and the clusters."""

from argparse import ArgumentParser, Namespace
from dataclasses import replace
from typing import get_args

from surveymix.evaluation.scores import score
from surveymix.features.choices import known_classes
from surveymix.language import _
from surveymix.models.records import View
from surveymix.reading.columns.roles import title_of
from surveymix.reports.formats import WRITERS
from surveymix.study.clusters import Clusters, check_size, clusters_of
from surveymix_dashboard.commands.arguments import given, study_from
from surveymix_dashboard.commands.console import check_suffixes, counting, introduce, one_line
from surveymix_dashboard.commands.report import save_exports
from surveymix_dashboard.options import add_out, add_weight_and_seed
from surveymix_dashboard.wording import count_mismatch, has_both_blocks, lumped_error


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("-S", dest="n_clusters", type=int, metavar="N", help="clusters (default: as the data suggest)")
    add("-K", dest="n_states", type=int, metavar="N", help="states, at least S (default: follows S)")
    add("--method", choices=["consensus", "plsi", "coates", "kmeans"], help="default: consensus")
    add("--view", choices=get_args(View), help="which answers form the clusters (default: all)")
    add("--truth", metavar="COLUMN", help="known groups to score against; the column stays out of the model")
    add_weight_and_seed(parser)
    add_out(parser, ".html, .docx, .xlsx, .csv, .json, .py or .surveymix")


def run(arguments: Namespace) -> None:
    check_suffixes(arguments.out, WRITERS)
    study = study_from(arguments)
    check_size(arguments.n_clusters, study.survey)
    settings = given(arguments, "n_clusters", "n_states", "choice_weight", "method", "seed", "view")
    study = study.decide(clustering=replace(study.decisions.clustering, **settings))
    if arguments.truth:
        study = study.decide(known_column=title_of(study.survey, arguments.truth))
    with counting(_("Finding the clusters")) as progress:
        found = clusters_of(study, progress)
    with counting(_("Checking whether these groups are real")) as progress:
        assessment = found.assess(progress)

    introduce(study)
    print(f"{assessment.headline}\n{assessment.explanation}\n")
    print(_settings_used(found))
    for card in found.cards():
        print(f"\n{card.number}. {one_line(card.name)}  ({card.size_text})")
        print(f"   {one_line(card.summary)}\n   {card.caveat}")
    if unplaced := int((found.labels < 0).sum()):
        print("\n" + _("{count:,} with nothing usable", count=unplaced))
    if study.known_column:
        _print_scores(found, study.known_column)
    save_exports(study, arguments.out, WRITERS)


def _print_scores(found: Clusters, known_column: str) -> None:
    scores = score(known_classes(found.survey, known_column), found.labels)
    print("\n" + _("Clustering error") + f": {scores.error:.1%}, ARI: {scores.ari:.2f}")
    print(*filter(None, [lumped_error(scores), count_mismatch(scores)]), sep="\n")


def _settings_used(found: Clusters) -> str:
    settings = found.settings.effective
    used = [f"S = {found.clustering.n_clusters}" + (_(" (suggested)") if found.suggestion else "")]
    if settings.uses_states:
        used.append(f"K = {settings.n_states}")
    if settings.method != "coates" and has_both_blocks(found.features):
        used.append(f"λ = {settings.choice_weight:g}")
    if settings.view != "all":
        used.append(f"view = {settings.view}")
    return ", ".join([*used, f"method = {settings.method}", f"seed = {settings.seed}"])
