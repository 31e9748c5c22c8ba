"""What the experiments share: error curves, tables of them, and a fitted model's regions."""

from collections.abc import Iterable, Mapping, Sequence
from typing import Any

from adaboost_support.models import accuracy
from stump import take
from worked_examples.datasets import Data
from worked_examples.display.blocks import Blocks, Grid, Plot, Text
from worked_examples.display.charts import checkpoints, scatter
from worked_examples.display.regions import questions_of, with_regions
from worked_examples.run.notation import percent, plural
from worked_examples.run.problem import PICTURE_ROWS


def carried_on(figures: Sequence[float], rounds: int) -> list[float]:
    """A model that stopped early stays as it was, so its last figure holds from then on."""
    return [*figures, *[figures[-1]] * (rounds - len(figures))]


def staged_errors(model: Any, data: Data) -> list[float]:
    X, y = data
    errors = [1 - accuracy(predictions, y) for predictions in model.staged_predict(X)]
    return carried_on(errors, model.n_estimators)


def stop_note(name: str, n_rounds: int, reason: str) -> Text:
    return Text(f"{name} stopped after {plural(n_rounds, 'round')}, and stays as it was: {reason}.")


def stops(models: Mapping[str, Any]) -> Blocks:
    for name, model in models.items():
        if len(model.learners_) < model.n_estimators:
            yield stop_note(name, len(model.learners_), model.stop_reason_)


def error_table(series: Mapping[str, Sequence[float]], rounds: int) -> Grid:
    rows = [
        [str(number), *(percent(errors[number - 1]) for errors in series.values())]
        for number in checkpoints(rounds)
    ]
    return Grid(["rounds", *series], rows)


def regions(title: str, model: Any, learners: Iterable[Any], data: Data) -> Plot:
    X, y = take(data[0], range(min(len(data[1]), PICTURE_ROWS))), data[1][:PICTURE_ROWS]
    if len(y) < len(data[1]):
        title += f" (the first {PICTURE_ROWS} rows are drawn)"
    names = {label: f"{label:+}" if label in (-1, 1) else label for label in model.classes_}
    plot = scatter(title, X, y, names)
    return with_regions(plot, model.predict, questions_of(learners), model.classes_)
