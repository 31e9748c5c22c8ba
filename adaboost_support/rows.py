"""X, as a list, an array or a frame, made into plain rows. Rows and columns count from 0."""

import math
import re
import sys
from collections.abc import Iterable, Mapping, Sequence, Set
from itertools import chain
from numbers import Integral, Number
from typing import Any, NamedTuple

from stump import Rows, Table


class Category(str):
    """Text that is meant as a category although it spells a number, such as a postcode."""


KINDS = {int: "number", float: "number", str: "text", Category: "text", bool: "boolean"}
_WORDS = "text", "category"
_GAPS = {"", "?", "na", "n/a", "nan", "none", "null"}
_DRESSED_NUMBER = re.compile(
    r"[-+$\u20ac\u00a3\u00a5\u20b9\s]{0,4}\d[\d,.\s]{0,30}[%$\u20ac\u00a3]?"
)


class Schema(NamedTuple):
    columns: list[str]  # empty unless X had names
    kinds: list[str | None]  # None for a column with no values; "category" for numbers in no order
    orders: Mapping[int, Sequence[Any]] = {}  # an ordered categorical's words, by column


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
        is_one_row = fitted and len(fitted.kinds) == len(rows)
        advice = "for one row, write [row]" if is_one_row else "for one column, write [[1], [2]]"
        rows = [as_list(row, f"row {at} of X ({advice})") for at, row in enumerate(rows)]
    if not rows or not rows[0]:
        raise ValueError("X has no columns" if rows else "X has no rows")
    width = len(rows[0])
    if len(set(map(len, rows))) > 1:
        ragged = next(at for at, row in enumerate(rows) if len(row) != width)
        raise ValueError(f"row {ragged} has {len(rows[ragged])} columns, but row 0 has {width}")
    if fitted and width != len(fitted.kinds):
        raise ValueError(f"X has {width} columns, but the model was fitted on {len(fitted.kinds)}")

    columns, kinds = list(columns_of(rows)), []
    is_rewritten, declared = False, _declared_categories(X)
    orders = fitted.orders if fitted else _declared_orders(X)
    for at, order in orders.items():
        columns[at], is_rewritten = _places(columns[at], order, names[at] if names else at), True
    for at, cells in enumerate(columns):
        if fitted and fitted.kinds[at] == "number" and _are_finite_numbers(cells):
            kinds.append(fitted.kinds[at])
            continue
        columns[at], kind = _check_column(cells, names[at] if names else at)
        if kind == "number" and (fitted.kinds[at] == "category" if fitted else declared.get(at)):
            names_of = {x: Category(str(x).removesuffix(".0")) for x in set(columns[at]) - {None}}
            columns[at], kind = [names_of.get(cell) for cell in columns[at]], "category"
        kinds.append(kind)
        is_rewritten = is_rewritten or columns[at] is not cells
    table = CheckedTable(zip(*columns) if is_rewritten else rows, names)
    table.by_column = columns
    return table, Schema(names, kinds, orders)


def _declared_categories(X: Any) -> dict[int, bool]:
    """A frame's categorical columns, and whether each is in no order."""
    dtypes = enumerate(getattr(X, "dtypes", ()))
    own = {at: kind for at, kind in dtypes if str(kind).lower().startswith(("categor", "enum"))}
    return {at: not getattr(kind, "ordered", False) for at, kind in own.items()}


def _declared_orders(X: Any) -> dict[int, Sequence[Any]]:
    """The ordered categoricals, except those of rising numbers, which keep their order anyway."""
    orders: dict[int, Sequence[Any]] = {}
    for at, kind in enumerate(getattr(X, "dtypes", ())):
        values = list(kind.categories) if getattr(kind, "ordered", False) else []
        if not _are_finite_numbers(values) or values != sorted(values):
            orders[at] = values
    return orders


def _places(cells: Sequence[Any], order: Sequence[Any], name: object) -> list[int | None]:
    place_of: dict[Any, int | None] = {None: None} | {value: at for at, value in enumerate(order)}
    try:
        return [place_of[plain(cell)] for cell in cells]
    except KeyError as unknown:
        raise ValueError(f"column {name}: {unknown} is not one of {list(order)}") from None


def _are_finite_numbers(cells: Sequence[Any]) -> bool:
    try:
        total = sum(cells)
        return type(total) in (int, float) and math.isfinite(total)
    except (TypeError, OverflowError):
        return False


def _check_column(cells: Sequence[Any], name: object) -> tuple[Sequence[Any], str | None]:
    types = set(map(type, cells))
    if types - {type(None)} in ({str}, {Category}, {bool}):
        return cells, "boolean" if bool in types else "text"
    if types <= {int, float} and _are_finite_numbers(cells):
        return cells, "number"  # the usual columns need no look at each cell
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
    declared = _declared_categories(X)
    for at, cells in enumerate(table.by_column):
        strays = _strays(cells) if schema.kinds[at] == "text" and at not in declared else None
        if strays is not None:
            besides = ", ".join(f"{cell!r} in row {cells.index(cell)}" for cell in strays[:5])
            raise ValueError(
                f"column {schema.columns[at] if schema.columns else at} holds numbers as text"
                f"{besides and f', with {besides}'}, so each would be a category of its own."
                " Convert them with float(cell), after removing any comma, currency or %. Give None"
                " for a gap, and leave out any header row. To keep them as categories, use"
                " adaboost_support.Category(cell), or a categorical dtype in a frame"
            )
    return table, schema


def _strays(cells: Sequence[Any]) -> list[str] | None:
    """If this is a column of numbers at heart, the cells that are not numbers."""
    numbers, strays = set[object](), []
    for cell in dict.fromkeys(cells):
        if isinstance(cell, Category):
            return None
        try:
            if cell is not None and cell.strip().lower() not in _GAPS:
                numbers.add(float(cell))
        except ValueError:
            strays.append(cell)
    numbers |= {cell for cell in strays if _DRESSED_NUMBER.fullmatch(cell)}
    # A few numbers among words are categories, as in 2, 3, 4, more. Row 0 may be a header.
    words = {cell for cell in strays if not re.fullmatch(r"\W*[\d,. ]*%?", cell)} - numbers
    words -= {cells[0]} if cells.count(cells[0]) == 1 else set()
    return strays if len(numbers) > 2 * len(words) + 2 else None


def check_new_rows(model: Any, X: Any) -> CheckedTable:
    if not hasattr(model, "schema_"):
        raise ValueError("this model is not fitted yet: call fit first")
    return rows_like(X, model.schema_)


def rows_like(X: Any, fitted: Schema) -> CheckedTable:
    """X as a table of plain values, if it is like the one that a model was fitted on."""
    table, (names, kinds, _) = check_rows(X, fitted)
    if names and fitted.columns and names != fitted.columns:
        raise ValueError(f"X has the columns {names}, but the model was fitted on {fitted.columns}")
    for at, (kind, before) in enumerate(zip(kinds, fitted.kinds)):
        if kind and before and (kind in _WORDS) != (before in _WORDS):
            name = fitted.columns[at] if fitted.columns else at
            raise ValueError(f"column {name} holds {kind} values, but held {before} values in fit")
    return table
