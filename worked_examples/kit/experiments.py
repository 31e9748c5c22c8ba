"""What the experiments share: error curves, regions, parallel fits, and seeded data."""

import io
import math
import multiprocessing
import os
import random
import signal
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from adaboost_support.models import accuracy
from stump import Table
from worked_examples.kit.notation import percent, plural
from worked_examples.kit.run import questions_of
from worked_examples.kit.show.blocks import Blocks, Grid, Plot, Text
from worked_examples.kit.show.charts import checkpoints, scatter, with_regions
from worked_examples.kit.show.output import progress

Data = tuple[Table, list[Any]]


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


def region_plot(title: str, model: Any, learners: Iterable[Any], data: Data) -> Plot:
    names = {label: f"{label:+}" if label in (-1, 1) else label for label in model.classes_}
    plot = scatter(title, *data, names)
    return with_regions(plot, model.predict, questions_of(learners), model.classes_)


def _start_worker() -> None:
    """The command itself shows the progress, and answers Ctrl-C."""
    sys.stderr = io.StringIO()
    signal.signal(signal.SIGINT, signal.SIG_IGN)


def _do(job: Callable[[], Any]) -> Any:
    return job()


def in_parallel(jobs: Sequence[Callable[[], Any]], what: str) -> list[Any]:
    """Each job's result, in order. A job has to pickle, as a `partial` of a function does."""
    n_workers = min(os.cpu_count() or 1, len(jobs), 16)
    with multiprocessing.Pool(n_workers, _start_worker) as pool:
        return list(progress(pool.imap(_do, jobs), len(jobs), what))


def _generate(
    n: int, seed: int, example: Callable[[random.Random], tuple[list[float], Any]]
) -> Data:
    rng = random.Random(seed)
    rows, labels = zip(*[example(rng) for _ in range(n)])
    return Table(rows, [f"x{number}" for number in range(1, len(rows[0]) + 1)]), list(labels)


def _in_square(n: int, seed: int, noise: float, is_plus: Callable[[float, float], bool]) -> Data:
    def example(rng: random.Random) -> tuple[list[float], int]:
        point = [round(rng.uniform(-1, 1), 3) for _ in range(2)]
        label = 1 if is_plus(*point) else -1
        return point, -label if rng.random() < noise else label

    return _generate(n, seed, example)


def disc(n: int, seed: int, noise: float = 0) -> Data:
    """Points in a square, +1 inside a disc of half its area; `noise` of the labels are flipped."""
    return _in_square(n, seed, noise, lambda x1, x2: x1**2 + x2**2 < 2 / math.pi)


def chessboard(n: int, seed: int, noise: float = 0) -> Data:
    """Points in a square, +1 where x1 and x2 have the same sign: no column says anything alone."""
    return _in_square(n, seed, noise, lambda x1, x2: x1 * x2 > 0)


def blobs(n: int, seed: int) -> Data:
    """Three overlapping round clouds, A, B and C."""

    def example(rng: random.Random) -> tuple[list[float], str]:
        label, centre = rng.choice([("A", (0, 0)), ("B", (3, 0.5)), ("C", (1.5, 3))])
        return [round(rng.gauss(middle, 1), 2) for middle in centre], label

    return _generate(n, seed, example)


def wave(n: int, seed: int) -> Data:
    """y = sin x, with noise, for x from 0 to 6."""

    def example(rng: random.Random) -> tuple[list[float], float]:
        x = round(rng.uniform(0, 6), 3)
        return [x], math.sin(x) + rng.gauss(0, 0.1)

    return _generate(n, seed, example)


def hastie(n: int, seed: int) -> Data:
    """Ten standard normals; +1 if their squares sum to more than 9.34."""

    def example(rng: random.Random) -> tuple[list[float], int]:
        row = [rng.gauss(0, 1) for _ in range(10)]
        return row, 1 if sum(x * x for x in row) > 9.34 else -1

    return _generate(n, seed, example)


def waveform(n: int, seed: int) -> Data:
    """Breiman's waveforms: each class blends two of three triangles over 21 noisy points."""

    def example(rng: random.Random) -> tuple[list[float], int]:
        label, blend = rng.randrange(3), rng.random()
        peaks = [(11, 15), (11, 7), (15, 7)][label]
        heights = [[max(6 - abs(at - peak), 0) for peak in peaks] for at in range(1, 22)]
        return [blend * a + (1 - blend) * b + rng.gauss(0, 1) for a, b in heights], label

    return _generate(n, seed, example)
