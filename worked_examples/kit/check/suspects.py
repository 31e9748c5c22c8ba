"""The figures that the common slips lead to, each with its cause in words."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from itertools import product
from typing import NamedTuple

from adaboost import sign, weighted_vote
from stump import CRITERIA, Stump, gini
from worked_examples.kit.check.slips import (
    BASE_10,
    COUNTING,
    SLIPS,
    History,
    Redone,
    Slip,
    redo,
    rounded_early,
)
from worked_examples.kit.notation import fine, listed, sum_of
from worked_examples.kit.run import leaves
from worked_examples.kit.show.charts import MAX_DOTS

_LIKELIEST = {"error": COUNTING, "say": BASE_10}


class Suspect(NamedTuple):
    words: str
    value: float  # what the slip gives
    working: str = ""
    carried: str = ""  # a sentence on the weights that it made in an earlier round
    first: int = 0  # the round from which it was made, if it belongs to one


def _working(last: Redone, quantity: str, history: History) -> str:
    """How the slip leads to the student's value, up to that value."""
    is_short = not history.counts and len(set(last.raw_weights)) <= 6
    if quantity == "sum" and is_short:
        return f"{sum_of(last.raw_weights)} ="
    if quantity == "say":
        return f"error = {fine(last.error)}, say ="
    if quantity == "error":
        is_a_sum = is_short and len(last.missed) > 1 and math.isclose(sum(last.missed), last.error)
        return f"error = {sum_of(last.missed)} =" if is_a_sum else "error ="
    if quantity in ("raw", "weight") and math.isfinite(last.say + last.total):
        return f"say = {fine(last.say)}, the raw weights sum to {fine(last.total)}, and this is"
    return ""


def _carried(rounds: Sequence[Redone], history: History, name: Callable[[int], str]) -> str:
    if len(rounds) == 1 or not all(map(math.isfinite, rounds[-1].weights)):
        return ""
    rows_at: dict[str, list[str]] = {}
    for row, weight in enumerate(rounds[-1].weights):
        rows_at.setdefault(fine(weight), []).append(name(row))
    parts = [
        f"{weight} for {listed(rows) if len(rows) <= 10 else f'{len(rows):,} rows'}"
        for weight, rows in list(rows_at.items())[:8]
    ]
    parts += ["and so on"] if len(rows_at) > 8 else []
    last = history.first + len(rounds) - 1
    return (
        f"That slip is carried from round {history.first}, and makes round {last} start from these"
        f" weights, by row: {'; '.join(parts)}."
    )


def slip_tiers(
    histories: Sequence[History],
    quantity: str,
    figure: Callable[[Sequence[Redone]], float],
    others: Iterable[Suspect] = (),
    name: Callable[[int], str] = str,
) -> Iterator[Iterable[Suspect]]:
    """Each history is a stretch that a slip may span. `others` rank after the plain slips."""

    def outcomes(slips: Iterable[Slip], stretches: Sequence[History]) -> Iterator[Suspect]:
        for history, slip in product(stretches, slips):
            if slip.starts_at_one and history.first > 1:
                continue
            if slip.step > 3 and quantity in ("error", "say") and len(history.wrong) == 1:
                continue  # it comes too late in the round to have a bearing
            try:
                rounds = redo(history, slip)
                if quantity != "error" and not rounds[-1].say and not slip.is_never_negative:
                    continue  # every way to a say of 0 leaves the same figures
                working = _working(rounds[-1], quantity, history)
                carried = _carried(rounds, history, name)
                yield Suspect(slip.words, figure(rounds), working, carried, history.first)
            except (ArithmeticError, ValueError):  # a slip can drive a figure out of range
                continue

    slips = sorted(SLIPS, key=lambda slip: slip is not _LIKELIEST.get(quantity))
    for history in histories:
        yield outcomes(slips, [history])
    yield from ([suspect] for suspect in others)
    if len(histories[0].weights) <= MAX_DOTS:  # nobody rounds thousands of weights by hand
        by_hand = [history for history in histories if not history.choose]
        for slip in Slip(), *SLIPS[:8]:
            yield from (outcomes([rounded], by_hand) for rounded in rounded_early(slip))


def score_suspects(stump: Stump, criterion: str) -> list[Suspect]:
    impurity = CRITERIA[criterion]
    yes, no = leaves(stump)
    both = impurity(yes) + impurity(no)
    suspects = [
        Suspect("averaging the two leaves without weighting them", both / 2),
        Suspect("adding the two leaves' impurities without weighting them", both),
        Suspect("giving the yes leaf's impurity alone", impurity(yes)),
        Suspect("giving the no leaf's impurity alone", impurity(no)),
    ]
    if impurity is gini:
        suspects.append(Suspect("leaving out the '1 -' of Gini", 1 - stump.score()))
    for name, other in CRITERIA.items():
        suspects.append(Suspect(f"scoring by {name} instead", stump.score(other)))
    before = impurity([a + b for a, b in zip(yes, no)])
    return [*suspects, Suspect("giving the fall in impurity", before - stump.score(impurity))]


def vote_suspects(says: Sequence[float], signs: Sequence[int]) -> list[Suspect]:
    total = weighted_vote(says, signs)
    return [
        Suspect("adding the says without their signs", sum(says)),
        Suspect("swapping the signs", -total),
        Suspect("counting the votes without their says", sum(signs)),
        Suspect("giving the predicted class instead of the sum", sign(total)),
        Suspect("dividing by all the say, as for a margin", total / (sum(map(abs, says)) or 1)),
        Suspect("leaving the 1/2 out of every say", 2 * total),
        Suspect("halving every say", total / 2),
        Suspect(BASE_10.words, total * BASE_10.log_factor),
    ]


def bound_suspects(errors: Sequence[float], normalizers: Sequence[float]) -> list[Suspect]:
    bound, twos = math.prod(normalizers), 0.5 ** len(normalizers)
    edges = sum((0.5 - error) ** 2 for error in errors)
    return [
        Suspect("leaving out the 2 of Z = 2 sqrt(error (1 - error))", bound * twos),
        Suspect("adding the Zs instead of multiplying them", sum(normalizers)),
        Suspect("using the looser bound, e^(-2 sum of (1/2 - error)^2)", math.exp(-2 * edges)),
        Suspect("leaving out the square root", math.prod(z * z / 2 for z in normalizers)),
        Suspect("taking the last Z alone", normalizers[-1]),
        Suspect("multiplying the errors instead of the Zs", math.prod(errors)),
    ]
