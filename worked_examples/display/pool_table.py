"""A pool problem as blocks: the table that exams ask for, then each round's working."""

from collections.abc import Sequence

from adaboost import total_error
from worked_examples.display import results
from worked_examples.display.blocks import Blocks, Failure, Grid, Heading, Text
from worked_examples.display.pictures import history_pictures
from worked_examples.display.steps import Steps
from worked_examples.display.walkthrough import error_to_weights
from worked_examples.run.notation import decimal, is_handy, listed, plural, term
from worked_examples.run.pool import PoolProblem
from worked_examples.run.records import Stage


def _exact_say(problem: PoolProblem, stage: Stage) -> str:
    if not is_handy(stage.error) or not 0 < stage.error < 1 or problem.learning_rate != 1:
        return ""
    return f"{'ln' if problem.is_full else '1/2 ln'}({(1 - stage.error) / stage.error})"


def exam_table(problem: PoolProblem, stages: Sequence[Stage]) -> Grid:
    rows = [
        [f"weight of {point}", *(term(stage.weights[at]) for stage in stages)]
        for at, point in enumerate(problem.row_names)
    ]
    for classifier in problem.pool:
        errors = [total_error(stage.weights, classifier.wrong(problem.X)) for stage in stages]
        rows.append([f"error of {classifier.name}", *map(term, errors)])
    chosen = len(rows)
    rows += [
        ["chosen", *(problem.rule(stage.record.learner) for stage in stages)],
        ["its error", *(term(stage.error) for stage in stages)],
        ["its say", *(decimal(stage.say) for stage in stages)],
        ["  exactly", *(_exact_say(problem, stage) for stage in stages)],
    ]
    return Grid(["", *(f"round {stage.number}" for stage in stages)], rows, [chosen])


def pool_walkthrough(steps: Steps) -> Blocks:
    run, problem = steps.run, steps.problem
    assert isinstance(problem, PoolProblem)
    names = problem.row_names
    for classifier in problem.pool:
        missed = [point for point in names if point in classifier.wrong_points]
        yield Text(f"{classifier.name} gets {listed(missed) or 'no point'} wrong.")
    aim = "error furthest from 1/2" if problem.furthest else "smallest error"
    if problem.given:
        yield Text(f"The classifiers are used in the order given. {problem.tie_rule}")
    else:
        yield Text(
            f"Each round picks the {aim}, and of equals the first listed. {problem.tie_rule}"
        )
    yield Heading("The table")
    yield exam_table(problem, run.stages)
    if len(run.outcomes) > len(run.stages):
        yield Text(f"The rounds after round {len(run.stages)} appear in the summary only.")
    for stage in run.stages:
        yield Heading(f"Round {stage.number}")
        chosen = problem.rule(stage.record.learner)
        rivals = [problem.rule(rival) for rival in stage.rivals(problem)]
        if problem.given:
            yield Text(f"It is the turn of {chosen}.")
        elif rivals:
            yield Text(f"The {aim} is that of {chosen}, tied with {listed(rivals)}.")
        else:
            yield Text(f"The {aim} is that of {chosen}.")
        yield from error_to_weights(steps, stage)
    yield Heading("The vote")
    if not any(run.says):
        yield Failure(results.nothing_learned(run))
        return
    yield history_pictures(run)
    yield from results.summary(steps)
    if not run.stop_reason:
        why = "every classifier has had its turn" if len(problem.given) == len(problem.pool) else ""
        why = why or f"{plural(problem.rounds, 'round')} was the limit (see --rounds)"
        yield Text(f"Training stopped: {why}.")
    elif len(run.outcomes) < problem.rounds and not problem.stop_when_right:
        yield Text(f"So the vote has {len(run.outcomes)} of the {problem.rounds} rounds asked for.")
    missed = [point for row, point in enumerate(names) if run.margin(row) <= 0]
    yield Text(f"The vote gets {listed(missed) or 'no point'} wrong.")
    if steps.full:
        yield Text("Below, +1 stands for a right vote, and -1 for a wrong one.")
        yield from results.margins(run)
