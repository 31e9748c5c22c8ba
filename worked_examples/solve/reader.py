"""A file as features and labels: as its author plainly meant it, or else not at all."""

import math
import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import Any

from adaboost_support.rows import Category
from stump import Label, Rows, Table
from worked_examples.kit.show.output import progress
from worked_examples.kit.typed import find_column, read_number, read_point, split_list
from worked_examples.solve.cells import decimal_mark, read_quantity, unit_of
from worked_examples.solve.fields import (
    AS_IT_IS,
    Field,
    FileOptions,
    OpenPoint,
    OpenQuestions,
    find_field,
    text_field,
    to_paste,
)
from worked_examples.solve.forms import Form, read_form
from worked_examples.solve.roles import (
    Series,
    is_weight_name,
    label_question,
    names_the_rows,
    row_names_question,
    shares_question,
)
from worked_examples.solve.sheet import Sheet, find_sheet


@dataclass
class Dataset:
    X: Table
    y: list[Label]  # None where a row has no label
    fields: list[Field]
    target: Field
    row_names: Sequence[str] = ()
    is_target_by_place: bool = False
    weights: Sequence[float] = ()
    left_out: dict[str, str] = field(default_factory=dict)  # each other column's role
    form: str = ""  # a sentence on the kind of file
    notes: list[str] = field(default_factory=list)  # on what was changed or left out
    sheet: Sheet | None = None
    test: tuple[Table, list[Label]] | None = None
    points: Rows = ()  # new ones, to classify

    def read_value(self, column: int, text: str) -> Any:
        """A value as typed: with a slash or the other decimal mark, if need be."""
        own, text = self.fields[column], text.strip("'\"")
        is_bare = own.kind in ("number", "date") and unit_of(text) == ""
        if is_bare and not own.options.is_missing(text):
            return self._bare_number(column, text)
        try:
            value = own.read(text)
        except ValueError as problem:
            raise ValueError(f"column {own.name}: {problem}") from None
        if own.categories and value not in (None, *own.categories.values()):
            known = ", ".join(sorted(set(own.categories.values()))[:20])
            raise ValueError(
                f"column {own.name} has no {text!r}; give one of {known}, or ? for none"
            )
        return value

    def _bare_number(self, column: int, text: str) -> float:
        """It counts as the walkthrough's figures do: in the column's unit, or in days."""
        own = self.fields[column]
        quantity = read_quantity(text, own.options.decimal or ".")
        value = quantity.number if quantity else float(read_number(text))
        if math.isinf(value):
            raise ValueError(f"column {own.name}: {text!r} is too large")
        if own.is_scaled:
            largest = max(abs(row[column] or 0) for row in self.X)
            may_be_a_share = own.unit == "%" and 0 < abs(value) < 1 < largest
            if may_be_a_share or abs(value) > 20 * largest:
                advice = f"so write {text} with its {own.unit} too"
                raise ValueError(f"column {own.name} counts in {own.unit}, {advice}")
        return value

    def read_point(self, text: str) -> list[Any]:
        return read_point(text, self.X.columns, self.read_value)


@contextmanager
def _naming(path: str) -> Iterator[None]:
    try:
        yield
    except OpenQuestions:
        raise
    except ValueError as problem:
        raise ValueError(f"{path}: {problem}") from None


def _named(sheet: Sheet, wanted: Sequence[str]) -> list[str]:
    """The sheet's own spelling of each name. c1, c2 and so on also name a column by its place."""
    found = []
    for name in chain(*[[text] if text in sheet.names else split_list(text) for text in wanted]):
        places = [f"c{number}" for number in range(1, len(sheet.names) + 1)]
        is_place = name in places and name.casefold() not in map(str.casefold, sheet.names)
        found.append(sheet.names[find_column(places if is_place else sheet.names, name)])
    return found


def _read_columns(
    form: Form, sheet: Sheet, options: FileOptions, open_points: list[OpenPoint]
) -> list[Series]:
    cells_of = {n: cells for n, cells in zip(sheet.names, sheet.columns) if n not in options.ignore}
    if not options.decimal:
        cells = chain(*[cells_of[name] for name in cells_of if name not in options.text])
        mark, unclear = decimal_mark(cells, form.name in ("comma", "ARFF"))
        options = options._replace(decimal=mark)
        if unclear:
            readings = {"--decimal .": "decimals follow a point", "--decimal ,": "or a comma"}
            open_points.append(OpenPoint(f"{unclear!r} may hold decimals or thousands.", readings))
    columns = []
    for name, own in progress(cells_of.items(), len(cells_of), "reading column"):
        own_points: list[OpenPoint] = []
        if name in form.declared:
            found = _declared_field(name, form.declared[name], own, sheet, options)
        elif name in options.text:
            found = text_field(name, own, options, own_points)
        else:
            found = find_field(name, own, sheet.lines, options, own_points)
        columns.append(Series(found, found.read_all(own, sheet.lines), sheet.has_header))
        columns[-1].open_points = own_points
    return columns


def _declared_field(
    name: str, values: Sequence[str], cells: Sequence[str], sheet: Sheet, options: FileOptions
) -> Field:
    allowed = {*values, "?", *options.missing}
    for line, text in zip(sheet.lines, cells):
        if text not in allowed:
            raise ValueError(f"line {line}: {name} does not declare {text!r}")
    found = Field(name, "text", options._replace(keep_case=True, value=values))
    found.categories = {found.key(text): Category(text) for text in values}
    return found


def read_dataset(path: str, options: FileOptions = AS_IT_IS) -> Dataset:
    open_points: list[OpenPoint] = []
    with _naming(path):
        form = read_form(path, options.encoding)
        sheet = find_sheet(form, options.header, options.sideways, open_points)
        target = _named(sheet, [options.target] if options.target else [])
        wanted = _named(sheet, [options.weights] if options.weights else [])
        like_weights = [*wanted, *filter(is_weight_name, sheet.names)]
        options = options._replace(
            ignore=[name for name in _named(sheet, options.ignore) if name not in target],
            text=_named(sheet, options.text),
            numbers=_named(sheet, options.numbers) + like_weights,
        )
        columns = _read_columns(form, sheet, options, open_points)
        left_out = dict.fromkeys(options.ignore, "ignored")
        kept = [*target, *_named(sheet, options.feature), *options.text]

        row_names: Sequence[str] = ()
        weights = _weights_column(columns, wanted, kept)
        if weights:
            columns.remove(weights)
            left_out[weights.name] = "starting weights"
        for column in [each for each in columns if each.holds_shares and each.name not in kept]:
            open_points.append(shares_question(column, not target and column is columns[-1]))
            columns.remove(column)
        columns.sort(key=lambda column: column.name in target)  # the label goes last
        about_label = label_question(columns, bool(target), options.task) if columns else None
        for column in columns[:] if about_label and not target else columns[:-1]:
            is_first = column.name == sheet.names[0]
            is_free = column.name not in kept and len(columns) > 2
            is_names = is_free and names_the_rows(column, is_first)
            if is_names is None:
                column.open_points.insert(0, row_names_question(column))
            elif is_names and column is not columns[-1]:
                columns.remove(column)
                left_out[column.name] = "only names the rows"
                row_names = row_names or _as_row_names(
                    sheet.columns[sheet.names.index(column.name)]
                )
        if len(columns) < 2 and open_points:
            raise OpenQuestions(path, open_points)
        if len(columns) < 2:
            raise ValueError("a label column and at least one other column are needed")
        about_label = label_question(columns, bool(target), options.task)
        open_points += [about_label] if about_label else []
        for column in columns:
            is_needed = column.name in target or len(columns) == 2
            for point in column.open_points:
                if is_needed:
                    point.readings.pop(to_paste("--ignore", column.name), None)
                if not point.readings:
                    raise ValueError(point.cause.replace(", or:", ""))
                open_points.append(point)
        if open_points:
            raise OpenQuestions(path, open_points)
    *features, label = columns
    notes = [column.field.note for column in columns if column.field.note]
    return Dataset(
        X=Table(zip(*[column.values for column in features]), [c.name for c in features]),
        y=list(label.values),
        fields=[column.field for column in features],
        target=label.field,
        row_names=row_names,
        is_target_by_place=not target,
        weights=weights.values if weights else (),
        left_out=left_out,
        form=_form_in_words(form, sheet),
        notes=_changes(sheet, label.field.options) + notes,
        sheet=sheet,
    )


def _as_row_names(cells: Sequence[str]) -> Sequence[str]:
    """Only if they tell the rows apart, and are short enough to list and to type in an option."""
    are_handy = all(re.fullmatch(r"[\w.#-]{1,12}", cell) for cell in cells)
    return cells if are_handy and len(set(cells)) == len(cells) else ()


def _weights_column(columns: Sequence[Series], wanted: list[str], kept: list[str]) -> Series | None:
    found = [column for column in columns if column.name in wanted]
    found = found or [
        column for column in columns if column.name not in kept and column.holds_weights
    ]
    for column in found:
        is_filled = column.field.kind == "number" and None not in column.values
        if not is_filled or min(column.values) < 0 or not any(column.values):
            raise ValueError(
                f"as weights, column {column.name} needs a number from 0 up in every row"
            )
    return found[0] if found else None


def _form_in_words(form: Form, sheet: Sheet) -> str:
    kinds = {"Markdown": "a Markdown table", "ARFF": "ARFF", "aligned": "aligned text"}
    header = "a header" if sheet.has_header else "no header, so the columns are c1, c2 and so on"
    return f" It is {kinds.get(form.name, f'{form.name}-separated')}, with {header}."


def _changes(sheet: Sheet, options: FileOptions) -> list[str]:
    notes = []
    if sheet.is_turned:
        notes.append("The table is turned, so that each point is a row.")
    if options.decimal == ",":
        notes.append("Decimals follow a comma.")
    return notes + sheet.notes


def read_like(path: str, like: Dataset, options: FileOptions) -> tuple[Table, list[Label]]:
    """A second file with the same columns, read as the first one was."""
    assert like.sheet
    open_points: list[OpenPoint] = []
    with _naming(path):
        form = read_form(path, options.encoding)
        starts = {cell.casefold() for row in form.rows[:5] for cell in row.cells}
        has_names = like.sheet.has_header and like.fields[0].name.casefold() in starts
        is_unknown = like.sheet.has_header and not has_names
        header = None if is_unknown else has_names
        sheet = find_sheet(form, header, like.sheet.is_turned, open_points)
        if open_points:
            sheet = find_sheet(form, False, like.sheet.is_turned, [])
        names = sheet.names if sheet.has_header else like.sheet.names
        if len(names) != len(sheet.names):
            raise ValueError(f"it has {len(sheet.names)} columns, and needs {len(names)}")
        *columns, y = (
            own.read_all(sheet.columns[find_column(names, own.name)], sheet.lines)
            for own in (*like.fields, like.target)
        )
    return Table(zip(*columns), like.X.columns), y
