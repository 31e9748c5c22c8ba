"""How numbers and lists are written."""

import math
from collections import Counter
from collections.abc import Iterable, Sequence
from decimal import ROUND_HALF_UP, Decimal
from fractions import Fraction
from typing import Any

Number = Any  # a Fraction while the arithmetic is exact and short, and a float after that

LONGEST_DENOMINATOR = 99_999


def exact(weights: Sequence[float]) -> Sequence[Number]:
    """The fractions that these weights are, if every one is one and they sum to 1 exactly.

    >>> [str(weight) for weight in exact([1 / 14, 13 / 14])], exact([0.5**0.5, 1 - 0.5**0.5])[0]
    (['1/14', '13/14'], 0.7071067811865476)
    """
    counts, fractions = Counter(weights), {}
    for weight in counts:
        fractions[weight] = Fraction(weight).limit_denominator(LONGEST_DENOMINATOR)
        if not math.isclose(fractions[weight], weight, rel_tol=1e-12):
            return weights
    if sum(fractions[weight] * count for weight, count in counts.items()) != 1:
        return weights
    return [fractions[weight] for weight in weights]


def exact_share(share: float, weights: Sequence[float]) -> Number:
    """A sum of some of these weights, such as an error: a fraction, if they are fractions."""
    is_exact = weights and isinstance(exact(weights)[0], Fraction)
    return exact([share, 1 - share])[0] if is_exact else share


def round_half_up(figure: float, places: int) -> Decimal:
    """As people round, and blind to float noise: 0.03125 is 0.0313 however it was reached."""
    digits = 12 if places < 9 else 17
    return Decimal(f"{figure:.{digits}g}").quantize(Decimal(1).scaleb(-places), ROUND_HALF_UP)


def decimal(number: Number, places: int = 4) -> str:
    """
    >>> decimal(3 / 14), decimal(1 / 32), decimal(1 / 19152), decimal(-math.inf)
    ('0.2143', '0.0313', '5.2214e-05', '-infinity')
    """
    if math.isnan(number):
        return "undefined"
    if math.isinf(number):
        return "infinity" if number > 0 else "-infinity"
    if number and not 1e-3 <= abs(number) < 1e9:
        return f"{float(number):.{max(4, places - 3)}e}"
    return f"{round_half_up(float(number) + 0.0, places):f}"


def short(number: Number, places: int = 4) -> str:
    """A decimal, without trailing zeros if they hide nothing."""
    text = decimal(number, places)
    is_all = "e" not in text and "." in text and abs(float(text) - number) < 1e-12
    return text.rstrip("0").removesuffix(".") if is_all else text


def fine(number: Number, digits: int = 4) -> str:
    """At least so many significant digits, for a figure that is used again."""
    size = abs(number)
    return short(number, digits + (0 if size >= 0.1 else 1 if size >= 0.01 else 2))


def is_handy(number: Number) -> bool:
    """Whether this is a fraction that someone would write by hand: 137/286, or 1/19152."""
    if not isinstance(number, (Fraction, int)) or number.denominator > LONGEST_DENOMINATOR:
        return False
    return number.denominator < 1000 or abs(number.numerator) <= 20


def term(number: Number, digits: int = 4) -> str:
    """For use in a calculation: the fraction if there is a handy one."""
    return str(number) if is_handy(number) else fine(number, digits)


def operand(number: Number) -> str:
    """A term in brackets where it needs them."""
    text = term(number)
    return f"({text})" if "/" in text or text[0] == "-" else text


def value(number: Number) -> str:
    """
    >>> value(Fraction(3, 10)), value(0.3)
    ('3/10 = 0.3', '0.3')
    """
    return f"{number} = {fine(number)}" if "/" in term(number) else fine(number)


def cell(number: Number | None) -> str:
    """
    >>> cell(Fraction(3, 14))
    '0.2143 (3/14)'
    """
    if number is None:
        return ""
    return f"{decimal(number)} ({number})" if "/" in term(number) else decimal(number)


def signed(number: Number) -> str:
    return f"+{decimal(number)}" if number > 0 else decimal(number)


def percent(share: float) -> str:
    return f"{round_half_up(100 * share, 1)}%"


def sum_of(numbers: Iterable[Number], digits: int = 4) -> str:
    """
    >>> sum_of([0.1, 0.1]), sum_of([0.1] * 5 + [0.2])
    ('0.1 + 0.1', '5 * 0.1 + 0.2')
    """
    terms = [term(number, digits) for number in numbers]
    if len(terms) > 4:
        terms = [
            text if times == 1 else f"{times} * {text}" for text, times in Counter(terms).items()
        ]
    return " + ".join(terms) or "0"


def datum(content: Any) -> str:
    """A cell of the data."""
    return "?" if content is None else str(content)


def listed(words: Sequence[str]) -> str:
    """
    >>> listed(["4", "6", "8"])
    '4, 6 and 8'
    """
    return f"{', '.join(words[:-1])} and {words[-1]}" if len(words) > 1 else "".join(words)


def rows_named(names: Sequence[str], noun: str = "row") -> str:
    if len(names) > 1:
        return f"{noun}s {listed(names)}"
    return f"{noun} {names[0]}" if names else f"no {noun}"


def plural(count: int, noun: str) -> str:
    return f"1 {noun}" if count == 1 else f"{count:,} {noun}s"
