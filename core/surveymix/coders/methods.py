"""What a report's methods say about coders and samples."""

from collections.abc import Iterator

import pandas as pd

from surveymix.coders.records import Marks, Sample
from surveymix.coders.scores import sample_scores
from surveymix.language import Message, _, current_language
from surveymix.privacy.gate import Gate
from surveymix.rounding import mean_text, percent_text

WHICH_TO_CITE = Message(
    "Cite the corrected share. The sample's codes also improve the counts, but those still hold the coding's errors."
)


def describe_reader(marks: Marks, name: str, n_writers: int) -> Iterator[str]:
    """Yield the sentences on the coder whose marks are the coding."""
    if marks.kind == "model":
        yield _("The language model {model} proposed the points and marked each masked answer.", model=name)
    else:
        yield _("The codes were imported from the sheet of {coder}.", coder=name)
    yield _("Surveymix did all the counting and quoting.")
    if unread := n_writers - len(marks.read):
        yield _("Responses that were left uncoded, and are in no theme: {count:,}.", count=unread)


def describe_agreement(table: pd.DataFrame, first: str, second: str) -> str:
    """Return a sentence on a table from `scores.agreement`."""
    if not len(kappas := table["kappa"].dropna()):
        return _("{first} and {second} have no coded theme in common.", first=first, second=second)
    return _(
        "{first} and {second} both coded {count:,} responses. Over {themes:,} themes, Cohen's κ averages {mean} "
        "({low} to {high}).",
        **{"first": first, "second": second, "count": table["responses"].iloc[0], "themes": len(kappas)},
        **{"mean": _figure(kappas.mean()), "low": _figure(kappas.min()), "high": _figure(kappas.max())},
    )


def describe_sample(sample: Sample, gate: Gate) -> Iterator[str]:
    """Yield the sentences on a finished sample: how it was scored, and then one for each theme."""
    yield _(
        "A random {count:,} of all {base:,} who wrote were coded blind, and the coding as it stood before was scored "
        "against them. Corrected shares are post-stratified by that coding, with 95% Jeffreys intervals.",
        count=len(sample.rows),
        base=len(sample.before.read),
    )
    yield str(WHICH_TO_CITE)
    for row in sample_scores(sample, current_language.get()).to_dict("records"):
        yield _(
            "“{name}”: precision {precision}, recall {recall}, κ {kappa}; corrected share {share} ({low} to {high}).",
            name=gate.text(row["theme"]),
            **{name: _figure(row[name]) for name in ("precision", "recall", "kappa")},
            **{name: percent_text(row[name]) for name in ("share", "low", "high")},
        )


def _figure(value: float) -> str:
    return _("undefined") if pd.isna(value) else mean_text(value, 2)
