"""The few bugs that the judge can name, each as a program to compare a student's with."""

from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import product
from operator import le, lt, mul
from typing import NamedTuple

from adaboost import initial_weights
from stump import Weights
from worked_examples.kit.check.slips import SLIPS, History, Slip, redo
from worked_examples.practice.reference import Case, Style, Votes, best_votes

Search = Callable[[Case, Weights], Iterable[tuple[Votes, Votes]]]  # stumps as scored, and as used


class Suspicion(NamedTuple):
    """A program that differs from a right one in one known way."""

    words: str  # they complete "You get it by"
    search: Search
    used_in: tuple[bool, bool] = True, True  # the error and the update, or else it is as scored
    slip: Slip = Slip()
    rate: float = 1
    counts_equally: bool = False

    def sums(self, case: Case, rounds: int) -> list[list[float]]:
        """After each round."""
        chosen = []

        def choose(_: int, weights: Weights) -> list[bool]:
            options = self.search(case, weights)
            chosen.append(min(options, key=lambda pair: round(case.error(pair[0], weights), 9)))
            return case.wrong(chosen[-1][self.used_in[1]])

        history = History(initial_weights(len(case.y)), [()] * rounds, self.rate, choose=choose)
        if not self.used_in[0]:
            history = history._replace(error_of=lambda weights: case.error(chosen[-1][0], weights))
        says = [1 if self.counts_equally else each.say for each in redo(history, self.slip)]
        ballots = list(zip(*[used for _, used in chosen]))
        return [[sum(map(mul, says[: at + 1], own)) for own in ballots] for at in range(rounds)]


@cache
def _off_at_the_threshold(
    test: Callable[[float, float], bool], sides: Sequence[int], case: Case
) -> list[tuple[Votes, Votes]]:
    """Every stump as it is scored, and as it is used once rows at its threshold change sides."""
    found = []
    for cells in zip(*case.X):
        for t, side in product(sorted(set(cells)), (-1, 1)):
            scored = tuple(side if test(x, t) else -side for x in cells)
            used = tuple(-v if x == t and side in sides else v for x, v in zip(cells, scored))
            found.append((scored, used))
    return found


def suspicions(style: Style, rates: Sequence[float]) -> Iterator[Suspicion]:
    stages = (False, True), (True, True), (False, False)
    words = "mixing up > and >= (or < and <=), so that rows exactly at the threshold change sides"
    for test, sides, stage in product([lt, le], [(1,), (-1,), (1, -1)], stages):
        stumps = partial(_off_at_the_threshold, test, sides)
        yield Suspicion(words, partial(lambda own, case, _: own(case), stumps), stage)

    def search(case: Case, weights: Weights) -> list[tuple[Votes, Votes]]:
        return [(votes, votes) for votes in best_votes(case, weights, style)]

    slips = [slip for slip in SLIPS if not (slip.forgets_rate or slip.forgets_classes)]
    yield from (Suspicion(slip.words, search, slip=slip) for slip in slips)
    yield Suspicion("counting the votes without their says", search, counts_equally=True)
    yield from (Suspicion(f"a learning rate of {rate:g}", search, rate=rate) for rate in rates)
