"""AdaBoost.R2 as blocks."""

import math
from collections.abc import Sequence
from itertools import accumulate

from stump import Table
from worked_examples.extensions.r2 import (
    AdaBoostRegressor,
    R2Round,
    beta_of,
    mean_squared_error,
    weighted_median,
)
from worked_examples.kit.explain import formulas
from worked_examples.kit.notation import datum, decimal, fine, plural, short
from worked_examples.kit.run import questions_of
from worked_examples.kit.show.blocks import Blocks, Calculation, Dot, Grid, Line, Plot, Text
from worked_examples.kit.show.charts import axis, is_drawable, some_rows

_LOSS_FORMULAS = {"linear": "{}", "square": "({})^2", "exponential": "1 - e^(-({}))"}


def round_working(
    model: AdaBoostRegressor, X: Table, y: Sequence[float], record: R2Round, names: Sequence[str]
) -> Blocks:
    weights, misses, losses, average = record.weights, record.misses, record.losses, record.error
    yield Text(
        f"The learner is {record.learner}. A row's miss is its distance from the prediction."
    )
    at = sorted(range(len(y)), key=misses.__getitem__)[len(y) // 2]
    if any(misses):
        shape = _LOSS_FORMULAS[model.loss]
        working = shape.format(f"{fine(misses[at])} / {fine(max(misses))}")
        formula = shape.format("miss / largest miss")
        yield Calculation(
            f"loss of row {names[at]}", formula, working, fine(losses[at]), "r2.row_losses"
        )
    working = " + ".join(f"{fine(w)} * {fine(round(loss, 12))}" for w, loss in zip(weights, losses))
    yield Calculation("average", "sum of weight * loss", working, fine(average), "r2.average_loss")
    header = ["row", "y", "tree", "miss", "loss", "weight"]
    columns = [y, record.learner(X), misses, losses, weights]
    if not record.stop_reason:
        beta, rate = beta_of(average), model.learning_rate
        working = f"{fine(average)} / {fine(1 - average)}"
        yield Calculation("beta", "average / (1 - average)", working, fine(beta), "r2.beta_of")
        name, shown = "beta", fine(beta)
        if rate != 1:
            name, shown = f"({name}^{rate:g})", f"({shown}^{rate:g})"
        yield Calculation("say", f"ln(1 / {name})", f"ln(1 / {shown})", short(record.say))
        raw = record.raw_weights[at]
        formula = f"weight * {name}^(1 - loss)"
        working = f"{fine(weights[at])} * {shown}^(1 - {fine(losses[at])})"
        yield Calculation(
            f"raw weight of row {names[at]}", formula, working, fine(raw), "r2.shrunk_weights"
        )
        total, new = sum(record.raw_weights), record.new_weights[at]
        yield formulas.normalizer(record.raw_weights)
        yield formulas.new_weight(f"new weight of row {names[at]}", raw, total, new)
        header += ["raw", "new weight"]
        columns += [record.raw_weights, record.new_weights]
    yield Grid(
        header,
        [[name, *(decimal(round(x, 12)) for x in row)] for name, *row in zip(names, *columns)],
    )


def median(model: AdaBoostRegressor, point: Sequence[float]) -> Blocks:
    predictions, says = [learner([point])[0] for learner in model.learners_], model.alphas_
    cells = ", ".join(f"{name} = {datum(x)}" for name, x in zip(model.schema_.columns, point))
    yield Text(f"A new point: {cells}. Sort the trees' predictions, and add up their says.")
    ordered = sorted(zip(predictions, says, range(1, len(says) + 1)))
    running = accumulate(say for _, say, _ in ordered)
    rows = [
        [str(n), *map(decimal, (x, say, so_far))] for (x, say, n), so_far in zip(ordered, running)
    ]
    yield Grid(["tree", "prediction", "say", "say so far"], rows)
    half, found = decimal(sum(says) / 2), decimal(weighted_median(predictions, says))
    yield Text(f"Half of all the say is {half}.")
    formula = "the first prediction that brings the say to half"
    yield Calculation("prediction", formula, "", found, "r2.weighted_median")


def quality(model: AdaBoostRegressor, what: str, X: Table, y: Sequence[float], name: str) -> Text:
    error = math.sqrt(mean_squared_error(model.predict(X), y))
    r_squared = model.score(X, y)
    return Text(
        f"In predicting {name} on {plural(len(y), what + ' row')}, the root mean squared error is"
        f" {decimal(error)}, and R squared is {decimal(r_squared)}.",
        " That is no better than always predicting the mean." if r_squared <= 0 else "",
    )


def fit_plot(model: AdaBoostRegressor, X: Table, y: Sequence[float], name: str) -> Plot:
    """The exact fitted steps for one numeric column; otherwise, predicted against true values."""
    rows = some_rows(len(y))
    some = f" ({len(rows)} rows are drawn, at random)" if len(rows) < len(y) else ""
    if len(X.columns) > 1 or not is_drawable(X):
        predictions = model.predict([X[row] for row in rows])
        dots = [Dot(y[row], guess, area=10) for row, guess in zip(rows, predictions)]
        side = axis(name, y)
        diagonal = Line([(side.low, side.low), (side.high, side.high)], 0, "a perfect prediction")
        title = f"Predicted against true values{some}"
        up = side._replace(label="prediction")
        return Plot(title, side, up, lines=[diagonal], dots=dots, plain_dot="a training row")
    x = axis(X.columns[0], [cells[0] for cells in X if cells[0] is not None])
    thresholds = [q.value for q in questions_of(model.learners_) if q.value < x.high]
    edges = sorted({x.low, x.high, *thresholds})
    heights = model.predict([[edge] for edge in edges[1:]])
    steps = [(at, h) for *ends, h in zip(edges, edges[1:], heights) for at in ends]
    dots = [Dot(X[row][0], y[row], area=10) for row in rows if X[row][0] is not None]
    line = Line(steps, 0, "the weighted median of the trees")
    return Plot(
        f"The fitted curve{some}",
        x,
        axis(name, y),
        lines=[line],
        dots=dots,
        plain_dot="a training row",
    )


def tree_table(model: AdaBoostRegressor) -> Grid:
    figures = enumerate(zip(model.learners_, model.errors_, model.alphas_), 1)
    rows = [[str(n), str(tree), decimal(loss), decimal(say)] for n, (tree, loss, say) in figures]
    return Grid(["round", "learner", "average loss", "say"], rows)
