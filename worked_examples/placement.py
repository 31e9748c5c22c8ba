"""Article 1, "AdaBoost, Geometric Intuition" by Ayush Arora: ten students, stage by stage."""

from collections.abc import Sequence
from functools import partial

from stump import Table
from worked_examples.cli import Command, Options, boosting_settings, present
from worked_examples.display import results
from worked_examples.display.blocks import Blocks, Grid, Heading, Text, on_page, pictures, printable
from worked_examples.display.output import save
from worked_examples.display.pictures import (
    ballot_plot,
    history_pictures,
    rows_plot,
    stump_plot,
    vote_plot,
)
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import ROUNDING, all_rounds
from worked_examples.run.engine import run_problem
from worked_examples.run.problem import Problem
from worked_examples.run.records import Run

X = Table(
    [[1, 5], [2, 3], [3, 6], [4, 8], [5, 1], [6, 9], [6, 5], [7, 8], [9, 9], [9, 2]], ["X1", "X2"]
)
y = [1, 1, -1, 1, -1, 1, -1, 1, -1, -1]
NEW_POINT = [5, 8]
ARTICLE_ALPHAS, ARTICLE_VOTES = [2, 10, 1], [-1, 1, -1]
MEANINGS = {-1: "-1 (not placed)", 1: "+1 (placed)"}


def introduction(problem: Problem) -> Blocks:
    yield Heading("Placement: AdaBoost on ten students", 1)
    yield Text(
        'This follows "AdaBoost, Geometric Intuition" by Ayush Arora. A weak learner is a model'
        " that does only a little better than a coin toss. Ours is the decision stump: it asks one"
        " question about one column, so it draws one line, parallel to an axis."
    )
    yield Text(
        "X1 and X2 are two marks of a student. The labels are +1 (placed in a job) and -1 (not"
        " placed), rather than 1 and 0, so that opposite votes cancel when they are added up, and"
        " the sign of the sum names the class."
    )
    yield Text(
        "AdaBoost is stage-wise: each stage, or round, trains one stump, which is never changed"
        " afterwards. It is additive: the model adds up the stumps' votes, each multiplied by that"
        " stump's alpha, which article 3 calls its amount of say. The steps are numbered as"
        f" in article 2 (the README lists the articles). {ROUNDING.text}"
    )
    table = data_table(problem)
    header, *rows = zip(table.header, *table.rows)  # on its side, as it is short and wide
    yield Grid(header, rows)
    yield on_page(partial(rows_plot, problem, "No single line separates the classes"))


def lesson(run: Run, full: bool) -> Blocks:
    problem, steps = run.problem, Steps(run, full, say="alpha")
    yield from introduction(problem)
    yield from all_rounds(steps, show_draws=True)

    yield Heading("Step 8. The vote")
    lines = [
        stump_plot(
            problem, stage, f"Stump {stage.number}: {getattr(stage.record.learner, 'question', '')}"
        )
        for stage in run.stages
    ]
    yield pictures(*lines)._replace(terminal_only=True)
    yield from results.summary(steps)
    accuracy = results.accuracies(run).text
    yield pictures(vote_plot(run, len(run.says), f"The lines stacked. {accuracy}", [NEW_POINT]))
    yield history_pictures(run)
    if full:
        yield from results.margins(run)
    yield from results.new_point(steps, NEW_POINT)

    yield Text(
        "The article's own example, a student with CGPA 7.5 and IQ 81, has made-up alphas of 2, 10"
        " and 1. There, one trusted stump outvotes the other two."
    )
    yield from results.signed_vote(ARTICLE_ALPHAS, ARTICLE_VOTES, MEANINGS, "alpha")
    yield on_page(partial(ballot_plot, ARTICLE_ALPHAS, ARTICLE_VOTES, MEANINGS))


def readme_picture(run: Run) -> str:
    """The first three stumps and the final vote, as one SVG."""
    from worked_examples.display.svg import to_svg_file  # most runs never need it

    stumps = [
        stump_plot(run.problem, stage, f"Stump {stage.number}, alpha {stage.say:.4f}")
        for stage in run.stages[:3]
    ]
    return to_svg_file(pictures(*stumps, vote_plot(run, len(run.says), "The weighted vote")).plots)


def act(options: Options) -> None:
    run = run_problem(Problem(X, y, options.rounds, **boosting_settings(options)))
    if options.svg:
        save(options.svg, readme_picture(run), [".svg"])
        print(f"Wrote {printable(options.svg)}")
    if options.html or not options.svg:
        present(verdicts(run, options.check, [NEW_POINT]) or lesson(run, options.full), options)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("placement", __doc__)
    command.add_rounds(3)
    command.add_boosting()
    command.add_argument("--svg", metavar="FILE", help="write the README's picture instead")
    command.guard(act, argv)


if __name__ == "__main__":
    main()
