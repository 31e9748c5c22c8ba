"""A table and what a sheet asks of it, worked out as blocks for `solve` and the notebook."""

import random
import re
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from adaboost_support.checks import MAX_CLASSES
from stump import Label, Rows, Table, take
from worked_examples.display import r2_steps
from worked_examples.display.blocks import Blocks, Heading, Text, on_page
from worked_examples.display.charts import curves
from worked_examples.display.output import progress
from worked_examples.display.reading import labels, what_was_read
from worked_examples.display.steps import Steps, data_table
from worked_examples.display.verdicts import verdicts
from worked_examples.display.walkthrough import ROUNDING, all_rounds, ending
from worked_examples.exam.claims import Claim
from worked_examples.extensions.r2 import AdaBoostRegressor
from worked_examples.run.engine import run_problem
from worked_examples.run.given import dictated, read_label, read_stump, spelled_sign
from worked_examples.run.notation import listed, plural
from worked_examples.run.problem import DETAILED_ROUNDS, PAPER_ROWS, GivenLearner, Problem, signs_of
from worked_examples.run.typed import as_ascii
from worked_examples.tables.reader import Dataset


@dataclass
class Choices:
    rounds: int | None = None
    criterion: str = "gini"
    sampling: str = "reweight"
    learning_rate: float = 1.0
    say_convention: str = "half"
    seed: int = 0
    full: bool = False
    positive: Any = None
    weights: Sequence[Fraction] = ()
    stump: Sequence[str] = ()
    draws: Sequence[float] = ()
    point: Rows = ()
    check: Sequence[Claim] = ()
    test: tuple[Table, list[Label]] | None = None
    holdout: float | None = None
    regression: bool = False
    loss: str | None = None
    depth: int | None = None

    def __post_init__(self) -> None:
        for_classes = (
            "criterion",
            "sampling",
            "say_convention",
            "positive",
            "stump",
            "draws",
            "check",
        )
        for name in for_classes if self.regression else ():
            if getattr(self, name) not in (getattr(Choices, name), []):
                raise ValueError(f"--{name.replace('_', '-')} does not apply to --regression")
        if not self.regression and (self.loss or self.depth):
            raise ValueError("--loss and --depth apply to --regression only")


class Selection(NamedTuple):
    """The rows to train and test on, and what became of the others."""

    X: Table
    y: list[Label]
    names: list[str]
    weights: list[Fraction]
    test: tuple[Table, list[Label]] | None
    notes: list[str]


def held_out(rows: Sequence[int], y: Sequence[Label], share: float, choices: Choices) -> list[int]:
    """Rows at random, except that a class that would lose all its rows keeps one."""
    held = random.Random(choices.seed).sample(rows, round(share * len(rows)))
    if choices.regression:
        return held
    left = Counter(y[row] for row in rows) - Counter(y[row] for row in held)
    rescued = {y[row]: row for row in held if y[row] not in left}
    return [row for row in held if rescued.get(y[row]) != row]


def select_rows(data: Dataset, choices: Choices) -> Selection:
    rows, notes = [row for row, label in enumerate(data.y) if label is not None], []
    if len(rows) < len(data.y):
        notes.append(f"Left out for having no label: {plural(len(data.y) - len(rows), 'row')}.")
    weights = choices.weights
    weighty = [row for row in rows if not weights or weights[row]]
    if len(weighty) < len(rows):
        notes.append(f"Left out for having weight 0: {plural(len(rows) - len(weighty), 'row')}.")
    rows, share, test = weighty, choices.holdout, None
    if share is None:  # a sheet that dictates anything means all of its rows
        is_dictated = weights or choices.stump or choices.draws or choices.check
        share = 0 if len(rows) <= PAPER_ROWS or is_dictated else 0.25
    if choices.test:
        X, y = choices.test
        held = [row for row, label in enumerate(y) if label is not None]
        if not held:
            raise ValueError("no test row has a label")
        test = take(X, held), [y[row] for row in held]
        unlabelled = (
            f", leaving out {len(y) - len(held):,} with no label" if len(held) < len(y) else ""
        )
        notes.append(f"Testing on {plural(len(held), 'other row')}{unlabelled}.")
    else:
        held = held_out(rows, data.y, share, choices)
        if held:
            rows, test = (
                sorted(set(rows) - set(held)),
                (take(data.X, held), [data.y[r] for r in held]),
            )
            notes.append(
                f"Held out at random for testing: {plural(len(held), 'row')} (see --holdout)."
            )
    if not rows:
        raise ValueError(f"no row with a label in column {data.target.name} is left to train on")
    return Selection(
        X=take(data.X, rows),
        y=[data.y[row] for row in rows],
        names=[str(row + 1) for row in rows],
        weights=[weights[row] for row in rows] if weights else [],
        test=test,
        notes=notes,
    )


def with_signs(problem: Problem, positive: Any) -> Problem:
    """Two classes as -1 and +1, under their own names. A label that spells a sign keeps it."""
    minus, plus = sorted(problem.classes, key=spelled_sign)
    if positive is not None:
        named = [
            label for label in problem.classes if as_ascii(str(label)) == as_ascii(str(positive))
        ]
        if (named or [read_label(str(positive), problem)])[0] == minus:
            minus, plus = plus, minus

    order = minus, plus
    return replace(
        problem,
        y=signs_of(problem.y, order),
        test=(problem.test[0], signs_of(problem.test[1], order)) if problem.test else None,
        label_names={-1: problem.spell(minus), +1: problem.spell(plus)},
    )


def given_stumps(texts: Sequence[str], problem: Problem, data: Dataset) -> dict[int, GivenLearner]:
    given: dict[int, GivenLearner] = {}
    for text in texts:
        numbered = re.fullmatch(r"\s*(\d+)\s*:(.*)", text)
        number = int(numbered[1]) if numbered else max(given, default=0) + 1
        if number in given or not 1 <= number <= DETAILED_ROUNDS:
            limit = f"give each of rounds 1 to {DETAILED_ROUNDS} once at most"
            raise ValueError(f"--stump {text!r}: {limit}")
        question, votes = read_stump(numbered[2] if numbered else text, problem, data.read_value)
        given[number] = dictated(question, *votes)
    return given


def set_problem(data: Dataset, chosen: Selection, choices: Choices) -> Problem:
    classes, target = set(chosen.y), data.target.name
    if len(classes) < 2:
        raise ValueError(f"the label, {target}, has only one class; is the --target right?")
    if len(classes) > MAX_CLASSES:
        raise ValueError(f"the label, {target}, has {len(classes)} classes, over {MAX_CLASSES}")
    unseen = sorted(map(str, set(chosen.test[1]) - classes)) if chosen.test else []
    if unseen:
        raise ValueError(
            f"the test rows have labels that training never saw: {listed(unseen[:10])}. The"
            f" training labels are {listed(sorted(map(str, classes))[:10])}"
        )
    problem = Problem(
        chosen.X,
        chosen.y,
        criterion=choices.criterion,
        sampling=choices.sampling,
        learning_rate=choices.learning_rate,
        seed=choices.seed,
        say_convention=choices.say_convention,
        weights=chosen.weights,
        draws=choices.draws,
        row_names=chosen.names,
        target=target,
        test=chosen.test,
    )
    if len(classes) == 2:
        problem = with_signs(problem, choices.positive)
    elif choices.positive is not None:
        raise ValueError(f"--positive needs two classes, but {target} has {len(classes)}")
    given = given_stumps(choices.stump, problem, data)
    rounds = choices.rounds or max([3 if len(chosen.y) <= PAPER_ROWS else 50, *given])
    if max(given, default=0) > rounds:
        raise ValueError(f"--stump is for round {max(given)}, but --rounds is {rounds}")
    return replace(problem, rounds=rounds, given=given)


def regression(data: Dataset, chosen: Selection, choices: Choices) -> Blocks:
    target = data.target
    if target.kind != "number":
        raise ValueError(f"--regression needs numbers, but {target.name} is {target.kind}")
    X, y, is_small = chosen.X, chosen.y, len(chosen.y) <= PAPER_ROWS
    model = AdaBoostRegressor(
        n_estimators=choices.rounds or (3 if is_small else 50),
        learning_rate=choices.learning_rate,
        loss=choices.loss or "linear",
        max_depth=choices.depth or (1 if is_small else 3),  # deeper would memorize a small table
        random_state=choices.seed,
    )
    yield Text(
        f"We predict {target.name} by AdaBoost.R2, with {model.loss} loss and trees of depth"
        f" {model.max_depth}."
    )
    records = model.fit_by_round(X, y, chosen.weights or None)
    for number, record in enumerate(progress(records, model.n_estimators, "round"), 1):
        if is_small and number <= DETAILED_ROUNDS:
            yield Heading(f"Round {number}")
            if number > 1:
                yield Text("This tree is grown on a sample drawn by the weights.")
            yield from r2_steps.round_working(model, X, y, record, chosen.names)
    yield Heading("All the rounds")
    yield r2_steps.summary(model)
    yield Text(f"Training stopped: {model.stop_reason_}.")
    yield r2_steps.quality(model, "training", X, y, target.name)
    if chosen.test:
        yield r2_steps.quality(model, "test", *chosen.test, target.name)
    losses = partial(curves, "Each tree's average loss", "loss", {"average loss": model.errors_})
    yield on_page(partial(r2_steps.fit_plot, model, X, y, target.name), losses)
    for point in choices.point:
        yield from r2_steps.median(model, point)


def solution(source: str, data: Dataset, choices: Choices) -> Blocks:
    chosen = select_rows(data, choices)
    opening = [Heading("AdaBoost on your table", 1), *what_was_read(source, data, chosen.notes)]
    if choices.regression:
        yield from opening
        yield from regression(data, chosen, choices)
        return
    problem, keep = set_problem(data, chosen, choices), None
    if choices.check and not problem.fits_on_paper:
        keep = max(claim.round for claim in choices.check) + 1
    run = run_problem(problem, keep, partial(progress, total=problem.rounds, what="round"))
    if choices.check:
        yield from verdicts(run, choices.check, choices.point)
        return
    steps = Steps(run, choices.full)
    yield from opening
    yield labels(problem)
    if problem.fits_on_paper:
        yield data_table(problem)
        yield ROUNDING
    yield from all_rounds(steps, show_draws=True)
    unused = [
        str(number) for number in problem.given if number > max(len(run.outcomes), len(run.stages))
    ]
    if unused:
        yield Text(f"Training stopped before the stump given for round {listed(unused)}.")
    yield from ending(steps, choices.point)
