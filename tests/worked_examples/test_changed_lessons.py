"""A student changes an article's example, and all that it prints stays true."""

import math
import random
import re
import shlex
import subprocess
import sys
from importlib import import_module

import pytest
from conftest import ROOT
from oracle import SWEEP
from printed import check_equations, names_in, sentences, tables, votes_of
from pytest import approx

import adaboost
import stump

RESAMPLERS = ["five_rows", "gini_by_hand", "class_points"]
SMALL = ["placement", *RESAMPLERS]
ALPHAS = [math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 19 / 3)]


@pytest.fixture
def edited(command, tmp_path):
    """Runs a copy of an example in which the first of each old text is replaced."""

    def run(name, edits, *options):
        source = (ROOT / "worked_examples" / f"{name}.py").read_text(encoding="utf-8")
        for old, new in edits.items():
            assert old in source
            source = source.replace(old, new, 1)
        (path := tmp_path / f"{name}.py").write_text(source, encoding="utf-8")
        return command(path, *options)

    return run


def with_data(X, y):
    return {"\ndef lesson(": f"\nX, y = Table({X}, X.columns), {y}\ndef lesson("}


def check_claims(result):
    """The printed stumps and says, worked on the printed table, give all that is said of them."""
    check_equations(result.blocks)
    data = tables(result.blocks, "row")[0]
    columns = [name for name in data[0] if name not in ("row", "label")]
    X, y = [[row[name] for name in columns] for row in data], [row["label"] for row in data]
    words = sentences(result.blocks)
    rules = re.findall(r"The stump(?: is given)?: (.+?)\.(?: |$)", words)
    missed = [
        {str(at + 1) for at, vote in enumerate(votes_of(rule, columns, X)) if vote != y[at]}
        for rule in rules
    ]
    rows = {str(at + 1) for at in range(len(y))}
    said = re.findall(r"It gets (.+?) wrong\.|The sample: ([^.]+)\. It becomes", words)
    own = iter(missed)
    for wrong, sample in said:
        if sample:
            rows = set(names_in(sample))
        else:
            assert {name.rstrip("abcdefgh") for name in names_in(wrong)} == next(own) & rows
    says = [float(t) for t in re.findall(r"(-? ?[\d.]+) h_", words.replace("- ", "-"))]
    says = says or [
        float(row.get("alpha") or row["say"])
        for table in tables(result.blocks, "vote's error")
        for row in table
    ]
    right = re.search(r"The vote gets (\d+) of", words)
    if right and says and all(map(math.isfinite, says)) and "infinity" not in words:
        leads = [
            sum(-say if str(at + 1) in own else say for say, own in zip(says, missed))
            for at in range(len(y))
        ]
        assert sum(x > 1e-3 for x in leads) <= int(right[1]) <= sum(x > -1e-3 for x in leads)
    louder = re.search(r"the vote is just stump (\d)", words)
    if louder:
        assert says[int(louder[1]) - 1] == max(says[:2]) > min(says[:2]) > 0
    if "no row is missed by more than one" in words:
        assert sum(map(len, missed)) == len(set().union(*missed))
    return words


BREAKS = [
    (
        {"* amount_of_say(error)": "* 2 * amount_of_say(error)"},
        "gives 0.4236; this run uses 0.8473",
    ),
    ({"alphas.append(alpha)": "alphas.append(1)"}, "H(x) = sign(1.0000 h_1(x) + 1.0000 h_2(x) +"),
    ({"alphas.append(alpha)": "alphas.append(-alpha)"}, "The vote gets 0 of the 10"),
    (
        {"initial_weights(len(X))": "normalize([5] + [1] * 9)"},
        "The formula gives row 1 the weight 0.1; this run uses 0.3571.",
    ),
    ({"initial_weights(len(X))": "[1] * 10"}, "gives row 1 the weight 0.1; this run uses 1."),
    (
        {"weights = new_weights": "weights = weights"},
        "The step before gives row 1 the weight 0.0714; this run uses 0.1.",
    ),
    (
        {"= normalize(raw_weights)": "= raw_weights"},
        "Dividing by Z gives row 1 the weight 0.0714; this run uses 0.0655.",
    ),
    (
        {"update_weights(weights, wrong, alpha)": "update_weights(weights, wrong, -alpha)"},
        "gives row 1 the weight 0.0655; this run uses 0.1528.",
    ),
    ({"total_error(weights, wrong)": "sum(wrong) / 10"}, "gives 0.2143; this run uses 0.3."),
    ({"vote != label": "vote == label"}, "marks rows 1, 2, 3, 5, 7, 9 and 10 as wrong"),
    (
        {"best_stump(candidates, options.impurity)": "candidates[0]"},
        "The lowest Gini score is that of X1 <= 2.5; this run uses X1 <= 1.5.",
    ),
    (
        {"all_stumps(X, y, weights)": "all_stumps(X, y, [0.1] * 10)"},
        "This run scores the questions on other rows or weights.",
    ),
    ({"weighted_vote(alphas, votes)": "sum(votes)"}, "gives 1.1489; this run uses 1."),
    ({"total, sign(total))": "total, -sign(total))"}, "prediction is +1. But this run gives -1."),
]


@pytest.mark.parametrize(("edits", "said"), BREAKS, ids=lambda _: "")
def test_a_broken_loop_is_told_truly(edited, tmp_path, edits, said):
    result = edited("placement", edits)
    assert result.code == 0 and said in check_claims(result)
    assert edited("placement", edits, "--full", "--html", tmp_path / "page.html").code == 0
    for stumps in re.findall(r"hold (\S+) of the weight, so", result.words):
        assert stumps in ("1/2", "0.5")


def test_an_unchanged_loop_departs_from_nothing(command):
    for name in *SMALL, "census":
        assert "this run" not in command(name, "--full").words.lower()


def test_a_broken_core_is_told_truly(command, monkeypatch):
    monkeypatch.setattr(adaboost, "amount_of_say", lambda e: math.log((1 - e) / e))
    result = command("placement")
    assert "1/2 ln(7/3) = 0.4236 The formula gives 0.4236; this run uses 0.8473." in result.words
    assert "now hold 7/10 of the weight. Plain AdaBoost" in check_claims(result)


def test_a_stump_picked_by_entropy_is_not_passed_off_as_ginis(edited):
    edits = {"best_stump(candidates, options.impurity)": "best_stump(candidates, entropy)"}
    edits["Table, Weights,"] = "Table, Weights, entropy,"
    result = edited("placement", edits, "--rounds", 8, "--full")
    marks = set()
    for table in tables(result.blocks, "question", "score"):
        lowest = min(float(row["score"].split()[0]) for row in table)
        for row in table:
            marks.add(row[""])
            assert (float(row["score"].split()[0]) == lowest) == (row[""] not in ("", "used"))
    assert {"best", "used", "lowest"} <= marks


@pytest.mark.parametrize("name", RESAMPLERS)
def test_other_picks_are_not_passed_off_as_the_draws(edited, name):
    result = edited(
        name,
        {"            board.sample(": "            picks.sort()\n" + 12 * " " + "board.sample("},
    )
    assert "The ranges give rows" in check_claims(result)


@pytest.mark.parametrize("name", SMALL)
@pytest.mark.parametrize("fault", ["a third class", "no label", "a row too many", "other labels"])
def test_a_table_that_the_lesson_cannot_take_gets_one_line(edited, name, fault):
    X, y = (getattr(import_module(f"worked_examples.{name}"), part) for part in "Xy")
    other = [int(label > 0) if -1 in y else 2 * label - 1 for label in y]
    y, cause = {
        "a third class": ([*y[:-1], 2], f"row {len(y)} has 2"),
        "no label": ([None, *y[1:]], "row 1 has None"),
        "a row too many": (y[1:], f"X has {len(y)} rows, but y has {len(y) - 1}"),
        "other labels": (other, f"row {other.index(min(other)) + 1} has {min(other)}"),
    }[fault]
    code, out, err = edited(name, with_data(X, y))
    assert (code, out, err.count("\n")) == (2, "", 1) and cause in err


def test_a_students_own_exception_keeps_its_traceback(edited):
    with pytest.raises(ValueError, match="math domain|expected a positive"):
        edited("placement", {"amount_of_say(error)": "__import__('math').log(-error)"})


def test_census_follows_the_weights_into_round_2(edited):
    words = edited("census", {"rounds=1": "rounds=2"}).words
    example = import_module("worked_examples.census")
    model = adaboost.AdaBoostClassifier(2).fit(example.X, example.y)
    errors = re.findall(r"total error = .*?= ([\d.]+) (?:adaboost|alpha)", words)
    assert list(map(float, errors)) == approx(model.errors_, abs=6e-5) and len(set(errors)) == 2


@pytest.mark.parametrize(
    "options",
    ['--stump "X2 <= 2.5"', "--criterion entropy", "--seed 4", "--rounds 21", "--check 5:say=1"],
)
def test_options_reach_the_students_own_loop(edited, options):
    edits = {"        stumps.append": "        print('MINE', number)\n        stumps.append"}
    out = edited("placement", edits, *shlex.split(options)).out
    assert out.count("MINE") == {"--rounds 21": 21, "--check 5:say=1": 5}.get(options, 3)


def test_a_hand_over_is_said_in_the_first_line(command):
    for options in ["--sampling", "resample"], ["--say-convention", "full"]:
        assert command("placement", *options).out.startswith("The general walkthrough, not")


def test_the_page_and_the_check_use_the_students_run(edited, tmp_path):
    edits = {"alphas.append(alpha)": "alphas.append(number)"}
    own, usual = (edited("placement", edits, "--check", f"vote={x}").words for x in (4, 1.1489))
    assert "4 is right (4)" in own and "1.1489 is right by AdaBoost's own formulas" in usual
    edited("placement", edits, "--html", tmp_path / "page.html")
    assert "3.0000 h<sub>3</sub>" in (tmp_path / "page.html").read_text(encoding="utf-8")


@pytest.mark.parametrize("name", RESAMPLERS)
def test_every_seed_is_told_truly_and_is_the_cores_run(command, name):
    example = import_module(f"worked_examples.{name}")
    for seed in range(8 * SWEEP):
        result, dice = command(name, "--seed", seed), random.Random(seed)
        assert "this run" not in check_claims(result).lower()
        draws = iter([dice.randrange(10_000) / 10_000 for _ in range(24)])
        rounds = adaboost.boost_by_resampling(
            example.X,
            example.y,
            4 if name == "class_points" else 3,
            draws.__next__,
            reset=name != "five_rows",
        )
        says = [record.say for record in rounds if not record.stop_reason]
        [table] = tables(result.blocks, "vote's error")
        assert [float(row.get("say") or row["alpha"]) for row in table] == approx(says, abs=6e-5)
        claim = f"{len(says)}:say={says[-1]:.6f}"
        assert " is right (" in command(name, "--seed", seed, "--check", claim).words


@pytest.mark.parametrize("name", SMALL)
def test_random_edits_to_the_data_are_told_truly(edited, name):
    example, rng = import_module(f"worked_examples.{name}"), random.Random(name)
    for _ in range(12 * SWEEP):
        rows = [rng.randrange(len(example.X)) for _ in range(rng.randint(3, 8))]
        X = [[rng.choice(cells) for cells in zip(*example.X)] for _ in rows]
        y = [*sorted(set(example.y)), *[example.y[row] for row in rows[2:]]]
        result = edited(name, with_data(X, y), *rng.choice([[], ["--full"]]))
        assert "this run" not in check_claims(result).lower()
        assert result.code == ("Nothing can be learned" in result.words)


def test_each_thing_to_try_next_works(command, edited):
    result = command("placement")
    lines = re.findall(r"python -m worked_examples\.([^#]+)#", result.out)
    assert [command(*shlex.split(line)).code for line in lines] == [0, 0, 0]
    for row in tables(result.blocks, "to")[0]:
        old, new = row.values()
        assert "this run uses" in check_claims(edited("placement", {old: new}))


def test_an_example_runs_as_a_script_once_the_project_can_be_imported():
    script = ROOT / "worked_examples" / "placement.py"
    out = subprocess.check_output(
        [sys.executable, script], env={"PYTHONPATH": str(ROOT)}, text=True
    )
    assert " + ".join(f"{a:.4f} h_{t}(x)" for t, a in enumerate(ALPHAS, 1)) in out


def test_a_broken_gini_is_told_truly(command, monkeypatch):
    def broken(weights):
        return 2 * stump.gini(weights)

    monkeypatch.setitem(stump.CRITERIA, "gini", broken)
    assert "The formula gives 0.4688; this run uses 0.9375." in check_claims(command("placement"))


@pytest.mark.parametrize("rate", [3, 5, 50, 1000])
def test_a_loop_that_exhausts_the_floats_ends_with_that_reason(command, rate):
    words = command("placement", "--learning-rate", rate, "--rounds", 20).words
    assert "Training stops here: the weights are now too far apart" in words
    assert "undefined" not in words
