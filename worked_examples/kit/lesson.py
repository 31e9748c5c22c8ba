"""Runs an article's example: reads its options, checks its table, and calls its own loop."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace
from typing import Any

from adaboost_support.rows import check_training_rows, rows_like
from stump import CRITERIA, Label, Rows, Stump, Table, Weights, column_name
from worked_examples.kit.command import Command
from worked_examples.kit.explain.differences import Difference
from worked_examples.kit.explain.lesson_board import LessonBoard
from worked_examples.kit.given import with_dictation
from worked_examples.kit.notation import listed
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Heading, Text, option
from worked_examples.kit.walkthrough import tell_all, told

NOT_IN_THE_LOOP = "sampling", "say_convention"


class Options:
    """What the command line asks for, as plain values for the loop."""

    def __init__(self, problem: Problem) -> None:
        self.rounds, self.points, self.seed = problem.rounds, problem.points, problem.settings.seed
        self.impurity = CRITERIA[problem.settings.criterion]
        self.learning_rate = problem.settings.learning_rate
        self._problem = problem

    def given_stump(self, number: int, weights: Weights) -> Stump | None:
        """The stump that --stump gives for this round, if any."""
        return self._problem.given_stump(number, weights)


def checked_problem(X: Rows, y: Sequence[Label], labels: Sequence[Label], points: Rows) -> Problem:
    if len(X) != len(y):
        raise ValueError(f"X has {len(X)} rows, but y has {len(y)} labels: give each row one")
    spelled = [f"{label:+}" if -1 in labels else repr(label) for label in labels]
    needs = f"this lesson needs the two labels {listed(spelled)}"
    for row, label in enumerate(y, 1):
        if label not in labels:
            raise ValueError(
                f"{needs}, but row {row} has {label!r}. Change y or, for labels of any kind, save"
                " the table as a CSV file and give it to python -m worked_examples.solve"
            )
    if len(set(y)) < 2:
        raise ValueError(f"{needs}, but y does not hold both")
    try:
        table, schema = check_training_rows(X)
    except (ValueError, TypeError) as problem:
        raise ValueError(f"in X, counting from 0: {problem}") from None
    if len(table.columns) not in (0, len(table[0])):
        raise ValueError(f"X has {len(table[0])} columns, but {len(table.columns)} names for them")
    names = [column_name(table, at) for at in range(len(table[0]))]
    try:
        for point in points:
            rows_like([point], schema)
    except (ValueError, TypeError):
        raise ValueError(f"the new point needs a value like X's for {listed(names)}") from None
    return Problem(Table(table, names), y, points=points)


def long_enough(problem: Problem) -> Problem:
    """With all the rounds that --check asks about. A claim with no round keeps its meaning."""
    claims = problem.settings.check
    needed = max([claim.rounds_needed for claim in claims], default=0)
    if needed <= problem.rounds:
        return problem
    claims = [claim._replace(round=claim.round or problem.rounds) for claim in claims]
    return problem.having(rounds=needed, check=claims)


def teach(
    name: str,
    lesson: Callable[[LessonBoard, Options], None],
    X: Rows,
    y: Sequence[Label],
    labels: Sequence[Label],
    points: Rows = (),
    options: Sequence[str] = (),
    say_word: str = "alpha",
    **defaults: Any,
) -> None:
    """`options` names the settings that the command line may change, and `defaults` sets any."""
    summary = (sys.modules[lesson.__module__].__doc__ or "").partition("\n")[0]
    command = Command(name, summary)
    with command.guarded():
        command.defaults = Settings().updated(defaults)
        command.add_settings(*options, "full", "check")
        arguments, output = command.start()
        settings = command.settings(arguments)
        problem = replace(checked_problem(X, y, labels, points), settings=settings)
        problem = with_dictation(problem)
        unused = settings.differing(command.defaults, NOT_IN_THE_LOOP)
        if unused:
            title = Heading(f"The general walkthrough, not the loop in {name}.py", 1)
            words = f"That loop has no {listed([*map(option, unused)])}, so it is not run here."
            for block in title, Text(words), *told(play(problem), tell_all, "", say_word)[1:]:
                output.write(block)
            return command.finish(output)

    def write(block: Block) -> None:
        with command.guarded():
            output.write(block)

    kept: list[Block] = []  # with --check, the verdicts stand in for the lesson
    board = LessonBoard(
        Run(long_enough(problem)), kept.append if settings.check else write, say_word
    )
    with command.guarded(takes_input=False):
        lesson(board, Options(board.problem))
    with command.guarded():
        if settings.check:
            from worked_examples.kit.check.checking import verdicts  # most runs never need it

            heading, *texts = verdicts(board.run, plays_on=False)
            differences = [block for block in kept if isinstance(block, Difference)]
            notes = [
                Text("Ours is your changed run, which departs from AdaBoost:"),
                *differences[:3],
            ]
            for block in heading, *(notes if differences else []), *texts:
                output.write(block)
        command.finish(output)
