"""Step 6 as blocks: the ranges, where the draws land, and the sample."""

from collections.abc import Iterator, Sequence
from functools import partial
from itertools import accumulate

from stump import TOLERANCE, Weights
from worked_examples.kit.explain.differences import Difference
from worked_examples.kit.explain.pictures import ranges_plot
from worked_examples.kit.notation import decimal, exact, listed, rows_named, short, term
from worked_examples.kit.problem import Problem
from worked_examples.kit.show.blocks import Blocks, Calculation, Grid, Text, on_page

IDEA = (
    "Lay the weights end to end, so that each row owns a range of the line from 0 to 1. A random"
    " draw picks the row whose range it lands in, so heavy rows are picked more often."
)


def _landings(ends: Sequence[float], draws: Sequence[float]) -> list[int]:
    """By the printed ranges, and not by the core, which a student may have changed."""
    limits = [min(draw + TOLERANCE, ends[-1] - TOLERANCE) for draw in draws]
    return [sum(end <= limit for end in ends) for limit in limits]


def _other_picks(names: Sequence[str], landed: Sequence[int], picks: Sequence[int]) -> Blocks:
    if list(landed) != list(picks):
        expected, used = (rows_named([names[at] for at in own]) for own in (landed, picks))
        yield Difference(f"The ranges give {expected}; this run uses {used}.")


def _expected_copies(name: str, n_draws: int, weight: float) -> Calculation:
    working, copies = f"{n_draws} * {term(weight)}", short(n_draws * weight)
    return Calculation(f"expected copies of row {name}", "draws * weight", working, copies)


def ranges(
    names: Sequence[str],
    weights: Weights,
    draws: Sequence[float],
    picks: Sequence[int],
    is_detailed: bool = True,
) -> Blocks:
    """There are no draws if a problem gives the picks themselves."""
    ends, shares = list(accumulate(weights)), exact(weights)
    starts, landed = [0, *ends], _landings(ends, draws) if draws else picks
    if is_detailed and draws:
        at = weights.index(max(weights))
        yield Text(f"{IDEA} Row {names[at]}'s range starts at {short(starts[at])}:")
        working, source = f"{short(starts[at])} + {term(shares[at])}", "adaboost.cumulative_ranges"
        yield Calculation("its end", "its start + its weight", working, short(ends[at]), source)
        yield _expected_copies(names[at], len(draws), shares[at])
    rows = []
    for at, share in enumerate(shares):
        own = ", ".join(str(draw) for draw, pick in zip(draws, landed) if pick == at)
        copies = [short(len(landed) * share, 2), str(landed.count(at))]
        rows.append([names[at], term(share), decimal(starts[at]), decimal(ends[at]), *copies, own])
    last = "by the draws" if draws else ""
    yield Grid(["row", "weight", "start", "end", "expected", "drawn", last], rows)
    yield on_page(partial(ranges_plot, weights, names, draws))
    yield from _other_picks(names, landed, picks)


def one_draw(names: Sequence[str], weights: Weights, draw: float, pick: int) -> Blocks:
    """The step in brief, for a lesson that goes on without it."""
    ends = list(accumulate(weights))
    [at] = _landings(ends, [draw])
    yield Text(IDEA)
    rows = [[name, decimal(end, 3)] for name, end in zip(names, ends)]
    yield Grid(["row", "ends at"], rows, is_sideways=True)
    yield on_page(partial(ranges_plot, weights, names, [draw]))
    yield Text(
        f"A draw of {draw} picks row {names[at]}. Making {len(names)} draws gives a sample with"
        " copies of the heavy rows, for a learner that cannot take weights. Our stump can, to"
        " the same effect and with no luck in it, so we go on with the weights."
    )
    yield from _other_picks(names, [at], [pick])


def as_the_new_data(
    problem: Problem, before: Sequence[int], sample: Sequence[int]
) -> Iterator[str]:
    yield f" It becomes the data set, with every weight back at 1/{len(sample)}."
    if len(set(sample)) < len(sample):
        yield " Letters tell the copies of a row apart."
    lost = sorted(set(before) - set(sample))
    if lost:
        yield f" Not drawn, and so gone for good: {problem.named(lost)}."
    level = [
        name
        for at, name in enumerate(problem.X.columns)
        if len({problem.X[row][at] for row in sample}) == 1
    ]
    if level:
        yield f" There is no question to ask about {listed(level)}, as all these rows agree there."
