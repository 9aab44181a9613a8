"""What each survey platform's export looks like. Patterns match whole headers of the first row, folded."""

import re
from collections.abc import Sequence
from dataclasses import dataclass

from surveymix.reading.answers import fold

NEVER = r"(?!)"


@dataclass(frozen=True)
class Layout:
    signature: tuple[str, ...] = ()  # each of these matches some header
    bookkeeping: str = NEVER  # columns that the platform adds
    prefix: str = NEVER  # what stands before a question's wording
    wording_below: bool = False  # the first row holds ids, and the second the wording
    unanswered: str | None = None  # a cell that stands for a blank
    trial: tuple[str, str] = (NEVER, NEVER)  # a column, and its values in previews and tests
    finished: str = NEVER  # a column that is blank in unfinished responses
    key: str = NEVER  # a column that is blank in rows that are not responses
    side_sheet: bool = False  # belongs to another sheet, which has the responses


PLAIN = Layout()
LAYOUTS = {
    "Qualtrics": Layout(
        signature=(r"responseid|v1", r"startdate|v8", r"enddate|v9", r"finished|status|progress|v10"),
        bookkeeping=r"v([1-9]|10)|(start|end|recorded)date|status|progress|finished|response(id|set)|recipient\w+"
        r"|external(data)?reference|location(latitude|longitude|accuracy)|distributionchannel|userlanguage|q_\w+"
        r"|.*_(first click|last click|page submit|click count|browser|version|operating system|resolution)"
        r"|.*_do(_.+)?|sc\d+",
        wording_below=True,
        unanswered="-99",
        trial=(r"status|v7|distributionchannel", r"1|2|(survey )?(preview|test)"),
    ),
    "SurveyMonkey": Layout(
        signature=(r"respondent ?id",), bookkeeping=r"collector ?id|(start|end) ?date|custom data( \d+)?"
    ),
    "Microsoft Forms": Layout(
        signature=(r"id", r"start time|開始時刻", r"completion time|完了時刻"),
        bookkeeping=r"total points|quiz feedback|grade posted time|language|(points|feedback) - .*"
        r"|合計点数|クイズのフィードバック|成績の投稿時刻|言語|(点数|フィードバック) - .*",
    ),
    "Google Forms": Layout(
        signature=(r"timestamp|タイムスタンプ",),
        bookkeeping=r"(total )?score|スコア|合計点数?|.* \[(score|feedback|スコア|フィードバック)\]",
    ),
    "LimeSurvey": Layout(
        signature=(r"id|response id|antwort id|回答id", r"lastpage|last page|letzte seite|最終ページ|submitdate"),
        bookkeeping=r"last ?page|start ?language|seed|token|datestamp|refurl|referrer url|date (started|last action)"
        r"|(total|group|question) time.*|interviewtime|\w+time|letzte seite|start-sprache|zufallsgeneratorstartwert"
        r"|最終ページ|開始言語|シード",
        finished=r"submitdate|date submitted|datum abgeschickt|提出日|送信日",
    ),
    "Moodle": Layout(
        signature=(r"response( number)?|回答(no\.?|番号)?", r"submitted on:?|(送信|提出)(日時|完了):?|q\d\d_.*"),
        bookkeeping=r"response( number)?|回答(no\.?|番号)?|institution|department|course|group|complete"
        r"|所属組織|機関|部署|コース|グループ|完了",
        key=r"response( number)?|回答(no\.?|番号)?",
    ),
    "Canvas": Layout(
        signature=(r"\d{3,}: .*", r"n correct|submitted|attempt"),
        bookkeeping=r"section(_sis)?_id|sis_id|submitted|attempt|n (in)?correct|score|\d+(\.\d+)?",
        prefix=r"\d{3,}: ",
    ),
    "KoboToolbox repeat group": Layout(signature=(r"_parent_index",), bookkeeping=r"_.*", side_sheet=True),
    "KoboToolbox": Layout(
        signature=(r"_uuid|_submission_time",), bookkeeping=r"_.*|start|end|today|deviceid|meta/.*|audit(_url)?"
    ),
    "REDCap": Layout(
        signature=(r"\w+_complete|complete\?|redcap_\w+",),
        bookkeeping=r"\w+_(complete|timestamp)|complete\?|redcap_\w+|event name|survey identifier",
    ),
}


def layout_of(headers: Sequence[str]) -> Layout:
    folded = [fold(header) for header in headers]
    for layout in LAYOUTS.values():
        if all(any(map(re.compile(pattern).fullmatch, folded)) for pattern in layout.signature):
            return layout
    return PLAIN


def columns_matching(pattern: str, headers: Sequence[str]) -> list[int]:
    return [column for column, header in enumerate(headers) if re.fullmatch(pattern, fold(header))]
