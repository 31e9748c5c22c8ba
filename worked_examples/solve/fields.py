"""What a column holds: numbers, dates, booleans or categories. What is unclear is asked about."""

import math
import re
import shlex
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from adaboost_support.rows import Category
from worked_examples.kit.notation import listed
from worked_examples.kit.typed import as_ascii
from worked_examples.solve.cells import (
    CURRENCIES,
    NO_DATE,
    ORDINAL,
    SLASHED,
    are_plain,
    as_int_or_float,
    is_missing,
    read_moment,
    read_quantity,
    unit_of,
)

_BOOLEANS = {"t": True, "true": True, "f": False, "false": False}
_SIGNS = {"+": "+", "+1": "+", "1": "+", "(+)": "+", "-": "-", "-1": "-", "(-)": "-"}
_YES_NO = {"y": "yes", "yes": "yes", "n": "no", "no": "no"}
_BAND = re.compile(r"^[<>]|\d ?\w?(-|\.\.+|\u2026| to ) ?\d|\d\+$|^[\d ]*(or ?)?(more|less)$")


class OpenPoint(NamedTuple):
    cause: str
    readings: dict[str, str]  # the option to paste, and what it means


def to_paste(name: str, value: str) -> str:
    """Double quotes work in every shell, unless the value holds something that they expand."""
    if re.fullmatch(r"[\w.+][\w.+-]*", value):
        return f"{name} {value}"
    quoted = shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
    return f"{name}={quoted}" if value.startswith("-") else f"{name} {quoted}"


class OpenQuestions(ValueError):
    def __init__(self, path: str, open_points: list[OpenPoint]) -> None:
        choice = "one of these options" if len(open_points) == 1 else "an option for each point"
        headline = f"{path} can be read in more than one way. Run it again with {choice}."
        self.details = []
        for cause, readings in open_points:
            width = max(map(len, readings))
            self.details += ["", cause]
            self.details += [f"  {text:<{width}}  {meaning}" for text, meaning in readings.items()]
        super().__init__(headline)


class FileOptions(NamedTuple):
    """What the user says about the file."""

    target: str | None = None
    task: str = ""  # classes or regression
    weights: str | None = None  # a column's name
    ignore: Sequence[str] = ()
    feature: Sequence[str] = ()
    text: Sequence[str] = ()
    numbers: Sequence[str] = ()  # columns in which 1/8 and 0042 are numbers
    missing: Sequence[str] = ()
    value: Sequence[str] = ()  # cells that only look missing
    header: bool | None = None
    sideways: bool | None = None
    decimal: str | None = None
    dates: str | None = None
    encoding: str = "utf-8"
    keep_case: bool | None = None

    def is_missing(self, text: str) -> bool:
        return text in self.missing or (is_missing(text) and text not in self.value)


AS_IT_IS = FileOptions()


@dataclass
class Field:
    """How one column is read, so that a test file or a typed point can be read the same way."""

    name: str
    kind: str  # number, date, boolean or text
    options: FileOptions = AS_IT_IS
    unit: str = ""
    origin: datetime = NO_DATE  # what dates are counted from
    categories: dict[str, str] = field(default_factory=dict)  # by their keys
    note: str = ""

    @property
    def is_scaled(self) -> bool:
        """Whether its unit multiplies, so that 90 and 90K, or 0.8 and 0.8%, are far apart."""
        return self.unit.lstrip(CURRENCIES) in ("k", "K", "M", "%")

    def key(self, text: str) -> str:
        """What is left of a category when the ways of typing it are set aside."""
        text = " ".join(unicodedata.normalize("NFKC", as_ascii(text)).split())
        return text if self.options.keep_case else text.casefold().removesuffix(".") or text

    def read(self, text: str) -> Any:
        if self.options.is_missing(text):
            return None
        if self.kind == "text":
            return self.categories.get(self.key(text), text)
        if self.kind == "boolean":
            if text.lower() not in _BOOLEANS:
                raise ValueError(f"{text!r} is not true or false")
            return _BOOLEANS[text.lower()]
        if self.kind == "date":
            moment = read_moment(text, self.options.dates or "dmy")
            if not moment:
                raise ValueError(f"{text!r} is not a date or a time")
            step = timedelta(minutes=1) if self.origin == NO_DATE else timedelta(days=1)
            count = round((moment - self.origin) / step, 6)
            return int(count) if count.is_integer() else count
        slashed = SLASHED.fullmatch(text)
        if slashed and self.name in self.options.numbers:
            return int(slashed[1]) / int(slashed[2])
        quantity = read_quantity(text, self.options.decimal or ".")
        units = [_unit_key(self.unit)] if self.is_scaled else [_unit_key(self.unit), ""]
        if not quantity or _unit_key(quantity.unit) not in units:
            raise ValueError(f"{text!r} is not a number{f' in {self.unit}' if self.unit else ''}")
        if math.isinf(quantity.number):
            raise ValueError(f"{text!r} is infinite or too large")
        return quantity.number

    def read_all(self, cells: Sequence[str], lines: Sequence[int]) -> list[Any]:
        mark = self.options.decimal or "."
        if self.kind == "number" and not self.unit and are_plain(cells, mark):
            numbers = [float(text) if "." in text else as_int_or_float(text) for text in cells]
            if not self.options.missing and max(map(abs, numbers)) < math.inf:
                return numbers  # the usual column, read at once
        values = dict.fromkeys(cells)
        for text in values:
            try:
                values[text] = self.read(text)
            except ValueError as problem:
                raise ValueError(f"{_place(self.name, text, cells, lines)}: {problem}") from None
        return [values[text] for text in cells]


def _unit_key(unit: str) -> str:
    return unit if unit[:1] in "mM" else unit.casefold()  # m may be milli, and M mega


def _place(name: str, text: str, cells: Sequence[str], lines: Sequence[int]) -> str:
    row = cells.index(text)
    return f"row {row + 1} (line {lines[row]}), column {name}"


def text_field(
    name: str, cells: Sequence[str], options: FileOptions, open_points: list[OpenPoint]
) -> Field:
    found, counts = Field(name, "text", options), Counter(cells)
    keys = {
        text: found.key(text) for text, _ in counts.most_common() if not options.is_missing(text)
    }
    synonyms = next((own for own in (_SIGNS, _YES_NO) if set(keys.values()) <= set(own)), {})
    groups: dict[str, list[str]] = {}
    for text, key in keys.items():
        groups.setdefault(synonyms.get(key, key), []).append(text)
    for key, texts in groups.items():
        for alias in key, *[word for word in synonyms if synonyms[word] == key]:
            found.categories[alias] = Category(texts[0])
        if len(texts) > 1:
            found.note = (
                f"In {name}, {' and '.join(texts)} are taken as one value (see --keep-case)."
            )
    unlike = [texts for texts in groups.values() if not synonyms and _may_differ_by_case(texts)]
    if unlike and options.keep_case is None:
        readings = {"--keep-case": "they are different values", "--ignore-case": "they are one"}
        open_points.append(OpenPoint(f"Column {name} has {listed(unlike[0])}.", readings))
    has_codes = any(re.fullmatch(r"[A-Z][A-Za-z]|[A-Z]{3}", text) for text in keys)
    for text in counts if has_codes and not synonyms else ():
        if text in ("NA", "Na") and text not in (*options.missing, *options.value):
            readings = {f"--value {text}": "it is a value", f"--missing {text}": "it is missing"}
            open_points.append(OpenPoint(f"Column {name} has {text} among short codes.", readings))
    return found


def _may_differ_by_case(spellings: Sequence[str]) -> bool:
    """Sunny, sunny and SUNNY are one word, but hid and hId may be two, and so may AA and Aa."""
    words = {" ".join(text.split()).removesuffix(".") for text in spellings}
    is_usual = all(
        w in (w.lower(), w.upper(), w.title(), w.capitalize()) and len(w) > 2 for w in words
    )
    return len({word.casefold() for word in words}) < len(words) and not is_usual


def find_field(
    name: str,
    cells: Sequence[str],
    lines: Sequence[int],
    options: FileOptions,
    open_points: list[OpenPoint],
) -> Field:
    """A column that is unclear comes back as text, so that reading can go on."""
    mark = options.decimal or "."
    codes = [text for text in cells[:200] if re.fullmatch(r"0\d{3,}|\d+E\d+", text)]
    if codes and name not in options.numbers:
        readings = {
            to_paste("--text", name): "they are codes, so categories",
            to_paste("--numbers", name): "they are numbers",
        }
        open_points.append(OpenPoint(f"Column {name} has values like {codes[0]}.", readings))
    if are_plain(cells, mark):
        return Field(name, "number", options)
    present = [text for text in dict.fromkeys(cells) if not options.is_missing(text)]
    if present and all(text.lower() in _BOOLEANS for text in present):
        return Field(name, "boolean", options)
    quantities = {text: found for text in present if (found := read_quantity(text, mark))}
    units = {_unit_key(found.unit): text for text, found in quantities.items()}
    if len(units) == 2 and set(units) <= {"", *CURRENCIES}:
        units.pop("", None)  # a price may be typed without its sign
    words = [text for text in present if text not in quantities]
    if len(units) == 1 and not words:
        unit = quantities[min(units.values())].unit
        note = f"In {name}, the unit {unit} is dropped." if unit not in ("", ORDINAL) else ""
        return Field(name, "number", options, unit, note=note)
    slashed = [parts.groups() for text in words if (parts := SLASHED.fullmatch(text))]
    if slashed and len(slashed) == len(words) and set(units) <= {""}:
        # Among plain numbers, a small proper fraction is no date and no pair.
        is_clear = units and all(abs(int(a)) < int(b) <= 20 for a, b in slashed)
        if is_clear or name in options.numbers:
            return Field(name, "number", options._replace(numbers=[name]))
    orders = [order for order in ("dmy", "mdy") if options.dates in (None, order)]
    orders = [order for order in orders if all(read_moment(text, order) for text in present)]
    if orders and present:
        return _date_field(name, present, orders, options, open_points)

    as_text = text_field(name, cells, options, open_points)
    bands = [text for text in words if _BAND.search(as_ascii(text)) and not unit_of(text)]
    is_few = len(present) <= 10 and all(found.number % 1 == 0 for found in quantities.values())
    if len(set(as_text.categories.values())) <= 2:  # two values split alike, whatever they are
        return as_text
    if bands and (2 * len(bands) >= len(present) or (is_few and bands == words)):
        as_text.note = f"In {name}, each band such as {bands[0]} is a category, in no order."
        return as_text
    readings = {
        to_paste("--text", name): "its values are categories, in no order",
        to_paste("--ignore", name): "leave the column out",
    }
    odd = next((text for text in words if unit_of(text) is None), None)
    numeric = [text for text in present[:200] if unit_of(text) not in (None, ORDINAL)]
    if not words:
        one, other, *_ = (units[unit] for unit in sorted(units))
        cause = (
            f"In column {name}, {one!r} and {other!r} differ in their unit. Write them alike, or:"
        )
    elif len(slashed) == len(words):
        readings[to_paste("--numbers", name)] = "they are fractions, so divide"
        cause = (
            f"In column {name}, {words[0]} may be a date, a pair or a fraction. Write a month as"
        )
        cause += " 2022-11 and a pair as two columns, or:"
    elif "" in units or 2 * len(numeric) > len(present[:200]):
        odd = odd or words[0]
        cause = f"In {_place(name, odd, cells, lines)}: {odd!r} is not a number or a date like the"
        cause += " others. Correct it, or:"
        readings[to_paste("--missing", odd)] = "it stands for a missing value"
    elif all(re.match(r"[(\[]?[-+]?\d", text) for text in present):
        cause = f"Column {name} has values like {words[0]!r}, which may have an order."
        cause += " Write them as plain numbers, one to a column, or:"
    else:
        return as_text
    open_points.append(OpenPoint(cause, readings))
    return as_text


def _date_field(
    name: str,
    texts: list[str],
    orders: list[str],
    options: FileOptions,
    open_points: list[OpenPoint],
) -> Field:
    moments, *others = ([read_moment(text, order) or NO_DATE for text in texts] for order in orders)
    years = [moment.year for moment in moments]
    is_short = any(str(year) not in text for year, text in zip(years, texts) if year > 1)
    if is_short and not (max(years) < 2000 or 2000 <= min(years) <= max(years) <= 2035):
        cause = f"Column {name} has two-digit years, as in {texts[0]}, which may lie in either"
        cause += " century. Write them with four digits, or:"
        open_points.append(OpenPoint(cause, {to_paste("--ignore", name): "leave the column out"}))
    for text, one, other in zip(texts, moments, *others) if others else ():
        if one != other:
            cause = f"In column {name}, {text} may start with the day or the month."
            readings = {
                "--dates dmy": f"it is {one.date()}",
                "--dates mdy": f"it is {other.date()}",
            }
            open_points.append(OpenPoint(cause, readings))
            break
    origin = min(moments).replace(hour=0, minute=0, second=0, microsecond=0)
    count = "minutes after 0:00" if origin == NO_DATE else f"days after {origin.date()}"
    note = f"In {name}, each value is read as the number of {count}."
    return Field(name, "date", options._replace(dates=orders[0]), origin=origin, note=note)
