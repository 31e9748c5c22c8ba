"""`AdaBoostClassifier`: the core's rounds behind `fit` and `predict`."""

import math
from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from functools import partial
from itertools import compress
from typing import Any

from adaboost import (
    AT_CHANCE,
    Learner,
    Round,
    WeakLearner,
    amount_of_say,
    initial_weights,
    note_any_stop,
    round_on_sample,
    update_weights,
)
from adaboost_support.checks import check_classes, check_fit
from adaboost_support.models import WeightedVoters, final_reason, generator
from adaboost_support.quick_stump import QuickSearch, quick_stump_learner
from adaboost_support.resampling import quick_picks
from adaboost_support.rows import columns_of
from stump import Label, Question, Rows, Stump, Weights, take

LATE_INFINITE_SAY = (
    "a later learner would have had an infinite say and overruled all the others, so it is left out"
)


class QuickJudge:
    """Steps 3 to 5 of `one_round`, with the two factors worked out once, already normalized."""

    def __init__(self, X: Rows, y: Sequence[Label], classes: Sequence[Label], rate: float) -> None:
        self.X, self.y, self.classes, self.rate = X, y, set(classes), rate
        self.columns = columns_of(X)

    def wrong_rows(self, learner: Learner) -> list[bool]:
        if type(learner) is Stump and type(learner.question) is Question:
            column, _, operator, value = learner.question
            yes, no, rows = learner.yes.vote, learner.no.vote, zip(self.columns[column], self.y)
            if operator == "<=" and {yes, no} <= self.classes:
                return [(yes if x is not None and x <= value else no) != label for x, label in rows]
        votes = learner(self.X)
        unknown = set(votes) - self.classes
        if unknown:
            raise ValueError(f"the weak learner votes {unknown.pop()!r}, which is not in y")
        return [vote != label for vote, label in zip(votes, self.y, strict=True)]

    def round(self, learner: Learner, weights: Weights) -> Round:
        wrong, total = self.wrong_rows(learner), sum(weights)
        error = sum(compress(weights, wrong)) / total
        say = self.rate * amount_of_say(error, len(self.classes))
        up, down = update_weights([1, 1], [True, False], say)
        normalizer = total * (error * up + (1 - error) * down)
        up, down = up / normalizer, down / normalizer
        new_weights = [w * up if is_wrong else w * down for w, is_wrong in zip(weights, wrong)]
        return note_any_stop(Round(weights, learner, wrong, error, say, (), new_weights))


def keep(rounds: Iterable[Round]) -> tuple[list[Any], list[float], list[float], str]:
    """The learners of the vote, their errors, their says, and why training ended."""
    learners: list[Any] = []
    errors, says = [], []
    for record in rounds:
        stop_reason = record.stop_reason
        if learners and math.isinf(record.say):
            stop_reason = LATE_INFINITE_SAY
        elif record.say or not stop_reason:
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
        own, rate, rng = self.weak_learner, float(self.learning_rate), generator(self)
        if own is not None and not callable(own):
            raise TypeError("weak_learner must be a function of X and y: see docs/extensions.md")
        weak_learner = own or partial(quick_stump_learner, criterion=self.criterion)
        search = None if own else QuickSearch(X, y, self.criterion)
        train = search.train if search else weak_learner(X, y)

        def pick(weights: Weights) -> list[int]:
            return quick_picks(weights, [rng.random() for _ in weights])

        def train_on_a_sample(weights: Weights) -> Learner:
            sample = pick(weights)
            stump = search.on_sample(sample) if search else None
            if stump:
                return stump
            train_anew = weak_learner(take(X, sample), [y[row] for row in sample])
            return train_anew(initial_weights(len(sample)))

        judge = QuickJudge(X, y, classes, rate)
        record = judge.round(train(weights), weights)
        yield record
        for _ in range(self.n_estimators - 1):
            if record.stop_reason:
                return
            weights = record.new_weights
            if self.sampling == "reweight":
                record = judge.round(train(weights), weights)
            elif self.sampling == "resample":
                record = judge.round(train_on_a_sample(weights), weights)
                if record.stop_reason == AT_CHANCE:  # as in `round_on_sample`
                    record = record._replace(stop_reason="")
            else:
                rows = record.sample or range(len(X))
                sample = [rows[at] for at in pick(weights)]
                record = round_on_sample(weak_learner, X, y, weights, sample, True, rate)
            yield record
