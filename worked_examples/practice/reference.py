"""The judge's tables, and what right programs and those with a known bug predict on them."""

import random
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from itertools import chain, compress, islice, pairwise, product
from operator import le, lt, mul, ne, neg
from typing import Any, NamedTuple

from adaboost import amount_of_say, initial_weights, normalize, update_weights
from adaboost_support.sweep import what_is_left
from stump import CRITERIA, Weights, split_score
from worked_examples.kit.check.slips import SLIPS, History, Slip, redo
from worked_examples.kit.run import tied_for_lowest

Votes = tuple[int, ...]  # a stump, as its votes on the rows
Style = tuple[str, tuple[tuple[int, int], ...]]  # a criterion, and the leaves' votes that it allows

# Of the tables that each generator draws, those on which the usual styles meet no tie.
SMALL_DRAWS = 11, 36, 43, 78, 121, 123, 128, 33, 52, 65, 91, 93
LARGE_DRAWS = 25, 147, 206, 234, 334, 344, 347, 356, 408, 436, 483, 519
OPPOSITE = (1, -1), (-1, 1)
ANY_VOTES = *OPPOSITE, (1, 1), (-1, -1)
STYLES: list[Style] = [  # the honest ways to pick a stump
    *product(["error"], [ANY_VOTES, OPPOSITE, (*OPPOSITE, (1, 1)), (*OPPOSITE, (-1, -1))]),
    *product(["gini", "entropy"], [ANY_VOTES, OPPOSITE]),
]


class Case(NamedTuple):
    X: tuple[tuple[float, ...], ...]
    y: Votes
    rounds: int

    def wrong(self, votes: Votes) -> list[bool]:
        return list(map(ne, votes, self.y))

    def error(self, votes: Votes, weights: Weights) -> float:
        return sum(compress(weights, map(ne, votes, self.y)))


def small_tables() -> Iterator[Case]:
    rng = random.Random(0)
    while True:
        n, lowest = rng.randint(5, 7), rng.choice((1, 1, -2))
        X = [tuple(rng.randint(lowest, lowest + 4) for _ in range(2)) for _ in range(n)]
        y = tuple(rng.choice((-1, 1)) for _ in X)
        is_varied = all(len(set(column)) > 2 for column in zip(*X)) and 1 < y.count(1) < n - 1
        if is_varied and len(set(X)) == n:
            yield Case(tuple(sorted(X)), y, 3)


def large_tables() -> Iterator[Case]:
    rng = random.Random(0)
    while True:
        X = tuple(tuple(rng.randint(-6, 13) / 4 for _ in range(3)) for _ in range(16))
        yield Case(X, tuple(rng.choice((-1, 1)) for _ in X), 8)


@cache
def cases() -> list[Case]:
    """The small ones first, as the first that fails is the one that the student has to work."""
    small = list(islice(small_tables(), max(SMALL_DRAWS) + 1))
    large = list(islice(large_tables(), max(LARGE_DRAWS) + 1))
    return [small[at] for at in SMALL_DRAWS] + [large[at] for at in LARGE_DRAWS]


def best_votes(case: Case, weights: Weights, style: Style) -> list[Votes]:
    """Every stump that this style could end with, whatever its order among ties."""
    criterion, pairs = style
    splits = [[x < t for x in cells] for cells in zip(*case.X) for t in sorted(set(cells))[1:]]
    if criterion != "error":
        own = [[w * (label == k) for w, label in zip(weights, case.y)] for k in (-1, 1)]
        tallies = [[sum(compress(each, below)) for each in own] for below in splits]
        totals, impurity = [*map(sum, own)], CRITERIA[criterion]
        scores = [split_score(impurity, yes, what_is_left(totals, yes)) for yes in tallies]
        splits = [splits[at] for at in tied_for_lowest(scores)]
    groups = [[tuple([yes if b else no for b in below]) for yes, no in pairs] for below in splits]
    if criterion == "error":
        groups = [list(chain(*groups))]
    errors = [[case.error(votes, weights) for votes in group] for group in groups]
    return sorted({group[at] for group, own in zip(groups, errors) for at in tied_for_lowest(own)})


@cache
def right_sums(case: Case, style: Style) -> list[list[float]]:
    """After each round, until a tie, a sum near 0 or a perfect vote lets right programs part."""
    weights, sums, found = initial_weights(len(case.y)), [0.0] * len(case.y), []
    for _ in range(case.rounds):
        votes, *rivals = best_votes(case, weights, style)
        error = case.error(votes, weights)
        say = amount_of_say(error)
        sums = [total + say * vote for total, vote in zip(sums, votes)]
        if rivals or not 0.01 < error < 0.49 or min(map(abs, sums)) < 0.02:
            break
        found.append(sums)
        if min(map(mul, sums, case.y)) > 0:
            break
        weights = normalize(update_weights(weights, case.wrong(votes), say))
    return found


@cache
def _lines(
    case: Case,
    thresholds: Callable[[list[float]], Sequence[float]] = list,
    test: Callable[[float, float], bool] = lt,
    used: Callable[[float, float, int], bool] | None = None,
    sides: Sequence[int] = (-1, 1),
    columns: tuple[int, int] = (0, 3),
) -> list[tuple[Votes, Votes]]:
    """The usual loops: each stump as it is scored, and as it is `used`."""
    found = []
    for cells in list(zip(*case.X))[slice(*columns)]:
        for t, side in product(thresholds(sorted(set(cells))), sides):
            scored = tuple(side if test(x, t) else -side for x in cells)
            cast = tuple(side if used(x, t, side) else -side for x in cells) if used else scored
            found.append((scored, cast))
    return found


def _midpoints(values: Sequence[float]) -> list[float]:
    return [(low + high) / 2 for low, high in pairwise(values)]


def _grid(steps: int, values: Sequence[float]) -> list[float]:
    return [values[0] + k * ((values[-1] - values[0]) / steps) for k in range(steps + 1)]


def _looping(**how: Any) -> "Search":
    return lambda case, _: _lines(case, **how)


def _sweep(case: Case, _: Weights) -> Iterator[tuple[Votes, Votes]]:
    for cells, side in product(zip(*case.X), (-1, 1)):
        order = sorted(range(len(cells)), key=cells.__getitem__)
        for cut, (a, b) in enumerate(pairwise(order), 1):
            scored = tuple(side if row in order[:cut] else -side for row in range(len(cells)))
            yield scored, tuple(side if x <= (cells[a] + cells[b]) / 2 else -side for x in cells)


def _sticky(thresholds: Any, case: Case, weights: Weights) -> Iterator[tuple[Votes, Votes]]:
    for column in range(len(case.X[0])):
        is_reversed = False
        for votes, _ in _lines(case, thresholds, sides=(-1,), columns=(column, column + 1)):
            both, is_worse = [votes, tuple(map(neg, votes))], case.error(votes, weights) > 0.5
            is_reversed = is_reversed or is_worse
            yield both[is_worse], both[is_reversed]


def _best(
    case: Case, weights: Weights, style: Style, unweighted: bool = False, last_error: bool = False
) -> list[tuple[Votes, Votes]]:
    votes = best_votes(case, [1] * len(weights) if unweighted else weights, style)[0]
    return [(last, votes) for last, _ in _lines(case)[-2:]] if last_error else [(votes, votes)]


Search = Callable[[Case, Weights], Iterable[tuple[Votes, Votes]]]  # stumps as scored, and as used


class Suspicion(NamedTuple):
    """A program that differs from a right one in one known way."""

    words: str  # they complete "You get it by"
    search: Search
    used_in: tuple[bool, bool] = True, True  # the error and the update, or else it is as scored
    slip: Slip = Slip()
    rate: float = 1
    in_the_vote: Callable[[list[float]], Sequence[float]] = list  # what becomes of the says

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
        says = [redone.say for redone in redo(history, self.slip)]
        ballots = list(zip(*[used for _, used in chosen]))
        counted = [self.in_the_vote(says[: at + 1]) for at in range(rounds)]
        return [[sum(map(mul, own, votes)) for votes in ballots] for own in counted]


_IN_THE_VOTE: dict[str, Callable[[list[float]], Sequence[float]]] = {
    "counting the votes without their says": lambda says: [1] * len(says),
    "keeping only the last stump": lambda says: [0] * (len(says) - 1) + says[-1:],
    "running one round too few": lambda says: says[:-1],
}


def _changed_at_the_threshold(
    test: Any, sides: Sequence[int], x: float, t: float, side: int
) -> bool:
    return bool(test(x, t) != (x == t and side in sides))


def suspicions(rates: Sequence[float]) -> Iterator[Suspicion]:
    """The likeliest first."""
    stages = (False, True), (True, True), (False, False)
    words = "mixing up > and >= (or < and <=), so that rows exactly at the threshold change sides"
    for test, sides, stage in product([lt, le], [[1], [-1], [1, -1]], stages):
        used = partial(_changed_at_the_threshold, test, sides)
        yield Suspicion(words, _looping(test=test, used=used), stage)
    for thresholds, test in product([list, _midpoints], [lt, le]):
        usual = partial(_looping, thresholds=thresholds, test=test)
        cut = usual(used=partial(lambda test, x, t, _: test(x, int(t)), test))
        yield from (Suspicion("storing the threshold with int()", cut, stage) for stage in stages)
        for side in -1, 1:
            yield Suspicion("trying each threshold in one direction only", usual(sides=(side,)))
        for columns in (0, 1), (0, 2), (0, -1), (1, 3):
            yield Suspicion("leaving some columns out of the search", usual(columns=columns))
    for steps, test in product([10, 9, 5, 4, 19, 20], [lt, le]):
        grid = _looping(thresholds=partial(_grid, steps), test=test)
        words = f"trying only a coarse grid of {steps + 1} thresholds"
        yield Suspicion(f"{words}, not one between each two values", grid)
    for stage in stages:
        yield Suspicion("cutting between equal values in the sweep", _sweep, stage)
        words = "not setting the direction back for each threshold, so that it stays reversed"
        yield from (Suspicion(words, partial(_sticky, each), stage) for each in (list, _midpoints))
    for style in STYLES[0], STYLES[1], STYLES[4]:
        words = "taking the say from the last candidate's error, not the best one's"
        yield Suspicion(words, partial(_best, style=style, last_error=True), stages[0])
        words = "choosing the stump as if all rows weighed the same"
        yield Suspicion(words, partial(_best, style=style, unweighted=True))
        search = partial(_best, style=style)
        slips = [slip for slip in SLIPS if not (slip.forgets_rate or slip.forgets_classes)]
        yield from (Suspicion(slip.words, search, slip=slip) for slip in slips)
        yield from (Suspicion(w, search, in_the_vote=change) for w, change in _IN_THE_VOTE.items())
        yield from (Suspicion(f"a learning rate of {rate:g}", search, rate=rate) for rate in rates)
