"""A column in sorted order. Its questions are those of `stump.questions_about`, known by number."""

import math
from collections.abc import Callable, Sequence
from itertools import accumulate, compress
from operator import itemgetter, ne
from typing import Any, NamedTuple

from stump import Question, Weights, midpoint

Picker = Callable[[Weights], tuple[float, ...]]


def pick(items: Sequence[Any], rows: Sequence[int]) -> Sequence[Any]:
    return itemgetter(*rows)(items) if len(rows) > 1 else [items[row] for row in rows]


def picker(rows: Sequence[int]) -> Picker:
    """Fetches these rows' weights at C speed, from weights that end in a spare 0."""
    return itemgetter(*sorted(rows)) if len(rows) > 1 else itemgetter(-1, -1, *rows)


class Traits(NamedTuple):
    """What a column may hold. Ruling either out saves a pass over it."""

    has_gaps: bool
    has_repeats: bool


def traits_of(cells: Sequence[Any]) -> Traits:
    distinct = set(cells)
    try:
        has_gaps = math.isnan(sum(cells))
    except (TypeError, OverflowError):
        has_gaps = None in distinct or any(map(ne, distinct, distinct))  # NaN differs from itself
    return Traits(has_gaps, len(distinct) < len(cells))


class Column:
    """`order` lists the rows by rising value (True first), then those whose cell is missing.

    The rows that hold the i-th value end at `ends[i]` in that order. Question i sends them to the
    yes leaf and, in a column of numbers, all the rows before them too.
    """

    def __init__(self, cells: Sequence[Any], rows: Sequence[int], traits: Traits) -> None:
        """`rows` holds 0, 1, 2, ... in any order. Columns that share it are kinder to the cache."""
        self.cells = cells
        present, missing = rows, []
        if traits.has_gaps:
            missing = [row for row in rows if cells[row] is None or cells[row] != cells[row]]
            present = [row for row in rows if cells[row] is not None and cells[row] == cells[row]]
        is_boolean = bool(present) and isinstance(cells[present[0]], bool)
        self.order = sorted(present, key=cells.__getitem__, reverse=is_boolean)
        self.ends: Sequence[int] = range(1, len(present) + 1)
        if traits.has_repeats and present:
            values = pick(cells, self.order)
            self.ends = [*compress(self.ends, map(ne, values, values[1:])), len(values)]
        self.is_numeric = bool(present) and not isinstance(cells[present[0]], (str, bool))
        asks_about_last = bool(missing) or (not self.is_numeric and len(self.ends) > 2)
        self.n_questions = len(self.ends) if asks_about_last else len(self.ends) - 1
        self.order += missing

    def groups(self) -> list[list[int]]:
        """The rows that hold each value, and last those that hold none."""
        bounds = zip([0, *self.ends], [*self.ends, len(self.order)])
        return [self.order[start:end] for start, end in bounds]

    def divide(self, number: int) -> tuple[list[int], list[int]]:
        """The rows that answer yes to a question, and those that answer no."""
        start = 0 if self.is_numeric or number == 0 else self.ends[number - 1]
        end = self.ends[number]
        return self.order[start:end], self.order[:start] + self.order[end:]

    def question(self, number: int, index: int, name: str) -> Question:
        end = self.ends[number]
        value = self.cells[self.order[end - 1]]
        if not self.is_numeric:
            return Question(index, name, "==", str(value) if isinstance(value, str) else value)
        if end == self.ends[-1]:
            return Question(index, name, "<=", math.inf)
        return Question(index, name, "<=", midpoint(value, self.cells[self.order[end]]))


class ValueSums:
    """For a column with few values: each class's weight in each question's yes leaf."""

    def __init__(self, column: Column, codes: Sequence[int], n_classes: int) -> None:
        self.column = column
        groups = column.groups()
        rows: list[list[list[int]]] = [[[] for _ in groups] for _ in range(n_classes)]
        for at, group in enumerate(groups):
            for row in group:
                rows[codes[row]][at].append(row)
        # The commonest value needs no adding up: it has what the others leave of the total.
        self.commonest = groups.index(max(groups, key=len))
        for own in rows:
            own[self.commonest] = []
        self.pickers = [[picker(group) for group in own] for own in rows]

    def yes_leaves(self, weights: Weights, totals: Weights) -> list[tuple[float, ...]]:
        by_class = []
        for pickers, total in zip(self.pickers, totals):
            sums = [sum(fetch(weights)) for fetch in pickers]
            sums[self.commonest] = max(total - sum(sums), 0.0)
            by_class.append(accumulate(sums) if self.column.is_numeric else sums)
        return list(zip(*by_class))[: self.column.n_questions]
