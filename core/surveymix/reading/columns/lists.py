"""Cells that hold several options: "Lectures;Labs", "1,2,3", or one option a line."""

import re
from collections import Counter, defaultdict
from collections.abc import Mapping
from itertools import pairwise

from surveymix.reading.answers import Answers, is_odd

OUTSIDE_BRACKETS = r"(?![^()（）]{0,200}[)）])"
SEPARATORS = {
    "\n": re.compile(r"[\r\n]+"),
    ";": re.compile(rf";{OUTSIDE_BRACKETS}"),
    "|": re.compile(r"\|"),
    "┋": re.compile("┋"),
    ",": re.compile(rf"(?<!\\)(?!(?<=\d),\d{{3}}(?!\d)),{OUTSIDE_BRACKETS}"),  # neither escaped nor in 10,000
}
OPENS_A_PHRASE = {"yes", "no", "ja", "nein", "はい", "いいえ"}


def separator_of(answers: Answers) -> str | None:
    """Return the separator whose pieces turn up again in other combinations, as options do and clauses do not."""
    for separator in SEPARATORS:
        if any(separator in cell for cell in answers.sample):
            lists = split_cells(answers.sample, separator)
            if _recombine(lists, answers.sample, separator) or _closed_by(separator, lists, answers.sample):
                return separator
    return None


def likeliest_separator(answers: Answers) -> str:
    """Return a separator for a column that is known to hold lists."""
    uses = {separator: sum(separator in cell for cell in answers.sample) for separator in SEPARATORS}
    return separator_of(answers) or max(uses, key=uses.__getitem__)


def is_ranking(answers: Answers, separator: str) -> bool:
    """Return whether every cell holds every option, in an order of its own."""
    lists = split_cells(answers.sample, separator).values()
    return len({frozenset(items) for items in lists}) == 1 < len(set(map(tuple, lists)))


def split_cells(counts: Mapping[str, int], separator: str) -> dict[str, list[str]]:
    split = SEPARATORS[separator].split
    lists = {cell: [piece for piece in split(cell) if piece.strip()] for cell in counts}
    if separator == ",":
        lists = _rejoined(lists)
    return {cell: [piece.strip().replace("\\,", ",") for piece in pieces] for cell, pieces in lists.items()}


def _rejoined(lists: dict[str, list[str]]) -> dict[str, list[str]]:
    """Return the lists with the pieces that never part joined: Google Forms leaves "Yes, often" unescaped."""
    before, after, uses = defaultdict(set), defaultdict(set), Counter[str]()
    for pieces in lists.values():
        for left, right in pairwise(["", *map(str.strip, pieces), ""]):
            after[left].add(right)
            before[right].add(left)
            uses[right] += 1

    def continues(option: str, left: str, right: str) -> bool:
        if left.casefold() in OPENS_A_PHRASE:
            return True
        mid_sentence = right[0].islower() and option.lstrip()[0].isupper()
        return before[right] == {left} and (mid_sentence or (after[left] == {right} and uses[right] > 1))

    joined = {}
    for cell, pieces in lists.items():
        options = pieces[:1]
        for left, right in pairwise(pieces):
            if continues(options[-1], left.strip(), right.strip()):
                options[-1] += f",{right}"
            else:
                options.append(right)
        joined[cell] = options
    return joined


def _recombine(lists: dict[str, list[str]], counts: Mapping[str, int], separator: str) -> bool:
    """Return whether pieces turn up in more than one combination, and most answers are made of what others gave too."""
    cells_with = Counter(item for items in {tuple(items) for items in lists.values()} for item in set(items))
    several = {cell: items for cell, items in lists.items() if len(items) > 1}
    reused = sum(counts[cell] * sum(cells_with[item] > 1 for item in items) for cell, items in several.items())
    listed = sum(counts[cell] * len(items) for cell, items in several.items())
    sharing = {cell for cell, items in lists.items() if any(cells_with[item] > 1 for item in items)}
    recurring = sum(count for cell, count in counts.items() if count > 1 or cell in sharing) / sum(counts.values())
    return _changes_place(lists, counts, separator) and reused >= listed / 3 and recurring >= 0.6


def _changes_place(lists: dict[str, list[str]], counts: Mapping[str, int], separator: str) -> bool:
    """Return whether a piece comes first, later or alone, as an option does and "Japan" in "Kyoto, Japan" not."""
    alone = Counter[str]()
    for cell, items in lists.items():
        if len(items) == 1:
            alone[items[0]] += counts[cell]
    several = {cell: items for cell, items in lists.items() if len(items) > 1}
    first = {items[0] for items in several.values()}
    later = {item for items in several.values() for item in items[1:]}
    if later & (first | alone.keys()):
        return True
    if separator in ";|┋" and len({len(items) for items in lists.values()}) > 1 and len(several) > 1:
        return True
    # An option that many pick is added to. One odd cell is only a remark ("Bus, if it rains"), and so is one
    # phrase added to several sentences.
    if len(later) == 1 and any(len(item.split()) > 3 for item in first):
        return False
    extended = sum(counts[cell] for cell, items in several.items() if items[0] in alone)
    standing = sum(alone[item] for item in first)
    total = sum(counts.values())
    return not is_odd(extended, total) and not is_odd(standing, total)


def _closed_by(separator: str, lists: dict[str, list[str]], counts: Mapping[str, int]) -> bool:
    """Return whether every cell ends with the separator, as in Microsoft Forms."""
    items = Counter(item for cell, items in lists.items() for item in items * min(counts[cell], 2))
    return all(cell.rstrip(" ").endswith(separator) for cell in lists) and max(items.values(), default=0) > 1
