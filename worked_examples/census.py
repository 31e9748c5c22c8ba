"""Article 5, "The Magic of Weighting" by Dave Langer: one round on 15,016 census rows."""

from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial
from typing import Any

from stump import Stump, Table, make_stump
from worked_examples.cli import Command, Options
from worked_examples.display import choice, formulas, results
from worked_examples.display.blocks import (
    Block,
    Blocks,
    Grid,
    Heading,
    Line,
    Pictures,
    Plot,
    Text,
    on_page,
)
from worked_examples.display.charts import axis, say_curve
from worked_examples.display.regions import questions_of, with_regions
from worked_examples.display.steps import Steps
from worked_examples.display.verdicts import verdicts
from worked_examples.run.engine import run_problem
from worked_examples.run.notation import term
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run

LOW, HIGH = "<=50K", ">50K"
# Age: (rows earning <=50K, rows earning >50K) in Langer's sample of UCI Adult (Becker and Kohavi).
AGE_COUNTS = {
    17: (101, 0), 18: (149, 0), 19: (199, 1), 20: (220, 0), 21: (194, 3), 22: (245, 12),
    23: (259, 12), 24: (236, 30), 25: (255, 53), 26: (234, 61), 27: (223, 75), 28: (210, 116),
    29: (220, 131), 30: (214, 167), 31: (237, 177), 32: (203, 186), 33: (202, 189), 34: (203, 233),
    35: (213, 205), 36: (219, 256), 37: (171, 287), 38: (179, 272), 39: (176, 270), 40: (157, 262),
    41: (166, 271), 42: (175, 262), 43: (151, 266), 44: (135, 276), 45: (143, 281), 46: (143, 284),
    47: (114, 279), 48: (117, 209), 49: (133, 202), 50: (94, 252), 51: (114, 235), 52: (97, 183),
    53: (76, 183), 54: (71, 168), 55: (82, 134), 56: (83, 114), 57: (67, 127), 58: (68, 118),
    59: (71, 124), 60: (59, 90), 61: (61, 81), 62: (55, 56), 63: (44, 49), 64: (47, 46),
    65: (41, 31), 66: (21, 30), 67: (20, 32), 68: (19, 22), 69: (26, 15), 70: (13, 16),
    71: (11, 12), 72: (9, 6), 73: (11, 9), 74: (6, 12), 75: (11, 6), 76: (13, 2), 77: (3, 3),
    78: (2, 5), 79: (3, 6), 80: (3, 1), 81: (2, 2), 82: (1, 0), 83: (1, 2), 84: (1, 1), 85: (1, 0),
    88: (2, 0), 90: (3, 7),
}  # fmt: skip
FIRST_ROWS = [(20, LOW), (22, LOW), (63, LOW)]
ARTICLE_WEIGHTS = ["5.22138680e-05", "5.22138680e-05", "9.19117647e-05"]


def census() -> Problem:
    """The rows rebuilt from the counts, starting with the article's first three."""
    rest = [
        (age, label)
        for age, counts in AGE_COUNTS.items()
        for label, count in zip((LOW, HIGH), counts)
        for _ in range(count - FIRST_ROWS.count((age, label)))
    ]
    ages, labels = zip(*FIRST_ROWS, *rest)
    return Problem(Table(([age] for age in ages), ["Age"]), labels, rounds=1)


def weight_by_age(problem: Problem, stump: Stump, when: str, weights: Sequence[float]) -> Plot:
    totals = {label: dict.fromkeys(AGE_COUNTS, 0.0) for label in problem.classes}
    for [age], label, weight in zip(problem.X, problem.y, weights):
        totals[label][age] += weight
    lines = [Line([*totals[label].items()], k, label) for k, label in enumerate(totals)]
    title = f"Each age's weight {when} reweighting, on the stump's two regions"
    plot = Plot(title, axis("Age", AGE_COUNTS), axis("weight", [0, 0.025]), lines=lines)
    plot = plot._replace(groups=problem.classes)
    return with_regions(plot, stump, questions_of([stump]), problem.classes)


def lesson(run: Run, full: bool) -> Blocks:
    problem, [stage], steps = run.problem, run.stages, Steps(run, full, say="alpha")
    record, n = stage.record, len(problem.y)
    yield Heading("The magic of weighting, on census data", 1)
    yield Text(
        'This follows "Boosted Decision Trees Part 2: The Magic of Weighting" by Dave Langer. Its'
        f" {n:,} rows are his sample of the UCI Adult data (Becker and Kohavi). We rebuild them"
        " from how many people of each age earn up to 50K, and how many earn more."
    )
    yield Heading("The initial weights")
    yield from steps.starting_weights()

    yield Heading("The first stump")
    ones: list[Any] = [Fraction(1)] * n
    stump = make_stump(questions_of([record.learner])[0], problem.X, problem.y, ones)
    yield Text(
        "The weak learner is a stump, which asks one question. All weights are equal, so we count"
        " rows."
    )
    yield choice.idea("gini")
    yield from choice.working(problem, stump, unit="count")
    yield Text(
        f"That is the lowest of the {len(AGE_COUNTS) - 1} thresholds on Age. The stump: {stump}."
    )

    yield Heading("Weighting the errors and the weak learner")
    yield Text(f"It gets {sum(record.wrong):,} rows wrong.")
    yield formulas.error(stage.weights, record.wrong, stage.error)
    yield from steps.amount_of_say(stage)
    yield Text(
        "Article 3 calls alpha the amount of say. Above an error of 1/2 it is negative. Such a"
        " learner does not merely count for less: it votes reversed, and the nearer its error is to"
        " 1, the more loudly."
    )
    yield Pictures([say_curve([record.error])])

    yield Heading("Updating the weights")
    yield from steps.raw_weights(stage)
    yield from steps.new_weights(stage)
    rows = []
    for row, (age, label) in enumerate(FIRST_ROWS):
        verdict = "wrong" if record.wrong[row] else "right"
        figures = [f"{record.raw_weights[row]:.8e}", f"{record.new_weights[row]:.8e}"]
        figures += [term(stage.new_weights[row]), ARTICLE_WEIGHTS[row]]
        rows.append([str(row + 1), str(age), label, verdict, *figures])
    yield Grid(["row", "Age", "label", "stump", "raw", "new weight", "exactly", "article"], rows)
    yield Text("So the article's three figures are the weights after normalizing.")
    yield on_page(
        partial(weight_by_age, problem, stump, "before", record.weights),
        partial(weight_by_age, problem, stump, "after", record.new_weights),
    )
    if full:
        yield from results.summary(steps)


def blocks(options: Options) -> Iterable[Block]:
    run = run_problem(census(), keep=1)
    return verdicts(run, options.check) or lesson(run, options.full)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("census", __doc__)
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
