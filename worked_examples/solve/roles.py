"""Which column is the label, which holds starting weights, and which only name the rows."""

import re
from collections.abc import Sequence
from functools import cached_property
from statistics import median
from typing import Any

from worked_examples.solve import names
from worked_examples.solve.fields import Field
from worked_examples.solve.open_points import OpenPoint, to_paste

MOST_NUMERIC_CLASSES = 10  # with more distinct numbers, the user has to say what they are


class Series:
    """A column that has been read."""

    def __init__(self, field: Field, values: Sequence[Any], has_name: bool) -> None:
        self.field, self.values, self.name = field, values, field.name
        self.title = field.name if has_name else ""  # c1, c2 and so on say nothing

    @cached_property
    def distinct(self) -> set[Any]:
        return set(self.values) - {None}

    @property
    def is_whole_numbers(self) -> bool:
        is_plain = self.field.kind == "number" and not self.field.unit
        return is_plain and not any(value % 1 for value in self.distinct)

    @property
    def counts_up(self) -> bool:
        """Whether it holds 1 to n, or another such run, in any order."""
        n = len(self.values)
        is_each_once = self.is_whole_numbers and len(self.distinct) == n
        return is_each_once and max(self.distinct) - min(self.distinct) == n - 1

    @property
    def hardly_repeats(self) -> bool:
        return len(self.distinct) >= max(0.9 * len(self.values), 3)

    @property
    def could_be_classes(self) -> bool:
        return (
            2 <= len(self.distinct) <= max(2, min(len(self.values) // 2, 30))
            and not self.is_measured
        )

    @property
    def is_measured(self) -> bool:
        if self.field.kind not in ("number", "date") or len(self.distinct) <= 2:
            return False
        most = min(MOST_NUMERIC_CLASSES, max(5, 0.7 * len(self.values)))
        return len(self.distinct) > most or any(v % 1 for v in self.distinct)

    @property
    def sums_to_one(self) -> bool:
        is_filled = self.field.kind == "number" and None not in self.values
        return (
            is_filled
            and min(self.values) >= 0
            and 0 < max(self.values) < 1
            and abs(sum(self.values) - 1) < 0.03
        )


def holds_weights(column: Series) -> bool:
    if column.field.kind == "number" and names.is_weight_name(column.title, surely=True):
        return True
    return names.is_weight_name(column.title, surely=False) and column.sums_to_one


def names_the_rows(column: Series, is_first: bool) -> bool | None:
    """None if the file leaves it open."""
    n, title = len(column.values), column.title
    is_text = column.field.kind == "text"
    if not column.hardly_repeats:
        return None if is_text and len(column.distinct) > max(n / 2, 20) else False
    if names.is_identifier_name(title) and (is_text or column.is_whole_numbers):
        return True
    if is_text:
        return n > 5 or (is_first and n > 4) or names.is_thing_name(title)
    if not column.is_whole_numbers:
        return False
    rises = None not in column.values and list(column.values) == sorted(column.values)
    if names.is_thing_name(title):
        return True if column.counts_up else None if is_first and rises else False
    if names.is_feature_name(title):
        return False
    if column.counts_up and n > 3 and (is_first or n > 20) and (rises or n > 20):
        return True if is_first and n > 30 and not title else None
    is_long_codes = is_first and not title and median(column.distinct) >= 10_000
    return None if is_long_codes or (is_first and not title and rises and n > 30) else False


def row_number_question(column: Series) -> OpenPoint:
    first = ", ".join(str(value) for value in column.values[:3])
    return OpenPoint(
        f"Column {column.name} ({first}, ...) may only number or name the rows.",
        {
            to_paste("--ignore", column.name): "it does, so leave it out",
            to_paste("--feature", column.name): "it is a real feature",
        },
    )


def _stem(name: str) -> str:
    """What bill2 and bill3 have in common."""
    numbered = re.fullmatch(r"(.+?)\d+", name)
    return numbered[1] if numbered else ""


def _may_hold_weights(column: Series) -> bool:
    is_named = names.is_weight_name(column.title, surely=False)
    return column.sums_to_one or (is_named and column.field.kind == "number")


def _against_the_last(columns: Sequence[Series]) -> str:
    """What in the file speaks against the last column being the label, if anything."""
    first, *_, last = columns
    n, others = len(last.values), [column for column in columns[:-1] if column.could_be_classes]
    if _may_hold_weights(last):
        return "may hold weights"
    if names.is_label_name(last.title):
        return ""
    is_names = last.field.kind in ("text", "date") and len(last.distinct) > max(0.7 * n, 3)
    if (is_names or last.counts_up) and others:
        return "differs in almost every row"
    if last.values.count(None) > max(1, n / 4) and others:
        return "is often empty"
    if names.is_outcome_name(last.title):
        return ""
    titles = [column.title.casefold() for column in columns]
    for column in others:
        is_coordinate = column.title.casefold() == "y" and "x" in titles[:-1]
        if names.is_label_name(column.title) and not is_coordinate:
            return f"may be a feature, as another column is called {column.name}"
    if first not in others or len(columns) < 3:
        return ""
    alike = [column for column in columns[1:-1] if column.distinct == last.distinct]
    is_one_of_many = len(alike) == len(columns) - 2 and first.distinct != last.distinct
    is_in_series = _stem(last.title) and _stem(last.title) == _stem(columns[-2].title) != _stem(
        first.title
    )
    if is_in_series or (
        is_one_of_many and (not last.title or None in last.values or len(alike) > 9)
    ):
        return "looks like the features before it"
    is_odd_one_out = all(column.field.kind != first.field.kind for column in columns[1:])
    is_own_pair = len(first.distinct) == 2 and all(
        c.distinct != first.distinct for c in columns[1:]
    )
    is_featurelike = len(last.distinct) > 2 or (bool(alike) and len(columns) > 7)
    if not last.title and is_featurelike and (is_own_pair or is_odd_one_out):
        return f"has no name, and {first.name} looks as much like a label"
    return ""


def label_question(columns: Sequence[Series], is_chosen: bool, task: str) -> OpenPoint | None:
    """The last of these is the label so far. `task` is classes or regression, if the user said."""
    last = columns[-1]
    is_open = last.is_measured and not task
    objection = "" if is_chosen or task or len(columns) < 2 else _against_the_last(columns)
    if not objection and not is_open:
        return None
    readings = {}
    if objection and _may_hold_weights(last):
        readings[to_paste("--weights", last.name)] = "start from these weights"
    rivals = [
        column for column in reversed(columns[:-1]) if column.could_be_classes and not is_chosen
    ]
    rivals.sort(
        key=lambda column: (not names.is_label_name(column.title), column is not columns[0])
    )
    for column in rivals[:3]:
        readings[to_paste("--target", column.name)] = f"predict its {len(column.distinct)} classes"
    if is_open:
        readings["--regression"] = f"predict {last.name} as a number"
        readings["--classes"] = f"predict {last.name}, with each number a class"
    else:
        readings[to_paste("--target", last.name)] = "predict it all the same"
    if not is_chosen and len(columns) > len(rivals[:3]) + 1:
        readings["--target COLUMN"] = "predict another column; for a number, add --regression"
    objection = objection or f"holds {len(last.distinct)} different numbers"
    which = "The label" if is_chosen else "The last column would be the label, but"
    return OpenPoint(f"{which} {last.name} {objection}.", readings)
