"""What kind of question a column holds, judged by its answers and, where they are few, by its wording."""

import re
from collections import Counter

import numpy as np

from surveymix.language import Message
from surveymix.reading.answers import Answers, fold
from surveymix.reading.columns.identifiers import IS_DATE
from surveymix.reading.columns.lists import is_ranking, likeliest_separator, separator_of, split_cells
from surveymix.reading.columns.numbers import band_of, numbers_in, point_in
from surveymix.reading.columns.scales import ordered, scale_of
from surveymix.reading.survey import Role

MAX_POINTS = 11  # 0 to 10
OFF_THE_SCALE = {-9, 77, 88, 97, 98, 99, 999}  # what coders enter for no answer
ASKS_FOR_WORDS = re.compile(
    r"comment|\bwhy\b|explain|describe\b|specify|suggest|feedback|elaborate|anything|improve|thoughts|remarks"
    r"|(\b|_)text\b|open.ended|in your own words|tell us|\[other\]|kommentar|sonstiges"
    r"|\bname (one|two|three|an?|the|some)\b|\b(one|three|a few) words?\b"
    r"|印象に残|キーワード|一言|挙げて|^(その他|other)$"
    r"|自由|記述|記入|具体的|理由|感想|意見|要望|コメント|お書き|書いて|教えて|改善|内容|[たい]点|こと"
)
ASKS_FOR_A_CHOICE = re.compile(
    r"\b(select|choose|tick|which of|best describes)\b|選んで|選択して|お選び|あてはまるもの"
)
ASKS_FOR_SEVERAL = re.compile(r"all that appl|複数(回答|選択)|(すべて|全て)(選|お選)")
ASKS_FOR_A_CATEGORY = re.compile(
    r"\b(country|nationality|city|state|region|major|department|faculty|school|occupation)\b|学[部科]|専攻|所属|出身|都道府県|職[業種]"
)
NOTHING_TO_SAY = re.compile(
    r"(no(ne|pe|thing)?|nil|no comments?|not really|(特に|とくに)?(なし|無し|ない|無い|ありません)(です)?)[.!。]*"
)
SENTENCE = re.compile(r".*([.!。]|です|ます|ました|ほしい|欲しい)|.*[.!?。] ?\D{5}.*")
IN_OWN_WORDS = Message("Its answers are in people's own words.")


def kind_of(header: str, answers: Answers) -> tuple[Role, Message]:
    if not answers.counts:
        return "ignore", Message("Nobody answered it.")
    if numeric := _numeric_kind(answers):
        return numeric
    if scale_of(answers.given):
        return "rating", Message("Its answers are the levels of a worded scale.")
    header = fold(header)
    if ASKS_FOR_WORDS.search(header) and not ASKS_FOR_SEVERAL.search(header) and _is_typed(answers):
        return "text", IN_OWN_WORDS
    if separator := separator_of(answers):
        if is_ranking(answers, separator):
            return "choice", Message("Every answer ranks the same options. The first place is used.")
        return "multi", Message("Its cells list options that recur in other combinations.")
    if ASKS_FOR_SEVERAL.search(header) and _has_lists(answers):
        return "multi", Message("It asks for all the options that apply.")
    if _is_written(header, answers):
        return "text", IN_OWN_WORDS
    if len(answers.counts) == 1 and answers.total == len(answers.codes):
        return "ignore", Message("Everybody gave the same answer.")
    return "choice", Message("The same few answers recur.")


def points_of(answers: Answers) -> dict[str, float]:
    """The numbers of a numbered scale, whose points may carry words: 1, 2, "3 (neutral)"."""
    points = {answer: point for answer in answers.given if (point := point_in(answer))}
    labels = {label for number, label in points.values() if label}
    if len(labels) == len(points) and len(ordered(labels)) <= len(labels) / 2:
        return {}  # "1. Law", "2. Medicine"
    return {answer: number for answer, (number, label) in points.items()}


def is_short_scale(numbers: set[float]) -> bool:
    points = numbers - OFF_THE_SCALE
    return 0 < len(points) <= MAX_POINTS and all(point.is_integer() and -5 <= point <= 10 for point in points)


def has_mangled_options(answers: Answers) -> bool:
    """Whether a spreadsheet seems to have taken options such as 1-2 for dates."""
    return any(IS_DATE(answer.removesuffix(" 00:00:00")) for answer in answers.given)


def _numeric_kind(answers: Answers) -> tuple[Role, Message] | None:
    if answers.share(re.compile(r"\d").search) < 0.7:
        return None
    numbers = numbers_in(answers.given)
    points = points_of(answers)
    values = set(points.values())
    if answers.share(points.__contains__) >= 0.9 and not separator_of(answers):
        if values <= {0, 1}:
            return "choice", Message("Its answers are 0 or 1.")
        if is_short_scale(values):
            return "rating", Message("Its answers are points on a short numbered scale.")
        if answers.share(re.compile(r"0\d+").fullmatch) >= 0.2:
            return "choice", Message("Its answers are codes that recur.")
    share = answers.share(numbers.__contains__)
    many = len(set(numbers.values())) > MAX_POINTS
    lists = answers.share(lambda answer: answer not in numbers and re.fullmatch(r"\d+([,;|] ?\d+)+", answer))
    bare = answers.share(re.compile(r"[-+\d .,'e]+").fullmatch)  # a few values with a unit are options: "2 nights"
    if not lists and ((share >= 0.7 and many) or (share >= 0.9 and bare >= 0.5)):
        return "number", Message("Its answers are numbers, which are grouped into ranges.")
    return None


def _has_lists(answers: Answers) -> bool:
    """Too few answers to show the options recombining, but some option recurs."""
    lists = split_cells(answers.sample, likeliest_separator(answers))
    items = [item for cell, options in lists.items() for item in options * answers.sample[cell]]
    return len(items) > max(sum(answers.sample.values()), len(set(items)) / 0.8)


def _is_typed(answers: Answers) -> bool:
    """A form spells an option one way. People write "labs" and "Labs", and their "labs, slides" is no multi-select."""
    spellings = Counter(fold(cell[:300]) for cell in answers.sample)
    respelt = answers.share(lambda answer: spellings[answer] > 1 and not NOTHING_TO_SAY.fullmatch(answer))
    return respelt >= 0.25 and len(answers.given) > min(10, answers.total / 2)


def _is_written(header: str, answers: Answers) -> bool:
    """Options recur and people's own words do not. The fewer the answers, the more their look must decide."""
    invited = bool(ASKS_FOR_WORDS.search(header)) and not ASKS_FOR_A_CHOICE.search(header)
    said = {answer: count for answer, count in answers.given.items() if not NOTHING_TO_SAY.fullmatch(answer)}
    if not said:
        return invited or any(answer.startswith(("特に", "nothing")) for answer in answers.given)
    if answers.share(band_of) >= 0.8 and answers.share(lambda answer: len(answer) <= 30) >= 0.9 and not invited:
        return False

    counts = np.sort(list(said.values()))[::-1]
    sizes = np.array([len(answer.encode()) for answer in said])  # a Japanese character says about three letters
    total, once = counts.sum(), np.mean(np.repeat(counts, counts) == 1)
    sentences = np.mean([bool(SENTENCE.fullmatch(answer)) for answer in said]) >= 0.3
    wordy = sentences or sizes.mean() >= 25
    skipped = answers.total < 0.7 * len(answers.codes) or len(said) < len(answers.folded)
    if ASKS_FOR_A_CHOICE.search(header) and total < 30 and len(said) <= 12:
        return False
    if ASKS_FOR_A_CATEGORY.search(header) and not (invited or sentences) and once < 0.8 and sizes.mean() < 40:
        return False
    if invited and once >= (0.25 if wordy or skipped else 0.5):
        return True
    if once >= (0.5 if total >= 30 else 0.65 if wordy else 0.85) and (wordy or total >= 8):
        return True
    if once == 1 and 1 < answers.total < len(answers.codes) / 3 and sizes.mean() >= 12:
        return True
    # In a very large survey even sentences recur, but no list of options is so long and so uneven.
    needed = np.searchsorted(np.cumsum(counts), 0.8 * total) + 1
    if invited and needed >= 12 and once >= 0.05:
        return True
    uneven = sizes.std() > 0.5 * sizes.mean() and (invited or sizes.max() > 150)
    return bool(wordy and (needed > (20 if sentences else 60) or (needed >= 10 and (uneven or sizes.mean() > 120))))
