"""The classic textbook examples, each ending with the printed figures beside ours."""

from collections.abc import Iterable, Iterator, Sequence
from functools import partial

from adaboost import weighted_vote
from adaboost_support import AdaBoostClassifier
from worked_examples.cli import Command, Options
from worked_examples.display import formulas, results
from worked_examples.display.blocks import Block, Blocks, Grid, Heading, Text
from worked_examples.display.pool_table import pool_walkthrough
from worked_examples.display.regions import questions_of
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import ROUNDING, all_rounds, ending
from worked_examples.exam.checking import check, subject
from worked_examples.exam.claims import read_claim
from worked_examples.exam.classics import (
    CHEST_PAIN,
    CHEST_PAIN_CORRECTED,
    CHEST_PAIN_SAY,
    CLASSICS,
    Classic,
)
from worked_examples.extensions import tree_learner
from worked_examples.run.bare import error_behind
from worked_examples.run.engine import run_problem
from worked_examples.run.notation import decimal
from worked_examples.run.pool import PoolProblem
from worked_examples.run.problem import signs_of
from worked_examples.run.records import Run
from worked_examples.run.typed import read_answer


def other_figures(classic: Classic, run: Run) -> Iterator[tuple[str, str, str, bool]]:
    """(What, printed, ours, whether they agree) for the figures that no slip could explain."""
    for outcome, printed in zip(run.outcomes, classic.thresholds):
        ours = questions_of([outcome.learner])[0].value
        yield f"Round {outcome.number}, threshold", f"{printed:g}", f"{ours:g}", printed == ours
    for outcome, count in zip(run.outcomes, classic.mistakes):
        if count is not None:
            what = f"Round {outcome.number}, mistakes of the vote"
            yield what, str(count), str(outcome.mistakes), count == outcome.mistakes
    for number, (row, text) in enumerate(zip(run.problem.X, classic.sums), 1):
        total = weighted_vote(run.says, signs_of(run.votes(row), run.problem.classes))
        yield (
            f"Weighted sum of row {number}",
            text,
            decimal(total, 8),
            read_answer(text).matches(total),
        )


def comparison(classic: Classic, run: Run) -> Blocks:
    yield Heading("The printed figures beside ours")
    yield Text("The printed figures are given as widely reproduced; your edition may differ.")
    figures, explanations = [], []
    for claim in map(read_claim, classic.printed):
        verdict = check(run, claim, is_printed=True)
        figures.append((subject(claim, run), claim.text, verdict.ours, verdict.is_right))
        if not verdict.is_right:
            explanations.append(f"{subject(claim, run)}: {verdict.words}")
    figures += other_figures(classic, run)
    rows = [[*cells, "agrees" if agrees else "<-- differs"] for *cells, agrees in figures]
    differing = [at for at, figure in enumerate(figures) if not figure[-1]]
    yield Grid(["figure", "printed", "ours", ""], rows, differing)
    yield from map(Text, explanations)


def chest_pain() -> Blocks:
    [stage] = run_problem(CHEST_PAIN).stages
    implied_error = error_behind(CHEST_PAIN_SAY)
    yield Text(
        f"For a stump on chest pain, the printed say is {CHEST_PAIN_SAY}, which belongs to an error"
        f" of {implied_error:.2f}. That stump's error is {stage.error}, and the author has"
        f" corrected its say to {CHEST_PAIN_CORRECTED}:"
    )
    yield formulas.say(stage.error, stage.record.say)


def beyond_stumps(run: Run) -> Blocks:
    X, y = run.problem.X, run.problem.y
    yield Heading("What helps")
    yield Text(results.nothing_learned(run))
    model = AdaBoostClassifier(weak_learner=partial(tree_learner, max_depth=2)).fit(X, y)
    yield Text(
        f"With trees of depth 2, the accuracy is {model.score(X, y):.0%}: {model.stop_reason_}."
    )


def lesson(name: str, run: Run, full: bool) -> Blocks:
    classic, steps = CLASSICS[name], Steps(run, full)
    yield Heading(classic.source, 1)
    if isinstance(run.problem, PoolProblem):
        yield from pool_walkthrough(steps)
    else:
        yield data_table(run.problem)
        yield ROUNDING
        yield from all_rounds(steps, show_draws=bool(run.problem.draws))
        yield from ending(steps) if run.outcomes else beyond_stumps(run)
    if classic.printed:
        yield from comparison(classic, run)
    if name == "statquest":
        yield from chest_pain()


def blocks(options: Options) -> Iterable[Block]:
    if not options.name:
        sources = [[name, classic.source] for name, classic in CLASSICS.items()]
        return [
            Heading("python -m worked_examples.textbook NAME", 1),
            Grid(["NAME", "source"], sources),
        ]
    run = run_problem(CLASSICS[options.name].problem)
    return verdicts(run, options.check) or lesson(options.name, run, options.full)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("textbook", __doc__)
    command.add_argument(
        "name",
        nargs="?",
        type=lambda name: name.lower().replace("_", "-").replace(" ", "-"),
        choices=CLASSICS,
        help="leave it out to list the sources",
    )
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
