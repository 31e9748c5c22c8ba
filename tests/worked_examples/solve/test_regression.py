"""`solve --regression` on random tables and options, worked again from each tree's predictions."""

import math
import random
import re
from itertools import accumulate
from statistics import fmean

import pytest
from oracle import SWEEP
from printed import check_equations, sentences, tables
from pytest import approx

from worked_examples.kit.show.blocks import Pictures, expanded

LOSSES = {"linear": float, "square": lambda x: x * x, "exponential": lambda x: 1 - math.exp(-x)}


def column(table, name):
    return [float(line[name]) for line in table]


def median(predictions, says):
    ordered = sorted(zip(predictions, says))
    so_far = accumulate(say for _, say in ordered)
    return next(x for (x, _), total in zip(ordered, so_far) if total >= sum(says) / 2)


def best_stump(y, weights):
    """Its prediction for each row, when the rows are in the order of their x."""

    def means(cut):
        for side in slice(cut), slice(cut, None):
            mean = sum(w * v for w, v in zip(weights[side], y[side])) / sum(weights[side])
            yield from [mean] * len(y[side])

    fits = [list(means(cut)) for cut in range(1, len(y))]
    return min(fits, key=lambda fit: sum(w * (v - f) ** 2 for w, v, f in zip(weights, y, fit)))


def check_the_median(blocks, predictions, says):
    [table] = tables(blocks, "say so far")
    trees = [int(line["tree"]) - 1 for line in table]
    assert sorted(trees) == list(range(len(says)))
    shown = column(table, "prediction")
    assert shown == sorted(shown) == [predictions[tree] for tree in trees]
    assert column(table, "say") == approx([says[tree] for tree in trees], abs=2e-4)
    assert column(table, "say so far") == approx([*accumulate(column(table, "say"))], abs=2e-4)
    half = re.search(r"Half of all the say is (\S+)\.", sentences(blocks))[1]
    assert float(half) == approx(sum(says) / 2, abs=2e-4)


@pytest.mark.parametrize("seed", range(25 * SWEEP))
def test_every_figure(solve_text, tmp_path, seed):
    rng = random.Random(seed)
    y = [round(3 * x + rng.uniform(0, 12), 2) for x in range(rng.randint(7, 12))]
    given = [rng.choice([1, 2, 3] if seed % 2 else [1]) for _ in y]
    loss, rate, at = rng.choice(list(LOSSES)), rng.choice([1, 0.5]), rng.randrange(len(y))
    (tmp_path / "test.csv").write_text("x,y\n0,5\n4,40\n10,1\n")
    options = ["--loss", loss, "--learning-rate", rate, "--seed", seed, "--point", 2 * at]
    options += ["--weights", ",".join(map(str, given)), "--test", tmp_path / "test.csv"]
    text = "x,y\n" + "".join(f"{2 * x},{v}\n" for x, v in enumerate(y))
    blocks = solve_text(text, "--regression", *options).blocks
    sums, rounds = check_equations(blocks), tables(blocks, "miss")

    weights, fits, averages = [weight / sum(given) for weight in given], [], []
    assert column(rounds[0], "tree") == approx(best_stump(y, weights), abs=1e-4)
    for table in rounds:
        fits.append(column(table, "tree"))
        misses = [abs(v - f) for v, f in zip(y, fits[-1])]
        losses = [LOSSES[loss](miss / max(misses)) for miss in misses]
        averages.append(sum(w * own for w, own in zip(weights, losses)))
        expected = {"y": y, "miss": misses, "loss": losses, "weight": weights}
        if averages[-1] < 0.5:
            beta = (averages[-1] / (1 - averages[-1])) ** rate
            raw = [w * beta ** (1 - own) for w, own in zip(weights, losses)]
            weights = [w / sum(raw) for w in raw]
            expected |= {"raw": raw, "new weight": weights}
        for name, figures in expected.items():
            assert column(table, name) == approx(figures, abs=2e-4), name

    [summary] = tables(blocks, "average loss")
    kept = [average for average in averages if average < 0.5]
    assert column(summary, "average loss") == approx(kept or averages, abs=2e-4)
    says = [rate * math.log(1 / average - 1) for average in kept]
    assert not kept or column(summary, "say") == approx(says, abs=2e-4)
    predictions = [median(own, says or [1]) for own in zip(*fits)]
    assert float(sums[-1].value) == approx(predictions[at])
    if kept:
        check_the_median(blocks, [fit[at] for fit in fits], says)
    [fitted, *_] = [plot for b in expanded(blocks) if isinstance(b, Pictures) for plot in b.plots]
    assert [dot[:2] for dot in fitted.dots] == [(2 * x, v) for x, v in enumerate(y)]
    for x, prediction in enumerate(predictions):
        drawn = next(height for end, height in fitted.lines[0].points if end >= 2 * x)
        assert drawn == approx(prediction, abs=1e-4)

    qualities = re.findall(r"squared error is (\S+), and R squared is (\S+)\.", sentences(blocks))
    on_test = [predictions[0], predictions[2], predictions[5]]
    for shown, truth, guesses in zip(
        qualities, (y, [5, 40, 1]), (predictions, on_test), strict=True
    ):
        error = fmean((v - guess) ** 2 for v, guess in zip(truth, guesses))
        spread = fmean((v - fmean(truth)) ** 2 for v in truth)
        assert [*map(float, shown)] == approx([math.sqrt(error), 1 - error / spread], abs=2e-4)
