"""The records of a lesson. They hold no message, so one lesson serves both languages."""

from dataclasses import dataclass

import numpy as np

# A word, or a choice as its question and its option.
Term = str | tuple[str, str]


@dataclass(frozen=True)
class Setup:
    """All that the lecturer can vary, and all that a link carries besides the example's name."""

    n_states: int = 3  # K
    choice_weight: float = 0.5  # λ, in tenths
    beta: float = 0.8  # of the tempered runs
    seed: int = 0


@dataclass(frozen=True)
class KeyTerms:
    """What sets one state apart, strongest first. Each term comes with P(z|t)."""

    words: list[tuple[Term, float]]
    choices: list[tuple[Term, float]]


@dataclass(frozen=True, eq=False)
class Frame:
    """One picture of the simplex."""

    states: list[int]  # corners: the state at each, which sets its number, colour and shape
    memberships: np.ndarray  # responses x corners
    labels: np.ndarray  # responses: the most probable state; -1 where all are alike
    key_terms: list[KeyTerms]  # corners
    likelihood: float
    error: float | None  # against the true groups


@dataclass(frozen=True, eq=False)
class Merge:
    """Two clusters, each named by its lowest state, become one."""

    kept: int
    joined: int
    cosine: float


@dataclass(frozen=True, eq=False)
class Merging:
    frames: list[Frame]  # from the most states down to two clusters
    merges: list[Merge]  # between those frames
    leaves: list[int]  # the states in an order in which the tree's branches do not cross


@dataclass(frozen=True, eq=False)
class Excerpt:
    """A few responses to a few questions: a survey small enough to read, with its own G and H."""

    rows: list[int]  # among the lesson's responses
    questions: list[str]  # the open question, if any, comes last
    answers: list[list[str]]  # rows x questions
    options: list[Term]
    choices: np.ndarray  # rows x options
    terms: list[Term]
    words: np.ndarray  # rows x terms


@dataclass(frozen=True, eq=False)
class WorkedStep:
    """One respondent's part in one EM step."""

    before: np.ndarray  # K: P(z|d)
    components: np.ndarray  # shown terms x K: P(t|z)
    posteriors: np.ndarray  # shown terms x K: P(z|t,d)
    gathered: np.ndarray  # K: the sum of a P(z|t,d) over all the respondent's terms
    after: np.ndarray  # K: the new P(z|d)
    term_gathered: float  # for the first term and the first state, the same sum over all respondents
    state_gathered: float  # for the first state, over all terms and respondents
    new_component: float  # their ratio: the new P(t|z)


@dataclass(frozen=True, eq=False)
class Followed:
    row: int
    terms: list[Term]  # a few of the respondent's
    counts: np.ndarray  # their a
    total: float  # the sum of a over all the respondent's terms
    steps: list[WorkedStep]  # from step 1


@dataclass(frozen=True, eq=False)
class Lesson:
    setup: Setup
    size: int  # the responses in the lesson
    survey_size: int  # the usable responses that they were drawn from
    choice_total: float  # the sum of G
    word_total: float  # the sum of H
    classes: list[str]  # the true groups; empty when none is known
    truth: np.ndarray  # responses: an index into `classes`, or -1
    excerpt: Excerpt | None  # this and `followed` show a person's answers
    followed: Followed | None
    steps: list[int]  # the step of each frame of the next four
    run: list[Frame]  # plain EM from the best of the random starts
    rival: list[Frame]  # from the start that ends furthest from it
    seeded: list[Frame]
    tempered: list[Frame]  # from the rival's start
    seeded_by_truth: bool  # otherwise by the most central members of k-means clusters
    weights: list[float]
    sweep: list[Frame]  # weights; empty when the survey has only choices or only text
    merging: Merging
