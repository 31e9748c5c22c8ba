"""A model's decision regions, worked out from its thresholds."""

import math
from collections.abc import Callable, Iterable, Sequence
from itertools import groupby, pairwise
from typing import Any

from stump import Label, Question, Rows
from worked_examples.display.blocks import Axis, Box, Line, Plot

MAX_CELLS = 150**2


def questions_of(learners: Iterable[Any]) -> list[Question]:
    """All that some stumps or trees ask."""
    nodes: list[Any] = []
    for learner in learners:
        nodes += learner.splits.values() if hasattr(learner, "splits") else [learner]
    return [node.question for node in nodes if node.question]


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
