"""The article "A Mathematical Explanation of AdaBoost in 5 Minutes" by Terence Shin, by hand."""

import math

from pytest import approx

import adaboost
from stump import all_stumps, best_stump, gini, split_score
from worked_examples.gini_by_hand import X, y


def test_the_gini_of_x2():
    assert gini([3, 1]) == 1 - (3 / 4) ** 2 - (1 / 4) ** 2
    assert gini([2, 0]) == 0
    assert split_score(gini, [3, 1], [2, 0]) == 4 / 6 * 0.375 + 2 / 6 * 0 == 0.25


def test_x2_is_the_best_variable():
    x1, x2, x3 = all_stumps(X, y, [1 / 6] * 6)
    assert x1.score() == approx(1 / 6 * 0 + 5 / 6 * (1 - (2 / 5) ** 2 - (3 / 5) ** 2))
    assert x2.score() == approx(0.25)
    assert x3.score() == approx(3 / 6 * 4 / 9 + 3 / 6 * 4 / 9)


def test_the_round():
    weights = adaboost.initial_weights(6)
    stump = best_stump(all_stumps(X, y, weights))
    wrong = [vote != label for vote, label in zip(stump(X), y)]
    assert (stump.question.name, wrong) == ("x2", [False, False, False, True, False, False])

    error = adaboost.total_error(weights, wrong)
    say = adaboost.amount_of_say(error)
    assert (error, say) == approx((1 / 6, 1 / 2 * math.log((5 / 6) / (1 / 6))))

    up, down = 1 / 6 * math.exp(say), 1 / 6 * math.exp(-say)
    raw = adaboost.update_weights(weights, wrong, say)
    assert raw == approx([down, down, down, up, down, down])
    assert sum(raw) == approx(5 * 0.074536 + 0.372678, abs=1e-5)  # the article has 0.84

    weights = adaboost.normalize(raw)
    assert weights == approx([1 / 10, 1 / 10, 1 / 10, 1 / 2, 1 / 10, 1 / 10])
    ranges = adaboost.cumulative_ranges(weights)
    assert adaboost.pick_rows(ranges, [0.05, 0.35, 0.5, 0.75, 0.85, 0.95]) == [0, 3, 3, 3, 4, 5]
