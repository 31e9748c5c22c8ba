"""The best question for two classes, by branch and bound.

Call the classes' weights in the yes leaf a and b. Over a run of thresholds both only grow, so at
best all of the run's rows of one class come before the other's. Those two corners put a ceiling
on the gain inside the run. Runs are opened best first, and most are never opened at all.
"""

import math
from collections.abc import Callable, Sequence
from heapq import heappop, heappush
from itertools import pairwise

from adaboost_support.columns import Column, Picker, ValueSums, picker
from stump import TOLERANCE, Weights

Gain = Callable[[float, float], float]
_PIECES = 4  # what a run is cut into when it is opened
_NOISE = TOLERANCE / 100  # above the rounding error of a sum, and too small to settle a tie


def gain_function(criterion: str, A: float, B: float) -> Gain:
    """(a, b) -> a constant minus the split's score, for class totals A and B that sum to 1."""
    whole, log2 = A + B, math.log2

    def gini(a: float, b: float) -> float:
        lean, yes = a * B - b * A, a + b
        return 2.0 * lean * lean / (yes * (whole - yes) + _NOISE)

    def error(a: float, b: float) -> float:
        return -(a if a < b else b) - (A - a if A - a < B - b else B - b)

    def entropy(a: float, b: float) -> float:
        gain = 0.0
        if a > 0.0 and b > 0.0:
            gain = a * log2(a / (a + b)) + b * log2(b / (a + b))
        a, b = A - a, B - b
        if a > 0.0 and b > 0.0:
            gain += a * log2(a / (a + b)) + b * log2(b / (a + b))
        return gain

    return {"gini": gini, "error": error, "entropy": entropy}[criterion]


class Span:
    """A run of one column's thresholds, from `first` to `last`."""

    __slots__ = "first", "last", "pieces"

    def __init__(self, first: int, last: int) -> None:
        self.first, self.last = first, last
        self.pieces: list[tuple[Span, Picker, Picker]] = []  # cut once, and kept for later rounds

    def cut(self, column: Column, codes: Sequence[int], n_pieces: int) -> None:
        size = self.last - self.first + 1
        n_pieces = min(n_pieces, size)
        for first, stop in pairwise(self.first + size * i // n_pieces for i in range(n_pieces + 1)):
            rows = column.order[column.ends[first - 1] if first else 0 : column.ends[stop - 1]]
            pick_a = picker([row for row in rows if not codes[row]])
            pick_b = picker([row for row in rows if codes[row]])
            self.pieces.append((Span(first, stop - 1), pick_a, pick_b))


class TwoClassSearch:
    def __init__(self, columns: Sequence[Column], codes: Sequence[int], criterion: str) -> None:
        self.columns, self.codes, self.criterion = columns, codes, criterion
        self.few_valued: dict[int, ValueSums] = {}
        self.roots: dict[int, Span] = {}
        n_pieces = round(len(codes) ** 0.42)  # measured: finer cuts cost more than they rule out
        for index, column in enumerate(columns):
            if not column.n_questions:
                continue
            if not column.is_numeric or column.n_questions <= max(12, len(codes) // 100):
                self.few_valued[index] = ValueSums(column, codes, 2)
            else:
                self.roots[index] = Span(0, column.n_questions - 1)
                self.roots[index].cut(column, codes, n_pieces)

    def best(self, weights: Weights, totals: Weights) -> tuple[int, int, Weights]:
        """The winning column, the number of its question, and the yes leaf's weight per class."""
        gain = gain_function(self.criterion, *totals)
        finalists = []  # (column, question, gain, yes leaf), for each that was near the top
        top, top_place = -math.inf, (0, 0)
        for index, sums in self.few_valued.items():
            for number, yes in enumerate(sums.yes_leaves(weights, totals)):
                found = gain(*yes)
                if found > top:  # a tie with an earlier question is a loss
                    finalists.append((index, number, found, yes))
                    top, top_place = found, (index, number)

        # Each entry is minus a span's ceiling, its place, the span, and a and b before it.
        heap = [(-math.inf, index, 0, root, 0.0, 0.0) for index, root in self.roots.items()]
        bar = top - TOLERANCE
        while heap and -heap[0][0] >= bar:
            minus_ceiling, index, first, span, a, b = heappop(heap)
            if -minus_ceiling <= top + _NOISE and (index, first) > top_place:
                continue
            if not span.pieces:
                span.cut(self.columns[index], self.codes, _PIECES)
            for piece, pick_a, pick_b in span.pieces:
                next_a, next_b = sum(pick_a(weights), a), sum(pick_b(weights), b)
                one, other = gain(next_a, b), gain(a, next_b)
                if one >= bar or other >= bar:
                    found = gain(next_a, next_b)
                    if found >= bar:
                        finalists.append((index, piece.last, found, (next_a, next_b)))
                        if found > top:
                            top, top_place, bar = found, (index, piece.last), found - TOLERANCE
                    if piece.first < piece.last:
                        ceiling = one if one > other else other
                        heappush(heap, (-ceiling, index, piece.first, piece, a, b))
                a, b = next_a, next_b
        index, number, _, yes = min(entry for entry in finalists if entry[2] >= bar)
        return index, number, yes
