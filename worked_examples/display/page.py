"""Blocks as one self-contained HTML page, or as a fragment for a notebook."""

from collections.abc import Iterable

from worked_examples.display.blocks import Block, Heading
from worked_examples.display.markup import asset, expanded, to_markup, words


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
    links = [f'<a href="#s{n}">{words(own[0].text)}</a>' for n, own in enumerate(sections) if n]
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
        f"<title>{words(title.text)}</title>\n"
        f"<style>\n{asset('blocks.css')}{asset('page.css')}</style></head>\n"
        f'<body class="adaboost">{"".join(body)}\n'
        f"<script>\n{asset('page.js')}</script></body></html>\n"
    )
