"""Article 3, "A Mathematical Explanation of AdaBoost in 5 Minutes" by Terence Shin."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from stump import Table
from worked_examples.cli import Command, Options
from worked_examples.display import results
from worked_examples.display.blocks import Block, Blocks, Calculation, Heading, Text
from worked_examples.display.choice import choice
from worked_examples.display.pictures import history_pictures
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import RESETTING, ROUNDING, round_blocks
from worked_examples.exam.slips import BASE_10, History, redo
from worked_examples.run.engine import run_problem
from worked_examples.run.notation import decimal, short, sum_of
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run, Stage

T, F = True, False
X = Table([[T, T, F], [F, T, T], [T, T, T], [T, T, F], [F, F, T], [T, F, F]], ["x1", "x2", "x3"])
y = [T, T, T, F, F, F]
PROBLEM = Problem(X, y, sampling="resample-and-reset", seed=160)
NEW_POINT = [F, T, F]
ARTICLE_SUM = 0.84


def the_articles_sum(stage: Stage) -> Blocks:
    record = stage.record
    history = History(record.weights, [record.wrong])
    [base_10] = redo(history, BASE_10)
    [rounded] = redo(history, replace(BASE_10, digits=2, rounds=("raw",)))
    yield Text(
        f"The article's raw weights sum to {ARTICLE_SUM}, and ours to {decimal(record.normalizer)}."
        " Our inference is that it took the calculator's log key, which is base 10, and rounded the"
        " weights to two places:"
    )
    odds = (1 - stage.error) / stage.error
    yield Calculation(
        "say", "1/2 log10((1 - error) / error)", f"1/2 log10({odds})", short(base_10.say)
    )
    for name, sign, pick in ("wrong", "", max), ("right", "-", min):
        working = f"{stage.weights[0]} * e^({sign}{decimal(base_10.say)})"
        yield Calculation(f"raw weight, {name} row", "", working, short(pick(base_10.raw_weights)))
    yield Calculation("sum, rounded first", "", sum_of(rounded.raw_weights), short(rounded.total))
    theirs, ours = (max(raw) / min(raw) for raw in (base_10.raw_weights, record.raw_weights))
    yield Text(
        f"That also fits its remark that the wrong row weighs more than double: {theirs:.2f} times"
        f" a right row, against {short(ours)} times with ln."
    )


def lesson(run: Run, full: bool) -> Blocks:
    problem, stage, steps = run.problem, run.stages[0], Steps(run, full)
    yield Heading("Gini by hand", 1)
    yield Text(
        'This follows "A Mathematical Explanation of AdaBoost in 5 Minutes" by Terence Shin, with'
        " its step numbers. AdaBoost makes a forest of stumps, each of which asks one question. A"
        " stump with fewer mistakes gets more say in the final vote."
    )
    yield Text(
        "The table is a reconstruction: the article's Gini of 0.25 with one mistake fixes x2, and"
        " we made up x1 and x3 so that they score worse."
    )
    yield data_table(problem)
    yield Text(f"{RESETTING.text} {ROUNDING.text}")
    yield Heading("Step 1. Sample weights")
    yield from steps.starting_weights()
    yield Heading("Step 2. Gini impurity of each variable")
    yield Text("What we call a question's score, the article calls its total Gini impurity.")
    yield from choice(problem, stage, explained=True, listed_in_full=True)
    yield Heading("Step 3. Amount of say")
    yield from steps.error(stage)
    yield from steps.amount_of_say(stage)
    yield Heading("Step 4. New sample weights")
    yield from steps.raw_weights(stage)
    yield from steps.new_weights(stage)
    yield steps.weight_table(stage)
    if full:
        yield from steps.standing(1)
    yield Heading(f"Why the article has {ARTICLE_SUM}")
    yield from the_articles_sum(stage)
    yield Heading("Step 5. A bootstrapped data set")
    yield from steps.hand_over(stage)
    for later in run.stages[1:]:
        yield Heading(f"Step 6. Repeat: round {later.number}")
        yield from round_blocks(steps, later)
    yield Heading("Adding up the say for each class")
    yield history_pictures(run)
    yield from results.summary(steps)
    if full:
        yield from results.margins(run)
    yield from results.new_point(steps, NEW_POINT, by_class=True)


def blocks(options: Options) -> Iterable[Block]:
    run = run_problem(replace(PROBLEM, seed=options.seed))
    return verdicts(run, options.check, [NEW_POINT]) or lesson(run, options.full)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("gini_by_hand", __doc__)
    command.add_seed(PROBLEM.seed)
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
