"""The points that the playground can start from."""

import math
from collections.abc import Sequence
from itertools import chain
from typing import Any

from adaboost import sign
from stump import Rows
from worked_examples import placement
from worked_examples.kit.problem import Problem
from worked_examples.kit.show.charts import axis, is_drawable
from worked_examples.play.view import MOST_POINTS
from worked_examples.solve.fields import AS_IT_IS, FileOptions
from worked_examples.solve.reader import read_dataset
from worked_examples.solve.solution import with_signs


def start(name: str, challenge: str, X: Rows, y: Sequence[int], **more: Any) -> dict[str, Any]:
    points = [[*row, label] for row, label in zip(X, y)]
    state = {"points": points, "box": [0, 10, 0, 10], "names": ["X1", "X2", "-1", "+1"], **more}
    return {"name": name, "state": state | {"challenge": challenge}}


def placement_start() -> dict[str, Any]:
    challenge = "Three rounds get all ten right. Move one point so that three are not enough."
    return start("Placement", challenge, placement.X, placement.y)


def start_from_file(path: str, how: FileOptions = AS_IT_IS) -> dict[str, Any]:
    data = read_dataset(path, how)
    if len(data.fields) != 2 or not is_drawable(data.X) or None in chain(*data.X, data.y):
        raise ValueError(f"{path} needs two columns of numbers and a label, with no empty cell")
    if len(set(data.y)) > 2 or len(data.y) > MOST_POINTS:
        raise ValueError(f"{path} can have two classes and {MOST_POINTS} rows at most; try solve")
    if len(set(data.y)) == 2:
        problem = with_signs(Problem(data.X, data.y), None)
        y, classes = problem.y, list(problem.class_names.values())
    elif data.y[0] in (-1, +1):
        y, classes = data.y, ["-1", "+1"]
    else:
        y, classes = [+1] * len(data.y), ["the other class", str(data.y[0])]
    box = [end for cells in zip(*data.X) for end in axis("", cells, margin=0.08)[1:3]]
    challenge, names = "How few rounds get every point right?", [*data.X.columns, *classes]
    found = start("Your table", challenge, data.X, y, box=box, names=names)
    if data.weights:  # as in `solve`, a row of weight 0 is left out
        weighted = zip(found["state"]["points"], data.weights)
        found["state"]["points"] = [[*point, weight] for point, weight in weighted if weight]
    return found


def presets() -> list[dict[str, Any]]:
    grid = [[a, b] for a in (1, 3, 5, 7, 9) for b in (2, 4, 6, 8)]
    ring = [
        [round(5 + r * math.cos(k * math.tau / n), 1), round(5 + r * math.sin(k * math.tau / n), 1)]
        for r, n in ((1.3, 6), (4, 12))
        for k in range(n)
    ]
    return [
        start(
            "A diagonal",
            "No stump can draw a slope. How many rounds build a staircase that does?",
            grid,
            [sign(a - b) for a, b in grid],
        ),
        start(
            "A ring",
            "Box the middle in. Why does a stump that votes alike on both sides help?",
            ring,
            [+1] * 6 + [-1] * 12,
        ),
        start(
            "One wrong label",
            "One label is wrong. Play the rounds, and find it by its weight.",
            grid,
            [-1 if [a, b] == [9, 4] else sign(a - 4) for a, b in grid],
        ),
        start(
            "XOR",
            "Every line is a coin toss here. Add or move one point so that learning starts.",
            [[3, 3], [3, 7], [7, 3], [7, 7]],
            [-1, +1, +1, -1],
        ),
    ]
