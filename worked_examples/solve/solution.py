"""A table and what a sheet asks of it, worked out as blocks for `solve` and the notebook."""

import random
from collections import Counter
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from typing import Any, NamedTuple

from adaboost_support.checks import MAX_CLASSES
from stump import Label, Table, take
from worked_examples.extensions.r2 import AdaBoostRegressor
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.explain import r2_steps
from worked_examples.kit.explain.board import Board
from worked_examples.kit.given import read_label, spelled_sign, with_dictation
from worked_examples.kit.notation import listed, plural
from worked_examples.kit.problem import PAPER_ROWS, Problem, signs_of
from worked_examples.kit.run import play
from worked_examples.kit.settings import DEFAULTS, Settings, check_weight_count, refusal
from worked_examples.kit.show.blocks import (
    Block,
    Blocks,
    Grid,
    Heading,
    Text,
    on_page,
    option,
    phrase,
)
from worked_examples.kit.show.charts import curves
from worked_examples.kit.show.output import progress
from worked_examples.kit.typed import as_ascii
from worked_examples.kit.walkthrough import tell_all, told
from worked_examples.solve.reader import Dataset

FOR_CLASSES = (
    "criterion",
    "sampling",
    "say_convention",
    "positive",
    "stump",
    "draws",
    "sample",
    "brief",
    "check",
    "classes",
)


class Selection(NamedTuple):
    """The rows to train and test on, and what became of the others."""

    X: Table
    y: list[Label]
    names: list[str]
    numbers: list[str]  # their places in the file
    weights: list[Fraction]
    test: tuple[Table, list[Label]] | None
    n_held_out: int
    notes: list[str]


def held_out(
    rows: Sequence[int], y: Sequence[Label], share: float, settings: Settings
) -> list[int]:
    """Rows at random, except that a class that would lose all its rows keeps one."""
    held = random.Random(settings.seed).sample(rows, round(share * len(rows)))
    if settings.regression:
        return held
    left = Counter(y[row] for row in rows) - Counter(y[row] for row in held)
    rescued = {y[row]: row for row in held if y[row] not in left}
    return [row for row in held if rescued.get(y[row]) != row]


def select_rows(data: Dataset, settings: Settings) -> Selection:
    rows, notes = [row for row, label in enumerate(data.y) if label is not None], []
    if len(rows) < len(data.y):
        notes.append(f"Left out for having no label: {plural(len(data.y) - len(rows), 'row')}.")
    check_weight_count(settings, len(data.y))
    weights = settings.weights
    weighty = [row for row in rows if not weights or weights[row]]
    if len(weighty) < len(rows):
        notes.append(f"Left out for having weight 0: {plural(len(rows) - len(weighty), 'row')}.")
    rows, share, test = weighty, settings.holdout, None
    if share is None:  # a sheet that dictates anything means all of its rows
        is_dictated = weights or settings.stump or settings.draws or settings.sample
        share = 0 if len(rows) <= PAPER_ROWS or is_dictated else 0.25
    if data.test:
        X, y = data.test
        held = [row for row, label in enumerate(y) if label is not None]
        if not held:
            raise ValueError("no test row has a label")
        test = take(X, held), [y[row] for row in held]
        n_lost = len(y) - len(held)
        unlabelled = f", leaving out {n_lost:,} with no label" if n_lost else ""
        notes.append(f"Testing on {plural(len(held), 'other row')}{unlabelled}.")
    else:
        held = held_out(rows, data.y, share, settings)
        if held:
            rows = sorted(set(rows) - set(held))
            test = take(data.X, held), [data.y[row] for row in held]
            words = f"Held out at random for testing: {plural(len(held), 'row')} (see "
            notes.append(phrase(words, option("holdout"), ")."))
    if not rows:
        raise ValueError(f"no row with a label in column {data.target.name} is left to train on")
    return Selection(
        X=take(data.X, rows),
        y=[data.y[row] for row in rows],
        names=[data.row_names[row] if data.row_names else str(row + 1) for row in rows],
        numbers=[str(row + 1) for row in rows] if data.sheet else [],
        weights=[weights[row] for row in rows] if weights else [],
        test=test,
        n_held_out=0 if data.test else len(held),
        notes=notes,
    )


def with_signs(problem: Problem, positive: Any) -> Problem:
    """Two classes as -1 and +1, under their own names. A label that spells a sign keeps it."""
    minus, plus = sorted(
        problem.classes, key=lambda k: (spelled_sign(k), k.casefold() if isinstance(k, str) else k)
    )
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


def set_problem(data: Dataset, chosen: Selection, settings: Settings) -> Problem:
    classes, target = set(chosen.y), data.target.name
    if len(classes) < 2:
        raise ValueError(f"the label, {target}, has only one class; is it the right column?")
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
        replace(settings, weights=chosen.weights),
        points=data.points,
        row_names=chosen.names,
        row_numbers=chosen.numbers,
        target=target,
        test=chosen.test,
        n_held_out=chosen.n_held_out,
        read_value=data.read_value,
    )
    if len(classes) == 2:
        problem = with_signs(problem, settings.positive)
    elif settings.positive is not None:
        raise refusal(option("positive"), f" needs two classes, but {target} has {len(classes)}")
    return with_dictation(problem)


def _we_predict(data: Dataset) -> str:
    name = data.target.name
    if not data.sheet or not data.is_target_by_place:
        return f"We predict {name}."
    place = "the last column" if name == data.sheet.names[-1] else "the last column that is left"
    return f"We predict {name}, {place} (--target COLUMN picks another)."


def regression(data: Dataset, chosen: Selection, settings: Settings) -> Blocks:
    target = data.target
    if target.kind != "number":
        raise refusal(
            option("regression", True), f" needs numbers, but {target.name} is {target.kind}"
        )
    X, y, is_small = chosen.X, chosen.y, len(chosen.y) + chosen.n_held_out <= PAPER_ROWS
    model = AdaBoostRegressor(
        n_estimators=settings.rounds or (3 if is_small else 50),
        learning_rate=settings.learning_rate,
        loss=settings.loss,
        max_depth=settings.depth or (1 if is_small else 3),  # deeper would memorize a small table
        random_state=settings.seed,
    )
    yield Text(f"We use AdaBoost.R2, with {model.loss} loss and trees of depth {model.max_depth}.")
    records = model.fit_by_round(X, y, chosen.weights or None)
    for number, record in enumerate(progress(records, model.n_estimators, "round"), 1):
        if is_small and number <= DETAILED_ROUNDS:
            yield Heading(f"Round {number}")
            if number > 1:
                yield Text("This tree is grown on a sample drawn by the weights.")
            yield from r2_steps.round_working(model, X, y, record, chosen.names)
    yield Heading("All the rounds")
    yield r2_steps.tree_table(model)
    yield Text(f"Training stopped: {model.stop_reason_}.")
    yield r2_steps.quality(model, "training", X, y, target.name)
    if chosen.test:
        yield r2_steps.quality(model, "test", *chosen.test, target.name)
    losses = partial(curves, "Each tree's average loss", "loss", {"average loss": model.errors_})
    yield on_page(partial(r2_steps.fit_plot, model, X, y, target.name), losses)
    for point in [*data.points, *map(data.read_point, settings.point)]:
        yield from r2_steps.median(model, point)


def what_was_changed(data: Dataset, about_rows: Sequence[str]) -> list[str]:
    columns = [f"{name} ({role})" for name, role in data.left_out.items()]
    about_columns = [f"Not used as a feature: {listed(columns)}."] if columns else []
    return [piece for note in (*about_rows, *about_columns, *data.notes) for piece in (" ", note)]


def what_was_read(source: str, data: Dataset, about_rows: Sequence[str]) -> Blocks:
    size = f"{source} has {plural(len(data.y), 'row')}.{data.form}"
    yield Text(size, *what_was_changed(data, about_rows))
    rows = []
    for field, cells in zip([*data.fields, data.target], [*zip(*data.X), data.y]):
        distinct, role = len(set(cells) - {None}), "label" if field is data.target else "feature"
        rows.append([field.name, role, field.kind, str(distinct), str(cells.count(None))])
    rows += [[name, role, "", "", ""] for name, role in data.left_out.items()]
    yield Grid(["column", "role", "kind", "distinct", "missing"], rows)
    notes = []
    if any(None in row for row in data.X):
        notes.append('A missing cell answers no to every question, including "is it there?".')
    if set(data.left_out.values()) - {"ignored"}:
        notes.append("--feature COLUMN makes a feature of a column that was set aside.")
    if notes:
        yield Text(" ".join(notes))


def what_is_predicted(problem: Problem, data: Dataset) -> Text:
    counts = Counter(problem.y)
    names = [f"{problem.spell(k)} ({plural(counts[k], 'row')})" for k in problem.classes]
    words = _we_predict(data)
    if list(problem.label_names.values()) == ["-1", "+1"]:
        return Text(f"{words} The labels are {names[1]} and {names[0]}.")
    if len(names) == 2:
        return Text(f"{words} In the vote, {names[1]} is +1 and {names[0]} is -1.")
    words += f" There are K = {len(names)} classes, so this is SAMME: {listed(names)}."
    if not isinstance(problem.y[0], str):
        return Text(words, " To predict a number instead, give ", option("regression", True), ".")
    return Text(words)


def solution(source: str, data: Dataset, settings: Settings) -> list[Block]:
    is_regression, to_regress = settings.regression, option("regression", True)
    for name in settings.differing(DEFAULTS, FOR_CLASSES if is_regression else ("loss", "depth")):
        words = " does not apply to " if is_regression else " applies only to "
        raise refusal(option(name), words, to_regress)
    if data.test and settings.holdout:
        raise refusal("give ", option("test"), " or ", option("holdout"), ", but not both")
    chosen = select_rows(data, settings)
    title, opening = "AdaBoost on your table", what_was_read(source, data, chosen.notes)
    if is_regression:
        return [
            Heading(title, 1),
            Text(_we_predict(data)),
            *opening,
            *regression(data, chosen, settings),
        ]

    def tell(board: Board) -> None:
        board.show([what_is_predicted(board.problem, data), *opening])
        tell_all(board)

    blocks = told(play(set_problem(data, chosen, settings)), tell, title)
    changes = what_was_changed(data, chosen.notes)
    if settings.brief and not settings.check and (changes or data.is_target_by_place):
        blocks.insert(1, Text(_we_predict(data), *changes))  # or a wrong reading would pass unseen
    return blocks
