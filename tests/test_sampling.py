"""The three ways to hand the weights on."""

import math
import random
from itertools import pairwise

import pytest
from oracle import noisy_table
from playing import boost
from pytest import approx

from adaboost import (
    AT_CHANCE,
    SAMPLE_ONLY,
    AdaBoostClassifier,
    cumulative_ranges,
    normalize,
    pick_rows,
)
from adaboost_support.checks import SAMPLINGS
from adaboost_support.resampling import next_round, quick_picks
from stump import stump_learner

# Round 1 is "always 0", which leaves weights 1/4, 1/2, 1/4.
X, y = [[1], [2], [3]], [0, 1, 0]


def second_round(sampling, draws):
    return list(boost(X, y, 2, sampling=sampling, draw=iter(draws).__next__))[1]


def with_retries(samples):
    [first], samples = boost(X, y, 1), iter(samples)
    return next_round(first, stump_learner, X, y, lambda weights: next(samples), False, 1)


def test_resample_trains_on_the_sample_and_is_judged_on_all_rows():
    record = second_round("resample", [0.1, 0.3, 0.7])
    assert record.sample == [0, 1, 1]
    assert str(record.learner) == "x[0] <= 1.5 -> 0, else 1"
    assert record.error == approx(1 / 4)


def test_resample_draws_again_after_a_useless_stump():
    record = with_retries([[0, 0, 0], [1, 1, 2]])
    assert (record.sample, record.error) == ([1, 1, 2], approx(1 / 4))


def test_resample_gives_up_after_a_bounded_number_of_samples():
    assert with_retries([[0, 0, 0]] * 10).stop_reason == AT_CHANCE
    assert second_round("resample", [0.1] * 3).stop_reason == AT_CHANCE  # the plain loop has one


def test_the_quick_picks_are_the_literal_ones():
    rng = random.Random(0)
    for _ in range(200):
        weights = normalize(
            [1, *(rng.choice([0, 1, 2, 7]) for _ in range(9))][:: rng.choice([1, -1])]
        )
        ranges = cumulative_ranges(weights)
        draws = [0, 1, *(round(end, 12) for _, end in ranges), *(rng.random() for _ in range(9))]
        assert quick_picks(weights, draws) == pick_rows(ranges, draws)


def test_a_resampled_stump_worse_than_chance_gets_a_negative_say():
    # Round 1 is x <= 2.5 and misses only the last row. Drawing rows 2 and 3 gives "always 1".
    draw = iter([0.3, 0.3, 0.4, 0.4, 0.4]).__next__
    line = [[1], [2], [3], [4], [5]]
    first, second = boost(line, [0, 0, 1, 1, 0], 2, sampling="resample", draw=draw)
    assert first.new_weights == approx([1 / 8, 1 / 8, 1 / 8, 1 / 8, 1 / 2])
    assert (second.error, second.say) == approx((3 / 4, -0.5 * math.log(3)))


def test_a_stump_perfect_on_the_sample_only_gets_no_say():
    record = second_round("resample-and-reset", [0.1, 0.3, 0.7])
    assert (record.error, record.say, record.stop_reason) == (0, 0, SAMPLE_ONLY)
    for seed in range(20):
        model = AdaBoostClassifier(sampling="resample-and-reset", random_state=seed).fit(X, y)
        assert all(map(math.isfinite, model.alphas_))


def test_reset_starts_from_equal_weights_and_never_gets_a_row_back():
    rng = random.Random(0)
    rounds = list(boost(*noisy_table(rng, 100), 8, sampling="resample-and-reset", draw=rng.random))
    assert all(record.weights == [0.01] * 100 for record in rounds)
    assert all(set(b.sample) <= set(a.sample) for a, b in pairwise(rounds[1:]))
    assert len(set(rounds[-1].sample)) < 30


@pytest.mark.parametrize("sampling", SAMPLINGS)
def test_a_seed_repeats_and_the_global_generator_is_left_alone(sampling):
    data, before = noisy_table(random.Random(1), 60), random.getstate()
    fits = [AdaBoostClassifier(6, sampling=sampling, random_state=3).fit(*data) for _ in "ab"]
    assert fits[0].alphas_ == fits[1].alphas_
    assert random.getstate() == before
