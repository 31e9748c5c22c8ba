"""Sums as people type them, such as 1/2 ln(3/2) or 1/8+1/8. They are parsed, never run as code."""

import math
import re
from collections.abc import Callable
from fractions import Fraction

from worked_examples.run.exact import Number

LONGEST = 120  # characters, which also bounds how deeply brackets can nest
DECIMAL = r"(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,2})?"
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log10": math.log10,
    "log2": math.log2,
    "log": math.log,  # as in machine-learning books and in Python
    "ln": math.log,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_TOKEN = re.compile(rf"{DECIMAL}|log(?:10|2)(?= *\()|log|ln|sqrt|exp|\S")


def evaluate(text: str) -> Number:
    """A Fraction if the sum is exact, and otherwise a float.

    >>> evaluate("1/8 + 2*(1/4)^2"), round(evaluate("1/2 ln 4"), 4)
    (Fraction(1, 4), 0.6931)
    """
    if len(text) > LONGEST:
        raise ValueError(f"is longer than {LONGEST} characters")
    parser = _Parser(_TOKEN.findall(text))
    try:
        value = parser.sum()
    except ZeroDivisionError:
        raise ValueError("divides by zero") from None
    except OverflowError:
        value = math.inf
    if not abs(value) < 1e150:
        raise ValueError("is too large")
    if parser.next:
        raise ValueError(_UNREADABLE)
    return value


_UNREADABLE = "is not a number; write a fraction, a decimal, or a sum with ln( ) and sqrt( )"


def _apply(function: Callable[..., float], *arguments: Number) -> float:
    try:
        return function(*arguments)
    except ValueError:
        raise ValueError("takes a logarithm or a root that does not exist") from None


class _Parser:
    def __init__(self, tokens: list[str]) -> None:
        self.tokens = tokens[::-1]

    @property
    def next(self) -> str:
        return self.tokens[-1] if self.tokens else ""

    def take(self, *wanted: str) -> str:
        return self.tokens.pop() if self.next in wanted else ""

    def sum(self) -> Number:
        value = self.product()
        while self.next in ("+", "-"):
            value += self.product()  # which reads the sign as its own
        return value

    def product(self) -> Number:
        value = self.power()
        while self.next in ("*", "/", "(", "e", *_FUNCTIONS):
            value = value / self.power() if self.take("*", "/") == "/" else value * self.power()
        return value

    def power(self) -> Number:
        sign = self.take("+", "-")
        if sign:
            return self.power() if sign == "+" else -self.power()
        base = self.atom()
        if self.take("%"):
            return base / 100
        if not self.take("^"):
            return base
        exponent = self.power()
        is_short = isinstance(base, Fraction) and len(str(base)) < 20
        return base**2 if is_short and exponent == 2 else _apply(math.pow, base, exponent)

    def atom(self) -> Number:
        if self.take("("):
            value = self.sum()
            if not self.take(")"):
                raise ValueError("lacks a closing bracket")
            return value
        if self.take("e"):
            return math.e
        name = self.take(*_FUNCTIONS)
        if name:
            has_brackets = self.next == "("
            argument = self.atom()
            if not has_brackets and self.next == "/":
                raise ValueError(f"needs brackets, to show how much the {name} takes in")
            return _apply(_FUNCTIONS[name], argument)
        if not re.fullmatch(DECIMAL, self.next):
            raise ValueError(_UNREADABLE)
        return Fraction(self.tokens.pop())
