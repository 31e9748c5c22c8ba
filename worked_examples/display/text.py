"""Blocks as terminal text, at most 100 columns wide."""

import textwrap
from collections.abc import Iterable, Iterator

from worked_examples.display.blocks import (
    Block,
    Calculation,
    Folded,
    Grid,
    Heading,
    Pictures,
    Text,
    is_numeric,
    printable,
)
from worked_examples.display.text_plots import plot_lines

WIDTH = 100


def render(blocks: Iterable[Block]) -> str:
    """A blank line parts two blocks, except where the second belongs to the first."""
    lines: list[str] = []
    before = None
    for block in blocks:
        own = [printable(line).rstrip() for line in _lines(block)]
        if own:
            is_step = (
                isinstance(before, Heading) and before.level > 1 and not isinstance(block, Heading)
            )
            is_working = isinstance(block, Calculation) and isinstance(before, (Text, Calculation))
            is_result = (
                isinstance(before, Calculation) and isinstance(block, Text) and len(own) == 1
            )
            if before and not (is_step or is_working or is_result):
                lines.append("")
            lines += own
            before = block
    return "\n".join([*lines, "", ""]) if lines else ""


def _lines(block: Block) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield from _wrap(text, "")
            if level < 3:
                yield "=-"[level - 1] * min(len(text), WIDTH)
        case Text(text):
            yield from _wrap(text, "  ")
        case Grid():
            yield from _grid(block)
        case Calculation():
            yield from _calculation(block)
        case Pictures(plots) if plots:
            yield from plot_lines(plots, WIDTH, block.is_numbered)
        case Folded(summary, blocks):
            yield summary
            yield from render(blocks).rstrip().split("\n")


def _wrap(text: str, first: str, rest: str | None = None) -> list[str]:
    rest = first if rest is None else rest
    return textwrap.wrap(
        printable(text), WIDTH, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _calculation(block: Calculation) -> list[str]:
    name, formula, working, value, source = block
    result = f"{working} = {value}" if working and working != value else value
    if formula and len(formula) < 5:  # too short to need a line of its own
        formula, result = "", f"{formula} = {result}"
    head = f"    {printable(name)} = "
    hang = " " * min(len(head), 40)
    lines = _wrap(formula or result, head, hang)
    if formula:
        lines += _wrap(result, hang[:-2] + "= ", hang)
    roomy = [at for at, line in enumerate(lines) if len(line) + len(source) + 2 <= WIDTH]
    if roomy:
        lines[roomy[0]] += source.rjust(WIDTH - len(lines[roomy[0]]))
    elif source:
        lines.append(source.rjust(WIDTH))
    return lines


def _grid(grid: Grid) -> Iterator[str]:
    columns = []
    for cells in zip(grid.header, *grid.rows, strict=True):
        texts = [printable(cell) for cell in cells]
        width, pad = max(map(len, texts)), str.rjust if is_numeric(texts[1:]) else str.ljust
        columns.append([pad(text, width) for text in texts])
    # A table that is too wide goes on below, under its first column again.
    parts = [columns[:2]]
    for column in columns[2:]:
        if sum(len(other[0]) + 2 for other in (*parts[-1], column)) > WIDTH:
            parts.append(columns[:1])
        parts[-1].append(column)
    for part in parts:
        if part is not parts[0]:
            yield ""
        for cells in list(zip(*part))[0 if any(grid.header) else 1 :]:
            yield "  " + "  ".join(cells)
