"""Exact weights, replayed from each round's wrong rows.

A fraction is only ever shown in place of the core's own figure after it is checked against it.
"""

import math
from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from adaboost import Round
from stump import Weights

Number = Any  # a Fraction while the arithmetic is exact and short, and a float after that

LONGEST_DENOMINATOR = 99_999


def confirmed(exact: Fraction, figure: float) -> Number:
    return exact if math.isclose(exact, figure, rel_tol=1e-9) else figure


class ExactWeights:
    """Whole-number shares: 1, 1, 2 stand for 1/4, 1/4, 1/2. With none, nothing is exact."""

    def __init__(self, weights: Sequence[Fraction | int]) -> None:
        common = math.lcm(*[weight.denominator for weight in weights])
        self.shares = _reduced([int(weight * common) for weight in weights])

    def confirm(self, weights: Weights) -> Sequence[Number]:
        """The fractions if they agree with these weights, and otherwise the weights."""
        total = sum(self.shares)
        agree = all(math.isclose(share / total, w) for share, w in zip(self.shares, weights))
        if not self.shares or not agree:
            return weights
        fractions = {share: Fraction(share, total) for share in set(self.shares)}
        return [fractions[share] for share in self.shares]

    def error(self, wrong: Sequence[bool], figure: float) -> Number:
        if not self.shares:
            return figure
        return confirmed(Fraction(sum(compress(self.shares, wrong)), sum(self.shares)), figure)

    def update(self, record: Round, learning_rate: float, n_classes: int) -> None:
        """At learning rate 1, a wrong row becomes w / (2e), and a right row w / (2(1 - e)).

        With K classes, the wrong rows end up holding (K - 1) / K instead of 1/2.
        """
        if learning_rate != 1 or record.stop_reason or not self.shares:
            self.shares = []
            return
        missed = sum(compress(self.shares, record.wrong))
        up, down = (sum(self.shares) - missed) * (n_classes - 1), missed
        pairs = zip(self.shares, record.wrong)
        self.shares = _reduced([share * (up if is_wrong else down) for share, is_wrong in pairs])


def _reduced(shares: list[int]) -> list[int]:
    total, distinct = sum(shares), set(shares)
    if any(Fraction(share, total).denominator > LONGEST_DENOMINATOR for share in distinct):
        return []
    common = math.gcd(*distinct)
    return [share // common for share in shares]
