"""AdaBoost, one formula to a function, in the eight steps of article 2 (see the README).

X is a list of rows, and y holds each row's label. This file needs only stump.py beside it.
"""

import math
from collections.abc import Callable, Iterable, Sequence
from typing import Any, NamedTuple

from stump import TOLERANCE, Label, Rows, Tally, Weights, heaviest, stump_learner, take


def initial_weights(n: int) -> list[float]:
    """Step 1. Every row starts with weight 1/n.

    >>> initial_weights(5)
    [0.2, 0.2, 0.2, 0.2, 0.2]
    """
    return [1 / n] * n


# Step 2, training a stump on the weighted rows, has a file of its own: stump.py.


def total_error(weights: Weights, wrong: Sequence[bool]) -> float:
    """Step 3. error = the sum of the wrong rows' weights, as a share of all the weight.

    >>> total_error([0.5, 0.25, 0.125, 0.125], [False, True, True, False])
    0.375
    """
    check_flags(weights, wrong)
    return sum([weight for weight, is_wrong in zip(weights, wrong) if is_wrong]) / sum(weights)


def amount_of_say(error: float, n_classes: int = 2) -> float:
    """Step 3. How much the stump's vote counts: its say, or alpha, = 1/2 ln((1 - error) / error).

    >>> round(amount_of_say(0.3), 4), amount_of_say(0.5), amount_of_say(0)
    (0.4236, 0.0, inf)
    """
    if not 0 < error < 1:
        return infinite_say(error)
    say = 0.5 * math.log((1 - error) / error)
    say += 0.5 * math.log(n_classes - 1)  # for more classes (SAMME); with two, this adds 0
    return zero_if_tiny(say)


def increased_weight(weight: float, say: float) -> float:
    """Step 4, for a wrong row: weight * e^say, so that the next stump cares more about it.

    >>> round(increased_weight(0.1, math.log(2)), 4)
    0.2
    """
    return weight * math.exp(say)


def decreased_weight(weight: float, say: float) -> float:
    """Step 4, for a right row: weight * e^-say. Here e is 2.718..., not the error.

    >>> round(decreased_weight(0.1, math.log(2)), 4)
    0.05
    """
    return weight * math.exp(-say)


def update_weights(weights: Weights, wrong: Sequence[bool], say: float) -> list[float]:
    """Step 4, for every row. We call the results raw weights, as they no longer sum to 1."""
    check_flags(weights, wrong)
    if abs(say) > LARGEST_SAY:  # as for a perfect stump: no round follows, so nothing changes
        return list(weights)
    return [
        increased_weight(weight, say) if is_wrong else decreased_weight(weight, say)
        for weight, is_wrong in zip(weights, wrong)
    ]


def normalize(weights: Weights) -> list[float]:
    """Step 5. Divide by the sum, so that each weight is again a row's share of the whole.

    >>> normalize([2, 1, 1])
    [0.5, 0.25, 0.25]
    """
    total = sum(weights)
    return [weight / total for weight in weights]


def cumulative_ranges(weights: Weights) -> list[tuple[float, float]]:
    """Step 6. Laid end to end, the weights give each row a stretch of the line from 0 to 1.

    >>> cumulative_ranges([0.5, 0.25, 0.25])
    [(0, 0.5), (0.5, 0.75), (0.75, 1.0)]
    """
    ranges = []
    start: float = 0
    for weight in weights:
        ranges.append((start, start + weight))
        start += weight
    return ranges


def pick_rows(ranges: Sequence[tuple[float, float]], draws: Sequence[float]) -> list[int]:
    """Step 6. A random draw picks the row with start <= draw < end: heavy rows, more often.

    >>> pick_rows([(0, 0.5), (0.5, 0.75), (0.75, 1.0)], [0.9, 0.1, 0.5])  # rows count from 0
    [2, 0, 1]
    """
    picks = []
    for draw in draws:
        draw = min(draw + TOLERANCE, 1 - TOLERANCE)  # floats blur the borders, and the end at 1
        for row, (start, end) in enumerate(ranges):
            if start <= draw < end:
                picks.append(row)
    if len(picks) != len(draws) or max(draws, default=0) > 1 or round(ranges[-1][1], 1) != 1:
        raise ValueError("the ranges and the draws must both run from 0 to 1: normalize first")
    return picks


Learner = Callable[[Rows], Sequence[Label]]  # such as a stump: learner(X) gives each row's vote


class Round(NamedTuple):
    """A record of all that happened in one round."""

    weights: Weights
    learner: Learner
    wrong: Sequence[bool]
    error: float
    say: float
    raw_weights: Weights
    new_weights: Weights
    stop_reason: str = ""  # why no round can follow this one, if none can
    sample: Sequence[int] = ()  # when resampling: the rows that the learner was trained on

    @property
    def normalizer(self) -> float:  # the sum that step 5 divides by; books call it Z
        return sum(self.raw_weights)

    def __repr__(self) -> str:
        ending = f"; stops: {self.stop_reason}" if self.stop_reason else ""
        return f"Round({self.learner}; error {self.error:.4f}; say {self.say:.4f}{ending})"


def one_round(
    learner: Learner,
    X: Rows,
    y: Sequence[Label],
    weights: Weights,
    learning_rate: float = 1.0,
    n_classes: int = 2,
) -> Round:
    """Steps 3 to 5, for the learner that step 2 has trained."""
    wrong = [vote != label for vote, label in zip(learner(X), y, strict=True)]
    error = total_error(weights, wrong)  # step 3
    say = learning_rate * amount_of_say(error, n_classes)
    raw_weights = update_weights(weights, wrong, say)  # step 4
    new_weights = normalize(raw_weights)  # step 5
    return note_any_stop(Round(weights, learner, wrong, error, say, raw_weights, new_weights))


Train = Callable[[Weights], Learner]  # train(weights) gives the best learner for those weights
WeakLearner = Callable[[Rows, Sequence[Label]], Train]  # a kind of learner: see stump_learner


def boost(
    X: Rows,
    y: Sequence[Label],
    n_rounds: int,
    weak_learner: WeakLearner = stump_learner,
    weights: Weights | None = None,
    learning_rate: float = 1.0,
) -> list[Round]:
    """Step 7, the loop. It needs no step 6, as our stump counts each row by its weight.

    >>> boost([[1], [2], [3]], [-1, +1, -1], 3)[1]  # the second of three rounds
    Round(x[0] <= 1.5 -> -1, else 1; error 0.2500; say 0.5493)
    """
    train = weak_learner(X, y)
    if weights is None:
        weights = initial_weights(len(X))  # step 1
    n_classes = max(len(set(y)), 2)
    rounds = []
    for _ in range(n_rounds):  # step 7
        learner = train(weights)  # step 2
        record = one_round(learner, X, y, weights, learning_rate, n_classes)  # steps 3 to 5
        rounds.append(record)
        if record.stop_reason:
            break
        weights = record.new_weights
    return rounds


def weighted_vote(says: Sequence[float], votes: Sequence[float]) -> float:
    """Step 8. The sum of say * vote. Votes are +1 and -1, so that opposite votes cancel.

    >>> weighted_vote([2, 10, 1], [-1, +1, -1])  # 2(-1) + 10(1) + 1(-1)
    7
    """
    if len(votes) != len(says) or not set(votes) <= {-1, +1}:
        raise ValueError("give one vote for each say, and make every vote +1 or -1")
    return zero_if_tiny(sum([say * vote for say, vote in zip(says, votes)]))


def sign(total: float) -> int:
    """Step 8. The sign of the weighted sum is the class. A tie, at 0, goes to -1."""
    return +1 if total > 0 else -1


def say_per_class(says: Sequence[float], votes: Sequence[Label], classes: Iterable[Label]) -> Tally:
    """Step 8 as articles 3 and 4 put it, for any labels: the class with the most say wins.

    >>> say_per_class([2, 10, 1], ["no", "yes", "no"], ["no", "yes"])
    {'no': 3, 'yes': 10}
    """
    points: Tally = dict.fromkeys(classes, 0)
    for say, vote in zip(says, votes, strict=True):
        points[vote] += say
    return points


def predict(rounds: Sequence[Round], row: Sequence[Any], classes: Sequence[Label] = ()) -> Label:
    """Step 8, for one new row. If the labels are not +1 and -1, list them in `classes`."""
    if isinstance(row[0], Iterable) and not isinstance(row[0], str):
        raise ValueError("predict takes one row: for a table, [predict(rounds, row) for row in X]")
    says = [record.say for record in rounds]
    votes = [record.learner([row])[0] for record in rounds]
    if len(classes) > 0:
        return heaviest(say_per_class(says, votes, sorted(classes)))
    if not set(votes) <= {-1, +1}:
        raise ValueError("the labels are not +1 and -1, so list them, as in classes=[0, 1]")
    return sign(weighted_vote(says, votes))


# That is all of AdaBoost. What follows is the loop with step 6 in it, and then the rare cases.


def boost_by_resampling(
    X: Rows, y: Sequence[Label], n_rounds: int, draw: Callable[[], float], reset: bool = False
) -> list[Round]:
    """Each later stump is trained on a sample. `draw` gives random numbers, as random.random does.

    With `reset`, as in article 3, the sample replaces the data: a row not drawn is gone for good.
    """
    rounds = boost(X, y, 1)  # round 1 sees every row
    rows = list(range(len(X)))  # the rows that the weights belong to
    while len(rounds) < n_rounds and not rounds[-1].stop_reason:
        weights = rounds[-1].new_weights
        picks = pick_rows(cumulative_ranges(weights), [draw() for _ in rows])  # step 6
        sample = [rows[pick] for pick in picks]
        rounds.append(round_on_sample(stump_learner, X, list(y), weights, sample, reset))
        if reset:
            rows = sample
    return rounds


def round_on_sample(
    weak_learner: WeakLearner,
    X: Rows,
    y: Sequence[Label],
    weights: Weights,
    sample: Sequence[int],
    reset: bool,
    learning_rate: float = 1.0,
) -> Round:
    """The learner is judged on all the rows or, with `reset`, on the sample at equal weights."""
    sample_X, sample_y = take(X, sample), [y[row] for row in sample]
    equal_weights = initial_weights(len(sample))
    learner = weak_learner(sample_X, sample_y)(equal_weights)
    judged_on = (sample_X, sample_y, equal_weights) if reset else (X, y, weights)
    record = one_round(learner, *judged_on, learning_rate, len(set(y)))
    if record.stop_reason == AT_CHANCE:  # its say is 0, but the next sample may be luckier
        record = record._replace(stop_reason="")
    if reset and record.stop_reason == PERFECT and list(learner(X)) != list(y):
        record = record._replace(stop_reason=SAMPLE_ONLY, say=0.0)
    return record._replace(sample=sample)


PERFECT = "the learner has an error of 0, so its say is infinite and it decides alone"
ALL_WRONG = "the learner has an error of 1, so its say is minus infinity: its class cannot win"
AT_CHANCE = "the learner does no better than chance, so its say is 0 and no weight would change"
SAMPLE_ONLY = "the learner is perfect on the sample but not on the original rows, so it gets no say"
FLOATS_RAN_OUT = "the weights are now too far apart for floating-point numbers"
LARGEST_SAY = 350  # beyond it, e^say / e^-say is near the largest float


def note_any_stop(record: Round) -> Round:
    if record.say == 0:
        return record._replace(stop_reason=AT_CHANCE)  # a copy, with that field changed
    if abs(record.say) <= LARGEST_SAY:
        return record
    if math.isfinite(record.say):
        return record._replace(stop_reason=FLOATS_RAN_OUT)
    if len(set(record.wrong)) > 1 and any(0 < weight < TOLERANCE for weight in record.weights):
        return record._replace(stop_reason=FLOATS_RAN_OUT, say=0.0)  # some were too small to add
    return record._replace(stop_reason=PERFECT if record.say > 0 else ALL_WRONG)


def infinite_say(error: float) -> float:
    if error not in (0, 1):
        raise ValueError(f"an error is a share from 0 to 1, not {error}")
    return math.inf if error == 0 else -math.inf


def zero_if_tiny(number: float) -> float:
    return number if abs(number) > TOLERANCE else 0.0  # floats leave 1e-16 where paper has 0


def check_flags(weights: Weights, wrong: Sequence[bool]) -> None:
    if len(wrong) != len(weights) or not set(wrong) <= {True, False}:
        raise ValueError("`wrong` needs True or False for every row, not row numbers or labels")


def __getattr__(name: str) -> Any:
    """Fetches `AdaBoostClassifier` on first use, and `Schema`, which stored models look for."""
    if name not in ("AdaBoostClassifier", "Schema"):
        raise AttributeError(f"module 'adaboost' has no attribute {name!r}")
    import adaboost_support

    return getattr(adaboost_support, name)
