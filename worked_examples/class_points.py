"""Article 4, "Adaptive Boosting": one stump per feature, and points summed per class."""

from collections.abc import Iterable, Sequence
from dataclasses import replace

from adaboost import say_per_class
from stump import Table, best_stump, make_stump, questions_about
from worked_examples.cli import Command, Options
from worked_examples.display import choice, results
from worked_examples.display.blocks import Block, Blocks, Calculation, Heading, Text
from worked_examples.display.pictures import history_pictures
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import RESETTING, ROUNDING, step_heading
from worked_examples.run.engine import run_problem
from worked_examples.run.notation import short
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run, Stage

X = Table(
    [
        ["sun", 24, 10],
        ["sun", 20, 25],
        ["sun", 12, 5],
        ["sun", 14, 30],
        ["rain", 22, 5],
        ["rain", 26, 20],
        ["rain", 10, 15],
        ["sun", 18, 15],
    ],
    ["sky", "heat", "wind"],
)
y = [1, 1, 1, 0, 1, 0, 0, 1]
PROBLEM = Problem(X, y, sampling="resample-and-reset", seed=17)
NEW_POINT = ["rain", 14, 10]


def one_stump_per_feature(problem: Problem, stage: Stage) -> Blocks:
    data, finalists = stage.training_set(problem), []
    for column in range(len(problem.X.columns)):
        stumps = [make_stump(question, *data) for question in questions_about(data[0], column)]
        if stumps:
            finalists.append(best_stump(stumps))
    finalists = finalists or [make_stump(None, *data)]
    marks = choice.marks_for([stump.score() for stump in finalists], first="kept")
    if stage.number == 1:
        yield choice.idea("gini")
        yield from choice.working(problem, finalists[marks.index("kept")])
    yield Text("The best question about each feature:")
    yield choice.table(problem, finalists, marks)
    yield from choice.winner(problem, stage, len(marks) - marks.count(""))


def lesson(run: Run, full: bool) -> Blocks:
    problem, steps = run.problem, Steps(run, full, say="alpha")
    yield Heading("Points for each class", 1)
    yield Text(
        'This follows the article "Adaptive Boosting", with its step numbers. Each weak learner is'
        " a stump, which asks one question. The article calls its weight in the final decision its"
        " decision influence, or alpha; article 3 calls that its amount of say."
    )
    yield Text(
        "The article gives no table, so this one is ours: the weather on eight days, and whether a"
        " walk was taken (class 1) or not (class 0)."
    )
    yield data_table(problem)
    yield Text(f"{RESETTING.text} {ROUNDING.text}")
    yield from steps.starting_weights()
    for stage in run.stages:
        yield Heading(f"Round {stage.number}")
        yield from step_heading(steps, stage, "1) One stump per feature, and the best is kept")
        yield from one_stump_per_feature(problem, stage)
        yield from step_heading(steps, stage, "2) Its decision influence, alpha")
        yield from steps.error(stage)
        yield from steps.amount_of_say(stage)
        if not stage.record.stop_reason:
            if steps.is_detailed(stage):
                yield Heading("3a) New sample weights", 3)
                yield from steps.raw_weights(stage)
            yield from steps.new_weights(stage)
            yield steps.weight_table(stage)
        if stage is not run.stages[-1]:
            yield from step_heading(steps, stage, "3b) A new data set")
            yield from steps.hand_over(stage)
    yield Heading("4) All the rounds")
    yield history_pictures(run)
    yield from results.summary(steps)
    if full:
        yield from results.margins(run)

    yield Heading("Points per class, and the signed vote")
    yield Text("Each stump gives its alpha, as points, to the class that it votes for.")
    yield from results.new_point(steps, NEW_POINT, by_class=True)
    votes = run.votes(NEW_POINT)
    points = say_per_class(run.says, votes, problem.classes)
    working = f"{short(points[1])} - {short(points[0])}"
    yield Calculation("lead", "points for 1 - points for 0", working, short(points[1] - points[0]))
    yield Text("Counting class 1 as +1 and class 0 as -1 adds and subtracts the very same alphas:")
    yield from results.signed_vote(run.says, votes, {0: "0", 1: "1"}, "alpha")


def blocks(options: Options) -> Iterable[Block]:
    run = run_problem(replace(PROBLEM, seed=options.seed))
    return verdicts(run, options.check, [NEW_POINT]) or lesson(run, options.full)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("class_points", __doc__)
    command.add_seed(PROBLEM.seed)
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
