"""Why a two-class vote comes out as it does. Each sentence is derived from the run."""

import math
from itertools import compress, pairwise
from operator import ne

from adaboost import sign
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.notation import decimal, exact, short, sum_of
from worked_examples.kit.run import Run
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Maths, Text


def reasons(run: Run, say_word: str) -> Blocks:
    problem, says, rows = run.problem, run.says, range(len(run.problem.y))
    wrongs = [list(map(ne, learner(problem.X), problem.y)) for learner in run.learners]
    n_wrong = run.standings[-1].mistakes
    yield Heading("Why it works" if n_wrong < min(map(sum, wrongs)) else "What the vote gains")

    table = []
    for number, (record, wrong) in enumerate(zip(run.voters[:DETAILED_ROUNDS], wrongs), 1):
        outvoted = [r for r in rows if sign(run.weighted_sum(problem.X[r], number)) != problem.y[r]]
        weights = sum_of(compress(exact(record.weights), wrong))
        own, votes = (
            ", ".join(map(problem.name, missed)) or "none"
            for missed in (compress(rows, wrong), outvoted)
        )
        table.append(
            [str(number), own, Maths(weights), decimal(record.error), decimal(record.say), votes]
        )
    yield Grid(["round", "stump misses", "their weights", "error", say_word, "vote misses"], table)

    is_missed_once = all(sum(own) <= 1 for own in zip(*wrongs))
    if is_missed_once and len(says) > 1 and _have_got_lighter(run, wrongs):
        yield Text(
            "On these rows, each stump misses only rows that all the earlier ones got right. Those"
            " have become lighter in every round, so mistakes on them cost less."
        )
    if len(says) > 1 and min(says[:2]) > 0 and not math.isclose(says[0], says[1]):
        louder = 1 if says[0] > says[1] else 2
        yield Text(
            f"Where two stumps disagree, the larger {say_word} wins. So after round 2 the vote is"
            f" just stump {louder}, with stump {louder}'s mistakes."
        )

    closest = min(rows, key=lambda row: round(run.margin(row), 9))
    right, against = (
        sum(say for say, wrong in zip(says, wrongs) if wrong[closest] == side)
        for side in (False, True)
    )
    words = (
        "Here no row is missed by more than one stump. " if is_missed_once and len(says) > 2 else ""
    )
    yield Text(
        f"{words}A row comes out right when the stumps that are right about it have more {say_word}"
        f" than the rest. Row {problem.name(closest)} does worst, with {short(right)} for its"
        f" label and {short(against)} against. The vote gets {len(rows) - n_wrong} of the"
        f" {len(rows)} rows right."
    )


def _have_got_lighter(run: Run, wrongs: list[list[bool]]) -> bool:
    """Whether each stump's wrong rows lost weight in every round before it."""
    return all(
        after.weights[row] < before.weights[row]
        for number, wrong in enumerate(wrongs, 1)
        for before, after in pairwise(run.voters[:number])
        for row in compress(range(len(wrong)), wrong)
    )
