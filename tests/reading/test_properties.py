"""What holds for any table and any bytes."""

import contextlib
import csv
import random

from hypothesis import given, settings
from hypothesis import strategies as st

from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.reading.columns.roles import with_roles
from surveymix.reading.files.opening import open_source
from surveymix.reading.question import ROLES
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

seeded = settings(derandomize=True, max_examples=120, deadline=None, database=None)
TRICKY = [
    "",
    "007",
    "NA",
    "1,2",
    "1,5",
    "a;b",
    '"',
    "a\nb",
    "\t",
    "|",
    "=1",
    "○",
    "1e9",
    "²",
    "-99",
    "Agree",
    "3-5",
    ";",
]
texts = st.sampled_from(TRICKY) | st.text(
    st.characters(exclude_categories=["Cs", "Cc", "Cn"], exclude_characters="<"), max_size=8
)


@st.composite
def tables(draw):
    width = draw(st.integers(1, 5))
    header = [f"Q{column} {draw(texts)}?" for column in range(width)]
    row = st.lists(texts, min_size=width, max_size=width).filter(lambda cells: "".join(cells).strip())
    return [header, *draw(st.lists(row, min_size=2, max_size=8))]


def coding(survey):
    fixed = [question for question in survey.questions if question.role not in {"text", "ignore"}]
    return {question.title: code_question(survey, question).options for question in fixed}


@seeded
@given(tables(), st.sampled_from([",", ";", "\t", "xlsx"]), st.sampled_from(["utf-8", "utf-8-sig", "utf-16"]))
def test_any_table_reads_back_the_same(files, rows, form, encoding):
    if form == "xlsx":
        source = files.xlsx(rows)
    else:  # nothing tells one column of "a;b" from two, unless it is quoted
        source = files.csv(
            rows, encoding, delimiter=form, quoting=csv.QUOTE_ALL if len(rows[0]) == 1 else csv.QUOTE_MINIMAL
        )
    table = read_survey(source).table
    assert [list(table), *table.to_numpy().tolist()] == rows


@seeded
@given(tables(), st.sampled_from(ROLES))
def test_any_column_takes_any_role_or_refuses_it(files, rows, role):
    survey = read_survey(files.csv(rows, quoting=csv.QUOTE_ALL))
    with contextlib.suppress(SurveyError):
        survey = with_roles(survey, dict.fromkeys(survey.table, role))
    assert all(len(set(options)) == len(options) for options in coding(survey).values())


@seeded
@given(st.binary(max_size=200) | st.text('ab1,;"\t\r\n\0 －', max_size=60).map(str.encode))
def test_any_bytes_give_a_survey_or_a_refusal(content):
    with contextlib.suppress(SurveyError):
        assert open_source(Source("any", content)).header_row >= 1
        assert len(read_survey(Source("any", content))) >= 2


@seeded
@given(st.randoms(use_true_random=False))
def test_a_damaged_workbook_gives_a_survey_or_a_refusal(files, draw):
    def damage(members):
        name = draw.choice(sorted(members))
        cut = draw.randrange(len(members[name]))
        return members | {name: members[name][:cut] + draw.choice('<>"9A') + members[name][cut + draw.randrange(9) :]}

    with contextlib.suppress(SurveyError):
        assert len(read_survey(files.rewritten(files.xlsx([["A", "B"], [1, "x"], [2, "y"]]), damage))) >= 2


def test_order_and_format_leave_no_trace(files):
    draw = random.Random(0)
    pools = {
        "Faculty": ["Law", "law", "Arts", "Music"],
        "Clear?": ["Agree", "Disagree", "Neutral", "Don't know"],
        "Tools": ["Git;R", "R", "C;Git", "C"],
        "Hours": [str(n / 2) for n in range(24)],
        "Used [Book]": ["1", "0"],
        "Used [Video]": ["0", "1", "1", "0"],
    }
    rows = [{header: pool[n % len(pool)] for header, pool in pools.items()} for n in range(24)]
    results = []
    for write in (files.csv, files.xlsx, files.ods, lambda table: files.csv(table, "utf-16", delimiter="\t")):
        headers = draw.sample(list(pools), len(pools))
        survey = read_survey(write([headers, *([row[h] for h in headers] for row in draw.sample(rows, len(rows)))]))
        results.append((survey.roles, coding(survey)))
    assert all(result == results[0] for result in results)
