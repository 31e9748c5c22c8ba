"""Trees, SAMME.R, AdaBoost.R2 and bagging: rounds on paper, and edge cases."""

import math
import pickle
import random
from functools import partial

import pytest
from pytest import approx

from adaboost import PERFECT, AdaBoostClassifier
from worked_examples.extensions import (
    AdaBoostRegressor,
    BaggingClassifier,
    RandomForestClassifier,
    SammeRClassifier,
    r2,
    regression_tree_learner,
    tree_learner,
)
from worked_examples.extensions.samme_r import real_rounds
from worked_examples.kit.experiments import blobs, wave


def line(n):
    return [[x] for x in range(1, n + 1)]


def test_a_samme_r_round_on_paper():
    # The stump is x <= 3.5. One extra row for each class makes its leaves 4:1:1 and 1:3:2.
    [record] = real_rounds(line(6), list("AAABBC"), [1 / 6] * 6, 1)
    no_leaf = record.learner.tree.splits[0].no
    assert record.learner.probabilities(no_leaf) == approx([1 / 6, 3 / 6, 2 / 6])
    votes = [2 * (math.log(count) - math.log(6) / 3) for count in (1, 3, 2)]
    assert record.learner.votes(no_leaf) == approx(votes)
    # A row's factor is the geometric mean of its leaf's counts over its own class's count.
    factors = [4 ** (1 / 3) / 4] * 3 + [6 ** (1 / 3) / 3] * 2 + [6 ** (1 / 3) / 2]
    assert record.new_weights == approx([factor / sum(factors) for factor in factors])
    model = SammeRClassifier(1).fit(line(6), list("AAABBC"))
    assert model.predict_proba([[5]])[0] == approx([1 / 6, 3 / 6, 2 / 6])


@pytest.mark.parametrize(
    ("loss", "of_share"),
    [("linear", float), ("square", lambda s: s * s), ("exponential", lambda s: 1 - math.e**-s)],
)
def test_an_r2_round_on_paper(loss, of_share):
    # The stump x <= 4.5 predicts 3 and 11, so the misses are 1, 1, 0, 2, 2, 1, 1 and 4.
    model = AdaBoostRegressor(1, loss=loss, max_depth=1)
    [record] = model.fit_by_round(line(8), [2, 2, 3, 5, 9, 10, 10, 15])
    losses = [of_share(miss / 4) for miss in (1, 1, 0, 2, 2, 1, 1, 4)]
    beta = sum(losses) / (8 - sum(losses))  # 3/5 for the linear loss
    assert (record.error, record.say) == approx((sum(losses) / 8, math.log(1 / beta)))
    raw = [beta ** (1 - row_loss) for row_loss in losses]
    assert record.new_weights == approx([weight / sum(raw) for weight in raw])


def test_the_weighted_median():
    assert r2.weighted_median([30, 10, 20], [0.4, 0.3, 0.2]) == 20  # 0.3, then 0.5 of 0.9
    assert r2.weighted_median([30, 10], [1, 1]) == 10
    assert r2.weighted_median([30, 10, 20], [math.inf, 5, 5]) == 30


def test_a_constant_target():
    model = AdaBoostRegressor().fit(line(7), [0.1] * 7)
    assert (model.predict([[3], [99]]), model.score(line(7), [0.1] * 7)) == ([0.1, 0.1], 1)


def test_a_late_perfect_tree_decides_alone():
    y = [1, 2, 3, 4, 5]
    trees = iter([lambda X: [1, 2, 3, 4, 9], lambda X: y])
    learner = lambda X, y: lambda weights: next(trees)  # noqa: E731
    rounds = list(r2.r2_rounds(line(5), y, [0.2] * 5, 50, learner, random.Random(0)))
    assert [record.stop_reason for record in rounds] == ["", PERFECT]
    assert r2.weighted_median([9, 5], [record.say for record in rounds]) == 5
    assert AdaBoostRegressor().fit(line(5), y).predict(line(5)) == y


def test_a_poor_first_tree_is_still_a_model():
    model = AdaBoostRegressor().fit([[1], [1]], [0, 10])
    assert (model.predict([[1]]), model.stop_reason_) == ([5], r2.TOO_LOSSY)


def test_a_zero_weight_outlier_has_no_effect():
    X, y = wave(40, 0)
    without = AdaBoostRegressor(8, random_state=1).fit(X, y)
    padded = AdaBoostRegressor(8, random_state=1).fit([*X, [3.0]], [*y, 1e6], [1] * 40 + [0])
    assert padded.predict(X) == without.predict(X)


def test_regression_trees_find_the_least_squared_error():
    def squared_error(values):
        return sum((value - sum(values) / len(values)) ** 2 for value in values)

    rng = random.Random(0)
    for _ in range(30):
        y = [1e6 + rng.gauss(0, 1) for _ in range(12)]
        best = min(range(1, 12), key=lambda cut: squared_error(y[:cut]) + squared_error(y[cut:]))
        tree = regression_tree_learner(line(12), y, 1)([1 / 12] * 12)
        assert tree.splits[0].question.value == best + 0.5


def test_tree_limits():
    X, y = blobs(80, 0)
    grown = partial(tree_learner, X, y)
    assert grown()([1 / 80] * 80)(X) == y
    assert len(grown(max_depth=2)([1 / 80] * 80).splits) <= 3
    assert len(grown(max_leaves=5)([1 / 80] * 80).splits) == 4


def test_a_very_deep_tree_needs_no_recursion():
    y = [0, 1] * 550
    tree = pickle.loads(pickle.dumps(tree_learner(line(1100), y)([1 / 1100] * 1100)))
    assert tree(line(1100)) == y


@pytest.mark.parametrize(
    "make",
    [
        partial(SammeRClassifier, 10),
        partial(BaggingClassifier, 10),
        partial(RandomForestClassifier, 10),
        partial(AdaBoostClassifier, 10, weak_learner=partial(tree_learner, max_depth=2)),
    ],
)
def test_the_classifiers_learn_repeat_and_pickle(make):
    train, test = blobs(120, 0), blobs(300, 1)
    model = pickle.loads(pickle.dumps(make(random_state=0).fit(*train)))
    assert model.score(*test) > 0.8  # the clouds overlap; about 0.89 is the best possible
    assert model.predict(test[0]) == make(random_state=0).fit(*train).predict(test[0])
    assert "n_estimators=10" in repr(model)
    with pytest.raises(ValueError, match="not fitted"):
        make().predict([[1, 2]])


@pytest.mark.parametrize(
    ("model", "y", "message"),
    [
        (AdaBoostRegressor(), ["a", "b"], "row 0: y must be a number"),
        (AdaBoostRegressor(), [1, math.inf], "row 1: y must be a number"),
        (AdaBoostRegressor(loss="huber"), [1, 2], "loss must be"),
        (SammeRClassifier(smoothing=0), [1, 2], "smoothing"),
        (BaggingClassifier(max_depth=0), [1, 2], "max_depth"),
    ],
)
def test_bad_input_is_named(model, y, message):
    with pytest.raises(ValueError, match=message):
        model.fit(line(2), y)


def test_samme_r_explains_xor():
    with pytest.raises(ValueError, match="no better than chance"):
        SammeRClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]], [0, 1, 1, 0])


def test_a_forest_is_not_plain_bagging():
    # Only the first of nine columns says anything, and a forest's root sees three at random.
    rng = random.Random(0)
    X = [[row % 2, *(rng.random() for _ in range(8))] for row in range(40)]
    y = [row[0] for row in X]

    def share_of_roots(model):
        trees = model(150, max_depth=1, random_state=0).fit(X, y).learners_
        return sum(tree.splits[0].question.column == 0 for tree in trees) / 150

    assert share_of_roots(BaggingClassifier) == 1
    assert share_of_roots(RandomForestClassifier) == approx(1 / 3, abs=0.1)


def test_a_forest_draws_further_columns_only_until_one_can_split():
    # Two of 16 columns can split. Searching all would give the better one about 4 roots in 5.
    X = [[row % 2, row % 3, *[0] * 14] for row in range(30)]
    trees = RandomForestClassifier(300, 1, 0).fit(X, [row[0] for row in X]).learners_
    roots = [tree.splits[0].question.column for tree in trees]
    assert roots.count(0) / 300 == approx(0.5 + 0.5 * (4 * 3) / (16 * 15), abs=0.08)
