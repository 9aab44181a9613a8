"""Names that no column holds, but that a title or an honorific gives away: "Dr Okafor", 権藤先生."""

import re
from collections import Counter
from collections.abc import Iterator
from itertools import starmap, takewhile

from sklearn.feature_extraction.text import ENGLISH_STOP_WORDS

from surveymix.text.tokens import japanese_tokens

NAME = r"[A-ZÀ-Þ](?:['’][A-Z])?[a-zß-ÿ][A-Za-zÀ-ÿ]*"
TITLED = re.compile(
    rf"\b(?:(?i:dr|mr|mrs|prof)(?:\. ?| )|(?:Ms|Mx)(?:\. ?| )|(?i:professor) |Miss )({NAME})(?: ({NAME}))?"
)
HONORIFIC = re.compile("さん|くん|君|ちゃん|先生|先輩|[准助]?教授|講師|氏|様|さま")
NOUNS = re.compile(r"[々一-鿿ァ-ー]+\Z")
NOT_NAMES = ENGLISH_STOP_WORDS | {"dr", "mr", "mrs", "ms", "prof", "profs", "professor", "doctor"}


def titled_spans(text: str) -> Iterator[tuple[int, int]]:
    """After a title even "Long" is a name. But in "Great prof. Explains well" a sentence ends."""
    for match in TITLED.finditer(text):
        if match[1].lower() not in NOT_NAMES and not match[0].startswith("prof. "):
            yield match.span(1)


def titled_names(text: str) -> set[str]:
    """The names in all of a survey's writing that are safe to mask wherever they turn up."""
    found = {(text[max(match.start() - 10, 0) : match.start()], match[0]) for match in HONORIFIC.finditer(text)}
    runs = {(run[0], honorific) for before, honorific in found if (run := NOUNS.search(before))}
    return _english(text) | set(starmap(_proper_name, runs)) - {""}


def _english(text: str) -> set[str]:
    found = {word for words in TITLED.findall(text) for word in words if word and word.lower() not in NOT_NAMES}
    if not found:
        return set()
    # A capital inside a sentence speaks for a name, and lower case for an everyday word.
    inside = Counter(re.findall(rf"(?<=[a-z,] ){NAME}", text))
    lower = Counter(re.findall(r"\b[a-z]+", text))
    titled = Counter(text[start:stop] for start, stop in titled_spans(text))
    names = {word for word in found if inside[word] + titled[word] >= lower[word.lower()]}
    given = {first for first, last in set(re.findall(rf"\b({NAME}) (?=({NAME}))", text)) if last in names}
    return names | {word for word in given if inside[word] > lower[word.lower()] and word.lower() not in NOT_NAMES}


def _proper_name(run: str, honorific: str) -> str:
    """The proper nouns that end the run, by the dictionary: 権藤 of ゼミ権藤先生, and nothing of 皆さん or 多様."""
    tokens = [token.split("\t") for token in japanese_tokens(run + honorific, after_noun=False) if token]
    while tokens and tokens[-1][0] in honorific:
        tokens.pop()
    name = [token[0] for token in takewhile(lambda token: token[2] == "固有名詞", reversed(tokens))]
    return "".join(reversed(name))
