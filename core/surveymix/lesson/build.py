"""The whole lesson at once, so that the browser can play it without asking for more."""

from dataclasses import replace

import numpy as np

from surveymix.features.records import Features
from surveymix.lesson import runs
from surveymix.lesson.cast import MOST_STATES, cast_of
from surveymix.lesson.people import excerpt_of, follow
from surveymix.lesson.records import Frame, Lesson, Setup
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
    cast = cast_of(features, known, gate)
    counts = cast.counts(setup.choice_weight)
    groups = runs.groups_for_seeding(cast, setup.n_states)
    # Neither λ nor the seed changes these groups, so the corners stay put when the lecturer moves either.
    anchor = one_hot(cast.truth, len(cast.classes)) if cast.classes else groups

    best, rival = runs.best_and_rival(counts, setup, part(progress, 0, 3))
    best = runs.aligned(counts, best, anchor)
    run = runs.filmed(cast, EM.from_components(counts, best))
    end = run[-1].memberships

    seeded = seeded_run(counts, runs.seeds_of(groups)).components
    reference = end
    others: list[list[Frame]] = []
    for start, beta in [(rival, 1), (seeded, 1), (rival, setup.beta)]:
        progress((len(others) + 2) / 6)
        others.append(runs.filmed(cast, EM.from_components(counts, runs.aligned(counts, start, reference, beta), beta)))
        reference = end + others[0][-1].memberships  # the next two are shown beside the rival

    sweep = []
    for weight in WEIGHTS if cast.has_both else []:
        progress((5 + weight) / 6)
        sweep.append(cast.frame(runs.settled(cast.counts(weight), setup, end)))

    excerpt = excerpt_of(survey, features, cast, run[-1], gate)
    return Lesson(
        setup=setup,
        size=cast.blocks.size,
        survey_size=int(features.usable.sum()),
        choice_total=float(cast.blocks.choices.sum()),
        word_total=float(cast.blocks.words.sum()),
        classes=told_apart(short_labels(gate.labels(cast.classes), GROUP_NAME_WIDTH)),
        truth=cast.truth,
        excerpt=excerpt,
        followed=follow(cast, EM.from_components(counts, best), excerpt.rows[0], run[-1].marks[0]),
        steps=runs.FRAME_STEPS,
        run=run,
        rival=others[0],
        seeded=others[1],
        tempered=others[2],
        seeded_by_truth=len(cast.classes) == setup.n_states,
        weights=WEIGHTS,
        sweep=sweep,
        merging=runs.merging(cast, runs.settled(counts, replace(setup, n_states=MOST_STATES), anchor)),
    )
