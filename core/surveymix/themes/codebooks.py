"""Codebooks: made from a coding for next term, from a dict of examples, or read from a saved file."""

from collections.abc import Iterable, Mapping, Sequence

import msgspec
import numpy as np
from msgspec import structs

from surveymix.errors import SurveyError
from surveymix.language import _
from surveymix.privacy.gate import Gate
from surveymix.text.sentences import split_clauses, split_sentences
from surveymix.themes.clauses import Clauses
from surveymix.themes.coding import Coding
from surveymix.themes.edits import Codebook, Definition, new_id
from surveymix.themes.finding import Coded
from surveymix.themes.learning import DECIDED, margins_around
from surveymix.themes.migration import codebook_of_version_2

MOST_MEMBERS = 200  # of a theme in a codebook
OTHERS_EACH, FEWEST_OTHERS = 2, 20  # the nearest clauses outside a theme mark its edge
FEWEST_TO_LEARN = 3


def codebook_from(codings: Sequence[Coding], questions: tuple[str, ...]) -> Codebook:
    """Return the codebook that counts these same themes in other answers."""
    themes = {key: _taught(one.clauses, coded) for one in reversed(codings) for key, coded in one.themes.items()}
    return Codebook(tuple(sorted(questions)), tuple(themes.values()))


def _taught(clauses: Clauses, coded: Coded) -> Definition:
    """A teaching point means the same everywhere, and needs only the user's corrections. Others need their clauses."""
    theme, margins = coded.definition, coded.margins
    if theme.points and not coded.is_corrected:
        return theme
    members = np.unique(clauses.ids[margins > 0])
    if not theme.points and len(members) < FEWEST_TO_LEARN and (theme.examples or theme.others or not members.size):
        return theme
    refused = np.setdiff1d(clauses.ids[(margins <= -DECIDED) & (clauses.ids >= 0)], members)
    nearest = np.argsort(-margins_around(clauses, members), kind="stable")[len(members) :]
    nearest = nearest[np.argsort(~np.isin(nearest, refused), kind="stable")] if theme.points else nearest
    step = len(members) // MOST_MEMBERS + 1
    others = nearest[: max(OTHERS_EACH * len(members), FEWEST_OTHERS) : step]
    own, rest = (tuple(clauses.texts[place] for place in places) for places in (members[::step], others))
    return Definition(theme.id, theme.name, theme.polarity, theme.points, own, rest, deleted=theme.deleted)


def from_examples(examples: Mapping[str, Iterable[str] | str]) -> Codebook:
    """Return a codebook with a theme for each name. A theme with no examples is looked for by its name."""
    themes = []
    for name, given in examples.items():
        texts = list(given) if isinstance(given, Iterable) and not isinstance(given, str) else [given]
        if not all(isinstance(text, str) for text in (name, *texts)) or not name.strip():
            raise SurveyError(_('A codebook gives each theme a name and some examples: {{"Pace": ["Too fast"]}}.'))
        themes.append(Definition(new_id(name), name, examples=as_clauses(texts) or (name,)))
    return Codebook((), tuple(themes))


def as_clauses(examples: Iterable[str]) -> tuple[str, ...]:
    """Return examples cut as the answers are, so that a pasted answer is known again."""
    clauses = (clause for text in examples for sentence in split_sentences(text) for clause in split_clauses(sentence))
    return tuple(dict.fromkeys(clauses))


def to_json(codebook: Codebook, gate: Gate) -> bytes:
    """Return the codebook as a file. It holds respondents' sentences, so only those that a report could quote."""

    def quotable(texts: tuple[str, ...]) -> tuple[str, ...]:
        return tuple(sorted(gate.text(text) for text in texts if gate.may_quote(text)))

    themes = tuple(
        structs.replace(
            theme,
            name=gate.text(theme.name),
            cores=tuple(map(quotable, theme.cores)),
            responses=(),
            **{part: quotable(getattr(theme, part)) for part in ("members", "others", "examples")},
        )
        for theme in codebook.themes
    )
    return msgspec.json.format(msgspec.json.encode(Codebook(gate.labels(codebook.questions), themes)))


def from_json(content: bytes) -> Codebook:
    """Read what `to_json` wrote, in this release or the one before, or an object of names and examples."""
    try:
        document = msgspec.json.decode(content.removeprefix(b"\xef\xbb\xbf"), type=dict)
        if all(isinstance(value, list) and all(isinstance(text, str) for text in value) for value in document.values()):
            return from_examples(document)
        return msgspec.convert(document if "version" in document else codebook_of_version_2(document), Codebook)
    except (msgspec.DecodeError, UnicodeDecodeError, LookupError, TypeError, AttributeError) as error:
        raise SurveyError(_("This file is not a codebook. Save one on the Themes page.")) from error
