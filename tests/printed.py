"""Reading a command's output as a student with a calculator would."""

import math
import operator
import re
from collections import Counter
from decimal import Decimal
from fractions import Fraction
from itertools import chain

from pytest import approx

from worked_examples.kit.show.blocks import Calculation, Grid, Text

KEYS = {
    "ln": lambda x: math.log(x) if x else -math.inf,
    "log2": math.log2,
    "log10": math.log10,
    "sqrt": math.sqrt,
    "e": math.e,
    "infinity": math.inf,
    "undefined": math.nan,
}


def on_a_calculator(working):
    expression = re.sub(r"(?<=[\d)y])(?<!log2)(?<!log10) ?(?=\(|ln|log|sqrt)", "*", working)
    return eval(expression.replace("^", "**"), dict(KEYS))


def check_equations(blocks):
    """Every link of every chain has the chain's value, as far as rounded figures allow."""
    sums = [block for block in blocks if isinstance(block, Calculation)]
    for calculation in sums:
        steps = f"{calculation.working} = {calculation.value}".strip(" =").split(" = ")
        if calculation.value.lstrip("-") not in ("infinity", "undefined"):
            values = [on_a_calculator(step) for step in steps]
            # Rounding 0.10005 moves its whole logarithm by 0.0005, and a learning rate scales that.
            ln = re.match(r"(?:([\d.]+) \* \()?ln\(0\.", calculation.working)
            slack = 6e-4 * max(1, float(ln[1] or 1)) if ln else 3e-4
            assert values == approx([values[-1]] * len(values), rel=6e-4, abs=slack), steps
    return sums


def sentences(blocks):
    return " ".join(block.text for block in blocks if isinstance(block, Text))


def tables(blocks, *heads):
    """Those that have all these columns, each as a list of {head: cell}."""
    grids = [block for block in blocks if isinstance(block, Grid)]
    return [
        [dict(zip(grid.header, map(str.strip, row))) for row in grid.rows]
        for grid in grids
        if set(heads) <= set(grid.header)
    ]


def votes_of(rule, columns, X):
    """What a printed stump votes on each row, in the printed labels."""
    if rule.startswith("always "):
        return [rule.removeprefix("always ")] * len(X)
    question, yes, no = re.fullmatch(r"(.+) -> (.+), else (.+)", rule).groups()
    return [yes if answer else no for answer in answers_to(question, columns, X)]


def answers_to(question, columns, X):
    name, sign, value = re.fullmatch(r"(\S+) (\S+) (.+)", question).groups()
    cells = [row[columns.index(name)] for row in X]
    if sign in ("==", "!="):
        return [cell is not None and (str(cell) == value) == (sign == "==") for cell in cells]
    if sign == "is":
        return [cell is not None for cell in cells]
    compare = {"<=": operator.le, "<": operator.lt, ">": operator.gt, ">=": operator.ge}[sign]
    return [cell is not None and compare(float(cell), float(value)) for cell in cells]


def names_in(words):
    """'rows 4, 6 and 8' as ['4', '6', '8']."""
    return [] if words.startswith("no ") else re.split(", | and ", words.split(" ", 1)[1])


def is_rounding_of(text, number):
    """`text` is a decimal, a percentage, a fraction, or several spellings of one number."""
    for spelling in re.split(r" = | \(", text.strip().rstrip(")").replace(",", "")):
        if "infinity" in spelling:
            is_right = float(spelling) == number
        elif "/" in spelling:
            is_right = Fraction(spelling) == approx(number, abs=1e-9)
        else:
            figure, scale = Decimal(spelling.rstrip("%")), 100 if "%" in spelling else 1
            last_place = 10.0 ** figure.as_tuple().exponent
            coarsest = 0.1 if "%" in spelling else 0.01  # a shorter figure has to be exact
            slack = last_place / 2 if last_place <= coarsest else 0
            is_right = abs(float(figure) - scale * number) <= slack + 1e-9
        if not is_right:
            return False
    return True


def agrees(printed, expected):
    """`expected` is a text, a number, a test of the text, a list of such, or ... for anything."""
    if isinstance(expected, (list, tuple)):
        return len(printed) == len(expected) and all(map(agrees, printed, expected))
    if callable(expected):
        return expected(printed)
    if isinstance(expected, str):
        return printed.strip() == expected
    return expected is ... or is_rounding_of(printed, expected)


def in_words(names, noun=""):
    """['4', '6', '8'] as 'rows 4, 6 and 8'."""
    names = [*map(str, names)]
    listed = " and ".join(filter(None, [", ".join(names[:-1]), *names[-1:]]))
    if not noun:
        return listed
    return f"{noun}{'s' * (len(names) > 1)} {listed}" if names else f"no {noun}"


def check_the_terminal(result):
    """Every figure of every block is printed, however its lines are broken."""
    shown, expected = Counter(re.findall(r"\d[\d.]*\d", result.out)), Counter()
    for block in result.blocks:
        if isinstance(block, Grid):
            expected.update(re.findall(r"\d[\d.]*\d", " ".join(chain(*block.rows))))
        elif isinstance(block, Calculation):
            expected.update(re.findall(r"\d[\d.]*\d", block.value))
    assert not expected - shown
