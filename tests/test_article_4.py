"""The article "Adaptive Boosting": one stump per feature, and points per class, by hand."""

import math

from pytest import approx

import adaboost
from stump import best_stump, heaviest, make_stump, questions_about
from worked_examples.class_points import X, y


def test_a_round_on_the_eight_days():
    weights = adaboost.initial_weights(8)

    # 1) The best stump on each feature. A leaf of 1 : 3 has Gini 3/8, and one of 2 : 2 has 1/2.
    sky, heat, wind = (
        best_stump([make_stump(question, X, y, weights) for question in questions_about(X, column)])
        for column in range(3)
    )
    assert sky.score() == approx(4 / 8 * 1 / 2 + 4 / 8 * 3 / 8)
    assert heat.score() == approx(1 / 8 * 0 + 7 / 8 * (1 - (3 / 7) ** 2 - (4 / 7) ** 2))
    assert wind.score() == approx(4 / 8 * 0 + 4 / 8 * 3 / 8)
    stump = best_stump([sky, heat, wind])
    assert str(stump) == "wind <= 17.5 -> 1, else 0"

    # 2) It misses the walk in a wind of 30.
    wrong = [vote != label for vote, label in zip(stump(X), y)]
    error = adaboost.total_error(weights, wrong)
    alpha = adaboost.amount_of_say(error)
    assert (error, alpha) == approx((1 / 8, 1 / 2 * math.log(7)))

    # 3a) New sample weights.
    up, down = 1 / 8 * math.sqrt(7), 1 / 8 / math.sqrt(7)
    raw = adaboost.update_weights(weights, wrong, alpha)
    assert raw == approx([up] + [down] * 7)
    weights = adaboost.normalize(raw)
    assert weights == approx([7 / 14] + [1 / 14] * 7)

    # 3b) Fourteen evenly spaced draws pick each row once for each fourteenth that it weighs.
    draws = [(k + 0.5) / 14 for k in range(14)]
    picks = adaboost.pick_rows(adaboost.cumulative_ranges(weights), draws)
    assert picks == [0] * 7 + [1, 2, 3, 4, 5, 6, 7]


def test_points_per_class_are_the_signed_vote():
    says = [0.5, 0.9, 0.7]
    points = adaboost.say_per_class(says, votes=[1, 0, 1], classes=[0, 1])
    assert points == approx({0: 0.9, 1: 0.5 + 0.7})
    assert heaviest(points) == 1
    assert adaboost.weighted_vote(says, [+1, -1, +1]) == approx(points[1] - points[0])
