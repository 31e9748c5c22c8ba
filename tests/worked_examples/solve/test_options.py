"""`solve`, with what problem sheets dictate."""

import random
import re
from fractions import Fraction

import pytest
from conftest import ROOT
from oracle import noisy_table

from stump import Table
from worked_examples.kit.notation import exact, exact_share
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings

LINE = "x,y\n1,1\n2,1\n3,-1\n4,-1\n5,1\n"


def as_csv(X, y):
    return "".join(",".join(map(str, [*row, label])) + "\n" for row, label in zip(X, y))


@pytest.mark.parametrize("n_classes", [2, 3])
@pytest.mark.parametrize("seed", range(5))
def test_fractions_are_those_of_the_update_done_exactly(seed, n_classes):
    X, y = noisy_table(random.Random(seed), 17, n_classes=n_classes)
    weights, k = [Fraction(1, 17)] * 17, n_classes
    for number, record in enumerate(play(Problem(Table(X), y, Settings(rounds=20))).rounds, 1):
        error = sum(weight for weight, bad in zip(weights, record.wrong) if bad)
        factors = {True: (k - 1) / (k * error), False: 1 / (k * (1 - error))}
        weights = [weight * factors[bad] for weight, bad in zip(weights, record.wrong)]
        shown = exact(record.new_weights)
        assert shown == weights or (number > 2 and shown is record.new_weights)
        if shown is record.new_weights:
            break


def test_no_fractions_are_claimed_at_another_learning_rate():
    problem = Problem(Table([[1], [2], [3]]), [0, 1, 0], Settings(rounds=2, learning_rate=0.5))
    first, second = (exact_share(each.error, each.weights) for each in play(problem).rounds)
    assert first == Fraction(1, 3) and isinstance(second, float)


def test_given_stumps(solve_text):
    words = solve_text(LINE, "--stump", "always +1", "--stump", "3: X > 4 -> +1").words
    assert "1 always +1 0.4000 (2/5)" in words
    assert "The stump is given: x > 4 -> +1, else -1" in words


def test_given_draws(solve_text):
    # After round 1 the ranges end at 1/8, 2/8, 3/8, 4/8 and 1.
    words = solve_text(LINE, "--sampling", "resample", "--draws", "0,1; 0,25; 0,4; 0,5; 0,99").words
    assert "The sample: rows 1, 3, 4, 5 and 5." in words


def test_target_ignore_and_new_points(solve_text):
    table = "y,id,x,c\n" + "".join(f"{y},r{x},{x},k\n" for x, y in enumerate("aabba", 1))
    options = "--target", "Y", "--ignore", "id", "--rounds", 1
    words = solve_text(table, *options, "--point", "c=k,x=9", "--point", "1,k").words
    assert "0.6931(1) = 0.6931 The sum is positive, so the prediction is b" in words
    assert "0.6931(-1) = -0.6931 The sum is negative, so the prediction is a" in words


def test_a_large_table_is_summarised_and_tested(solve_text, tmp_path):
    X, y = noisy_table(random.Random(0), 200)
    words = solve_text(as_csv(X, y)).words
    assert "Step 2." not in words and "heaviest rows" in words and "on 50 rows" in words
    (tmp_path / "test.csv").write_text(as_csv(X, y).replace(",", ";"))
    words = solve_text(as_csv(X, y), "--test", tmp_path / "test.csv").words
    training = words.split("Training accuracy in predicting c4: ")[1].split()[0]
    assert f"Test accuracy: {training} on 200 rows" in words


def test_regression_has_to_be_asked_for(solve_text):
    table = as_csv([[x] for x in range(12)], [x * x for x in range(12)])
    code, _, err = solve_text(table)
    assert code == 2 and "--regression" in err
    assert "R squared" in solve_text(table, "--regression", "--point", 4).out
    assert "K = 12" in solve_text(table, "--classes").words


def test_xor_is_explained(solve_text):
    result = solve_text("a,b,y\n0,0,n\n0,1,p\n1,0,p\n1,1,n\n")
    assert (result.code, result.err) == (1, "")
    assert "no better than chance" in result.words and "depth 2" in result.words


def test_control_characters_do_not_reach_the_terminal(solve_text):
    for table in "a\x1b[2J,y\n1,p\x07\n2,q\x9b\n", "a\x1b[2J,y\n1,p\n2,q\nx\x1b,q\n":
        _, out, err = solve_text(table)
        assert "\\x1b" in out + err
        assert (out + err).replace("\n", "").isprintable()


@pytest.mark.parametrize(
    ("options", "message"),
    [
        (["--target", "z"], "no column 'z'"),
        (["--ignore", "x"], "at least one other column"),
        (["--weights", "1,2"], "2 numbers for 5 rows"),
        (["--weights", "1,1,1,1,-1"], "negative"),
        (["--stump", "x is big"], "write it like"),
        (["--stump", "always maybe"], "not one of the labels"),
        (["--stump", "4:always +1", "--rounds", "2"], "round 4"),
        (["--draws", "0.5,2"], "from 0 to 1"),
        (["--point", "1,2"], "one value for each"),
        (["--point", "big"], "column x: 'big' is not a number"),
        (["--positive", "maybe"], "not one of the labels"),
        (["--test", "absent.csv"], "absent.csv"),
        (["--regression", "--criterion", "error"], "does not apply"),
    ],
)
def test_bad_options_are_named(solve_text, options, message):
    code, out, err = solve_text(LINE, *options)
    assert (code, out) == (2, "") and message in err


def test_input_as_pasted_from_a_sheet(solve_text):
    words = solve_text(LINE, "--stump", "x \u2264 5/2 \u2192 +1", "--point", "-2/2").words
    assert "x <= 2.5 -> +1, else -1" in words and "A new point: x = -1.0." in words


def test_ties_and_unused_stumps_are_pointed_out(solve_text):
    assert "The yes leaf is tied, so it takes -1" in solve_text(LINE).words
    words = solve_text("x,y\n1,a\n2,b\n", "--stump", "2:always a").words
    assert "stopped before the stump given for round 2" in words


def test_a_dictated_stump_at_chance_gets_no_say_and_the_run_goes_on(solve_text):
    words = solve_text(LINE, "--stump", "always +1", "--stump", "always +1", "--rounds", 3).words
    assert "2 always +1 0.5000 (1/2) 0.0000" in words
    assert "3 x <= 2.5 -> +1, else -1 0.1667 (1/6)" in words


def test_a_dictated_perfect_stump_decides_alone(solve_text):
    words = solve_text("x,y\n1,a\n2,b\n3,b\n", "--stump", "always b", "--stump", "x < 2 -> a").words
    assert "infinity" in words and "100.0%" in words


def test_a_small_regression_table_is_boosted(solve_text):
    table = "x,y\n1,1.2\n2,1.9\n3,3.4\n4,3.9\n5,7\n6,6.1\n"
    assert "--regression" in solve_text(table).err
    assert "trees of depth 1" in solve_text(table, "--regression").words
    assert "decides alone" in solve_text(table, "--regression", "--depth", 3).words


def test_a_poor_regression_is_called_poor(command):
    docs = ROOT / "docs"
    poor = command("solve", docs / "walks.csv", "--target", "wind", "--regression").words
    assert re.search(r"R squared is -[\d.]+ That is no better than", poor)
    good = command("solve", docs / "rents.csv", "--regression", "--depth", 2).words
    assert float(re.search(r"R squared is (\d\.\d+)", good)[1]) > 0.9 and "no better" not in good


def on_a_line(labels):
    return "x,y\n" + "".join(f"{x},{label}\n" for x, label in enumerate(labels.split(), 1))


def test_a_real_split_beats_a_tied_constant(solve_text):
    words = solve_text(on_a_line("- + - - -"), "--criterion", "error").words
    assert "x <= 2.5 -> +, else - 1 0.2000 (1/5) best" in words
    assert "x <= 2.5 -> -, else + 2, 3, 4, 5 0.8000 (4/5)" in words
    assert "always - 2 0.2000 (1/5) tied" in words


def test_a_sample_can_be_given_as_rows(solve_text):
    table, sampling = on_a_line("+ + - - +"), ["--sampling", "resample-and-reset"]
    words = solve_text(table, *sampling, "--sample", "5,5,1,3,5").words
    assert "5 1/2 0.5000 1.0000 2.5 3" in words and "Round 3" not in words
    assert "2 x <= 4 -> -, else + 0.2000 (1/5)" in words
    assert "needs --sampling" in solve_text(table, "--sample", "1,2,3,4,5").err
    lost = "--sample", "5,5,1,3,5", "--sample", "2,2,2,2,2"
    assert "row 2, which an earlier one lost" in solve_text(table, *sampling, *lost).err


def test_given_stumps_set_the_rounds_and_no_draws_are_shown(solve_text):
    words = solve_text(on_a_line("+ + - - +"), "--stump", "always +").words
    assert "D_2" in words and "D_3" not in words and "draw" not in words.split("We predict")[1]


def test_held_out_rows_are_not_trained_on(solve_text):
    # The labels are coin tosses, so only rows that were trained on can be got right.
    rng = random.Random(0)
    X, y = [[rng.random() for _ in range(3)] for _ in range(80)], rng.choices("ab", k=80)
    words = solve_text(as_csv(X, y), "--rounds", 400).words
    assert "100.0% (60 of 60 rows)" in words
    assert float(re.search(r"Test accuracy: ([\d.]+)% on 20 rows", words)[1]) <= 75
