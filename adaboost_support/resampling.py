"""Step 6 for real data: rows are picked sooner, and a useless sample is drawn again."""

from bisect import bisect_right
from collections.abc import Callable, Iterable, Sequence
from itertools import accumulate

from adaboost import AT_CHANCE, Round, WeakLearner, round_on_sample
from stump import TOLERANCE, Label, Rows, Weights

MOST_SAMPLES = 10  # for one round


def quick_picks(weights: Weights, draws: Iterable[float]) -> list[int]:
    """`pick_rows` on these weights' ranges, by bisection."""
    ends = list(accumulate(weights, initial=-TOLERANCE))[1:]
    del ends[bisect_right(ends, 1 - 2 * TOLERANCE) :]  # so that no draw passes the last range
    return [bisect_right(ends, draw) for draw in draws]


def next_round(
    last: Round,
    weak_learner: WeakLearner,
    X: Rows,
    y: Sequence[Label],
    pick: Callable[[Weights], list[int]],
    reset: bool,
    learning_rate: float,
) -> Round:
    """Step 6 and the round after it. `pick` draws rows by their weights."""
    rows = last.sample if reset and last.sample else range(len(X))
    for _ in range(1 if reset else MOST_SAMPLES):
        sample = [rows[at] for at in pick(last.new_weights)]
        record = round_on_sample(weak_learner, X, y, last.new_weights, sample, reset, learning_rate)
        if record.stop_reason != AT_CHANCE:
            break
    return record
