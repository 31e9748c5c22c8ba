"""What `fit` does on either side of the loop: ready the weak learner, and keep the results."""

import math
import random
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any

from adaboost_support.quick_stump import quick_stump_learner
from adaboost_support.rows import plain
from stump import Label, Rows, Weights

LATE_INFINITE_SAY = (
    "a later learner would have had an infinite say and overruled all the others, so it is left out"
)


def generator(model: Any) -> random.Random:
    return random.Random(plain(model.random_state))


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


def keep(rounds: Iterable[Any]) -> tuple[list[Any], list[float], list[float], str]:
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
    return learners, errors, says, ending(stop_reason, len(learners))


def ending(stop_reason: str, n_kept: int) -> str:
    """Why training ended, provided that it left a learner to vote."""
    if not n_kept:
        raise ValueError(f"nothing can be learned: in round 1, {stop_reason}")
    return stop_reason or f"completed all {n_kept} rounds"
