"""A typeset formula, read back from the page, has the value of the plain one."""

import html
import re

import pytest
from printed import check_equations, on_a_calculator
from pytest import approx

from worked_examples.kit.show.maths import typeset

SYMBOLS = {"\N{MINUS SIGN}": "-", "\N{MULTIPLICATION SIGN}": "*", "\N{SQUARE ROOT}": "sqrt"}


def as_it_is_seen(markup):
    """The style sheet hides each <i>, and sets a fraction's halves one above the other."""
    markup = re.sub('<span class="tall">(.)</span>', r"\1", markup)
    markup = re.sub("<i>.</i>", lambda hidden: "/" * ("/<" in hidden[0]), markup)
    markup = re.sub("<sub>(.+?)</sub>", r"\1", markup).replace("<sup>", "^<sup>")
    markup = re.sub("</[^>]+>", ")", re.sub("<[^/>]+>", "(", markup))
    return html.unescape(markup).translate(str.maketrans(SYMBOLS))


@pytest.mark.parametrize(
    "line",
    [
        "placement --full --criterion entropy --learning-rate 0.5",
        "census",
        "multiclass --rounds 2 --rows 30",
        "regression --rounds 2 --rows 30 --loss exponential",
        "calc --errors 0.3,0.6,1/7 --votes +,-,+",
    ],
)
def test_typesetting_keeps_the_value(command, line):
    for calculation in check_equations(command(*line.split()).blocks):
        for step in filter(None, calculation.working.split(" = ")):
            assert on_a_calculator(as_it_is_seen(typeset(step))) == approx(on_a_calculator(step))
