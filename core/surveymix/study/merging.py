"""Joining two changes that were made to the same version of a study, as in two tabs."""

from collections.abc import Mapping
from dataclasses import MISSING, Field, fields, is_dataclass, replace
from typing import Any

import msgspec
import numpy as np

from surveymix.errors import SurveyError
from surveymix.study.carrying import carried_to
from surveymix.study.study import Study

ABSENT = object()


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
        return tuple(merged(*_keyed(base if isinstance(base, tuple) else (), mine, theirs)).values())
    return mine


def _default(field: Field) -> Any:
    """Stands for the base where both added a record, such as the first correction to one question."""
    return field.default if field.default_factory is MISSING else field.default_factory()


def _keyed(*versions: tuple) -> list[dict[bytes, Any]]:
    """Return each tuple as a dict. A record is known by its first field, if that tells the records apart."""

    def key(item: Any, by_first_field: bool) -> bytes:
        known_by = getattr(item, fields(item)[0].name) if by_first_field and is_dataclass(item) else item
        return msgspec.json.encode(known_by, enc_hook=np.generic.item)

    is_enough = all(len({key(item, True) for item in items}) == len(items) for items in versions)
    return [{key(item, is_enough): item for item in items} for items in versions]
