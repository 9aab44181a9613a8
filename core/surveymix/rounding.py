"""Numbers as text. Halves are rounded up, so that a figure agrees with one worked out by hand or in a spreadsheet."""

# Python rounds 62.5 to even, and a float may lie just under the half that it stands for. This moves both past it.
NUDGE = 1 + 1e-12


def percent_text(share: float) -> str:
    """Such as "63%". A share is never rounded to none or to all."""
    text = f"{share * NUDGE:.0%}"
    return {"0%": "<1%", "100%": ">99%"}.get(text, text) if 0 < share < 1 else text


def mean_text(value: float, digits: int = 1) -> str:
    """Such as "4.3". From a thousand up there are no decimals."""
    return f"{value * NUDGE:z,.{digits if abs(value) < 1000 else 0}f}"
