"""The article "AdaBoost, Geometric Intuition" by Ayush Arora, by hand."""

import math

from pytest import approx

import adaboost
from stump import all_stumps, best_stump, entropy, gini, split_score
from worked_examples.placement import X, y


def test_the_articles_vote():
    total = adaboost.weighted_vote(says=[2, 10, 1], votes=[-1, +1, -1])
    assert total == 2 * -1 + 10 * 1 + 1 * -1 == 7
    assert adaboost.sign(total) == +1


def test_stage_one():
    weights = adaboost.initial_weights(10)
    assert weights == [1 / 10] * 10

    # X1 <= 2.5 cuts off two placed students, and leaves five not placed and three placed.
    stump = best_stump(all_stumps(X, y, weights))
    assert str(stump) == "X1 <= 2.5 -> 1, else -1"
    assert gini([5, 3]) == 1 - (5 / 8) ** 2 - (3 / 8) ** 2
    assert stump.score() == approx(2 / 10 * 0 + 8 / 10 * 15 / 32)

    wrong = [vote != label for vote, label in zip(stump(X), y)]
    assert [row + 1 for row in range(10) if wrong[row]] == [4, 6, 8]
    error = adaboost.total_error(weights, wrong)
    assert error == approx(1 / 10 + 1 / 10 + 1 / 10)
    alpha = adaboost.amount_of_say(error)
    assert alpha == approx(1 / 2 * math.log(0.7 / 0.3))

    up, down = 1 / 10 * math.exp(alpha), 1 / 10 * math.exp(-alpha)
    raw = adaboost.update_weights(weights, wrong, alpha)
    assert raw == approx([down, down, down, up, down, up, down, up, down, down])
    weights = adaboost.normalize(raw)
    assert weights[3] == approx(up / (3 * up + 7 * down)) == approx(1 / 6)
    assert weights[0] == approx(down / (3 * up + 7 * down)) == approx(1 / 14)

    ranges = adaboost.cumulative_ranges(weights)
    assert ranges[3] == approx((3 / 14, 3 / 14 + 1 / 6))
    assert adaboost.pick_rows(ranges, [0.21, 0.22, 0.38, 0.39]) == [2, 3, 3, 4]


def test_the_information_gain_of_that_stump():
    no_leaf = -5 / 8 * math.log2(5 / 8) - 3 / 8 * math.log2(3 / 8)
    assert entropy([5, 5]) - split_score(entropy, [0, 2], [5, 3]) == approx(1 - 8 / 10 * no_leaf)


def test_three_stumps_tie_in_stage_one():
    stumps = all_stumps(X, y, [0.1] * 10)
    best = [str(stump.question) for stump in stumps if stump.score() < 3 / 8 + 1e-9]
    assert best == ["X1 <= 2.5", "X1 <= 8", "X2 <= 2.5"]


def test_three_stages_get_all_ten_right():
    rounds = list(adaboost.boost(X, y, 3))
    assert [str(r.learner.question) for r in rounds] == ["X1 <= 2.5", "X2 <= 7", "X1 <= 8"]
    assert [r.error for r in rounds] == approx([3 * 1 / 10, 3 * 1 / 14, 3 * 1 / 22])
    assert [r.say for r in rounds] == approx(
        [math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 19 / 3)]
    )
    assert [adaboost.predict(rounds, row) for row in X] == y
