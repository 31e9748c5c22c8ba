"""AdaBoost, one formula to a function, in the eight steps of article 2 (see the README).

X is a list of rows, and y holds each row's label. The algorithm ends with `predict`, in step 8.
"""

import math
from bisect import bisect_right
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

import adaboost_support as support  # only the classifier at the end uses it
from stump import TOLERANCE, Label, Rows, Tally, Weights, heaviest, stump_learner, take

Learner = Callable[[Rows], Sequence[Label]]  # such as a stump: learner(X) gives each row's vote
Train = Callable[[Weights], Learner]  # train(weights) gives the best learner for those weights
WeakLearner = Callable[[Rows, Sequence[Label]], Train]  # a kind of learner: see stump_learner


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
    if not 0 <= error <= 1:
        raise ValueError(f"an error is a share from 0 to 1, not {error}")
    if error in (0, 1):
        return math.inf if error == 0 else -math.inf
    say = 0.5 * math.log((1 - error) / error)
    if n_classes > 2:  # SAMME: with this, a blind guess among more classes still gets a say of 0
        say += 0.5 * math.log(n_classes - 1)
    return say if abs(say) > TOLERANCE else 0.0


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
    _, last_end = ranges[-1]
    if not all(0 <= draw <= last_end + TOLERANCE for draw in draws):
        raise ValueError("a draw lies outside the ranges: normalize, and draw from 0 to 1")
    rows = [row for row, (start, end) in enumerate(ranges) if start < end]  # those with any weight
    starts = [ranges[row][0] for row in rows]
    # bisect_right is a quick way to count the ranges that start at or before the draw.
    return [rows[bisect_right(starts, draw + TOLERANCE) - 1] for draw in draws]


class Round(NamedTuple):
    """A record of all that happened in one round."""

    weights: Weights
    learner: Learner
    wrong: Sequence[bool]
    error: float
    say: float
    raw_weights: Weights
    new_weights: Weights
    stop_reason: str  # why no round can follow this one, or "" if one can
    sample: Sequence[int] = ()  # when resampling: the rows that the learner was trained on

    @property
    def normalizer(self) -> float:  # the sum that step 5 divides by; books call it Z
        return sum(self.raw_weights)


def one_round(
    train: Train,
    X: Rows,
    y: Sequence[Label],
    weights: Weights,
    learning_rate: float = 1.0,
    n_classes: int = 2,
) -> Round:
    """Steps 2 to 5."""
    learner = train(weights)  # step 2
    wrong = [vote != label for vote, label in zip(learner(X), y, strict=True)]
    error = total_error(weights, wrong)  # step 3
    say = learning_rate * amount_of_say(error, n_classes)
    stop_reason = reason_to_stop(wrong, say)  # usually "", which means: go on
    if stop_reason == FLOATS_RAN_OUT and math.isinf(say):
        say = 0.0  # rare: the weights got too small to add up, so the error cannot be trusted
    raw_weights = weights if stop_reason else update_weights(weights, wrong, say)  # step 4
    new_weights = normalize(raw_weights)  # step 5
    return Round(weights, learner, wrong, error, say, raw_weights, new_weights, stop_reason)


def boost(
    X: Rows,
    y: Sequence[Label],
    n_rounds: int,
    weak_learner: WeakLearner = stump_learner,
    weights: Weights | None = None,
    learning_rate: float = 1.0,
) -> Iterator[Round]:
    """Step 7, the loop. It can skip step 6: our stump reads weights, so heavy rows count more.

    >>> [round(record.error, 4) for record in boost([[1], [2], [3]], [-1, +1, -1], 3)]
    [0.3333, 0.25, 0.1667]
    """
    train = weak_learner(X, y)  # train(weights) gives a stump, and stump(X) gives its votes
    n_classes = len(set(y))
    if weights is None:
        weights = initial_weights(len(X))  # step 1
    for _ in range(n_rounds):  # step 7
        record = one_round(train, X, y, weights, learning_rate, n_classes)  # steps 2 to 5
        yield record  # hands the round to the caller, and then carries on from here
        if record.stop_reason:
            return
        weights = record.new_weights


def weighted_vote(says: Sequence[float], votes: Sequence[float]) -> float:
    """Step 8. The sum of say * vote. Votes are +1 and -1, so that opposite votes cancel.

    >>> weighted_vote([2, 10, 1], [-1, +1, -1])  # 2(-1) + 10(1) + 1(-1)
    7
    """
    if len(votes) != len(says) or not set(votes) <= {-1, +1}:
        raise ValueError("give one vote for each say, and make every vote +1 or -1")
    total = sum([say * vote for say, vote in zip(says, votes)])
    return total if abs(total) > TOLERANCE else 0.0


def sign(total: float) -> int:
    """Step 8. The sign of the weighted sum is the class. A tie, at 0, goes to -1."""
    return +1 if total > 0 else -1


def say_per_class(says: Iterable[float], votes: Iterable[Label], classes: Iterable[Label]) -> Tally:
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
    if isinstance(rounds, Iterator):
        raise TypeError("keep the rounds in a list first: rounds = list(boost(X, y, 3))")
    says = [record.say for record in rounds]
    votes = [record.learner([row])[0] for record in rounds]
    if classes:
        return heaviest(say_per_class(says, votes, sorted(classes)))
    return sign(weighted_vote(says, votes))


# That is all of AdaBoost. What follows is when to stop, the loop with step 6 in it, and a class.

PERFECT = "the learner gets every row right, so its say is infinite and it decides alone"
ALL_WRONG = "the learner gets every row wrong, so its say is minus infinity: its class cannot win"
AT_CHANCE = "the learner does no better than chance, so its say is 0 and no weight would change"
SAMPLE_ONLY = "the learner is perfect on the sample but not on the original rows, so it gets no say"
FLOATS_RAN_OUT = "the weights are now too far apart for floating-point numbers"


def reason_to_stop(wrong: Sequence[bool], say: float) -> str:
    if not any(wrong):
        return PERFECT
    if all(wrong):
        return ALL_WRONG
    if say == 0:
        return AT_CHANCE
    if abs(say) > 350:  # e^say / e^-say would be near the largest float
        return FLOATS_RAN_OUT
    return ""


def check_flags(weights: Weights, wrong: Sequence[bool]) -> None:
    if len(wrong) != len(weights) or not set(wrong) <= {True, False}:
        raise ValueError("`wrong` needs True or False for every row, not row numbers or labels")


@dataclass
class Resampler:
    """Step 6's two ways to get from one round to the next, and the loop that uses them."""

    X: Rows
    y: Sequence[Label]
    weak_learner: WeakLearner
    learning_rate: float
    draw: Callable[[], float]  # gives a random number from 0 to 1

    def boost(self, n_rounds: int, weights: Weights, reset: bool) -> Iterator[Round]:
        record = self.play(self.weak_learner(self.X, self.y), self.X, self.y, weights)
        yield record  # round 1 sees every row
        for _ in range(n_rounds - 1):
            if record.stop_reason:
                return
            record = self.resample_and_reset(record) if reset else self.resample(record)
            yield record

    def resample(self, last: Round, tries: int = 10) -> Round:
        """The stump is trained on a sample, but judged on all the rows, whose weights carry on."""
        sample = pick_rows(cumulative_ranges(last.new_weights), [self.draw() for _ in self.X])
        train = self.weak_learner(take(self.X, sample), [self.y[row] for row in sample])
        learner = train(initial_weights(len(sample)))
        record = self.play(lambda weights: learner, self.X, self.y, last.new_weights)
        if record.stop_reason == AT_CHANCE and tries > 1:  # a useless stump: draw again
            return self.resample(last, tries - 1)
        return record._replace(sample=sample)

    def resample_and_reset(self, last: Round) -> Round:
        """Articles 2 to 4: the sample replaces the data, so a row not drawn is gone for good."""
        rows = last.sample or range(len(self.X))
        picks = pick_rows(cumulative_ranges(last.new_weights), [self.draw() for _ in rows])
        sample = [rows[pick] for pick in picks]
        X, y = take(self.X, sample), [self.y[row] for row in sample]
        record = self.play(self.weak_learner(X, y), X, y, initial_weights(len(X)))
        if record.stop_reason == PERFECT and list(record.learner(self.X)) != list(self.y):
            record = record._replace(say=0.0, stop_reason=SAMPLE_ONLY)
        return record._replace(sample=sample)

    def play(self, train: Train, X: Rows, y: Sequence[Label], weights: Weights) -> Round:
        return one_round(train, X, y, weights, self.learning_rate, len(set(self.y)))


@dataclass(eq=False, repr=False)  # writes an __init__ that takes the six settings below
class AdaBoostClassifier(support.WeightedVoters):
    """The same loop behind `fit` and `predict`, with input checks and a quicker stump search.

    >>> AdaBoostClassifier(3).fit([[1], [2], [3]], ["a", "b", "a"]).predict([[2.2], [9]])
    ['b', 'a']
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    criterion: str = "gini"
    sampling: str = "reweight"  # or "resample", or "resample-and-reset"
    weak_learner: WeakLearner | None = None
    random_state: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "AdaBoostClassifier":
        X, y, weights, schema = support.check_fit(self, X, y, sample_weight)
        classes = support.check_classes(y)
        learner = support.checked_learner(self.weak_learner, self.criterion, classes)
        rate = float(self.learning_rate)
        if self.sampling == "reweight":
            rounds = boost(X, y, self.n_estimators, learner, weights, rate)
        else:
            resampler = Resampler(X, y, learner, rate, support.generator(self).random)
            reset = self.sampling == "resample-and-reset"
            rounds = resampler.boost(self.n_estimators, weights, reset)
        self.learners_, self.errors_, self.alphas_, self.stop_reason_ = support.keep(rounds)
        self.classes_, self.schema_ = classes, schema
        return self  # `predict` and the rest are inherited: step 8, for many rows at once


Schema = support.Schema  # a model that was pickled by version 0.1 looks for this name here
