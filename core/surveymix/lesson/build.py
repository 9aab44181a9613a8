"""The whole lesson at once, so that the browser can play it without asking for more."""

from dataclasses import replace

import numpy as np

from surveymix.features.records import Features
from surveymix.lesson import runs
from surveymix.lesson.people import excerpt_of, follow
from surveymix.lesson.records import Frame, Lesson, Setup
from surveymix.lesson.sample import MOST_STATES, draw_sample
from surveymix.models.em import EM
from surveymix.models.paper import seeded_run
from surveymix.models.weighting import one_hot
from surveymix.privacy.choices import Masking
from surveymix.privacy.gate import gate_of
from surveymix.privacy.small_groups import check_filter, pooled_question
from surveymix.progress import Progress, part, unwatched
from surveymix.reading.answers import told_apart
from surveymix.reading.survey import Survey
from surveymix.wording import short_labels

WEIGHTS = [tenth / 10 for tenth in range(11)]
GROUP_NAME_WIDTH = 42  # three such names fill a line of the legend


def true_groups(survey: Survey, title: str) -> np.ndarray:
    """Each response's answer to a profile question, "" for none, with groups of under five pooled."""
    coded = pooled_question(survey, next(question for question in survey.questions if question.title == title))
    rows, options = coded.chosen.nonzero()
    groups = np.full(len(survey), "", object)
    groups[rows] = np.array(coded.options, object)[options]
    return groups.astype(str)


def build_lesson(
    survey: Survey,
    features: Features,
    known: np.ndarray | None,
    setup: Setup,
    masking: Masking | None = None,
    progress: Progress = unwatched,
) -> Lesson:
    """Run EM on a survey in all the ways that the slides show. All text in the lesson has passed the gate.

    `known` holds each response's true group, "" for none.
    """
    check_filter(survey)
    gate = gate_of(survey, masking)
    sample = draw_sample(features, known, gate)
    counts = sample.counts(setup.choice_weight)
    groups = runs.groups_for_seeding(sample, setup.n_states)
    # Neither λ nor the seed changes these groups, so the corners stay put when the lecturer moves either.
    anchor = one_hot(sample.truth, len(sample.classes)) if sample.classes else groups

    best, rival = runs.best_and_rival(counts, setup, part(progress, 0, 3))
    best = runs.aligned_start(counts, best, anchor)
    run = runs.frames_of(sample, EM.from_components(counts, best))
    end = run[-1].memberships

    seeded = seeded_run(counts, runs.seeds_of(groups)).components
    reference = end
    others: list[list[Frame]] = []
    for start, beta in [(rival, 1), (seeded, 1), (rival, setup.beta)]:
        progress((len(others) + 2) / 6)
        others.append(
            runs.frames_of(sample, EM.from_components(counts, runs.aligned_start(counts, start, reference, beta), beta))
        )
        reference = end + others[0][-1].memberships  # the next two are shown beside the rival

    sweep = []
    for weight in WEIGHTS if sample.has_both else []:
        progress((5 + weight) / 6)
        sweep.append(sample.frame(runs.best_tempered_run(sample.counts(weight), setup, end)))

    excerpt = excerpt_of(survey, features, sample, run[-1], gate)
    return Lesson(
        setup=setup,
        size=sample.blocks.size,
        survey_size=int(features.usable.sum()),
        choice_total=float(sample.blocks.choices.sum()),
        word_total=float(sample.blocks.words.sum()),
        classes=told_apart(short_labels(gate.labels(sample.classes), GROUP_NAME_WIDTH)),
        truth=sample.truth,
        excerpt=excerpt,
        followed=follow(sample, EM.from_components(counts, best), excerpt.rows[0], run[-1].key_terms[0]),
        steps=runs.FRAME_STEPS,
        run=run,
        rival=others[0],
        seeded=others[1],
        tempered=others[2],
        seeded_by_truth=len(sample.classes) == setup.n_states,
        weights=WEIGHTS,
        sweep=sweep,
        merging=runs.merging(sample, runs.best_tempered_run(counts, replace(setup, n_states=MOST_STATES), anchor)),
    )
