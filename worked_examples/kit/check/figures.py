"""The figure that a claim is about: as a run gives it."""

import math
import re
from collections.abc import Sequence
from fractions import Fraction
from functools import partial
from itertools import compress
from operator import add
from typing import Any

from adaboost import cumulative_ranges, pick_rows, say_per_class, total_error
from stump import CRITERIA, Stump, Tally, Weights, heaviest, make_stump, take
from worked_examples.kit.check.claims import ABOUT_A_ROW, ABOUT_THE_VOTE, Claim
from worked_examples.kit.check.conventions import Convention
from worked_examples.kit.given import read_cell, read_label, read_stump, voting
from worked_examples.kit.notation import Number, exact, exact_share
from worked_examples.kit.run import Run, leaves
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import option
from worked_examples.kit.typed import read_point, split_list

SCORES = "score", "gini", "entropy", "gain"


def claimed_row(run: Run, claim: Claim, number: int) -> int:
    """Its place among a round's rows. A row that has copies there means the first of them."""
    if claim.quantity not in ABOUT_A_ROW:
        return 0
    rows = list(run.rows(number))
    names = run.problem.names_of(rows) if run.problem.resets else []
    if claim.of in names:
        return names.index(claim.of)
    row = run.problem.find_row(claim.of)
    if row not in rows:
        raise refusal(
            option("check"), f" asks about row {claim.of}, which is not in round {number}"
        )
    return rows.index(row)


def _table_row(run: Run, name: str) -> int:
    row = run.problem.find_row(name)
    if row is None:
        raise refusal(option("check"), f" asks about row {name}, which is not in the table")
    return row


def claimed_point(run: Run, claim: Claim) -> Sequence[Any]:
    """A row by its name, a point by its cells, or else the problem's first new point."""
    problem, of = (
        run.problem,
        claim.of.partition(":")[2] if claim.quantity == "points" else claim.of,
    )
    cells = split_list(of)
    if not of and not problem.points:
        name = f"points:{claim.of}" if claim.quantity == "points" else claim.quantity
        raise ValueError(f"say whose it is: {name}:4=... for row 4, or {name}:5,8=... for a point")
    if not of:
        return problem.points[0]
    if len(cells) == len(problem.X.columns) and (len(cells) > 1 or "=" in of):
        return read_point(of, problem.X.columns, partial(read_cell, problem))
    return problem.X[_table_row(run, of)]


def claimed_points(run: Run, claim: Claim) -> Tally:
    votes = run.votes(claimed_point(run, claim), claim.round)
    return say_per_class(run.says[: claim.round], votes, run.problem.classes)


def claimed_stump(run: Run, claim: Claim, weights: Weights = ()) -> Stump:
    learner, (X, y, own) = run.rounds[claim.round - 1].learner, run.training_set(claim.round)
    if not isinstance(learner, Stump):
        raise ValueError("a pool's classifiers have no leaves to score; check their error instead")
    named = re.sub(r"^(yes|no)(:|$)", "", claim.of)
    question = read_stump(named, run.problem)[0] if named else learner.question
    return make_stump(question, X, y, exact(weights or own))


def claimed_wrong(run: Run, claim: Claim) -> Sequence[bool]:
    """The mistakes of the round's own learner, or of the one that the claim names."""
    problem, rows = run.problem, run.rows(claim.round)
    if not claim.of:
        return run.rounds[claim.round - 1].wrong
    pool = getattr(problem, "pool", ())
    if pool:
        named = [member for member in pool if member.name.casefold() == claim.of.casefold()]
        if not named:
            raise ValueError(
                f"the pool has no {claim.of}; a round's number goes first: 2:error=..."
            )
        learner = named[0]
    else:
        question, votes = read_stump(claim.of, problem)
        learner = voting(make_stump(question, *run.training_set(claim.round)), *votes)
    return [vote != problem.y[row] for vote, row in zip(learner(take(problem.X, rows)), rows)]


def criterion_of(run: Run, claim: Claim) -> str:
    return {"score": run.problem.settings.criterion, "gain": "entropy"}.get(
        claim.quantity, claim.quantity
    )


def _of_a_question(run: Run, claim: Claim) -> Number:
    stump, impurity = claimed_stump(run, claim), CRITERIA[criterion_of(run, claim)]
    (yes, no), side = leaves(stump), claim.of.partition(":")[0]
    if claim.quantity == "gain":
        return impurity(list(map(add, yes, no))) - stump.score(impurity)
    return {"yes": impurity(yes), "no": impurity(no)}.get(side, stump.score(impurity))


def _of_the_vote(run: Run, claim: Claim, convention: Convention) -> Number:
    problem, quantity, standing = run.problem, claim.quantity, run.standing(claim.round)
    scale = convention.scale / problem.settings.convention.scale
    if quantity == "points":
        return scale * claimed_points(run, claim)[read_label(claim.of.partition(":")[0], problem)]
    if quantity == "vote":
        if len(problem.classes) != 2:
            raise ValueError("more than two classes have no signed sum: claim points:CLASS=...")
        return scale * run.weighted_sum(claimed_point(run, claim), claim.round)
    if quantity == "margin":
        return run.margin(_table_row(run, claim.of), claim.round)
    found = {
        "train": exact_share(standing.training_error, problem.start),
        "accuracy": Fraction(len(problem.y) - standing.mistakes, len(problem.y)),
        "test": standing.test_error,
        "bound": standing.bound,
    }[quantity]
    if found is None and quantity == "test":
        raise ValueError("there are no test rows, so there is no test error")
    if found is None:
        raise ValueError("the bound needs two classes, and weights that are never reset")
    return found


def figure(run: Run, claim: Claim, convention: Convention, is_normalized: bool = True) -> Number:
    problem, number, quantity = run.problem, claim.rounds_needed, claim.quantity
    if quantity in SCORES:
        return _of_a_question(run, claim)
    if quantity in ABOUT_THE_VOTE:
        return _of_the_vote(run, claim, convention)
    record = run.rounds[max(number, 1) - 1]
    if quantity == "error":
        error = total_error(record.weights, claimed_wrong(run, claim)) if claim.of else record.error
        return exact_share(error, record.weights)
    if quantity in ("say", "beta"):
        return convention.scale * record.say if quantity == "say" else math.exp(-2 * record.say)
    if number and (record.stop_reason or not record.new_weights):
        raise ValueError(f"round {number} has no new weights: {record.stop_reason}")

    # Weights that are never normalized are ours times all the Zs so far.
    zs = [1 if is_normalized else run.normalizer(at, convention) for at in range(1, number + 1)]
    if quantity == "sum":
        return math.prod(zs[:-1]) * run.normalizer(number, convention)
    if quantity == "D" and problem.resets:
        return run.going_into(claim.round)[_table_row(run, claim.of)]
    at = claimed_row(run, claim, max(number, 1))
    count = problem.counts[at] if problem.counts else 1
    if quantity == "raw":
        raw = convention.raw_weight(record.weights[at], record.wrong[at], record.say)
        return math.prod(zs[:-1]) * (record.raw_weights[at] if run.is_altered else raw) / count
    weights = exact(record.new_weights if number else record.weights)
    if quantity == "D" and run.is_altered and claim.round <= len(run.rounds):
        weights = run.rounds[claim.round - 1].weights
    if quantity in ("end", "copies"):
        return of_a_range(quantity, weights, at, len(weights))
    return math.prod(zs) * weights[at] / count


def of_a_range(quantity: str, weights: Sequence[Number], at: int, n_draws: int) -> Number:
    return sum(weights[: at + 1]) if quantity == "end" else n_draws * weights[at]


def in_words(run: Run, claim: Claim) -> list[str]:
    """For a claim about the wrong rows, the sample or a prediction."""
    problem, rows = run.problem, run.rows(claim.round)
    if claim.quantity == "class":
        return [problem.spell(heaviest(claimed_points(run, claim)))]
    if claim.quantity == "wrong":
        return list(compress(problem.names_of(rows), claimed_wrong(run, claim)))
    sample = [row for record in run.rounds[claim.round :][:1] for row in record.sample]
    if not sample and claim.round == 1 and problem.settings.draws:
        sample = pick_rows(cumulative_ranges(run.rounds[0].new_weights), problem.settings.draws)
    if not sample:
        raise ValueError(f"no sample is drawn after round {claim.round}")
    return [problem.name(row) for row in sample]
