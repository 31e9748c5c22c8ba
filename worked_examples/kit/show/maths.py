"""Our formulas as HTML. It is ordinary text, so it needs no script and no special font."""

import re
from collections.abc import Iterator, Sequence
from html import escape
from typing import NamedTuple

_OPERATORS = {
    " <= ": " &le; ",
    " >= ": " &ge; ",
    " != ": " &ne; ",
    " == ": " = ",
    " -> ": " &rarr; ",
    " - ": " &minus; ",
    " * ": " &times; ",
    " + ": " + ",
    " = ": " = ",
    " < ": " &lt; ",
    " > ": " &gt; ",
    ", ": ", ",
}
_SYMBOLS = {
    "-": "&minus;",
    "sqrt": "&radic;",
    "log2": "log<sub>2</sub>",
    "log10": "log<sub>10</sub>",
}
_SCIENTIFIC = re.compile(r"([\d.]+)e([+-]\d+)")
_TOKEN = re.compile(
    "|".join([*map(re.escape, _OPERATORS), r" / |[\d.]+e[+-]\d+|[^\W_]+(?:\.\d+)?|."])
)


class Brackets(NamedTuple):
    inside: Sequence["Item"]


Item = str | Brackets


def typeset(formula: str) -> str:
    """
    >>> typeset("2 * e^(-alpha_1)")
    '2 &times; e<sup>&minus;&alpha;<sub>1</sub></sup>'
    """
    return _row(_nested(iter(_TOKEN.findall(formula))), is_small=False)


def _nested(tokens: Iterator[str]) -> list[Item]:
    items: list[Item] = []
    for token in tokens:
        if token == ")":
            break
        items.append(Brackets(_nested(tokens)) if token == "(" else token)
    return items


def _row(items: Sequence[Item], is_small: bool) -> str:
    """A slash between spaces divides all up to the next operator; a bare one, its neighbours."""
    markup, start = "", 0
    for end, item in enumerate([*items, ""]):
        if end == len(items) or (isinstance(item, str) and item in _OPERATORS):
            term = items[start:end]
            if " / " in term and not is_small:
                slash = term.index(" / ")
                markup += _fraction(term[:slash], term[slash + 1 :])
            else:
                markup += _term(term, is_small)
            markup += _OPERATORS.get(str(item), "")
            start = end + 1
    return markup


def _term(items: Sequence[Item], is_small: bool) -> str:
    markup, left = "", list(items)
    while left:
        item = left.pop(0)
        if item in ("^", "_") and left:
            tag = "sup" if item == "^" else "sub"
            markup += f"<{tag}>{_row(_unbracketed([left.pop(0)]), is_small=True)}</{tag}>"
        elif item in ("alpha", "epsilon") and left[:1] == ["_"]:
            markup += f"&{item};"  # the papers' letters, as announced
        elif len(left) > 1 and left[0] == "/" and not is_small:
            markup += _fraction([item], [left[1]])
            del left[:2]
        else:
            markup += _atom(item, is_small)
    return markup


def _atom(item: Item, is_small: bool) -> str:
    if isinstance(item, Brackets):
        inside = _row(item.inside, is_small)
        if _has_fraction(item) and not is_small:
            return f'<span class="tall">(</span>{inside}<span class="tall">)</span>'
        return f"({inside})"
    scientific = _SCIENTIFIC.fullmatch(item)
    if scientific:
        return (
            f"{scientific[1]}&times;10{_term(['^', Brackets(list(str(int(scientific[2]))))], True)}"
        )
    return _SYMBOLS.get(item) or escape(item, quote=False)


def _has_fraction(item: Item) -> bool:
    return any(map(_has_fraction, item.inside)) if isinstance(item, Brackets) else "/" in item


def _unbracketed(items: Sequence[Item]) -> Sequence[Item]:
    return items[0].inside if len(items) == 1 and isinstance(items[0], Brackets) else items


def _fraction(above: Sequence[Item], below: Sequence[Item]) -> str:
    """The style sheet hides each <i>. Without it, the fraction still reads rightly on one line."""
    halves = []
    for items in above, below:
        inside = _unbracketed(items)
        markup = _row(inside, is_small=True)
        halves.append(f"<span>{markup if inside is items else f'<i>(</i>{markup}<i>)</i>'}</span>")
    return f'<span class="fraction">{halves[0]}<i>/</i>{halves[1]}</span>'
