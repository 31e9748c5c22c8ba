"""What a column holds: numbers, dates, booleans or categories."""

import math
import re
import unicodedata
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field
from datetime import datetime, timedelta
from typing import Any, NamedTuple

from adaboost_support import Category
from worked_examples.kit.typed import as_ascii
from worked_examples.solve.cells import (
    CURRENCIES,
    NO_DATE,
    ORDINAL,
    are_plain,
    is_missing,
    is_moment,
    plain_numbers,
    read_moment,
    read_quantity,
)
from worked_examples.solve.open_points import OpenPoint, to_paste

_BOOLEANS = {"t": True, "true": True, "f": False, "false": False}
_SIGNS = {"+": "+", "+1": "+", "1": "+", "(+)": "+", "-": "-", "-1": "-", "(-)": "-"}
_YES_NO = {"y": "yes", "yes": "yes", "n": "no", "no": "no"}
_BAND = re.compile(r"^[<>]|\d ?\w?(-|\.\.+|\u2026| to ) ?\d|\+$")


class Spelling(NamedTuple):
    """How a file writes its values."""

    mark: str = "."
    dates: str | None = None  # dmy or mdy
    keep_case: bool = False
    missing: Sequence[str] = ()  # besides the usual ones

    def is_missing(self, text: str) -> bool:
        return is_missing(text) or text in self.missing


@dataclass
class Field:
    """How one column is read, so that a test file or a typed point can be read the same way."""

    name: str
    kind: str  # number, date, boolean or text
    spelling: Spelling = Spelling()
    unit: str = ""
    origin: datetime = NO_DATE  # what dates are counted from
    categories: dict[str, str] = field(default_factory=dict)  # by their keys
    note: str = ""

    def key(self, text: str) -> str:
        """What is left of a category when the ways of typing it are set aside."""
        text = " ".join(unicodedata.normalize("NFKC", as_ascii(text)).split())
        return text if self.spelling.keep_case else text.casefold().removesuffix(".") or text

    def read(self, text: str) -> Any:
        if self.spelling.is_missing(text):
            return None
        if self.kind == "text":
            return self.categories.get(self.key(text), text)
        if self.kind == "boolean":
            if text.lower() not in _BOOLEANS:
                raise ValueError(f"{text!r} is not true or false")
            return _BOOLEANS[text.lower()]
        if self.kind == "date":
            moment = read_moment(text, self.spelling.dates or "dmy")
            if not moment:
                raise ValueError(f"{text!r} is not a date or a time")
            step = timedelta(minutes=1) if self.origin == NO_DATE else timedelta(days=1)
            count = round((moment - self.origin) / step, 6)
            return int(count) if count.is_integer() else count
        quantity = read_quantity(text, self.spelling.mark)
        if not quantity or _unit_key(quantity.unit) not in ("", _unit_key(self.unit)):
            in_unit = f" in {self.unit}" if self.unit else ""
            raise ValueError(f"{text!r} is not a number{in_unit}")
        if math.isinf(quantity.number):
            raise ValueError(f"{text!r} is infinite or too large")
        return quantity.number

    def read_all(self, cells: Sequence[str], lines: Sequence[int]) -> list[Any]:
        numbers = plain_numbers(cells, self.spelling.mark) if self.kind == "number" else []
        if numbers and not self.spelling.missing:
            return numbers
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


def text_field(name: str, cells: Sequence[str], spelling: Spelling) -> Field:
    found, counts = Field(name, "text", spelling), Counter(cells)
    present = [text for text in counts if not spelling.is_missing(text)]
    keys = {text: found.key(text) for text in present}
    families = [family for family in (_SIGNS, _YES_NO) if set(keys.values()) <= set(family)]
    synonyms = families[0] if families else {}
    groups: dict[str, list[str]] = {}
    for text in sorted(present, key=lambda text: (-counts[text], text)):
        groups.setdefault(synonyms.get(keys[text], keys[text]), []).append(text)
    # Order settles ties and which label is +1, so letter case must not be able to change it.
    commonest = [groups[key][0] for key in sorted(groups)]
    keeps_order = commonest == sorted(commonest) and synonyms is not _SIGNS
    if len(groups) == len(present) > 2:  # each is spelled one way, and none will count as +1
        keeps_order = True
    for key, texts in groups.items():
        for alias in key, *[word for word in synonyms if synonyms[word] == key]:
            found.categories[alias] = Category(texts[0] if keeps_order else key)
        if len(texts) > 1:
            found.note = (
                f"In {name}, {' and '.join(texts)} are taken as one value (see --keep-case)."
            )
    return found


def find_field(
    name: str, cells: Sequence[str], lines: Sequence[int], spelling: Spelling
) -> tuple[Field, OpenPoint | None]:
    """A column that is unclear comes back as text, so that reading can go on."""
    if are_plain(cells, spelling.mark):
        return Field(name, "number", spelling), None
    present = [text for text in dict.fromkeys(cells) if not spelling.is_missing(text)]
    if present and all(text.lower() in _BOOLEANS for text in present):
        return Field(name, "boolean", spelling), None
    quantities = {text: read_quantity(text, spelling.mark) for text in present}
    units = {_unit_key(found.unit): text for text, found in quantities.items() if found}
    if len(units) == 2 and set(units) <= {"", *CURRENCIES}:
        units.pop("", None)  # a price may be typed without its sign
    words = [text for text in present if not quantities[text]]
    if len(units) == 1 and not words:
        [example] = [quantities[text] for text in units.values()]
        unit = example.unit if example else ""
        note = f"In {name}, the unit {unit} is dropped." if unit not in ("", ORDINAL) else ""
        return Field(name, "number", spelling, unit, note=note), None
    moments = {order: _moments(present, order) for order in ("dmy", "mdy")}
    orders = [order for order in moments if moments[order] and spelling.dates in (None, order)]
    if orders:
        return _date_field(name, present, {order: moments[order] for order in orders}, spelling)

    as_text = text_field(name, cells, spelling)
    if len(set(as_text.categories.values())) <= 2:  # two values split alike, whatever they are
        return as_text, None
    readings = {
        to_paste("--text", name): "its values are categories, in no order",
        to_paste("--ignore", name): "leave the column out",
    }
    counted = [text for text, found in quantities.items() if found and found.unit != ORDINAL]
    dated = [text for text in words[:100] if is_moment(text)]
    bands = [text for text in words if _BAND.search(as_ascii(text)) and text not in dated]
    if not words:
        one, other, *_ = (units[unit] for unit in sorted(units))
        clash = (
            "is a bare number, but {!r} is not" if "" in units else "and {!r} differ in their unit"
        )
        cause = f"In column {name}, {one!r} {clash.format(other)}. Write them alike, or:"
    elif "" in units or 2 * (len(counted) + len(dated)) > min(len(present), len(counted) + 100):
        odd = next((text for text in words if text not in dated), words[0])
        kind = "date" if len(dated) > len(counted) else "number"
        cause = (
            f"In {_place(name, odd, cells, lines)}: {odd!r} is not a {kind}, but other cells are."
        )
        cause += " Correct it, or:"
        if len(words) == 1:
            readings[to_paste("--missing", odd)] = "it stands for a missing value"
    elif 2 * len(bands) >= len(present):
        as_text.note = f"In {name}, each band such as {bands[0]} is a category, in no order."
        return as_text, None
    elif all(re.match(r"[(\[]?[-+]?\d", text) for text in present):
        cause = f"Column {name} has values like {words[0]!r}, which may have an order."
        cause += " Write them as plain numbers, one to a column, or:"
    else:
        return as_text, None
    return as_text, OpenPoint(cause, readings)


def _moments(texts: Sequence[str], order: str) -> list[datetime]:
    """All of them as dates, or else none."""
    moments = []
    for text in texts:
        moment = read_moment(text, order)
        if not moment:
            return []
        moments.append(moment)
    return moments


def _date_field(
    name: str, texts: Sequence[str], by_order: dict[str, list[datetime]], spelling: Spelling
) -> tuple[Field, OpenPoint | None]:
    order, *others = by_order
    origin = min(by_order[order]).replace(hour=0, minute=0, second=0, microsecond=0)
    count = "minutes after 0:00" if origin == NO_DATE else f"days after {origin.date()}"
    note = f"In {name}, each value is read as the number of {count}."
    found = Field(name, "date", spelling._replace(dates=order), origin=origin, note=note)
    for text, first, second in zip(texts, *by_order.values()) if others else ():
        if first != second:
            readings = {
                "--dates dmy": f"it is {first.date()}",
                "--dates mdy": f"it is {second.date()}",
            }
            return found, OpenPoint(
                f"In column {name}, {text} may start with the day or the month.", readings
            )
    return found, None
