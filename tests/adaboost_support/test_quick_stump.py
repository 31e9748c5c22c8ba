"""The quick search, the literal listing and brute force all give the same stump."""

import random
from fractions import Fraction

import playing
import pytest
from oracle import SWEEP, brute_force, noisy_table, random_table, some

from adaboost import boost
from adaboost_support import quick_stump_learner
from adaboost_support.classifier import AdaBoostClassifier
from adaboost_support.quick_stump import QuickSearch
from stump import CRITERIA, Table, all_stumps, stump_learner
from worked_examples.extensions import tree_learner


def described(stump, X):
    question = stump.question
    return question and (question.column, question.operator, question.value), stump(X)


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("n_classes", [2, 3, 9])
@pytest.mark.parametrize(("n_rows", "tables"), [(4, 16), (9, 16), *some([(40, 4), (130, 1)], 2)])
def test_search_equals_brute_force_ties_included(criterion, n_classes, n_rows, tables):
    rng = random.Random(f"{criterion} {n_classes} {n_rows}")
    for _ in range(tables * SWEEP):
        X, y = random_table(rng, n_rows, min(n_classes, n_rows))
        literal, quick = stump_learner(X, y, criterion), quick_stump_learner(X, y, criterion)
        # A row of weight 0 is added, so that the tree's root goes through the search for nodes.
        node = tree_learner([*X, X[0]], [*y, y[0]], 1, criterion)
        for pool in [1], [1, 2, 3], [1, 10, 500]:
            counts = [rng.choice(pool) for _ in X]
            exact = [Fraction(count, sum(counts)) for count in counts]
            weights = [float(weight) for weight in exact]
            expected = brute_force(X, y, exact, criterion)
            assert described(literal(weights), X) == expected
            assert described(quick(weights), X) == expected
            tree = node([*weights, 0])
            question, votes = brute_force(X, y, exact, criterion, prefers_splits=False)
            assert tree(X) == votes
            for split in tree.splits.values():
                assert (split.question.column, *split.question[2:]) == question


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("n_classes", [2, 4])
@pytest.mark.parametrize("seed", range(SWEEP))
def test_quick_equals_literal_when_weights_are_far_apart(criterion, n_classes, seed):
    rng = random.Random(seed)
    X, y = noisy_table(rng, 70, 2, n_classes)
    X = [[*row, f"name {rng.randrange(50)}", rng.choice([None, *range(40)])] for row in X]
    literal, quick = stump_learner(X, y, criterion), quick_stump_learner(X, y, criterion)
    weightings = [record.weights for record in boost(X, y, 8, learning_rate=2)]
    for spread in 3, 12, 40, 200:
        raw = [10 ** -rng.uniform(0, spread) for _ in X]
        weightings.append([weight / sum(raw) for weight in raw])
    for weights in weightings:
        assert described(quick(weights), X) == described(literal(weights), X)


@pytest.mark.parametrize("criterion", CRITERIA)
def test_first_threshold_wins_when_hundreds_tie(criterion):
    X, y = [[x // 2, x // 2] for x in range(600)], [0, 1] * 300
    assert str(quick_stump_learner(X, y, criterion)([1 / 600] * 600).question) == "x[0] <= 0.5"


def test_candidates_list_their_leaves():
    X = Table([[1, "red"], [2, "blue"], [None, "green"], [float("nan"), "red"]], ["n", "colour"])
    stumps = all_stumps(X, ["a", "b", "b", "a"], [1, 2, 3, 5])
    assert [(str(stump), stump.yes.tally, stump.no.tally) for stump in stumps] == [
        ("n <= 1.5 -> a, else a", {"a": 1, "b": 0}, {"a": 5, "b": 5}),
        ("n is there -> b, else a", {"a": 1, "b": 2}, {"a": 5, "b": 3}),
        ("colour == blue -> b, else a", {"a": 0, "b": 2}, {"a": 6, "b": 3}),
        ("colour == green -> b, else a", {"a": 0, "b": 3}, {"a": 6, "b": 2}),
        ("colour == red -> a, else b", {"a": 6, "b": 0}, {"a": 0, "b": 5}),
    ]


def test_missing_and_unseen_values_answer_no():
    by_number = stump_learner([[1], [2]], ["yes", "no"])([0.5, 0.5])
    by_text = stump_learner([["a"], ["b"]], ["yes", "no"])([0.5, 0.5])
    assert by_number([[None], [float("nan")], [0]]) == ["no", "no", "yes"]
    assert by_text([[None], [float("nan")], ["z"], ["a"]]) == ["no", "no", "no", "yes"]


@pytest.mark.parametrize("criterion", CRITERIA)
@pytest.mark.parametrize("n_classes", [2, 3])
def test_a_sample_as_counts_gives_the_samples_own_stump(criterion, n_classes):
    rng, n_found = random.Random(criterion), 0
    for _ in range(150):
        X, y = random_table(rng, rng.choice([5, 12, 40]), n_classes)
        sample = rng.choices(range(len(y)), k=len(y))
        stump = QuickSearch(X, y, criterion).on_sample(sample)
        rows, labels = [X[row] for row in sample], [y[row] for row in sample]
        if stump:
            n_found += 1
            expected = stump_learner(rows, labels, criterion)([1 / len(y)] * len(y))
            assert str(stump) == str(expected)
    assert n_found > 75


@pytest.mark.parametrize("sampling", ["reweight", "resample", "resample-and-reset"])
@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("table", [random_table, lambda rng, n, k: noisy_table(rng, n, 3, k)])
def test_the_classifiers_loop_equals_the_plain_one(sampling, n_classes, table):
    for seed in range(4 * SWEEP):
        X, y = table(random.Random(seed), 30, n_classes)
        rate = 0.5 if sampling == "reweight" and seed % 2 else 1
        plain = playing.boost(X, y, 15, sampling, random.Random(seed).random, rate)
        plain = [record for record in plain if not record.stop_reason]
        if plain:
            model = AdaBoostClassifier(15, rate, sampling=sampling, random_state=seed).fit(X, y)
            assert str(model.learners_[: len(plain)]) == str([each.learner for each in plain])
            assert model.alphas_[: len(plain)] == pytest.approx(
                [each.say for each in plain], rel=1e-9
            )
