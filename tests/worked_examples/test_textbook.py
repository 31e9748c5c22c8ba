"""The classics, against their published figures and the corrections of them."""

import math
import re
from fractions import Fraction

import pytest

from worked_examples.kit.run import play
from worked_examples.textbook import CLASSICS

ERRORS = {
    "li-hang": "3/10 3/14 2/11",
    "freund-schapire": "3/10 3/14 3/22",
    "statquest": "1/8",
    "harrington": "1/5 1/8 1/7",
    "tan": "3/10 2/7 3/20",
    "mit": "1/5 1/4 1/6",
    "mit-furthest": "1/5 1/4 5/6",
    "xor": "",
}
DIFFERENCES = {
    "li-hang": [
        "0.0455 + 0.0455 = 0.182)",
        "0.7514 differs from ours, 0.7520. You get it by rounding",
    ],
    "statquest": [
        "0.68 differs from ours, 0.6614",
        "7 * 0.05 + 0.33 = 0.68",
        "1/2 ln(5/3) = 0.2554",
    ],
    "tan": [
        "1.738 differs from ours, 0.4236",
        "extra 1/N",
        "say = 2.7784",
        "say = 4.1195",
        "carried from round 1, and makes round 2 start from these weights",
    ],
}


@pytest.mark.parametrize("name", CLASSICS)
def test_errors_and_says(name):
    voters = play(CLASSICS[name].problem).voters
    errors = [Fraction(error) for error in ERRORS[name].split()]
    assert [each.error for each in voters] == pytest.approx(errors)
    assert [each.say for each in voters] == pytest.approx([math.log(1 / e - 1) / 2 for e in errors])


@pytest.mark.parametrize("name", CLASSICS)
def test_each_difference_is_explained(command, name):
    result = command("textbook", name)
    assert result.out.count(" differs\n") == len(re.findall("You get it by", result.words))
    assert (" differs\n" in result.out) == (name in DIFFERENCES)
    for words in DIFFERENCES.get(name, ()):
        assert words in result.words


def test_statquests_ginis_and_draws(command):
    words = command("textbook", "statquest").words
    assert all(f"({gini})" in words for gini in ("7/15", "1/2", "1/5"))
    assert "The sample: rows 5, 4, 6 and 4." in words


def test_the_mit_choices(command):
    assert "chosen <6 <2 >4" in command("textbook", "mit").words
    assert "chosen <6 <2 <4" in command("textbook", "mit-furthest").words


def test_deeper_trees_learn_xor(command):
    assert "the accuracy is 100%" in command("textbook", "xor").words
