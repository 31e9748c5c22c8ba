"""`stump.stump_learner`, sooner: each column is sorted once, for all the rounds.

Tests hold it to the same stump as the literal search, ties included.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterator, Sequence

from adaboost_support.columns import Column, ValueSums, picker, traits_of
from adaboost_support.rows import columns_of
from adaboost_support.sweep import ClassSweep, first_lowest, what_is_left
from adaboost_support.two_classes import TwoClassSearch
from stump import (
    Label,
    Leaf,
    Rows,
    Stump,
    Weights,
    column_name,
    heaviest,
    make_stump,
    midpoint,
    real_splits,
)


def quick_stump_learner(
    X: Rows, y: Sequence[Label], criterion: str = "gini"
) -> Callable[[Weights], Stump]:
    """
    >>> quick_stump_learner([[1], [2], [3]], ["a", "b", "a"])([0.1, 0.5, 0.4])
    x[0] <= 2.5 -> b, else a
    """
    return QuickSearch(X, y, criterion).train


class QuickSearch:
    def __init__(self, X: Rows, y: Sequence[Label], criterion: str) -> None:
        self.X, self.y, self.criterion, self.classes = X, y, criterion, sorted(set(y))
        self.codes, rows = encode(y, self.classes), list(range(len(y)))
        self.columns = [Column(cells, rows, traits_of(cells)) for cells in columns_of(X)]
        kind = TwoClassSearch if len(self.classes) == 2 else ManyClassSearch
        self.search: TwoClassSearch | ManyClassSearch = kind(self.columns, self.codes, criterion)
        members: list[list[int]] = [[] for _ in self.classes]
        for row, code in zip(rows, self.codes):
            members[code].append(row)
        self.class_pickers = [picker(own) for own in members]

    def train(self, weights: Weights) -> Stump:
        if not any(column.n_questions for column in self.columns):
            return make_stump(None, self.X, self.y, weights)
        padded = [*weights, 0.0]
        totals = [sum(fetch(padded)) for fetch in self.class_pickers]
        if abs(sum(totals) - 1) > 1e-9:
            raise ValueError("the quick search needs weights that sum to 1: normalize them first")
        stump = self._stump(totals, *self.search.best(padded, totals))
        if self.criterion != "error":
            return stump
        splits = real_splits([stump])
        if not splits and len(totals) > 2:  # no stump beats a constant, so they all tie
            for place in every_yes_leaf(self.columns, self.codes, weights, len(totals)):
                if splits := real_splits([self._stump(totals, *place)]):
                    break
        return splits[0] if splits else stump

    def _stump(self, totals: Weights, index: int, number: int, in_yes: Weights) -> Stump:
        yes, no = (dict(zip(self.classes, own)) for own in (in_yes, what_is_left(totals, in_yes)))
        question = self.columns[index].question(number, index, column_name(self.X, index))
        return Stump(question, Leaf(yes, heaviest(yes)), Leaf(no, heaviest(no)))

    def on_sample(self, sample: Sequence[int]) -> Stump | None:
        """The stump for these rows, found by weighing each row by its copies; None if in doubt."""
        weights, share = [0.0] * len(self.y), 1 / len(sample)
        for row in sample:
            weights[row] += share
        stump = self.train(weights)
        question, yes, no = stump.question, stump.yes, stump.no
        if not question or min(sum(yes.tally.values()), sum(no.tally.values())) < share / 2:
            return None  # no question gains anything, and this one is not among the sample's
        if question.operator == "<=":  # its threshold belongs midway between values that were drawn
            column = self.columns[question.column]
            cells, present = column.cells, column.order[: column.ends[-1]]
            at = bisect_right(present, question.value, key=cells.__getitem__)
            low = next(cells[row] for row in reversed(present[:at]) if weights[row])
            high = next((cells[row] for row in present[at:] if weights[row]), None)
            question = question._replace(value=math.inf if high is None else midpoint(low, high))
        return Stump(question, yes, no)


def every_yes_leaf(
    columns: Sequence[Column], codes: Sequence[int], weights: Weights, n_classes: int
) -> Iterator[tuple[int, int, Weights]]:
    for index, column in enumerate(columns):
        tally = [0.0] * n_classes
        for number, rows in enumerate(column.groups()[: column.n_questions]):
            tally = tally if column.is_numeric else [0.0] * n_classes
            for row in rows:
                tally[codes[row]] += weights[row]
            yield index, number, tally


def encode(y: Sequence[Label], classes: Sequence[Label]) -> list[int]:
    code_of = {label: code for code, label in enumerate(classes)}
    return [code_of[label] for label in y]


class ManyClassSearch:
    def __init__(self, columns: Sequence[Column], codes: Sequence[int], criterion: str) -> None:
        self.columns, self.codes, self.criterion = columns, codes, criterion
        n_classes = max(codes) + 1
        self.few_valued = {
            index: ValueSums(column, codes, n_classes)
            for index, column in enumerate(columns)
            if 0 < column.n_questions * (n_classes + 4) <= len(codes)
        }

    def best(self, weights: Weights, totals: Weights) -> tuple[int, int, Weights]:
        """The winning column, the number of its question, and the yes leaf's weight per class."""
        sweep = ClassSweep(self.codes, weights, len(totals), self.criterion)
        scores: dict[int, Sequence[float]] = {}
        for index, column in enumerate(self.columns):
            if index in self.few_valued:
                leaves = self.few_valued[index].yes_leaves(weights, totals)
                scores[index] = list(map(sweep.score, leaves))
            elif column.n_questions:
                scores[index] = sweep.scores(column)
        index, number = first_lowest(scores)
        yes = [0.0] * len(totals)
        for row in self.columns[index].divide(number)[0]:
            yes[self.codes[row]] += weights[row]
        return index, number, yes
