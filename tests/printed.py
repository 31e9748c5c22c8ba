"""Reading a command's output as a student with a calculator would."""

import math
import re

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
            assert values == approx([values[-1]] * len(values), rel=6e-4, abs=3e-4), steps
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
    if sign == "==":
        return [str(cell) == value for cell in cells]
    return [x is not None and (sign == "is" or eval(f"{x} {sign} {value}")) for x in cells]


def names_in(words):
    """'rows 4, 6 and 8' as ['4', '6', '8']."""
    return [] if words.startswith("no ") else re.split(", | and ", words.split(" ", 1)[1])
