"""Step 6 for real data: the same rows are picked, sooner."""

from bisect import bisect_right
from collections.abc import Iterable
from itertools import accumulate

from stump import TOLERANCE, Weights


def quick_picks(weights: Weights, draws: Iterable[float]) -> list[int]:
    """`pick_rows` on these weights' ranges, by bisection."""
    ends = list(accumulate(weights, initial=-TOLERANCE))[1:]
    del ends[bisect_right(ends, 1 - 2 * TOLERANCE) :]  # so that no draw passes the last range
    return [bisect_right(ends, draw) for draw in draws]
