"""`practice` on right and buggy programs."""

import json
import math
import os
import re
import subprocess
import sys
from fractions import Fraction
from itertools import compress, product
from operator import ne
from pathlib import Path
from types import SimpleNamespace

import pytest
from conftest import ROOT
from oracle import SWEEP, brute_force, leaf_cost, some
from paper import Paper, score
from printed import agrees, tables, votes_of
from pytest import approx

from worked_examples.practice import student
from worked_examples.practice.reference import STYLES, cases, right_rounds

WHITEBOARD = """
import math

def adaboost(X, y, rounds):
    n, model = len(X), []
    w = [1 / n] * n
    for _ in range(rounds):
        candidates = []
        for j in range(len(X[0])):
            for t in sorted({row[j] for row in X}):
                for s in (1, -1):
                    h = lambda x, j=j, t=t, s=s: s if x[j] <= t else -s
                    candidates.append((sum(w[i] for i in range(n) if h(X[i]) != y[i]), h))
        e, h = min(candidates, key=lambda pair: pair[0])
        a = 0.5 * math.log((1 - e) / e)
        w = [w[i] * math.exp(-a * y[i] * h(X[i])) for i in range(n)]
        w = [v / sum(w) for v in w]
        model.append((a, h))
    return lambda x: sum(a * h(x) for a, h in model)
"""
PROGRAMS = ROOT / "tests" / "programs"
BODIES = {
    "initial_weights": "return [1 / n] * n",
    "gini": "return 1 - sum((w / sum(class_weights)) ** 2 for w in class_weights)",
    "split_score": "return (sum(yes) * impurity(yes) + sum(no) * impurity(no)) / sum(yes + no)",
    "best_stump": """found = []
    for j in range(len(X[0])):
        for t in sorted({row[j] for row in X})[:-1]:
            leaves = [[0, 0], [0, 0]]
            for row, label, weight in zip(X, y, weights):
                leaves[row[j] > t][label > 0] += weight
            votes = [1 if plus > minus else -1 for minus, plus in leaves]
            found.append((split_score(gini, *leaves), (j, t, *votes)))
    return min(found)[1]""",
    "total_error": "return sum(w for w, bad in zip(weights, wrong) if bad)",
    "amount_of_say": "return 0.5 * math.log((1 - error) / error)",
    "increased_weight": "return weight * math.exp(say)",
    "decreased_weight": "return weight * math.exp(-say)",
    "normalize": "return [w / sum(weights) for w in weights]",
    "cumulative_ranges": "return [(s := sum(weights[:i]), s + w) for i, w in enumerate(weights)]",
    "pick_rows": "return [i for d in draws for i, (a, b) in enumerate(ranges) if a <= d < b]",
    "boost": """weights, model = initial_weights(len(X)), []
    for _ in range(n_rounds):
        j, t, yes, no = stump = best_stump(X, y, weights)
        wrong = [(yes if row[j] <= t else no) != label for row, label in zip(X, y)]
        say = amount_of_say(total_error(weights, wrong))
        steps = [increased_weight if bad else decreased_weight for bad in wrong]
        weights = normalize([step(w, say) for step, w in zip(steps, weights)])
        model.append((say, stump))
    return model""",
    "weighted_vote": "return sum(say * vote for say, vote in zip(says, votes))",
    "predict": """votes = [yes if row[j] <= t else no for _, (j, t, yes, no) in model]
    return 1 if weighted_vote([say for say, _ in model], votes) > 0 else -1""",
}


@pytest.fixture(scope="module", autouse=True)
def shared_start():
    """Starting the judge is most of its work. With a larger SWEEP, each program starts its own."""
    if SWEEP > 1 or not hasattr(os, "fork"):
        yield
        return

    def run(words, **_):
        print(json.dumps(words[-2:]), file=warm.stdin, flush=True)
        return subprocess.CompletedProcess(words, 0, warm.stdout.readline(), b"")

    script, pipe = Path(__file__).with_name("warm_judge.py"), subprocess.PIPE
    env = os.environ | {"PYTHONPATH": str(ROOT), "MPLBACKEND": "Agg"}
    warm = subprocess.Popen(
        [sys.executable, "-B", script], stdin=pipe, stdout=pipe, env=env, text=True
    )
    with warm, pytest.MonkeyPatch.context() as patch:
        patch.setattr(subprocess, "run", run)
        yield


@pytest.fixture
def judged(command, tmp_path):
    def run(source, *changes):
        for old, new in zip(changes[::2], changes[1::2]):
            assert old in source
            source = source.replace(old, new)
        (tmp_path / "mine.py").write_text(source)
        return command("practice", tmp_path / "mine.py")

    return run


@pytest.fixture
def filled_in(command, tmp_path):
    command("practice", tmp_path / "skeleton.py")
    head, *functions = (tmp_path / "skeleton.py").read_text().split("\ndef ")
    return head + "".join(f"\ndef {f}\n    {BODIES[f.split('(')[0]]}\n" for f in functions)


def test_a_skeleton_is_written_once_and_never_over_a_file(command, tmp_path):
    path = tmp_path / "mine.py"
    assert command("practice", path).code == 0
    path.write_text(written := path.read_text() + "# mine\n")
    result = command("practice", path)
    assert result.code == 1 and "Step 1, initial_weights, returns nothing yet" in result.words
    assert path.read_text() == written
    assert "would hide a module" in command("practice", tmp_path / "math.py").err


def test_a_filled_in_skeleton_is_right(judged, filled_in):
    result = judged(filled_in)
    assert (
        result.code == 0 and "predict, cumulative_ranges, pick_rows. All is right" in result.words
    )
    assert "what if a stump's error is 0?" in result.words


def test_the_skeleton_stays_in_its_mode_and_takes_the_old_order(judged, filled_in):
    result = judged(
        filled_in + "def adaboost(X, y, rounds): pass",
        "((say, stump))",
        "((stump, say))",
        "def predict",
        "def other",
    )
    assert result.code == 0 and "add predict(model, row)" in result.words


def test_a_crash_shows_the_calling_line(judged, filled_in):
    words = judged(
        filled_in, "amount_of_say(total_error(weights, wrong))", "amount_of_say(2)"
    ).words
    assert "say = amount_of_say(2) mine.py, line" in words and "return 0.5 * math.log(" in words


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("return 0.5 * math", "return math", "the skeleton wants it"),
        ("else no for _,", "else -no for _,", "Step 8, predict, gives a wrong result"),
        (
            "math.log(",
            "math.log10(",
            "expected 0.693147 got 0.30103 You get that by using a base-10",
        ),
        ("return 0.5 * math", "return 0.51 * math", "expected 0.693147 got 0.70701"),
        ("return 1 - sum(", "return sum(", "leaving out the '1 -'"),
        ("+= weight", "+= 1", "are the weights used?"),
        ("weight * math.exp(say)", "weight * math.exp(-say)", "swapping up and down"),
        ("a <= d < b", "a < d <= b", "Step 6, pick_rows, gives a wrong result"),
        ("weights = normalize(", "weights = list(", "not normalizing"),
        ("say * vote for", "say for", "without their signs"),
    ],
)
def test_the_first_wrong_step_is_shown(judged, filled_in, old, new, expected):
    result = judged(filled_in, old, new)
    assert result.code == 1 and expected in result.words and "say-convention" not in result.words


@pytest.mark.parametrize(
    "changes",
    [
        (),
        ("<= t", "< t"),
        ("t=t", "t=t + 0.1"),
        ("min(candidates,", "min(reversed(candidates),"),
        ("/ e)", "/ (e + 1e-10))", "import math", "import math; print('hello')"),
        ("0.5 * math.log", "math.log", "-a * y[i] * h(X[i])", "a * (y[i] != h(X[i]))"),
    ],
)
def test_an_honest_style_passes(judged, changes):
    result = judged(WHITEBOARD, *changes)
    assert result.code == 0 and "All is right" in result.words and "hello" not in result.words


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("math.log(", "math.log2(", "You get it by using a base-2"),
        ("0.5 * math.log", "math.log", "still lowering the right rows"),
        ("math.exp(-a", "math.exp(a", "After round 2"),
        ("v / sum(w)", "v", "not normalizing"),
        ("x: sum(a * h(x) for", "x: sum(h(x) for", "without their says"),
        ("0.5 * math.log", "0.5 * (1 + e / 10) * math.log", "not in proportion"),
        ("for s in (1, -1)", "for s in (1,)", "After round 1"),
        ("range(len(X[0]))", "range(1)", "After round 1"),
        ("model.append((a, h))", "model = [(a, h)]", "After round 2"),
        ("in range(rounds)", "in range(1, rounds)", "After round 1"),
        ("y[i] * h", "y[i + 1] * h", "line 16 w = [w[i] * math.exp("),
    ],
)
def test_a_bug_is_shown_and_only_a_known_one_is_named(judged, old, new, expected):
    result = judged(WHITEBOARD, old, new)
    assert (result.code, result.err) == (1, "") and expected in result.words
    assert "You get it by" not in result.words or not re.match("After|not in p|line", expected)


def check_the_right_rounds(result):
    """They are the oracle's, on the input that is printed."""
    exec(result.out.split("The input:")[1].split("  Your code printed")[0], given := {})
    X, y = given["X"], given["y"]
    [rounds], [shown] = tables(result.blocks, "stump", "say"), tables(result.blocks, "round 1")
    assert len(rounds) == given["rounds"]
    weights = [Fraction(1, len(y))] * len(y)
    for row in rounds:
        assert [float(each[f"round {row['round']}"]) for each in shown] == approx(weights, abs=6e-5)
        wrong = list(map(ne, votes_of(row["stump"], ["x[0]", "x[1]", "x[2]"], X), map(str, y)))
        error = sum(compress(weights, wrong))
        best = [brute_force(X, y, weights, criterion)[1] for criterion in ("error", "gini")]
        assert error in [sum(compress(weights, map(ne, votes, y))) for votes in best]
        paper = Paper(["a", "b", "c"], X, y, sorted(set(y)), weights=weights)
        stumps = paper.candidates(SimpleNamespace(trained_on=(range(len(y)), weights)))
        assert agrees(
            row["lowest Gini score"], min(score(each, "gini") for each in stumps.values())
        )
        assert (float(row["error"]), float(row["say"])) == approx(
            (error, math.log(1 / error - 1) / 2), abs=6e-5
        )
        weights = [w / (2 * error if bad else 2 - 2 * error) for w, bad in zip(weights, wrong)]


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("labels_only", 0, "All is right"),
        ("scaled_sum", 0, "All is right"),
        ("train_not_fit", 0, "All is right"),
        ("fit_and_predict_functions", 0, "All is right"),
        ("predict_one_row", 0, "All is right"),
        ("returns_function_of_table", 0, "All is right"),
        ("refit_keeps_stumps", 0, "such as its old stumps"),
        ("own_module/adapter", 1, "After round 1"),
        ("sticky_polarity", 1, "After round"),
        ("two_columns", 1, "After round"),
        ("last_error", 1, "After round"),
        ("sweep_ties", 1, "After round"),
        ("sweep_equal_values", 1, "After round"),
        ("misplaced_bracket", 1, "After round"),
        ("normalize_in_place", 1, "After round"),
        ("return_inside_loop", 1, "as they were after round 1"),
        ("boundary", 1, "You get it by mixing up > and >="),
        ("flip_with_01_labels", 1, "You get it by mixing up > and >="),
        ("stored_direction", 1, "exact reverse"),
        ("shared_list", 1, "A second fit"),
        ("predict_ignores_x", 1, "not on new ones"),
        ("centers_by_new_rows", 1, "not on new ones"),
        ("skeleton_pair_order", 1, "on what your boost returns: Your code crashed"),
        ("resampling", 2, "resample"),
        ("resamples_01_labels", 2, "resample"),
        ("learning_rate", 2, "learning rate of 0.5"),
        ("learner_argument", 2, "needs make_learner"),
        ("predict_takes_y", 2, "predict needs y"),
        ("predict_returns_pair", 2, "not one number for each"),
        ("gives_probabilities", 2, "like probabilities"),
        ("depth_two", 2, "No one question divides"),
        ("grid_of_thresholds", 2, "right on our tables of whole numbers"),
        ("int_threshold", 2, "or a rounded one"),
    ],
)
def test_programs_as_students_write_them(command, name, code, words):
    result = command("practice", PROGRAMS / f"{name}.py")
    assert result.code == code and words in result.words
    assert ("You get it by" in result.words) == ("You get it by" in words)
    assert ("old stumps" in result.words) == (name == "refit_keeps_stumps")
    if "After round" in result.words or "new ones" in words:
        check_the_right_rounds(result)
    if "01" in name and code == 1:
        assert re.search(r"y = \[[01, ]+\]", result.out)


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("n, model =", "n model =", "Python cannot read that line"),
        ("import math", "import math; open('data.csv')", "Put any demo under"),
        ("import math", "from stump import gini", "ours is not lent"),
        ("import math", "from .utils import math", "a module of your own package"),
        ("lambda x: sum(a * h(x) for a, h in model)", "model", "needs a predict(model, X)"),
        ("lambda x: sum(a * h(x) for a, h in model)", "lambda X: [1, 1]", "not one number for"),
    ],
)
def test_what_cannot_be_judged_says_why(judged, old, new, expected):
    result = judged(WHITEBOARD, old, new)
    assert result.code == 2 and expected in result.words
    assert ("demo" in result.words) == ("demo" in expected)


def test_a_program_that_mixes_styles_is_wrong(judged):
    # Right by Gini on tables of two columns, and by error on those of three.
    by_gini = (PROGRAMS / "skeleton_pair_order.py").read_text().replace("def predict", "def other")
    by_gini = re.sub(
        r"\b(?=gini|initial_w|split_s|total_e|normalize|amount_of|pick_r|boost)", "_", by_gini
    )
    either = """
def adaboost(X, y, rounds):
    if len(X[0]) > 2:
        return by_error(X, y, rounds)
    model = _boost(X, y, rounds)
    return lambda x: sum(say * (yes if x[j] <= t else no) for (j, t, yes, no), say in model)
"""
    source = by_gini + WHITEBOARD.replace("def adaboost", "def by_error") + either
    assert [judged(source, "> 2:", f"> {n}:").code for n in (0, 2, 9)] == [0, 1, 0]


@pytest.mark.parametrize(
    ("name", "kept", "names"),
    [
        ("predict_returns_pair", 1, ["AdaBoost", "fit", "predict(rows)[0]"]),
        ("fit_and_predict_functions", 2, ["", "fit", "predict(model, rows)"]),
    ],
)
def test_each_template_can_be_filled_in(judged, command, tmp_path, name, kept, names):
    out = judged("").out
    (tmp_path / "mine.py").write_text((PROGRAMS / f"{name}.py").read_text())
    parts = out[out.index("import mine") :].split("\n\n")
    adapter = f"{parts[0]}\n{parts[kept]}"
    for blank, own in zip(["YOUR_CLASS", "YOUR_FIT", "YOUR_PREDICT.*"], names):
        adapter = re.sub(blank, own, adapter)
    (tmp_path / "adapter.py").write_text(adapter)
    assert command("practice", tmp_path / "adapter.py").code == 0


@pytest.mark.parametrize(
    ("old", "new", "is_as_low"),
    [("min(found)", "max(found)", False), ("plus > minus", "plus < minus", True)],
)
def test_a_wrong_best_stump_is_shown_beside_ours(judged, filled_in, old, new, is_as_low):
    result = judged(filled_in, old, new)
    exec(result.out.split("The input:")[1], given := {})
    X, y, weights = given["X"], given["y"], given["weights"]
    [stumps], [rows] = tables(result.blocks, "Gini score"), tables(result.blocks, "weight")
    for shown in stumps:
        column, threshold, yes, no = eval(shown["stump"])
        leaves = [[0, 0], [0, 0]]
        for row, label, weight in zip(X, y, weights):
            leaves[row[column] > threshold][label > 0] += weight
        score = sum(leaf_cost(leaf, "gini") for leaf in leaves) / sum(weights)
        assert float(shown["Gini score"]) == approx(score, abs=6e-5)
        assert [int(row[shown[""]]) for row in rows] == [
            yes if row[column] <= threshold else no for row in X
        ]
    assert all(bool(row[""]) == (row["yours"] != row["ours"]) for row in rows)
    assert ("Yours is as low" in result.words) == is_as_low


def test_step_6_does_not_hold_up_boost_whose_failure_speaks_of_gini(judged, filled_in):
    words = judged(filled_in, BODIES["cumulative_ranges"], "pass").words
    assert "boost, weighted_vote, predict. Step 6, cumulative_ranges, returns nothing" in words
    assert "chosen by gini" in judged(filled_in, "weights = normalize(", "weights = list(").words


def test_a_skeleton_that_cannot_be_written_whole_leaves_no_file(command, tmp_path, monkeypatch):
    def full_disk(*_, **__):
        raise OSError(28, "No space left on device")

    monkeypatch.setattr(Path, "write_text", full_disk)
    assert "No space left" in command("practice", tmp_path / "mine.py").err
    assert not list(tmp_path.iterdir())


@pytest.mark.parametrize("head", ["", "import numpy"])
@pytest.mark.parametrize(("making", "fitting"), [(", n_clf=5", ""), ("", ", M")])
def test_a_class_with_labels_0_and_1(judged, head, making, fitting):
    if head:
        pytest.importorskip("numpy")
    source = f"""{head}{WHITEBOARD}
class Booster:
    def __init__(self{making}):
        self.n = {"n_clf" if making else 0}
    def fit(self, X, y{fitting}):
        assert hasattr(X, "shape") == {bool(head)}
        self.f = train(X, [2 * k - 1 for k in y], {"M" if fitting else "self.n"})
    def predict(self, X):
        return [int(self.f(row) > 0) for row in X]
"""
    assert judged(source, "def adaboost", "def train").code == 0


def test_numpy_may_be_imported_inside_the_function(judged):
    pytest.importorskip("numpy")
    start = "import numpy\n    n, model = X.shape[0], []"
    assert judged(WHITEBOARD, "n, model = len(X), []", start).code == 0


def test_a_failure_can_be_pasted_and_shows_what_was_printed(judged):
    out = judged(
        WHITEBOARD,
        "math.log(",
        "math.log2(",
        "        model.a",
        "        print('e', round(e, 3)); model.a",
    ).out
    pasted, printed = out.split("The input:")[1].split("  Your code printed:")
    exec(pasted, given := {})
    _, votes = brute_force(given["X"], given["y"], [1] * len(given["y"]), "error")
    error = sum(map(ne, votes, given["y"])) / len(votes)
    assert (
        printed.split()[:2] == ["e", str(round(error, 3))]
        and printed.count("e ") == given["rounds"]
    )


def test_the_tables_judge_every_round_of_the_usual_styles():
    for case in cases():
        assert {len(right_rounds(case, STYLES[at])) for at in (0, 1, 4)} == {case.rounds}


def test_an_endless_loop_is_stopped(judged, monkeypatch):
    monkeypatch.setattr(student, "SECONDS_A_CALL", 1)
    result = judged(WHITEBOARD, "    for _ in", "    while n: n += 1\n    for _ in")
    assert result.code == 1 and "was stopped" in result.words and "line 7 while n:" in result.words


def test_a_crash_at_an_error_of_zero_is_pointed_out(judged):
    assert "what if a stump's error is 0? Your code crashed" in judged(WHITEBOARD).words


def test_a_parameter_with_a_count_is_the_rounds_before_one_left_at_none(judged):
    source = f"""{WHITEBOARD}
class Booster:
    def __init__(self, n_jobs=None, reps=5):
        self.reps = reps
    def fit(self, X, y):
        self.f = train(X, y, self.reps)
    def predict(self, X):
        return [self.f(row) for row in X]
"""
    assert judged(source, "def adaboost", "def train").code == 0


LISTS = "initial_weights", "normalize", "cumulative_ranges", "pick_rows"
NUMBERS = "gini", "split_score", "total_error", "amount_of_say", "weighted_vote", "predict"
NEAR_MISSES = [
    *product(LISTS, ["right[:-1]", "right + right[-1:]"]),
    *product(LISTS[1:], ["right[::-1]"]),
    *product(
        [*NUMBERS, "increased_weight", "decreased_weight"], ["right + 0.002", "right - 0.002"]
    ),
]


@pytest.mark.parametrize(("name", "result"), some(NEAR_MISSES, 3))
def test_no_step_passes_with_a_near_miss(judged, filled_in, name, result):
    wrapped = f"\n{name} = lambda *given, own={name}: (lambda right: {result})(own(*given))\n"
    verdict = judged(filled_in + wrapped)
    assert verdict.code == 1 and f", {name}, gives a wrong result" in verdict.words
