"""The list of themes. It is one piece of HTML, because a widget for each of ninety themes would take seconds."""

from html import escape
from pathlib import Path

import streamlit as st

from surveymix.language import _
from surveymix.narrative.themes import said_of
from surveymix.themes.records import Themes
from surveymix.themes.theme import Theme, tone_name
from surveymix.wording import quoted, sentences
from surveymix_dashboard import theme_outline
from surveymix_dashboard.parts import checker
from surveymix_dashboard.parts.theme_controls import open_theme
from surveymix_dashboard.parts.theme_editor import DECLINED, UNPLACED

SCRIPT = (Path(__file__).parents[1] / "assets" / "themes.js").read_text(encoding="utf-8")


def show(themes: Themes) -> None:
    leading, rest = theme_outline.leading_and_rest(themes)
    if themes.is_small:
        note = _(
            "Only {count:,} wrote an answer, so read them all. The themes are just a way to sort them.",
            count=themes.base,
        )
    else:
        note = _(
            "{count:,} wrote an answer, and each counts once in a theme. A count is an estimate until you check it, "
            "which takes about a minute.",
            count=themes.base,
        )
    parts = [_note(sentences([note, _("Coded by {coder}.", coder=themes.reader) if themes.reader else ""]))]
    parts.append(_subjects(themes, leading, in_full=True))
    if rest:
        label = escape(_("Smaller themes: {count:,}", count=len(rest)))
        parts.append(f"<details><summary>{label}</summary>{_subjects(themes, rest, in_full=False)}</details>")
    if not themes.is_small and (asked := theme_outline.requests(themes)):
        parts += ["<h2>", escape(_("What they ask for")), "</h2>", *(_quote("complaint", quoted(one)) for one in asked)]
    if themes.unplaced.count:
        note = _(
            "Sentences: {count:,}. People with no theme at all: {without:,}.",
            count=len(themes.unplaced.sentence_ids),
            without=themes.without_theme,
        )
        parts += ["<h2>", _button("open", UNPLACED, _("Fits no theme")), "</h2>", _note(note)]
        parts.append(_quotes(themes, themes.unplaced) if themes.is_small else "")
    if themes.declined.count:
        note = _("Another {count:,} wrote only “Nothing”, “n/a” or the like.", count=themes.declined.count)
        parts.append(f'<p class="theme-note">{_button("open", DECLINED, note)}</p>')
    st.html(f'<div class="themes">{"".join(parts)}</div>')

    def pressed() -> None:
        if press := st.session_state.theme_list.pressed:
            open_theme(themes.questions, press["theme"])
            st.session_state.checking = press["action"] == "check"

    st.components.v2.component("surveymix_themes", js=SCRIPT)(key="theme_list", on_pressed_change=pressed)


def _subjects(themes: Themes, listed: list[Theme], in_full: bool) -> str:
    """Complaints stand on the left and praise on the right. Themes that take no side follow, at the whole width."""
    headings, sides = {"complaint": _("Complaints"), "praise": _("Praise"), "": _("Topics")}, dict[str, str]()
    for side, heading in headings.items():
        groups = theme_outline.by_subject(one for one in listed if one.polarity == side)
        parts = [f'<h2 class="{side or "neutral"}">{escape(heading)}</h2>'] * bool(side or any(sides.values()))
        for subject, own in groups.items():
            parts += [f"<h3>{escape(subject)}</h3>" * bool(subject), *(_row(themes, one, in_full) for one in own)]
        sides[side] = f"<div>{''.join(parts)}</div>" if groups else ""
    return f'<div class="theme-sides">{sides["complaint"]}{sides["praise"]}</div>{sides[""]}'


def _row(themes: Themes, theme: Theme, in_full: bool) -> str:
    largest = max(one.count for one in themes.themes) or 1
    tones = {
        "complaint": theme.complaint,
        "neutral": theme.count - theme.praise - theme.complaint,
        "praise": theme.praise,
    }
    bar = "".join(f'<i class="{tone}" style="width: {n / largest:.1%}"></i>' for tone, n in tones.items() if n)
    notes = [
        _("New: not in the codebook") * theme.is_new,
        theme_outline.tones_text(theme),
        said_of(theme) if in_full else "",
    ]
    quotes = _quotes(themes, theme) if in_full or themes.is_small else ""
    return (
        f'<div class="theme-row"><div><div class="theme-name">{_button("open", theme.id, theme.name)}</div>'
        f'<div class="theme-bar" aria-hidden="true">{bar}</div>'
        f'<b class="theme-count">{escape(theme_outline.count_text(theme))}</b> '
        f"{_button('check', theme.id, '✓ ' * theme.is_checked + checker.label(theme))}"
        f"{_note(' · '.join(filter(None, notes)))}</div><div>{quotes}</div></div>"
    )


def _quotes(themes: Themes, theme: Theme) -> str:
    """Return a theme's quotes, or in a small class all its sentences."""
    if not themes.is_small:
        return "".join(_quote(theme.tone, quoted(text)) for text in theme.quotes)
    own = themes.sentences_of(theme).sort_values("tone", kind="stable")
    return "".join(_quote(tone, text) for tone, text in own[["tone", "sentence"]].to_numpy())


def _quote(tone: str, text: str) -> str:
    title = "" if tone == "neutral" else tone_name(tone)
    return f'<p class="theme-quote {tone}" title="{title}" dir="auto">{escape(text)}</p>'


def _button(action: str, key: str, label: str) -> str:
    return f'<button data-action="{action}" data-theme="{escape(key)}">{escape(label)}</button>'


def _note(text: str) -> str:
    return f'<div class="theme-note">{escape(text)}</div>'
