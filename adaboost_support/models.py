"""What the models inherit: printing, scoring and, given learners and their says, predicting."""

import math
import random
from collections.abc import Iterator, Sequence
from itertools import compress
from operator import eq
from typing import Any

from adaboost_support.checks import check_labels, check_weights
from adaboost_support.quick_vote import RunningVote, running_vote
from adaboost_support.rows import Schema, check_new_rows, plain
from stump import Label, Stump


def accuracy(predictions: Sequence[Label], y: Sequence[Label]) -> float:
    hits: int = sum(map(eq, predictions, y))
    return hits / len(y)


class Model:
    schema_: Schema
    learners_: list[Any]

    @property
    def n_features_in_(self) -> int:
        return len(self.schema_.kinds)

    def __repr__(self) -> str:
        settings = [f"{name}={value!r}" for name, value in vars(self).items() if name[-1] != "_"]
        return f"{type(self).__name__}({', '.join(settings)})"


class Classifier(Model):
    classes_: list[Label]

    def predict(self, X: Any) -> list[Label]:
        raise NotImplementedError

    def score(self, X: Any, y: Any, sample_weight: Any = None) -> float:
        """The share of the rows, or of their weight, that is predicted rightly."""
        predictions = self.predict(X)
        labels = check_labels(y, len(predictions), self.classes_)
        if sample_weight is None:
            return accuracy(predictions, labels)
        weights = check_weights(sample_weight, len(labels))
        return sum(compress(weights, map(eq, predictions, labels))) / sum(weights)


class WeightedVoters(Classifier):
    errors_: list[float]
    alphas_: list[float]
    stop_reason_: str

    def predict(self, X: Any) -> list[Label]:
        """The class with the most say; in a tie, the first in sorted order."""
        return self._vote(X).winners()

    def decision_function(self, X: Any) -> list[Any]:
        """Two classes: the weighted sum, the later label being +1. More: the say per class."""
        return self._vote(X).totals()

    def predict_proba(self, X: Any) -> list[list[float]]:
        """Each class in proportion to e^(2 * its say). For two, that is 1 / (1 + e^(-2 * sum))."""
        return self._vote(X).probabilities()

    def staged_predict(self, X: Any) -> Iterator[list[Label]]:
        """The predictions after each round."""
        vote = running_vote(check_new_rows(self, X), self.classes_)
        rounds = zip(self.learners_, self.alphas_)
        return (vote.add([learner], [say]).winners() for learner, say in rounds)

    @property
    def feature_importances_(self) -> list[float]:
        """Each column's share of the say that went to learners whose vote depends on it."""
        says = self.alphas_
        if math.isinf(says[-1]):  # the last learner decides alone
            says = [0.0] * (len(says) - 1) + [1.0]
        credit = [0.0] * len(self.schema_.kinds)
        for learner, say in zip(self.learners_, says):
            for column, share in _importances(learner).items():
                credit[column] += abs(say) * share
        total = sum(credit) or 1
        return [amount / total for amount in credit]

    def _vote(self, X: Any) -> RunningVote:
        vote = running_vote(check_new_rows(self, X), self.classes_)
        return vote.add(self.learners_, self.alphas_)

    def __str__(self) -> str:
        if not hasattr(self, "learners_"):
            return f"{self!r}, not fitted"
        rules = [f"  say {say:7.4f}  {rule}" for say, rule in zip(self.alphas_, self.learners_)]
        return "\n".join([repr(self), *rules, f"  stopped: {self.stop_reason_}"])


def _importances(learner: Any) -> dict[int, float]:
    if isinstance(learner, Stump) and learner.question and learner.yes.vote != learner.no.vote:
        return {learner.question.column: 1}
    return getattr(learner, "importances", {})


def seed_from(given: Any) -> Any:
    """A generator, such as NumPy's RandomState, supplies a seed."""
    return int(given.random() * 2**53) if hasattr(given, "random") else plain(given)


def generator(model: Any) -> random.Random:
    return random.Random(seed_from(model.random_state))


def final_reason(stop_reason: str, n_kept: int) -> str:
    """Why training ended, provided that it left a learner to vote."""
    if not n_kept:
        raise ValueError(f"nothing can be learned: in round 1, {stop_reason}")
    return stop_reason or f"completed all {n_kept} rounds"
