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
    whole, alike, log2 = A + B, -min(A, B), math.log2

    def gini(a: float, b: float) -> float:
        # The skew is 0 when the yes leaf holds the classes in the same ratio as all the rows.
        skew, yes = a * B - b * A, a + b
        return 2.0 * skew * skew / (yes * (whole - yes) + _NOISE)

    def error(a: float, b: float) -> float:
        # Leaves that vote alike all get one figure, just short of a real split that ties with them.
        opposite = a - b - A if a - b - A > b - a - B else b - a - B
        if opposite > alike:
            return opposite
        return alike if opposite >= alike - TOLERANCE else alike - 3 * TOLERANCE

    def entropy(a: float, b: float) -> float:
        gain = 0.0
        if a > 0.0 and b > 0.0:
            gain = a * log2(a / (a + b)) + b * log2(b / (a + b))
        a, b = A - a, B - b
        if a > 0.0 and b > 0.0:
            gain += a * log2(a / (a + b)) + b * log2(b / (a + b))
        return gain

    return {"gini": gini, "error": error, "entropy": entropy}[criterion]


# A run of one column's thresholds, from the first to the last, and each class's rows in it.
Piece = tuple[int, int, Picker | None, Picker | None]


def cut(
    column: Column, codes: Sequence[int], first: int, last: int, n_pieces: int, knows_its_end: bool
) -> list[Piece]:
    """If a and b at the run's end are known, its last piece needs no adding up."""
    size = last - first + 1
    pieces: list[Piece] = []
    n_pieces = min(n_pieces, size)
    for start, stop in pairwise([first + size * i // n_pieces for i in range(n_pieces + 1)]):
        if knows_its_end and stop > last:
            pieces.append((start, last, None, None))
            break
        rows = column.order[column.ends[start - 1] if start else 0 : column.ends[stop - 1]]
        pick_a = picker([row for row in rows if not codes[row]])
        pieces.append((start, stop - 1, pick_a, picker([row for row in rows if codes[row]])))
    return pieces


class TwoClassSearch:
    def __init__(self, columns: Sequence[Column], codes: Sequence[int], criterion: str) -> None:
        self.columns, self.codes, self.criterion = columns, codes, criterion
        self.few_valued: dict[int, ValueSums] = {}
        self.roots: list[tuple[int, int, int]] = []  # a run is its column, its first and its last
        self.pieces: dict[tuple[int, int, int], list[Piece]] = {}  # kept for later rounds
        n_pieces = round(len(codes) ** 0.42)  # measured: finer cuts cost more than they rule out
        for index, column in enumerate(columns):
            if not column.n_questions:
                continue
            if not column.is_numeric or column.n_questions <= max(12, len(codes) // 100):
                self.few_valued[index] = ValueSums(column, codes, 2)
            else:
                last = column.n_questions - 1
                self.roots.append((index, 0, last))
                self.pieces[index, 0, last] = cut(column, codes, 0, last, n_pieces, False)

    def best(self, weights: Weights, totals: Weights) -> tuple[int, int, Weights]:
        """The winning column, the number of its question, and the yes leaf's weight per class."""
        gain = gain_function(self.criterion, *totals)
        finalists = []  # (column, question, gain, yes leaf), for each that was near the top
        top, top_place = -math.inf, (0, 0)
        for index, sums in self.few_valued.items():
            for number, (a, b) in enumerate(sums.yes_leaves(weights, totals)):
                found = gain(a, b)
                if found > top:  # a tie with an earlier question is a loss
                    finalists.append((index, number, found, (a, b)))
                    top, top_place = found, (index, number)

        # Each entry is minus a run's ceiling, the run, and a and b at its two ends.
        heap = [(-math.inf, run, 0.0, 0.0, 0.0, 0.0) for run in self.roots]
        bar, (A, B) = top - TOLERANCE, totals
        whole, scale = A + B, 0.5 if self.criterion == "gini" else 0.0
        needed = scale * max(bar, 0.0)
        while heap and -heap[0][0] >= bar:
            minus_ceiling, run, next_a, next_b, last_a, last_b = heappop(heap)
            index, first, last = run
            if -minus_ceiling <= top + _NOISE and (index, first) > top_place:
                continue
            if run not in self.pieces:
                self.pieces[run] = cut(self.columns[index], self.codes, first, last, _PIECES, True)
            for first, last, pick_a, pick_b in self.pieces[run]:
                a, b = next_a, next_b
                if pick_a and pick_b:
                    next_a, next_b = sum(pick_a(weights), a), sum(pick_b(weights), b)
                else:
                    next_a, next_b = last_a, last_b
                # Gini's two corners, multiplied out: this rules out most pieces without a call.
                skew, yes = next_a * B - b * A, next_a + b
                if skew * skew < needed * yes * (whole - yes):
                    skew, yes = a * B - next_b * A, a + next_b
                    if skew * skew < needed * yes * (whole - yes):
                        continue
                one, other = gain(next_a, b), gain(a, next_b)
                ceiling = one if one > other else other
                if ceiling < bar:
                    continue
                if first < last:
                    heappush(heap, (-ceiling, (index, first, last), a, b, next_a, next_b))
                found = gain(next_a, next_b)
                if found >= bar:
                    finalists.append((index, last, found, (next_a, next_b)))
                    if found > top:
                        top, top_place, bar = found, (index, last), found - TOLERANCE
                        needed = scale * max(bar, 0.0)
        index, number, _, leaf = min(entry for entry in finalists if entry[2] >= bar)
        return index, number, leaf
