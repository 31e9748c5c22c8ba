"""A file as features and labels: as its author plainly meant it, or else not at all."""

import re
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from stump import Label, Rows, Table
from worked_examples.kit.show.output import progress
from worked_examples.kit.typed import find_column, read_point, split_list
from worked_examples.solve import roles
from worked_examples.solve.cells import decimal_mark, is_number, read_quantity
from worked_examples.solve.fields import Field, Spelling, find_field, text_field
from worked_examples.solve.forms import Form, read_form
from worked_examples.solve.names import is_identifier_name
from worked_examples.solve.open_points import OpenPoint, OpenQuestions
from worked_examples.solve.roles import Series
from worked_examples.solve.sheet import Sheet, find_sheet


class FileOptions(NamedTuple):
    """What the user says about the file."""

    target: str | None = None
    task: str = ""  # classes or regression
    weights: str | None = None  # a column's name; anything else is not about the file
    ignore: Sequence[str] = ()
    feature: Sequence[str] = ()
    text: Sequence[str] = ()
    missing: Sequence[str] = ()
    header: bool | None = None
    sideways: bool | None = None
    decimal: str | None = None
    dates: str | None = None
    encoding: str = "utf-8"
    keep_case: bool = False


AS_IT_IS = FileOptions()


@dataclass
class Dataset:
    X: Table
    y: list[Label]  # None where a row has no label
    fields: list[Field]
    target: Field
    weights: Sequence[float] = ()
    left_out: dict[str, str] = field(default_factory=dict)  # each other column's role
    notes: list[str] = field(default_factory=list)
    sheet: Sheet | None = None
    test: tuple[Table, list[Label]] | None = None
    points: Rows = ()  # new ones, to classify

    def read_value(self, column: int, text: str) -> Any:
        """A value as typed. The other decimal mark will do, where that is clear."""
        own, text = self.fields[column], text.strip("'\"")
        if own.kind == "number" and is_number(text) and not read_quantity(text, own.spelling.mark):
            text = text.translate(str.maketrans(".,", ",."))
        if own.kind == "date" and is_number(text):  # the count that the walkthrough prints
            own = Field(own.name, "number")
        try:
            value = own.read(text)
        except ValueError as problem:
            raise ValueError(f"column {own.name}: {problem}") from None
        if value is None:
            return None
        if own.categories and value not in own.categories.values():
            known = ", ".join(sorted(set(own.categories.values()))[:20])
            raise ValueError(
                f"column {own.name} has no {text!r}; give one of {known}, or ? for none"
            )
        if own.unit and is_number(text):
            largest = max(abs(row[column] or 0) for row in self.X)
            if own.unit in ("k", "K", "M") and abs(value) > 20 * largest:
                raise ValueError(
                    f"column {own.name} counts in {own.unit}, so write {text} in {own.unit} too"
                )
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
) -> tuple[list[Series], dict[str, OpenPoint]]:
    """The columns that are not ignored, and the open_points about what each of them holds."""
    ignored, as_text = _named(sheet, options.ignore), _named(sheet, options.text)
    cells_of = {
        name: cells for name, cells in zip(sheet.names, sheet.columns) if name not in ignored
    }
    mark = options.decimal
    if not mark:
        cells = chain(*[cells_of[name] for name in cells_of if name not in as_text])
        mark, unclear = decimal_mark(cells, form.name in ("comma", "ARFF"))
        if unclear:
            readings = {
                "--decimal .": "decimals follow a point",
                "--decimal ,": "they follow a comma",
            }
            open_points.append(OpenPoint(f"{unclear!r} may hold decimals or thousands.", readings))
    spelling = Spelling(mark, options.dates, options.keep_case, options.missing)
    columns, open_about = [], {}
    for name, own in progress(cells_of.items(), len(cells_of), "reading column"):
        if name in as_text or name in form.categories:
            found, open_point = text_field(name, own, spelling), None
        else:
            found, open_point = find_field(name, own, sheet.lines, spelling)
        if open_point:
            open_about[name] = open_point
        columns.append(Series(found, found.read_all(own, sheet.lines), sheet.has_header))
    return columns, open_about


def read_dataset(path: str, options: FileOptions = AS_IT_IS) -> Dataset:
    open_points: list[OpenPoint] = []
    with _naming(path):
        form = read_form(path, options.encoding)
        sheet = find_sheet(form, options.header, options.sideways, open_points)
        target = _named(sheet, [options.target]) if options.target else []
        options = options._replace(
            ignore=[n for n in _named(sheet, options.ignore) if n not in target]
        )
        columns, open_about = _read_columns(form, sheet, options, open_points)
        left_out = dict.fromkeys(options.ignore, "ignored")
        kept = [*target, *_named(sheet, [*options.feature, *options.text])]

        weights = _weights_column(sheet, columns, options.weights, kept)
        if weights:
            columns.remove(weights)
            left_out[weights.name] = "starting weights"
        columns.sort(key=lambda column: column.name in target)  # the label goes last
        if len(columns) < 2:
            raise ValueError("a label column and at least one other column are needed")
        for column in columns[:-1]:
            # Numbers with a stray word among them differ in every row too, but are no names.
            is_unsure = column.name in open_about and not is_identifier_name(column.title)
            if column.name not in kept and len(columns) > 2 and not is_unsure:
                is_names = roles.names_the_rows(column, is_first=column.name == sheet.names[0])
                if is_names is None:
                    open_points.append(roles.row_number_question(column))
                if is_names is not False:
                    columns.remove(column)
                    left_out[column.name] = "only names the rows"
        about_label = roles.label_question(columns, bool(target), options.task)
        open_points += [about_label] if about_label else []
        open_points += [open_about[column.name] for column in columns if column.name in open_about]
        if open_points:
            raise OpenQuestions(path, open_points)
    *features, label = columns
    return Dataset(
        X=Table(zip(*[column.values for column in features]), [c.name for c in features]),
        y=list(label.values),
        fields=[column.field for column in features],
        target=label.field,
        weights=weights.values if weights else (),
        left_out=left_out,
        notes=[
            *_about(form, sheet, label.field.spelling),
            *filter(None, [c.field.note for c in columns]),
        ],
        sheet=sheet,
    )


def is_column_name(weights: str) -> bool:
    """Whether --weights names a column, rather than listing numbers."""
    return not re.match(r" *[-+\d.(]", weights)


def _weights_column(
    sheet: Sheet, columns: Sequence[Series], wanted: str | None, kept: Sequence[str]
) -> Series | None:
    if wanted and is_column_name(wanted):
        found = [column for column in columns if column.name in _named(sheet, [wanted])]
    else:
        found = [
            column for column in columns if column.name not in kept and roles.holds_weights(column)
        ]
    for column in found:
        is_filled = column.field.kind == "number" and None not in column.values
        if not is_filled or min(column.values) < 0 or not any(column.values):
            raise ValueError(
                f"as weights, column {column.name} needs a number from 0 up in every row"
            )
    return found[0] if found else None


def _about(form: Form, sheet: Sheet, spelling: Spelling) -> list[str]:
    kinds = {"Markdown": "a Markdown table", "ARFF": "ARFF", "aligned": "aligned text"}
    header = "a header" if sheet.has_header else "no header, so the columns are c1, c2 and so on"
    notes = [f"It is {kinds.get(form.name, f'{form.name}-separated')}, with {header}."]
    if sheet.is_turned:
        notes.append("It is turned, so that each point is a row.")
    if spelling.mark == ",":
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
        sheet = find_sheet(
            form,
            has_names or (None if like.sheet.has_header else False),
            like.sheet.is_turned,
            open_points,
        )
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
