"""The honest ways to pick a stump, and small tables on which none of them meets a tie."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from operator import ne
from typing import NamedTuple

from adaboost import amount_of_say, initial_weights, normalize, total_error, update_weights
from stump import CRITERIA, Rows, Stump, Weights, all_stumps
from worked_examples.kit.given import voting

N_TABLES = 12


class Case(NamedTuple):
    X: list[list[int]]
    y: list[int]

    def wrong(self, votes: Sequence[int]) -> list[bool]:
        return list(map(ne, votes, self.y))

    def reweighted(self, weights: Weights, votes: Sequence[int]) -> list[float]:
        wrong = self.wrong(votes)
        return normalize(update_weights(weights, wrong, amount_of_say(total_error(weights, wrong))))

    @property
    def probes(self) -> Rows:
        """The rows, and then new rows that mix their cells."""
        return self.X + [[row[0], *other[1:]] for row, other in zip(self.X, reversed(self.X))]


def every_stump(case: Case, weights: Weights) -> list[Stump]:
    splits = all_stumps(case.X, case.y, weights)
    constants = [voting(splits[0], vote, vote) for vote in (-1, 1)]
    return [voting(split, vote, -vote) for split in splits for vote in (-1, 1)] + constants


def winners(case: Case, weights: Weights) -> dict[str, list[Stump]]:
    """For each style, all the stumps that it could end with, whatever its order among ties."""
    stumps, splits = every_stump(case, weights), all_stumps(case.X, case.y, weights)

    def error(stump: Stump) -> float:
        return total_error(weights, case.wrong(stump(case.X)))

    def lowest(candidates: Sequence[Stump], scores: Sequence[float]) -> list[Stump]:
        return [stump for stump, score in zip(candidates, scores) if score <= min(scores) + 1e-6]

    def least_error(candidates: Sequence[Stump]) -> list[Stump]:
        return lowest(candidates, [error(stump) for stump in candidates])

    found = {"error": least_error(stumps), "error, with opposite leaves": least_error(stumps[:-2])}
    for name in "gini", "entropy":
        alike, opposite = [], []
        for split in lowest(splits, [split.score(CRITERIA[name]) for split in splits]):
            alike += least_error([voting(split, yes, no) for yes in (-1, 1) for no in (-1, 1)])
            opposite += least_error([voting(split, vote, -vote) for vote in (-1, 1)])
        found[name], found[f"{name}, with opposite leaves"] = alike, opposite
    return found


def _is_clear(case: Case, style: str) -> bool:
    """Whether three rounds in this style meet no tie and no reason to stop."""
    weights = initial_weights(len(case.y))
    for _ in range(3):
        first, *others = winners(case, weights)[style]
        votes = first(case.X)
        error = total_error(weights, case.wrong(votes))
        if not 0.01 < error < 0.49 or any(
            other(case.probes) != first(case.probes) for other in others
        ):
            return False
        weights = case.reweighted(weights, votes)
    return True


def _random_cases(rng: random.Random) -> Iterator[Case]:
    while True:
        n, lowest = rng.randint(5, 7), rng.choice((1, 1, -2))
        X = [[rng.randint(lowest, lowest + 4) for _ in range(2)] for _ in range(n)]
        y = [rng.choice((-1, 1)) for _ in X]
        is_varied = all(len(set(column)) > 2 for column in zip(*X)) and 1 < y.count(1) < n - 1
        if is_varied and len(set(map(tuple, X))) == n:
            yield Case(sorted(X), y)


@cache
def cases() -> list[Case]:
    """The smallest first, as the first that fails is the one that the student has to work."""
    found: list[Case] = []
    candidates = _random_cases(random.Random(0))
    while len(found) < N_TABLES:
        case = next(candidates)
        if all(
            _is_clear(case, style) for style in ("error", "error, with opposite leaves", "gini")
        ):
            found.append(case)
    return sorted(found, key=lambda case: len(case.y))
