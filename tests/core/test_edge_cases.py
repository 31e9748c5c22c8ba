"""Inputs that have broken other AdaBoost implementations."""

import math
import pickle
import random
from collections import Counter

import pytest
from oracle import noisy_table, random_table
from pytest import approx

import adaboost
from adaboost import AdaBoostClassifier, boost, cumulative_ranges, pick_rows
from adaboost_support import Category
from stump import gini, split_score

PLACEMENT = (
    [[1, 5], [2, 3], [3, 6], [4, 8], [5, 1], [6, 9], [6, 5], [7, 8], [9, 9], [9, 2]],
    [1, 1, 0, 1, 0, 1, 0, 1, 0, 0],
)


def column(*values):
    return [[value] for value in values]


def scripted(*vote_lists):
    """A weak learner that gives these votes on rows [0], [1], ..., one list a round."""
    script = iter(vote_lists)

    def train(weights):
        votes = next(script)
        return lambda rows: [votes[row[0]] for row in rows]

    return lambda X, y: train


@pytest.mark.parametrize("labels", [(1, -1), (1, 0), (True, False), ("b", "a"), ((1, 2), (0, 5))])
def test_a_perfect_stump_decides_alone_in_the_labels_given(labels):
    X, y = column(1, 2, 3, 4), [labels[0], labels[0], labels[1], labels[1]]
    model = AdaBoostClassifier().fit(X, y)
    assert repr(model.predict(X)) == repr(y)
    assert (model.alphas_, model.stop_reason_) == ([math.inf], adaboost.PERFECT)
    assert model.decision_function(X) == [math.inf, math.inf, -math.inf, -math.inf]
    assert model.predict_proba(X) == [[0, 1], [0, 1], [1, 0], [1, 0]]
    assert model.feature_importances_ == [1]


def test_both_leaves_may_vote_alike():
    model = AdaBoostClassifier(3).fit(column(1, 2, 3), [0, 1, 0])
    assert model.errors_ == approx([1 / 3, 1 / 4, 1 / 6])
    assert model.score(column(1, 2, 3), [0, 1, 0]) == 1


@pytest.mark.parametrize("copies", [1, 3, 1001])
def test_xor_is_explained(copies):
    with pytest.raises(ValueError, match="round 1.*no better than chance"):
        AdaBoostClassifier().fit([[0, 0], [0, 1], [1, 0], [1, 1]] * copies, [0, 1, 1, 0] * copies)


def test_a_constant_column_predicts_the_commonest_class():
    model = AdaBoostClassifier().fit(column(7, 7, 7, 7), [0, 0, 0, 1])
    assert model.predict([[7]]) == [0]
    assert model.predict_proba([[7]])[0] == approx([0.75, 0.25])
    assert (model.stop_reason_, model.feature_importances_) == (adaboost.AT_CHANCE, [0])


@pytest.mark.parametrize(
    "pair",
    [
        (1700000010, 1700000020),
        (2e-8, 3e-8),
        (2**53, 2**53 + 1),
        (2**53 + 1, 2**53 + 2),
        (1e308, 1.5e308),
        (1.0, math.nextafter(1.0, 2)),
        (math.nextafter(1.0, 0), 1.0),
        (0.0, 5e-324),
    ],
)
def test_close_or_huge_values_are_separated(pair):
    model = AdaBoostClassifier().fit(column(*pair), [0, 1])
    assert pair[0] <= model.learners_[0].question.value < pair[1]
    assert model.predict(column(*pair)) == [0, 1]


def test_the_threshold_is_the_one_on_paper():
    assert AdaBoostClassifier().fit(column(1, 2), [0, 1]).predict(column(1.5, 1.50000001)) == [0, 1]
    assert AdaBoostClassifier().fit(column(0.1, 0.7), [0, 1]).predict([[0.4]]) == [0]


def test_the_first_of_two_identical_columns_is_used():
    model = AdaBoostClassifier().fit([[row[0], row[0]] for row in PLACEMENT[0]], PLACEMENT[1])
    assert {stump.question.column for stump in model.learners_} == {0}
    assert model.feature_importances_ == [1, 0]


@pytest.mark.parametrize("rate", [2, 5, 50, 1000])
def test_large_learning_rates_stay_finite(rate):
    model = AdaBoostClassifier(500, rate).fit(*PLACEMENT)
    assert all(map(math.isfinite, model.alphas_ + model.decision_function(PLACEMENT[0])))
    assert all(sum(p) == approx(1) for p in model.predict_proba(PLACEMENT[0]))
    assert model.stop_reason_ == adaboost.FLOATS_RAN_OUT or (rate, len(model.alphas_)) == (2, 500)


def test_small_errors_are_not_clamped():
    model = AdaBoostClassifier(1).fit(column(1, 2, 3), [0, 1, 0], [0.495, 0.495, 0.01])
    assert model.alphas_ == approx([0.5 * math.log(99)])


def test_a_row_of_weight_zero_is_as_good_as_absent():
    X, y = PLACEMENT
    padded = AdaBoostClassifier(5).fit([*X, [2.2, 7.7]], [*y, 9], [1] * 10 + [0])
    assert (str(padded), padded.classes_) == (str(AdaBoostClassifier(5).fit(X, y)), [0, 1])


def test_draws_at_the_ends_of_ranges():
    assert pick_rows(cumulative_ranges([0.1] * 10), [0.9999999999999999, 0, 0.3]) == [9, 0, 3]
    assert pick_rows(cumulative_ranges([0, 1, 0]), [0, 0.9999999999999999]) == [1, 1]


def test_a_tied_vote_goes_to_the_first_label():
    # Errors 1/4 and 1/4: equal says that cancel wherever the two learners differ.
    learner = scripted("aabbbbbb", "aaaaaaab")
    X = column(*range(8))
    model = AdaBoostClassifier(2, weak_learner=learner).fit(X, list("aaaabbbb"))
    assert model.errors_ == approx([1 / 4, 1 / 4])
    assert model.decision_function([[4]]) == [0]
    assert model.predict([[4]]) == list(model.staged_predict([[4]]))[-1] == ["a"]
    assert model.predict_proba([[4]]) == [[0.5, 0.5]]


@pytest.mark.parametrize(("votes", "say"), [("bbab", -0.5 * math.log(3)), ("bbaa", -math.inf)])
def test_a_learner_worse_than_chance_votes_reversed(votes, say):
    model = AdaBoostClassifier(1, weak_learner=scripted(votes)).fit(column(0, 1, 2, 3), [*"aabb"])
    assert model.alphas_ == approx([say])
    assert model.predict(column(0, 1, 2)) == ["a", "a", "b"]


def test_samme_goes_on_at_an_error_above_one_half():
    first, _ = boost(column(1, 2, 3, 4, 5), list("abcde"), 2)
    assert (first.error, first.say) == approx((0.6, 0.5 * math.log(8 / 3)))


@pytest.mark.parametrize(
    ("X", "y", "weights", "message"),
    [
        (column(1, 2), [1, 1], None, "only one class"),
        ([], [], None, "no rows"),
        ([[], []], [0, 1], None, "no columns"),
        ([1, 2], [0, 1], None, "row 0 of X.* must be a list"),
        (["ab", "cd"], [0, 1], None, "row 0 of X.* must be a list"),
        ([[1, 2], [3]], [0, 1], None, "row 1 has 1 columns"),
        ([[0, 1], [0, "two"]], [0, 1], None, "row 1, column 1: 'two' mixes text into a number"),
        (column(1, math.inf), [0, 1], None, "row 1, column 0: inf is infinite"),
        (column(1, 10**400), [0, 1], None, "row 1, column 0.*too large"),
        (column(1, [2]), [0, 1], None, "row 1, column 0.*is not a number"),
        (column(1, 2), [1, "1"], None, "one sortable kind"),
        (column(1, 2), [1, None], None, "row 1 needs one label"),
        (column(1, 2), [0, 1, 0], None, "2 rows, but y has 3"),
        (column(*range(300)), list(range(300)), None, "300 classes"),
        (column(1, 2, 3), [0.5, 1.7, 2.2], None, "looks measured.*AdaBoostRegressor"),
        (column(*range(50)), list(range(50)), None, "looks measured"),
        (column("5.1", "4.9", "", "7"), [0, 0, 1, 1], None, r"as text.*float\(cell\).*Category"),
        (column("5", "4", "-", "7"), [0, 0, 1, 1], None, "with '-' in row 2"),
        (column("5", "3,000", "4", "7"), [0, 0, 1, 1], None, "with '3,000' in row 1"),
        (column(*"12345", "lost"), [0, 0, 0, 1, 1, 1], None, "with 'lost' in row 5"),
        (column("size", "1", "2", "3"), [0, 0, 1, 1], None, "header row"),
        (column(1, 2), [0, 1], [1, -1], "row 1: a weight must be finite and not negative"),
        (column(1, 2), [0, 1], [0, 0], "every sample_weight is 0"),
        (column(1, 2), [0, 1], [1], "sample_weight has 1"),
    ],
)
def test_bad_data_is_named(X, y, weights, message):
    with pytest.raises((ValueError, TypeError), match=message):
        AdaBoostClassifier().fit(X, y, weights)


@pytest.mark.parametrize(
    "setting",
    [
        {"n_estimators": 0},
        {"n_estimators": 2.5},
        {"learning_rate": 0},
        {"learning_rate": math.nan},
        {"criterion": "Gini"},
        {"sampling": "bootstrap"},
        {"weak_learner": "tree"},
    ],
)
def test_bad_settings_are_named(setting):
    with pytest.raises((ValueError, TypeError), match=next(iter(setting))):
        AdaBoostClassifier(**setting).fit(*PLACEMENT)


def test_a_learner_that_invents_a_label_is_named():
    with pytest.raises(ValueError, match="votes -1, which is not in y"):
        AdaBoostClassifier(weak_learner=scripted([-1, 1, 1])).fit(column(0, 1, 2), [0, 1, 1])


def test_bad_predictions_are_named():
    with pytest.raises(ValueError, match="not fitted"):
        AdaBoostClassifier().predict([[1]])
    model = AdaBoostClassifier(3).fit(*PLACEMENT)
    with pytest.raises(ValueError, match="1 columns, but the model was fitted on 2"):
        model.predict([[1]])
    with pytest.raises(TypeError, match=r"for one row, write \[row\]"):
        model.predict([1, 2])
    assert model.n_features_in_ == 2 and not hasattr(AdaBoostClassifier(), "n_features_in_")
    with pytest.raises(ValueError, match="column 1 holds text"):
        model.predict([[1, "2"]])
    with pytest.raises(TypeError, match="one sortable kind"):
        model.score([[1, 2]], ["1"])


def test_a_fitted_model_pickles_and_prints_its_rules():
    model = pickle.loads(pickle.dumps(AdaBoostClassifier(3).fit(*PLACEMENT)))
    assert model.predict(PLACEMENT[0]) == PLACEMENT[1]
    assert "say  0.4236  x[0] <= 2.5 -> 1, else 0" in str(model)
    assert repr(model).startswith("AdaBoostClassifier(n_estimators=3, learning_rate=1.0")


@pytest.mark.parametrize(
    ("formula", "arguments"),
    [
        (adaboost.total_error, ([0.2] * 5, [0, 3])),  # row numbers where flags belong
        (adaboost.update_weights, ([0.2] * 5, [3], 0.69)),
        (adaboost.weighted_vote, ([1, 2], [1, 1, -1])),
        (adaboost.amount_of_say, (30,)),
        (adaboost.total_error, ([0.1, 0.1, 0.1], [4, 6, 8])),
        (adaboost.update_weights, ([0.5, 0.5], [1, -1], 0.69)),
        (adaboost.weighted_vote, ([2, 10, 1], [0, 1, 0])),
        (adaboost.pick_rows, (cumulative_ranges([0.4, 0.4]), [0.9])),
        (adaboost.predict, (list(boost([[1], [2]], ["a", "b"], 1)), [1])),
        (adaboost.pick_rows, (cumulative_ranges([2, 1, 1]), [0.9])),
        (gini, ([1, -1, 1],)),
        (gini, ({0: 0.75, 1: 0.25},)),
        (gini, (Counter([0, 0, 0, 1]),)),
        (split_score, (gini, {0: 3, 1: 1}, {0: 0, 1: 2})),
    ],
)
def test_the_formulas_refuse_arguments_that_do_not_fit(formula, arguments):
    with pytest.raises(ValueError):
        formula(*arguments)


def test_likely_slips_get_a_plain_message():
    with pytest.raises(ValueError, match="not the labels"):
        gini([True, True, True, False])
    words = [["sun"], ["rain"]]
    with pytest.raises(ValueError, match="takes one row"):
        adaboost.predict(boost(words, [1, -1], 1), words)
    with pytest.raises(ValueError, match=r"classes=\[0, 1\]"):
        adaboost.predict(boost(words, [1, 0], 1), ["rain"])


@pytest.mark.parametrize("rate", [3, 5, 50, 1000])
def test_a_plain_run_that_exhausts_the_floats_ends_with_a_reason(rate):
    rounds = boost(*PLACEMENT, 500, learning_rate=rate)
    assert rounds[-1].stop_reason == adaboost.FLOATS_RAN_OUT
    assert all(math.isfinite(r.say + r.error + sum(r.new_weights)) for r in rounds)


def test_numbers_as_text_can_be_kept_as_categories():
    X = column(*map(Category, "1231"))
    model = AdaBoostClassifier().fit(X, ["a", "b", "a", "a"])
    assert str(model.learners_) == "[x[0] == 2 -> b, else a]"
    assert model.predict([["2"]]) == ["b"]
    assert AdaBoostClassifier().fit(column(*"234", "more"), [0, 0, 0, 1]).predict([["more"]]) == [1]
    assert AdaBoostClassifier().fit(column("0", "1"), [0, 1]).score(column("0", "1"), [0, 1]) == 1


def test_a_stump_can_ask_whether_a_number_is_there():
    X, y = column(0, 1, 0, 1, None, math.nan), ["ok"] * 4 + ["bad"] * 2
    model = AdaBoostClassifier().fit(X, y)
    assert str(model.learners_) == "[x[0] is there -> ok, else bad]"
    assert model.predict(column(1e300, None) * 20) == ["ok", "bad"] * 20


def test_a_late_perfect_learner_does_not_overrule_the_others():
    learner = scripted("aaab", "aabb")
    model = AdaBoostClassifier(weak_learner=learner).fit(column(0, 1, 2, 3), [*"aabb"])
    assert model.alphas_ == approx([0.5 * math.log(3)])
    assert "left out" in model.stop_reason_


def test_score_takes_weights():
    model = AdaBoostClassifier().fit(column(1, 2), [0, 1])
    assert model.score(column(1, 2), [0, 0], sample_weight=[3, 1]) == 0.75


def test_a_stump_that_misses_only_a_weightless_row_is_perfect():
    [record] = boost(column(1, 2, 3), [-1, 1, -1], 3, weights=[0.5, 0.5, 0])
    assert (record.say, record.stop_reason) == (math.inf, adaboost.PERFECT)
    assert [adaboost.predict([record], [x]) for x in (1, 2)] == [-1, 1]


def test_weights_that_underflow_never_make_a_stump_perfect():
    X, y = column(1, 2, 3, 4), [-1, 1, 1, -1]
    [record] = boost(X, y, 3, weights=[0.5, 0.5, 1e-300, 0])
    assert (record.say, record.stop_reason) == (0, adaboost.FLOATS_RAN_OUT)
    rng = random.Random(0)
    for _ in range(40):
        rate = rng.choice([2.1, 2.5, 3, 5, 10, 50])
        last = boost(*random_table(rng, 8), 60, learning_rate=rate)[-1]
        assert math.isfinite(last.say) or not any(last.wrong)


def test_a_tied_vote_goes_to_minus_one_or_the_first_label():
    assert adaboost.sign(0) == adaboost.sign(adaboost.weighted_vote([1, 1], [1, -1])) == -1

    # Errors of 1/4 and 1/4 give equal says, which cancel on row 4.
    ballots = iter(["aabbbbbb", "aaaaaaab"])

    def train(weights):
        votes = next(ballots)
        return lambda rows: [votes[row[0]] for row in rows]

    rounds = list(adaboost.boost([[n] for n in range(8)], [*"aaaabbbb"], 2, lambda X, y: train))
    assert adaboost.predict(rounds, [4], classes=["b", "a"]) == "a"


def test_importances_are_shares_of_the_says_size_even_where_a_say_is_negative():
    n_negative = 0
    for seed in range(10):
        X, y = noisy_table(random.Random(seed), 12)
        model, credit = AdaBoostClassifier(30, sampling="resample", random_state=seed), [0] * 3
        for stump, say in zip(model.fit(X, y).learners_, model.alphas_):
            if len(set(stump(X))) == 2:
                credit[stump.question.column] += abs(say)
                n_negative += say < 0
        if math.isfinite(sum(credit)):
            assert model.feature_importances_ == approx([own / sum(credit) for own in credit])
    assert n_negative
