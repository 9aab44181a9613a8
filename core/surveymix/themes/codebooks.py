"""Codebooks from outside a study: a dict of examples, or a file that was saved last term."""

from collections.abc import Iterable, Mapping
from dataclasses import replace

import msgspec

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.gate import Gate
from surveymix.text.sentences import split_clauses, split_sentences
from surveymix.themes.edits import Codebook, KeptTheme


def from_examples(examples: Mapping[str, Iterable[str] | str]) -> Codebook:
    """A codebook with a theme for each name. A theme with no examples is looked for by its name."""
    themes = []
    for name, given in examples.items():
        texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not all(isinstance(text, str) for text in (name, *texts)) or not name.strip():
            raise SurveyError(_('A codebook gives each theme a name and some examples: {{"Pace": ["Too fast"]}}.'))
        themes.append(KeptTheme(name, as_clauses(texts) or (name,), edited=True))
    return Codebook((), themes=tuple(themes))


def as_clauses(examples: Iterable[str]) -> tuple[str, ...]:
    """Examples cut as the answers are, so that a pasted answer is known again."""
    clauses = (clause for text in examples for sentence in split_sentences(text) for clause in split_clauses(sentence))
    return tuple(dict.fromkeys(clauses))


def to_json(codebook: Codebook, gate: Gate) -> bytes:
    """The codebook as a file. It holds respondents' sentences, so they are masked as a report's are."""
    names = gate.labels(theme.name for theme in codebook.themes)
    themes = (replace(gate.through(theme), name=name) for theme, name in zip(codebook.themes, names, strict=True))
    masked = replace(
        gate.through(replace(codebook, themes=(), kept_from="")), themes=tuple(themes), kept_from=codebook.kept_from
    )
    return msgspec.json.format(msgspec.json.encode(masked))


def from_json(content: bytes) -> Codebook:
    """Read what `to_json` wrote, or an object of names and examples."""
    content = content.removeprefix(b"\xef\xbb\xbf")
    try:
        try:
            return from_examples(msgspec.json.decode(content, type=dict[str, list[str]]))
        except msgspec.ValidationError:
            return msgspec.json.decode(content, type=Codebook)
    except (msgspec.DecodeError, UnicodeDecodeError) as error:
        raise SurveyError(_("This file is not a codebook. Save one on the Themes page.")) from error
