"""The judge's tables, and the rounds that right programs make of them."""

import random
from collections.abc import Iterator, Sequence
from functools import cache
from itertools import chain, compress, islice, product
from operator import mul, ne
from typing import NamedTuple

from adaboost import amount_of_say, initial_weights, normalize, update_weights
from adaboost_support.sweep import what_is_left
from stump import CRITERIA, Stump, Weights, all_stumps, make_stump, split_score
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


class RightRound(NamedTuple):
    weights: Weights
    votes: Votes
    error: float
    say: float
    sums: list[float]  # of the vote so far, on each row


@cache
def right_rounds(case: Case, style: Style) -> list[RightRound]:
    """Until a tie, a sum near 0 or a perfect vote lets right programs part."""
    weights, sums, found = initial_weights(len(case.y)), [0.0] * len(case.y), []
    for _ in range(case.rounds):
        votes, *rivals = best_votes(case, weights, style)
        error = case.error(votes, weights)
        say = amount_of_say(error)
        sums = [total + say * vote for total, vote in zip(sums, votes)]
        if rivals or not 0.01 < error < 0.49 or min(map(abs, sums)) < 0.02:
            break
        found.append(RightRound(weights, votes, error, say, sums))
        if min(map(mul, sums, case.y)) > 0:
            break
        weights = normalize(update_weights(weights, case.wrong(votes), say))
    return found


def stumps_voting(case: Case, votes: Sequence[int]) -> list[Stump]:
    """All that vote so on the table's rows. There are none if no one question divides them so."""
    if len(set(votes)) == 1:
        return [make_stump(None, case.X, votes, [1] * len(votes))]
    stumps = all_stumps(case.X, votes, [1] * len(votes))
    return [stump for stump in stumps if stump(case.X) == list(votes)]


def new_rows(case: Case, rounds: Sequence[RightRound]) -> dict[tuple[float, ...], float]:
    """Rows that are not in the table, with their right sums.

    Their cells are the table's own, so it does not matter where between two a threshold lies.
    """
    found, stumps = {}, [stumps_voting(case, each.votes) for each in rounds]
    for row in sorted(set(product(*zip(*case.X))) - set(case.X))[-4:]:
        ballots = [{stump([row])[0] for stump in alike} for alike in stumps]
        total = sum(each.say * min(ballot) for each, ballot in zip(rounds, ballots))
        if all(len(ballot) == 1 for ballot in ballots) and abs(total) > 0.02:
            found[row] = total
    return found


def squeezed(case: Case) -> Case:
    """The same table to any stump, but with all except each column's top value close together."""
    tops = [max(cells) for cells in zip(*case.X)]
    X = [tuple(x if x == top else x / 100 - 9.5 for x, top in zip(row, tops)) for row in case.X]
    return case._replace(X=tuple(X))
