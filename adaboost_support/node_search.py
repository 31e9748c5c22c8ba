"""The stump's search on some of a table's rows, as the node of a tree needs it."""

from collections.abc import Iterable, Sequence
from typing import NamedTuple

from adaboost_support.columns import Column, pick, traits_of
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
        self.traits = [traits_of(cells) for cells in self.cells]
        self.orders: dict[int, Sequence[int]] = {}  # of all the rows, for the columns tried so far

    def _in_order(self, index: int, place_of: Sequence[int | None]) -> list[int]:
        """A large node's rows are sooner picked out of the whole column's order than sorted."""
        if index not in self.orders:
            everything = range(len(place_of))
            self.orders[index] = Column(self.cells[index], everything, self.traits[index]).order
        return [place for place in pick(place_of, self.orders[index]) if place is not None]

    def best(
        self, rows: Sequence[int], sweep: Sweep, order: Iterable[int] = (), enough: int = 0
    ) -> Division | None:
        """Given an `order` of columns, try `enough` of them, and more only until one can split."""
        places, columns, scores = list(range(len(rows))), {}, {}
        place_of: list[int | None] = []
        if len(rows) > max(len(self.X) / 4, 100):
            place_of = [None] * len(self.X)
            for place, row in zip(places, rows):
                place_of[row] = place
        for tried, index in enumerate(order or range(len(self.cells)), 1):
            own = self._in_order(index, place_of) if place_of else places
            column = Column(pick(self.cells[index], rows), own, self.traits[index])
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
