"""Plots that need no run: axes, curves, bars and scattered rows."""

import math
from collections.abc import Iterable, Mapping, Sequence

from adaboost import amount_of_say
from stump import Label, Rows, Table
from worked_examples.display.blocks import Axis, Box, Dot, Line, Plot
from worked_examples.run.notation import signed

MAX_CURVE_POINTS = 1000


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


def say_curve(errors: Sequence[float] = (), n_classes: int = 2, scale: float = 1) -> Plot:
    """Say against error, with the first rounds marked on it."""
    marked = [(e, number) for number, e in enumerate(errors[:6], 1) if 0 < e < 1]
    along = sorted({*(step / 100 for step in range(1, 100)), *(error for error, _ in marked)})
    points = [(error, scale * amount_of_say(error, n_classes)) for error in along]
    clusters: list[list[tuple[float, int]]] = []  # rounds with nearly one error share a label
    for mark in sorted(marked):
        if not clusters or mark[0] - clusters[-1][-1][0] > 0.05:
            clusters.append([])
        clusters[-1].append(mark)
    dots = [Dot(error, dict(points)[error], area=30) for error, _ in marked]
    for cluster in clusters:
        middle = cluster[len(cluster) // 2][0]
        label = ", ".join(str(number) for _, number in cluster)
        dots.append(Dot(middle, dict(points)[middle], area=30, label=label))
    return Plot(
        "Say against error",
        axis("total error", [0, 1]),
        axis("say", [say for _, say in points]),
        lines=[Line([(0, 0), (1, 0)]), Line(points, 0, "the say")],
        dots=dots,
        plain_dot="a round, with its number" + (" (the first 6)" if len(errors) > 6 else ""),
    )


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
