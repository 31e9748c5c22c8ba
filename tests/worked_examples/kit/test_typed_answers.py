"""Answers as people type them."""

import math

import pytest

from worked_examples.kit.check.diagnosis import Case, diagnose
from worked_examples.kit.typed import read_answer


@pytest.mark.parametrize(
    ("text", "figure"),
    [
        ("0.5*ln(3/2)", math.log(1.5) / 2),
        ("1/2 ln 2", math.log(2) / 2),
        ("\xbd ln(7/3)", math.log(7 / 3) / 2),
        ("ln(4)/2", math.log(2)),
        ("0.5ln2", math.log(2) / 2),
        ("1/2 * log(3)", math.log(3) / 2),
        ("0.5*math.log(0.7857/0.2143)", math.log(11 / 3) / 2),
        ("1/8+1/8", 1 / 4),
        ("3 \xd7 1/14", 3 / 14),
        ("1 - (3/4)^2 - (1/4)\xb2", 3 / 8),
        ("2\u221a(3/16)", math.sqrt(3) / 2),
        ("0.1e^0.4236", 0.15275),
        ("alpha = -0.11", -0.1116),
        ("\u03b1 \u2248 \u22120,11", -0.1116),
        ("3/14 = 0.214", 3 / 14),
        ("21.4 %", 3 / 14),
        ("0.21.", 3 / 14),
        ("-2^2", -4),
        ("inf", math.inf),
    ],
)
def test_a_right_answer_is_read(text, figure):
    assert diagnose(Case(read_answer(text), figure)).is_right
    assert not diagnose(Case(read_answer(text), 0.987)).is_right


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("1/2 ln 7/3", "needs brackets"),
        ("1 1/2", "not a number"),
        ("ln(0)", "does not exist"),
        ("(-1)^0.5", "does not exist"),
        ("(1", "closing bracket"),
        ("9^9^9^9", "too large"),
        ("(" * 119, "not a number"),
        ("1+" * 100 + "1", "longer than"),
        ("print(1)", "not a number"),
        ("nan", "not a number"),
    ],
)
def test_anything_else_is_refused(text, message):
    with pytest.raises(ValueError, match=message):
        read_answer(text)
