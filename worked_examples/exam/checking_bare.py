"""The verdict on a claim about a problem that gives only figures."""

import math
from collections.abc import Sequence
from typing import Any

from adaboost import weighted_vote
from worked_examples.exam.checking import figure_of
from worked_examples.exam.claims import SUBJECTS, Claim
from worked_examples.exam.diagnosis import bound_suspects, diagnose, slip_tiers, vote_suspects
from worked_examples.exam.slips import History, Redone
from worked_examples.run.bare import BareProblem
from worked_examples.run.exact import Number
from worked_examples.run.problem import signs_of
from worked_examples.run.typed import read_answer

_ROWS = "wrong", "right"


def check_bare(problem: BareProblem, claim: Claim) -> str:
    subject = SUBJECTS[claim.quantity].capitalize()
    tiers: Any
    if claim.quantity == "vote":
        right, tiers = _about_a_vote(problem, claim)
    elif claim.quantity == "bound" and problem.normalizers:
        errors, normalizers = (
            problem.errors[: claim.round or None],
            problem.normalizers[: claim.round or None],
        )
        right, tiers = math.prod(normalizers), [bound_suspects([*map(float, errors)], normalizers)]
    elif claim.quantity in ("error", "say", "sum", "raw", "weight") and problem.errors:
        right, tiers = _about_a_round(problem, claim)
        subject += f" of a {claim.of} row" if claim.of else ""
        subject += f" {claim.round}" if len(problem.errors) > 1 else ""
    else:
        raise ValueError(f"these figures do not give {SUBJECTS[claim.quantity]} to check")
    return f"{subject}: {diagnose(read_answer(claim.text), right, tiers).words}"


def _about_a_vote(problem: BareProblem, claim: Claim) -> tuple[Number, Any]:
    points = [str(number) for number in range(1, len(problem.votes) + 1)]
    if problem.n_classes != 2 or (claim.of or "1") not in points:
        raise ValueError("a claim like vote:2=7 needs two classes, and --votes for that point")
    says = problem.says[: claim.round or None]
    ballot = problem.votes[points.index(claim.of or "1")][: len(says)]
    signs = signs_of(ballot, problem.classes)
    return weighted_vote(says, signs), [vote_suspects(says, signs)]


def _about_a_round(problem: BareProblem, claim: Claim) -> tuple[Number, Any]:
    if claim.round > len(problem.errors):
        raise ValueError(
            f"--check asks about round {claim.round}, but the last is {len(problem.errors)}"
        )
    if claim.of and claim.of.lower() not in _ROWS:
        raise ValueError("here a row is called wrong or right, as in weight:wrong=1/10")
    quantity, position = claim.quantity, _ROWS.index(claim.of.lower() or "wrong")
    error, update = problem.errors[claim.round - 1], problem.update()
    figures = {"error": error, "say": problem.says[claim.round - 1]}
    if update:
        figures["sum"], figures["raw"] = update.total, update.raw_weights[position]
        figures["weight"] = update.new_weights[position]
    if quantity not in figures:
        raise ValueError("there are new weights to check only for one --error, above 0 and below 1")
    weight = float(problem.weight or 1)
    history = History(
        weights=[weight, weight],
        wrong=[[True, False]],
        learning_rate=problem.learning_rate,
        n_classes=problem.n_classes,
        is_full=problem.is_full,
        counts=[error / weight, (1 - error) / weight],
    )

    def figure(rounds: Sequence[Redone]) -> float:
        return float(figure_of(rounds[-1], quantity, position))

    return figures[quantity], slip_tiers([history], quantity, figure)
