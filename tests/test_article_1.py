"""The article "AdaBoost, Geometric Intuition" by Ayush Arora, by hand."""

import math
from itertools import combinations
from pathlib import Path

from pytest import approx

import adaboost
from stump import all_stumps, best_stump, entropy, gini, split_score
from worked_examples.placement import X, y


def test_the_articles_vote():
    total = adaboost.weighted_vote(says=[2, 10, 1], votes=[-1, +1, -1])
    assert total == 2 * -1 + 10 * 1 + 1 * -1 == 7
    assert adaboost.sign(total) == +1


def test_stage_one():
    weights = adaboost.initial_weights(10)
    assert weights == [1 / 10] * 10

    # X1 <= 2.5 cuts off two placed students, and leaves five not placed and three placed.
    stump = best_stump(all_stumps(X, y, weights))
    assert str(stump) == "X1 <= 2.5 -> 1, else -1"
    assert gini([5, 3]) == 1 - (5 / 8) ** 2 - (3 / 8) ** 2
    assert stump.score() == approx(2 / 10 * 0 + 8 / 10 * 15 / 32)

    wrong = [vote != label for vote, label in zip(stump(X), y)]
    assert [row + 1 for row in range(10) if wrong[row]] == [4, 6, 8]
    error = adaboost.total_error(weights, wrong)
    assert error == approx(1 / 10 + 1 / 10 + 1 / 10)
    alpha = adaboost.amount_of_say(error)
    assert alpha == approx(1 / 2 * math.log(0.7 / 0.3))

    up, down = 1 / 10 * math.sqrt(7 / 3), 1 / 10 * math.sqrt(3 / 7)
    raw = adaboost.update_weights(weights, wrong, alpha)
    assert raw == approx([down, down, down, up, down, up, down, up, down, down])
    weights = adaboost.normalize(raw)
    assert weights[3] == approx(up / (3 * up + 7 * down)) == approx(1 / 6)
    assert weights[0] == approx(down / (3 * up + 7 * down)) == approx(1 / 14)

    ranges = adaboost.cumulative_ranges(weights)
    assert ranges[3] == approx((3 / 14, 3 / 14 + 1 / 6))
    assert adaboost.pick_rows(ranges, [0.21, 0.22, 0.38, 0.39]) == [2, 3, 3, 4]


def test_the_information_gain_of_that_stump():
    no_leaf = -5 / 8 * math.log2(5 / 8) - 3 / 8 * math.log2(3 / 8)
    assert entropy([5, 5]) - split_score(entropy, [0, 2], [5, 3]) == approx(1 - 8 / 10 * no_leaf)


def test_three_stumps_tie_in_stage_one():
    stumps = all_stumps(X, y, [0.1] * 10)
    best = [str(stump.question) for stump in stumps if stump.score() < 3 / 8 + 1e-9]
    assert best == ["X1 <= 2.5", "X1 <= 8", "X2 <= 2.5"]


def test_three_stages_get_all_ten_right():
    rounds = list(adaboost.boost(X, y, 3))
    assert [str(r.learner.question) for r in rounds] == ["X1 <= 2.5", "X2 <= 7", "X1 <= 8"]
    assert [r.error for r in rounds] == approx([3 * 1 / 10, 3 * 1 / 14, 3 * 1 / 22])
    assert [r.say for r in rounds] == approx(
        [math.log(odds) / 2 for odds in (7 / 3, 11 / 3, 19 / 3)]
    )
    assert [adaboost.predict(rounds, row) for row in X] == y


def test_no_straight_line_separates_the_classes():
    # If one did, a line through two of the points would have each class on a side of its own.
    for (ax, ay), (bx, by) in combinations(X, 2):
        sides = [
            label * ((bx - ax) * (q - ay) - (by - ay) * (p - ax)) for (p, q), label in zip(X, y)
        ]
        assert min(sides) < 0 < max(sides)


def test_the_kept_output_is_current(command):
    kept = Path(__file__).parent.parent / "docs" / "placement.txt"
    assert kept.read_text() == command("placement").out


def test_the_walkthrough_prints_each_figure_in_its_place(command):
    words = command("placement").words
    for expected in [
        "Gini of no = 1 - sum of p^2 stump.gini = 1 - (5/8)^2 - (3/8)^2 = 15/32",
        "yes (-1:+1) Gini no (-1:+1) Gini score",
        "X1 <= 2.5 0 : 2/10 0.0000 5/10 : 3/10 0.4688 0.3750 (3/8) best",
        "row 4 (wrong) = weight * e^alpha adaboost.increased_weight = 1/10 * e^(0.4236)",
        "row 1 (right) = weight * e^(-alpha) adaboost.decreased_weight = 1/10 * e^(-0.4236)",
        "4, 6, 8 wrong 0.1000 (1/10) 0.15275 0.1667 (1/6)",
        "= 2(-1) + 10(1) + 1(-1) = 7",
        "X1 has 7 and 9, with none between, which gives X1 <= 8",
        "raw weights sum to 0.4583, which is half of Z",
        "now have an error of 0.5:",
        # Rows 4, 6 and 8 are in the no leaf of both questions, and go from 3/10 to 7/14.
        "X1 <= 2.5 before 0 : 2/10 0.0000 5/10 : 3/10 0.4688 0.3750 X1 <= 2.5 now 0 : 2/14 0.0000"
        " 5/14 : 7/14 0.4861 0.4167",
        "X2 <= 7 now 4/14 : 2/14 0.4444 1/14 : 7/14 0.2188 0.3155",
        "6/14 * 0.4444 + 8/14 * 0.2188 = 53/168 = 0.3155",
        "H(x) = sign(0.4236 h_1(x) + 0.6496 h_2(x) + 0.9229 h_3(x))",
        "3 -1 -1 -1 +1* -0.1504 -1 4 +1 -1* +1 +1 +1.1489 +1",
        "2 1, 2, 9 1/14 + 1/14 + 1/14 0.2143 0.6496 1, 2, 9 3 3, 5, 7",
        "0.3 after round 1, and 0.3 after round 2",
        "that vote is just stump 2",
        "1.0733 for its label and 0.9229 against. The vote gets 10 of the 10",
    ]:
        assert expected in words


def test_the_walkthrough_is_a_first_lesson(command):
    brief, full = command("placement"), command("placement", "--full")
    assert len(brief.out.splitlines()) <= 225
    order = ["weak learner", "stump", "+1 (placed", "threshold", "1 - sum of p^2", "alpha"]
    assert sorted(order, key=brief.words.index) == order
    assert brief.words.index("1 - sum of p^2") < brief.words.index("X2 <= 2.5")
    assert (brief.words.count("X2 <= 8.5"), full.words.count("X2 <= 8.5")) == (0, 3)
    assert "bound" in full.words and "margin" in full.words and "247/544" not in full.words
    assert brief.out.count("(+)") + brief.out.count("(o)") == 3 + 3 + 3
    entropy_words = command("placement", "--criterion", "entropy").words
    assert "information gain = entropy before - score = 1 - 0.7635 = 0.2365" in entropy_words


def test_the_reasons_follow_the_run(command):
    three, five = (command("placement", "--rounds", n).words for n in (3, 5))
    for claim in "No row is missed by more than one", "every earlier stump got right":
        assert claim in three and claim not in five  # 5 stumps with 3 mistakes each must overlap


def test_the_walkthrough_says_when_the_sample_is_used(command):
    words = command("placement", "--sampling", "resample").words
    assert "trained on this sample" in words and "4 1/6 0.2143 0.3810" in words
    assert "gone for good" in command("placement", "--sampling", "resample-and-reset").words
