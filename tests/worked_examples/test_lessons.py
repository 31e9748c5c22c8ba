"""The five articles' examples print the figures of the hand calculations."""

import math
import re
from collections import Counter
from itertools import combinations

import pytest
from conftest import ROOT
from printed import tables
from pytest import approx

from worked_examples import census
from worked_examples.kit.show.blocks import Pictures, expanded
from worked_examples.placement import X, y


def test_the_kept_output_is_current(command):
    kept = ROOT / "docs" / "placement.txt"
    assert kept.read_text() == command("placement").out


def test_the_walkthrough_prints_each_figure_in_its_place(command):
    words = command("placement").words
    for expected in [
        "Gini of no = 1 - sum of p^2 stump.gini = 1 - (5/8)^2 - (3/8)^2 = 15/32",
        "its weight of class -1, then of class +1",
        "X1 <= 2.5 0 : 2/10 0.0000 5/10 : 3/10 0.4688 0.3750 (3/8) best",
        "row 4 (wrong) = weight * e^alpha adaboost.increased_weight = 1/10 * e^(0.4236)",
        "row 1 (right) = weight * e^(-alpha) adaboost.decreased_weight = 1/10 * e^(-0.4236)",
        "4, 6, 8 wrong 0.1000 (1/10) 0.15275 0.1667 (1/6)",
        "= 2(-1) + 10(1) + 1(-1) = 7",
        "In X1, the value after 7 is 9, so we try X1 <= 8",
        "missed now hold 1/2 of the weight",
        "ends at 0.071 0.143 0.214 0.381 0.452 0.619 0.690 0.857 0.929 1.000",
        "A draw of 0.8444 picks row 8",
        # Rows 4, 6 and 8 are in the no leaf of both questions, and go from 3/10 to 7/14.
        "X1 <= 2.5 before 0 : 2/10 0.0000 5/10 : 3/10 0.4688 0.3750 X1 <= 2.5 now 0 : 2/14 0.0000"
        " 5/14 : 7/14 0.4861 0.4167",
        "X2 <= 7 now 4/14 : 2/14 0.4444 1/14 : 7/14 0.2188 0.3155",
        "6/14 * 0.4444 + 8/14 * 0.2188 = 53/168 = 0.3155",
        "H(x) = sign(0.4236 h_1(x) + 0.6496 h_2(x) + 0.9229 h_3(x))",
        "3 -1 -1 -1 +1* -0.1504 -1 4 +1 -1* +1 +1 +1.1489 +1",
        "2 1, 2, 9 1/14 + 1/14 + 1/14 0.2143 0.6496 1, 2, 9 3 3, 5, 7",
        "the vote is just stump 2",
        "1.0733 for its label and 0.9229 against. The vote gets 10 of the 10",
    ]:
        assert expected in words


def test_the_walkthrough_is_a_first_lesson(command):
    brief, full = command("placement"), command("placement", "--full")
    assert len(brief.out.splitlines()) <= 240
    order = [
        "placed (+1)",
        "X1 runs across",
        "stump",
        "weak learner",
        "ensemble",
        "threshold",
        "1 - sum of p^2",
        "alpha",
    ]
    assert sorted(order, key=brief.words.index) == order
    assert brief.words.index("1 - sum of p^2") < brief.words.index("X2 <= 2.5")
    assert (brief.words.count("X2 <= 8.5"), full.words.count("X2 <= 8.5")) == (0, 3)
    assert "bound" in full.words and "margin" in full.words and "247/544" not in full.words
    assert brief.out.count("(+)") + brief.out.count("(o)") == 3 + 3 + 3
    entropy_words = command("placement", "--criterion", "entropy").words
    assert "information gain = entropy before - score = 1 - 0.7635 = 0.2365" in entropy_words


def test_the_reasons_follow_the_run(command):
    three, five = (command("placement", "--rounds", n).words for n in (3, 5))
    for claim in "no row is missed by more than one", "all the earlier ones got right":
        assert claim in three and claim not in five  # 5 stumps with 3 mistakes each must overlap


def test_the_walkthrough_says_when_the_sample_is_used(command):
    words = command("placement", "--sampling", "resample").words
    assert "trained on it, at 1/10 a row" in words and "4 1/6 0.2143 0.3810" in words
    assert "gone for good" in command("placement", "--sampling", "resample-and-reset").words


def test_the_walkthrough_prints_those_figures(command):
    words = command("five_rows").words
    assert "1/2 ln(4) = 0.6931" in words and "4 1/2 0.3750 0.8750" in words
    assert "Round 3" in words and "Training stop" not in words


@pytest.mark.parametrize("name", ["five_rows", "gini_by_hand", "class_points"])
def test_the_chosen_seeds_show_the_point(command, name):
    result = command(name)
    out, samples = result.out, tables(result.blocks, "expected", "drawn")
    for sample in samples:
        for row in sample:
            assert float(row["expected"]) == approx(eval(row["weight"]) * len(sample), abs=0.006)
            assert abs(int(row["drawn"]) - float(row["expected"])) <= 1.5
    alphas = re.findall(r"= 1/2 ln\([\d/]+\) = ([\d.]+)", out)[:3]
    assert len(samples) >= 2 and len(set(alphas)) > 1
    right, n, best = re.search(
        r"gets (\d) of the (\d) rows right, and .* gets (\d)", result.words
    ).groups()
    assert right == n > best
    assert ("would have tied, 2 to 2" in result.words) == (name == "class_points")
    assert not re.search(r"^  question *$", out, re.M)  # no column falls off its table


def test_the_articles_sum_is_reproduced(command):
    words = command("gini_by_hand").words
    assert "1/2 log10(5) = 0.3495" in words
    assert "0.24 + 5 * 0.12 = 0.84" in words
    assert "2.01 times a right row, against 5 times" in words
    assert "reconstruction" in words and "inference" in words
    assert "Training stop" not in words


def test_the_walkthrough_keeps_one_of_three_stumps_a_round(command):
    result = command("class_points")
    kept = re.findall(r"^  (\w+ [<=]= \S+) .* best$", result.out, re.M)
    assert len(kept) == 4
    assert kept == re.findall(r"The stump: (.*?) ->", result.words)


def test_the_walkthrough_shows_both_forms_equal(command):
    # Two stumps with an error of 1/8 vote for class 1, and two with 1/4 for class 0.
    expected, words = f"{math.log(7) - math.log(3):.4f}", command("class_points").words
    assert f"= 1.9459 - 1.0986 = {expected}" in words
    assert f"= 0.5493(-1) + 0.5493(-1) + 0.9730(1) + 0.9730(1) = {expected}" in words


def test_a_sample_that_becomes_the_data_is_shown_with_names_for_its_copies(command):
    result = command("gini_by_hand")
    first, *samples = tables(result.blocks, "x1", "label")
    for sample in samples:
        names = [row.pop("row") for row in sample]
        assert len(set(names)) == 6
        assert [{**row, "row": n[0]} for n, row in zip(names, sample)] == [
            first[int(name[0]) - 1] for name in names
        ]
        for column in "x1", "x2", "x3":
            is_level = len({row[column] for row in sample}) == 1
            assert not is_level or re.search(f"no question to ask about .*{column}", result.words)
    assert len(samples) == 2


def test_census_has_the_articles_weights(command):
    words = command("census").words
    assert "right 5.22138680e-05 5.22138680e-05" in words
    assert "wrong 9.19117647e-05 9.19117647e-05" in words
    assert "Alpha against error" in words


def test_no_straight_line_separates_the_classes():
    # If one did, a line through two of the points would have each class on a side of its own.
    for (ax, ay), (bx, by) in combinations(X, 2):
        sides = [
            label * ((bx - ax) * (q - ay) - (by - ay) * (p - ax)) for (p, q), label in zip(X, y)
        ]
        assert min(sides) < 0 < max(sides)


def test_census_draws_the_weight_at_each_age_before_and_after(command):
    pictures = [b for b in expanded(command("census").blocks) if isinstance(b, Pictures)]
    before, after = [p for each in pictures for p in each.plots if "at each Age" in p.title]
    counts = Counter((age, label) for [age], label in zip(census.X, census.y))
    for plot, right, wrong in (before, 1 / 15016, 1 / 15016), (after, 0.5 / 9576, 0.5 / 5440):
        for line, label in zip(plot.lines, ["<=50K", ">50K"]):
            for age, height in line.points:
                weight = right if (age <= 27.5) == (label == "<=50K") else wrong
                assert height == approx(counts[age, label] * weight)
