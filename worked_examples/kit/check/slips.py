"""The common slips in a round, and the figures that each of them leads to."""

import math
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass, replace
from itertools import compress, product
from operator import mul
from typing import NamedTuple

from adaboost import amount_of_say
from stump import Weights
from worked_examples.kit.check.conventions import HALF, NO_HALF, Convention
from worked_examples.kit.notation import round_half_up


@dataclass(frozen=True)
class Slip:
    words: str = ""
    step: int = 3  # of article 2's eight
    starts_at_one: bool = False
    counts_rows: bool = False
    divides_by_n: bool = False
    adds_right_rows: bool = False
    log_factor: float = 1
    convention: Convention | None = None  # None leaves it to the problem's
    is_never_negative: bool = False
    forgets_rate: bool = False
    forgets_classes: bool = False
    swaps: bool = False
    weight_in_exponent: bool = False
    forgets_old_weight: bool = False
    follows_the_vote: bool = False
    keeps_weights: bool = False
    normalizes: bool = True
    digits: int = 0
    cuts: bool = False  # whether it cuts those digits off, instead of rounding
    rounded: tuple[str, ...] = ()  # the figures that are rounded before they are used


BASE_10 = Slip("using a base-10 logarithm (the log key) instead of ln", log_factor=1 / math.log(10))
COUNTING = Slip("counting the wrong rows instead of adding their weights", counts_rows=True)
SLIPS = (
    BASE_10,
    COUNTING,
    Slip("not normalizing the weights", 5, normalizes=False),
    Slip("turning the ratio (1 - error) / error upside down", log_factor=-1),
    Slip("using a base-2 logarithm instead of ln", log_factor=1 / math.log(2)),
    Slip("swapping up and down, so that the right rows get e^say", 4, swaps=True),
    Slip("dividing the error by N, an extra 1/N that the weights already hold", divides_by_n=True),
    Slip("adding the weights of the right rows instead of the wrong ones", adds_right_rows=True),
    Slip("taking the say as 0 where the error is above 1/2", is_never_negative=True),
    Slip("leaving out the learning rate", forgets_rate=True),
    Slip("leaving out the ln(K - 1) for several classes", forgets_classes=True),
    Slip(
        "leaving the 1/2 out of the say, but still lowering the right rows",
        4,
        convention=HALF._replace(scale=2),
    ),
    Slip(
        "leaving the right rows as they are, although the say has its 1/2",
        4,
        convention=HALF._replace(lowers_right_rows=False),
    ),
    Slip(
        "lowering the right rows without raising the wrong ones",
        4,
        convention=HALF._replace(raises_wrong_rows=False),
    ),
    Slip("reweighting by the vote so far, not by the round's own stump", 4, follows_the_vote=True),
    Slip(
        "letting the weight slip into the exponent, as weight * e^(say * weight), with no 1/2",
        4,
        convention=NO_HALF,
        weight_in_exponent=True,
    ),
    Slip("letting the weight slip into the exponent", 4, weight_in_exponent=True),
    Slip("taking e^say as the new weight, without the old weight", 4, forgets_old_weight=True),
    Slip("never handing the new weights on to the next round", 4, keeps_weights=True),
    Slip("starting every weight at 1 instead of 1/n", 1, starts_at_one=True),
)
_ROUNDED = {
    "the weights": ("raw", "weight"),
    "the error": ("error",),
    "the say": ("say",),
    "the say and the weights": ("say", "raw", "weight"),
    "every figure": ("start", "error", "say", "raw", "weight"),
}


def rounded_early(slip: Slip) -> Iterator[Slip]:
    # On top of another slip, try only the commonest kind: more would match by luck too often.
    for what in ["the weights"] if slip.words else _ROUNDED:
        for cuts, digits in product((False, True), (4, 3, 2)):
            words = f"{'cutting' if cuts else 'rounding'} {what} early, to {digits} places"
            words = f"{slip.words}, and {words}" if slip.words else words
            yield replace(slip, words=words, digits=digits, cuts=cuts, rounded=_ROUNDED[what])


class History(NamedTuple):
    """Enough to redo some rounds: the weights at their start, and each one's wrong rows."""

    weights: Weights
    wrong: Sequence[Sequence[bool]]
    learning_rate: float = 1
    n_classes: int = 2
    convention: Convention = HALF
    first: int = 1  # the number of the first of these rounds
    counts: Sequence[float] = ()  # if given, how many like rows each weight stands for
    # If given, the wrong rows of the stump that some weights lead to, in the round so numbered.
    choose: Callable[[int, Weights], Sequence[bool]] | None = None
    error_of: Callable[[Weights], float] | None = None  # if given, in place of the stump's own


class Redone(NamedTuple):
    """One round, with a slip in it."""

    weights: Weights
    missed: Weights  # the weights that were added up for the error
    error: float
    say: float
    raw_weights: Weights
    total: float
    new_weights: Weights


def redo(history: History, slip: Slip) -> list[Redone]:
    """Each round, had this slip been made in all of them."""

    def written(kind: str, figures: Weights) -> Weights:
        if kind not in slip.rounded:
            return figures
        if slip.cuts:
            return [math.trunc(round(x * 10**slip.digits, 9)) / 10**slip.digits for x in figures]
        return [float(round_half_up(figure, slip.digits)) for figure in figures]

    counts = history.counts or [1] * len(history.weights)
    weights = [1.0] * len(counts) if slip.starts_at_one else written("start", history.weights)
    leads, rounds = [0.0] * len(counts), []  # by how much the vote so far is right on each row
    for number, wrong in enumerate(history.wrong, history.first):
        if history.choose:
            wrong = history.choose(number, weights)
        counted = [not is_wrong for is_wrong in wrong] if slip.adds_right_rows else wrong
        added = [1 / sum(counts)] * len(counts) if slip.counts_rows else weights
        missed = list(compress(map(mul, added, counts), counted))
        [error] = written("error", [sum(missed) / (sum(counts) if slip.divides_by_n else 1)])
        error = history.error_of(weights) if history.error_of else error
        [say] = written("say", [_say(error, history, slip)])
        leads = [lead + (-say if is_wrong else say) for lead, is_wrong in zip(leads, wrong)]
        if slip.follows_the_vote:
            wrong = [lead <= 0 for lead in leads]
        raw = written("raw", [_raw(*pair, say, history, slip) for pair in zip(weights, wrong)])
        total = sum(map(mul, raw, counts))
        new = written("weight", [weight / total for weight in raw]) if slip.normalizes else raw
        rounds.append(Redone(weights, missed, error, say, raw, total, new))
        weights = weights if slip.keeps_weights else new
    return rounds


def _say(error: float, history: History, slip: Slip) -> float:
    if error > 1:  # no say follows, but the error itself can still be diagnosed
        return math.nan
    say = amount_of_say(error, 2 if slip.forgets_classes else history.n_classes)
    say = max(say, 0) if slip.is_never_negative else say
    rate = 1 if slip.forgets_rate else history.learning_rate
    return rate * slip.log_factor * (slip.convention or history.convention).scale * say


def _raw(weight: float, is_wrong: bool, say: float, history: History, slip: Slip) -> float:
    convention = slip.convention or history.convention
    if slip.weight_in_exponent:
        say *= weight
    if slip.forgets_old_weight:
        weight = 1
    return convention.raw_weight(weight, is_wrong != slip.swaps, say / convention.scale)
