"""The rule of five: no group of one to four people is shown or compared, nor follows from others by subtraction."""

from collections.abc import Iterator, Sequence

import numpy as np
import scipy.sparse as sp
from scipy.sparse.csgraph import maximum_flow, minimum_spanning_tree

from surveymix.cache import stage
from surveymix.errors import SurveyError
from surveymix.features.choices import code_question
from surveymix.features.records import CodedQuestion
from surveymix.language import _
from surveymix.reading.survey import Question, Survey

FEW = 5  # fewer people than this can be told apart by what they share
MOST_NAMED = 3  # a pool of more groups is not named after each
MOST_TRIED = 50  # hidden cells, the largest first. Among thousands of courses, trying all would take seconds

Pool = list[int]  # groups that are shown as one


def is_small(counts: np.ndarray) -> np.ndarray:
    return (counts > 0) & (counts < FEW)


def is_protected(question: Question) -> bool:
    """Return whether a question tells who people are, so that even its plain totals keep the rule of five."""
    return question.role == "profile" or question.is_personal


def pools(counts: Sequence[int] | np.ndarray, ordered: bool = False) -> list[Pool]:
    """Join groups until each has at least five members.

    Leaving a small group out would not do, since the total minus the others gives its size.

    Parameters
    ----------
    counts : array of shape (n_groups,)
    ordered : bool
        Whether the groups are bands, which join a neighbour. Otherwise the small ones join each other, and then,
        if they are still too few, the smallest other group.

    Returns
    -------
    list of list of int
        The groups in each pool. Empty groups are in none, and there are none if all together are under five.
    """
    sizes = np.asarray(counts)
    if sizes.sum() < FEW:
        return []
    used = np.flatnonzero(sizes).tolist()
    if ordered:
        found = [[group] for group in used]
    else:
        found = [[group] for group in used if sizes[group] >= FEW]
        if small := [group for group in used if sizes[group] < FEW]:
            found.append(small)
    totals = [int(sizes[pool].sum()) for pool in found]
    while min(totals) < FEW:
        place = totals.index(min(totals))
        pool, total = found.pop(place), totals.pop(place)
        partners = range(max(place - 1, 0), min(place + 1, len(found))) if ordered else range(len(found))
        partner = min(partners, key=totals.__getitem__)
        found[partner] = sorted(found[partner] + pool)
        totals[partner] += total
    return found


def pool_name(names: Sequence[str], pool: Pool, ordered: bool = False, is_personal: bool = False) -> str:
    """Return what to call a pool. A personal one names none of its groups, since that a few exist tells too much."""
    if len(pool) <= (1 if is_personal and not ordered else MOST_NAMED):
        return " + ".join(names[group] for group in pool)
    if ordered:
        return _("{first} to {last}", first=names[pool[0]], last=names[pool[-1]])
    return _("The others together")


def shown_groups(levels: Sequence[np.ndarray]) -> list[np.ndarray]:
    """Choose the groups that may have a figure, when several sets of reports on the same people go out together.

    The total is taken as known. No sum or difference of it and the chosen groups describes one to four people. The
    levels need not nest. For one question, pass only the people who answered it.

    Parameters
    ----------
    levels : list of int arrays of shape (n_people,)
        Each person's group, or -1 for none, such as [department, course]. An earlier level has priority.

    Returns
    -------
    list of bool arrays
        For each level, indexed by group. An empty group is never chosen.
    """
    parts, chosen = np.zeros(len(levels[0]), int), []  # people in one part are in all the same chosen groups
    for groups in levels:
        cells, sizes = np.unique(np.column_stack([parts, groups]), axis=0, return_counts=True)
        part_of, group_of = cells.T
        is_shown = np.append(np.bincount(groups[groups >= 0]) > 0, False)  # the last stands for -1
        is_shown[group_of[is_small(sizes)]] = False
        for part in np.unique(part_of[~is_shown[group_of]]):
            own, shown = part_of == part, is_shown[group_of]
            if sizes[own & ~shown].sum() < FEW and (own & shown).any():
                is_shown[group_of[own & shown][sizes[own & shown].argmin()]] = False
        chosen.append(is_shown[:-1])
        split = parts * (len(is_shown) + 1) + np.where(is_shown[groups], groups + 1, 0)
        parts = np.unique(split, return_inverse=True)[1]
    return chosen


def hidden_cells(table: np.ndarray) -> np.ndarray:
    """Choose the cells to withhold from a table of counts whose row and column totals are known.

    The withheld cells form a block, which holds every count under five. Its part of each row and each column sums
    to five or more, so the totals fix none of its cells. A row or column whose own total is under five cannot be
    protected here: apply `pools` first, or withhold that total.

    Parameters
    ----------
    table : array of shape (n_rows, n_columns)
        Everybody counted in the totals must be in it: give those in no cluster a row of their own.

    Returns
    -------
    array of bool, of the same shape
    """
    small = is_small(table)
    rows, columns = small.sum(axis=1) > 0, small.sum(axis=0) > 0
    while _widen(table, rows, columns) or _widen(table.T, columns, rows):
        pass
    return np.outer(rows, columns)


def _widen(table: np.ndarray, rows: np.ndarray, columns: np.ndarray) -> bool:
    """Add to `columns` the smallest one that a row of the block needs to reach five. False if none needs one."""
    short = rows & is_small(table[:, columns].sum(axis=1))
    helpful = np.flatnonzero(~columns & table[short].any(axis=0))
    if len(helpful):
        columns[helpful[table[:, helpful].sum(axis=0).argmin()]] = True
    return bool(len(helpful))


def needed_cells(table: np.ndarray) -> np.ndarray:
    """Return `hidden_cells` without the counts of five or more that protect no small count.

    Rows and columns are the nodes of a network in which flow moves people between hidden cells and keeps every total.
    A count is shown if five can still flow both ways between its row and its column without it. So each small count
    could still be five, as far as the totals tell.
    """
    hidden, n_rows = hidden_cells(table), len(table)
    is_large = hidden & (table >= FEW)
    # A spanning forest of the large cells joins all that they do, and leaves few to try.
    forest = minimum_spanning_tree(_network(table * is_large, np.zeros_like(table)))[:n_rows, n_rows:].toarray() > 0
    hidden = hidden & (forest | ~is_large)
    for row, column in np.argwhere(forest)[np.argsort(-table[forest], kind="stable")[:MOST_TRIED]]:
        hidden[row, column] = False
        network, ends = _network(table * hidden, FEW * hidden), (row, n_rows + column)
        hidden[row, column] = any(maximum_flow(network, *pair).flow_value < FEW for pair in (ends, ends[::-1]))
    return hidden


def _network(can_fall: np.ndarray, can_rise: np.ndarray) -> sp.csr_array:
    return sp.block_array([[None, sp.csr_array(can_fall)], [sp.csr_array(can_rise.T), None]], format="csr")


def pooled_question(survey: Survey, question: Question) -> CodedQuestion:
    """Return a fixed-choice question as it may be counted in anything that is handed out: pooled if it is protected.

    Under a filter the pools are those of the whole survey, joined further where this report, the whole survey's and
    those for the filter's other values would together give a small count away.

    Returns
    -------
    CodedQuestion
        With no options at all if nothing can be shown.
    """
    whole, coded = code_question(survey.whole, question), code_question(survey, question)
    if not is_protected(question):
        return coded
    ordered = whole.values is not None
    found, n_groups = _pools_of(whole), len(whole.options) - len(whole.no_answer)
    if survey.filter and found:
        parts = _parts(survey)
        table = (_indicator(parts).T @ _joined(whole.chosen, found)).toarray().astype(int)
        withheld = needed_cells(table)[np.unique(parts[survey.rows])].any(axis=0)
        rest = sorted(group for place in np.flatnonzero(withheld) for group in found[place])
        found = [pool for pool, is_withheld in zip(found, withheld, strict=True) if not is_withheld]
        if rest:
            found.insert(sum(pool[0] < n_groups for pool in found), rest)
            ordered = False
    # Where people tick several options, a pool can have fewer members than ticks.
    sizes = _joined(coded.chosen, found).sum(axis=0)
    found = [pool for pool, size in zip(found, sizes, strict=True) if size >= FEW]
    if found == [[option] for option in range(len(coded.options))]:
        return coded
    if question.is_personal and len(found) == 1 and len(found[0]) > 1:
        found = []  # "Yes + No" would say only that a few said yes
    options = tuple(pool_name(coded.options, pool, ordered, question.is_personal) for pool in found)
    no_answer = tuple(name for name, pool in zip(options, found, strict=True) if pool[0] >= n_groups)
    return CodedQuestion(coded.question, options, _joined(coded.chosen, found), no_answer=no_answer)


def check_filter(survey: Survey) -> None:
    """Raise SurveyError if a report on these responses would give away a group of under five."""
    if not survey.filter:
        return
    if len(survey) < FEW:
        raise SurveyError(_("A report on fewer than five people could identify them. Loosen the filter."))
    is_by_opinion = len(list(_background_conditions(survey))) < len(survey.filter.conditions)
    if _splits_a_pool(survey) or (is_by_opinion and 0 < len(survey.whole) - len(survey) < FEW):
        raise SurveyError(
            _(
                "This report, subtracted from the others, would give away a group of fewer than five people. "
                "Add the smallest groups to the filter, or remove the filter."
            )
        )


def _pools_of(whole: CodedQuestion) -> list[Pool]:
    """Return a question's pools. An option such as "no answer" is never pooled: if few chose it, it is a blank."""
    totals, n_groups = whole.chosen.sum(axis=0), len(whole.options) - len(whole.no_answer)
    found = pools(totals[:n_groups], ordered=whole.values is not None)
    return found + [[option] for option in range(n_groups, len(totals)) if found and totals[option] >= FEW]


@stage()
def _splits_a_pool(survey: Survey) -> bool:
    """Whether the filter parts groups that the totals join, or combinations of groups that are too small alone."""
    whole = survey.whole
    for question, accepted in _background_conditions(survey):
        coded = code_question(whole, question)
        joined = _joined(coded.chosen, [pool for pool in _pools_of(coded) if len(pool) > 1])
        inside = joined[accepted].sum(axis=0)
        if np.any((inside > 0) & (inside < joined.sum(axis=0))):
            return True
    groups = _filtered_groups(survey)
    kept = set(groups[survey.rows].tolist())
    found = pools(np.bincount(groups[groups >= 0]))
    return any(kept.intersection(pool) and not kept.issuperset(pool) for pool in found)


def _background_conditions(survey: Survey) -> Iterator[tuple[Question, np.ndarray]]:
    """Each protected question that the filter names, and the rows of the whole survey that meet its condition."""
    whole, conditions = survey.whole, survey.filter.conditions if survey.filter else {}
    for question in whole.questions:
        if question.title in conditions and is_protected(question):
            yield question, whole.where({question.title: conditions[question.title]}).rows


@stage()
def _filtered_groups(survey: Survey) -> np.ndarray:
    """Number the combinations of the background answers that the filter names; -1 where one of them is blank."""
    whole = survey.whole
    keys = [np.ones(len(whole), int)]
    for question, accepted in _background_conditions(survey):
        coded = code_question(whole, question)
        chosen = _joined(coded.chosen, _pools_of(coded))
        n_chosen, is_accepted = chosen.sum(axis=1), np.isin(np.arange(len(whole)), accepted)
        pool = chosen @ np.arange(1, chosen.shape[1] + 1) if n_chosen.max() <= 1 else n_chosen.clip(max=1)
        keys.append(np.where(n_chosen > 0, 2 * pool + is_accepted, 0).astype(int))  # a filter may cut through a band
    groups = np.unique(np.column_stack(keys), axis=0, return_inverse=True)[1]
    return np.where(np.all(keys, axis=0), groups, -1)


def _parts(survey: Survey) -> np.ndarray:
    """Split the whole survey into the sets of responses that could each have a report like this one."""
    parts = 2 * _filtered_groups(survey)
    parts[survey.rows] += 1  # a filter on other answers cuts through the groups
    return np.unique(parts, return_inverse=True)[1]


def _indicator(labels: np.ndarray) -> sp.csr_array:
    return sp.csr_array((np.ones(len(labels), int), (np.arange(len(labels)), labels)))


def _joined(chosen: sp.csr_array, found: list[Pool]) -> sp.csr_array:
    """Responses x pools: 1 where any of the pool's options was chosen."""
    within = sp.lil_array((chosen.shape[1], len(found)), dtype=chosen.dtype)
    for place, pool in enumerate(found):
        within[pool, place] = 1
    return sp.csr_array(chosen @ within.tocsr() > 0, dtype=chosen.dtype)
