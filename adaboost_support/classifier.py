"""`AdaBoostClassifier`: the core's rounds behind `fit` and `predict`."""

import math
from collections.abc import Callable, Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from typing import Any

from adaboost import Round, WeakLearner, one_round
from adaboost_support.checks import check_classes, check_fit
from adaboost_support.models import WeightedVoters, final_reason, generator
from adaboost_support.quick_stump import quick_stump_learner
from adaboost_support.resampling import next_round, quick_picks
from stump import Label, Rows, Weights

LATE_INFINITE_SAY = (
    "a later learner would have had an infinite say and overruled all the others, so it is left out"
)


def checked_learner(own: Any, criterion: str, classes: Sequence[Label]) -> Callable[..., Any]:
    """The quick stump, or else the user's own weak learner, watched for labels that y lacks."""
    if own is None:
        return partial(quick_stump_learner, criterion=criterion)
    if not callable(own):
        raise TypeError("weak_learner must be a function of X and y: see docs/extensions.md")

    def weak_learner(X: Rows, y: Sequence[Label]) -> Callable[[Weights], Any]:
        return partial(train_and_check, own(X, y), X)

    def train_and_check(train: Callable[[Weights], Any], X: Rows, weights: Weights) -> Any:
        learner = train(weights)
        unknown = set(learner(X)) - set(classes)
        if unknown:
            raise ValueError(f"the weak learner votes {unknown.pop()!r}, which is not in y")
        return learner

    return weak_learner


def keep(rounds: Iterable[Round]) -> tuple[list[Any], list[float], list[float], str]:
    """The learners that got a say, their errors, their says, and why training ended."""
    learners: list[Any] = []
    errors, says = [], []
    for record in rounds:
        stop_reason = record.stop_reason
        if learners and math.isinf(record.say):
            stop_reason = LATE_INFINITE_SAY
        elif record.say:
            learners.append(record.learner)
            errors.append(record.error)
            says.append(record.say)
    return learners, errors, says, final_reason(stop_reason, len(learners))


@dataclass(eq=False, repr=False)
class AdaBoostClassifier(WeightedVoters):
    """AdaBoost with input checks and a quicker search for the same stumps.

    >>> AdaBoostClassifier(3).fit([[1], [2], [3]], ["a", "b", "a"]).predict([[2.2], [9]])
    ['b', 'a']
    """

    n_estimators: int = 50
    learning_rate: float = 1.0
    criterion: str = "gini"
    sampling: str = "reweight"
    weak_learner: WeakLearner | None = None
    random_state: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "AdaBoostClassifier":
        X, y, weights, schema = check_fit(self, X, y, sample_weight)
        classes = check_classes(y)
        rounds = self._rounds(X, y, weights, classes)
        self.learners_, self.errors_, self.alphas_, self.stop_reason_ = keep(rounds)
        self.classes_, self.schema_ = classes, schema
        return self

    def _rounds(
        self, X: Rows, y: Sequence[Label], weights: Weights, classes: Sequence[Label]
    ) -> Iterator[Round]:
        weak_learner = checked_learner(self.weak_learner, self.criterion, classes)
        train, rate, rng = weak_learner(X, y), float(self.learning_rate), generator(self)
        reset = self.sampling == "resample-and-reset"

        def pick(weights: Weights) -> list[int]:
            return quick_picks(weights, [rng.random() for _ in weights])

        record = one_round(train, X, y, weights, rate, len(classes))
        yield record
        for _ in range(self.n_estimators - 1):
            if record.stop_reason:
                return
            if self.sampling == "reweight":
                record = one_round(train, X, y, record.new_weights, rate, len(classes))
            else:
                record = next_round(record, weak_learner, X, y, pick, reset, rate)
            yield record
