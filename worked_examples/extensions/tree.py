"""Decision trees: a stump whose leaves are split again by the same search."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from heapq import heappop, heappush
from itertools import compress
from operator import mul, not_
from typing import Any, NamedTuple

from adaboost import normalize
from adaboost_support.checks import check_choice
from adaboost_support.columns import pick
from adaboost_support.node_search import Division, NodeSearch
from adaboost_support.quick_stump import encode, quick_stump_learner
from adaboost_support.sweep import ClassSweep, SquaredErrorSweep, Sweep
from stump import CRITERIA, Label, Leaf, Question, Rows, Weights, heaviest


class Split(NamedTuple):
    question: Question
    gain: float  # the fall in weight * impurity
    yes: Leaf
    no: Leaf


@dataclass(frozen=True)
class Tree:
    """Node 0 is the root; the children of node i are 2i + 1 (yes) and 2i + 2 (no)."""

    splits: dict[int, Split]
    root: Leaf

    def route(self, X: Rows, answer: Callable[[Leaf], Any]) -> list[Any]:
        """`answer(leaf)` for the leaf that each row reaches."""
        answers = [answer(self.root)] * len(X)
        waiting: list[tuple[int, Sequence[int]]] = [(0, range(len(X)))] if self.splits else []
        while waiting:
            node, rows = waiting.pop()
            question, _, yes, no = self.splits[node]
            parts = _partition(question, X, rows)
            for child, leaf, part in zip((2 * node + 1, 2 * node + 2), (yes, no), parts):
                if part and child in self.splits:
                    waiting.append((child, part))
                elif part:
                    value = answer(leaf)
                    for row in part:
                        answers[row] = value
        return answers

    def __call__(self, X: Rows) -> list[Label]:
        return self.route(X, lambda leaf: leaf.vote)

    @property
    def importances(self) -> dict[int, float]:
        """Each column's share of the fall in impurity."""
        gains: dict[int, float] = {}
        for question, gain, _, _ in self.splits.values():
            if gain > 0:
                gains[question.column] = gains.get(question.column, 0) + gain
        return dict(zip(gains, normalize([*gains.values()])))

    def __repr__(self) -> str:
        start = f", first asking {self.splits[0].question}" if self.splits else ""
        return f"a tree with {len(self.splits) + 1} leaves{start}"


def _partition(question: Question, X: Rows, rows: Sequence[int]) -> tuple[list[int], list[int]]:
    answers = question.ask(X if len(rows) == len(X) else [X[row] for row in rows])
    return list(compress(rows, answers)), list(compress(rows, map(not_, answers)))


class Grower:
    """Grows trees on one table. A subclass says how rows are divided, and what a leaf holds."""

    def __init__(
        self, X: Rows, y: Sequence[Label], max_depth: int | None, max_leaves: int | None = None
    ) -> None:
        for name, limit, least in ("max_depth", max_depth, 1), ("max_leaves", max_leaves, 2):
            if limit is not None and not limit >= least:
                raise ValueError(f"{name} must be None or at least {least}, not {limit!r}")
        self.X, self.y, self.search = X, y, NodeSearch(X)
        self.max_depth, self.max_leaves = max_depth or math.inf, max_leaves or math.inf

    def divide(self, rows: Sequence[int], weights: Weights) -> Division | None:
        """The best way to divide these rows, given their own weights, which sum to 1."""
        raise NotImplementedError

    def leaf(self, rows: Sequence[int], weights: Weights) -> Leaf:
        raise NotImplementedError

    def train(self, weights: Weights) -> Tree:
        """Keep making the split that gains most, until a limit is reached or none is left."""
        everything = list(compress(range(len(weights)), weights))
        splits: dict[int, Split] = {}
        waiting: list[tuple[float, int, int, Division]] = []
        fresh: list[tuple[int, int, Sequence[int]]] = [(0, 0, everything)]  # node, depth, rows
        while len(splits) + 1 < self.max_leaves:
            for node, depth, rows in fresh:
                if depth < self.max_depth and len(set(pick(self.y, rows))) > 1:
                    own = pick(weights, rows)
                    division = self.divide(rows, normalize(own))
                    if division:
                        heappush(waiting, (-sum(own) * division.fall, node, depth, division))
            if not waiting:
                break
            loss, node, depth, (question, _, yes, no) = heappop(waiting)
            splits[node] = Split(question, -loss, self.leaf(yes, weights), self.leaf(no, weights))
            fresh = [(2 * node + 1, depth + 1, yes), (2 * node + 2, depth + 1, no)]
        return Tree(splits, splits[0].yes if splits else self.leaf(everything, weights))


class ClassGrower(Grower):
    def __init__(
        self,
        X: Rows,
        y: Sequence[Label],
        max_depth: int | None,
        max_leaves: int | None,
        criterion: str,
        rng: random.Random | None,
    ) -> None:
        check_choice("criterion", criterion, CRITERIA)
        super().__init__(X, y, max_depth, max_leaves)
        self.criterion, self.rng, self.classes = criterion, rng, sorted(set(y))
        self.codes = encode(y, self.classes)
        self.on_all_rows = None if rng else quick_stump_learner(X, y, criterion)

    def divide(self, rows: Sequence[int], weights: Weights) -> Division | None:
        if self.on_all_rows and len(rows) == len(self.y):  # the root is sorted once for all trees
            stump, impurity = self.on_all_rows(weights), CRITERIA[self.criterion]
            if not stump.question:
                return None
            both = [stump.yes.tally[label] + stump.no.tally[label] for label in self.classes]
            fall = impurity(both) - stump.score(impurity)
            return Division(stump.question, fall, *_partition(stump.question, self.X, rows))
        codes = pick(self.codes, rows)
        if len(self.classes) == 2 and self.criterion == "gini":
            sweep: Sweep = SquaredErrorSweep(pick((0, math.sqrt(2)), codes), weights)
        else:
            sweep = ClassSweep(codes, weights, len(self.classes), self.criterion)
        if not self.rng:
            return self.search.best(rows, sweep)
        width = len(self.X[0])
        return self.search.best(rows, sweep, _shuffled(width, self.rng), math.isqrt(width))

    def leaf(self, rows: Sequence[int], weights: Weights) -> Leaf:
        labels, own = pick(self.y, rows), pick(weights, rows)
        if labels.count(labels[0]) == len(labels):
            return Leaf({labels[0]: sum(own)}, labels[0])
        tally = dict.fromkeys(sorted(set(labels)), 0.0)
        for label, weight in zip(labels, own):
            tally[label] += weight
        # A deep leaf may be lighter than the tolerance for ties, so its shares are compared.
        return Leaf(tally, heaviest(dict(zip(tally, normalize(list(tally.values()))))))


def _shuffled(n: int, rng: random.Random) -> Iterator[int]:
    """0 to n - 1 in random order, each drawn only when it is needed."""
    left = list(range(n))
    while left:
        yield left.pop(int(rng.random() * len(left)))


def tree_learner(
    X: Rows,
    y: Sequence[Label],
    max_depth: int | None = None,
    criterion: str = "gini",
    max_leaves: int | None = None,
    rng: random.Random | None = None,
) -> Callable[[Weights], Tree]:
    """A weak learner for classes. With `rng`, each split sees sqrt(columns) random columns.

    >>> xor = [[0, 0], [0, 1], [1, 0], [1, 1]]
    >>> tree_learner(xor, [0, 1, 1, 0], max_depth=2)([0.25] * 4)(xor)
    [0, 1, 1, 0]
    """
    return ClassGrower(X, y, max_depth, max_leaves, criterion, rng).train


def weighted_mean(values: Sequence[float], weights: Weights) -> float:
    """Measured from the first value, so that equal values give exactly that value.

    >>> weighted_mean([1, 4], [2, 1]), weighted_mean([0.1] * 3, [1 / 3] * 3)
    (2.0, 0.1)
    """
    offsets = [value - values[0] for value in values]
    total: float = sum(map(mul, offsets, weights))
    return values[0] + total / sum(weights)


class NumberGrower(Grower):
    def divide(self, rows: Sequence[int], weights: Weights) -> Division | None:
        values = pick(self.y, rows)
        lowest, spread = min(values), max(values) - min(values)
        # On a scale from 0 to 1, so that the tolerance for ties means the same for any y.
        sweep = SquaredErrorSweep([(value - lowest) / spread for value in values], weights)
        division = self.search.best(rows, sweep)
        return division._replace(fall=division.fall * spread**2) if division else None

    def leaf(self, rows: Sequence[int], weights: Weights) -> Leaf:
        return Leaf({}, weighted_mean(pick(self.y, rows), pick(weights, rows)))


def regression_tree_learner(
    X: Rows, y: Sequence[float], max_depth: int | None = None
) -> Callable[[Weights], Tree]:
    """A weak learner for numbers: splits lower the squared error, and leaves predict their mean.

    >>> regression_tree_learner([[1], [2], [3]], [1, 2, 9], max_depth=1)([1 / 3] * 3)([[0], [5]])
    [1.5, 9.0]
    """
    return NumberGrower(X, y, max_depth).train
