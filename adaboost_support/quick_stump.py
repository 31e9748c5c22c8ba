"""`stump.stump_learner`, sooner: each column is sorted once, for all the rounds.

Tests hold it to the same stump as the literal search, ties included.
"""

from collections.abc import Callable, Iterator, Sequence

from adaboost_support.columns import Column, ValueSums, picker, traits_of
from adaboost_support.rows import columns_of
from adaboost_support.sweep import ClassSweep, first_lowest, what_is_left
from adaboost_support.two_classes import TwoClassSearch
from stump import Label, Leaf, Rows, Stump, Weights, column_name, heaviest, make_stump, real_splits


def quick_stump_learner(
    X: Rows, y: Sequence[Label], criterion: str = "gini"
) -> Callable[[Weights], Stump]:
    """
    >>> quick_stump_learner([[1], [2], [3]], ["a", "b", "a"])([0.1, 0.5, 0.4])
    x[0] <= 2.5 -> b, else a
    """
    classes = sorted(set(y))
    codes = encode(y, classes)
    rows = list(range(len(y)))
    columns = [Column(cells, rows, traits_of(cells)) for cells in columns_of(X)]
    if len(classes) == 2:
        search: TwoClassSearch | ManyClassSearch = TwoClassSearch(columns, codes, criterion)
    else:
        search = ManyClassSearch(columns, codes, criterion)
    members: list[list[int]] = [[] for _ in classes]
    for row, code in zip(rows, codes):
        members[code].append(row)
    class_pickers = [picker(own) for own in members]

    def stump_at(totals: Weights, index: int, number: int, in_yes: Weights) -> Stump:
        yes, no = dict(zip(classes, in_yes)), dict(zip(classes, what_is_left(totals, in_yes)))
        question = columns[index].question(number, index, column_name(X, index))
        return Stump(question, Leaf(yes, heaviest(yes)), Leaf(no, heaviest(no)))

    def train(weights: Weights) -> Stump:
        if not any(column.n_questions for column in columns):
            return make_stump(None, X, y, weights)
        padded = [*weights, 0.0]
        totals = [sum(fetch(padded)) for fetch in class_pickers]
        if abs(sum(totals) - 1) > 1e-9:
            raise ValueError("the quick search needs weights that sum to 1: normalize them first")
        stump = stump_at(totals, *search.best(padded, totals))
        if criterion != "error":
            return stump
        splits = real_splits([stump])
        if not splits and len(classes) > 2:  # no stump beats a constant, so they all tie
            for index, number, in_yes in every_yes_leaf(columns, codes, weights, len(classes)):
                if splits := real_splits([stump_at(totals, index, number, in_yes)]):
                    break
        return splits[0] if splits else stump

    return train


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
