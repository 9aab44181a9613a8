"""What the first page may say while some rows may all be one person's."""

from collections.abc import Iterable

from surveymix.facts.records import Fact, Point, Rating

OTHERS_SHARE = 0.75  # of a theme's count, that must remain without those rows


def true_either_way(facts: Iterable[Fact], without_rows: Iterable[Fact]) -> list[Fact]:
    """Return the facts that are notable, and say much the same, without the rows in doubt."""
    others = {fact.id: fact for fact in without_rows}
    return [fact for fact in facts if fact.id in others and _agree(fact, others[fact.id])]


def _agree(fact: Fact, other: Fact) -> bool:
    if isinstance(fact, Point) and isinstance(other, Point):
        return other.count.count >= OTHERS_SHARE * fact.count.count
    if isinstance(fact, Rating) and isinstance(other, Rating):
        return fact.mood == other.mood
    return type(fact) is type(other)
