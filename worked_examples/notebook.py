"""The walkthrough as a Python function, for Jupyter, Colab or a script."""

import os
from collections.abc import Sequence
from dataclasses import replace
from typing import Any

from adaboost_support import checks
from adaboost_support.rows import Schema, as_list, check_training_rows, rows_like
from stump import Rows, Table, column_name
from worked_examples.kit.settings import ABOUT, DEFAULTS
from worked_examples.kit.show.blocks import Block, Heading, Option, Text, expanded, parts_of, phrase
from worked_examples.kit.show.output import as_page, check_page_name, save
from worked_examples.kit.show.page import to_fragment
from worked_examples.kit.show.text import render
from worked_examples.solve.fields import Field
from worked_examples.solve.reader import Dataset
from worked_examples.solve.solution import solution

_KINDS = {None: "number", "number": "number", "boolean": "boolean"}


class Walkthrough:
    """Shows with its pictures in a notebook, and prints as text."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks

    def round(self, number: int) -> "Walkthrough":
        """One round alone, counting from 1."""
        blocks = self.blocks
        if Heading("Round 1") not in blocks:  # a large table's rounds are only pictures
            blocks = list(expanded(blocks))
        starts = [at for at, b in enumerate(blocks) if isinstance(b, Heading) and b.level < 3]
        for start, end in zip(starts, [*starts[1:], len(blocks)]):
            if blocks[start] == Heading(f"Round {number}"):
                return Walkthrough([Heading(f"Round {number}", 1), *blocks[start + 1 : end]])
        raise ValueError(f"this walkthrough has no round {number} of its own to show")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the illustrated page. It replaces only a file that this project wrote."""
        check_page_name(os.fspath(path))
        save({os.fspath(path): as_page(self.blocks)})

    def _repr_html_(self) -> str:
        return to_fragment(self.blocks)

    def __repr__(self) -> str:
        return render(self.blocks).rstrip()


def walkthrough(
    X: Any, y: Any, rounds: int | None = None, *, columns: Any = None, **choices: Any
) -> Walkthrough:
    """AdaBoost on X and y, step by step. The keywords are `solve`'s options: docs/pages.md.

    >>> "1/2 ln(2) = 0.3466" in str(walkthrough([[1], [2], [3]], ["a", "b", "a"]).round(1))
    True
    """
    known = [*ABOUT, "test", "columns"]
    for name in choices:
        if name not in known:
            raise TypeError(f"walkthrough has no keyword {name}; it has {', '.join(known)}")
    try:
        blocks = _solve(X, y, columns, {**choices, "rounds": rounds})
    except ValueError as problem:
        raise ValueError(_with_keywords(problem.args[0])) from None
    return Walkthrough(
        [Text(_with_keywords(block.text)) if type(block) is Text else block for block in blocks]
    )


def _with_keywords(text: str) -> str:
    return phrase(*[part.keyword if isinstance(part, Option) else part for part in parts_of(text)])


def _solve(X: Any, y: Any, columns: Any, choices: dict[str, Any]) -> list[Block]:
    points, test = choices.pop("point", []), choices.pop("test", None)
    settings = replace(DEFAULTS.updated(choices), offered=list(ABOUT))
    _check_indexes(X, y, choices.get("weights"))
    table, schema = check_training_rows(X)
    names = [column_name(table, at) for at in range(len(schema.kinds))]
    if columns is not None:
        names = [str(name) for name in as_list(columns, "columns")]
        if len(set(names)) != len(schema.kinds):
            raise ValueError(f"columns needs {len(schema.kinds)} different names")
    labels = checks.check_labels(y, len(table))
    if not settings.regression and not settings.classes:
        checks.check_classes(labels)
    data = Dataset(
        X=Table(table, names),
        y=labels,
        fields=[Field(name, _KINDS.get(kind, "text")) for name, kind in zip(names, schema.kinds)],
        target=Field(
            str(getattr(y, "name", None) or [*getattr(y, "columns", ()), "y"][0]),
            "text" if isinstance(labels[0], str) else "number",
        ),
    )
    index = [str(name) for name in X.index] if hasattr(X, "iloc") else []
    data.row_names = index if len(set(index)) == len(index) else []
    for at, order in schema.orders.items():
        places = ", ".join(f"{word} = {place}" for place, word in enumerate(order))
        data.notes.append(
            f"In {names[at]}, each value is read as its place in the order: {places}."
        )
    data.points = _read_points(points, data, schema)
    if test is not None:
        _check_indexes(*test)
        rows = _rows_by_name(test[0], data, schema)
        data.test = rows, checks.check_labels(test[1], len(rows))
    return solution("The table", data, settings)


def _check_indexes(X: Any, *columns: Any) -> None:
    for column in columns:
        if hasattr(X, "iloc") and hasattr(column, "iloc") and not X.index.equals(column.index):
            raise ValueError(
                "the frame and a column that goes with it have different indexes, so pairing them"
                " by place may give a row another's label. To pair them by index, pass"
                " y.loc[X.index]; to pair them by place, pass y.to_numpy()"
            )


def _several(given: Any) -> list[Any]:
    """One text or one point, or a list of them."""
    items = [given] if isinstance(given, str) else as_list(given, "a point")
    is_one_point = items and not all(
        isinstance(item, str) or hasattr(item, "__len__") for item in items
    )
    return [items] if is_one_point else items


def _rows_by_name(given: Any, data: Dataset, schema: Schema) -> Table:
    """A frame's columns are matched by name: as in X, or as `columns` gives them."""
    own = {str(name): name for name in getattr(given, "columns", ())}
    known = [names for names in (schema.columns, data.X.columns) if set(names) == set(own)]
    if own and known and not isinstance(given, Table):
        given = given[[own[name] for name in known[0]]]
    is_named = schema.columns or data.X.columns[0] != column_name([], 0)
    expected = known[0] if known else data.X.columns if is_named else []
    return rows_like(given, schema._replace(columns=expected))


def _read_points(given: Any, data: Dataset, schema: Schema) -> Rows:
    if hasattr(given, "iloc") and given.ndim == 1 and isinstance(given.index[0], str):
        given = given.to_frame().T  # one row of a pandas frame
    if hasattr(given, "columns"):
        return _rows_by_name(given, data, schema)
    points = _several(given)
    is_all_text = all(isinstance(point, str) and "," not in point for point in points)
    if is_all_text and len(points) == len(data.fields) > 1:
        points = [points]
    points = [data.read_point(point) if isinstance(point, str) else point for point in points]
    return rows_like(points, schema) if points else []
