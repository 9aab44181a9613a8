"""Whether a column's answers are people, judged by the answers themselves."""

import re
from collections import Counter
from typing import Literal

from surveymix.reading.answers import Answers, fold, tidy
from surveymix.reading.columns.lexicon import (
    HANGUL,
    KANJI,
    SCRIPT_RUN,
    WORD,
    any_of,
    has_name_reading,
    key,
    kind_of_word,
    listed,
    names,
    narrow,
    tagged,
    things,
)

MOST_CELLS = 60  # distinct answers that are looked at
FIRST_LOOK = 10  # of those; most columns need no more
MOST_WORDS = 5  # in one name
LONGEST_CELL = 120
FEWEST = 3  # distinct answers, unless each is beyond doubt

# certain: a title, or a given and a family name. likely: a listed name. possible: could be a name, or a place or brand.
NameLikelihood = Literal["certain", "likely", "possible", "unlisted", "no"]

CONTACT = re.compile(r"\S+@\S+|\S*\d\S*|[(\[][^()\[\]]*[)\]]")
SEPARATOR = re.compile(r"[;/&、\n]| and | e | y | und | et |,(?= ?\S+ \S)")
HONORIFIC_END = re.compile(
    rf" ?(?:{any_of('bound_honorifics')}|{any_of('free_honorifics')}|老师|老師|교수님?|선생님)\Z"
)
CHINESE_OR_KOREAN = re.compile(
    rf"{any_of('chinese_surnames')} ?[{KANJI}]{{1,2}}|{any_of('korean_surnames')} ?[{HANGUL}]{{2}}"
)
ASKS_FOR_PERSON = re.compile(rf"(?<![a-z]){any_of('person_headers')}s?(?![a-z])")


def are_people(header: str, answers: Answers) -> bool:
    """Return whether most of the distinct answers name a person, alone, in a list or beside a phone number."""
    if answers.share(lambda answer: WORD.search(answer) or SCRIPT_RUN.search(answer)) < 0.5:
        return False
    cells = [cell for cell in sorted(answers.sample) if fold(cell[:300]) in answers.given]
    cells = cells[:: len(cells) // MOST_CELLS + 1]
    if all(name_likelihood(cell) == "no" for cell in cells[:: len(cells) // FIRST_LOOK + 1]):
        return False
    counts = Counter(filter(None, map(name_likelihood, cells)))
    if counts["certain"] + counts["unlisted"] >= 0.5 * counts.total():
        # Among names, others are typed in lower case or in a script that has no case, and one may be "Someone else".
        cased = (cell.title() if cell.islower() else cell for cell in cells if not _is_caseless(cell))
        counts = Counter(filter(None, map(name_likelihood, cased)))
        if counts["no"] <= 1 and counts.total() > counts["no"] and ASKS_FOR_PERSON.search(fold(header)):
            return True
    total = counts.total()
    if not total or counts["no"] > 0.3 * total:
        return False
    listed_share = (counts["certain"] + counts["likely"]) / total
    if counts["certain"] >= 0.5 * total:
        return True
    if ASKS_FOR_PERSON.search(fold(header)):
        return listed_share >= 0.3 or (counts["no"] == 0 and total >= FEWEST)
    if total < FEWEST:
        return False
    if counts["certain"] >= 0.25 * total or counts["certain"] + counts["unlisted"] >= 0.7 * total > 5:
        return counts["no"] <= 0.2 * total
    return listed_share >= 0.6 and counts["no"] <= 0.15 * total


def name_likelihood(cell: str) -> NameLikelihood | None:
    """Return how surely a cell names people; None for one that has no words, or declines to."""
    if len(cell) > LONGEST_CELL or _is_town(cell):
        return "no"
    parts = (tidy(part).strip(" .,-") for part in SEPARATOR.split(CONTACT.sub(" ", narrow(cell))))
    likelihoods = [likelihood for part in parts if (likelihood := _likelihood_of(part))]
    return max(likelihoods, key=["likely", "certain", "unlisted", "possible", "no"].index, default=None)


def _is_caseless(cell: str) -> bool:
    return cell.lower() == cell.upper() and not SCRIPT_RUN.search(cell)


def _is_town(cell: str) -> bool:
    """Return whether a cell is a town, such as "Austin, TX" or "Santiago, Chile"."""
    town, _comma, region = cell.rpartition(", ")
    is_code = len(region) <= 3 and region.isalpha() and region.isupper() and not town.isupper()
    return bool(town) and (is_code or (key(region) in things() and key(region) not in names().popular))


def _likelihood_of(name: str) -> NameLikelihood | None:
    if SCRIPT_RUN.search(name):
        return None if name in listed("no_names") else _likelihood_of_unspaced(name)
    words = WORD.findall(name)
    if all(key(word) in listed("no_names") | listed("small_words") for word in words):
        return None
    if len(words) > MOST_WORDS or key(name) in things():
        return "no"
    is_titled = len(words) > 1 and key(words[0]) in listed("titles")
    has_initial = any(len(word) == 1 for word in words) and "." in name
    words = [word for word in words[is_titled:] if len(word) > 1 and key(word) not in listed("particles")] or words
    kinds = [kind_of_word(word) for word in words]
    is_capitalised = all(word[0].isupper() for word in words)
    if is_titled and (is_capitalised or "word" not in kinds) and len(words) < 4:
        return "certain"
    if key(words[-1]) in listed("thing_after") and len(words) > 1 and kinds[0] != "given":
        return "no"
    if "word" in kinds:
        return "likely" if is_capitalised and kinds[0] == "given" and len(words) == 2 else "no"
    is_listed = "given" in kinds or "family" in kinds
    if not is_capitalised and "unknown" in kinds and not (kinds[0] == "given" and words[0].islower()):
        return "no"  # a remark in a language that has no dictionary here, or no capitals
    if len(words) > 1 or has_initial:
        if "given" in kinds or (is_capitalised and (kinds[0] == "either" or (is_listed and has_initial))):
            return "certain"
        if is_listed:
            return "likely"
        return "no" if not is_capitalised else "unlisted" if "unknown" in kinds else "possible"
    if is_listed:
        return "likely"
    return "possible" if is_capitalised or kinds[0] == "either" else "no"


def _likelihood_of_unspaced(name: str) -> NameLikelihood:
    bare = HONORIFIC_END.sub("", name)
    if not bare or len(bare) > 16 or bare in things() or bare in listed("japanese_roles"):
        return "no"
    tokens = [token for token in tagged(bare + "さん")[:-1] if token.group != "空白" and token.text != "・"]
    if tokens and tokens[0].is_person:
        if len(tokens) == 1:
            return "certain" if bare != name else "likely"
        if tokens[-1].is_person:
            return "certain"
        is_place = re.fullmatch(any_of("japanese_place_after"), tokens[-1].text) or tokens[-1].text in listed(
            "japanese_role_endings"
        )
        if not is_place and all(len(token.text) == 1 or has_name_reading(token.text) for token in tokens[1:]):
            return "likely"
    if CHINESE_OR_KOREAN.fullmatch(bare) and (len(tokens) != 1 or not tokens[0].part):
        return "likely"
    if bare != name and len(bare) == 1:
        return "likely"
    if len(tokens) > 1 and tokens[-1].is_person and tokens[-1].detail == "名" and len(tokens[-1].text) > 1:
        return "likely"
    return "possible" if has_name_reading(bare) or (tokens and not tokens[0].part and len(tokens) < 3) else "no"
