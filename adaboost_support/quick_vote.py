"""Step 8 for many rows at once. Tests hold it equal to `weighted_vote` and `say_per_class`.

A stump looks at one column, so all the stumps on a column add up to one step function of it. A
row then costs one look-up for each column, instead of one question for each stump.
"""

import math
from bisect import bisect_left
from collections import defaultdict
from collections.abc import Mapping, Sequence
from functools import cached_property
from itertools import accumulate
from typing import Any

from adaboost_support.rows import columns_of
from stump import TOLERANCE, Label, Question, Rows, Stump

_FEW_ROWS = 16  # for so few, building the step functions costs more than it saves


class StepFunction:
    """What some stumps on one column add to a row's total, as a function of the row's cell."""

    def __init__(self, parts: Sequence[tuple[Question, float, float]]) -> None:
        """Each part is a question, what a yes adds, and what a no adds."""
        self.is_numeric = parts[0][0].operator == "<="
        self.values = sorted({question.value for question, _, _ in parts})
        on_yes, on_no = dict.fromkeys(self.values, 0.0), dict.fromkeys(self.values, 0.0)
        for question, yes, no in parts:
            on_yes[question.value] += yes
            on_no[question.value] += no
        # Nothing is ever subtracted, since a say may be infinite.
        before = list(accumulate(on_no.values(), initial=0.0))
        later = on_yes if self.is_numeric else on_no
        after = list(accumulate(reversed(later.values()), initial=0.0))[::-1]
        self.otherwise = before[-1]  # for a missing cell, or a category that no stump names
        if self.is_numeric:  # heights[i] holds up to values[i], and the last one beyond them
            self.heights = [no + yes for no, yes in zip(before, after)]
        else:
            self.heights = [sum(three) for three in zip(before, on_yes.values(), after[1:])]

    def add_to(self, totals: Sequence[float], cells: Sequence[Any]) -> list[float]:
        values, heights, otherwise = self.values, self.heights, self.otherwise
        if not self.is_numeric:
            height_of = dict(zip(values, heights)).get
            return [total + height_of(x, otherwise) for total, x in zip(totals, cells)]
        if len(values) == 1:  # as in every round of a staged vote, where `otherwise` is the no
            [value], yes = values, heights[0]
            return [
                total + (yes if x is not None and x <= value else otherwise)
                for total, x in zip(totals, cells)
            ]
        return [
            total + (otherwise if x is None else heights[bisect_left(values, x)])
            for total, x in zip(totals, cells)
        ]


def step_functions(
    learners: Sequence[Any], says: Sequence[float], worth: Mapping[Label, int]
) -> tuple[dict[int, StepFunction], list[tuple[Any, float]]]:
    """A step function for each column, and the other learners with their says.

    `worth` is what a vote for a label counts: +1, -1, or nothing if it is not listed.
    """
    parts, others = defaultdict(list), []
    for learner, say in zip(learners, says):
        if type(learner) is not Stump or type(learner.question) is not Question:
            others.append((learner, say))
        elif learner.yes.vote in worth or learner.no.vote in worth:
            votes = learner.yes.vote, learner.no.vote
            yes, no = [say * worth[vote] if vote in worth else 0.0 for vote in votes]
            parts[learner.question.column].append((learner.question, yes, no))
    return {column: StepFunction(own) for column, own in parts.items()}, others


class _Vote:
    """The vote on fixed rows, as learners join it."""

    def __init__(self, X: Rows, classes: Sequence[Label]) -> None:
        self.X, self.classes = X, list(classes)

    @cached_property
    def columns(self) -> Sequence[Sequence[Any]]:
        return columns_of(self.X)

    def _stepped(self, totals: list[float], steps: Mapping[int, StepFunction]) -> list[float]:
        for column, step in steps.items():
            totals = step.add_to(totals, self.columns[column])
        return totals if steps else totals.copy()


class PointsVote(_Vote):
    """For any number of classes: the say per class."""

    def __init__(self, X: Rows, classes: Sequence[Label]) -> None:
        super().__init__(X, classes)
        self.nothing = [0.0] * len(X)
        self.points: dict[Label, list[float]] = {}  # only for the classes that got a vote
        self.leaders, self.leads = [self.classes[0]] * len(X), self.nothing.copy()
        self.risen: set[Label] = set()  # the classes that may have taken the lead in some row

    def add(self, learners: Sequence[Any], says: Sequence[float]) -> "PointsVote":
        others, voted = list(zip(learners, says)), set()
        if len(self.X) > _FEW_ROWS:
            stumps = [learner for learner in learners if type(learner) is Stump]
            voted = {leaf.vote for stump in stumps for leaf in (stump.yes, stump.no)}
        for label in voted:
            steps, others = step_functions(learners, says, {label: 1})
            self.points[label] = self._stepped(self.points.get(label, self.nothing), steps)
        points = self.points
        for learner, say in others:
            for row, vote in enumerate(learner(self.X)):
                if vote not in voted:
                    voted.add(vote)
                    points[vote] = points.get(vote, self.nothing).copy()
                points[vote][row] += say
        self.risen |= voted
        if min(says) < 0:  # a leader may have fallen, so every class is in the race again
            self.leads, self.risen = [-math.inf] * len(self.X), set(self.classes)
        return self

    def winners(self) -> list[Label]:
        leaders, leads = self.leaders, self.leads
        for label in sorted(self.risen):
            for row, total in enumerate(self.points.get(label, self.nothing)):
                lead = leads[row]
                if total >= lead - TOLERANCE and (
                    total > lead + TOLERANCE or label <= leaders[row]
                ):
                    leaders[row], leads[row] = label, total
        self.risen = set()
        return leaders.copy()

    def totals(self) -> list[Any]:
        by_class = [self.points.get(label, self.nothing) for label in self.classes]
        return list(map(list, zip(*by_class)))

    def probabilities(self) -> list[list[float]]:
        return [softmax(points, 2) for points in self.totals()]


class SignedVote(_Vote):
    """Two classes need only one list: the weighted sum."""

    def __init__(self, X: Rows, classes: Sequence[Label]) -> None:
        super().__init__(X, classes)
        self.sums = [0.0] * len(X)

    def add(self, learners: Sequence[Any], says: Sequence[float]) -> "SignedVote":
        minus, plus = self.classes
        sums, others = self.sums, list(zip(learners, says))
        if len(self.X) > _FEW_ROWS:
            steps, others = step_functions(learners, says, {minus: -1, plus: +1})
            sums = self._stepped(sums, steps)
        for learner, say in others:
            sums = [f + say if vote == plus else f - say for f, vote in zip(sums, learner(self.X))]
        self.sums = sums
        return self

    def winners(self) -> list[Label]:
        minus, plus = self.classes
        return [plus if total > TOLERANCE else minus for total in self.sums]

    def totals(self) -> list[Any]:
        return [0.0 if -TOLERANCE <= total <= TOLERANCE else total for total in self.sums]

    def probabilities(self) -> list[list[float]]:
        pairs = []
        for total in self.totals():
            odds = math.exp(-2 * abs(total))  # at most 1, so it cannot overflow
            high = 1 / (1 + odds)
            pairs.append([odds * high, high] if total > 0 else [high, odds * high])
        return pairs


RunningVote = PointsVote | SignedVote


def running_vote(X: Rows, classes: Sequence[Label]) -> RunningVote:
    return SignedVote(X, classes) if len(classes) == 2 else PointsVote(X, classes)


def softmax(points: Sequence[float], scale: float) -> list[float]:
    """Shares in proportion to e^(scale * points)."""
    top = max(points)
    powers = [1.0 if p >= top - TOLERANCE else math.exp(scale * (p - top)) for p in points]
    total = sum(powers)
    return [power / total for power in powers]
