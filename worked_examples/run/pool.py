"""A problem with no features: a pool of classifiers, each known by the points it gets wrong."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from functools import cached_property
from typing import Any, ClassVar

from adaboost import Learner, Train, total_error
from stump import Label, Rows, Table, Weights
from worked_examples.run.problem import Problem
from worked_examples.run.records import tied_for_lowest

MAX_POINTS = 500


@dataclass(frozen=True)
class PoolMember:
    """Every point's label is taken as +1, so +1 is a right vote and -1 a wrong one."""

    name: str
    wrong_points: frozenset[str]

    def __call__(self, X: Rows) -> list[Label]:
        return [-1 if missed else 1 for missed in self.wrong(X)]

    def wrong(self, X: Rows) -> list[bool]:
        return [row[0] in self.wrong_points for row in X]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PoolProblem(Problem):
    row_noun: ClassVar[str] = "point"
    learner_noun: ClassVar[str] = "classifier"

    pool: Sequence[PoolMember] = ()
    furthest: bool = False

    @cached_property
    def classes(self) -> list[Label]:
        return [-1, 1]

    @property
    def tie_rule(self) -> str:
        return "A tied vote counts as wrong."

    def candidates(self, X: Rows, y: Sequence[Label], weights: Weights) -> list[tuple[Any, float]]:
        errors = [total_error(weights, classifier.wrong(X)) for classifier in self.pool]
        return list(zip(self.pool, [min(e, 1 - e) if self.furthest else e for e in errors]))

    def weak_learner(self, X: Rows, y: Sequence[Label], literal: bool) -> Train:
        def train(weights: Weights) -> Learner:
            scores = [score for _, score in self.candidates(X, y, weights)]
            return self.pool[tied_for_lowest(scores)[0]]

        return train


def pool_problem(
    points: Sequence[str], wrong_points: Mapping[str, Sequence[str]], **settings: Any
) -> PoolProblem:
    if len(set(points)) < len(points) or len(points) < 2:
        raise ValueError("--points needs two or more different names, such as A,B,C")
    if len(points) > MAX_POINTS:
        raise ValueError(f"a pool can have {MAX_POINTS} points at most")
    for name, missed in wrong_points.items():
        unknown = [point for point in missed if point not in points]
        if unknown:
            raise ValueError(f"{name} gets {unknown[0]} wrong, which is not one of the --points")
    pool = [PoolMember(name, frozenset(missed)) for name, missed in wrong_points.items()]
    X = Table([[point] for point in points], ["point"])
    return PoolProblem(X, [1] * len(points), row_names=points, pool=pool, **settings)
