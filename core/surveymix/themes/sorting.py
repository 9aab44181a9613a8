"""Sorting the sentences into a codebook's themes, and adding the themes that it lacks."""

from dataclasses import dataclass, replace

import numpy as np

from surveymix.themes.cues import sides_taken
from surveymix.themes.discovery import discover, suggested_number
from surveymix.themes.edits import Codebook, KeptTheme
from surveymix.themes.membership import SIDE_IS_THE_POINT, fit_groups, members_of, opposes
from surveymix.themes.reading import Reading
from surveymix.themes.records import FEW_WRITERS
from surveymix.themes.space import Space
from surveymix.themes.tone import CLEAR_TONE

FOLLOWS = 0.55  # a sentence this similar to one that the user moved goes with it,
OUTWEIGHS = 0.85  # if that is also this share of its similarity to its own theme
ECHO = 0.8
NEW_SHARE = 0.03  # of the writers, for something to be new beside a codebook


@dataclass(frozen=True, eq=False)
class Sorted:
    """The corpus's texts against the themes of a codebook, deleted ones included."""

    members: np.ndarray  # texts x themes, bool
    similarity: np.ndarray  # texts x themes

    def best_among(self, columns: list[int]) -> np.ndarray:
        """For each text, the one of these themes that it is in and fits best; -1 for none."""
        fits = np.where(self.members[:, columns], self.similarity[:, columns], -3)
        return np.array([-1, *columns])[np.column_stack([np.full(len(fits), -2), fits]).argmax(axis=1)]


def completed(reading: Reading, codebook: Codebook) -> Codebook:
    """The codebook with the themes that are found beside its own."""
    space, digest = reading.space, reading.corpus.digest
    is_foreign = bool(codebook.themes) and codebook.kept_from != digest
    kept = tuple(replace(theme, is_new=False) for theme in codebook.themes) if is_foreign else codebook.themes
    n_kept, n_writers = sum(not theme.deleted for theme in kept), reading.writers.shape[0]
    n_themes = codebook.n_themes or suggested_number(len(reading.corpus.ids))
    fewest = 2 if n_writers < 2 * FEW_WRITERS else 3
    if codebook.n_themes or not kept:
        room = n_themes - n_kept
    else:
        room = n_themes if is_foreign else 0
        fewest = max(fewest, round(NEW_SHARE * min(n_writers, 1_000)))
    if space and room > 0:
        taken = _sort_sample(reading, space, codebook)[0].sum(axis=1) > 0
        taken[[space.rows[text] for text in codebook.unplaced if text in space.rows]] = True
        writers = reading.writers[:, space.sample]
        for cores in discover(space, writers, n_themes, room, fewest, taken):
            texts = tuple(tuple(sorted(space.texts[row] for row in rows)) for rows in cores)
            kept += (KeptTheme("", cores=texts, is_new=is_foreign),)
        kept = _without_echoes(reading, space, replace(codebook, themes=kept))
    return replace(codebook, themes=kept, n_themes=None, kept_from=digest)


def _without_echoes(reading: Reading, space: Space, codebook: Codebook) -> tuple[KeptTheme, ...]:
    """Without the themes just found whose sentences turn out to be nearly all in a larger one."""
    members = _sort_sample(reading, space, codebook)[0]
    shared = (members * space.weights[:, None]).T @ members
    sizes = np.diag(shared)
    rank = np.argsort(np.argsort(-sizes, kind="stable"))
    is_echo = ((shared >= ECHO * sizes) & (rank[:, None] < rank)).sum(axis=0) > 0
    return tuple(
        theme
        for theme, echoes in zip(codebook.themes, is_echo, strict=True)
        if theme.name or theme.edited or not echoes
    )


def sort_sentences(reading: Reading, codebook: Codebook) -> Sorted:
    """Every text's themes. The user's own placements stand, whatever the model says."""
    space, places = reading.space, reading.corpus.places
    if space is None:
        return Sorted(np.zeros((0, len(codebook.themes)), bool), np.zeros((0, len(codebook.themes))))
    members, similarity, sides = _sort_sample(reading, space, codebook)
    # One number for both, so that what is predicted beyond the sample is a member from 1 on.
    strength = space.extend(members + (similarity.clip(-1, 1) + 1) / 2.01)
    members, similarity = strength >= 1, 2.01 * (strength % 1) - 1
    for column, side in enumerate(sides):
        members[:, column] &= ~opposes(reading.sides, side)
    for column, texts in _placements(codebook):
        rows = [places[text] for text in texts if text in places]
        members[rows] = np.arange(members.shape[1]) == column
    return Sorted(members, similarity)


def _sort_sample(reading: Reading, space: Space, codebook: Codebook) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """The sample's memberships and similarities, and the side that each theme takes on each quality."""
    sides, n_themes = space.sides, len(codebook.themes)
    members = np.zeros((len(sides), n_themes), bool)
    similarity = np.full(members.shape, -1, np.float32)
    theme_sides = np.zeros((n_themes, sides.shape[1]), int)
    groups = [
        (column, group, group is not theme.examples)
        for column, theme in enumerate(codebook.themes)
        for group in (*theme.cores, theme.examples)
        if group
    ]
    if groups:
        columns, texts, is_core = zip(*groups, strict=True)
        fit, group_sides = fit_groups(space, texts, is_core)
        in_group = members_of(space, fit)
        for column in set(columns):
            own = np.equal(columns, column)
            members[:, column], similarity[:, column] = in_group[:, own].any(axis=1), fit.similarity[:, own].max(axis=1)
            theme_sides[column] = np.where(np.ptp(group_sides[own], axis=0) == 0, group_sides[own][0], 0)
    if reading.tones is not None:
        _drop_praise(members, reading.tones[space.sample, 0], sides @ theme_sides.T > 0)
    for column, theme in enumerate(codebook.themes):
        for example in theme.examples:
            members[:, column] |= space.using(example) & ~opposes(sides, sides_taken([example])[0])
    _follow(space, codebook, members, similarity)
    return members, similarity, theme_sides


def _drop_praise(members: np.ndarray, tones: np.ndarray, agrees: np.ndarray) -> None:
    """Take "The room is fine" out of "The room is too small", in place. `agrees` is sentences x themes."""
    is_one_complaint = (members & agrees & (tones < 0)[:, None]).sum(axis=0) >= SIDE_IS_THE_POINT * members.sum(axis=0)
    members[np.ix_(tones > CLEAR_TONE, is_one_complaint)] &= agrees[np.ix_(tones > CLEAR_TONE, is_one_complaint)]


def _follow(space: Space, codebook: Codebook, members: np.ndarray, similarity: np.ndarray) -> None:
    """Give each sentence the place of a moved one that it closely resembles, in place."""
    moved = sorted((text, column) for column, texts in _placements(codebook) for text in texts)
    if not moved:
        return
    texts, columns = zip(*moved, strict=True)
    cosines = space.cosines_to(space.locate(texts))
    cosines[np.column_stack([opposes(space.sides, side) for side in space.sides_of(texts)])] = -1
    nearest, closeness = cosines.argmax(axis=1), cosines.max(axis=1)
    follows = closeness > np.maximum(FOLLOWS, OUTWEIGHS * (similarity * members).max(axis=1, initial=0))
    members[follows] = np.array(columns)[nearest[follows], None] == np.arange(members.shape[1])


def _placements(codebook: Codebook) -> list[tuple[int, tuple[str, ...]]]:
    """Each theme's number and the sentences that the user put there; -1 is for no theme."""
    return [(-1, codebook.unplaced), *enumerate(theme.placed for theme in codebook.themes)]
