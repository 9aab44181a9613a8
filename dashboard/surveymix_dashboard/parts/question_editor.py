"""Correcting one question: its short name, its levels' order and labels, its codes for no answer, its good end."""

import re
from dataclasses import dataclass, replace
from functools import partial
from html import escape
from typing import Any

import streamlit as st

from surveymix.features.choices import answers_as_typed
from surveymix.features.correcting import Line, lines_of
from surveymix.language import _
from surveymix.reading.answers import key_of, number_in
from surveymix.reading.columns.corrections import Correction
from surveymix.reading.columns.roles import with_corrections
from surveymix.reading.non_answers import is_declined
from surveymix.reading.survey import Question
from surveymix.study.study import corrections_in
from surveymix_dashboard.binding import act, bind
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.display import draw, field_label
from surveymix_dashboard.parts import filters, totals

MOST_LINES = 30


@dataclass(frozen=True)
class Editor:
    """The changes that the form can make. Each reads the desk anew, so that quick clicks build on each other."""

    desk: Desk
    title: str

    @property
    def question(self) -> Question:
        return next(one for one in self.desk.study.unfiltered.questions if one.title == self.title)

    @property
    def lines(self) -> list[Line]:
        return lines_of(self.desk.study.unfiltered, self.question)

    @property
    def order(self) -> list[str]:
        return [line.answer for line in self.lines if line.ordered]

    def decide(self, **changes: Any) -> None:
        filters.correct(self.desk, self.desk.study.decide(**changes))

    def change(self, **changes: Any) -> None:
        question, decisions = self.question, self.desk.decisions
        correction = replace(question.correction, **changes)
        with_corrections(self.desk.study.unfiltered, {self.title: correction})  # refuses a name that is taken
        roles = dict(decisions.roles)
        if "order" in changes or "labels" in changes:  # the role must not change under the user's hands
            roles |= dict.fromkeys(question.columns, question.role)
        self.decide(roles=roles, corrections={**decisions.corrections, self.title: correction})

    def move(self, answer: str, step: int) -> None:
        order = self.order
        if answer in order and 0 <= (place := order.index(answer) + step) < len(order):
            order.insert(place, order.pop(place - step))
            self.change(order=order)

    def add_level(self, answer: str) -> None:
        order = [level for level in self.order if key_of(level) != key_of(answer)]
        order.append(answer)
        numbers = [number for level in order if (number := number_in(key_of(level))) is not None]
        if len(numbers) == len(order) and numbers[:-1] == sorted(numbers[:-1]):
            order.sort(key=lambda level: number_in(key_of(level)) or 0)
        self.change(order=order)

    def remove_level(self, answer: str) -> None:
        self.change(order=[level for level in self.order if level != answer])

    def label(self, answer: str, label: str) -> None:
        labels = {
            known: text for known, text in self.question.correction.labels.items() if key_of(known) != key_of(answer)
        }
        self.change(labels={**labels, answer: label})

    def mark_no_answer(self, line: Line, ticked: bool) -> None:
        codes = [typed for one in self.lines if one.no_answer and one.answer != line.answer for typed in one.spellings]
        order = [level for level in self.question.correction.order if key_of(level) != key_of(line.answer)]
        self.change(no_answer=[*codes, *line.spellings] if ticked else codes, order=order if len(order) > 1 else ())

    def copy_to(self, titles: list[str]) -> None:
        """The levels, labels and codes. A name and a good end belong to one question."""
        source, decisions = self.question, self.desk.decisions
        shared = {name: getattr(source.correction, name) for name in ("order", "labels", "no_answer")}
        targets = [one for one in self.desk.study.unfiltered.questions if one.title in titles]
        self.decide(
            roles={**decisions.roles, **{header: source.role for one in targets for header in one.columns}},
            corrections={**decisions.corrections, **{one.title: replace(one.correction, **shared) for one in targets}},
        )

    @property
    def as_read(self) -> Correction:
        """The order that the file itself declares is no correction of the user's."""
        return corrections_in(self.desk.study.original).get(self.title, Correction())

    def reset(self) -> None:
        self.decide(corrections={**self.desk.decisions.corrections, self.title: self.as_read})


def show(desk: Desk, title: str) -> None:
    editor = Editor(desk, title)
    question = editor.question
    form, result = st.columns([3, 2], gap="large")
    with form:
        name = bind(f"name_{title}", question.correction.name, lambda name: editor.change(name=name))
        st.text_input(_("Short name for charts and reports"), placeholder=question.short_title, **name)
        if question.coded_as == "number":
            _codes(editor)
        elif question.role not in {"text", "ignore"}:
            _answers(editor)
        if question.coded_as == "rating":
            _good_end(editor)
    with result:
        if question.role not in {"text", "ignore"}:
            draw(*totals.blocks(desk.study.unfiltered, question))
            _copying(editor)
        unchanged = question.correction == editor.as_read
        st.button(_("Take back my corrections"), on_click=act(editor.reset), disabled=unchanged, icon=":material/undo:")


def _answers(editor: Editor) -> None:
    question, lines = editor.question, editor.lines
    is_rating = question.coded_as == "rating"
    order = [line.answer for line in lines if line.ordered]
    st.caption(_("The levels, from low to high") if is_rating else _("The options, in the order that charts show"))
    with st.container(gap="xsmall", key="lines"):
        for line in lines[:MOST_LINES]:
            with st.container(horizontal=True, vertical_alignment="center", gap="xsmall"):
                _line(editor, line, order, is_rating)
    if len(lines) > MOST_LINES:
        st.caption(_("{count:,} other options", count=len(lines) - MOST_LINES))
    if not is_rating:
        return
    st.text_input(_("Add a level that nobody picked"), **bind(f"level_{editor.title}", "", editor.add_level))
    if len(order) > 1 and not (question.scoring and question.scoring.high is not None):
        st.caption(
            _("No mean is shown until the scale is known. Put the levels in order, and add any that are missing.")
        )
        st.button(_("This is the whole scale"), type="primary", on_click=act(editor.change, order=order))


def _line(editor: Editor, line: Line, order: list[str], is_rating: bool) -> None:
    name = f"{editor.title}_{line.answer}"
    shown = field_label(line.answer)
    if line.ordered:
        for step, icon, text in (
            (-1, "arrow_upward", _("Move {answer} up", answer=shown)),
            (1, "arrow_downward", _("Move {answer} down", answer=shown)),
        ):
            at_end = not 0 <= order.index(line.answer) + step < len(order)
            _icon_button(text, icon, f"{icon}_{name}", act(editor.move, line.answer, step), disabled=at_end)
    else:
        off_scale = is_rating and not line.no_answer
        text = _("Put {answer} on the scale", answer=shown)
        _icon_button(text, "add", f"add_{name}", act(editor.add_level, line.answer), disabled=not off_scale)
        st.space(32)
    score = "" if line.score is None else f"<b>{line.score:g}</b>"
    st.html(f'<p class="line">{score}<span dir="auto">{escape(line.answer)}</span><small>{line.count:,}</small></p>')
    st.text_input(
        _("Label for {answer}", answer=shown),
        placeholder=_("Label"),
        label_visibility="collapsed",
        width=190,
        **bind(f"label_{name}", line.label, partial(editor.label, line.answer)),
    )
    with st.container(width=120):
        if line.count:
            by_wording = line.no_answer and is_declined(key_of(line.label or line.answer))
            ticked = bind(f"no_answer_{name}", line.no_answer, partial(editor.mark_no_answer, line))
            st.checkbox(_("No answer"), disabled=by_wording, **ticked)
        else:
            remove = act(editor.remove_level, line.answer)
            st.button(_("Remove"), key=f"remove_{name}", type="tertiary", on_click=remove, disabled=len(order) < 3)


def _icon_button(text: str, icon: str, key: str, action: Any, disabled: bool) -> None:
    """data.css hides the text from the eye, but not from a screen reader."""
    st.button(
        text,
        icon=f":material/{icon}:",
        key=f"icon_{key}",
        type="tertiary",
        on_click=action,
        disabled=disabled,
        width=32,
    )


def _codes(editor: Editor) -> None:
    question = editor.question
    typed = answers_as_typed(editor.desk.study.unfiltered, question)
    found = [answer for answer in typed if key_of(answer) in question.no_answer and not is_declined(key_of(answer))]
    codes = ", ".join(found if question.correction.no_answer is None else question.correction.no_answer)
    entry = bind(f"codes_{editor.title}", codes, lambda text: editor.change(no_answer=re.split("[,、，; ]+", text)))
    st.text_input(_("Numbers that mean no answer"), placeholder=_("Such as 99, 999"), **entry)


def _good_end(editor: Editor) -> None:
    scoring = editor.question.scoring
    ends = {"high": _("High scores"), "low": _("Low scores"), "middle": _("The middle"), "neither": _("Neither end")}
    best = scoring.best if scoring and scoring.best else "neither"
    chosen = bind(f"best_{editor.title}", best, lambda end: editor.change(best=end), ends)
    st.radio(_("Which is good?"), ends, format_func=ends.__getitem__, horizontal=True, **chosen)


def _copying(editor: Editor) -> None:
    """A paper survey typed as codes has the same labels for many questions."""
    survey, question = editor.desk.study.unfiltered, editor.question
    if not (question.correction.order or question.correction.labels or question.correction.no_answer):
        return
    own = {key_of(typed) for line in editor.lines for typed in line.spellings}
    others = (
        one for one in survey.questions if one is not question and one.role in {"choice", "rating", question.role}
    )
    alike = {one.title: one.name for one in others if not own.isdisjoint(map(key_of, answers_as_typed(survey, one)))}
    if alike:
        label = _("Use these levels and labels for other questions too")
        titles = st.multiselect(
            label, alike, format_func=alike.__getitem__, placeholder=_("Choose questions"), key=f"copy_{editor.title}"
        )
        st.button(_("Copy to these questions"), on_click=act(editor.copy_to, titles), disabled=not titles)
