"""Runs an article's example: its own loop, unless an option asks for another algorithm."""

import sys
from collections.abc import Callable, Sequence
from dataclasses import replace

from adaboost import SAMPLE_ONLY, Round, note_any_stop
from stump import Weights
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.command import Command
from worked_examples.kit.explain.board import Board
from worked_examples.kit.given import with_dictation
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import ALGORITHM
from worked_examples.kit.walkthrough import tell_all, tell_ending, told


class Stopped(Exception):
    """No round can follow, so the rest of the lesson has nothing to stand on."""


class LessonBoard(Board):
    """It also remembers what it is told, for the summary and the pictures."""

    def error_and_say(
        self, weights: Weights, wrong: Sequence[bool], error: float, say: float
    ) -> None:
        assert self.last_choice
        _, stump = self.last_choice
        record = note_any_stop(Round(weights, stump, wrong, error, say, weights, weights))
        if self.problem.resets and self.number > 1:
            record = record._replace(sample=self.rows)
        if not any(wrong) and stump(self.problem.X) != list(self.problem.y):
            record = record._replace(stop_reason=SAMPLE_ONLY, say=0.0)
        self.run.add(record)
        super().error_and_say(weights, wrong, error, record.say)
        if record.stop_reason:
            raise Stopped

    def new_weights(
        self,
        weights: Weights,
        wrong: Sequence[bool],
        say: float,
        raw_weights: Weights,
        new_weights: Weights,
        worked: int | None = None,
    ) -> None:
        rounds = self.run.rounds
        rounds[-1] = rounds[-1]._replace(raw_weights=raw_weights, new_weights=new_weights)
        super().new_weights(weights, wrong, say, raw_weights, new_weights, worked)
        self.standing()


def teach(
    name: str,
    lesson: Callable[[Board, Problem], None],
    problem: Problem,
    options: Sequence[str] = (),
    say_word: str = "alpha",
) -> None:
    """`options` names the settings that the command line may change."""
    command = Command(name, sys.modules[lesson.__module__].__doc__, problem.settings)
    command.add_settings(*options, "full", "check")
    with command.session() as (given, output):
        problem = with_dictation(replace(problem, settings=command.settings(given)))
        changed = problem.settings.differing(command.defaults, [*ALGORITHM, "seed"])
        if changed or problem.settings.check or problem.rounds > DETAILED_ROUNDS:
            title = f"The table of {name}, with your options"
            for block in told(play(problem), tell_all, title, say_word):
                output.write(block)
            return
        board = LessonBoard(Run(problem), output.write, say_word)
        try:
            lesson(board, problem)
        except Stopped:
            tell_ending(board)
