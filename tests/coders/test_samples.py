import numpy as np
import pytest
from sklearn.metrics import cohen_kappa_score, precision_score, recall_score

from surveymix.coders.scores import corrected_count
from visiting import Visit


@pytest.mark.parametrize(
    ("size", "n", "share", "recall", "false_alarms"),
    [(150, 50, 0.2, 0.6, 0.08), (150, 20, 0.05, 0.5, 0.02), (60, 50, 0.4, 0.9, 0.1), (1500, 100, 0.1, 0.3, 0.01)],
)
def test_the_intervals_cover_the_true_count(size, n, share, recall, false_alarms):
    rng, covered, errors = np.random.default_rng(0), [], []
    for _ in range(300):
        says = rng.random(size) < share
        counted = rng.random(size) < np.where(says, recall, false_alarms)
        strata = [(own.sum(), own[:n].sum(), (own & says)[:n].sum()) for own in (counted, ~counted)]
        estimate, low, high = corrected_count(*strata)
        covered.append(low <= says.sum() <= high)
        errors.append((estimate - says.sum()) / size)
    assert np.mean(covered) >= 0.92 and abs(np.mean(errors)) < 0.01


def test_the_interval_closes_once_everyone_is_read():
    assert corrected_count((30, 30, 21), (70, 70, 9)) == (30, 30, 30)


def test_a_sample_is_scored_against_the_coding_before_it_and_then_enters_it(review, truth):
    theme = review.themes.themes[0]
    drawn = review.with_sample(30, [theme.name])
    rows, says = list(drawn.sample.rows), truth["homework"] ^ truth["slow"]
    started = drawn.sampled({rows[0]: [theme.name]})
    assert started.themes.mentions.equals(review.themes.mentions) and not started.method()
    done = started.one_back().sampled({row: [theme.name] * int(says[row]) for row in rows})
    before = review.themes.mentions[theme.name][rows]
    expected = [score(says[rows], before) for score in (precision_score, recall_score, cohen_kappa_score)]
    assert done.scores().loc[theme.id, ["precision", "recall", "kappa"]].tolist() == pytest.approx(expected)
    assert expected[2] < 1 and f"precision {expected[0]:.2f}" in done.method()
    assert done.themes.mentions[theme.name][rows].tolist() == says[rows].tolist()


def test_easy_random_answers_do_not_settle_a_count(review):
    theme = review.themes.themes[0]
    drawn, counted = review.with_sample(15, [theme.name]), review.themes.mentions[theme.name]
    done = drawn.sampled({row: [theme.name] * int(counted[row]) for row in drawn.sample.rows})
    assert not done.themes.theme(theme.id).is_checked


def test_the_page_names_each_sampled_theme_in_full_and_marks_undefined_scores(review):
    drawn = review.with_sample(10)
    done = drawn.sampled({row: [] for row in drawn.sample.rows})
    cells = Visit(done.study, "themes").app.table[0].value.map(lambda cell: cell.replace("\\", ""))
    assert cells["Theme"].tolist() == done.scores()["theme"].tolist()
    assert set(cells["Recall"]) == {"–"} and "Cite the corrected share" in done.method()
