"""Remove what editors and exports add to questions and answers: HTML, and the apostrophe that disarms a formula."""

import html
import re
from html.entities import html5

# Only tags that editors write, with well-formed attributes, so that "vector<int>" and "a<b and c>d" stay as typed.
_ATTRIBUTES = r"""(?:\s+[\w:-]+\s*=\s*(?:"[^"<>]*"|'[^'<>]*'|[^\s"'<>]+))*\s*/?>"""
_BLOCK = re.compile(rf"</?(?:br|p|div|li|[uo]l|h[1-6]|hr|t[rdh]|table|tbody|thead|blockquote|pre){_ATTRIBUTES}", re.I)
_INLINE = re.compile(
    rf"</?(?:[abisu]|em|strong|span|font|su[bp]|img|code|mark|small|big|strike|del|ins|center|link|o:p){_ATTRIBUTES}",
    re.I,
)
_HIDDEN = re.compile(r"<!--[^<>]*-->|<(style|script)\b[^<>]*>[^<]*</\1>", re.I)
_ENTITY = re.compile(r"&(?:amp;)*(#\d{1,7};|#[xX][\da-fA-F]{1,6};|[a-zA-Z]\w{1,30};)")  # some exports escape twice
# Exports write "'- more labs" so that Excel sees no formula. In "'+' is confusing", the apostrophe is a quotation mark.
_TEXT_MARK = re.compile(r"\A'(?=\s*[-=+@－＝＋＠])(?![-=+@]\S*(?<!s)'(?!\w))")


def without_markup(text: str) -> str:
    """Return plain text, in which tags are dropped or become line breaks, and entities become their characters."""
    text = _TEXT_MARK.sub("", text)
    if "<" not in text and "&" not in text:
        return text
    plain = _ENTITY.sub(_character, _BLOCK.sub("\n", _INLINE.sub("", _HIDDEN.sub("", text))))
    lines = map(str.strip, plain.replace("\xa0", " ").splitlines())
    return text if plain == text else "\n".join(filter(None, lines))


def _character(entity: re.Match[str]) -> str:
    name = entity[1]
    return html.unescape(f"&{name}") if name.startswith("#") or name in html5 else entity[0].replace("&amp;", "&")
