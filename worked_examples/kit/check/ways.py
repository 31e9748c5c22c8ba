"""Every way of being right: a problem's other valid runs, and how each differs from ours."""

import math
from collections.abc import Callable, Iterator, Mapping, Sequence
from dataclasses import replace
from fractions import Fraction
from itertools import islice, permutations
from operator import ne
from typing import Any, NamedTuple

from adaboost import total_error
from stump import CRITERIA, Label, all_stumps, real_splits
from worked_examples.kit.check.conventions import CONVENTIONS, Convention
from worked_examples.kit.given import fixed, voting
from worked_examples.kit.notation import Number
from worked_examples.kit.problem import PAPER_ROWS, Problem
from worked_examples.kit.run import Run, play, tied_for_lowest
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import phrase

MOST_RUNS = 40  # for each style of picking stumps
MOST_TALLIES = 20_000  # rows times candidates; in a larger table, nobody follows a tie by hand
OTHER_SIDE = "if the other class counts as +1"
UNNORMALIZED = "with weights that are never normalized"


class Way(NamedTuple):
    differences: Sequence[str]  # from our way, in words
    value: Number
    choices: frozenset[str] = frozenset()  # those differences that hold for all of a student's work


def way(differences: Sequence[str], value: Number, reading: str = "", choice: str = "") -> Way:
    """An empty difference is none. `reading` is about this figure alone; `choice` names it."""
    shared = [words for words in differences if words]
    return Way(
        [*shared, reading] if reading else shared, value, frozenset({*shared, choice} - {""})
    )


def all_of(differences: Sequence[str]) -> str:
    return phrase(*[part for each in differences for part in (", and ", each)][1:])


def unrounded(given: Fraction, of: Callable[[float], float] = float) -> list[Fraction]:
    """The simplest shares whose figure, `of` them, rounds or is cut to this decimal.

    >>> unrounded(Fraction("0.0769")), unrounded(Fraction("0.25"))
    ([Fraction(1, 13)], [])
    """
    places = next((p for p in range(7) if (given * 10**p).denominator == 1), 0)
    if places < 2:
        return []
    found: list[Fraction] = []
    for denominator in range(2, min(10 * places**2, 100)):
        for numerator in range(1, denominator):
            figure = of(numerator / denominator)
            is_close = -0.5 <= (abs(figure) - abs(given)) * 10**places < 1 and figure * given > 0
            if is_close and math.gcd(numerator, denominator) == 1:
                found.append(Fraction(numerator, denominator))
    return [] if given in found[:1] else found[:4]


def conventions(settings: Settings) -> list[tuple[str, Convention]]:
    """Each, with how it differs from ours. Ours is first."""
    others = [name for name in CONVENTIONS if CONVENTIONS[name] is not settings.convention]
    return [("", settings.convention)] + [
        (
            settings.advice("say_convention", name, f"with {CONVENTIONS[name].name}"),
            CONVENTIONS[name],
        )
        for name in others
    ]


def as_points(points: Mapping[str, float]) -> list[Way]:
    """A class's points, given where the signed sum was meant."""
    return [
        way([], total, f"as the points for {name}, though not as the signed sum")
        for name, total in points.items()
    ]


def _best_learners(run: Run, number: int, only_splits: bool) -> list[Any]:
    """All that could be chosen in a round, the run's own choice first."""
    problem, (X, y, weights) = run.problem, run.training_set(number)
    if number in problem.given or not only_splits:
        return [run.rounds[number - 1].learner, *run.rivals(number)]
    stumps = [stump for stump in all_stumps(X, y, weights) if stump.question]
    if problem.settings.criterion == "error":
        stumps = [
            voting(stump, *votes) for stump in stumps for votes in permutations(sorted(set(y)), 2)
        ]
        scores = [total_error(weights, list(map(ne, stump(X), y))) for stump in stumps]
    else:
        stumps = real_splits(stumps)
        scores = [stump.score(CRITERIA[problem.settings.criterion]) for stump in stumps]
    return [stumps[at] for at in tied_for_lowest(scores)] if stumps else []


def _branches(
    problem: Problem,
    last: int,
    only_splits: bool,
    chosen: Sequence[Any] = (),
    ties: Sequence[str] = (),
) -> Iterator[tuple[list[str], Run]]:
    """A run for each way to settle the ties up to round `last`, after the learners `chosen`."""
    number = len(chosen) + 1
    given = {at: fixed(learner) for at, learner in enumerate(chosen, 1)} | {**problem.given}
    run = play(replace(problem, given=given).having(rounds=min(number, last)), literal=False)
    if number > last or len(run.rounds) < number:
        yield list(ties), run
        return
    probes, distinct = [*problem.X, *problem.points], dict[tuple[Label, ...], Any]()
    for learner in _best_learners(run, number, only_splits):
        distinct.setdefault(tuple(learner(probes)), learner)
    for at, learner in enumerate(distinct.values()):
        tie = phrase("with ", problem.rule(learner), f" in round {number}, where it ties")
        all_ties = [*ties, tie] if at else ties
        yield from _branches(problem, last, only_splits, [*chosen, learner], all_ties)


def other_runs(problem: Problem, last: int) -> Iterator[tuple[list[str], Run]]:
    """They differ in their criterion, their ties, their constant stumps or their rounded input."""
    problem = replace(problem, stop_when_right=False).having(rounds=last)
    own, weights = problem.settings.criterion, problem.settings.weights
    has_stumps = problem.learner_noun == Problem.learner_noun
    is_small = len(problem.y) ** 2 * len(problem.X[0]) <= MOST_TALLIES and problem.fits_on_paper
    for criterion in dict.fromkeys([own, *CRITERIA] if has_stumps else [own]):
        styled = problem.having(criterion=criterion)
        words = problem.settings.advice(
            "criterion", criterion, f"with stumps picked by {criterion}"
        )
        style = [words] if criterion != own else []
        if not is_small:
            if style:
                yield [*style], play(styled, literal=False)
            continue
        for only_splits in (False, True) if has_stumps else (False,):
            left_out = ["with constant stumps left out"] if only_splits else []
            for ties, run in islice(_branches(styled, last, only_splits), MOST_RUNS):
                yield [*style, *left_out, *ties], run
    meant = {weight: (unrounded(weight) or [weight])[0] for weight in set(weights[:PAPER_ROWS])}
    exact_weights = [meant.get(weight, weight) for weight in weights]
    if exact_weights != list(weights) and not problem.counts:
        yield ["with the starting weights unrounded"], play(problem.having(weights=exact_weights))
