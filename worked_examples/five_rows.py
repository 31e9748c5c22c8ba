"""Article 2, "From Decision Stumps to Strong Classifiers": its eight steps on five rows."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adaboost import amount_of_say
from stump import Table
from worked_examples.cli import Command, Options
from worked_examples.display import formulas
from worked_examples.display.blocks import Block, Blocks, Grid, Heading, Text, on_page
from worked_examples.display.charts import say_curve
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import RESETTING, ROUNDING, all_rounds, ending
from worked_examples.run.engine import run_problem
from worked_examples.run.notation import decimal
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run

X = Table([[1, 6], [2, 8], [4, 7], [5, 4], [6, 9]], ["study", "sleep"])
y = [-1, -1, 1, -1, 1]
PROBLEM = Problem(X, y, sampling="resample-and-reset", seed=1538)
NEW_POINT = [5, 8]


def lesson(run: Run, full: bool) -> Blocks:
    steps = Steps(run, full, say="alpha")
    yield Heading("Five rows, eight steps", 1)
    yield Text(
        'This follows "From Decision Stumps to Strong Classifiers: AdaBoost Explained". AdaBoost'
        " trains weak learners one after another, each attending to the last one's mistakes. Here"
        " they are stumps, which ask one question each. A stump's weight in the final vote is its"
        " alpha, which article 3 calls its amount of say."
    )
    yield Text(
        "The article gives no table, so this one is ours: hours of study and of sleep, and whether"
        " an exam was passed (+1) or not (-1)."
    )
    yield data_table(run.problem)
    yield Text(f"{RESETTING.text} {ROUNDING.text}")
    yield from all_rounds(steps)
    yield from ending(steps, [NEW_POINT])

    yield Heading("Alpha at other errors")
    yield Text(
        "Near an error of 0, alpha grows without limit. At 1/2 the stump is a coin toss, and alpha"
        " is 0. Above 1/2 it is negative, which flips the stump's votes and makes them useful."
    )
    for error in 0.001, 0.5, 0.8:
        yield formulas.say(error, amount_of_say(error), name=f"alpha at {error}")
    yield on_page(say_curve)

    yield Heading("Shrinkage")
    yield Text("The learning rate scales alpha, so the weights move less. Here is round 1 again.")
    rows = []
    for rate in 1, 0.5, 0.1:
        [stage] = run_problem(Problem(X, y, rounds=1, learning_rate=rate)).stages
        if rate == 0.5:
            yield formulas.say(stage.error, stage.say, rate=rate, name="alpha")
        figures = stage.say, max(stage.new_weights), min(stage.new_weights)
        rows.append([str(rate), *map(decimal, figures)])
    yield Grid(["learning rate", "alpha", "wrong row's new weight", "right row's new weight"], rows)


def blocks(options: Options) -> Iterable[Block]:
    run = run_problem(replace(PROBLEM, seed=options.seed))
    return verdicts(run, options.check, [NEW_POINT]) or lesson(run, options.full)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("five_rows", __doc__)
    command.add_seed(PROBLEM.seed)
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
