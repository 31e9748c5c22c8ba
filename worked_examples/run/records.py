"""What is kept of a run."""

import math
from collections.abc import Sequence
from dataclasses import dataclass
from fractions import Fraction
from functools import cached_property
from itertools import product
from typing import Any, NamedTuple

from adaboost import Learner, Round, say_per_class
from stump import TOLERANCE, Label, Leaf, Rows, Stump, Weights, take
from worked_examples.run.exact import Number
from worked_examples.run.problem import Problem


def tied_for_lowest(scores: Sequence[float]) -> list[int]:
    bar = min(scores) + TOLERANCE
    return [position for position, score in enumerate(scores) if score <= bar]


def leaves(stump: Stump) -> tuple[list[Number], list[Number]]:
    return list(stump.yes.tally.values()), list(stump.no.tally.values())


def tied_labels(leaf: Leaf) -> list[Label]:
    """The heaviest classes of a leaf that holds any weight."""
    most = max(leaf.tally.values())
    if not most:
        return [leaf.vote]
    return [label for label, weight in leaf.tally.items() if weight >= most - TOLERANCE]


def with_tied_votes(learner: Any) -> list[Any]:
    """The learner, then the same stump with each other way to settle a tie in a leaf."""
    if not isinstance(learner, Stump):
        return [learner]
    yes, no = learner.yes, learner.no
    return [
        Stump(learner.question, Leaf(yes.tally, yes_vote), Leaf(no.tally, no_vote))
        for yes_vote, no_vote in product(tied_labels(yes), tied_labels(no))
    ]


class Stage(NamedTuple):
    """A round in full. Figures are fractions where exact, and in the problem's convention."""

    number: int
    record: Round
    rows: Sequence[int]  # the original rows that the weights belong to
    draws: Sequence[float]  # those that picked this round's sample
    weights: Sequence[Number]
    error: Number
    say: float
    raw_weights: Weights
    new_weights: Sequence[Number]

    def training_set(self, problem: Problem) -> tuple[Rows, list[Label], Sequence[Number]]:
        """What the learner was shown."""
        sample = self.record.sample
        rows = sample or self.rows
        weights = [Fraction(1, len(rows))] * len(rows) if sample else self.weights
        return take(problem.X, rows), [problem.y[row] for row in rows], weights

    def candidates(self, problem: Problem) -> list[tuple[Any, float]]:
        X, y, weights = self.training_set(problem)
        return problem.candidates(X, y, [float(weight) for weight in weights])

    def rivals(self, problem: Problem) -> list[Any]:
        """The learners that tied with the chosen one, by their score or in a leaf's vote."""
        if self.number in problem.given or not problem.fits_on_paper:
            return []
        candidates = self.candidates(problem)
        tied = [candidates[at][0] for at in tied_for_lowest([score for _, score in candidates])]
        return [other for learner in tied for other in with_tied_votes(learner)][1:]


class Outcome(NamedTuple):
    """A round in brief, and how the vote stands after it."""

    number: int
    learner: Learner
    error: Number
    say: float
    normalizer: float | None
    bound: float | None  # the product of the normalizers, where that bounds the training error
    mistakes: int
    training_error: float
    test_error: float | None
    distinct_rows: int


@dataclass(frozen=True)
class Run:
    problem: Problem
    stages: Sequence[Stage]  # the first rounds only, to bound memory
    outcomes: Sequence[Outcome]  # the rounds whose learner joined the vote
    final_weights: Weights
    stop_reason: str

    @cached_property
    def learners(self) -> list[Learner]:
        return [outcome.learner for outcome in self.outcomes]

    @cached_property
    def says(self) -> list[float]:
        return [outcome.say for outcome in self.outcomes]

    @cached_property
    def normalizers(self) -> list[float]:
        """Each round's Z, for a run that has a bound."""
        return [outcome.normalizer or 0 for outcome in self.outcomes]

    def votes(self, row: Sequence[Any], rounds: int | None = None) -> list[Label]:
        return [learner([row])[0] for learner in self.learners[:rounds]]

    def margin(self, row: int, rounds: int | None = None) -> float:
        """(The say for the row's label - the most for another) / all the say: from -1 to 1."""
        says, votes = self.says[:rounds], self.votes(self.problem.X[row], rounds)
        if math.isinf(says[-1]):
            says, votes = [math.copysign(1, says[-1])], votes[-1:]
        points = say_per_class(says, votes, self.problem.classes)
        lead = points.pop(self.problem.y[row]) - max(points.values())
        return lead / sum(map(abs, says)) if abs(lead) > TOLERANCE else 0.0
