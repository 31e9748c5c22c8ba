"""Which column is the label, which holds starting weights, and which only name the rows."""

import re
from collections.abc import Sequence
from itertools import pairwise
from typing import Any

from adaboost_support.checks import MAX_CLASSES
from worked_examples.kit.problem import PAPER_ROWS
from worked_examples.solve.fields import Field, OpenPoint, to_paste

MOST_NUMERIC_CLASSES = 10  # with more distinct numbers, the user has to say what they are
_LABELS = """y yi class classes label labels target outcome decision diagnosis species survived
    response result output klasse clase classe \u7c7b\u522b \u6807\u7b7e"""
_IDS = "id ids uid rowid rownames unnamed0 \u7f16\u53f7 \u5e8f\u53f7"  # even if their values repeat
_COUNTERS = """i # no nr number index row name day example sample instance patient point student
    obs observation"""


def _words(name: str) -> list[str]:
    """
    >>> _words("PassengerId"), _words("Sl. No.")
    (['passenger', 'id'], ['sl', 'no'])
    """
    spaced = re.sub(r"(?<=[a-z])(?=[A-Z])", " ", name)
    return re.findall(r"[^\W_]+|#", spaced.casefold()) or [""]


def is_label_name(name: str) -> bool:
    words = _words(name)
    return "".join(words) in _LABELS.split() or words[-1] in ("class", "label", "target")


def is_weight_name(name: str) -> bool:
    kinds = "(sample|instance|row|initial|starting)?"
    return bool(re.fullmatch(rf"{kinds}(weights?|wt|w)[01i]?|d[01]", "".join(_words(name))))


class Series:
    """A column that has been read, and what it leaves open."""

    def __init__(self, field: Field, values: Sequence[Any], has_name: bool) -> None:
        self.field, self.values, self.name = field, values, field.name
        self.title = field.name if has_name else ""  # c1, c2 and so on say nothing
        self.distinct = set(values) - {None}
        self.is_number = field.kind == "number"
        self.open_points: list[OpenPoint] = []

    @property
    def is_measured(self) -> bool:
        if self.field.kind not in ("number", "date") or len(self.distinct) <= 2:
            return False
        most = min(MOST_NUMERIC_CLASSES, max(5, 0.7 * len(self.values)))
        return len(self.distinct) > most or any(value % 1 for value in self.distinct)

    @property
    def could_be_classes(self) -> bool:
        n, is_weight = len(self.values), self.is_number and is_weight_name(self.title)
        is_often_empty = self.values.count(None) > max(1, n / 4)
        repeats = 2 <= len(self.distinct) <= max(0.7 * n, 3)
        return repeats and not (self.is_measured or is_often_empty or is_weight)

    @property
    def holds_shares(self) -> bool:
        """Whether it sums to 1, as far as rounded figures do."""
        if not self.is_number or None in self.values:
            return False
        whole = 100 if self.field.unit == "%" else 1
        is_within = min(self.values) >= 0 and max(self.values) < whole
        return is_within and abs(sum(self.values) / whole - 1) < 0.03

    @property
    def holds_weights(self) -> bool:
        """A plain "weight" may be in kilograms, and "w1" a word, so these have to be shares."""
        if not self.is_number or None in self.values or not is_weight_name(self.title):
            return False
        return self.holds_shares or not self.title.casefold().startswith(("w", "d"))


def names_the_rows(column: Series, is_first: bool) -> bool | None:
    """None if the file leaves it open."""
    n, words, distinct = len(column.values), _words(column.title), column.distinct
    if "id" in (words[0], words[-1]) or "".join(words) in _IDS.split():
        return True
    is_counter, all_differ = words[-1] in _COUNTERS.split(), len(distinct) == n
    if column.field.kind == "text" and not column.open_points:
        is_numbered = len({re.sub(r"\d+$", "#", text) for text in distinct}) == 1  # D1, D2, ...
        if all_differ and (is_counter or is_numbered or n > 30):
            return True
        return None if len(distinct) > min(max(0.9 * n, 4), max(n / 2, 20)) else False
    if not column.is_number or None in column.values or any(value % 1 for value in distinct):
        return False
    steps = {after - before for before, after in pairwise(column.values)}
    counts_up = steps <= {0, 1} and len(distinct) >= 0.75 * n  # a number may be repeated
    is_variable = re.fullmatch(r"[^\W\d_] ?[_(\[]?\d*[)\]]?|(?i:hours?|age)", column.title)
    if counts_up and is_first and n > 3 and (is_counter or not is_variable):
        return True if all_differ and (is_counter or (not column.title and n > 30)) else None
    if not all_differ:
        return False
    is_code = len({len(str(value)) for value in distinct}) == 1 and min(distinct) >= 10**5
    if is_code and words[-1].endswith(("number", "nummer", "nr", "no")):
        return True
    is_odd_code = is_code and any(value % 10 for value in distinct)  # prices tend to be round
    return None if is_first and (is_counter or is_odd_code) else False


def row_names_question(column: Series) -> OpenPoint:
    first = ", ".join(str(value) for value in column.values[:3])
    return OpenPoint(
        f"Column {column.name} ({first}, ...) may only number or name the rows.",
        {
            to_paste("--ignore", column.name): "it does, so leave it out",
            to_paste("--feature", column.name): "it is a real feature",
        },
    )


def shares_question(column: Series, is_last: bool) -> OpenPoint:
    readings = {
        to_paste("--weights", column.name): "start from these weights",
        to_paste("--ignore", column.name): "leave it out",
    }
    if is_last:
        readings[f"{to_paste('--target', column.name)} --regression"] = "predict it"
    else:
        readings[to_paste("--feature", column.name)] = "it is a feature"
    return OpenPoint(f"Column {column.name} sums to 1, as the rows' weights do.", readings)


def _objection(others: Sequence[Series], last: Series) -> tuple[str, Series | None]:
    """Why the last column may not be the label, if there is a reason, and any column it names."""
    is_a_plane = len(others) > 1 and "x" in [column.title.casefold() for column in others]

    def is_named_as_one(column: Series) -> bool:
        return is_label_name(column.title) and not (is_a_plane and column.title.casefold() == "y")

    if is_named_as_one(last) or last.title.endswith("?"):
        return "", None
    for column in others:
        if is_named_as_one(column):
            return f"another column is called {column.name}", column
    has_rival = any(column.could_be_classes for column in others)
    if not last.could_be_classes and (has_rival or len(last.distinct) > 3):
        return "it does not look like classes", None
    for column in others:
        if len(column.distinct) == 2 < len(last.distinct):
            return f"it has {len(last.distinct)} values, while {column.name} has two", column
        # A sheet puts its label last, and is printed whole. A real file is neither.
        if len(column.distinct) == 2 and len(last.values) > PAPER_ROWS:
            return f"{column.name} has two values as well", column
    first, *between = others
    is_one_of_many = len(between) > 1 and all(each.distinct == last.distinct for each in between)
    if not last.title and is_one_of_many and first.distinct != last.distinct:
        return f"it has the same values as every column but {first.name}", first
    return "", None


def _ways_to_predict(column: Series, naming_it: str) -> dict[str, str]:
    if not column.is_measured:
        return {naming_it: f"predict its {len(column.distinct)} classes"}
    ways = {f"{naming_it} --regression".strip(): f"predict {column.name} as a number"}
    if len(column.distinct) <= MAX_CLASSES:
        ways[f"{naming_it} --classes".strip()] = f"predict {column.name}, with each number a class"
    return ways


def label_question(columns: Sequence[Series], is_chosen: bool, task: str) -> OpenPoint | None:
    """The last of these is the label so far. `task` is classes or regression, if the user said."""
    *others, last = columns
    objection, named = ("", None) if is_chosen or task or not others else _objection(others, last)
    if not objection:
        words = f"The label, {last.name}, holds {len(last.distinct)} numbers."
        return (
            OpenPoint(words, _ways_to_predict(last, "")) if last.is_measured and not task else None
        )
    rivals = [column for column in others if column.could_be_classes or column is named]
    rivals.sort(key=lambda c: (c is not named, not is_label_name(c.title), len(c.distinct) > 2))
    readings: dict[str, str] = {}
    for column in last, *rivals[:4]:
        if column.is_measured or 1 < len(column.distinct) <= MAX_CLASSES:
            readings |= _ways_to_predict(column, to_paste("--target", column.name))
        if column is last and last.is_number and is_weight_name(last.title):
            readings[to_paste("--weights", last.name)] = "start from these weights"
    readings["--target COLUMN"] = "predict another column; for a number, add --regression"
    words = f"Which column is the label? It may be the last, {last.name}, but {objection}."
    return OpenPoint(words, readings)
