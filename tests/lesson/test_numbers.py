"""The lesson's numbers are those of real EM."""

from itertools import pairwise

import numpy as np
import pandas as pd
import pytest

from surveymix.errors import SurveyError
from surveymix.features.build import build_features
from surveymix.features.choices import known_classes
from surveymix.lesson import runs, sample
from surveymix.lesson.build import build_lesson
from surveymix.lesson.records import Setup
from surveymix.models.em import EM
from surveymix.privacy.choices import Masking
from surveymix.privacy.gate import gate_of
from surveymix.reading.read import read_survey
from surveymix.reading.survey import Source

TOPICS = ["proof theorem algebra geometry", "violin piano melody concert", "tennis football stadium medal"]
ROLES = {"Group": "profile", "Room": "choice", "Day": "choice", "Comment": "text"}


def answers(size=45):
    """Three groups, each of which gives its own answer seven times in ten."""
    rng = np.random.default_rng(0)

    def leaning(group):
        return group if rng.random() < 0.7 else rng.integers(3)

    rows = [
        (
            "XYZ"[group],
            ["Library", "Studio", "Gym"][leaning(group)],
            ["Monday", "Friday", "Sunday"][leaning(group)],
            " and ".join(rng.choice(TOPICS[leaning(group)].split()) for _ in range(5)),
        )
        for group in np.arange(size) % 3
    ]
    return pd.DataFrame(rows, columns=list(ROLES))


def read(table):
    roles = {column: role for column, role in ROLES.items() if column in table}
    return read_survey(Source("answers.csv", table.to_csv(index=False).encode()), roles)


def lesson_of(table, masked=(), **setup):
    survey = read(table)
    known = known_classes(survey, "Group") if "Group" in table else None
    return build_lesson(survey, build_features(survey), known, Setup(**setup), Masking(masked))


@pytest.fixture(scope="module")
def lesson():
    return lesson_of(answers())


def test_every_frame_is_a_step_of_the_papers_equations():
    survey = read(answers())
    people = sample.draw_sample(build_features(survey), None, gate_of(survey))
    counts = people.counts(0.3)
    start = runs.random_starts(counts, 3, seed=0, count=1)[0]
    frames = dict(zip(runs.FRAME_STEPS, runs.frames_of(people, EM.from_components(counts, start)), strict=True))

    dense, components, memberships = counts.toarray(), start.astype(float), np.full((counts.shape[0], 3), 1 / 3)
    for step in range(33):
        if step in frames:
            assert frames[step].memberships == pytest.approx(memberships, abs=1e-3)
        joint = memberships[:, :, None] * components
        shared = dense[:, None] * joint / joint.sum(axis=1, keepdims=True)
        memberships = shared.sum(axis=2) / dense.sum(axis=1, keepdims=True)
        components = shared.sum(axis=0) / shared.sum(axis=(0, 2))[:, None]
    assert {*range(9), 1024, 4096} <= frames.keys()


def test_plain_runs_climb_from_the_middle(lesson):
    for run in (lesson.run, lesson.rival, lesson.seeded):
        assert set(run[0].labels) == {-1}
        assert all(after.likelihood > before.likelihood - 1e-2 for before, after in pairwise(run))
    assert lesson.run[-1].likelihood >= lesson.rival[-1].likelihood - 1e-2


def test_the_worked_steps_add_up_and_are_the_steps_of_the_animation(lesson):
    followed = lesson.followed
    assert followed.row == lesson.excerpt.rows[0]
    for number, step in enumerate(followed.steps, start=1):
        products = step.before * step.components
        assert step.posteriors == pytest.approx(products / products.sum(axis=1, keepdims=True))
        assert step.after == pytest.approx(step.gathered / followed.total, abs=1e-5)
        assert step.new_component == pytest.approx(step.term_gathered / step.state_gathered, rel=1e-4)
        assert step.after == pytest.approx(lesson.run[lesson.steps.index(number)].memberships[followed.row])


def test_the_excerpts_matrices_are_its_answers(lesson):
    excerpt = lesson.excerpt
    for given, choices, words in zip(excerpt.answers, excerpt.choices, excerpt.words, strict=True):
        answer_to = dict(zip(excerpt.questions, given, strict=True))
        assert choices.tolist() == [answer_to[question] == option for question, option in excerpt.options]
        assert words.tolist() == [answer_to["Comment"].split().count(term) for term in excerpt.terms]
    assert set(lesson.run[-1].labels[excerpt.rows]) == {0, 1, 2}


@pytest.mark.parametrize("setup", [{}, {"seed": 5}, {"choice_weight": 0.3}])
def test_each_group_keeps_its_corner_whatever_the_run(setup):
    lesson = lesson_of(answers(), **setup)
    for frame in (lesson.run[-1], lesson.seeded[-1], lesson.tempered[-1], lesson.sweep[5]):
        assert np.mean(frame.labels != lesson.truth) == pytest.approx(frame.error)
    for key_terms, topic in zip(lesson.seeded[-1].key_terms, TOPICS, strict=True):
        assert key_terms.words[0][0] in topic


def test_the_rival_ends_on_a_lower_summit_when_there_is_one():
    lesson = lesson_of(answers(), n_states=5)
    assert lesson.rival[-1].likelihood < lesson.run[-1].likelihood - 1
    assert np.any(lesson.rival[-1].labels != lesson.run[-1].labels)


def test_the_tempered_run_leaves_the_rivals_start_by_another_path(lesson):
    assert lesson.tempered[0].likelihood == pytest.approx(lesson.rival[0].likelihood)
    assert lesson.tempered[2].likelihood < lesson.rival[2].likelihood


def test_a_merge_moves_only_the_members_of_the_joined_cluster(lesson):
    frames = lesson.merging.frames
    assert [len(frame.states) for frame in frames] == [6, 5, 4, 3, 2]
    for merge, (before, after) in zip(lesson.merging.merges, pairwise(frames), strict=True):
        assert np.array_equal(before.labels != after.labels, before.labels == merge.joined)
        assert after.memberships.sum(axis=1) == pytest.approx(1, abs=1e-4)


@pytest.mark.parametrize("dropped", [["Comment"], ["Room", "Day"]])
@pytest.mark.parametrize("choice_weight", [0.0, 1.0])
def test_a_survey_of_one_block_gives_a_lesson_at_any_weight(dropped, choice_weight):
    lesson = lesson_of(answers().drop(columns=dropped), choice_weight=choice_weight)
    assert lesson.sweep == []
    assert set(lesson.run[-1].labels) == {0, 1, 2}


def test_whoever_wrote_nothing_has_no_corner_when_only_text_counts():
    table = answers()
    table.loc[:4, "Comment"] = ""
    unplaced = [np.count_nonzero(frame.labels < 0) for frame in lesson_of(table).sweep]
    assert unplaced == [5] + [0] * 10


def test_a_large_survey_with_no_known_groups_is_sampled(monkeypatch):
    monkeypatch.setattr(sample, "MOST_RESPONSES", 30)
    lesson = lesson_of(answers().drop(columns="Group"), n_states=2)
    assert (lesson.size, lesson.survey_size, lesson.run[-1].error, lesson.seeded_by_truth) == (30, 45, None, False)


def test_a_masked_word_is_shown_nowhere(lesson):
    assert "violin" in repr(lesson)
    assert "violin" not in repr(lesson_of(answers(), masked=("violin",)))


@pytest.mark.parametrize(
    ("table", "remedy"),
    [(answers(4), "choose an example"), (answers().assign(Group=np.arange(45) % 9), "Choose another column")],
)
def test_a_survey_that_cannot_be_shown_is_refused(table, remedy):
    with pytest.raises(SurveyError, match=remedy):
        lesson_of(table)
