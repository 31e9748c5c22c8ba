"""A vote of stumps as what it is exactly: a sum of one step function for each column."""

import math
from collections.abc import Sequence
from itertools import pairwise
from statistics import fmean
from typing import Any

from adaboost_support.quick_vote import running_vote
from worked_examples.kit.notation import signed
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run, questions_of
from worked_examples.kit.show.blocks import Axis, Blocks, Dot, Folded, Line, Pictures, Plot, Text
from worked_examples.kit.show.charts import axis, bars, is_drawable

MOST_CHARTS = 6  # the rest are folded away


class ColumnShare:
    """What the stumps that ask about one column add to a row's weighted sum."""

    def __init__(self, run: Run, column: int, voters: Sequence[tuple[Any, float]]) -> None:
        self.problem, self.column = run.problem, column
        self.name = run.problem.X.columns[column]
        self.learners, self.says = zip(*voters)
        self.questions = questions_of(self.learners)
        self.cells = [row[column] for row in run.problem.X]
        self.on_rows = self.heights(self.cells)

    def heights(self, cells: Sequence[Any]) -> list[float]:
        distinct = list(set(cells))
        probes = [[None] * self.column + [cell] for cell in distinct]
        vote = running_vote(probes, self.problem.classes).add(self.learners, self.says)
        height_of = dict(zip(distinct, vote.totals()))
        return [height_of[cell] for cell in cells]

    def sway(self) -> float:
        """How far, on average, it moves a training row's sum from the usual."""
        usual = fmean(self.on_rows)
        return fmean([abs(height - usual) for height in self.on_rows])

    def plot(self, amounts: Axis) -> Plot:
        title = self.name
        if None in self.cells:
            title += f" (a missing value adds {signed(self.heights([None])[0])})"
        present = [cell for cell in self.cells if cell is not None]
        is_ordered = all(question.operator[0] in "<>" for question in self.questions)
        if is_ordered and is_drawable([[cell] for cell in present] or [[None]]):
            x = axis(self.name, present)
            inside = {q.value for q in self.questions if x.low < q.value < x.high}
            spans = list(pairwise(sorted({x.low, x.high, *inside})))
            heights = self.heights([(low + high) / 2 for low, high in spans])
            points = [(end, height) for span, height in zip(spans, heights) for end in span]
            lines = [Line([(x.low, 0), (x.high, 0)]), Line(points, 0, "what the column adds")]
            labels = [
                Dot((low + high) / 2, height, area=0, label=f"{height:+.2f}")
                for (low, high), height in zip(spans, heights)
                if high - low > (x.high - x.low) / 9
            ]
            steps = [f"{signed(h)} up to {high:.12g}" for (_, high), h in zip(spans[:-1], heights)]
            title += f": {', '.join([*steps, signed(heights[-1])])}{' above' if steps else ''}"
            return Plot(title, x, amounts, lines=lines, dots=labels)
        values, asked = sorted(set(present)), {question.value for question in self.questions}
        parts = dict(zip(map(str, values), self.heights(values)))
        if len(parts) > 4 and not is_ordered and len(set(values) - asked) > 1:
            other = parts[str(min(set(values) - asked))]
            parts = {str(v): parts[str(v)] for v in values if v in asked} | {"any other": other}
        items = [(name, height, int(height > 0)) for name, height in parts.items()]
        return bars(title, amounts, items)._replace(groups=[*self.problem.class_names.values()])


def column_steps(run: Run) -> Blocks:
    """For two classes, where the regions cannot be drawn."""
    problem = run.problem
    if len(problem.classes) != 2 or is_drawable(problem.X):
        return
    voters, words = list(zip(run.learners, run.says)), ""
    if math.isinf(run.says[-1]):
        voters = [(run.learners[-1], math.copysign(1, run.says[-1]))]
        words += " The last stump decides alone, so its infinite say is drawn as 1."
    by_column: dict[int, list[tuple[Any, float]]] = {}
    for learner, say in voters:
        questions = questions_of([learner])
        if questions:
            by_column.setdefault(questions[0].column, []).append((learner, say))
        else:
            amount = say * signs_of(learner(problem.X[:1]), problem.classes)[0]
            words += f" A stump that asks nothing adds {signed(amount)} to every row."
    shares = [ColumnShare(run, column, own) for column, own in sorted(by_column.items())]
    shares.sort(key=lambda share: -share.sway())
    if not shares:
        return
    if len(shares) < len(problem.X.columns):
        words += " The other columns are never asked about."
    yield Text(
        "Each stump asks about one column, so the vote is exactly a sum of one step function for"
        " each column. Read off what each of a row's cells adds, and add those up: above 0, the"
        f" prediction is {problem.spell(problem.classes[1])}. The columns that sway the vote most"
        f" come first.{words}"
    )
    heights = [height for share in shares for height in share.on_rows]
    amounts = axis("added to the weighted sum", [0, min(heights), max(heights)], margin=0.05)
    plots = [share.plot(amounts) for share in shares]
    yield Pictures(plots[:MOST_CHARTS])
    if plots[MOST_CHARTS:]:
        more = f"The other {len(plots) - MOST_CHARTS} columns, which the sum needs too"
        yield Folded(more, [Pictures(plots[MOST_CHARTS:])])
