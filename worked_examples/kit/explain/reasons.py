"""Why a two-class vote comes out as it does. Each sentence is derived from the run."""

import math
from itertools import compress

from adaboost import sign
from worked_examples.kit.notation import decimal, exact, short, sum_of
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import Blocks, Grid, Maths, Text


def reasons(run: Run, say_word: str) -> Blocks:
    problem, says, rows = run.problem, run.says, range(len(run.problem.y))
    table, outvoted = [], []
    for number, record in enumerate(run.voters, 1):
        outvoted = [r for r in rows if sign(run.weighted_sum(problem.X[r], number)) != problem.y[r]]
        weights = sum_of(compress(exact(record.weights), record.wrong))
        own, votes = (
            ", ".join(map(problem.name, missed)) or "none"
            for missed in (compress(rows, record.wrong), outvoted)
        )
        table.append(
            [str(number), own, Maths(weights), decimal(record.error), decimal(record.say), votes]
        )
    yield Grid(["round", "stump misses", "their weights", "error", say_word, "vote misses"], table)

    words = "An error adds up weights, not rows."
    is_missed_once = all(sum(record.wrong[row] for record in run.voters) <= 1 for row in rows)
    if is_missed_once and len(says) > 1:
        words += (
            " Each stump here misses only rows that every earlier stump got right. Those have"
            " become lighter with each round, so a mistake on them costs less."
        )
    yield Text(words)
    if len(says) > 1 and not math.isclose(says[0], says[1]):
        louder = 1 if says[0] > says[1] else 2
        errors = [short(run.standing(number).training_error) for number in (1, 2)]
        yield Text(
            f"The vote's own error counts every row alike. It is {errors[0]} after round 1, and"
            f" {errors[1]} after round 2: where two stumps disagree, the larger {say_word} always"
            f" wins, so that vote is just stump {louder}, with stump {louder}'s mistakes."
        )

    closest = min(rows, key=lambda row: round(run.margin(row), 9))
    right, wrong = (
        [record.say for record in run.voters if record.wrong[closest] == side]
        for side in (False, True)
    )
    words = "No row is missed by more than one stump. " if is_missed_once and len(says) > 2 else ""
    yield Text(
        f"{words}A row comes out right when the stumps that are right about it have more {say_word}"
        f" than the rest. Row {problem.name(closest)} does worst, with {short(sum(right))} for its"
        f" label and {short(sum(wrong))} against. The vote gets {len(rows) - len(outvoted)} of the"
        f" {len(rows)} rows right."
    )
