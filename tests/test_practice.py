"""`practice` on right and buggy programs."""

import pytest

from worked_examples.practice import supervisor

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
        model.append((stump, say))
    return model""",
    "weighted_vote": "return sum(say * vote for say, vote in zip(says, votes))",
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
    assert "would hide a module" in command("practice", tmp_path / "adaboost.py").err


def test_a_filled_in_skeleton_is_right(judged, filled_in):
    result = judged(filled_in)
    assert result.code == 0 and "All is right" in result.words


@pytest.mark.parametrize(
    ("old", "new", "expected"),
    [
        (
            "math.log(",
            "math.log10(",
            "amount_of_say(0.2) expected 0.693147 got 0.30103 You get that by using a base-10",
        ),
        ("return 0.5 * math", "return 0.51 * math", "expected 0.693147 got 0.70701"),
        ("return 1 - sum(", "return sum(", "leaving out the '1 -'"),
        ("+= weight", "+= 1", "are the weights used?"),
        ("weight * math.exp(say)", "weight * math.exp(-say)", "swapping up and down"),
        ("a <= d < b", "a < d <= b", "Step 6, pick_rows, gives a wrong result"),
        ("weights = normalize(", "weights = list(", "Round 1, step 5"),
        ("say * vote for", "say for", "without their signs"),
    ],
)
def test_the_first_wrong_step_is_shown(judged, filled_in, old, new, expected):
    result = judged(filled_in, old, new)
    assert result.code == 1 and expected in result.words and "Hint:" in result.words


@pytest.mark.parametrize(
    "changes",
    [
        (),
        ("<= t", "< t"),
        ("t=t", "t=t + 0.5"),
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
        ("math.log(", "math.log2(", ["Round 1, step 3", "base-2"]),
        ("0.5 * math.log", "math.log", ["Round 1, step 4", "still lowering the right rows"]),
        ("math.exp(-a", "math.exp(a", ["Round 1, step 4", "swapping up and down"]),
        ("0.5 * math.log", "0.5 * (1 + e / 10) * math.log", ["say"]),
        ("v / sum(w)", "v", ["Round 1, step 5", "not normalizing"]),
        ("for s in (1, -1)", "for s in (1,)", ["Round 1, step 2"]),
        ("range(len(X[0]))", "range(1)", ["step 2: there is a better stump"]),
        ("model.append((a, h))", "model = [(a, h)]", ["Round 2, step 7"]),
        ("x: sum(a * h(x) for", "x: sum(h(x) for", ["Round 1, step 8"]),
        ("lambda x: sum(a * h(x) for a, h in model)", "model", ["not a function"]),
        ("y[i] * h", "y[i + 1] * h", ["IndexError", "line 16 w = [w[i] * math.exp("]),
        ("n, model =", "n model =", ["SyntaxError", "line 5"]),
        ("n, model =", "exit(); n, model =", ["SystemExit", "line 5"]),
        ("def adaboost", "def train", ["defines neither"]),
    ],
)
def test_a_bug_is_placed(judged, old, new, expected):
    result = judged(WHITEBOARD, old, new)
    assert (result.code, result.err) == (1, "")
    assert [words for words in expected if words not in result.words] == []


def test_an_endless_loop_is_stopped(judged, monkeypatch):
    monkeypatch.setattr(supervisor, "SECONDS_A_CALL", 1)
    result = judged(WHITEBOARD, "    for _ in", "    while n: n += 1\n    for _ in")
    assert result.code == 1 and "was stopped" in result.words and "line 7 while n:" in result.words


def test_a_crash_at_an_error_of_zero_is_pointed_out(judged):
    assert "what if a stump's error is 0? Your code crashed" in judged(WHITEBOARD).words
