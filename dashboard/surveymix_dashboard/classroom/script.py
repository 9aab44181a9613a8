"""What the lesson says: the scenes in order, and the words inside them. assets/scenes.js draws each by its name."""

from dataclasses import dataclass

import numpy as np

from example_surveys import EXAMPLES
from surveymix.language import _
from surveymix.lesson.records import Lesson
from surveymix.lesson.runs import SEEDS_A_GROUP, STARTS


@dataclass(frozen=True)
class Scene:
    name: str
    short: str  # in the menu
    title: str
    lead: str  # at most two lines of the slide


def script(lesson: Lesson) -> list[Scene]:
    """Return the scenes for which the lesson has numbers."""
    needs = {
        "answers": lesson.excerpt,
        "matrices": lesson.excerpt,
        "expectation": lesson.followed,
        "maximisation": lesson.followed,
        "truth": lesson.classes,
        "weight": lesson.sweep,
    }
    return [scene for scene in _scenes(lesson) if needs.get(scene.name, True)]


def _scenes(lesson: Lesson) -> list[Scene]:
    return [
        Scene(
            "answers",
            _("The survey"),
            _("Who answered alike?"),
            _(
                "Here are a few of the {count} responses, to a few of the questions. Could you sort these people "
                "into groups? EM is told nothing but the answers, and how many groups to look for.",
                count=lesson.size,
            ),
        ),
        Scene(
            "matrices",
            _("G, H and λ"),
            _("Answers become two tables of counts"),
            _(
                "G has a 1 for each ticked box, and H counts each word; only a few rows are shown. EM sees λG on top "
                "of (1 − λ)H, so λ sets how much the choices count against the text."
            ),
        ),
        Scene(
            "run",
            _("EM at work"),
            _("EM finds the groups"),
            _(
                "Each point is a respondent d, and each corner a hidden group, or state, z. P(z|d) is how hard that "
                "corner pulls the point. The bar under a word is the state's share of that word."
            ),
        ),
        Scene(
            "expectation",
            _("The E-step"),
            _("E-step: which state gave each answer?"),
            _(
                "Follow respondent A. Each of their words and choices is shared among the states: by how far A "
                "belongs to the state, times how much the state uses that term. The formula works out the boxed cell."
            ),
        ),
        Scene(
            "maximisation",
            _("The M-step"),
            _("M-step: count again with those shares"),
            _(
                "Adding up A's shares gives A's new place; a is the term's count times λ or 1 − λ. Adding up "
                "everyone's shares of a term gives its new P(t|z), here for the first term and state 1."
            ),
        ),
        Scene(
            "truth",
            _("The true groups"),
            _("Was it right?"),
            _(
                "Shapes now show the true groups, which EM never saw. The error is the share of people in the "
                "wrong corner, when each group is matched with one corner."
            ),
        ),
        Scene("starts", _("Two starts"), _("Does the start matter?"), _about_starts(lesson)),
        Scene("seeded", _("A seeded start"), _("Give EM a hint"), _about_seeds(lesson)),
        Scene(
            "tempered",
            _("Tempering"),
            _("Plain EM against tempered EM"),
            _(
                "Both runs have the same start. Tempering raises the E-step's terms to the power β, which keeps "
                "the shares soft and can carry a run past a poor summit. It climbs a softened L, so L itself may dip."
            ),
        ),
        Scene("weight", _("Along λ"), _("How much should the choices count?"), _about_weights(lesson)),
        Scene(
            "merge",
            _("Merging"),
            _("K states merge into S clusters"),
            _(
                "Fit more states than you need, here K = {states}. Then join the two clusters whose P(t|z) are "
                "most alike, again and again, until S are left.",
                states=len(lesson.merging.leaves),
            ),
        ),
        Scene(
            "strip",
            _("Summary"),
            _("From the middle to the corners"),
            _(
                "EM repeats two steps: share each answer among the states, then count again. Its objective never "
                "falls, but the summit that it reaches depends on the start."
            ),
        ),
    ]


def _about_starts(lesson: Lesson) -> str:
    if moved := np.count_nonzero(lesson.run[-1].labels != lesson.rival[-1].labels):
        return _(
            "On the right is the best of {starts} random starts; on the left, the one least like it. EM only climbs, "
            "so each stops on its own summit. Respondents who end in different corners: {moved} of {count}.",
            starts=STARTS,
            moved=moved,
            count=lesson.size,
        )
    return _(
        "Not here: of {starts} random starts, even the one least like the best puts everyone in the same corner. "
        "Raise K, and the starts will part ways.",
        starts=STARTS,
    )


def _about_seeds(lesson: Lesson) -> str:
    if lesson.seeded_by_truth:
        return _(
            "On the right, each state starts from the mean answers of up to {seeds} known members of one true "
            "group, as in the paper. After that, EM runs exactly as on the left.",
            seeds=SEEDS_A_GROUP,
        )
    return _(
        "On the right, each state starts from the mean answers of {seeds} typical respondents, picked by k-means. "
        "After that, EM runs exactly as on the left.",
        seeds=SEEDS_A_GROUP,
    )


def _about_weights(lesson: Lesson) -> str:
    if any(np.any(frame.labels < 0) for frame in lesson.sweep):
        return _(
            "Each frame is a finished tempered fit. At λ = 0 only the words count, and at λ = 1 only the choices. "
            "A grey ring is someone who gave none of those, and so has no corner."
        )
    return _("Each frame is a finished tempered fit. At λ = 0 only the words count, and at λ = 1 only the choices.")


def labels(lesson: Lesson, example: str | None) -> dict[str, str]:
    """The player fills in the {fields} that are left."""
    sample = _("A random {drawn:,} of {total:,} responses are drawn.", drawn=lesson.size, total=lesson.survey_size)
    return {
        "source": str(EXAMPLES[example].title) if example else "",
        "sample": sample if lesson.size < lesson.survey_size else "",
        "line": _("Height means nothing: it only keeps the points apart."),
        "polygon": _("Different mixes can fall on the same spot."),
        "previous": _("Previous scene"),
        "next": _("Next scene"),
        "menu": _("Scene"),
        "back": _("One frame back"),
        "play": _("Play or pause"),
        "forward": _("One frame forward"),
        "scrubber": _("Frame"),
        "reveal": _("True groups"),
        "present": _("Full screen"),
        "save": _("Save as {format}", format="{format}"),
        "simplex": _("Respondents between the states"),
        "tree": _("The order in which the states merge"),
        "step": _("Step {step}", step="{step}"),
        "steps": _("Step"),
        "likelihood": _("Log-likelihood L"),
        "error": _("Error"),
        "text_only": _("0: text only"),
        "choices_only": _("1: choices only"),
        "choice_share": _("In the whole survey, choices weigh {share}", share="{share}"),
        "word_share": _("Words weigh {share}", share="{share}"),
        "term": _("A's word or choice t"),
        "components": _("The state's use of it, P(t|z)"),
        "posteriors": _("Its shares, P(z|t,d)"),
        "before": _("A's place so far, P(z|d)"),
        "other_terms": _("A's other words and choices"),
        "total": _("Sum"),
        "after": _("A's new place, P(z|d)"),
        "corners": _("State →"),
        "corner": _("State {number}", number="{number}"),
        "true_group": _("True group"),
        "start": _("The best random start"),
        "rival": _("One random start"),
        "seeded": _("A seeded start"),
        "plain": _("Plain EM, β = 1"),
        "tempered": _("Tempered EM, β = {beta:g}", beta=lesson.setup.beta),
        "merged": _("Just merged: mean cosine {cosine}", cosine="{cosine}"),
    }
