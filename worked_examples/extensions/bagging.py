"""Bagging and the random forest: independent trees with one vote each."""

import random
from collections import Counter
from dataclasses import dataclass
from typing import Any, ClassVar

from adaboost_support.checks import check_classes, check_fit
from adaboost_support.models import Classifier, generator
from adaboost_support.quick_vote import running_vote
from adaboost_support.rows import check_new_rows
from stump import Label, Weights
from worked_examples.extensions.tree import tree_learner


def bootstrap(weights: Weights, rng: random.Random) -> list[float]:
    """Draw n rows by their weights, and give each row's share of that sample."""
    n = len(weights)
    times = Counter(rng.choices(range(n), weights, k=n))
    return [times.get(row, 0) / n for row in range(n)]


@dataclass(eq=False, repr=False)
class BaggingClassifier(Classifier):
    """Each tree is grown on its own sample of the rows, drawn with replacement."""

    picks_columns: ClassVar[bool] = False

    n_estimators: int = 50
    max_depth: int | None = None
    random_state: int | None = None

    def fit(self, X: Any, y: Any, sample_weight: Any = None) -> "BaggingClassifier":
        X, y, weights, schema = check_fit(self, X, y, sample_weight)
        classes, rng = check_classes(y), generator(self)
        train = tree_learner(X, y, self.max_depth, rng=rng if self.picks_columns else None)
        self.learners_ = [train(bootstrap(weights, rng)) for _ in range(self.n_estimators)]
        self.classes_, self.schema_ = classes, schema
        return self

    def predict(self, X: Any) -> list[Label]:
        vote = running_vote(check_new_rows(self, X), self.classes_)
        return vote.add(self.learners_, [1] * len(self.learners_)).winners()


class RandomForestClassifier(BaggingClassifier):
    """Bagging in which each split sees only a random few of the columns."""

    picks_columns = True
