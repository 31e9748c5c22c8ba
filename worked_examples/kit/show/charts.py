"""Axes, curves, bars, scattered rows and regions."""

import math
import random
import textwrap
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise
from typing import Any

from stump import Label, Question, Rows, Table
from worked_examples.kit.notation import signed
from worked_examples.kit.show.blocks import Axis, Box, Dot, Line, Plot, phrase, printable

MAX_CURVE_POINTS = 1000
MAX_DOTS = 500
MAX_CELLS = 150**2


def axis(label: str, values: Iterable[float], margin: float = 0, whole: bool = False) -> Axis:
    """An axis with round ticks that covers the values, and a share of their span beyond.

    >>> [text for _, text in axis("x", [1, 9]).ticks]
    ['0', '2', '4', '6', '8', '10']
    """
    values = list(values)
    low, high = min(values), max(values)
    if high - low <= abs(high) * 1e-10 + 1e-300:  # too close together for ticks to tell apart
        high += abs(high) or 1
    low, high = low - (high - low) * margin, high + (high - low) * margin
    power = 10.0 ** math.floor(math.log10((high - low) / 6))
    step = next(power * k for k in (1, 2, 5, 10) if (high - low) / (power * k) <= 6)
    step = max(step, 1) if whole else step
    counts = range(math.floor(low / step + 1e-9), math.ceil(high / step - 1e-9) + 1)
    ticks = [(count * step, f"{count * step:.12g}") for count in counts]
    if margin and ticks[-1][0] - ticks[0][0] > 1.25 * (high - low):  # round ends would waste room
        return Axis(label, low, high, [tick for tick in ticks if low <= tick[0] <= high])
    return Axis(label, ticks[0][0], ticks[-1][0], ticks)


def checkpoints(rounds: int) -> list[int]:
    """The rounds that a table of a long run lists.

    >>> checkpoints(50)
    [1, 3, 10, 30, 50]
    """
    marks = [n * 10**power for power in range(6) for n in (1, 3)]
    return [mark for mark in marks if mark < rounds] + [rounds]


def _thinned(values: Sequence[float]) -> list[tuple[float, float]]:
    """A long curve keeps each stretch's highest and lowest point, so a zigzag stays a zigzag."""
    kept = {*range(min(len(values), 50)), *(number - 1 for number in checkpoints(len(values)))}
    size = math.ceil(2 * len(values) / MAX_CURVE_POINTS)
    for start in range(0, len(values), size):
        stretch = range(start, min(start + size, len(values)))
        by_value = sorted(stretch, key=lambda at: values[at])
        kept |= {by_value[0], by_value[-1]}
    return [(at + 1, values[at]) for at in sorted(kept)]


def curves(title: str, y_label: str, series: Mapping[str, Sequence[float]]) -> Plot | None:
    """Named figures against the round, from 1. One round alone makes no curve."""
    lines = [Line(_thinned(series[name]), k, name) for k, name in enumerate(series) if series[name]]
    points = [point for line in lines for point in line.points]
    if all(x == 1 for x, _ in points):
        return None
    x = axis("round", [x for x, _ in points], whole=True)
    return Plot(title, x, axis(y_label, [0, *(y for _, y in points)]), lines=lines)


def log_curves(title: str, y_label: str, series: Mapping[str, Sequence[float]]) -> Plot | None:
    """As `curves`, but a long run gets a logarithmic axis, so that its first rounds show."""
    plot = curves(title, y_label, series)
    if not plot or plot.x.high <= 30:
        return plot
    lines = [
        line._replace(points=[(math.log10(x), y) for x, y in line.points]) for line in plot.lines
    ]
    top = math.ceil(max(line.points[-1][0] for line in lines))
    ticks = [(power, f"{10**power:,}") for power in range(top + 1)]
    return plot._replace(x=Axis("round (logarithmic)", 0, top, ticks), lines=lines)


def bars(title: str, x: Axis, items: Sequence[tuple[str, float, int]]) -> Plot:
    """Horizontal bars, each given as its name, its length and its class. A name is never cut."""
    boxes, ticks, top = [], [], 0.0
    for name, length, group in items:
        for line in textwrap.wrap(f"{printable(name)}: {signed(round(length, 10))}", 42):
            top -= 1
            ticks.append((top + 0.4, line))
        boxes.append(Box(min(length, 0), max(length, 0), top - 1, top - 0.15, group, solid=True))
        top -= 1.3
    return Plot(title, x, Axis("", top, 0.1, ticks), boxes, has_bars=True)


def is_drawable(X: Rows) -> bool:
    """One or two columns of numbers, on a scale that an axis can show. More would be a slice."""
    if len(X[0]) > 2:
        return False
    for column in zip(*X):
        values = [cell for cell in column if cell is not None]
        if not values or type(values[0]) not in (int, float):
            return False
        size, span = max(map(abs, values)), max(values) - min(values)
        if size > 1e100 or 0 < size < 1e-100 or 0 < span < size * 1e-10:
            return False
    return any(None not in row for row in X)


def some_rows(n: int) -> Sequence[int]:
    """All that a picture has room for, picked at random so that no pattern in the order shows."""
    return sorted(random.Random(0).sample(range(n), MAX_DOTS)) if n > MAX_DOTS else range(n)


def _in_short(names: Sequence[str]) -> str:
    """
    >>> _in_short(["1", "2"]), _in_short(["4", "5", "6"]), _in_short([*"135792468"])
    ('1, 2', '4-6', '9 rows')
    """
    if len(names) > 2 and names[0].isdecimal():
        first = int(names[0])
        if list(names) == [str(number) for number in range(first, first + len(names))]:
            return f"{names[0]}-{names[-1]}"
    return (
        ", ".join(names) if len(", ".join(names)) <= 16 or len(names) < 2 else f"{len(names)} rows"
    )


def scatter(
    title: str,
    X: Table,
    y: Sequence[Label],
    classes: Mapping[Label, str],
    weights: Sequence[float] = (),
    wrong: Sequence[bool] = (),
    names: Sequence[str] = (),
    new_points: Rows = (),
    axes: Sequence[Axis] = (),
) -> Plot:
    """A dot for each class at each place, whose area is the weight there."""
    new_points = [point for point in new_points if None not in point and is_drawable([*X, point])]
    axes = axes or [
        axis(name, [cell for cell in column if cell is not None], margin=0.08)
        for name, column in zip(X.columns, zip(*X, *new_points))
    ]
    rows, groups = some_rows(len(X)), list(classes)
    shares = [share * len(X) / len(rows) for share in weights or [1 / len(X) for _ in X]]
    alike: dict[tuple[Any, ...], list[int]] = {}
    for row in rows:
        if shares[row] and None not in X[row]:
            alike.setdefault((*X[row], 0)[:2] + (groups.index(y[row]),), []).append(row)
    dots = []
    for (x0, x1, group), own in alike.items():
        area = 330 * math.sqrt(len(rows)) * sum(shares[row] for row in own)
        label = _in_short([names[row] for row in own]) if names else ""
        dots.append(Dot(x0, x1, group, area, bool(wrong) and wrong[own[0]], label))
    dots += [Dot(p[0], [*p, 0][1], label="new", is_new=True) for p in new_points]
    gaps = sum(None in cells for cells in X)
    notes = (
        [f"{len(rows)} of the {len(X):,} rows are drawn, at random"] if len(rows) < len(X) else []
    )
    notes += [f"rows with a missing value are not drawn: {gaps}"] if gaps else []
    notes += ["rows of no weight are not drawn"] if not all(shares) else []
    title = phrase(title, f" ({'; '.join(notes)})" if notes else "")
    return Plot(
        title, axes[0], axes[1] if len(axes) > 1 else None, dots=dots, groups=[*classes.values()]
    )


def with_regions(
    plot: Plot,
    predict: Callable[[Rows], Sequence[Label]],
    questions: Sequence[Question],
    classes: Sequence[Label],
) -> Plot:
    """Add the exact regions: thresholds cut the plot into cells, and each cell has one class."""
    axes = [plot.x, plot.y or Axis("", 0, 1, ())]
    cuts: list[set[float]] = [{side.low, side.high} for side in axes]
    for question in questions:
        if axes[question.column].low < question.value < axes[question.column].high:
            cuts[question.column].add(question.value)
    across, up = (list(pairwise(sorted(edges))) for edges in cuts)
    if len(across) * len(up) > MAX_CELLS:
        across, up = _coarser(across), _coarser(up)
        plot = plot._replace(title=phrase(plot.title, " (the finest slivers are not drawn)"))
    middles = [[(x0 + x1) / 2, (y0 + y1) / 2] for y0, y1 in up for x0, x1 in across]
    labels = iter(predict(middles if plot.y else [middle[:1] for middle in middles]))
    grid = [[classes.index(next(labels)) for _ in across] for _ in up]

    boxes: list[Box] = []
    growing: dict[tuple[float, float, int], int] = {}  # boxes that the next row may extend
    for (y0, y1), row in zip(up, grid):
        below, growing = growing, {}
        for x0, x1, group in _runs(across, row):
            index = below.get((x0, x1, group), len(boxes))
            if index == len(boxes):
                boxes.append(Box(x0, x1, y0, y1, group))
            boxes[index] = boxes[index]._replace(y1=y1)
            growing[x0, x1, group] = index
    borders = [
        Line([(x0, y), (x1, y)])
        for (_, y), (lower, upper) in zip(up, pairwise(grid))
        for x0, x1, differs in _runs(across, [a != b for a, b in zip(lower, upper)])
        if differs
    ] + [
        Line([(x, y0), (x, y1)])
        for (_, x), (left, right) in zip(across, pairwise(zip(*grid)))
        for y0, y1, differs in _runs(up, [a != b for a, b in zip(left, right)])
        if differs
    ]
    return plot._replace(boxes=boxes, lines=[*plot.lines, *borders])


def _coarser(spans: list[tuple[float, float]]) -> list[tuple[float, float]]:
    """Spans merged until none is narrower than a few pixels."""
    edges, end = [spans[0][0]], spans[-1][1]
    least = (end - edges[0]) / math.isqrt(MAX_CELLS)
    for _, edge in spans:
        if edge - edges[-1] >= least or edge == end:
            edges.append(edge)
    return list(pairwise(edges))


def _runs(
    spans: Sequence[tuple[float, float]], values: Sequence[int]
) -> list[tuple[float, float, int]]:
    """Neighbouring spans with the same value, merged."""
    runs = [(value, list(run)) for value, run in groupby(zip(spans, values), lambda pair: pair[1])]
    return [(run[0][0][0], run[-1][0][1], value) for value, run in runs]
