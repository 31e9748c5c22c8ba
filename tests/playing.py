"""The core's loop in any of its three ways of sampling."""

import adaboost


def boost(X, y, n_rounds, sampling="reweight", draw=None, learning_rate=1.0):
    if sampling == "reweight":
        return adaboost.boost(X, y, n_rounds, learning_rate=learning_rate)
    return adaboost.boost_by_resampling(X, y, n_rounds, draw, reset=sampling != "resample")
