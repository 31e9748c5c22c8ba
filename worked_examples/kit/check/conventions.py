"""The valid ways to write the say and the update. All give the same normalized weights."""

import math
from collections.abc import Sequence
from typing import NamedTuple

from adaboost import decreased_weight, increased_weight
from stump import Weights


class Convention(NamedTuple):
    scale: int  # its say over the core's
    raises_wrong_rows: bool
    lowers_right_rows: bool
    name: str = ""  # as in "right with ..."
    note: str = ""

    @property
    def ln(self) -> str:
        """What its formula for the say begins with."""
        return "1/2 ln" if self.scale == 1 else "ln"

    def changes(self, is_wrong: bool) -> bool:
        return self.raises_wrong_rows if is_wrong else self.lowers_right_rows

    def raw_weight(self, weight: float, is_wrong: bool, say: float) -> float:
        """Step 4, given the core's say."""
        step = increased_weight if is_wrong else decreased_weight
        return step(weight, self.scale * say) if self.changes(is_wrong) else weight

    def raw_weights(self, weights: Weights, wrong: Sequence[bool], say: float) -> list[float]:
        return [self.raw_weight(weight, is_wrong, say) for weight, is_wrong in zip(weights, wrong)]


HALF = Convention(1, raises_wrong_rows=True, lowers_right_rows=True, name="the 1/2 in the say")
NO_HALF = Convention(
    scale=2,
    raises_wrong_rows=True,
    lowers_right_rows=False,
    name="no 1/2 in the say, and only the wrong rows raised",
    note="These says have no 1/2, as in scikit-learn and The Elements of Statistical Learning, and"
    " only the wrong rows are multiplied. The normalized weights are the same as with the 1/2."
    " Every weighted sum doubles and keeps its sign, so the predictions are the same too.",
)
BETA = Convention(
    scale=2,
    raises_wrong_rows=False,
    lowers_right_rows=True,
    name="no 1/2 in the say, and only the right rows lowered",
    note="This is the form in Freund and Schapire's papers: only the right rows are multiplied, by"
    " beta, and the say is ln(1 / beta). The normalized weights and the predictions are the same as"
    " with the 1/2.",
)
CONVENTIONS = {"half": HALF, "full": NO_HALF, "beta": BETA}


def error_behind(say: float, n_classes: int = 2) -> float:
    """`amount_of_say`, solved for the error."""
    return 1 / (1 + math.exp(2 * say) / (n_classes - 1))
