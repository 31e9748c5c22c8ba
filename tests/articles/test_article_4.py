"""The article "Adaptive Boosting": one stump per feature, and points per class, by hand."""

import math

from pytest import approx

import adaboost
from stump import best_stump, heaviest, make_stump, questions_about
from worked_examples.class_points import X, y


def test_a_round_on_the_eight_days():
    weights = adaboost.initial_weights(8)

    # 1) The best stump on each feature. A leaf of 1 : 3 has Gini 3/8, and one of 2 : 4 has 4/9.
    sky, heat, wind = (
        best_stump([make_stump(question, X, y, weights) for question in questions_about(X, column)])
        for column in range(3)
    )
    assert sky.score() == approx(4 / 8 * 3 / 8 + 4 / 8 * 3 / 8)
    assert heat.score() == approx(6 / 8 * 4 / 9 + 2 / 8 * 0)
    assert wind.score() == approx(6 / 8 * 4 / 9 + 2 / 8 * 0)
    stump = best_stump([sky, heat, wind])  # of two that tie, the first
    assert str(stump) == "heat <= 21 -> 0, else 1"

    # 2) It misses the walks on days 1 and 3.
    wrong = [vote != label for vote, label in zip(stump(X), y)]
    error = adaboost.total_error(weights, wrong)
    alpha = adaboost.amount_of_say(error)
    assert error == approx(1 / 8 + 1 / 8)
    assert alpha == approx(1 / 2 * math.log((3 / 4) / (1 / 4)))

    # 3a) New sample weights.
    up, down = 1 / 8 * math.exp(alpha), 1 / 8 * math.exp(-alpha)
    raw = adaboost.update_weights(weights, wrong, alpha)
    assert raw == approx([up, down, up, down, down, down, down, down])
    weights = adaboost.normalize(raw)
    assert weights == approx([3 / 12, 1 / 12, 3 / 12] + [1 / 12] * 5)

    # 3b) Twelve evenly spaced draws pick each row once for each twelfth that it weighs.
    draws = [(k + 0.5) / 12 for k in range(12)]
    picks = adaboost.pick_rows(adaboost.cumulative_ranges(weights), draws)
    assert picks == [0, 0, 0, 1, 2, 2, 2, 3, 4, 5, 6, 7]


def test_points_per_class_are_the_signed_vote():
    says = [0.5, 0.9, 0.7]
    points = adaboost.say_per_class(says, votes=[1, 0, 1], classes=[0, 1])
    assert points == approx({0: 0.9, 1: 0.5 + 0.7})
    assert heaviest(points) == 1
    assert adaboost.weighted_vote(says, [+1, -1, +1]) == approx(points[1] - points[0])
