"""Sentences that a page and the command line both say."""

from surveymix.classification import Classification
from surveymix.language import _


def error_estimate(found: Classification) -> str:
    if found.estimate is None:
        return _("There are too few labels to estimate the error. Only labels not picked for being hard can test it.")
    return _(
        "Expect about {error:.0%} of the other responses to be wrong ({low:.0%} to {high:.0%}), judged on {tested:,} "
        "labels that were not picked for being hard.",
        **vars(found.estimate),
    )
