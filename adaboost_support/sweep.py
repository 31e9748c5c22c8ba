"""Every question's score in one pass over a sorted column, at the same cost for any classes.

A sweep moves the rows into the yes leaf one by one, and updates the score as it goes. It needs
nothing prepared, which also suits the nodes of a tree. All weights here sum to 1.
"""

import math
from collections.abc import Iterable, Sequence
from functools import cached_property
from operator import add, mul
from typing import Any

from adaboost_support.columns import Column, pick
from stump import CRITERIA, TOLERANCE, Weights, split_score

_TINY = 1e-300  # a leaf's starting weight, so that weightless rows never divide by zero


class Sweep:
    """`entries` holds, for each row, what the sweep needs to know about it."""

    entries: Sequence[Any]
    unsplit: float  # the score of leaving all the rows in one leaf

    def thresholds(self, entries: Sequence[Any], count: int) -> list[float]:
        """The score with 1, 2, ... of these sorted rows in one leaf, up to `count` of them."""
        raise NotImplementedError

    def category(self, entries: Sequence[Any]) -> float:
        """The score with just these rows in the yes leaf."""
        raise NotImplementedError

    def scores(self, column: Column) -> Sequence[float]:
        if not column.is_numeric:
            groups = column.groups()[: column.n_questions]
            return [self.category(pick(self.entries, rows)) for rows in groups]
        entries, ends = pick(self.entries, column.order), column.ends[: column.n_questions]
        n = len(entries)
        if len(ends) == n - 1:  # no two rows share a value
            return self.thresholds(entries, n - 1)
        # The rows past the last threshold need no sweeping, so end with the commoner extreme.
        if ends[0] <= n - ends[-1]:
            scores = self.thresholds(entries, ends[-1])
            return [scores[end - 1] for end in ends]
        scores = self.thresholds(entries[::-1], n - ends[0])
        return [scores[n - end - 1] for end in ends]


class SquaredErrorSweep(Sweep):
    """For numbers. With values of 0 and the root of 2, it is also Gini for two classes.

    Its scores are measured from that of the unsplit rows, which saves working that one out.
    """

    unsplit = 0.0

    def __init__(self, values: Sequence[float], weights: Weights) -> None:
        mean = sum(map(mul, values, weights))
        self.entries = [(w, w * (value - mean)) for value, w in zip(values, weights)]

    def thresholds(self, entries: Sequence[Any], count: int) -> list[float]:
        yes, offsets, scores = 0.0, 0.0, []
        for weight, offset in entries[:count]:
            yes += weight
            offsets += offset
            scores.append(offsets * offsets / (yes * (yes - 1.0) - 1e-12))
        return scores

    def category(self, entries: Sequence[Any]) -> float:
        return self.thresholds(entries, len(entries))[-1]


class ClassSweep(Sweep):
    """For any criterion. Each leaf is grown from its own end, so nothing is ever subtracted."""

    def __init__(
        self, codes: Sequence[int], weights: Weights, n_classes: int, criterion: str
    ) -> None:
        self.criterion = criterion
        self.totals = [0.0] * n_classes
        for code, weight in zip(codes, weights):
            self.totals[code] += weight
        doubled = [2 * total for total in self.totals]
        # A row's third entry is its part in the cross term of (class total - yes weight)^2.
        self.entries = [(k, weight, weight * doubled[k]) for k, weight in zip(codes, weights)]
        self.squares = sum(map(mul, self.totals, self.totals))
        self.unsplit = CRITERIA[criterion](self.totals)

    def thresholds(self, entries: Sequence[Any], count: int) -> list[float]:
        if self.criterion == "gini":
            # A light no leaf would be lost in the rounding, so the far end is swept backwards.
            head = self._gini(entries[:count])
            if len(head) == count:
                return head
            return head + self._gini(entries[: len(head) : -1])[::-1]
        costs = self._entropies if self.criterion == "entropy" else self._errors
        return list(map(add, costs(entries[:count]), reversed(costs(entries[:0:-1]))))

    def _gini(self, entries: Iterable[Any]) -> list[float]:
        """Keeps each leaf's sum of squared class weights up to date, until one leaf has 90%."""
        tally, scores = [0.0] * len(self.totals), []
        yes, squares, rest = _TINY, 0.0, self.squares
        for code, weight, cross in entries:
            yes += weight
            if yes > 0.9:
                break
            before = tally[code]
            tally[code] = after = before + weight
            squares += weight * (before + after)
            rest -= cross
            scores.append(1.0 - squares / yes - (squares + rest) / (1.0 - yes))
        return scores

    def _entropies(self, entries: Iterable[Any]) -> list[float]:
        """A growing leaf's weight times its entropy."""
        tally, terms = [_TINY] * len(self.totals), [0.0] * len(self.totals)
        whole, sum_of_terms, costs, log2 = _TINY, 0.0, [], math.log2
        for code, weight, _ in entries:
            whole += weight
            tally[code] = after = tally[code] + weight
            term = after * log2(after)
            sum_of_terms += term - terms[code]
            terms[code] = term
            costs.append(whole * log2(whole) - sum_of_terms)
        return costs

    def _errors(self, entries: Iterable[Any]) -> list[float]:
        """The weight in a growing leaf that its vote gets wrong."""
        tally, whole, most, costs = [0.0] * len(self.totals), 0.0, 0.0, []
        for code, weight, _ in entries:
            whole += weight
            tally[code] = after = tally[code] + weight
            if after > most:
                most = after
            costs.append(whole - most)
        return costs

    def category(self, entries: Sequence[Any]) -> float:
        """Looks only at the classes in the yes leaf, so that a column of names stays cheap."""
        yes: dict[int, float] = {}
        for code, weight, _ in entries:
            yes[code] = yes.get(code, 0.0) + weight
        weight, totals = sum(yes.values()), self.totals
        if weight > 0.5:
            return self.score([yes.get(code, 0.0) for code in range(len(totals))])
        left = [totals[code] - own for code, own in yes.items()]
        if self.criterion == "gini":
            squares = sum(own * own for own in yes.values())
            cross = sum(entry[2] for entry in entries)
            return 1 - squares / (weight + _TINY) - (squares + self.squares - cross) / (1 - weight)
        if self.criterion == "error":
            untouched = next((totals[code] for code in self.ranking if code not in yes), 0.0)
            return 1 - max(yes.values()) - max(untouched, *left)
        changes = sum(map(_term, [*yes.values(), *left])) - sum(_term(totals[k]) for k in yes)
        return self.unsplit + _term(weight) + _term(1 - weight) - changes

    @cached_property
    def ranking(self) -> list[int]:
        return sorted(range(len(self.totals)), key=self.totals.__getitem__, reverse=True)

    def score(self, yes: Weights) -> float:
        """The score of a yes leaf that is given as its weight in each class."""
        weight = sum(yes)
        if self.criterion == "gini" and 0 < weight < 0.999:
            no_squares = math.dist(yes, self.totals) ** 2
            return 1 - math.hypot(*yes) ** 2 / weight - no_squares / (1 - weight)
        return split_score(CRITERIA[self.criterion], yes, what_is_left(self.totals, yes))


def _term(weight: float) -> float:
    return weight * math.log2(weight) if weight > 0 else 0.0


def what_is_left(totals: Weights, yes: Weights) -> list[float]:
    return [total - own if total > own else 0.0 for total, own in zip(totals, yes)]


def first_lowest(scores: dict[int, Sequence[float]]) -> tuple[int, int]:
    """The tie rule, for each column's scores: the winning column, and its question's number."""
    lowest = {index: min(own) for index, own in scores.items()}
    bar = min(lowest.values()) + TOLERANCE
    index = next(index for index in lowest if lowest[index] <= bar)
    return index, next(at for at, score in enumerate(scores[index]) if score <= bar)
