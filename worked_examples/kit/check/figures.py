"""The figure that a claim is about: as a run gives it, and as each slip would."""

import math
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from functools import partial
from operator import ne
from typing import Any

from adaboost import initial_weights, normalize
from stump import CRITERIA, Stump, Weights, make_stump
from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.conventions import Convention
from worked_examples.kit.check.diagnosis import (
    Suspect,
    bound_suspects,
    score_suspects,
    slip_tiers,
    vote_suspects,
)
from worked_examples.kit.check.slips import History, Redone
from worked_examples.kit.given import read_cell, read_stump
from worked_examples.kit.notation import Number, exact, exact_share
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import option
from worked_examples.kit.typed import Answer, find_column, read_point, split_list


def _position(names: Sequence[str], wanted: str, where: str) -> int:
    try:
        return find_column(names, wanted)
    except ValueError:
        words = f" asks about row {wanted}, which is not in {where}"
        raise refusal(option("check"), words) from None


def claimed_point(run: Run, claim: Claim) -> Sequence[Any]:
    """A row by its name, a point by its cells, or else the problem's first new point."""
    problem, cells = run.problem, split_list(claim.of)
    if len(problem.classes) != 2:
        raise ValueError("with more than two classes there is no signed sum, only points per class")
    if not claim.of and not problem.points:
        raise ValueError("say whose vote it is: vote:4=... for row 4, or vote:5,8=... for a point")
    if not claim.of:
        return problem.points[0]
    if len(cells) == len(problem.X.columns) and (len(cells) > 1 or "=" in claim.of):
        return read_point(claim.of, problem.X.columns, partial(read_cell, problem))
    names = [problem.name(row) for row in range(len(problem.y))]
    return problem.X[_position(names, claim.of, "the table")]


def _claimed_stump(run: Run, claim: Claim, weights: Weights = ()) -> Stump:
    learner, (X, y, own) = run.rounds[claim.round - 1].learner, run.training_set(claim.round)
    if not isinstance(learner, Stump):
        raise ValueError("a pool's classifiers have no leaves to score; check their error instead")
    question = read_stump(claim.of, run.problem)[0] if claim.of else learner.question
    return make_stump(question, X, y, exact(weights or own))


def _criterion(run: Run, claim: Claim) -> str:
    return run.problem.settings.criterion if claim.quantity == "score" else claim.quantity


def claimed_row(run: Run, claim: Claim, number: int) -> int:
    names = [run.problem.name(row) for row in run.rows(number)]
    return _position(names, claim.of, f"round {number}") if claim.of else 0


def figure(run: Run, claim: Claim, convention: Convention, is_normalized: bool = True) -> Number:
    problem, number, quantity = run.problem, claim.rounds_needed, claim.quantity
    if quantity in ("score", "gini", "entropy"):
        return _claimed_stump(run, claim).score(CRITERIA[_criterion(run, claim)])
    if quantity == "train":
        return exact_share(run.standing(number).training_error, problem.start)
    if quantity == "bound":
        if run.standing(number).bound is None:
            raise ValueError("the bound needs two classes, and weights that are never reset")
        return run.standing(number).bound
    if quantity == "vote":
        total = run.weighted_sum(claimed_point(run, claim), number)
        return total * convention.scale / problem.settings.convention.scale
    record = run.rounds[max(number, 1) - 1]
    if quantity == "error":
        return exact_share(record.error, record.weights)
    if quantity == "say":
        return convention.scale * record.say
    if number and record.stop_reason:
        raise ValueError(f"round {number} has no new weights: {record.stop_reason}")

    # Weights that are never normalized are ours times all the Zs so far.
    zs = [1 if is_normalized else run.normalizer(at, convention) for at in range(1, number + 1)]
    if quantity == "sum":
        return math.prod(zs[:-1]) * run.normalizer(number, convention)
    at = claimed_row(run, claim, max(number, 1))
    count = problem.counts[at] if problem.counts else 1
    if quantity == "raw":
        raw = convention.raw_weight(record.weights[at], record.wrong[at], record.say)
        return math.prod(zs[:-1]) * raw / count
    if quantity == "D" and problem.resets:
        return run.going_into(claim.round)[run.rows(max(number, 1))[at]]
    return math.prod(zs) * exact(record.new_weights if number else record.weights)[at] / count


def slips_for(run: Run, claim: Claim, answer: Answer) -> Iterator[Iterable[Suspect]]:
    """Groups of suspects, likeliest first."""
    problem, number, quantity = run.problem, claim.rounds_needed, claim.quantity
    if quantity in ("score", "gini", "entropy"):
        criterion = _criterion(run, claim)
        unweighted = _claimed_stump(run, claim, initial_weights(len(problem.y)))
        words = "counting the rows instead of adding their weights"
        counted = Suspect(words, unweighted.score(CRITERIA[criterion]))
        yield [counted, *score_suspects(_claimed_stump(run, claim), criterion)]
    elif quantity == "train":
        mistakes, share, *_ = run.standing(number)
        words = f"giving the last {problem.learner_noun}'s error, not the vote's"
        yield [
            Suspect(words, run.rounds[number - 1].error),
            Suspect("giving the accuracy", 1 - share),
            Suspect("giving the number of mistakes, not their share", mistakes),
        ]
        for at in range(1, number)[-2:]:
            yield [Suspect(f"stopping at round {at}", run.standing(at).training_error)]
    elif quantity == "bound":
        yield bound_suspects([each.error for each in run.rounds[:number]], run.normalizers[:number])
    elif quantity == "vote":
        signs = signs_of(run.votes(claimed_point(run, claim), number), problem.classes)
        yield vote_suspects(run.says[:number], signs)
    elif quantity == "D" and problem.resets and claim.round <= len(run.rounds):
        return  # the reset has wiped out any slip in the weights
    elif number:
        as_a_step = claim._replace(round=number, quantity="weight" if quantity == "D" else quantity)
        yield from _slips_in_a_round(run, as_a_step, answer)


def _slips_in_a_round(run: Run, claim: Claim, answer: Answer) -> Iterator[Iterable[Suspect]]:
    problem, number, quantity = run.problem, claim.round, claim.quantity
    position, convention = claimed_row(run, claim, number), problem.settings.convention
    others = []
    for at in {number - 1, number + 1} & set(range(1, len(run.detailed) + 1)):
        with suppress(ValueError):
            words = f"taking a right figure from another round, round {at}"
            others.append(Suspect(words, figure(run, claim._replace(round=at), convention)))
    if quantity == "say":
        others += _epsilon(run, number, answer)

    # A slip may be made in this round alone, or from an earlier one onwards.
    firsts = [number] if problem.resets else [*range(number, 0, -1)]
    histories = [_history(run, first, number) for first in dict.fromkeys(firsts[:3] + firsts[-1:])]
    if problem.fits_on_paper and not problem.resamples and number > 1:
        train = problem.weak_learner(literal=False)(problem.X, problem.y)

        def choose(number: int, weights: Weights) -> Sequence[bool]:
            if number in problem.given:
                return run.rounds[number - 1].wrong
            if not math.isfinite(sum(weights)):
                raise ArithmeticError("the slip has driven the weights out of range")
            return list(map(ne, train(normalize(weights))(problem.X), problem.y))

        histories.append(histories[-1]._replace(choose=choose))  # its weights may change the stumps

    def slipped(rounds: Sequence[Redone]) -> float:
        last = rounds[-1]
        weights = {"raw": last.raw_weights[position], "weight": last.new_weights[position]}
        return {"error": last.error, "say": last.say, "sum": last.total, **weights}[quantity]

    rows = run.rows(number)
    return slip_tiers(histories, quantity, slipped, others, lambda at: problem.name(rows[at]))


def _epsilon(run: Run, number: int, answer: Answer) -> list[Suspect]:
    """Code often adds a tiny power of ten to the error. The answer itself tells which."""
    settings, error = run.problem.settings, run.rounds[number - 1].error
    scale = settings.learning_rate * settings.convention.scale / 2
    right = (1 - error) * (run.problem.n_classes - 1)
    with suppress(ValueError, ArithmeticError):
        power = round(math.log10(right / math.exp(answer.value / scale) - error))
        if power <= -5:
            words = f"adding 1e{power} to the error, as code does to avoid dividing by 0"
            return [Suspect(words, scale * math.log(right / (error + 10.0**power)))]
    return []


def _history(run: Run, first: int, last: int) -> History:
    problem, rounds = run.problem, run.rounds[first - 1 : last]
    weights, counts = rounds[0].weights, [float(count) for count in problem.counts]
    return History(
        weights=[weight / count for weight, count in zip(weights, counts)] or weights,
        wrong=[record.wrong for record in rounds],
        learning_rate=problem.settings.learning_rate,
        n_classes=problem.n_classes,
        convention=problem.settings.convention,
        first=first,
        counts=counts,
    )
