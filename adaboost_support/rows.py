"""X, as a list, an array or a frame, made into plain rows. Rows and columns count from 0."""

import math
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from numbers import Integral, Number
from typing import Any, NamedTuple

from stump import Rows, Table


class Category(str):
    """Text that is meant as a category although it spells a number, such as a postcode."""


KINDS = {int: "number", float: "number", str: "text", Category: "text", bool: "boolean"}
_GAPS = {"", "?", "na", "n/a", "nan", "none", "null"}


class Schema(NamedTuple):
    columns: list[str]  # empty unless X had names
    kinds: list[str | None]  # None for a column with no values


class CheckedTable(Table):
    """Plain rows that also keep their cells by column, as checking has sorted them that way."""

    by_column: Sequence[Sequence[Any]]


def columns_of(X: Rows) -> Sequence[Sequence[Any]]:
    if isinstance(X, CheckedTable):
        return X.by_column
    cells, width = list(chain.from_iterable(X)), len(X[0])
    return [cells[column::width] for column in range(width)]


def plain(value: Any) -> Any:
    """A NumPy or pandas value as its plain equivalent, and every kind of missing value as None."""
    if type(value) not in KINDS:
        if type(value).__name__ in ("NAType", "NaTType"):
            return None
        if isinstance(value, Integral):
            value = int(value)
        elif isinstance(value, Number) and not isinstance(value, complex):
            value = float(value)  # type: ignore[arg-type]
        elif getattr(value, "ndim", None) == 0:
            value = value.item()
    return None if isinstance(value, float) and math.isnan(value) else value


def as_list(values: Any, what: str) -> list[Any]:
    if hasattr(values, "toarray"):
        raise TypeError(f"{what} is a sparse matrix: call .toarray() on it first")
    if hasattr(values, "iter_rows"):  # a polars frame
        return [list(row) for row in values.iter_rows()]
    if hasattr(values, "iloc"):  # pandas: `object` keeps each column's own type
        values = values.to_numpy(dtype=object)
    if hasattr(values, "tolist"):
        values = values.tolist()
    if isinstance(values, (str, bytes, Mapping, Set)) or not isinstance(values, Iterable):
        raise TypeError(f"{what} must be a list, not {type(values).__name__}")
    return list(values)


def check_rows(X: Any, fitted: Schema | None = None) -> tuple[CheckedTable, Schema]:
    """X as a table of plain values, and what its columns hold."""
    fields = getattr(getattr(X, "dtype", None), "names", None)  # of a structured array
    names = [str(name) for name in fields or getattr(X, "columns", ())]
    rows = as_list(X, "X")
    if not set(map(type, rows)) <= {list, tuple}:
        rows = [
            as_list(row, f"row {at} of X (for one column, write [[1], [2]])")
            for at, row in enumerate(rows)
        ]
    if not rows or not rows[0]:
        raise ValueError("X has no columns" if rows else "X has no rows")
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        ragged = next(at for at, row in enumerate(rows) if len(row) != width)
        raise ValueError(f"row {ragged} has {len(rows[ragged])} columns, but row 0 has {width}")
    if fitted and width != len(fitted.kinds):
        raise ValueError(f"X has {width} columns, but the model was fitted on {len(fitted.kinds)}")

    columns, kinds = list(columns_of(rows)), []
    is_rewritten = False
    for at, cells in enumerate(columns):
        if fitted and fitted.kinds[at] == "number" and _are_finite_numbers(cells):
            kinds.append(fitted.kinds[at])
            continue
        columns[at], kind = _check_column(cells, names[at] if names else at)
        kinds.append(kind)
        is_rewritten = is_rewritten or columns[at] is not cells
    table = CheckedTable(zip(*columns) if is_rewritten else rows, names)
    table.by_column = columns
    return table, Schema(names, kinds)


def _are_finite_numbers(cells: Sequence[Any]) -> bool:
    try:
        total = sum(cells)
        return type(total) in (int, float) and math.isfinite(total)
    except (TypeError, OverflowError):
        return False


def _check_column(cells: Sequence[Any], name: object) -> tuple[Sequence[Any], str | None]:
    types = set(map(type, cells))
    if types in ({str}, {bool}) or (types <= {int, float} and _are_finite_numbers(cells)):
        return cells, KINDS[types.pop()]  # the usual column needs no look at each cell
    cells, column_kind = [plain(cell) for cell in cells], None
    for row, cell in enumerate(cells):
        if cell is None:
            continue
        kind = KINDS.get(type(cell))
        if kind is None:
            problem = "is not a number, text, a boolean or None"
        elif kind == "number" and abs(cell) > sys.float_info.max:
            problem = "is infinite or too large"
        elif column_kind not in (None, kind):
            problem = f"mixes {kind} into a {column_kind} column"
        else:
            column_kind = kind
            continue
        raise ValueError(f"row {row}, column {name}: {cell!r} {problem}")
    return cells, column_kind


def check_training_rows(X: Any) -> tuple[CheckedTable, Schema]:
    """As `check_rows`, but numbers that came as text are refused: their order would be lost."""
    table, schema = check_rows(X)
    dtypes = [str(dtype).lower() for dtype in getattr(X, "dtypes", ())]
    for at, cells in enumerate(table.by_column):
        is_declared = bool(dtypes) and dtypes[at].startswith(("categor", "enum"))
        if schema.kinds[at] == "text" and not is_declared and _spells_numbers(cells):
            raise ValueError(
                f"column {schema.columns[at] if schema.columns else at} holds numbers as text, such"
                f" as {cells[-1]!r}, so each would be a category of its own. Convert them with"
                " float(cell), and leave out any header row. To keep them as categories, use"
                " adaboost_support.Category(cell), or a categorical dtype in a frame"
            )
    return table, schema


def _spells_numbers(cells: Sequence[str | None]) -> bool:
    numbers = set()
    for row, cell in enumerate(cells):
        if isinstance(cell, Category):
            return False
        if cell is not None and cell.strip().lower() not in _GAPS:
            try:
                numbers.add(float(cell))
            except ValueError:
                if row > 0:  # row 0 may be the header that csv.reader leaves in
                    return False
    return len(numbers) > 2


def check_new_rows(model: Any, X: Any) -> CheckedTable:
    if not hasattr(model, "schema_"):
        raise ValueError("this model is not fitted yet: call fit first")
    return rows_like(X, model.schema_)


def rows_like(X: Any, fitted: Schema) -> CheckedTable:
    """X as a table of plain values, if it is like the one that a model was fitted on."""
    table, (names, kinds) = check_rows(X, fitted)
    if names and fitted.columns and names != fitted.columns:
        raise ValueError(f"X has the columns {names}, but the model was fitted on {fitted.columns}")
    for at, (kind, before) in enumerate(zip(kinds, fitted.kinds)):
        if kind and before and (kind == "text") != (before == "text"):
            name = fitted.columns[at] if fitted.columns else at
            raise ValueError(f"column {name} holds {kind} values, but held {before} values in fit")
    return table
