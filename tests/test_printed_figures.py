"""Printed and drawn figures against paper arithmetic, where a heading alone would prove nothing."""

import io
import math
import random
import re
import sys

import pytest
from pytest import approx
from test_pages import curves_of, page  # noqa: F401

import adaboost
from worked_examples.placement import X, y


def as_csv(rows):
    return "".join(",".join(map(str, row)) + "\n" for row in rows)


def test_held_out_rows_are_not_trained_on(solve_text):
    # The labels are coin tosses, so only rows that were trained on can be got right.
    rng = random.Random(0)
    rows = [[rng.random(), rng.random(), rng.random(), rng.choice("ab")] for _ in range(80)]
    words = solve_text(as_csv(rows), "--rounds", 400).words
    assert "100.0% (60 of 60 rows)" in words
    assert float(re.search(r"Test accuracy: ([\d.]+)% on 20 rows", words)[1]) <= 75


def test_a_tied_vote_goes_to_minus_one_or_the_first_label():
    assert adaboost.sign(0) == adaboost.sign(adaboost.weighted_vote([1, 1], [1, -1])) == -1

    # Errors of 1/4 and 1/4 give equal says, which cancel on row 4.
    ballots = iter(["aabbbbbb", "aaaaaaab"])

    def train(weights):
        votes = next(ballots)
        return lambda rows: [votes[row[0]] for row in rows]

    rounds = list(adaboost.boost([[n] for n in range(8)], [*"aaaabbbb"], 2, lambda X, y: train))
    assert adaboost.predict(rounds, [4], classes=["b", "a"]) == "a"


def test_the_votes_error_goes_by_the_starting_weights(solve_text):
    # Only the last of five rows is wrong, and it weighs 1/10.
    table, options = "x,y\n1,1\n2,1\n3,-1\n4,-1\n5,1\n", ["--weights", "2,2,2,3,1", "--rounds", 1]
    assert "0.1 is right" in solve_text(table, *options, "--check", "train=0.1").words


def test_the_heaviest_rows_are_the_heaviest(solve_text):
    # One stump gets all but rows 7 and 50 right. Those two then share half of the weight.
    rows = [[3 * n, "ab"[(n > 30) != (n in (7, 50))]] for n in range(1, 61)]
    out = solve_text(as_csv(rows), "--holdout", 0, "--rounds", 1).out
    listed = re.findall(r"^ +(\d+) +[ab] +([\d.]+) +([-+][\d.]+)", out.split("heaviest")[-1], re.M)
    assert listed[:2] == [("7", "0.2500", "-1.0000"), ("50", "0.2500", "-1.0000")]
    assert {figures[1:] for figures in listed[2:]} == {(f"{0.5 / 58:.4f}", "+1.0000")}


def test_the_charts_draw_the_figures(page):  # noqa: F811
    drawn = page("placement", "--full")
    weights = curves_of(drawn, "Each row's weight")
    assert weights["rows 4, 6 and 8"] == approx([1 / 10, 1 / 6, 7 / 66, 7 / 114], abs=5e-4)
    assert weights["row 10"] == approx([1 / 10, 1 / 14, 1 / 22, 1 / 38], abs=5e-4)
    errors = curves_of(drawn, "The vote's error")
    normalizers = [2 * math.sqrt(e * (1 - e)) for e in (3 / 10, 3 / 14, 3 / 22)]
    bounds = [math.prod(normalizers[:n]) for n in (1, 2, 3)]
    assert errors["training error"] == approx([0.3, 0.3, 0], abs=2e-3)
    assert errors["bound on the training error"] == approx(bounds, abs=2e-3)


def test_a_regressions_quality(solve_text):
    # The stump misses by 1, 1, 0, 2, 2, 1, 1 and 4; the mean, 7, by squares that sum to 156.
    table = as_csv([["x", "y"], *enumerate([2, 2, 3, 5, 9, 10, 10, 15], 1)])
    words = solve_text(table, "--regression", "--rounds", 1).words
    assert f"error is {math.sqrt(28 / 8):.4f}, and R squared is {1 - 28 / 156:.4f}" in words


@pytest.mark.parametrize(("reply", "means"), [("yes", "true"), ("T", "true"), ("no", "false")])
def test_the_quiz_takes_yes_for_true(command, monkeypatch, reply, means):
    options = "--topic", "concepts", "--seed", 3, "--questions", 12
    key = re.findall(r"The answer is (\w+)\.", command("quiz", "--worksheet", *options).words)
    replies = [reply if answer in ("true", "false") else "" for answer in key]
    monkeypatch.setattr(sys, "stdin", io.StringIO("\n".join(replies) + "\n"))
    assert 0 < key.count(means) != key.count({"true": "false", "false": "true"}[means])
    assert command("quiz", *options).words.endswith(f"all {key.count(means)} 12")


def test_the_margins(command):
    alphas = [math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 19 / 3)]
    words = command("placement", "--full").words
    for (x1, x2), label in zip(X, y):
        votes = [1 if x1 <= 2.5 else -1, 1 if x2 > 7 else -1, 1 if x1 <= 8 else -1]
        total = sum(alpha * vote for alpha, vote in zip(alphas, votes))
        assert f"{total:+.4f} {label * total / sum(alphas):+.4f}" in words
