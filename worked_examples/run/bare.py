"""A problem that gives only figures: errors or says, and perhaps votes, but no table."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from typing import NamedTuple

from adaboost import amount_of_say, decreased_weight, increased_weight, normalize
from worked_examples.run.exact import Number, confirmed


def error_behind(say: float, n_classes: int = 2) -> float:
    """`amount_of_say`, solved for the error."""
    return 1 / (1 + math.exp(2 * say) / (n_classes - 1))


class Update(NamedTuple):
    """Each pair is a wrong row's figure, then a right row's."""

    factors: Sequence[float]
    raw_weights: Sequence[float]
    total: float
    new_weights: Sequence[Number]


@dataclass(frozen=True)
class BareProblem:
    errors: Sequence[Fraction] = ()
    given_says: Sequence[float] = ()
    weight: Fraction | None = None  # of a row, before the round
    votes: Sequence[Sequence[str]] = ()  # for each point, each classifier's
    classes: Sequence[str] = ()  # of two, the second is +1
    n_classes: int = 2
    learning_rate: float = 1.0
    is_full: bool = False

    @property
    def say_scale(self) -> float:
        return self.learning_rate * (2 if self.is_full else 1)

    @property
    def says(self) -> list[float]:
        from_errors = [
            self.say_scale * amount_of_say(float(e), self.n_classes) for e in self.errors
        ]
        return from_errors or [self.learning_rate * say for say in self.given_says]

    @property
    def normalizers(self) -> list[float]:
        """Each round's Z, if their product bounds the training error."""
        if self.n_classes > 2 or self.learning_rate != 1:
            return []
        return [2 * math.sqrt(error * (1 - error)) for error in self.errors]

    def update(self) -> Update | None:
        """Steps 4 and 5 of the only round, unless its say leaves no weights to work out."""
        if len(self.errors) != 1 or abs(self.says[0]) > 350:
            return None
        [error], [say] = self.errors, self.says
        weight = self.weight or Fraction(1)
        factors = [increased_weight(1, say), 1.0 if self.is_full else decreased_weight(1, say)]
        shares = [error, 1 - error]  # of all the wrong rows, and of all the right rows
        raw_shares = [share * factor for share, factor in zip(shares, factors)]
        new = [after * weight / before for after, before in zip(normalize(raw_shares), shares)]
        k = self.n_classes
        exact = [weight * (k - 1) / (k * error), weight / (k * (1 - error))]
        raw = [weight * factor for factor in factors]
        return Update(factors, raw, sum(raw_shares), list(map(confirmed, exact, new)))
