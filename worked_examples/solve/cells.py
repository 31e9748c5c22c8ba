"""What the text in one cell spells: a number, perhaps with a unit, or a date, or nothing."""

import re
import unicodedata
from collections.abc import Iterable, Sequence
from contextlib import suppress
from datetime import datetime, timedelta
from typing import NamedTuple

from worked_examples.kit.typed import DASHES

MISSING = frozenset(["", "?", "na", "n/a", "#n/a", "nan", "null", "<na>"])
CURRENCIES = "$\u20ac\u00a3\u00a5\u20b9"
_PLAIN = re.compile(r"[+-]?(?:\d+\.?\d*|\.\d+)(?:[eE][+-]?\d+)?")
_GROUPED = re.compile(r"[+-]?[1-9]\d{0,2}(?:(?:,\d\d)*[, ']\d{3})+(?:\.\d+)?")
SLASHED = re.compile(r"([+-]?\d{1,9}) ?/ ?([1-9]\d{0,8})")
_QUANTITY = re.compile(
    rf"(?P<sign>[+-]?) ?(?P<before>[{CURRENCIES}]|Rs\.?|USD|EUR|GBP|INR|CHF)? ?"
    r"(?P<digits>[+-]?[\d.][\d.,' ]{0,40}?(?:[eE][+-]?\d+)?) ?"
    rf"(?P<after>(?:[%\u00b0{CURRENCIES}]|[^\W\d_])(?:[/\u00b0.]|[^\W\d_]){{0,11}}(?:(?<=m)[23])?)?"
)
_AS_ENGLISH = {
    mark: str.maketrans(f"{marks}\xa0\u202f\u2019{DASHES}", ".,  '" + "-" * len(DASHES))
    for mark, marks in ((".", ".,"), (",", ",."))
}
ORDINAL = "th"  # the one unit of 1st, 2nd, 3rd and 4th


class Quantity(NamedTuple):
    number: float
    unit: str = ""


def read_quantity(text: str, mark: str) -> Quantity | None:
    """What the text spells with this decimal mark, if it is a number.

    >>> read_quantity("1.234,5", ","), read_quantity("$1,234", "."), read_quantity("1,5", ".")
    (Quantity(number=1234.5, unit=''), Quantity(number=1234, unit='$'), None)
    """
    if mark == "." and _PLAIN.fullmatch(text):
        return Quantity(as_int_or_float(text))
    text = unicodedata.normalize("NFKC", text)  # full-width digits, and such
    parts = _QUANTITY.fullmatch(text.translate(_AS_ENGLISH[mark]))
    if not parts or parts["after"] in ("more", "ormore", "less"):  # 5more is a band
        return None
    digits = parts["sign"] + parts["digits"].strip()
    unit = (parts["before"] or "") + (parts["after"] or "").rstrip(".")
    if len(unit) > 3 and unit[-2] != "/":
        unit = unit.lower().removesuffix("s")  # 1 year, 2 years
    unit = ORDINAL if unit in ("st", "nd", "rd") else unit
    if _GROUPED.fullmatch(digits):
        digits = re.sub("[, ']", "", digits)
    is_whole = _PLAIN.fullmatch(digits) and not text.endswith(",")
    return Quantity(as_int_or_float(digits), unit) if is_whole else None


def are_plain(texts: Sequence[str], mark: str) -> bool:
    return mark == "." and all(map(_PLAIN.fullmatch, texts))


def as_int_or_float(text: str) -> float:
    return int(text) if len(text) < 30 and text.lstrip("+-").isdigit() else float(text)


def unit_of(text: str) -> str | None:
    """An empty one for a plain number, "date" for a date or a time, and None for a word."""
    found = read_quantity(text, ".") or read_quantity(text, ",")
    if found or SLASHED.fullmatch(text):
        return found.unit if found else ""
    return "date" if read_moment(text, "dmy") or read_moment(text, "mdy") else None


def is_number(text: str) -> bool:
    """With no unit, or with one that cannot be a word."""
    return unit_of(text) in ("", "%", *CURRENCIES)


def is_missing(text: str) -> bool:
    return text.lower() in MISSING


def decimal_mark(cells: Iterable[str], is_comma_separated: bool) -> tuple[str, str]:
    """The mark, and a cell that leaves it open. A number with only one reading decides."""
    unclear = ""
    for text in cells:
        if "." in text or "," in text:
            dot, comma = read_quantity(text, "."), read_quantity(text, ",")
            if (dot is None) != (comma is None):
                return ("." if comma is None else ","), ""
            is_english = dot and dot.unit in ("$", "\N{POUND SIGN}")  # as in $1,200
            differs = dot and comma and dot.number != comma.number and not is_english
            if differs and ("," in text or not is_comma_separated):
                unclear = unclear or text
    return ".", unclear


_TIME = re.compile(r"(?i)(?:^|[ T])(\d{1,2}):(\d\d)(?::(\d\d(?:\.\d+)?))? ?([ap]m)?Z?$")
_DATE = re.compile(r"\w{1,9}([-/. ,]+\w{1,9}){1,2}\.?")
_WITH_NAMES = "%d %b %Y", "%d %B %Y", "%b %d %Y", "%B %d %Y", "%d %b %y", "%b %Y", "%B %Y"
_YEAR_FIRST = "%Y %m %d", "%Y %m"
_YEAR_LAST = {"dmy": ("%d %m %Y", "%d %m %y"), "mdy": ("%m %d %Y", "%m %d %y")}
NO_DATE = datetime(1, 1, 1)  # the day of a time that comes without one


def read_moment(text: str, order: str) -> datetime | None:
    """A date, a time or both. `order` is dmy or mdy, for a date that does not show which.

    >>> str(read_moment("8 Jan 2024 2:30 pm", "dmy")), str(read_moment("01/02/2024", "mdy"))
    ('2024-01-08 14:30:00', '2024-01-02 00:00:00')
    """
    clock, time = _TIME.search(text), timedelta()
    if clock:
        hours, half = int(clock[1]), (clock[4] or "").lower()
        hours = hours % 12 + (12 if half == "pm" else 0) if half else hours
        time = timedelta(hours=hours, minutes=int(clock[2]), seconds=float(clock[3] or 0))
        text = text[: clock.start()].rstrip(", ")
        if not text:
            return NO_DATE + time
    if not _DATE.fullmatch(text) or not re.search(r"\d\d", text) or _PLAIN.fullmatch(text):
        return None
    spaced = " ".join(re.findall(r"\w+", re.sub(r"(?<=\d)(st|nd|rd|th)\b", "", text)))
    spellings: Iterable[str] = _YEAR_FIRST if spaced[:4].isdigit() else _YEAR_LAST[order]
    for spelling in spellings if spaced.replace(" ", "").isdigit() else _WITH_NAMES:
        with suppress(ValueError, OverflowError):
            return datetime.strptime(spaced, spelling) + time
    return None
