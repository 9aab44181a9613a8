"""The few ratings of the whole class that a reader should see first."""

from collections.abc import Iterator, Sequence

import numpy as np

from surveymix.comparison.records import Highlight
from surveymix.comparison.tallies import Groups, Tally
from surveymix.features.records import Features
from surveymix.language import _
from surveymix.privacy.masking import FEW, Masker
from surveymix.reading.survey import Survey
from surveymix.wording import is_number, quoted, score

LOPSIDED = 0.25  # the share on one side of "just right" that calls for a change, if it is twice the other side's
LEAST_TOP = 5  # nobody may have given the top score, but numbered scales seldom stop below this


def class_highlights(survey: Survey, features: Features, masked: tuple[str, ...] = ()) -> tuple[Highlight, ...]:
    mask, everyone = Masker(survey, masked), Groups(np.zeros(features.size, int), 1)
    tallies = [everyone.tally(coded, mask) for coded in features.coded if coded.question.role == "rating"]
    tallies = [tally for tally in tallies if _counts(tally).sum() >= FEW]
    return (*_extremes([tally for tally in tallies if tally.just_right is None]), *_lopsided(tallies))


def _extremes(tallies: Sequence[Tally]) -> list[Highlight]:
    ranked = sorted(tallies, key=_height, reverse=True)
    if len(ranked) < 3 or _height(ranked[0]) == _height(ranked[-1]):  # too few to rank
        return [Highlight(_("Result"), tally.title, _spread(tally)) for tally in tallies[:2]]
    count = 1 + (len(ranked) >= 6)
    ends = [(_("Highest"), ranked[:count]), (_("Lowest"), ranked[::-1][:count])]
    return [Highlight(kind, tally.title, _spread(tally)) for kind, found in ends for tally in found]


def _lopsided(tallies: Sequence[Tally]) -> Iterator[Highlight]:
    found = []
    for tally in tallies:
        if (middle := tally.just_right) is not None:
            shares = _counts(tally) / _counts(tally).sum()
            sides = [(shares[side].sum(), side) for side in (slice(middle), slice(middle + 1, len(shares)))]
            (less, _side), (more, side) = sorted(sides, key=lambda pair: pair[0])
            if more >= max(LOPSIDED, 2 * less):
                found.append((more, less, tally, " / ".join(map(quoted, tally.options[side]))))
    for more, less, tally, answer in sorted(found, key=lambda one: -one[0])[:3]:
        text = _("{share:.0%} gave {answer}, and {less:.0%} the opposite", share=more, answer=answer, less=less)
        yield Highlight(_("Off balance"), tally.title, _with_size(text, tally))


def _counts(tally: Tally) -> np.ndarray:
    return tally.counts[0, : len(tally.scores)]


def _mean(tally: Tally) -> float:
    return float(np.average(tally.scores, weights=_counts(tally)))


def _height(tally: Tally) -> float:
    """The mean's place on its scale from 0 to 1, so that scales of different lengths can be ranked."""
    low, top = min(tally.scores[0], 1), max(tally.scores[-1], len(tally.coded.question.scale) or LEAST_TOP)
    return float((_mean(tally) - low) / max(top - low, 1))


def _spread(tally: Tally) -> str:
    shares = _counts(tally) / _counts(tally).sum()
    levels = list(zip(shares.tolist(), tally.options, strict=False))
    if all(is_number(option) for _share, option in levels):
        share, option = max(levels)
        text = _("mean {mean}; {share:.0%} gave {answer}", mean=score(_mean(tally)), share=share, answer=option)
    else:
        text = _(", ").join(f"{quoted(option)} {share:.0%}" for share, option in reversed(levels) if share >= 0.03)
    return _with_size(text, tally)


def _with_size(text: str, tally: Tally) -> str:
    return text + _(" ({text})", text=_("n = {size:,}", size=int(_counts(tally).sum())))
