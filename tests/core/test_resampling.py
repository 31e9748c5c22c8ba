"""The three ways to hand the weights on."""

import math
import random
from itertools import pairwise

import pytest
from oracle import noisy_table
from playing import boost
from pytest import approx

from adaboost import SAMPLE_ONLY, AdaBoostClassifier, cumulative_ranges, normalize, pick_rows
from adaboost_support.checks import SAMPLINGS
from adaboost_support.resampling import quick_picks
from worked_examples import placement

# Round 1 is "always 0", which leaves weights 1/4, 1/2, 1/4.
X, y = [[1], [2], [3]], [0, 1, 0]


def second_round(sampling, draws):
    return list(boost(X, y, 2, sampling=sampling, draw=iter(draws).__next__))[1]


def test_resample_trains_on_the_sample_and_is_judged_on_all_rows():
    record = second_round("resample", [0.1, 0.3, 0.7])
    assert record.sample == [0, 1, 1]
    assert str(record.learner) == "x[0] <= 1.5 -> 0, else 1"
    assert record.error == approx(1 / 4)


def test_a_useless_sample_gets_no_say_and_the_next_round_draws_again():
    # Three draws of row 1 give "always 0" again, whose error is now 1/2.
    draws = [0.1, 0.1, 0.1, 0.3, 0.3, 0.9]
    _, useless, third = boost(X, y, 3, sampling="resample", draw=iter(draws).__next__)
    assert (useless.error, useless.say, useless.stop_reason) == (approx(1 / 2), 0, "")
    assert (third.sample, third.error) == ([1, 1, 2], approx(1 / 4))


@pytest.mark.parametrize("sampling", SAMPLINGS[1:])
def test_the_loop_and_the_classifier_have_one_rule_for_an_unlucky_sample(sampling):
    data, useless = (placement.X, placement.y), 0
    for seed in range(60):
        rounds = boost(*data, 20, sampling=sampling, draw=random.Random(seed).random)
        model = AdaBoostClassifier(20, sampling=sampling, random_state=seed).fit(*data)
        assert model.alphas_ == approx([r.say for r in rounds if not r.stop_reason])
        assert len(rounds) == 20 or rounds[-1].stop_reason == SAMPLE_ONLY
        useless += model.alphas_.count(0)
    assert useless or sampling != "resample"


def test_a_useless_sample_uses_only_its_own_draws(solve_text):
    options = "--sampling", "resample", "--draws", "0.1,0.1,0.1,0.3,0.3,0.9"
    words = solve_text("x,y\n1,0\n2,1\n3,0\n", *options).words
    assert "0.5000 (1/2) 0.0000" in words and "3 x <= 2.5 -> 1, else 0 0.2500 (1/4)" in words


def test_labels_are_taken_by_place_even_from_a_shuffled_pandas_column():
    pandas = pytest.importorskip("pandas")
    shuffled = pandas.Series(placement.y, index=[3, 9, 0, 4, 1, 8, 2, 7, 6, 5])
    runs = [
        boost(placement.X, labels, 5, sampling="resample", draw=random.Random(0).random)
        for labels in (shuffled, placement.y)
    ]
    assert str(runs[0]) == str(runs[1])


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
