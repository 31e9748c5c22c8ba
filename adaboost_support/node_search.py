"""The stump's search on some of a table's rows, as the node of a tree needs it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adaboost_support.columns import Column, has_gaps, pick
from adaboost_support.rows import columns_of
from adaboost_support.sweep import Sweep, first_lowest
from stump import Question, Rows, column_name


class Division(NamedTuple):
    question: Question
    fall: float  # in the score, from leaving the rows undivided
    yes_rows: Sequence[int]
    no_rows: Sequence[int]


class NodeSearch:
    def __init__(self, X: Rows) -> None:
        self.X, self.cells = X, columns_of(X)
        self.gaps = [has_gaps(cells) for cells in self.cells]

    def best(
        self, rows: Sequence[int], sweep: Sweep, order: Iterable[int] = (), enough: int = 0
    ) -> Division | None:
        """Given an `order` of columns, try `enough` of them, and more only until one can split."""
        places, columns, scores = list(range(len(rows))), {}, {}
        for tried, index in enumerate(order or range(len(self.cells)), 1):
            column = Column(pick(self.cells[index], rows), places, self.gaps[index])
            if column.n_questions:
                columns[index], scores[index] = column, sweep.scores(column)
            if scores and 0 < enough <= tried:
                break
        if not scores:
            return None
        index, number = first_lowest(scores)
        question = columns[index].question(number, index, column_name(self.X, index))
        yes, no = columns[index].divide(number)
        fall = sweep.unsplit - scores[index][number]
        return Division(question, fall, pick(rows, yes), pick(rows, no))
