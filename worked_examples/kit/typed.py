"""Numbers and lists as a student types them."""

import ast
import math
import re
from collections.abc import Callable, Sequence
from decimal import Decimal
from fractions import Fraction
from operator import add, mul, sub, truediv
from typing import Any, NamedTuple

from worked_examples.kit.notation import Number

DASHES = "\u2010\u2011\u2012\u2013\u2014\u2212\ufe63\uff0d"
_SYMBOLS = {
    **dict.fromkeys(DASHES, "-"),
    **dict.fromkeys("\N{MULTIPLICATION SIGN}\N{MIDDLE DOT}\N{DOT OPERATOR}", "*"),
    "\N{DIVISION SIGN}": "/",
    "\N{SQUARE ROOT}": " sqrt ",
    "\N{SUPERSCRIPT TWO}": "^2",
    "\N{VULGAR FRACTION ONE HALF}": "(1/2)",
    "\N{VULGAR FRACTION ONE THIRD}": "(1/3)",
    "\N{VULGAR FRACTION ONE QUARTER}": "(1/4)",
    "\N{VULGAR FRACTION THREE QUARTERS}": "(3/4)",
    "\N{INFINITY}": "inf",
    "\N{ALMOST EQUAL TO}": "=",
    "\N{RIGHTWARDS ARROW}": "->",
    "\N{LESS-THAN OR EQUAL TO}": "<=",
    "\N{GREATER-THAN OR EQUAL TO}": ">=",
    "\N{NOT EQUAL TO}": "!=",
}
_AS_ASCII = str.maketrans(_SYMBOLS)


def as_ascii(text: str) -> str:
    """Signs that were pasted from a book, as they would be typed."""
    return text.translate(_AS_ASCII)


LONGEST_SUM = 120  # characters, which also bounds how deeply brackets can nest
_DECIMAL = r"(?:\d{1,30}\.?\d{0,30}|\.\d{1,30})(?:e[+-]?\d{1,2})?"
_FUNCTIONS: dict[str, Callable[[float], float]] = {
    "log10": math.log10,
    "log2": math.log2,
    "log": math.log,  # as in machine-learning books and in Python
    "ln": math.log,
    "sqrt": math.sqrt,
    "exp": math.exp,
}
_TOKEN = re.compile(rf"{_DECIMAL}|log(?:10|2)(?= *\()|log|ln|sqrt|exp|\S")
_OPERATIONS: dict[type, Callable[[Any, Any], Any]] = {
    ast.Add: add,
    ast.Sub: sub,
    ast.Mult: mul,
    ast.Div: truediv,
}
_UNREADABLE = "is not a number; write a fraction, a decimal, or a sum with ln( ) and sqrt( )"


def evaluate(text: str) -> Number:
    """A sum as people type it. It is parsed, never run, and stays a Fraction while it is exact.

    >>> evaluate("1/8 + 2*(1/4)^2"), round(evaluate("1/2 ln 4"), 4)
    (Fraction(1, 4), 0.6931)
    """
    if len(text) > LONGEST_SUM:
        raise ValueError(f"is longer than {LONGEST_SUM} characters")
    tokens, python = ["", *_TOKEN.findall(text), ""], ""
    for before, token, after in zip(tokens, tokens[1:], tokens[2:]):
        is_number = re.fullmatch(_DECIMAL, token)
        if not is_number and token not in [*_FUNCTIONS, *"e()+-*/^%"]:
            raise ValueError(_UNREADABLE)
        if before in _FUNCTIONS and token != "(" and after == "/":
            raise ValueError(f"needs brackets, to show how much the {before} takes in")
        if token in ("(", "e", *_FUNCTIONS) and re.fullmatch(rf"{_DECIMAL}|[)e%]", before):
            python += "*"
        spelled = f"N('{token}')" if is_number else {"^": "**", "%": "/N('100')"}.get(token, token)
        python += f"({spelled})" if before in _FUNCTIONS and token != "(" else spelled
    try:
        value = _value(ast.parse(python, mode="eval").body)
    except (SyntaxError, KeyError):
        is_open = text.count("(") == text.count(")") + 1
        raise ValueError("lacks a closing bracket" if is_open else _UNREADABLE) from None
    except ZeroDivisionError:
        raise ValueError("divides by zero") from None
    except ValueError:
        raise ValueError("takes a logarithm or a root that does not exist") from None
    except OverflowError:
        value = math.inf
    if not abs(value) < 1e150:
        raise ValueError("is too large")
    return value


def _value(node: ast.expr) -> Number:
    match node:
        case ast.Call(ast.Name("N"), [ast.Constant(str(digits))]):
            return Fraction(digits)
        case ast.Call(ast.Name(name), [argument]):
            return _FUNCTIONS[name](_value(argument))
        case ast.Name("e"):
            return math.e
        case ast.UnaryOp(sign, operand):
            return -_value(operand) if isinstance(sign, ast.USub) else _value(operand)
        case ast.BinOp(left, ast.Pow(), right):
            base, power = _value(left), _value(right)
            return base**2 if power == 2 and len(str(base)) < 20 else math.pow(base, power)
        case ast.BinOp(left, operation, right):
            return _OPERATIONS[type(operation)](_value(left), _value(right))
    raise SyntaxError


class Answer(NamedTuple):
    text: str
    value: Number
    unit: float = 0  # the worth of the last digit; 0 for an answer that has to be exact
    digits: int = 0  # the significant ones of a plain decimal
    is_formula: bool = False

    def equals(self, figure: float) -> bool:
        return bool(figure == self.value or abs(figure - self.value) <= 1e-12)

    def matches(self, figure: float) -> bool:
        """Whether the figure rounds to this answer."""
        return self.equals(figure) or bool(abs(figure - self.value) <= self.unit / 2 + 1e-12)

    def agrees(self, figure: float) -> bool:
        """Whether the figure is this answer when rounded, or when cut off as 1/6 is to 0.166."""
        short_by = abs(figure) - abs(self.value)
        is_cut = figure * self.value >= 0 and 0 <= short_by < self.unit - 1e-12
        return self.matches(figure) or is_cut

    def as_a_decimal(self) -> "Answer":
        """A formula as a student would write its value down: to four significant digits."""
        if not self.is_formula or not 1e-90 < abs(self.value) < 1e90:
            return self
        written = f"{float(self.value):#.4g}".removesuffix(".")
        return read_answer(written)._replace(text=f"{self.text} = {written}")


def read_answer(text: str) -> Answer:
    """3/14, 0,214, 21.4%, alpha = 0.65 or 1/2 ln(11/3).

    >>> [read_answer(text).matches(3 / 14) for text in ("3/14", "0,214", "e = 21.4%", "0.22")]
    [True, True, True, False]
    """
    text = re.split("[=\N{ALMOST EQUAL TO}]", text)[-1].strip()  # the last link of a chain
    clean = re.sub(r"^(about|approx\.?|~)|math\.|np\.|(?<=[\d)])\.+$", "", as_ascii(text).lower())
    clean = clean.replace(",", ".").replace("**", "^").replace("x ", "* ").strip()
    clean = clean.translate(str.maketrans("[]{}", "()()"))
    if re.fullmatch(r"[+-]?inf(inity)?", clean):
        return Answer(text, float(clean))
    plain = re.fullmatch(rf"([+-]?) *({_DECIMAL}) *(%?)", clean)
    if plain:
        number = Decimal(plain[1] + plain[2]).scaleb(-2 if plain[3] else 0)
        _, digits, exponent = number.as_tuple()
        unit = 10.0 ** int(exponent) if number or "." in clean else 0
        return Answer(text, Fraction(number), unit, len(digits))
    try:
        value = evaluate(clean)
    except ValueError as problem:
        raise ValueError(f"{text[:40]!r} {problem}") from None
    is_fraction = re.fullmatch(r"[+-]? *\(?\d+ */ *\d+\)?", clean)
    return Answer(text, value, is_formula=not is_fraction)


def read_number(text: str) -> Fraction:
    value = read_answer(text).value
    if math.isinf(value):
        raise ValueError(f"{text!r} is not a finite number")
    return Fraction(value)


def split_list(text: str) -> list[str]:
    """Items between commas, or between semicolons if there is one, to allow decimal commas."""
    return [item.strip() for item in text.split(";" if ";" in text else ",")]


def list_items(text: str) -> list[str]:
    """As `split_list`, but spaces will do where there is no comma."""
    items = split_list(text) if re.search("[,;]", text) else text.split()
    return [item for item in items if item]


def as_fraction(number: float) -> Fraction:
    """The fraction that a float was most likely written as: 0.1 is 1/10, and 1 / 3 is 1/3."""
    simple = Fraction(number).limit_denominator(10_000)
    return simple if float(simple) == number else Fraction(str(number))


def find_column(names: Sequence[str], wanted: str) -> int:
    for spell in str, str.casefold:
        spelled = [spell(name) for name in names]
        if spell(wanted) in spelled:
            return spelled.index(spell(wanted))
    raise ValueError(f"there is no column {wanted!r}; the columns are {', '.join(names[:40])}")


def read_point(text: str, names: Sequence[str], read_value: Callable[[int, str], Any]) -> list[Any]:
    """Values in column order, or name=value pairs. `read_value` takes a column and its text."""
    items = split_list(text)
    if len(items) != len(names):
        raise ValueError(f"the point {text!r} needs one value for each of {', '.join(names)}")
    if not all("=" in item[1:] for item in items) or items[0][0] in "<>":
        return [read_value(column, item) for column, item in enumerate(items)]
    pairs = [item.partition("=") for item in items]
    typed = {find_column(names, name.strip()): value.strip() for name, _, value in pairs}
    if len(typed) < len(items):
        raise ValueError(f"the point {text!r} names a column twice")
    return [read_value(column, typed[column]) for column in range(len(names))]
