"""Step 2 of AdaBoost: the decision stump. Its one question splits the rows into two leaves.

To train one, list every question, score how mixed its leaves are (their impurity), and keep the
lowest. We score by Gini, as article 3 does; article 2's entropy and weighted error are options.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass
from decimal import Decimal
from itertools import pairwise, product
from numbers import Number
from typing import Any, NamedTuple

Label = Any  # a row's class, such as +1 or "yes"
Rows = Sequence[Sequence[Any]]  # a cell is a number, text, a boolean, or None if it is missing
Weights = Sequence[float]
Tally = dict[Label, float]  # the weight of each class, in the labels' sorted order
Impurity = Callable[[Weights], float]  # a function such as `gini`

TOLERANCE = 1e-10  # figures this close are tied, so that float rounding never settles a tie


def gini(class_weights: Weights) -> float:
    """Gini = 1 - sum of p^2, where p is a class's share of the leaf. One class alone gives 0.

    >>> gini([3, 1])  # 1 - (3/4)^2 - (1/4)^2
    0.375
    """
    return 1 - sum([p**2 for p in shares(class_weights)])


def entropy(class_weights: Weights) -> float:
    """Entropy = sum of p * -log2(p). Article 1 measures a leaf by this instead of Gini."""
    return sum([p * -math.log2(p) for p in shares(class_weights) if p > 0])


def weighted_error(class_weights: Weights) -> float:
    """Error = 1 - the largest p: the share that the leaf's vote gets wrong. Many books use it."""
    return 1 - max(shares(class_weights))


def shares(weights: Weights) -> list[float]:
    if isinstance(weights, dict) or isinstance(weights[0], (bool, str)) or min(weights) < 0:
        raise ValueError("list each class's weight, as in [3, 1], not the labels or a dict")
    total = sum(weights)
    if total == 0:
        return [1]  # an empty leaf counts as holding one class
    return [weight / total for weight in weights]


CRITERIA: dict[str, Impurity] = {"gini": gini, "entropy": entropy, "error": weighted_error}


def split_score(impurity: Impurity, yes: Weights, no: Weights) -> float:
    """Score = the average of the two leaves' impurities, with the heavier leaf counting for more.

    >>> split_score(gini, [3, 1], [0, 2])  # 4/6 * 0.375 + 2/6 * 0
    0.25
    """
    return (sum(yes) * impurity(yes) + sum(no) * impurity(no)) / (sum(yes) + sum(no))


class Question(NamedTuple):
    """`x <= value` for numbers, `x == value` for text and booleans. A missing x answers no."""

    column: int
    name: str
    operator: str
    value: Any

    def ask(self, X: Rows, yes: Any = True, no: Any = False) -> list[Any]:
        """For each row, `yes` if it answers yes, and otherwise `no`."""
        column, value = self.column, self.value
        if self.operator == "==":
            return [yes if row[column] == value else no for row in X]
        return [yes if row[column] is not None and row[column] <= value else no for row in X]

    def __str__(self) -> str:
        if self.value == math.inf:
            return f"{self.name} is there"
        value = str(self.value).removesuffix(".0") if self.operator == "<=" else self.value
        return f"{self.name} {self.operator} {value}"


class Leaf(NamedTuple):
    tally: Tally
    vote: Label


@dataclass(frozen=True, repr=False)
class Stump:
    question: Question | None  # None if there is nothing to ask: then every row is a yes
    yes: Leaf
    no: Leaf

    def __call__(self, X: Rows) -> list[Label]:
        """`stump(X)` gives the stump's vote on each row."""
        if self.question is None:
            return [self.yes.vote] * len(X)
        return self.question.ask(X, self.yes.vote, self.no.vote)

    def score(self, impurity: Impurity = gini) -> float:
        return split_score(impurity, list(self.yes.tally.values()), list(self.no.tally.values()))

    def __repr__(self) -> str:
        if self.question is None:
            return f"always {self.yes.vote}"
        return f"{self.question} -> {self.yes.vote}, else {self.no.vote}"


def tied_for_heaviest(tally: Tally) -> list[Label]:
    most = max(tally.values())
    return [label for label in tally if tally[label] >= most - TOLERANCE]


def heaviest(tally: Tally) -> Label:
    """The class with the most weight; in a tie, the first."""
    return tied_for_heaviest(tally)[0]


def make_stump(question: Question | None, X: Rows, y: Sequence[Label], weights: Weights) -> Stump:
    """Send each row to its leaf. Each leaf votes for its heaviest class, so both may vote alike."""
    yes: Tally = dict.fromkeys(sorted(set(y)), 0)
    no = yes.copy()
    answers = question.ask(X) if question else [True] * len(X)
    for answer, label, weight in zip(answers, y, weights, strict=True):
        if answer:
            yes[label] += weight
        else:
            no[label] += weight
    return Stump(question, Leaf(yes, heaviest(yes)), Leaf(no, heaviest(no)))


def midpoint(low: float, high: float) -> float:
    """Halfway, worked in decimals as on paper: in floats, (0.1 + 0.7) / 2 falls short of 0.4."""
    middle = float((Decimal(str(low)) + Decimal(str(high))) / 2)
    return middle if low <= middle < high else low  # there may be no float between the two


def questions_about(X: Rows, column: int) -> list[Question]:
    """A threshold between each two neighbouring numbers, or a question for each category."""
    name = column_name(X, column)
    cells = {row[column] for row in X}
    values = sorted([x for x in cells if x is not None and x == x])  # NaN is not equal to itself
    has_missing = len(values) < len(cells)
    if values and (isinstance(values[0], bool) or not isinstance(values[0], Number)):
        if not isinstance(values[0], str):
            values.reverse()  # so that we ask "x == True"
        if len(values) <= 2 and not has_missing:
            values.pop()  # asking for the second of two categories would split the rows alike
        return [Question(column, name, "==", value) for value in values]
    thresholds = [midpoint(low, high) for low, high in pairwise(values)]
    if values and has_missing:
        thresholds.append(math.inf)  # every number is below it, so this asks "is x there?"
    return [Question(column, name, "<=", threshold) for threshold in thresholds]


def all_stumps(X: Rows, y: Sequence[Label], weights: Weights) -> list[Stump]:
    """Every candidate, column by column.

    >>> all_stumps([[1], [2], [3]], ["a", "b", "b"], [0.5, 0.25, 0.25])[1]  # the second of two
    x[0] <= 2.5 -> a, else b
    """
    candidates = []
    for column in range(len(X[0])):
        for question in questions_about(X, column):
            candidates.append(make_stump(question, X, y, weights))
    return candidates or [make_stump(None, X, y, weights)]


def best_stump(candidates: Sequence[Stump], impurity: Impurity = gini) -> Stump:
    """The candidate with the lowest score; in a tie, the first."""
    scores = [stump.score(impurity) for stump in candidates]
    lowest = min(scores)
    tied = [stump for stump, score in zip(candidates, scores) if score <= lowest + TOLERANCE]
    if impurity is weighted_error:  # books then draw a line, rather than vote alike on both sides
        tied = real_splits(tied) or tied
    return tied[0]


def real_splits(stumps: Sequence[Stump]) -> list[Stump]:
    """Those whose two leaves vote differently. A tied leaf may take either of its classes."""
    splits = []
    for stump in stumps:
        yes, no = stump.yes.tally, stump.no.tally
        for yes_vote, no_vote in product(tied_for_heaviest(yes), tied_for_heaviest(no)):
            if yes_vote != no_vote:
                splits.append(Stump(stump.question, Leaf(yes, yes_vote), Leaf(no, no_vote)))
    return splits


def stump_learner(
    X: Rows, y: Sequence[Label], criterion: str = "gini"
) -> Callable[[Weights], Stump]:
    """Returns the function `train`, which remembers X and y: only the weights change each round.

    >>> train = stump_learner([[1], [2], [3]], ["a", "b", "a"])
    >>> train([0.1, 0.5, 0.4])
    x[0] <= 2.5 -> b, else a
    """

    def train(weights: Weights) -> Stump:
        return best_stump(all_stumps(X, y, weights), CRITERIA[criterion])

    return train


# The rest only carries the columns' names along, so that a stump can print them.


class Table(list[Sequence[Any]]):
    """A list of rows that knows its columns' names. A plain list works too, without the names."""

    def __init__(self, rows: Iterable[Sequence[Any]], columns: Sequence[str] = ()) -> None:
        super().__init__(rows)
        self.columns = list(columns)


def column_name(X: Rows, column: int) -> str:
    return X.columns[column] if isinstance(X, Table) and X.columns else f"x[{column}]"


def take(X: Rows, rows: Iterable[int]) -> Table:
    """Some rows of X, under the same column names."""
    return Table([X[row] for row in rows], X.columns if isinstance(X, Table) else [])
