"""SAMME.R (Zhu, Rosset, Zou and Hastie): a leaf votes for every class, by its probability."""

import math
from collections import deque
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple

from adaboost import AT_CHANCE, decreased_weight, normalize
from adaboost_support.checks import check_classes, check_fit
from adaboost_support.models import Classifier, final_reason
from adaboost_support.quick_vote import softmax
from adaboost_support.rows import check_new_rows
from stump import TOLERANCE, Label, Leaf, Rows, Tally, Weights, heaviest
from worked_examples.extensions.tree import Tree, tree_learner


def leaf_probabilities(weights: Weights, smoothing: float) -> list[float]:
    """p = (class weight + s) / (leaf weight + K s). Without s, a pure leaf would need ln 0.

    >>> leaf_probabilities([0.5, 0], 0.25)
    [0.75, 0.25]
    """
    return normalize([weight + smoothing for weight in weights])


def class_votes(p: Sequence[float]) -> list[float]:
    """h = (K - 1) (ln p - the mean of ln p), for each class.

    >>> [round(h, 4) for h in class_votes([0.75, 0.25])]  # 1/2 ln 3
    [0.5493, -0.5493]
    """
    logs = [math.log(share) for share in p]
    mean = sum(logs) / len(p)
    return [(len(p) - 1) * (log - mean) for log in logs]


def weight_factor(own_vote: float, n_classes: int) -> float:
    """factor = e^(-h / (K - 1)), where h is the leaf's vote for the row's own class.

    >>> round(weight_factor(2 * math.log(2), 3), 4)
    0.5
    """
    return decreased_weight(1, own_vote / (n_classes - 1))


class RealLearner(NamedTuple):
    tree: Tree
    classes: list[Label]
    smoothing: float
    learning_rate: float

    def probabilities(self, leaf: Leaf) -> list[float]:
        weights = [leaf.tally.get(label, 0) for label in self.classes]
        return leaf_probabilities(weights, self.smoothing)

    def votes(self, leaf: Leaf) -> list[float]:
        return [self.learning_rate * vote for vote in class_votes(self.probabilities(leaf))]

    def factors(self, leaf: Leaf) -> Tally:
        factors = [weight_factor(vote, len(self.classes)) for vote in self.votes(leaf)]
        return dict(zip(self.classes, factors))


class RealRound(NamedTuple):
    learner: RealLearner
    raw_weights: Weights
    new_weights: Weights
    stop_reason: str


def real_rounds(
    X: Rows,
    y: Sequence[Label],
    weights: Weights,
    n_rounds: int,
    learning_rate: float = 1.0,
    max_depth: int | None = 1,
    smoothing: float = 1.0,
) -> Iterator[RealRound]:
    """`smoothing` counts rows: 1 adds the weight 1/n to every class of every leaf."""
    train, classes = tree_learner(X, y, max_depth), sorted(set(y))
    for _ in range(n_rounds):
        learner = RealLearner(train(weights), classes, smoothing / len(X), learning_rate)
        factors = learner.tree.route(X, learner.factors)
        raw = [weight * leaf[label] for weight, leaf, label in zip(weights, factors, y)]
        if all(abs(factor - 1) <= TOLERANCE for leaf in factors for factor in leaf.values()):
            yield RealRound(learner, raw, weights, AT_CHANCE)
            return
        weights = normalize(raw)
        yield RealRound(learner, raw, weights, "")


@dataclass(eq=False, repr=False)
class SammeRClassifier(Classifier):
    """scikit-learn's default up to 1.5, dropped in 1.6. Nothing in it depends on `random_state`."""

    n_estimators: int = 50
    learning_rate: float = 1.0
    max_depth: int | None = 1
    smoothing: float = 1.0
    random_state: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "SammeRClassifier":
        if not 0 < self.smoothing < math.inf:
            raise ValueError(f"smoothing must be a number above 0, not {self.smoothing!r}")
        X, y, weights, schema = check_fit(self, X, y, sample_weight)
        classes = check_classes(y)
        settings = self.n_estimators, self.learning_rate, self.max_depth, self.smoothing
        learners = []
        try:
            for last in real_rounds(X, y, weights, *settings):
                if not last.stop_reason:
                    learners.append(last.learner)
        except (OverflowError, ZeroDivisionError):
            raise ValueError("the weights outgrew floats: lower the learning_rate") from None
        self.stop_reason_ = final_reason(last.stop_reason, len(learners))
        self.learners_ = learners
        self.classes_, self.schema_ = classes, schema
        return self

    def staged_predict(self, X: Any) -> Iterator[list[Label]]:
        for points in self._staged_points(check_new_rows(self, X)):
            yield [heaviest(tally) for tally in self._by_row(points)]

    def predict(self, X: Any) -> list[Label]:
        return [heaviest(tally) for tally in self._final_points(X)]

    def predict_proba(self, X: Any) -> list[list[float]]:
        """Each class in proportion to e^(its summed votes / (K - 1))."""
        tallies = self._final_points(X)
        return [softmax(list(tally.values()), 1 / (len(tally) - 1)) for tally in tallies]

    def _staged_points(self, X: Rows) -> Iterator[list[list[float]]]:
        """After each round, the summed votes: one list for each class."""
        points = [[0.0] * len(X) for _ in self.classes_]
        for learner in self.learners_:
            votes = learner.tree.route(X, learner.votes)
            points = [[h + row[k] for h, row in zip(sums, votes)] for k, sums in enumerate(points)]
            yield points

    def _final_points(self, X: Any) -> Iterator[Tally]:
        return self._by_row(deque(self._staged_points(check_new_rows(self, X)), maxlen=1)[0])

    def _by_row(self, points: list[list[float]]) -> Iterator[Tally]:
        return (dict(zip(self.classes_, row)) for row in zip(*points))
