"""The article "Boosted Decision Trees Part 2: The Magic of Weighting" by Dave Langer, by hand."""

import math

from pytest import approx

import adaboost
from stump import all_stumps, best_stump
from worked_examples.census import X, y


def test_the_first_round_on_the_census_rows():
    w = adaboost.initial_weights(15016)
    assert sum(w) == approx(1)

    stump = best_stump(all_stumps(X, y, w))
    assert str(stump) == "Age <= 27.5 -> <=50K, else >50K"
    incorrect_pred = [vote != label for vote, label in zip(stump(X), y)]
    err = adaboost.total_error(w, incorrect_pred)
    assert err == approx(5440 / 15016)
    alpha = adaboost.amount_of_say(err)
    assert alpha == approx(1 / 2 * math.log(9576 / 5440))

    up, down = 1 / 15016 * math.exp(alpha), 1 / 15016 * math.exp(-alpha)
    raw = adaboost.update_weights(w, incorrect_pred, alpha)
    assert raw[:3] == approx([down, down, up])
    # The 9,576 right rows share one half, and the 5,440 wrong rows the other.
    w = adaboost.normalize(raw)
    assert w[:3] == approx([0.5 / 9576, 0.5 / 9576, 0.5 / 5440])
    printed = [f"{weight:.8e}" for weight in w[:3]]
    assert printed == ["5.22138680e-05", "5.22138680e-05", "9.19117647e-05"]
