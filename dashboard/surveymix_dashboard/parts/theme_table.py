"""The ranked table of themes."""

from html import escape

import streamlit as st

from surveymix.language import _
from surveymix.themes.records import Theme, Themes, tone_name
from surveymix.wording import quoted
from surveymix_dashboard.desk import Desk
from surveymix_dashboard.parts import theme_editor
from surveymix_dashboard.parts.theme_controls import open_theme, opened

UNPLACED, DECLINED = "\0unplaced", "\0declined"  # stand for a name, which is never like these


def show(desk: Desk, themes: Themes) -> None:
    if themes.is_small:
        st.caption(
            _(
                "Only {count:,} wrote an answer, so read them all. The themes are just a way to sort them.",
                count=themes.base,
            )
        )
    else:
        st.caption(
            _(
                "{count:,} wrote an answer. A person counts once in each theme that they raised. "
                "A program did the sorting, so read the sentences before you rely on a count.",
                count=themes.base,
            )
        )
    largest = max((theme.count for theme in themes.themes), default=0) or 1
    first_new = next((theme for theme in themes.themes if theme.is_new), None)
    for place, theme in enumerate(themes.themes):
        if theme is first_new:
            st.subheader(_("New: not in the codebook"), anchor=False)
        quotes = "" if themes.is_small else _quotes(theme)
        _row(desk, themes, theme, theme.name, f"theme_{place}", _summary(theme.name, theme, largest) + quotes)
    if themes.unplaced.count:
        note = _(
            "Sentences: {count:,}. People with no theme at all: {without:,}.",
            count=len(themes.unplaced.sentence_ids),
            without=themes.without_theme,
        )
        html = _summary(_("Fits no theme"), themes.unplaced, 0) + f'<div class="theme-note">{escape(note)}</div>'
        _row(desk, themes, themes.unplaced, UNPLACED, "theme_unplaced", html)
    if themes.declined.count:
        note = _("Another {count:,} wrote only “Nothing”, “n/a” or the like.", count=themes.declined.count)
        _row(desk, themes, themes.declined, DECLINED, "theme_declined", f'<div class="theme-note">{escape(note)}</div>')


def _row(desk: Desk, themes: Themes, theme: Theme, name: str, key: str, html: str) -> None:
    is_open = opened() == (themes.questions, name)
    with st.container(key=key, gap="xsmall"):
        with st.container(horizontal=True, vertical_alignment="top", wrap=False):
            st.html(f'<div class="theme-row">{html}</div>', width="stretch")
            st.button(
                _("Close") if is_open else _("Read and edit") if theme.name else _("Read"),
                f"open_{key}",
                width=140,
                on_click=open_theme,
                args=(themes.questions, None if is_open else name),
            )
        if is_open:
            theme_editor.show(desk, themes, theme)
        elif themes.is_small and theme is not themes.declined:
            own = themes.sentences.iloc[theme.sentence_ids].sort_values("tone", kind="stable")
            st.html("".join(_voice(tone, text) for tone, text in own[["tone", "text"]].to_numpy()))


def _summary(name: str, theme: Theme, largest: int) -> str:
    """With no `largest` count to scale by, there is no bar."""
    parts = {
        "complaint": theme.complaint,
        "neutral": theme.count - theme.praise - theme.complaint,
        "praise": theme.praise,
    }
    bar = "".join(
        f'<i class="{tone}" style="width: {count / largest:.1%}"></i>'
        for tone, count in parts.items()
        if count and largest
    )
    return (
        f'<div><div class="theme-name">{escape(name)}</div><div class="theme-bar" aria-hidden="true">{bar}</div>'
        f'<b class="theme-count">{escape(theme.describe_count())}</b> '
        f'<span class="theme-note">{escape(theme.describe_tones())}</span></div>'
    )


def _quotes(theme: Theme) -> str:
    return "<div>" + "".join(_voice(theme.tone, quoted(text)) for text in theme.quotes) + "</div>"


def _voice(tone: str, text: str) -> str:
    return f'<p class="theme-quote {tone}"><span>{escape(tone_name(tone))}</span> {escape(text)}</p>'
