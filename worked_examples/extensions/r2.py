"""AdaBoost.R2 (Drucker): boosting for numbers. A row is no longer wrong, but wrong by degrees."""

import math
import random
from collections.abc import Callable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from operator import mul
from typing import Any, NamedTuple

from adaboost import FLOATS_RAN_OUT, PERFECT, Learner, WeakLearner, normalize
from adaboost_support.checks import check_choice, check_fit, check_labels
from adaboost_support.models import Model, final_reason, generator
from adaboost_support.rows import check_new_rows, plain
from stump import TOLERANCE, Rows, Weights
from worked_examples.extensions.bagging import bootstrap
from worked_examples.extensions.tree import regression_tree_learner, weighted_mean

# Each takes a row's miss as a share of the largest miss.
LOSSES: dict[str, Callable[[float], float]] = {
    "linear": lambda share: share,
    "square": lambda share: share**2,
    "exponential": lambda share: 1 - math.exp(-share),
}
TOO_LOSSY = "the tree's average loss is 1/2 or more, so it gets no say"


def row_losses(misses: Sequence[float], loss: str = "linear") -> list[float]:
    """loss = a function of miss / the largest miss, from 0 to 1.

    >>> row_losses([0, 1, 2], "square")
    [0.0, 0.25, 1.0]
    """
    largest, of_share = max(misses) or 1, LOSSES[loss]
    return [of_share(miss / largest) for miss in misses]


def average_loss(weights: Weights, losses: Sequence[float]) -> float:
    """average = the sum of weight * loss.

    >>> average_loss([0.75, 0.25], [0, 1])
    0.25
    """
    average: float = sum(map(mul, weights, losses))
    return average


def beta_of(average: float) -> float:
    """beta = average / (1 - average). The tree's say is ln(1 / beta).

    >>> beta_of(0.2)
    0.25
    """
    return average / (1 - average)


def shrunk_weights(weights: Weights, losses: Sequence[float], beta: float) -> list[float]:
    """raw weight = weight * beta^(1 - loss): the better a row is fitted, the more it shrinks.

    >>> shrunk_weights([1, 1, 1], [0, 0.5, 1], 0.25)
    [0.25, 0.5, 1.0]
    """
    return [weight * beta ** (1 - loss) for weight, loss in zip(weights, losses)]


def weighted_median(predictions: Sequence[float], says: Sequence[float]) -> float:
    """Going up from the lowest, the first prediction that brings the say to half of all.

    >>> weighted_median([5, 1, 9], [1, 1, 3])
    9
    """
    half, so_far = sum(says) / 2 - TOLERANCE, 0.0
    for prediction, say in sorted(zip(predictions, says)):
        so_far += say
        if so_far >= half:
            return prediction
    raise ValueError("a median needs at least one prediction")


class R2Round(NamedTuple):
    weights: Weights
    learner: Learner
    misses: list[float]
    losses: list[float]
    error: float  # the average loss
    say: float
    raw_weights: Weights
    new_weights: Weights
    stop_reason: str


def r2_round(
    learner: Learner, X: Rows, y: Sequence[float], weights: Weights, loss: str, rate: float
) -> R2Round:
    misses = [abs(value - guess) for value, guess in zip(y, learner(X), strict=True)]
    losses = row_losses(misses, loss)
    average = average_loss(weights, losses)
    say, raw, stop_reason = 0.0, weights, ""
    if not any(misses):
        say, stop_reason = math.inf, PERFECT
    elif average >= 0.5 - TOLERANCE:
        stop_reason = TOO_LOSSY
    elif beta_of(average) ** rate == 0:
        stop_reason = FLOATS_RAN_OUT
    else:
        beta = beta_of(average) ** rate
        say, raw = -math.log(beta), shrunk_weights(weights, losses, beta)
    return R2Round(weights, learner, misses, losses, average, say, raw, normalize(raw), stop_reason)


def r2_rounds(
    X: Rows,
    y: Sequence[float],
    weights: Weights,
    n_rounds: int,
    weak_learner: WeakLearner,
    rng: random.Random,
    loss: str = "linear",
    learning_rate: float = 1.0,
) -> Iterator[R2Round]:
    """As in the articles, the first tree sees every row and the later ones a weighted sample."""
    train = weak_learner(X, y)
    for number in range(n_rounds):
        tree = train(bootstrap(weights, rng) if number > 0 else weights)
        record = r2_round(tree, X, y, weights, loss, learning_rate)
        yield record
        if record.stop_reason:
            return
        weights = record.new_weights


def check_numbers(y: Sequence[Any]) -> list[float]:
    values = [plain(value) for value in y]
    for row, value in enumerate(values):
        if not isinstance(value, (int, float)) or abs(value) > 1e100:
            raise ValueError(f"row {row}: y must be a number no larger than 1e100, not {value!r}")
    return values


def mean_squared_error(predictions: Sequence[float], y: Sequence[float]) -> float:
    return sum((guess - value) ** 2 for guess, value in zip(predictions, y)) / len(y)


@dataclass(eq=False, repr=False)
class AdaBoostRegressor(Model):
    """AdaBoost.R2 on regression trees.

    >>> AdaBoostRegressor().fit([[1], [2], [3]], [10, 20, 30]).predict([[2.2]])
    [20.0]
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    loss: str = "linear"
    max_depth: int | None = 3
    random_state: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "AdaBoostRegressor":
        for _ in self.fit_by_round(X, y, sample_weight):
            pass
        return self

    def fit_by_round(self, X: Any, y: Any, sample_weight: Any = None) -> Iterator[R2Round]:
        """`fit`, showing each round as it goes. The model is ready after the last."""
        check_choice("loss", self.loss, LOSSES)
        X, y, weights, schema = check_fit(self, X, y, sample_weight)
        y, rate = check_numbers(y), float(self.learning_rate)
        trees = partial(regression_tree_learner, max_depth=self.max_depth)
        rounds = r2_rounds(
            X, y, weights, self.n_estimators, trees, generator(self), self.loss, rate
        )
        learners: list[Learner] = []
        errors, says = [], []
        for record in rounds:
            if record.say or not learners:  # a poor first tree is still the best model there is
                learners.append(record.learner)
                errors.append(record.error)
                says.append(record.say)
            yield record
        self.learners_, self.errors_, self.alphas_ = learners, errors, says
        self.stop_reason_, self.schema_ = final_reason(record.stop_reason, len(learners)), schema

    def predict(self, X: Any) -> list[float]:
        X, predictions = check_new_rows(self, X), []
        for start in range(0, len(X), 500):  # in batches, to keep memory small
            guesses = [tree(X[start : start + 500]) for tree in self.learners_]
            predictions += [weighted_median(own, self.alphas_) for own in zip(*guesses)]
        return predictions

    def score(self, X: Any, y: Any) -> float:
        """R squared: 1 - the squared error / that of always predicting the mean."""
        predictions = self.predict(X)
        y = check_numbers(check_labels(y, len(predictions)))
        error = mean_squared_error(predictions, y)
        spread = mean_squared_error([weighted_mean(y, [1] * len(y))] * len(y), y)
        return 1 - error / spread if spread else float(not error)
