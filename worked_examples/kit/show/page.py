"""Blocks as one self-contained HTML page, or as a fragment for a notebook."""

import html
import inspect
import sys
from collections.abc import Iterable
from functools import cache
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
from worked_examples.kit.show.svg import WIDTH, Drawing, as_image

PHONE_COLUMNS = 39  # characters that fit across a table on a phone


def asset(name: str) -> str:
    return Path(__file__).with_name(name).read_text(encoding="utf-8")


def inline(text: str) -> str:
    return "".join(
        typeset(part) if isinstance(part, Maths) else html.escape(printable(part))
        for part in parts_of(text)
    )


def to_markup(blocks: Iterable[Block], as_images: bool = False) -> str:
    styles: dict[str, int] = {}  # within a section, a line's style follows from its label
    parts = []
    for block in expanded(blocks):
        if isinstance(block, Heading) and block.level < 3:
            styles.clear()
        parts.append(f"{_markup(block, styles, as_images)}\n")
    return "".join(parts)


def _markup(block: Block, styles: dict[str, int], as_images: bool) -> str:
    match block:
        case Heading(text, level):
            return f"<h{level}>{inline(text)}</h{level}>"
        case Text(text=text):
            return f"<p>{inline(text)}</p>"
        case Listing(lines):
            return "<pre>" + "\n".join(map(inline, lines)) + "</pre>"
        case Grid():
            return _table(block, has_cards=not as_images)
        case Calculation(name, formula, working, value, source):
            steps = dict.fromkeys(filter(None, (formula, working, value)))
            chain = " ".join(f"<span>= {typeset(step)}</span>" for step in steps)
            code = _unfolding(source) if source else ""
            return f'<div class="sum"><div><b>{inline(name)}</b> {chain}</div>{code}</div>'
        case Pictures(plots, terminal_only=False) if plots:
            figures = [_figure(plot, styles, as_images) for plot in plots]
            return f'<div class="figures">{"".join(figures)}</div>'
        case Folded(summary, blocks):
            inside = to_markup(blocks, as_images)
            return f"<details><summary>{inline(summary)}</summary>{inside}</details>"
    return ""


@cache
def _unfolding(source: str) -> str:
    """A function's name, such as r2.beta_of, which unfolds to its real source."""
    file, name = source.split(".")
    module = sys.modules.get(f"worked_examples.extensions.{file}") or sys.modules[file]
    code = html.escape(inspect.getsource(getattr(module, name)))
    summary = f"<summary><code>{source}</code></summary>"
    return f'<details class="source">{summary}<pre>{code}</pre></details>'


def _least_width(cell: str) -> int:
    return max(map(len, cell.split()), default=0) if len(cell) > 15 else len(cell)


def _table(grid: Grid, has_cards: bool) -> str:
    """Where it does not fit even with its words wrapped, the style sheet makes each row a card."""
    columns = list(zip(grid.header, *grid.rows))
    sides = [' class="n"' if is_numeric(cells[1:]) else "" for cells in columns]
    phones = sum(max(map(_least_width, cells)) + 1.2 for cells in columns) / PHONE_COLUMNS
    is_wide = has_cards and phones > 1
    head = "".join(f"<th{side}>{inline(cell)}</th>" for cell, side in zip(grid.header, sides))
    head = f"<thead><tr>{head}</tr></thead>" if any(grid.header) else ""
    names = [f"<b hidden>{inline(name)}</b>" if is_wide else "" for name in grid.header]
    body = ""
    for at, row in enumerate(grid.rows):
        cells = [
            f"<td{side}>{name}<span>{inline(cell)}</span></td>" if cell else "<td></td>"
            for cell, side, name in zip(row, sides, names)
        ]
        opening = '<tr class="stressed">' if at in grid.stressed else "<tr>"
        body += f"{opening}{''.join(cells)}</tr>"
    kind = f'"table wide" style="--phones: {min(phones, 2):.2f}"' if is_wide else '"table"'
    return f"<div class={kind}><table>{head}<tbody>{body}</tbody></table></div>"


def _figure(plot: Plot, styles: dict[str, int], as_images: bool) -> str:
    lines = [
        line._replace(group=styles.setdefault(line.label, len(styles))) if line.label else line
        for line in plot.lines
    ]
    drawing, keys = Drawing(plot._replace(lines=lines)), ""
    for swatch, name in drawing.legend():
        shown = (
            as_image(swatch, 26, 14)
            if as_images
            else f'<svg viewBox="0 0 26 14" aria-hidden="true">{swatch}</svg>'
        )
        keys += f"<li>{shown if swatch else ''}{inline(name)}</li>"
    picture = (
        as_image("".join(drawing.shapes()), WIDTH, drawing.height, plot.title)
        if as_images
        else drawing.svg()
    )
    caption = inline(plot.title) + drawing.note
    return f"<figure>{picture}<figcaption>{caption}<ul>{keys}</ul></figcaption></figure>"


def to_fragment(blocks: Iterable[Block]) -> str:
    """It has no script and no ids, and every style is confined to it."""
    classes = "adaboost mathjax_ignore tex2jax_ignore"  # a $ in a label is not the start of maths
    style, markup = asset("blocks.css"), to_markup(blocks, as_images=True)
    return f'<div class="{classes}"><style>{style}</style>{markup}</div>'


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
    return document(title.text, "".join(body), asset("page.js"))


def document(title: str, body: str, script: str) -> str:
    return (
        '<!DOCTYPE html>\n<html lang="en"><head><meta charset="utf-8">\n'
        '<meta name="viewport" content="width=device-width, initial-scale=1">\n'
        f'<title>{inline(title)}</title><link rel="icon" href="data:,">\n'
        f"<style>\n{asset('blocks.css')}{asset('page.css')}</style></head>\n"
        f'<body class="adaboost">{body}\n<script>\n{script}</script></body></html>\n'
    )
