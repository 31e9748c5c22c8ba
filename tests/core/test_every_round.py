"""What must hold in every round, on seeded random tables."""

import math
import random

import pytest
from oracle import SWEEP, noisy_table
from playing import boost
from pytest import approx

from adaboost import AdaBoostClassifier, total_error
from adaboost_support.checks import SAMPLINGS

SEEDS = pytest.mark.parametrize("seed", range(3 * SWEEP))


@SEEDS
@pytest.mark.parametrize("sampling", SAMPLINGS)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_weights_sum_to_one_and_leave_the_last_stump_at_chance(seed, sampling, n_classes):
    rng = random.Random(seed)
    X, y = noisy_table(rng, 40, n_classes=n_classes)
    for record in boost(X, y, 12, sampling=sampling, draw=rng.random):
        assert sum(record.new_weights) == approx(1)
        if not record.stop_reason:
            assert total_error(record.new_weights, record.wrong) == approx(1 - 1 / n_classes)


@SEEDS
@pytest.mark.parametrize("rate", [1, 0.3])
def test_training_error_is_at_most_the_product_of_the_normalizers(seed, rate):
    X, y = noisy_table(random.Random(seed), 40)
    stages = AdaBoostClassifier(30, rate).fit(X, y).staged_predict(X)
    bound = 1
    for record, predictions in zip(boost(X, y, 30, learning_rate=rate), stages, strict=True):
        bound *= record.normalizer
        assert sum(p != label for p, label in zip(predictions, y)) / 40 <= bound


@SEEDS
def test_integer_sample_weights_equal_repeated_rows(seed):
    rng = random.Random(seed)
    X, y = noisy_table(rng, 30)
    counts = [rng.randrange(4) for _ in X]
    rows = [row for row, count in enumerate(counts) for _ in range(count)]
    weighted = AdaBoostClassifier(15).fit(X, y, counts)
    repeated = AdaBoostClassifier(15).fit([X[row] for row in rows], [y[row] for row in rows])
    assert str(weighted.learners_) == str(repeated.learners_)
    assert weighted.alphas_ == approx(repeated.alphas_)


@SEEDS
@pytest.mark.parametrize("sampling", SAMPLINGS)
@pytest.mark.parametrize("n_classes", [2, 4])
def test_every_form_of_the_vote_agrees(seed, sampling, n_classes):
    X, y = noisy_table(random.Random(seed), 50, n_classes=n_classes)
    model = AdaBoostClassifier(8, sampling=sampling, random_state=seed).fit(X, y)
    likeliest = [model.classes_[p.index(max(p))] for p in model.predict_proba(X)]
    assert model.predict(X) == likeliest == list(model.staged_predict(X))[-1]
    if n_classes == 2:
        expected = [1 / (1 + math.exp(-2 * score)) for score in model.decision_function(X)]
        assert [p[1] for p in model.predict_proba(X)] == approx(expected)
