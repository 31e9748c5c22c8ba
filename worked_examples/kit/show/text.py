"""Blocks as text that fits the terminal."""

import shutil
import textwrap
from collections.abc import Iterable, Iterator
from itertools import zip_longest

from worked_examples.kit.show.blocks import (
    Block,
    Calculation,
    Folded,
    Grid,
    Heading,
    Listing,
    Pictures,
    Text,
    is_numeric,
    printable,
)
from worked_examples.kit.show.text_plots import plot_lines

NARROWEST, WIDEST = 40, 100


class TextWriter:
    """Turns block after block into text. A blank line parts two, unless they belong together."""

    def __init__(self) -> None:
        self.width = min(max(shutil.get_terminal_size((80, 24)).columns, NARROWEST), WIDEST)
        self.before: Block | None = None

    def text_of(self, block: Block) -> str:
        lines = [printable(line).rstrip() for line in _lines(block, self.width)]
        if not lines:
            return ""
        before, self.before = self.before, block
        is_step = (
            isinstance(before, Heading) and before.level > 1 and not isinstance(block, Heading)
        )
        is_working = isinstance(block, Calculation) and isinstance(
            before, (Text, Calculation, Grid)
        )
        is_comment = isinstance(before, Calculation) and isinstance(block, Text)
        gap = "\n" if before and not (is_step or is_working or is_comment) else ""
        return gap + "".join(f"{line}\n" for line in lines)


def render(blocks: Iterable[Block]) -> str:
    return "".join(map(TextWriter().text_of, blocks))


def _lines(block: Block, width: int) -> Iterator[str]:
    match block:
        case Heading(text, level):
            yield from _wrap(text, width)
            if level < 3:
                yield "=-"[level - 1] * min(len(text), width)
        case Text(text=text):
            yield from _wrap(text, width, "  ", "  ")
        case Listing(lines):
            yield from lines
        case Grid():
            yield from _grid(block, width)
        case Calculation():
            yield from _calculation(block, width)
        case Pictures(plots) if plots:
            yield from plot_lines(plots, width, block.is_numbered)
        case Folded(summary, blocks):
            yield summary
            yield from render(blocks).splitlines()


def _wrap(text: str, width: int, first: str = "", rest: str = "") -> list[str]:
    return textwrap.wrap(
        printable(text), width, initial_indent=first, subsequent_indent=rest, break_on_hyphens=False
    )


def _calculation(block: Calculation, width: int) -> list[str]:
    name, formula, working, value, source = block
    result = f"{working} = {value}" if working and working != value else value
    if formula and len(formula) < 5:  # too short to need a line of its own
        formula, result = "", f"{formula} = {result}"
    hang = " " * min(len(name) + 5, width // 2 - 4)
    lines = _wrap(f"{name} = {formula or result}", width, "    ", f"{hang}  ")
    if formula:
        lines += _wrap(result, width, f"{hang}= ", f"{hang}  ")
    roomy = [at for at, line in enumerate(lines) if len(line) + len(source) + 2 <= width]
    if roomy:
        lines[roomy[0]] += source.rjust(width - len(lines[roomy[0]]))
    elif source:
        lines.append(source.rjust(width))
    return lines


def _grid(grid: Grid, width: int) -> Iterator[str]:
    """Long cells wrap. A table that is still too wide goes on below, under its first column."""
    lines = [grid.header, *grid.rows]
    lines = lines if grid.is_sideways else list(zip(*lines, strict=True))
    columns = [[*map(printable, cells)] for cells in lines]
    sizes = [max(map(len, cells)) for cells in columns]
    fitting = (cap for cap in range(width, 19, -1) if sum(min(s, cap) + 2 for s in sizes) <= width)
    cap = next(fitting, min(30, width // 2 - 2))
    sizes = [min(size, cap) for size in sizes]
    pads = [str.rjust if is_numeric(cells[1:]) else str.ljust for cells in columns]
    parts = [[0]]
    for at in range(1, len(columns)):
        if sum(sizes[other] + 2 for other in (*parts[-1], at)) > width:
            parts.append([0])
        parts[-1].append(at)
    for part in parts:
        if part is not parts[0]:
            yield ""
        for cells in list(zip(*columns))[0 if any(grid.header) else 1 :]:
            wrapped = [
                _wrap(cells[at], sizes[at]) if len(cells[at]) > sizes[at] else [cells[at]]
                for at in part
            ]
            for line in zip_longest(*wrapped, fillvalue=""):
                yield "".join(f"  {pads[at](text, sizes[at])}" for at, text in zip(part, line))
