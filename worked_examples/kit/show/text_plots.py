"""Plots in characters, for a terminal."""

import textwrap
from collections.abc import Iterator, Sequence
from itertools import pairwise, zip_longest

from worked_examples.kit.show.blocks import Axis, Line, Plot

_DOTS, _SHADES, _STROKES = "o+x*@%&$", " .:-~;'`", "*#=~%@&$"
_PANEL = 26  # the width of a plot that stands beside others
Canvas = list[list[str]]


def plot_lines(plots: Sequence[Plot], width: int, is_numbered: bool) -> Iterator[str]:
    """As many plots side by side as fit, and then their key."""
    abreast = (width - 2) // _PANEL
    size = (_PANEL, 20) if len(plots) > 1 else (width - 2, min(width - 20, 60))
    for start in range(0, len(plots), abreast):
        panels = [_panel(plot, *size, is_numbered) for plot in plots[start : start + abreast]]
        for parts in zip_longest(*panels, fillvalue=""):
            yield "  " + "".join(part.ljust(_PANEL) for part in parts)
    yield from textwrap.wrap(_key(plots), width, initial_indent="  ", subsequent_indent="  ")


def _key(plots: Sequence[Plot]) -> str:
    plot = plots[0]
    key = [f"{plot.x.label} runs across" + (f" and {plot.y.label} up" if plot.y else "")]
    key += [f"{_DOTS[k % 8]} is {name}" for k, name in enumerate(plot.groups)]
    if any(dot.circled for each in plots for dot in each.dots):
        key.append("( ) marks a mistake")
    if any(dot.is_new for dot in plot.dots):
        key.append("? is the new point")
    if len({dot[:2] for dot in plot.dots}) < len(plot.dots) and plot.groups:
        key.append("# is both")
    if plot.plain_dot and plot.dots:
        key.append(f"o marks {plot.plain_dot.split(',')[0]}")
    if plot.boxes and len(plot.groups) == 2:
        key.append(f"the dotted side predicts {plot.groups[1]}")
    key += [
        f"the line of {_STROKES[(ln.group or 0) % 8]} is {ln.label}"
        for ln in plot.lines
        if ln.label
    ]
    return "; ".join(key) + "."


def _panel(plot: Plot, width: int, about: int, is_numbered: bool) -> list[str]:
    across = _places(plot.x, about)
    up = _places(plot.y, 10) if plot.y else [0.5]
    canvas = [[" "] * len(across) for _ in up]
    for box in plot.boxes:
        for row, y in zip(canvas, up):
            for index, x in enumerate(across):
                inside_x = box.x0 < x <= box.x1 or x == box.x0 == across[0]
                if inside_x and (box.y0 < y <= box.y1 or y == box.y0 == up[0]):
                    row[index] = _SHADES[box.group % 8]
    for line in plot.lines:
        (_boundary if line.group is None else _curve)(canvas, line, across, up)
    for dot in sorted(plot.dots, key=lambda dot: not dot.circled):
        row, index = canvas[_nearest(up, dot.y)], _nearest(across, dot.x)
        if dot.circled and 0 < index < len(row) - 1:
            row[index - 1], row[index + 1] = "(", ")"
        mark = _DOTS[(dot.group or 0) % 8]
        is_shared = row[index] in f"#{_DOTS}".replace(mark, "") and dot.group is not None
        row[index] = "?" if dot.is_new else "#" if is_shared else mark
        if is_numbered:
            row[index + 1 : index + 1 + len(dot.label)] = dot.label

    shown = range(len(up))
    if plot.groups and plot.dots:  # rows above and below all the points would add nothing
        heights = [_nearest(up, dot.y) for dot in plot.dots]
        shown = range(min(heights), max(heights) + 1)
    y_ticks = {_nearest(up, place): text for place, text in plot.y.ticks} if plot.y else {}
    margin = max(map(len, y_ticks.values()), default=0)
    lines = textwrap.wrap(plot.title, width - 1)
    lines += [f"{y_ticks.get(at, ''):>{margin}} |{''.join(canvas[at])}" for at in reversed(shown)]
    ticks = ""
    for place, text in plot.x.ticks:
        ticks = ticks.ljust(margin + 2 + _nearest(across, place) - len(text) // 2) + text
    return [*lines, ticks]


def _boundary(canvas: Canvas, line: Line, across: Sequence[float], up: Sequence[float]) -> None:
    (x0, y0), (x1, y1) = line.points
    if x0 == x1:
        for row, y in zip(canvas, up):
            if y0 <= y <= y1:
                row[_nearest(across, x0)] = "|"
        return
    # An underscore sits at the foot of its row, so it draws a line that falls between two rows.
    above = next(at for at, y in enumerate(up) if y >= y0 - 1e-9)
    for index in range(_nearest(across, x0), _nearest(across, x1) + 1):
        canvas[above][index] = "-" if up[above] <= y0 + 1e-9 else "_"


def _curve(canvas: Canvas, line: Line, across: Sequence[float], up: Sequence[float]) -> None:
    for (x0, y0), (x1, y1) in pairwise(line.points):
        for index in range(_nearest(across, x0), _nearest(across, x1) + 1):
            along = min(max((across[index] - x0) / (x1 - x0), 0), 1) if x1 > x0 else 1
            canvas[_nearest(up, y0 + (y1 - y0) * along)][index] = _STROKES[(line.group or 0) % 8]


def _nearest(places: Sequence[float], place: float) -> int:
    share = (place - places[0]) / (places[-1] - places[0] or 1)
    return min(max(round(share * (len(places) - 1)), 0), len(places) - 1)


def _places(axis: Axis, about: int) -> list[float]:
    """Evenly spaced values along the axis, such that its ticks fall on some of them."""
    gaps = max(len(axis.ticks) - 1, 1)
    steps = gaps * max(about // gaps, 1)
    return [axis.low + (axis.high - axis.low) * step / steps for step in range(steps + 1)]
