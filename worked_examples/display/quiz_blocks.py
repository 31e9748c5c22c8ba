"""A quiz exercise as blocks: its prompt, and its working."""

from collections.abc import Sequence
from fractions import Fraction
from itertools import compress
from typing import Any

from adaboost import sign, weighted_vote
from worked_examples.display import choice, formulas
from worked_examples.display.blocks import Axis, Blocks, Calculation, Grid, Text, pictures
from worked_examples.display.pictures import rows_plot
from worked_examples.display.regions import questions_of, with_regions
from worked_examples.display.steps import Steps, resampling
from worked_examples.exam.exercises import Exercise
from worked_examples.run.notation import rows_named, sum_of, term


def prompt(exercise: Exercise, letter: str = "") -> Blocks:
    if exercise.table:
        rows = [
            [
                str(number),
                *(term(cell) if isinstance(cell, Fraction) else str(cell) for cell in cells),
            ]
            for number, cells in enumerate(zip(*exercise.table.values()), 1)
        ]
        yield Grid(["row", *exercise.table], rows)
    if exercise.picture and exercise.run:
        problem, stump = exercise.run.problem, exercise.run.learners[0]
        plot = rows_plot(problem, "The points, each with its number")
        assert plot
        a, b = (Axis(name, 0, 5, [(at, str(at)) for at in range(6)]) for name in problem.X.columns)
        plot = plot._replace(x=a, y=b)
        if exercise.picture == "stump":
            plot = with_regions(plot, stump, questions_of([stump]), problem.classes)
        yield pictures(plot)._replace(is_numbered=True)
    yield Text(f"({letter}) {exercise.ask}" if letter else exercise.ask)
    if exercise.choices:
        yield Grid(["", ""], [[f"{mark})", text] for mark, text in zip("abcd", exercise.choices)])


def working(exercise: Exercise) -> Blocks:
    kind, run = exercise.kind, exercise.run
    if kind == "vote":
        says: Sequence[Any] = exercise.table["say"]
        votes = [int(str(vote)) for vote in exercise.table["vote"]]
        yield formulas.vote(says, votes)
        yield Text(f"So the class is {sign(weighted_vote(says, votes)):+}.")
    if not run:
        return
    problem, stage, steps = run.problem, run.stages[exercise.round - 1], Steps(run, full=True)
    if exercise.stump:
        yield from choice.working(problem, exercise.stump)
    elif kind == "stump":
        yield from choice.choice(problem, stage, explained=False, listed_in_full=True)
    elif kind == "error":
        yield from steps.error(stage)
    elif kind == "say":
        yield formulas.say(stage.error, stage.say)
    elif kind == "weight":
        yield formulas.error(stage.weights, stage.record.wrong, stage.error)
        yield formulas.say(stage.error, stage.say)
        yield from steps.raw_weights(stage)
        yield from steps.new_weights(stage, exercise.row)
        yield steps.weight_table(stage)
    elif kind == "draws":
        yield from resampling(
            [problem.name(row) for row in stage.rows], stage.new_weights, exercise.draws
        )
    elif kind == "bound":
        for outcome, normalizer in zip(run.outcomes, run.normalizers):
            yield formulas.normalizer_from_error(outcome.error, normalizer)
        yield formulas.bound(run.normalizers, run.outcomes[-1].bound or 0)
    elif kind == "rows":
        missed = rows_named([problem.name(row) for row in compress(stage.rows, stage.record.wrong)])
        yield Text(f"Only a wrong row gains weight. The stump gets {missed} wrong.")
        risen = list(compress(stage.new_weights, stage.record.wrong))
        yield Calculation("the wrong rows' new weight", "", sum_of(risen), term(sum(risen)))
