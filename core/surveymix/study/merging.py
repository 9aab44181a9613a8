"""Joining two changes that were made to the same version of a study, as in two tabs."""

from collections import Counter
from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from operator import attrgetter
from typing import Any

import msgspec
from msgspec import structs

from surveymix.coders.records import Marks, Sample
from surveymix.errors import SurveyError
from surveymix.study.carrying import carried_to
from surveymix.study.roster import Named, Numbered
from surveymix.study.schema import encode
from surveymix.study.study import Study
from surveymix.themes.edits import Answer, Check, Codebook, Definition

ABSENT = object()
KNOWN_BY = {
    Answer: attrgetter("response"),
    Check: attrgetter("theme"),
    Codebook: attrgetter("questions"),
    Definition: attrgetter("id"),
    Marks: attrgetter("kind", "coder", "questions"),
    Named: attrgetter("members"),
    Numbered: attrgetter("members"),
    Sample: attrgetter("rows"),
}


def merged_study(base: Study, mine: Study, theirs: Study) -> Study:
    """Return `base` with both changes. Only where both changed the very same value does mine stand alone."""
    reading = theirs if mine.original is base.original else mine
    decisions = (carried_to(study, reading.original).decisions for study in (base, mine, theirs))
    return mine if theirs is base else replace(reading, decisions=merged(*decisions))


def merged(base: Any, mine: Any, theirs: Any) -> Any:
    """Merge records field by field, dicts key by key and tuples item by item."""
    if mine == base:
        return theirs
    if theirs in (base, ABSENT) or type(mine) is not type(theirs):
        return mine
    if isinstance(mine, Check):
        return Check(mine.theme, merged(getattr(base, "answers", ()), mine.answers, theirs.answers))
    if isinstance(mine, Codebook):
        return _merged_codebook(Codebook(mine.questions) if base is ABSENT else base, mine, theirs)
    if is_dataclass(mine) and not isinstance(mine, type):
        parts = {
            field.name: merged(
                getattr(base, field.name, _default(field)), getattr(mine, field.name), getattr(theirs, field.name)
            )
            for field in fields(mine)
        }
        try:
            return replace(mine, **parts)
        except SurveyError:  # the two do not go together, such as a larger S and a smaller K
            return mine
    if isinstance(mine, Mapping):
        base = base if isinstance(base, Mapping) else {}
        joined = {key: merged(*(one.get(key, ABSENT) for one in (base, mine, theirs))) for key in {**mine, **theirs}}
        return {key: value for key, value in joined.items() if value is not ABSENT}
    if isinstance(mine, tuple):
        base = base if isinstance(base, tuple) else ()
        joined = merged(*map(_keyed, (base, mine, theirs)))
        first = _keyed(theirs if mine[: len(base)] == base else mine)  # what I added to a log comes after theirs
        return tuple(joined[key] for key in first | joined if key in joined)
    return mine


def _merged_codebook(base: Codebook, mine: Codebook, theirs: Codebook) -> Codebook:
    """Join two codebooks theme by theme. A coder's marks are one piece of work, and are never mixed with others."""
    if mine.reader or theirs.reader:
        return theirs if (mine.reader, mine.themes) == (base.reader, base.themes) else mine
    names = "themes", "n_themes", "moves"
    return structs.replace(mine, **{name: merged(*map(attrgetter(name), (base, mine, theirs))) for name in names})


def _default(field: Field) -> Any:
    """Return a field's default, which is the base where both sides added the record."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def _keyed(items: tuple) -> dict[tuple[bytes, int], Any]:
    """Return a tuple as a dict. An item is known by its `KNOWN_BY` fields or else its value, and by its repetition."""
    keyed, seen = {}, Counter[bytes]()
    for item in items:
        key = msgspec.json.encode(KNOWN_BY[type(item)](item) if type(item) in KNOWN_BY else item, enc_hook=encode)
        seen[key] += 1
        keyed[key, seen[key]] = item
    return keyed
