"""`surveymix compare`: what differs between groups, and what changed."""

from argparse import ArgumentParser, Namespace

from surveymix.api.comparing import pairing, with_groups, with_overall
from surveymix.comparison.groups import Comparison
from surveymix.language import _
from surveymix.narrative.comparisons import driver_result, driver_sentence, standing, summary
from surveymix.narrative.differences import label
from surveymix.reports.comparison_charts import dots_of, estimates_note, telling_options
from surveymix.reports.comparison_file import comparison_file
from surveymix.study.comparing import changes_of, comparison_of, drivers_of, has_groups, overall_of, pairs_of
from surveymix.study.study import Study
from surveymix_dashboard.commands.arguments import study_from
from surveymix_dashboard.commands.console import counting, introduce, one_line, save
from surveymix_dashboard.options import add_out

MOST_DRIVERS = 5


def add_arguments(parser: ArgumentParser) -> None:
    add = parser.add_argument
    add("--by", metavar="COLUMN", help='a column, "clusters" or a theme (default: the files, or the likeliest profile)')
    add("--pair", nargs=2, action="append", metavar=("BEFORE", "AFTER"), help="columns asked twice (default: by name)")
    add("--overall", metavar="COLUMN", help="the overall rating (default: by name)")
    add("--no-themes", dest="themes", action="store_false", help="leave the open questions out, which is quicker")
    add_out(parser, ".xlsx or .csv")


def run(arguments: Namespace) -> None:
    study = with_overall(with_groups(study_from(arguments), arguments.by), arguments.overall)
    if arguments.pair:
        study = pairing(study, map(tuple, arguments.pair))
    with counting(_("Comparing")) as progress:
        is_wanted = has_groups(study) or not (pairs_of(study) or arguments.overall)
        found = comparison_of(study, themes=arguments.themes, shareable=True, progress=progress) if is_wanted else None
        drivers = drivers_of(study, themes=arguments.themes, shareable=True, progress=progress)

    introduce(study)
    if found:
        _section(_("By {column}", column=found.title), [*summary(found), estimates_note(found)])
        _overall(study, found)
    if changes := changes_of(study, shareable=True):
        _section(_("Before and after"), summary(changes))
    if drivers and (clear := [one for one in drivers.drivers if one.is_clear][:MOST_DRIVERS]):
        lines = [f"- {driver_sentence(drivers.overall, one)} [{driver_result(one)}]" for one in clear]
        _section(
            _("What goes with the overall rating"),
            [*lines, _("Going together does not show that one causes the other.")],
        )
    save(study, arguments.out, lambda suffix: comparison_file(study, suffix, themes=arguments.themes))


def _section(title: str, lines: list[str]) -> None:
    print("", one_line(title), *(f"  {one_line(line)}" for line in lines if line), sep="\n")


def _overall(study: Study, found: Comparison) -> None:
    """Each group's mean on the overall rating, or else on the question that differs most."""
    titles = [overall_of(study), *(one.subject.title for one in found.lead(1))]
    counted = next((one for title in titles for one in found.tallies if one.subject.title == title), None)
    if counted is None or len(found.names) < 2:
        return
    option = telling_options(found, counted)[0]
    _section(label(counted.subject, option), [standing(found, counted)])
    for dot in dots_of(found, counted, option):
        print(f"  {dot.text:>5}  {one_line(dot.label)} ({dot.base})" if dot.base else f"      –  {one_line(dot.label)}")
