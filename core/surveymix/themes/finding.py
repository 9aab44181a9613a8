"""The themes of some questions before the user's changes: a codebook's, the teaching points, and the answers' own."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass, field

import numpy as np
from threadpoolctl import threadpool_limits

from surveymix.cache import stage
from surveymix.themes import learning
from surveymix.themes.clauses import Clauses
from surveymix.themes.edits import Answer, Codebook, Definition, Polarity, new_id
from surveymix.themes.learning import DECIDED, SURE_OUT
from surveymix.themes.naming import name_of
from surveymix.themes.reading import SIGNS, Reading, margins_alone
from surveymix.themes.statements import as_name, find_statements
from surveymix.themes.teaching import points

PLAINLY = 0.05  # a clause that makes a teaching point by this margin joins no statement


@dataclass(frozen=True, eq=False)
class Coded:
    """A theme's column of the coding."""

    definition: Definition
    margins: np.ndarray  # rows of the corpus: positive where the clause is in the theme
    is_found: bool = False  # by Surveymix, and not yet changed by the user
    is_new: bool = False  # found beside a codebook that does not have it
    answers: dict[int, Answer] = field(default_factory=dict)  # the user's, by response and in order
    is_corrected: bool = False  # the user has changed who is in it


@stage(8)
def find_all(clauses: Clauses, reading: Reading, codebook: Codebook) -> tuple[Coded, ...]:
    """Return the codebook's themes, and then those that are found beside them."""
    with threadpool_limits(1):  # threads would change the order of sums, and so the last digits
        if codebook.reader and codebook.digest == clauses.digest:
            return tuple(Coded(one, _as_read(clauses, one)) for one in codebook.themes)
        given = list(map(Coded, codebook.themes, margins_of(clauses, reading, codebook.themes)))
        taken = np.any([np.zeros(len(clauses.ids), bool), *(theme.margins > 0 for theme in given)], axis=0)
        claimed = {point for one in codebook.themes for point in (one.id, *one.points)}
        if not clauses.texts:
            found = []
        elif codebook.n_themes:
            room = codebook.n_themes - sum(not one.deleted for one in codebook.themes)
            found = list(_broad(clauses, codebook.n_themes, room, taken)) if room > 0 else []
        else:
            found = list(_fine(clauses, reading, claimed, taken))
        found = [one for one in found if one.id not in claimed]
        margins = margins_of(clauses, reading, found)
    return *given, *(Coded(one, own, True, bool(given)) for one, own in zip(found, margins, strict=True))


def margins_of(clauses: Clauses, reading: Reading, definitions: Sequence[Definition]) -> list[np.ndarray]:
    """Return the margins of the corpus's rows in each theme. Those given by examples compete for the clauses."""
    if not clauses.texts:
        return [np.full(len(clauses.ids), -DECIDED) for _ in definitions]
    by_example = _by_example(clauses, definitions)
    return [_margins(clauses, reading, one, by_example.get(at)) for at, one in enumerate(definitions)]


def _margins(clauses: Clauses, reading: Reading, theme: Definition, by_example: np.ndarray | None) -> np.ndarray:
    members, others = clauses.places(theme.members), clauses.places(theme.others)
    known = *theme.members, *theme.others
    is_member = np.arange(len(known)) < len(theme.members)
    if theme.points:
        columns = [at for at, point in enumerate(points()) if point in theme.points]
        margins = reading.margins[:, columns].max(axis=1, initial=-1)
        if known:
            before = margins_alone(clauses.survey, known, clauses.model)[:, columns].max(axis=1, initial=-1)
            shift = learning.correction(clauses, clauses.features_of(known), before, is_member)
            margins = margins + clauses.by_row(shift, 0)
    elif by_example is not None:
        margins = clauses.by_row(by_example, 0)
    elif theme.members and theme.others:
        margins = clauses.by_row(learning.margins_learnt(clauses, clauses.features_of(known), is_member), 0)
    else:
        margins = clauses.by_row(learning.margins_around(clauses, members), 0)
    margins = np.where(np.isin(clauses.ids, members), np.maximum(margins, learning.LEAST_MARGIN), margins)
    is_barred = np.isin(clauses.ids, others)
    if theme.polarity and not theme.points:
        is_barred |= reading.signs != SIGNS[theme.polarity]
    return np.where(clauses.ids < 0, -DECIDED, np.where(is_barred, np.minimum(margins, -SURE_OUT / 2), margins))


def _by_example(clauses: Clauses, definitions: Sequence[Definition]) -> dict[int, np.ndarray]:
    """The texts' margins in the themes that have examples or cores, by the theme's place."""
    groups = [(at, core, True) for at, one in enumerate(definitions) for core in one.cores]
    groups += [(at, one.examples, False) for at, one in enumerate(definitions) if one.examples]
    if not groups:
        return {}
    from surveymix.themes.embedding import embedding_of  # slow to import, and the default themes do not need it
    from surveymix.themes.membership import topic_margins

    places, texts, is_core = zip(*groups, strict=True)
    margins = topic_margins(embedding_of(clauses), texts, is_core)
    return {at: margins[:, np.equal(places, at)].max(axis=1) for at in set(places)}


def _as_read(clauses: Clauses, theme: Definition) -> np.ndarray:
    """Another reader has said who makes the point. Their likeliest clause stands for each."""
    likeness = clauses.features.similarity(clauses.features_of([name_of(theme, "en")]))[:, 0]
    likeness[clauses.places(theme.members)] += 1
    answers = dict(enumerate(np.isin(np.arange(len(clauses.survey)), theme.responses).tolist()))
    margins = clauses.by_row(likeness - 3, -DECIDED)
    return learning.with_answers(clauses, margins, np.flatnonzero(clauses.ids >= 0), answers)


def _fine(clauses: Clauses, reading: Reading, claimed: set[str], taken: np.ndarray) -> Iterator[Definition]:
    """Each teaching point that somebody makes, and then statements among the other clauses.

    A verdict with no reason, such as "Great course", has its tone but is no theme.
    """
    makes = (reading.margins > 0) & (clauses.ids >= 0)[:, None]
    for (key, point), is_made in zip(points().items(), makes.T, strict=True):
        if is_made.any() and not point.general and key not in claimed:
            yield Definition(key, polarity=point.tone, points=(key,))
    may_join = ~(taken | reading.is_vague | (reading.margins > PLAINLY).any(axis=1))
    is_whole = (clauses.corpus.table["text"] == clauses.corpus.table["sentence"]).to_numpy(bool)
    purposes = clauses.corpus.table["question"].map(reading.purposes).to_numpy()
    is_neutral = purposes == "neutral"
    # One word may answer a question of fact, but is no praise or complaint that a reader could act on.
    is_phrase = clauses.corpus.table["text"].str.contains(r"\S \S|[^ -~]{5}").to_numpy(bool)
    may_lead = may_join & is_whole & ~makes.any(axis=1) & (is_phrase | is_neutral)
    may_lead &= reading.is_plain | (purposes != "either")
    is_plain = _texts_in(clauses, reading.is_plain | is_neutral)
    kinds: dict[Polarity, np.ndarray] = {"praise": reading.signs > 0, "complaint": reading.signs < 0, "": is_neutral}
    for polarity, rows in kinds.items():
        joining, leading = _texts_in(clauses, rows & may_join), _texts_in(clauses, rows & may_lead)
        found = find_statements(clauses, joining, leading, is_plain)
        for name, places in found.items():
            members = tuple(clauses.texts[place] for place in places)
            yield Definition(new_id(*clauses.questions, polarity, name), name, polarity, members=members)


def _broad(clauses: Clauses, scale: int, room: int, taken: np.ndarray) -> Iterator[Definition]:
    """Topics such as "Assignments", which have both praise and complaints, named by their key words."""
    from surveymix.themes.embedding import embedding_of
    from surveymix.themes.membership import topic_margins
    from surveymix.themes.topics import find_topics, key_words

    embedding = embedding_of(clauses)
    if cores := find_topics(embedding, scale, room, _texts_in(clauses, taken)):
        for members in topic_margins(embedding, cores, [True] * len(cores)).T > 0:
            texts = tuple(clauses.texts[place] for place in np.flatnonzero(members))
            if words := texts and key_words(embedding, members):
                yield Definition(new_id(*texts), as_name(" / ".join(words)), members=texts)


def _texts_in(clauses: Clauses, rows: np.ndarray) -> np.ndarray:
    """A mask over the texts, from one over the corpus's rows."""
    return np.isin(np.arange(len(clauses.texts)), clauses.ids[rows])
