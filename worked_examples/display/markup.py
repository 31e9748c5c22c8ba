"""Blocks as HTML, for a page or a notebook. Maths is ordinary text, so it needs no special font."""

import html
import re
from collections.abc import Iterable
from pathlib import Path

from worked_examples.display.blocks import (
    Block,
    Blocks,
    Calculation,
    Folded,
    Grid,
    Heading,
    PageOnly,
    Pictures,
    Plot,
    Text,
    is_numeric,
    printable,
)
from worked_examples.display.svg import Drawing

# Only a sign that stands between spaces is changed, so that a label such as <=50K stays as it is.
_SIGNS = {
    "<=": "\N{LESS-THAN OR EQUAL TO}",
    ">=": "\N{GREATER-THAN OR EQUAL TO}",
    "!=": "\N{NOT EQUAL TO}",
    "==": "=",
    "->": "\N{RIGHTWARDS ARROW}",
    "*": "\N{MULTIPLICATION SIGN}",
}
_SIGN = re.compile(f"(?<= )({'|'.join(map(re.escape, _SIGNS))})(?= )")
_POWER = re.compile(r"\^(?:\(((?:[^()]|\([^()]*\))*)\)|([\w.]*\w))")


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def with_signs(text: str) -> str:
    return _SIGN.sub(lambda sign: _SIGNS[sign[0]], text)


def words(text: str) -> str:
    return html.escape(printable(with_signs(text)))


def maths(text: str) -> str:
    """
    >>> maths("sqrt(7/3) * e^(say)") == "\\u221a(7/3) \\xd7 e<sup>say</sup>"
    True
    """
    text = html.escape(with_signs(text), quote=False)
    text = re.sub(r"(?<=\d)e([+-]\d+)", lambda power: f"&times;10^({int(power[1])})", text)
    text = text.replace("sqrt", "\N{SQUARE ROOT}").replace("-", "\N{MINUS SIGN}")
    text = re.sub(r"log(2|10)", r"log<sub>\1</sub>", text)
    return _POWER.sub(lambda power: f"<sup>{power[1] or power[2]}</sup>", text)


def expanded(blocks: Iterable[Block]) -> Blocks:
    for block in blocks:
        if isinstance(block, PageOnly):
            yield from expanded(block.blocks())
        else:
            yield block


def to_markup(blocks: Iterable[Block]) -> str:
    styles: dict[str, int] = {}  # within a section, a line's style follows from its label
    parts = []
    for block in expanded(blocks):
        if isinstance(block, Heading) and block.level < 3:
            styles.clear()
        parts.append(f"{_markup(block, styles)}\n")
    return "".join(parts)


def _markup(block: Block, styles: dict[str, int]) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{words(text)}</h{level}>"
        case Text(text):
            return f"<p>{words(text)}</p>"
        case Grid():
            return _table(block)
        case Calculation(name, formula, working, value, source):
            steps = dict.fromkeys(" = ".join(filter(None, (formula, working, value))).split(" = "))
            chain = " ".join(f"<span>= {maths(step)}</span>" for step in steps)
            code = f"<code>{source}</code>" if source else ""
            return f'<div class="sum"><div><b>{words(name)}</b> {chain}</div>{code}</div>'
        case Pictures(plots, terminal_only=False) if plots:
            return f'<div class="figures">{"".join(_figure(plot, styles) for plot in plots)}</div>'
        case Folded(summary, blocks):
            return f"<details><summary>{words(summary)}</summary>{to_markup(blocks)}</details>"
    return ""


def _table(grid: Grid) -> str:
    sides = [
        ' class="n"' if is_numeric(cells[1:]) else "" for cells in zip(grid.header, *grid.rows)
    ]
    head = "".join(f"<th{side}>{words(cell)}</th>" for cell, side in zip(grid.header, sides))
    head = f"<thead><tr>{head}</tr></thead>" if any(grid.header) else ""
    body = []
    for at, row in enumerate(grid.rows):
        cells = "".join(f"<td{side}>{words(cell)}</td>" for cell, side in zip(row, sides))
        body.append(
            f'<tr class="stressed">{cells}</tr>' if at in grid.stressed else f"<tr>{cells}</tr>"
        )
    cue = '<div class="cue"><span>Scroll sideways for more columns &rarr;</span></div>'
    table = f"<table>{head}<tbody>{''.join(body)}</tbody></table>"
    return f'<div class="table"><div>{cue}{table}</div></div>'


def _figure(plot: Plot, styles: dict[str, int]) -> str:
    lines = [
        line._replace(group=styles.setdefault(line.label, len(styles))) if line.label else line
        for line in plot.lines
    ]
    x = plot.x._replace(label=with_signs(plot.x.label))
    drawing = Drawing(plot._replace(lines=lines, x=x))
    keys = "".join(
        f'<li><svg viewBox="0 0 26 14" aria-hidden="true">{swatch}</svg>{words(name)}</li>'
        for swatch, name in drawing.legend()
    )
    caption = f"<figcaption>{words(plot.title)}<ul>{keys}</ul></figcaption>"
    return f"<figure>{drawing.svg()}{caption}</figure>"
