"""The core's loop in any of its three ways of sampling."""

import adaboost
from stump import stump_learner


def boost(X, y, n_rounds, sampling="reweight", draw=None, learning_rate=1.0):
    if sampling == "reweight":
        return adaboost.boost(X, y, n_rounds, learning_rate=learning_rate)
    resampler = adaboost.Resampler(X, y, stump_learner, learning_rate, draw)
    return resampler.boost(n_rounds, [1 / len(X)] * len(X), reset=sampling != "resample")
