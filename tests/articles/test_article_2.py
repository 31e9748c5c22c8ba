"""The article "From Decision Stumps to Strong Classifiers: AdaBoost Explained", step by step."""

import math

from pytest import approx

import adaboost
from stump import stump_learner
from worked_examples.five_rows import X, y


def test_the_eight_steps_on_five_rows():
    weights = adaboost.initial_weights(5)
    assert weights == [0.2] * 5

    stump = stump_learner(X, y)(weights)
    assert str(stump) == "study <= 3 -> -1, else 1"

    wrong = [vote != label for vote, label in zip(stump(X), y)]
    error = adaboost.total_error(weights, wrong)
    say = adaboost.amount_of_say(error)
    assert (error, say) == approx((0.2, math.log(2)))  # 1/2 ln(0.8 / 0.2)

    assert adaboost.increased_weight(0.2, say) == approx(0.4)
    assert adaboost.decreased_weight(0.2, say) == approx(0.1)

    weights = adaboost.normalize(adaboost.update_weights(weights, wrong, say))
    assert weights == approx([0.125, 0.125, 0.125, 0.5, 0.125])  # divided by 0.8

    ranges = adaboost.cumulative_ranges(weights)
    assert [end for _, end in ranges] == approx([0.125, 0.25, 0.375, 0.875, 1])
    assert adaboost.pick_rows(ranges, [0.1, 0.4, 0.6, 0.8, 0.9]) == [0, 3, 3, 3, 4]

    assert adaboost.weighted_vote([say] * 3, [1, -1, 1]) == approx(math.log(2))


def test_the_say_near_zero_at_one_half_and_above():
    assert adaboost.amount_of_say(0.001) == approx(0.5 * math.log(999))
    assert adaboost.amount_of_say(0.5) == 0
    assert adaboost.amount_of_say(0.8) == approx(-math.log(2))


def test_shrinkage_scales_the_say():
    [record] = adaboost.boost(X, y, 1, learning_rate=0.5)
    assert record.say == approx(0.5 * math.log(2))
    assert record.new_weights == approx([1 / 6, 1 / 6, 1 / 6, 2 / 6, 1 / 6])
