"""The pictures of a run."""

import math
from collections.abc import Mapping, Sequence
from functools import partial
from operator import ne

from adaboost import amount_of_say, cumulative_ranges, say_per_class, update_weights, weighted_vote
from adaboost_support.quick_vote import running_vote
from stump import Label, Rows, Stump, Weights, take
from worked_examples.kit.notation import plural
from worked_examples.kit.problem import Problem, signs_of
from worked_examples.kit.run import Run, questions_of
from worked_examples.kit.settings import DEFAULTS, Settings
from worked_examples.kit.show.blocks import (
    Blocks,
    Box,
    Dot,
    Line,
    PageOnly,
    Plot,
    on_page,
    phrase,
    pictures,
)
from worked_examples.kit.show.charts import axis, bars, curves, is_drawable, scatter, with_regions

MOST_BARS, MOST_CURVES = 12, 6


def rows_plot(
    problem: Problem,
    title: str,
    weights: Sequence[float] = (),
    wrong: Sequence[bool] = (),
    points: Rows = (),
) -> Plot | None:
    if not is_drawable(problem.X):
        return None
    names = [*map(problem.name, range(len(problem.y)))] if problem.lists_its_rows else []
    classes = problem.class_names
    return scatter(
        title, problem.X, problem.y, classes, weights, wrong, names, points, problem.axes
    )


def stump_plot(run: Run, number: int, title: str = "") -> Plot | None:
    problem, record = run.problem, run.rounds[number - 1]
    learner, weights = record.learner, run.by_original_row(number, record.weights)
    wrong = list(map(ne, learner(problem.X), problem.y))
    caption = phrase(f"Stump {number}: ", problem.rule(learner), ". A row's area is its weight.")
    plot = rows_plot(problem, title or caption, weights, wrong)
    return plot and with_regions(plot, learner, questions_of([learner]), problem.classes)


def reweighted_plot(run: Run, number: int) -> Plot | None:
    record = run.rounds[number - 1]
    if record.stop_reason or not record.new_weights:
        return None
    weights = run.by_original_row(number, record.new_weights)
    return rows_plot(run.problem, "The same rows after reweighting", weights)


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


def round_pictures(run: Run, number: int) -> PageOnly:
    def draw() -> Blocks:
        if number <= len(run.rounds):  # a lesson's loop may have left the round unfinished
            vote = vote_plot(run, number) if number <= len(run.voters) else None
            yield pictures(stump_plot(run, number), reweighted_plot(run, number), vote)

    return PageOnly(draw)


def weight_by_value(problem: Problem, stump: Stump, when: str, weights: Weights) -> Plot:
    """For a table of one column, with many rows at each value."""
    [name], values = problem.X.columns, sorted({value for [value] in problem.X})
    totals = {label: dict.fromkeys(values, 0.0) for label in problem.classes}
    for [value], label, weight in zip(problem.X, problem.y, weights):
        totals[label][value] += weight
    lines = [Line([*totals[label].items()], k, label) for k, label in enumerate(totals)]
    title = f"The weight at each {name} {when} reweighting, on the stump's two regions"
    heights = [height for line in lines for _, height in line.points]
    across, up = axis(name, values), axis("weight", [0, 0.025, *heights])
    plot = Plot(title, across, up, lines=lines, groups=problem.classes)
    return with_regions(plot, stump, questions_of([stump]), problem.classes)


def ranges_plot(weights: Sequence[float], names: Sequence[str], draws: Sequence[float]) -> Plot:
    boxes = [
        Box(low, high, 0, 0.6, group=(5, 4)[at % 2], solid=True, label=names[at])
        for at, (low, high) in enumerate(cumulative_ranges(weights))
    ]
    pins = [Line([(draw, 0.5), (draw, 0.9)]) for draw in draws]
    x = axis("cumulative weight", [0, 1])
    return Plot(
        "Each row's range" + (", with a line for each draw" if draws else ""), x, None, boxes, pins
    )


def weights_plot(run: Run) -> Plot | None:
    """The heaviest rows' weights. Rows that always weighed the same share a line."""
    problem = run.problem
    if problem.resets or run.is_altered:
        return None
    last = run.rounds[-1].new_weights or run.rounds[-1].weights
    rows = sorted(range(len(problem.y)), key=lambda row: -last[row])
    rows = rows if problem.fits_on_paper else rows[:MOST_CURVES]
    X, y = take(problem.X, rows), [problem.y[row] for row in rows]
    history = [[problem.start[row] for row in rows]]
    for record in run.rounds:  # late rounds keep no weights, so these rows' are worked out again
        if not record.stop_reason:
            raw = update_weights(history[-1], list(map(ne, record.learner(X), y)), record.say)
            history.append([weight / record.normalizer for weight in raw])
    paths: dict[tuple[float, ...], list[int]] = {}
    for row, path in zip(rows, zip(*history)):
        paths.setdefault(path, []).append(row)
    series = {problem.named(sorted(paths[path])): path for path in list(paths)[:MOST_CURVES]}
    is_all = problem.fits_on_paper and len(paths) <= MOST_CURVES
    whose = f"Each {problem.row_noun}'s weight" if is_all else "The heaviest weights"
    return curves(f"{whose} at the start of each round", "weight", series)


def errors_plot(run: Run) -> Plot | None:
    bounds = [each.bound for each in run.standings if each.bound is not None]
    is_explained = run.problem.settings.full and run.problem.fits_on_paper
    if not is_explained or max(bounds, default=0) > 1:
        bounds = []
    series = {
        "training error": [each.training_error for each in run.standings],
        "test error": [each.test_error for each in run.standings if each.test_error is not None],
        "bound on the training error": bounds,
    }
    return curves("The vote's error", "error", series)


def history_pictures(run: Run, say_word: str) -> PageOnly:
    problem, errors = run.problem, [record.error for record in run.voters[:11]]
    errors = [] if run.is_altered else errors  # whose says need not lie on the curve
    return on_page(
        partial(errors_plot, run),
        partial(say_curve, errors, problem.n_classes, problem.settings, say_word),
        partial(weights_plot, run),
    )


def ballot_plot(
    says: Sequence[float], votes: Sequence[Label], classes: Mapping[Label, str], word: str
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
        return bars(title, axis(word, [0, *points.values()]), items)
    minus, plus = classes
    signs = signs_of(votes, classes)
    parts = [(f"vote {n}", say * sign) for n, (say, sign) in enumerate(zip(says, signs), 1)]
    if len(parts) > MOST_BARS:
        parts = [(f"all {classes[minus]}", -points[minus]), (f"all {classes[plus]}", points[plus])]
    parts.append(("sum", weighted_vote(says, signs)))
    x = axis(f"{word} times vote", [0, *(length for _, length in parts)])
    plot = bars(title, x, [(name, length, int(length > 0)) for name, length in parts])
    return plot._replace(groups=list(classes.values()))


def say_curve(
    errors: Sequence[float] = (),
    n_classes: int = 2,
    settings: Settings = DEFAULTS,
    word: str = "say",
) -> Plot:
    """Say against error, with the first rounds marked on it."""
    scale = settings.learning_rate * settings.convention.scale
    marked = [(e, number) for number, e in enumerate(errors[:6], 1) if 0 < round(e, 9) < 1]
    along = sorted({*(step / 100 for step in range(1, 100)), *(error for error, _ in marked)})
    points = [(error, scale * amount_of_say(error, n_classes)) for error in along]
    clusters: list[list[tuple[float, int]]] = []  # rounds with nearly one error share a label
    for mark in sorted(marked):
        if not clusters or mark[0] - clusters[-1][-1][0] > 0.05:
            clusters.append([])
        clusters[-1].append(mark)
    labels = {round(error, 9): "" for error, _ in marked}
    for cluster in clusters:
        numbers = sorted(number for _, number in cluster)
        labels[round(cluster[-1][0], 9)] = ", ".join(map(str, numbers))
    dots = [
        Dot(error, scale * amount_of_say(error, n_classes), area=30, label=label)
        for error, label in labels.items()
    ]
    return Plot(
        f"{word.capitalize()} against error",
        axis("total error", [0, 1]),
        axis(word, [say for _, say in points]),
        lines=[Line([(0, 0), (1, 0)]), Line(points, 0, f"the formula for {word}")],
        dots=dots,
        plain_dot="the error of a round, with its number"
        + (" (the first 6)" if len(errors) > 6 else ""),
    )
