"""`practice` on right and buggy programs."""

from operator import ne
from pathlib import Path

import pytest
from oracle import brute_force

from worked_examples.practice import student
from worked_examples.practice.reference import STYLES, cases, right_sums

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
GRID = "(lambda c: [min(c) + k * ((max(c) - min(c)) / 10) for k in range(11)])([r[j] for r in X])"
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
    assert result.code == 0 and "weighted_vote, predict. All is right" in result.words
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
        ("math.log(", "math.log2(", ["base-2"]),
        ("0.5 * math.log", "math.log", ["still lowering the right rows"]),
        ("math.exp(-a", "math.exp(a", ["swapping up and down"]),
        ("0.5 * math.log", "0.5 * (1 + e / 10) * math.log", ["not in proportion", "No bug that"]),
        ("v / sum(w)", "v", ["not normalizing"]),
        ("for s in (1, -1)", "for s in (1,)", ["After round 1", "one direction only"]),
        ("range(len(X[0]))", "range(1)", ["leaving some columns out"]),
        ("model.append((a, h))", "model = [(a, h)]", ["After round 2", "only the last stump"]),
        ("x: sum(a * h(x) for", "x: sum(h(x) for", ["without their says"]),
        ("in range(rounds)", "in range(1, rounds)", ["one round too few"]),
        ("sorted({row[j] for row in X})", GRID, ["coarse grid of 11 thresholds"]),
        ("y[i] * h", "y[i + 1] * h", ["IndexError", "line 16 w = [w[i] * math.exp("]),
    ],
)
def test_a_bug_is_named(judged, old, new, expected):
    result = judged(WHITEBOARD, old, new)
    assert (result.code, result.err) == (1, "")
    assert [words for words in expected if words not in result.words] == []


@pytest.mark.parametrize(
    ("name", "code", "words"),
    [
        ("own_module/adapter.py", 1, "After round 1"),
        ("sticky_polarity.py", 1, "it stays reversed"),
        ("int_threshold.py", 1, "with int()"),
        ("two_columns.py", 1, "some columns"),
        ("labels_only.py", 0, "All is right"),
        ("scaled_sum.py", 0, "All is right"),
        ("resampling.py", 2, "resample"),
        ("learning_rate.py", 2, "learning rate of 0.5"),
        ("boundary.py", 1, "exactly at the threshold change sides"),
        ("stored_direction.py", 1, "reverse direction"),
        ("last_error.py", 1, "last candidate's error"),
        ("sweep_ties.py", 1, "between equal values"),
        ("shared_list.py", 1, "A second fit"),
    ],
)
def test_programs_as_students_write_them(command, name, code, words):
    result = command("practice", Path(__file__).parent / "programs" / name)
    assert result.code == code and words in result.words


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        ("n, model =", "n model =", "SyntaxError: invalid syntax"),
        ("import math", "import math; open('data.csv')", "FileNotFoundError"),
        ("import math", "from stump import gini", "ours is not lent"),
        (
            "lambda x: sum(a * h(x) for a, h in model)",
            "model",
            "model = mine.adaboost(X, y, rounds)",
        ),
    ],
)
def test_what_cannot_be_judged_says_why(judged, old, new, expected):
    result = judged(WHITEBOARD, old, new)
    assert result.code == 2 and expected in result.words


def test_the_printed_adapter_works(judged, command, tmp_path):
    predict = "def classify(data, model): return [model(row) for row in data]"
    result = judged(WHITEBOARD + predict, "def adaboost", "def train")
    (tmp_path / "adapter.py").write_text(result.out[result.out.index("import mine") :])
    assert (result.code, command("practice", tmp_path / "adapter.py").code) == (2, 0)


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
        assert {len(right_sums(case, STYLES[at])) for at in (0, 1, 4)} == {case.rounds}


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
