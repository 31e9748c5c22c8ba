"""Blocks as one self-contained HTML page, or as a fragment for a notebook."""

import html
from collections.abc import Iterable
from pathlib import Path

from worked_examples.kit.show.blocks import (
    Block,
    Calculation,
    Folded,
    Grid,
    Heading,
    Listing,
    Maths,
    Pictures,
    Plot,
    Text,
    expanded,
    is_numeric,
    parts_of,
    printable,
)
from worked_examples.kit.show.maths import typeset
from worked_examples.kit.show.svg import Drawing


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def inline(text: str) -> str:
    return "".join(
        typeset(part) if isinstance(part, Maths) else html.escape(printable(part))
        for part in parts_of(text)
    )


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
            return f"<h{level}>{inline(text)}</h{level}>"
        case Text(text=text):
            return f"<p>{inline(text)}</p>"
        case Listing(lines):
            return "<pre>" + "\n".join(map(inline, lines)) + "</pre>"
        case Grid():
            return _table(block)
        case Calculation(name, formula, working, value, source):
            steps = dict.fromkeys(filter(None, (formula, working, value)))
            chain = " ".join(f"<span>= {typeset(step)}</span>" for step in steps)
            code = f"<code>{source}</code>" if source else ""
            return f'<div class="sum"><div><b>{inline(name)}</b> {chain}</div>{code}</div>'
        case Pictures(plots, terminal_only=False) if plots:
            return f'<div class="figures">{"".join(_figure(plot, styles) for plot in plots)}</div>'
        case Folded(summary, blocks):
            return f"<details><summary>{inline(summary)}</summary>{to_markup(blocks)}</details>"
    return ""


def _table(grid: Grid) -> str:
    sides = [
        ' class="n"' if is_numeric(cells[1:]) else "" for cells in zip(grid.header, *grid.rows)
    ]
    head = "".join(f"<th{side}>{inline(cell)}</th>" for cell, side in zip(grid.header, sides))
    head = f"<thead><tr>{head}</tr></thead>" if any(grid.header) else ""
    body = []
    for at, row in enumerate(grid.rows):
        cells = "".join(f"<td{side}>{inline(cell)}</td>" for cell, side in zip(row, sides))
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
    drawing = Drawing(plot._replace(lines=lines))
    keys = "".join(
        f'<li><svg viewBox="0 0 26 14" aria-hidden="true">{swatch}</svg>{inline(name)}</li>'
        for swatch, name in drawing.legend()
    )
    caption = f"<figcaption>{inline(plot.title)}<ul>{keys}</ul></figcaption>"
    return f"<figure>{drawing.svg()}{caption}</figure>"


def to_fragment(blocks: Iterable[Block]) -> str:
    """It has no script and no ids, and every style is confined to it."""
    classes = "adaboost mathjax_ignore tex2jax_ignore"  # a $ in a label is not the start of maths
    return f'<div class="{classes}"><style>{asset("blocks.css")}</style>{to_markup(blocks)}</div>'


def to_page(blocks: Iterable[Block]) -> str:
    """The first block is the title. Each level-2 heading starts a section to step to."""
    sections: list[tuple[Heading, list[Block]]] = []
    for block in expanded(blocks):
        if isinstance(block, Heading) and block.level < 3:
            sections.append((block, []))
        else:
            sections[-1][1].append(block)
    (title, opening), last = sections[0], len(sections) - 1
    links = [f'<a href="#s{n}">{inline(own[0].text)}</a>' for n, own in enumerate(sections) if n]
    body = [
        f'<header id="s0" tabindex="-1">{to_markup([title, *opening])}',
        f'<nav aria-label="Contents">{"".join(links)}</nav>',
        '<p id="keys" hidden>The left and right arrow keys step through the sections.</p></header>',
    ]
    for number, (heading, content) in enumerate(sections[1:], 1):
        back = f'<a rel="prev" href="#s{number - 1}">&larr; back</a>'
        onward = f'<a rel="next" href="#s{number + 1}">next &rarr;</a>'
        if number == last:  # it keeps its place, so that "back" does not slide under the pointer
            onward = '<a aria-disabled="true">next &rarr;</a>'
        steps = f"<nav><span>{number} of {last}</span>{back}{onward}</nav>"
        kind = ' class="unbroken"' if heading.unbroken else ""
        body.append(f'<section id="s{number}" tabindex="-1"{kind}>')
        body.append(f'<div class="bar">{to_markup([heading])}{steps}</div>')
        body.append(f"{to_markup(content)}</section>")
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f"<title>{inline(title.text)}</title>\n"
        f"<style>\n{asset('blocks.css')}{asset('page.css')}</style></head>\n"
        f'<body class="adaboost">{"".join(body)}\n'
        f"<script>\n{asset('page.js')}</script></body></html>\n"
    )
