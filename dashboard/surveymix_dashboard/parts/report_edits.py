"""The controls with which the user makes the first page her own."""

from collections.abc import Callable, Sequence
from dataclasses import replace

import streamlit as st

from surveymix.facts.records import Part
from surveymix.language import _
from surveymix.narrative.edits import ReportEdits
from surveymix.narrative.findings import Finding, drop, edited, move, relabel, reword
from surveymix.reports.document import Text
from surveymix.study.reporting import Results, with_edits
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw, literal


def title(desk: Desk, default: str) -> None:
    binding = bind("report_title", desk.decisions.report.title, lambda text: desk.revise("report", title=text.strip()))
    st.text_input(_("Title"), placeholder=default, autocomplete="off", **binding)


def actions(desk: Desk, is_editing: bool) -> None:
    planned = Results(desk.study).edits.actions
    if planned or is_editing:
        st.subheader(_("Planned actions"), anchor=False)
    if is_editing:
        binding = bind("actions", "\n".join(planned), lambda text: _change(desk, replace, actions=text.splitlines()))
        st.text_area(_("What you will do about it, one action a line"), **binding)
    elif planned:
        draw(*(Text(action, "numbered") for action in planned))


def controls(desk: Desk, results: Results, shown: Sequence[Finding], finding: Finding) -> None:
    """Reword, move or drop one finding."""
    key = finding.key

    def button(name: str, label: str, icon: str, *change: object, disabled: bool = False) -> None:
        clicked = act(_change, desk, *change)
        st.button(
            label, f"{name}_{key}", on_click=clicked, type="tertiary", icon=f":material/{icon}:", disabled=disabled
        )

    with st.container(key=f"edit_{key}", gap="xsmall"):
        label, text = st.columns([1, 3], gap="xsmall")
        binding = bind(f"label_{key}", finding.label, lambda words: _change(desk, relabel, finding, words))
        label.text_input(
            _("Heading"), placeholder=_("Heading"), label_visibility="collapsed", autocomplete="off", **binding
        )
        binding = bind(f"text_{key}", finding.text, lambda words: _change(desk, reword, finding, words))
        text.text_area(_("Finding"), height="content", label_visibility="collapsed", **binding)
        with st.container(horizontal=True):
            button("up", _("Move up"), "arrow_upward", move, shown, finding, -1, disabled=finding is shown[0])
            button("down", _("Move down"), "arrow_downward", move, shown, finding, 1, disabled=finding is shown[-1])
            button("drop", _("Leave out"), "close", drop, finding)
            if finding.quote:
                button("requote", _("Another quote"), "sync", _unquote, finding.quote)
            if finding.original and finding.text != finding.original.text:
                button("revert", _("Restore the wording"), "undo", reword, finding, "")
        if finding.original and (masked := results.gate.text(finding.text)) != finding.text:
            st.caption(literal(_("In the report this reads: {text} Release a name on the Export page.", text=masked)))


def notice(desk: Desk, finding: Finding) -> None:
    """Say that the numbers behind the user's words have moved, until she has answered."""
    if finding.notice:
        st.warning(literal(finding.notice), icon=":material/published_with_changes:")
        with st.container(horizontal=True):
            keep = act(_change, desk, reword, finding, finding.text)
            st.button(_("My words still hold"), f"keep_{finding.key}", on_click=keep)
            label = _("Use the new sentence") if finding.original else _("Remove my words")
            st.button(label, f"renew_{finding.key}", on_click=act(_change, desk, reword, finding, ""))


def dropped(desk: Desk, results: Results, part: Part) -> None:
    """A button that brings back each finding that was left out."""
    edits = results.edits
    for finding in edited(part, results.found(part), replace(edits, dropped=())) if edits.dropped else ():
        if finding.key in edits.dropped:
            others = tuple(key for key in edits.dropped if key != finding.key)
            st.button(
                literal(_("Bring back: {finding}", finding=" ".join([finding.label, finding.text]))),
                f"restore_{finding.key}",
                on_click=act(_change, desk, replace, dropped=others),
                type="tertiary",
                icon=":material/add:",
            )


def _change(desk: Desk, change: Callable[..., ReportEdits], *arguments: object, **fields: object) -> None:
    edits = change(Results(desk.study).edits, *arguments, **fields)
    desk.decide(report=with_edits(desk.study, edits).decisions.report)


def _unquote(edits: ReportEdits, sentence: str) -> ReportEdits:
    return replace(edits, unquoted=(*edits.unquoted, sentence))
