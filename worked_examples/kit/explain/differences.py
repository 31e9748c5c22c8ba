"""Where a run departs from AdaBoost's formulas, as it does once a student changes the code."""

import math

from worked_examples.kit.notation import Number, short
from worked_examples.kit.show.blocks import Blocks, Text


class Difference(Text):
    """A sentence that says so."""


def agree(one: Number, other: Number) -> bool:
    return math.isclose(one, other, rel_tol=1e-9, abs_tol=1e-13)


def difference(expected: Number, used: Number, source: str = "The formula gives") -> Blocks:
    """
    >>> [block.text for block in difference(0.423649, 0.4236)]
    ['The formula gives 0.42365; this run uses 0.4236.']
    """
    if not agree(expected, used):
        places = next((p for p in range(4, 13) if round(expected, p) != round(used, p)), 4)
        yield Difference(
            f"{source} {short(expected, places)}; this run uses {short(used, places)}."
        )
