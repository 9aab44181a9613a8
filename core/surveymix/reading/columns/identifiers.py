"""Columns that tell who answered, when or from where. They stay out of the analysis."""

import re
from collections import Counter
from collections.abc import Callable
from dataclasses import dataclass

import numpy as np

from surveymix.language import Message
from surveymix.reading.answers import Answers, fold
from surveymix.reading.columns.people import are_people
from surveymix.reading.columns.scales import MAX_POINTS, worded_scale
from surveymix.reading.columns.titles import names_a_unit
from surveymix.reading.files.layouts import NEVER

MOST = 0.7
MONTH = r"(jan|feb|mar|apr|may|jun|jul|aug|sep|oct|nov|dec)[a-z]*\.?"
DATE = (
    r"(\d{4}[-/.]\d\d?[-/.]\d\d?|\d\d?[-/.]\d\d?[-/.]\d{2,4}|((令和|平成)?\d{1,4}年 ?)?\d\d?月 ?\d\d?日"
    rf"|(\w+, )?(\d\d?[- ]{MONTH}([- ]\d{{2,4}})?|{MONTH}[- ]\d\d?(,? \d{{4}})?))( ?\(\w+\))?"
)
CLOCK = r"(午[前後] ?)?\d\d?[:時]\d\d"
IS_DATE = re.compile(DATE).fullmatch
IS_MOMENT = re.compile(rf"{DATE},?[ t]*{CLOCK}.{{0,24}}|{CLOCK}:\d\d.{{0,12}}|4\d{{4}}\.\d{{4,}}").fullmatch
IS_ROUND_TIME = re.compile(rf".* 00:00:00|{CLOCK}:00\D{{0,12}}").fullmatch  # a date, or an answer such as 7:30:00 AM
IS_CODE = re.compile(
    r"(?=(\D*\d){3})(?=.*[a-z])[a-z\d_-]{4,}|r_[a-z\d]{12,}|\d+-\d{3,}(-\d+)*|0\d{2,}"
    r"|[a-z][a-z._]{2,}\d+|(\d年)?\w組 ?\d+番"  # a login, or a pupil's place on the class list
).fullmatch
IS_RANGE = re.compile(r"\d*[09]-\d*[09]|\d{1,6}[a-z]+").fullmatch
PERSON = "(trainee|trainer|employee|staff|pupil|student|candidate|learner|attendee|participant|parent|child)"
FEW_OPTIONS, MOST_OPTIONS = 15, 500
WIDEST_REGION = 2  # degrees


def _matches(pattern: str) -> Callable[[Answers], bool]:
    """Return a test that most answers match, or most distinct ones: many write the same "no thanks"."""
    test = re.compile(pattern).fullmatch

    def matches(answers: Answers) -> bool:
        found = [count for answer, count in answers.given.items() if test(answer)]
        return sum(found) >= MOST * max(sum(answers.given.values()), 1) or len(found) > max(1, len(answers.given) / 2)

    return matches


def _mostly_distinct(answers: Answers, share: float = 0.8) -> bool:
    return answers.total >= 4 and len(answers.counts) >= share * answers.total


def _are_times(answers: Answers) -> bool:
    """Return whether the answers are timestamps or many dates. A few dates may be the session attended."""
    moments = answers.share(lambda answer: IS_MOMENT(answer) and not IS_ROUND_TIME(answer))
    days = answers.share(re.compile(rf"{DATE}|4[4-7]\d{{3}}$").match)  # or a spreadsheet's numbers for recent days
    return moments >= MOST or (len(answers.given) > 8 and days >= 0.9)


def _are_ids(answers: Answers) -> bool:
    if len(answers.counts) > MAX_POINTS and answers.share(str.isdecimal) == 1:
        counted = np.array([int(cell[:15]) if cell.isdecimal() else -1 for cell in answers.cells])[answers.codes]
        if "1" in answers.counts and np.mean(np.diff(counted) == 1) >= 0.85:  # a row counter, which may start again
            return True
    if not _mostly_distinct(answers) and len(answers.counts) <= MOST_OPTIONS:
        return False
    if answers.share(lambda answer: IS_CODE(answer) and not IS_RANGE(answer)) >= MOST:
        return True
    if answers.share(str.isdecimal) < 0.9:
        return False
    numbers = [int(answer) for answer in answers.given if answer.isdecimal()]
    unique = len(answers.counts) >= 0.98 * answers.total
    serial = unique and answers.total > 7 and max(numbers) - min(numbers) < 1.25 * answers.total
    # Amounts are round, or differ in length. A few slips are usual in typed staff and phone numbers.
    [(digits, alike)] = Counter(map(len, answers.given)).most_common(1)
    long = digits >= 5 and alike >= (1 if digits == 5 else 0.8) * len(answers.given)
    return serial or (long and answers.share(lambda answer: answer.endswith("00")) < 0.3)


def _are_coordinates(answers: Answers) -> bool:
    """Return whether the answers are pairs of precise degrees, or single ones closer than any BMI would be."""
    degrees = r"-?1?\d?\d\.(?!\d?(333|666))\d{4,}"
    if _matches(rf"\(?{degrees}[, ]+{degrees}[\d .)-]*")(answers):
        return True
    if not _matches(degrees)(answers):
        return False
    sizes = sorted(abs(float(answer)) for answer in answers.given if re.fullmatch(degrees, answer))
    low, high = sizes[len(sizes) // 10], sizes[-1 - len(sizes) // 10]
    return low > 10 and high - low < WIDEST_REGION


def _are_postcodes(answers: Answers) -> bool:
    """Return whether the answers are postcodes. Unlike those, amounts are round or differ in length."""
    if _matches(r"[a-z]{1,2}\d[a-z\d]? \d[a-z]{2}|[a-z]\d[a-z] ?\d[a-z]\d|\d{5}-\d{3,4}")(answers):
        return True
    is_varied = len(answers.given) > FEW_OPTIONS or any(answer.startswith("0") for answer in answers.given)
    is_round = answers.share(lambda answer: answer.endswith("00")) >= 0.3
    return is_varied and not is_round and answers.share(re.compile(r"\d{5}").fullmatch) >= 0.95


@dataclass(frozen=True)
class Identifier:
    reason: Message
    header: str  # a pattern for the whole header, without its polite wrapping
    content: Callable[[Answers], bool] | None
    mention: str = NEVER  # enough anywhere in the header, where the answers are short and differ


EMAILS = Identifier(
    Message("It holds e-mail addresses."),
    r"(\w+ )?e-?mail([ -]?add?resse?)?|correo( electrónico)?|(电子)?邮箱|(連絡先|大学の?)?e?-?メール(アドレス)?",
    _matches(r"(.{0,40}[ <])?[^@ ]+@[^@ ]+\.\w+>?"),
    r"e-?mail address|your e-?mail|メールアドレス",
)
NAMES = Identifier(
    Message("It holds people's names."),
    r"((full|first|last|given|family|middle|nick|sur|user|student'?s?|respondent|participant|recipient) ?){0,2}name"
    rf"|{PERSON}('?s)? name|name of (the |your )?{PERSON}"
    r"|[fl]name|initials|vorname|nachname|nombres?( completo| y apellidos?)?|apellidos?|(pré)?nom|이름|성명"
    r"|(回答者|学生|生徒|受講者|保護者|担当者|記入者)の?(氏?名|名前)|記入者|氏 ?名|名前|なまえ|姓|名|姓名"
    r"|イニシャル|フルネーム|ふりがな|フリガナ|ニックネーム|ユーザー?名",
    None,  # see are_people
    r"\b(your|full|first|last|student|and|&) name\b|^name (and|&|/)"
    r"|氏名|姓名|お名前|あなたの名前|[と・/]名前|^名前[と・/ ]",
)
IDS = Identifier(
    Message("It holds ids or serial numbers."),
    r"(\w+ )?(id|uuid)|id \w+|(respondent|response|student|user|record|participant|worker|net)id"
    r"|participant|respondent|#|no|index|unnamed: 0"
    r"|(student|respondent|response|serial|roll|matriculation|employee|staff|payroll|badge|registration|candidate|id)"
    r" (number|no|#)"
    r"|(学籍|学生証?|出席|整理|受付|回答者?|通し|社員|職員|受験|会員|管理|ユーザー?)?(番号|id|no)|連番"
    r"|matrikelnummer|matrícula|[学序编]号|학번",
    _are_ids,
    r"student (id|number|no\b)|(学籍|学生|出席)番号",
)
IDENTIFIERS = (
    EMAILS,
    Identifier(
        Message("It holds dates or times, not answers."),
        r"(\w+ )?time ?stamp|(start|end|completion|submission|submit|last modified|recorded) ?(time|date)|date|birthday"
        r"|date (submitted|of birth)|(submitted|created|updated)( on| at)?|タイムスタンプ|生年月日|日付|日時"
        r"|(開始|完了|終了|最終変更|回答|提出|送信|記入|登録)(時刻|日時|日)"
        r"|duration \(in seconds\)|time taken|(response|interview) (time|duration)|回答(所要)?時間|所用时间",
        _are_times,
    ),
    Identifier(
        Message("It holds network or web addresses."),
        r"ip ?(addr(ess)?|アドレス)?|user ?agent",
        _matches(
            r"(\d{1,3}\.){3}[\d*]{1,3}( ?\(.*\))?|([\da-f]{0,4}:){3,7}[\da-f]{0,4}|https?://\S+|@[\w.]+|mozilla/\d.*"
        ),
    ),
    Identifier(
        Message("It holds map coordinates."),
        r"(.* |location|gps)?(latitude?|longitude?|lat|lon|lng)|gps( \w+)?|(\w+ )?coord(inate)?s?( [xy])?"
        r"|(breiten|längen)grad|.{0,6}(緯度|経度|纬度|经度)|位置情報",
        _are_coordinates,
    ),
    Identifier(
        Message("It holds telephone numbers."),
        r"((tele|mobile |cell ?)?phone|mobile|tel)( number| no)?|(携帯)?電話(番号)?|携帯番号|連絡先",
        _matches(r"(?=(\D*\d){9})(\+\d[\d ().-]+|\(?\d{2,5}\)?[ .-]\d{2,4}[ .-]\d{4}|0\d{9,10})"),
        r"phone number|電話番号",
    ),
    Identifier(
        Message("It holds postal addresses."),
        r"((home|street|postal|mailing) )?address( line)?( ?\d)?|(現|自宅)?住所",
        _matches(
            r"\d+[a-z]?,? (\S+ ){1,4}(st(reet)?|ave(nue)?|r(oa)?d|blvd|boulevard|lane|ln|dr(ive)?|way|court|ct|place)"
            r"(\.?(,.{0,60}| (apt|suite|unit|[nsew]{1,2}\b).{0,50})?)|〒? ?\d{3}-\d{4}( ?\D.{0,60})?"
            r"|[^。、]{1,12}[市区町村郡][^。、]{0,16}\d+(丁目|番地?|-\d+)[^。、]{0,30}"
        ),
        r"your (\w+ )?address|住所",
    ),
    Identifier(
        Message("It holds postcodes."),
        r"(.* )?((zip|post(al)?|pin) ?code|postleitzahl|plz|cep|c[oó]digo postal|code postal|postnummer)([ /].*)?"
        r"|(\w+ )?zip|.*(郵便番号|邮编|邮政编码|우편번호).*|〒",
        _are_postcodes,
    ),
    NAMES,
    IDS,
)
POLITE = re.compile(
    r"^(q?\d+[.):、] ?|(問|q)\d+[.:]? ?)?(please )?(what is |what's |(enter|write|type|give|provide) )?"
    r"(your |あなたの|[您你]的)?[おご]?"
    r"|( ?\((?!in seconds)[^()]*\))?(を(入力|記入|ご記入|お書き|教え|書い).*|は(何ですか)?)?[ .:?*。]*$"
)


def identify(header: str, answers: Answers) -> Identifier | None:
    """Return the kind of identifier that a column holds, by its header or else by its content; None for a question."""
    header = fold(re.sub("(?<=[a-z])ID$", " id", header[:200])).replace("_", " ").strip()
    names = [POLITE.sub("", wording.strip()) for wording in _wordings(header)]
    personal = len(answers.counts) > 0.6 * answers.total and answers.share(lambda answer: len(answer) <= 40) >= MOST
    for kind in IDENTIFIERS:
        if any(re.fullmatch(kind.header, name) for name in names) or (personal and re.search(kind.mention, header)):
            is_group = kind is IDS and names_a_unit(header) and not _mostly_distinct(answers)
            return None if is_group or _is_rated(answers) or (kind is not NAMES and _is_picked(answers)) else kind
    kinds = IDENTIFIERS if _mostly_distinct(answers) or not names_a_unit(header) else ()  # a faculty's course codes
    if found := next((kind for kind in kinds if kind.content and kind.content(answers)), None):
        return found
    return NAMES if not _is_rated(answers) and are_people(header, answers) else None


def _wordings(header: str) -> list[str]:
    """Return a header's wording without any heading, as in "About you [Name]", and in each of its two languages."""
    wordings = [re.sub(r".+ \[(.+)\]$", r"\1", header)]
    if both := re.fullmatch(r"(.+?) ?\((.+)\)[ *:]*|(.+) [/|] (.+)|([^ -~][^a-z]+)[ /]([ -~]+)", header):
        first, second = filter(None, both.groups())
        # In "Hours of use (phone)" the bracket is no translation.
        wordings += [first, second] if both[3] or first.isascii() != second.isascii() or " " in second else []
    return wordings


def _is_picked(answers: Answers) -> bool:
    """Return whether the answers are a few words that recur, such as iPhone and Android under "Phone"."""
    few = 1 < len(answers.counts) <= min(FEW_OPTIONS, answers.total / 3)
    return few and not answers.share(re.compile(r"[\d@]").search)


def _is_rated(answers: Answers) -> bool:
    """Return whether the answers are ratings, as in a grid's row headed "Email"."""
    on_points = answers.share(re.compile(r"\d|10").fullmatch) == 1 and answers.total > 2 * len(answers.counts)
    return on_points or bool(worded_scale(answers))
