"""The pictures of a run."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from operator import ne

from adaboost import cumulative_ranges, say_per_class, update_weights, weighted_vote
from adaboost_support.quick_vote import running_vote
from stump import Label, Rows, take
from worked_examples.display.blocks import Box, Dot, Line, PageOnly, Plot, on_page
from worked_examples.display.charts import axis, bars, curves, is_drawable, say_curve, scatter
from worked_examples.display.regions import questions_of, with_regions
from worked_examples.run.notation import plural, rows_named
from worked_examples.run.problem import PAPER_ROWS, PICTURE_ROWS, Problem, signs_of
from worked_examples.run.records import Run, Stage

MOST_BARS, MOST_CURVES = 12, 6


def rows_plot(
    problem: Problem,
    title: str,
    weights: Sequence[float] = (),
    wrong: Sequence[bool] = (),
    points: Rows = (),
) -> Plot | None:
    rows = range(0, len(problem.y), math.ceil(len(problem.y) / PICTURE_ROWS))
    X, y = take(problem.X, rows), [problem.y[row] for row in rows]
    if not is_drawable(X):
        return None
    if rows.step > 1:
        title += f" (1 row in {rows.step} is drawn)"
    names = [problem.name(row) for row in rows] if len(rows) <= PAPER_ROWS else []
    classes = {label: problem.spell(label) for label in problem.classes}
    weights = [weight * rows.step for weight in weights[:: rows.step]]
    return scatter(title, X, y, classes, weights, wrong[:: rows.step], names, points)


def _per_original_row(problem: Problem, stage: Stage, weights: Sequence[float]) -> list[float]:
    """A row that was drawn twice weighs what both copies weigh."""
    totals = [0.0] * len(problem.y)
    for row, weight in zip(stage.rows, weights):
        totals[row] += weight
    return totals


def stump_plot(problem: Problem, stage: Stage, title: str = "") -> Plot | None:
    learner = stage.record.learner
    weights = _per_original_row(problem, stage, stage.record.weights)
    wrong = list(map(ne, learner(problem.X), problem.y))
    title = title or f"Stump {stage.number}: {problem.rule(learner)}. A row's area is its weight."
    plot = rows_plot(problem, title, weights, wrong)
    return plot and with_regions(plot, learner, questions_of([learner]), problem.classes)


def reweighted_plot(problem: Problem, stage: Stage) -> Plot | None:
    if stage.record.stop_reason:
        return None
    weights = _per_original_row(problem, stage, stage.record.new_weights)
    return rows_plot(problem, "The same rows after reweighting", weights)


def vote_plot(run: Run, rounds: int, title: str = "", points: Rows = ()) -> Plot | None:
    """The regions of the vote of the first learners."""
    problem, learners, says = run.problem, run.learners[:rounds], run.says[:rounds]
    if not learners or not is_drawable(problem.X):
        return None

    def predict(X: Rows) -> list[Label]:
        return running_vote(X, problem.classes).add(learners, says).winners()

    title = title or f"The vote of {plural(len(says), 'stump')}"
    wrong = list(map(ne, predict(problem.X), problem.y))
    plot = rows_plot(problem, title, wrong=wrong, points=points)
    return plot and with_regions(plot, predict, questions_of(learners), problem.classes)


def round_pictures(run: Run, stage: Stage) -> PageOnly:
    return on_page(
        partial(stump_plot, run.problem, stage),
        partial(reweighted_plot, run.problem, stage),
        partial(vote_plot, run, stage.number),
    )


def ranges_plot(weights: Sequence[float], names: Sequence[str], draws: Sequence[float]) -> Plot:
    boxes = [
        Box(low, high, 0, 0.6, group=(5, 4)[at % 2], solid=True, label=names[at])
        for at, (low, high) in enumerate(cumulative_ranges(weights))
    ]
    pins = [Line([(draw, 0.5), (draw, 0.8)]) for draw in draws]
    dots = [Dot(draw, 0.8, area=30) for draw in draws]
    x = axis("cumulative weight", [0, 1])
    return Plot("Each row's range", x, None, boxes, pins, dots, plain_dot="a draw")


def weights_plot(run: Run) -> Plot | None:
    """The heaviest rows' weights. Rows that always weighed the same share a line."""
    problem = run.problem
    if problem.resets:
        return None
    rows = sorted(range(len(problem.y)), key=lambda row: -run.final_weights[row])
    rows = rows if problem.fits_on_paper else rows[:MOST_CURVES]
    X, y = take(problem.X, rows), [problem.y[row] for row in rows]
    history = [[problem.start[row] for row in rows]]
    for outcome in run.outcomes:
        if outcome.normalizer:
            say = outcome.say / 2 if problem.is_full else outcome.say
            raw = update_weights(history[-1], list(map(ne, outcome.learner(X), y)), say)
            history.append([weight / outcome.normalizer for weight in raw])
    paths: dict[tuple[float, ...], list[int]] = {}
    for row, path in zip(rows, zip(*history)):
        paths.setdefault(path, []).append(row)
    series = {
        rows_named([problem.name(row) for row in sorted(paths[path])], problem.row_noun): path
        for path in list(paths)[:MOST_CURVES]
    }
    is_all = problem.fits_on_paper and len(paths) <= MOST_CURVES
    whose = f"Each {problem.row_noun}'s weight" if is_all else "The heaviest weights"
    return curves(f"{whose} at the start of each round", "weight", series)


def errors_plot(run: Run) -> Plot | None:
    bounds = [outcome.bound for outcome in run.outcomes if outcome.bound is not None]
    series = {
        "training error": [outcome.training_error for outcome in run.outcomes],
        "test error": [each.test_error for each in run.outcomes if each.test_error is not None],
        "bound on the training error": bounds if max(bounds, default=0) <= 1 else [],
    }
    return curves("The vote's error", "error", series)


def history_pictures(run: Run) -> PageOnly:
    problem, errors = run.problem, [float(outcome.error) for outcome in run.outcomes[:11]]
    return on_page(
        partial(errors_plot, run),
        partial(say_curve, errors, len(problem.classes), problem.say_scale),
        partial(weights_plot, run),
    )


def ballot_plot(
    says: Sequence[float], votes: Sequence[Label], classes: Mapping[Label, str]
) -> Plot | None:
    """A vote as bars: signed ones for two classes, and the say per class for more."""
    if not all(map(math.isfinite, says)) or not any(says):
        return None
    points, title = say_per_class(says, votes, classes), "The vote"
    if len(classes) > 2:
        items = [(classes[label], points[label], k) for k, label in enumerate(classes)]
        if len(items) > MOST_BARS:
            items = sorted(items, key=lambda item: -item[1])[:MOST_BARS]
            title += f", for the {MOST_BARS} leading classes"
        return bars(title, axis("say", [0, *points.values()]), "class", items)
    minus, plus = classes
    signs = signs_of(votes, classes)
    parts = [(f"stump {n}", say * sign) for n, (say, sign) in enumerate(zip(says, signs), 1)]
    if len(parts) > MOST_BARS:
        parts = [(f"all {classes[minus]}", -points[minus]), (f"all {classes[plus]}", points[plus])]
    parts.append(("sum", weighted_vote(says, signs)))
    x = axis("say * vote", [0, *(length for _, length in parts)])
    plot = bars(title, x, "", [(name, length, int(length > 0)) for name, length in parts])
    return plot._replace(groups=list(classes.values()))
