"""Agreement with scikit-learn, and NumPy and pandas as input. Skipped without them."""

import doctest
import random
from statistics import fmean

import pytest
from conftest import ROOT
from oracle import noisy_table
from pytest import approx

from adaboost import AdaBoostClassifier, boost, predict
from worked_examples.extensions import (
    AdaBoostRegressor,
    SammeRClassifier,
    regression_tree_learner,
    tree_learner,
)
from worked_examples.notebook import walkthrough

np = pytest.importorskip("numpy")
pd = pytest.importorskip("pandas")
datasets = pytest.importorskip("sklearn.datasets")
ensemble = pytest.importorskip("sklearn.ensemble")
trees = pytest.importorskip("sklearn.tree")


@pytest.mark.parametrize("n_classes", [2, 3, 4])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
@pytest.mark.parametrize("rate", [1, 0.5])
def test_errors_equal_and_says_are_half_round_by_round(n_classes, criterion, rate):
    X, y = noisy_table(random.Random(n_classes), 300, n_classes=n_classes)
    stump = trees.DecisionTreeClassifier(max_depth=1, criterion=criterion)
    theirs = ensemble.AdaBoostClassifier(stump, n_estimators=25, learning_rate=rate).fit(X, y)
    ours = AdaBoostClassifier(25, rate, criterion).fit(X, y)
    assert ours.errors_ == approx(theirs.estimator_errors_.tolist(), abs=1e-9)
    assert ours.alphas_ == approx((theirs.estimator_weights_ / 2).tolist(), abs=1e-9)
    assert ours.predict(X) == theirs.predict(X).tolist()


@pytest.mark.parametrize("limit", [{"max_depth": 3}, {"max_leaves": 6}])
@pytest.mark.parametrize("criterion", ["gini", "entropy"])
def test_trees_predict_alike(criterion, limit):
    rng = random.Random(0)
    (X, y), (new, _) = noisy_table(rng, 600, n_classes=3), noisy_table(rng, 300)
    weights = np.random.default_rng(0).dirichlet([5] * 600).tolist()
    size = {"max_depth": limit.get("max_depth"), "max_leaf_nodes": limit.get("max_leaves")}
    theirs = trees.DecisionTreeClassifier(criterion=criterion, **size).fit(X, y, weights)
    ours = tree_learner(X, y, criterion=criterion, **limit)(weights)
    assert ours(new) == theirs.predict(new).tolist()
    assert [ours.importances.get(c, 0) for c in range(3)] == approx(theirs.feature_importances_)


def test_regression_trees_predict_alike():
    rng = random.Random(0)
    (X, _), (new, _) = noisy_table(rng, 600), noisy_table(rng, 300)
    y = [10 * a * b + 3 * c + rng.gauss(0, 1) for a, b, c in X]
    weights = np.random.default_rng(0).dirichlet([5] * 600).tolist()
    theirs = trees.DecisionTreeRegressor(max_depth=4).fit(X, y, weights)
    assert regression_tree_learner(X, y, 4)(weights)(new) == approx(theirs.predict(new).tolist())


def test_r2_is_within_five_percent_on_friedman_1():
    errors = {AdaBoostRegressor: [], ensemble.AdaBoostRegressor: []}
    for seed in range(6):
        X, y = datasets.make_friedman1(1200, noise=1, random_state=seed)
        for make, own in errors.items():
            model = make(random_state=seed).fit(X[:200], y[:200])
            own.append(np.mean((model.predict(X[200:]) - y[200:]) ** 2))
    ours, theirs = map(fmean, errors.values())
    assert ours <= 1.05 * theirs


def test_samme_r_is_sound_on_digits():
    X, y = datasets.load_digits(return_X_y=True)
    assert SammeRClassifier().fit(X, y).score(X, y) == approx(0.872, abs=0.005)
    assert AdaBoostClassifier().fit(X, y).score(X, y) == approx(0.745, abs=0.005)


def test_a_frame_acts_like_plain_lists_and_lends_its_names():
    ages, pets = [20, None, 40, 50, 35, 61], ["cat", "dog", None, "dog", "cat", "dog"]
    owns, y = [True, False, True, None, False, True], list("npnppn")
    frame = pd.DataFrame({"age": ages, "pet": pets, "owns": owns})
    rows = [list(row) for row in zip(ages, pets, owns)]
    expected = AdaBoostClassifier(5).fit(rows, y)
    for X in frame, frame.convert_dtypes(), frame.astype({"pet": "category"}):
        model = AdaBoostClassifier(5).fit(X, pd.Series(y, index=range(9, 3, -1)))
        assert model.alphas_ == expected.alphas_
        assert model.predict(X) == expected.predict(rows)
        assert all(stump.question.name in frame.columns for stump in model.learners_)
    with pytest.raises(ValueError, match="was fitted on"):
        model.predict(frame[["pet", "age", "owns"]])


def test_numpy_scalars_act_like_plain_values():
    X = [
        [np.float32(0.5), np.bool_(True), np.str_("a")],
        [np.int64(2), np.bool_(False), np.str_("b")],
    ]
    settings = {"n_estimators": np.int64(3), "random_state": np.int64(0)}
    model = AdaBoostClassifier(**settings).fit(X, [np.int8(0), np.int8(1)], np.ones(2))
    assert str(model.learners_) == "[x[0] <= 1.25 -> 0, else 1]"
    assert repr(model.predict(X)) == "[0, 1]"
    flags = AdaBoostClassifier().fit(np.array([[True], [False]]), np.array(["p", "q"]))
    assert str(flags.learners_) == "[x[0] == True -> p, else q]"
    gaps = AdaBoostClassifier().fit(np.array([[1.0], [2.0], [np.nan]]), np.array([0, 1, 1]))
    assert gaps.predict([np.array([np.nan])]) == [1]


def test_polars_and_structured_arrays_lend_their_names():
    pl = pytest.importorskip("polars")
    ages, pets, y = [20, 30, 40, 50], ["cat", "dog", "dog", "cat"], list("nnpp")
    frame = pl.DataFrame({"pet": pets, "age": ages})
    records = np.array(list(zip(pets, ages)), dtype=[("pet", "U3"), ("age", int)])
    for X in frame, records:
        model = AdaBoostClassifier().fit(X, pl.Series(y), pl.Series([1.0] * 4))
        assert (str(model.learners_), model.predict(X)) == ("[age <= 35 -> n, else p]", y)


def test_a_sparse_matrix_is_told_what_to_call():
    sparse = pytest.importorskip("scipy.sparse")
    with pytest.raises(TypeError, match=r"\.toarray\(\)"):
        AdaBoostClassifier().fit(sparse.csr_matrix([[0, 1], [1, 0]]), [0, 1])


def test_numbers_as_text_are_refused_unless_declared_categories():
    with pytest.raises(ValueError, match="numbers as text"):
        AdaBoostClassifier().fit(np.array([[1.5, "a"], [2.5, "b"], [3.5, "a"]]), [0, 1, 1])
    frame = pd.DataFrame({"zip": ["10", "20", "30"]}).astype("category")
    assert AdaBoostClassifier().fit(frame, [0, 1, 0]).predict(frame) == [0, 1, 0]


@pytest.fixture(scope="module")
def mixed_in():
    """The class that the reference shows."""
    page = (ROOT / "docs" / "reference.md").read_text(encoding="utf-8")
    sample = next(part for part in page.split("```") if "class SklearnAdaBoost" in part)
    names = {"AdaBoostClassifier": AdaBoostClassifier}
    for example in doctest.DocTestParser().get_examples(sample):
        exec(example.source, names)
    return names["SklearnAdaBoost"]


def test_the_documented_mix_in_works_with_scikit_learns_tools(mixed_in):
    from sklearn.calibration import CalibratedClassifierCV
    from sklearn.feature_selection import RFE, SelectFromModel
    from sklearn.model_selection import cross_val_predict

    X, y = map(np.array, noisy_table(random.Random(0), 120))
    model = mixed_in(5).fit(X, y)
    assert (model.predict(X) == 1).sum() == list(model.predict(X)).count(1) > 0
    assert model.score(X, y, sample_weight=model.predict(X) == y) == 1
    assert cross_val_predict(mixed_in(5), X, y, method="decision_function").shape == (120,)
    assert CalibratedClassifierCV(mixed_in(5), cv=2).fit(X, y).predict_proba(X).shape == (120, 2)
    # The label depends on the first two columns only.
    assert RFE(mixed_in(5), n_features_to_select=2).fit(X, y).support_.tolist() == [
        True,
        True,
        False,
    ]
    assert not SelectFromModel(mixed_in(5)).fit(X, y).get_support()[2]


def test_the_documented_mix_in_can_be_plotted(mixed_in):
    pytest.importorskip("matplotlib").use("Agg")
    from sklearn.inspection import DecisionBoundaryDisplay

    X, y = map(np.array, noisy_table(random.Random(0), 60, 2))
    model = mixed_in(5).fit(X, y)
    for method in "predict", "decision_function", "predict_proba":
        shown = DecisionBoundaryDisplay.from_estimator(
            model, X, response_method=method, grid_resolution=9
        )
        assert shown.response.shape == (9, 9)


def test_scikit_learns_decision_function_is_ours_rescaled():
    X, y = noisy_table(random.Random(0), 100)
    ours, theirs = (
        AdaBoostClassifier(9).fit(X, y),
        ensemble.AdaBoostClassifier(n_estimators=9).fit(X, y),
    )
    rescaled = [2 * total / sum(ours.alphas_) for total in ours.decision_function(X)]
    assert rescaled == approx(theirs.decision_function(X).tolist())


def test_a_categorical_of_numbers_gives_categories():
    frame = pd.DataFrame({"zip": [10, 20, 30, None]}, dtype="category")
    model = AdaBoostClassifier().fit(frame, pd.DataFrame({"y": [0, 1, 0, 0]}))
    assert str(model.learners_) == "[zip == 20 -> 1, else 0]"
    assert (model.predict(frame), model.predict([[20], [25]])) == ([0, 1, 0, 0], [1, 0])
    ordered = pd.DataFrame({"size": pd.Categorical([1, 2, 3], ordered=True)})
    assert (
        str(AdaBoostClassifier().fit(ordered, [0, 1, 1]).learners_) == "[size <= 1.5 -> 0, else 1]"
    )


def test_numpy_seeds():
    data = noisy_table(random.Random(0), 40)
    for seed in np.int64, np.random.RandomState, np.random.default_rng:
        fits = [AdaBoostClassifier(5, sampling="resample", random_state=seed(3)) for _ in "ab"]
        assert fits[0].fit(*data).alphas_ == fits[1].fit(*data).alphas_
        assert "The sample" in str(
            walkthrough([[1], [2], [3]], [0, 1, 0], sampling="resample", seed=seed(3))
        )


def test_the_plain_functions_take_arrays():
    X, y = np.array([[True], [False], [False]]), np.array([1, 0, 0])
    rounds = boost(X, y, 1)
    assert str(rounds[0].learner) == "x[0] == True -> 1, else 0"
    assert [predict(rounds, row, classes=np.unique(y)) for row in X] == [1, 0, 0]
    with pytest.raises(ValueError, match="takes one row"):
        predict(rounds, X, [0, 1])
