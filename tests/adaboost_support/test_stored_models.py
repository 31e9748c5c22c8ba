"""What each release pickled still opens, whole."""

import pickle
from pathlib import Path

import pytest
from pytest import approx

import adaboost

RELEASED = Path(__file__).with_name("released")


@pytest.mark.parametrize(("version", "n_models"), [(1, 6), (2, 8), (3, 8)])
def test_models_that_a_release_pickled_predict_the_same(version, n_models):
    stored = pickle.loads((RELEASED / f"format-{version}.pickle").read_bytes())
    assert len(stored["models"]) == n_models
    for name, model in stored["models"].items():
        assert model.predict(stored["rows"] * 3) == stored["predictions"][name] * 3
        assert (
            pickle.loads(pickle.dumps(model)).predict(stored["rows"]) == stored["predictions"][name]
        )
        assert type(model).__name__ in str(model)
    assert sum(stored["models"]["trees"].feature_importances_) == approx(1)


def test_rounds_that_a_release_pickled_are_whole():
    rounds = pickle.loads((RELEASED / "format-2-rounds.pickle").read_bytes())
    assert [record.error for record in rounds] == approx([1 / 3, 1 / 4, 1 / 6])
    assert rounds[0].new_weights == approx([1 / 4, 1 / 2, 1 / 4])
    assert [adaboost.predict(rounds, [x]) for x in (1, 2, 3)] == [-1, +1, -1]
