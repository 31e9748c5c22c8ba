"""Axes, curves, bars, scattered rows and regions."""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from itertools import groupby, pairwise

from stump import Label, Question, Rows, Table
from worked_examples.kit.notation import signed
from worked_examples.kit.show.blocks import Axis, Box, Dot, Line, Plot

MAX_CURVE_POINTS = 1000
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
    kept = {number - 1 for number in checkpoints(len(values))}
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


def bars(title: str, x: Axis, y_label: str, items: Sequence[tuple[str, float, int]]) -> Plot:
    """Horizontal bars, each given as its name, its length and its class."""
    boxes, ticks = [], []
    for at, (name, length, group) in enumerate(items):
        boxes.append(Box(min(length, 0), max(length, 0), -at - 0.4, -at + 0.4, group, solid=True))
        name = name if len(name) <= 18 else f"{name[:9]}\N{HORIZONTAL ELLIPSIS}{name[-8:]}"
        ticks.append((-at, f"{name}: {signed(round(length, 10))}"))
    y = Axis(y_label, 0.4 - len(items), 0.6, ticks)
    return Plot(title, x, y, boxes, [Line([(0, y.low), (0, y.high)])])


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


def scatter(
    title: str,
    X: Table,
    y: Sequence[Label],
    classes: Mapping[Label, str],
    weights: Sequence[float] = (),
    wrong: Sequence[bool] = (),
    names: Sequence[str] = (),
    new_points: Rows = (),
) -> Plot:
    """The rows as dots whose area is their weight. Without names, equal rows share a dot."""
    new_points = [point for point in new_points if None not in point and is_drawable([*X, point])]
    axes = [
        axis(name, [cell for cell in column if cell is not None], margin=0.08)
        for name, column in zip(X.columns, zip(*X, *new_points))
    ]
    ink, groups = 330 * math.sqrt(len(X)), list(classes)
    dots: dict[object, Dot] = {}
    for row, (cells, label) in enumerate(zip(X, y)):
        area, group = ink * (weights[row] if weights else 1 / len(X)), groups.index(label)
        if not area or None in cells:
            continue
        lane = 0.45 if names else (group + 0.5) / len(groups)  # the height, on a number line
        x0, x1 = (*cells, lane)[:2]
        key = row if names else (x0, x1, label)
        area += dots[key].area if key in dots else 0
        dots[key] = Dot(
            x0, x1, group, area, bool(wrong) and wrong[row], names[row] if names else ""
        )
    marks = [
        Dot(x0, x1, label="new", is_new=True) for x0, x1, *_ in ([*p, 0.45] for p in new_points)
    ]
    gaps = sum(None in cells for cells in X)
    if gaps:
        title += f" (rows with a missing value are not drawn: {gaps})"
    if weights and not all(weights):
        title += " (rows that are not in the sample are not drawn)"
    y_axis = axes[1] if len(axes) > 1 else None
    return Plot(title, axes[0], y_axis, dots=[*dots.values(), *marks], groups=[*classes.values()])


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
        plot = plot._replace(title=f"{plot.title} (the finest slivers are not drawn)")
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
