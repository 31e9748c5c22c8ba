"""Finding the table among a file's rows: past any title, the right way up, with its header."""

import re
from collections import Counter
from collections.abc import Sequence
from typing import NamedTuple

from worked_examples.solve.cells import CURRENCIES, is_missing, is_number, unit_of
from worked_examples.solve.fields import OpenPoint
from worked_examples.solve.forms import Form, Row
from worked_examples.solve.roles import is_label_name

ROW_NAMES = "(row names)"  # what a first column with no name of its own is called
_TYPES = """c d s t continuous discrete string time numeric nominal categorical binary real
    integer int float str bool chr dbl fct lgl i64 f64"""


class Sheet(NamedTuple):
    names: list[str]
    columns: list[Sequence[str]]
    lines: Sequence[int]  # where each row is in the file
    has_header: bool
    is_turned: bool
    notes: list[str]


def _below_titles(rows: list[Row]) -> tuple[list[Row], list[Row], int]:
    """The lines above the table, the table, and its width."""
    widths = Counter(len(cells) for _, cells in rows if len(cells) > 1)
    if not widths:
        raise ValueError("no table found: it needs two or more columns")
    width = max(widths, key=lambda width: (widths[width], width))
    start = 0
    for _, cells in rows:
        n_filled = sum(map(bool, cells))
        if n_filled > 1 and len(cells) >= width and not any(cells[width:]):
            break
        start += 1
    start %= len(rows)  # if every line looks like a title, none is
    if not rows[start].cells[-1]:  # a separator at the end of the header line
        filled = [at for _, cells in rows[start:1000] for at, cell in enumerate(cells) if cell]
        width = max(filled) + 1
    for line, cells in rows[start:]:
        if len(cells) < width or any(cells[width:]):
            raise ValueError(f"line {line} has {len(cells)} cells, but most lines have {width}")
    return rows[:start], rows[start:], width


def _has_header(columns: Sequence[Sequence[str]]) -> bool | None:
    """A name sits above numbers, or above words that repeat while it does not. None if unclear."""
    word_above_numbers, comes_again = [], []
    top, *rest = zip(*columns)
    for first, *below in zip(top, *[row for row in rest if row != top]):  # it may be pasted twice
        values = [cell for cell in below[:1000] if not is_missing(cell)]
        if not values or is_missing(first):
            continue
        [(unit, count)] = Counter(map(unit_of, values)).most_common(1)
        if unit is not None and 2 * count > len(values):
            word_above_numbers.append(unit_of(first) not in (unit, "", *CURRENCIES))
        elif len(set(values)) < 0.7 * len(values) or len(values) < 4 or first in values:
            is_repeated = first.casefold() in map(str.casefold, below)
            is_name = is_label_name(first) and any(word_above_numbers)  # y, above y and n
            comes_again.append(is_repeated and not is_name)
    is_all_again = bool(comes_again) and all(comes_again)
    if not word_above_numbers:
        if not any(comes_again):
            return True
        return False if 2 * sum(comes_again) > len(comes_again) else None
    if all(word_above_numbers):
        return None if len(word_above_numbers) == 1 and is_all_again else True
    is_numbered = len(columns) > 2 and all(c[0] == str(at) for at, c in enumerate(columns))
    if any(word_above_numbers) or is_numbered or (comes_again and not any(comes_again)):
        return None
    return False


def _looks_sideways(grid: Sequence[Sequence[str]]) -> bool:
    """Whether one line holds the labels of several points, as books print them."""
    if len(grid[0]) < 4 or len(grid) > 60:
        return False
    firsts = [cells[0] for cells in grid]
    is_named = len(set(firsts)) == len(firsts) and not any(map(is_number, firsts))

    def is_of_classes(cells: Sequence[str]) -> bool:
        return 2 <= len(set(cells)) <= max(2, len(cells) // 2)

    if is_named and any(is_label_name(c[0]) and is_of_classes(c[1:]) for c in grid[1:]):
        return True
    last_column = [cells[-1] for cells in grid[1 if is_named else 0 :]]
    is_wide = len(grid[0]) > len(grid) + 1 and not is_label_name(grid[0][-1])
    has_no_classes = len(set(last_column)) == len(last_column)
    return is_wide and has_no_classes and is_of_classes(grid[-1][1:])


def _header_from_titles(form: Form, title: Row, columns: list[Sequence[str]]) -> list[str] | None:
    """The line above a table with no header may be one, with a cell too few or a # too many."""
    cells = title.cells
    if any(map(is_number, cells)):
        return None
    if cells[0] == "#" and len(cells) == len(columns) + 1:
        return cells[1:]
    if len(cells) != len(columns) - 1 or len(cells) < 2 or cells[0].startswith(("#", "%")):
        return None
    is_from_a_frame = form.is_quoted or form.name in ("space", "aligned")  # R's, or pandas'
    all_differ = len(set(columns[0])) == len(columns[0])
    if all_differ and (is_from_a_frame or not is_number(columns[0][0])):
        return ["", *cells]
    raise ValueError(
        f"line {title.line} has one name fewer than there are columns. Add the missing name: at the"
        " start if the first column holds row names, and otherwise where it belongs"
    )


def _refuse_what_is_no_row(columns: Sequence[Sequence[str]], lines: Sequence[int]) -> None:
    names = [cells[0].casefold() for cells in columns]
    for at in range(1, len(lines)):
        if all(cells[at].casefold() == name for cells, name in zip(columns, names)):
            raise ValueError(f"line {lines[at]} (row {at}) repeats the header: keep only the first")
    codes = [(cells[1], cells[2:]) for cells in columns if len(cells) > 2 and cells[1]]
    if codes and all(
        code.strip("<>").lower() in _TYPES.split() and code not in rest for code, rest in codes
    ):
        raise ValueError(f"line {lines[1]} holds the columns' types, not a row: remove such lines")
    measured = [cells for cells in columns if len(cells) > 3 and all(map(is_number, cells[2:200]))]
    are_words = all(unit_of(cells[1]) is None and not is_missing(cells[1]) for cells in measured)
    if measured and are_words and not any(cells[1] in cells[2:] for cells in columns):
        words = f"lines {lines[0]} and {lines[1]} both look like headers"
        raise ValueError(f"{words}: keep one line of names or, if it is a row, give it numbers")


def _refuse_totals(columns: Sequence[Sequence[str]], last_line: int) -> None:
    """The word may stand under any column, if the cells before it are empty."""
    *above, last = next((cells for cells in columns if cells[-1]), [""])
    if re.fullmatch(r"(?i)(grand )?totals?:?|sum:?|\u03a3|\u2211", last) and last not in above:
        raise ValueError(f"line {last_line} sums up the others, and is no row: remove it")


def find_sheet(
    form: Form, header: bool | None, sideways: bool | None, open_points: list[OpenPoint]
) -> Sheet:
    titles, rows, width = _below_titles(form.rows)
    is_header_sure = header is True
    if len(rows) < 2 and header is None:
        raise ValueError("the table has only one row")
    grid, lines = [cells[:width] for _, cells in rows], [line for line, _ in rows]
    if sideways is None and form.name != "ARFF" and _looks_sideways(grid):
        readings = {"--sideways": "each column is a point", "--upright": "each line is a point"}
        open_points.append(
            OpenPoint("The points seem to be columns, as books print them.", readings)
        )
        sideways = True
    columns: list[Sequence[str]] = [*grid] if sideways else [*zip(*grid)]
    columns = [cells for cells in columns if any(cells)]
    if sideways:
        lines = lines[:1] * width
    elif header is None and form.name in ("Markdown", "ARFF"):
        header = True

    if header is None:
        header = _has_header(columns)
    given = _header_from_titles(form, titles[-1], columns) if titles and not header else None
    if given:
        titles, lines, header = titles[:-1], [titles[-1].line, *lines], True
        columns = [[name, *cells] for name, cells in zip(given, columns)]
    if header is None:
        first_row = ", ".join(cells[0] for cells in columns)[:80]
        readings = {"--header yes": "it holds names", "--header no": "it is a row like the others"}
        open_points.append(
            OpenPoint(f"The first row ({first_row}) may be names or data.", readings)
        )
        # Read on without that row, and name the columns by place, which suits either answer.
        columns, lines, titles = [cells[1:] for cells in columns], lines[1:], []
    for line, cells in [] if header else titles:
        is_remark = cells[0].startswith(("#", "%")) or not any(map(is_number, cells[:2]))
        if sum(map(bool, cells)) > 1 and not (is_remark and form.name == "space"):
            raise ValueError(f"line {line} has {len(cells)} cells, but most lines have {width}")

    if form.name != "ARFF" and lines:
        _refuse_totals(columns, lines[-1])
    if header and form.name != "ARFF":
        _refuse_what_is_no_row(columns, lines)
    names = [f"c{number}" for number in range(1, len(columns) + 1)]
    if header:
        names[0] = ROW_NAMES if len(set(columns[0])) == len(columns[0]) else names[0]
        names = [" ".join(cells[0].split()) or name for cells, name in zip(columns, names)]
        columns, lines = [cells[1:] for cells in columns], lines[1:]
    if is_header_sure:  # then a name that repeats gives way to its column's place
        names = [name if names.count(name) == 1 else f"c{n}" for n, name in enumerate(names, 1)]
    for name, count in Counter(names).items():
        if count > 1:
            raise ValueError(f"two columns are named {name}")
    if not lines:
        raise ValueError("the table has a header, but no rows")
    notes = [f"Line {line} is above the table, and was skipped." for line, _ in titles]
    return Sheet(names, columns, lines, bool(header), bool(sideways), notes)
