"""The Check page."""

import pytest

from benchmarks.simulations import grouped
from surveymix.study.study import Study
from visiting import Visit


@pytest.mark.parametrize("has_text", [True, False])
def test_error_against_lambda_is_drawn_only_with_both_choices_and_text(read_table, has_text):
    table, groups = grouped(2, seed=0, respondents=60)
    table = table.assign(Kind=groups) if has_text else table.assign(Kind=groups).drop(columns="Comments")
    visit = Visit(Study(read_table(table)).decide(known_column="Kind"), "check")
    headings = [heading.value for heading in visit.app.subheader]
    assert "Error against K" in headings
    assert ("Error against λ" in headings) == has_text


def test_the_gap_is_shown_beside_what_it_must_reach(read_table):
    visit = Visit(Study(read_table(grouped(2, seed=0, respondents=60)[0])), "check")
    (gap,) = [metric for metric in visit.app.metric if metric.label.startswith("Gap")]
    assert float(gap.value) > 2
    assert any("clear groups need" in caption.value for caption in visit.app.caption)
