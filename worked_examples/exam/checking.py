"""The verdict on a claim about a run."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial
from operator import ne
from typing import Any

from adaboost import initial_weights, normalize, weighted_vote
from stump import CRITERIA, TOLERANCE, Question, Stump, Weights, all_stumps, best_stump, make_stump
from worked_examples.exam.claims import ABOUT_THE_VOTE, SUBJECTS, Claim
from worked_examples.exam.diagnosis import (
    Suspect,
    Verdict,
    bound_suspects,
    diagnose,
    score_suspects,
    slip_tiers,
    vote_suspects,
)
from worked_examples.exam.slips import History, Redone
from worked_examples.run.engine import run_problem
from worked_examples.run.exact import Number
from worked_examples.run.given import dictated, fixed, read_cell, read_stump
from worked_examples.run.notation import value
from worked_examples.run.pool import PoolProblem
from worked_examples.run.problem import Problem, signs_of
from worked_examples.run.records import Run, Stage
from worked_examples.run.typed import find_column, read_answer, read_point, split_list

MAX_RIVALS = 30  # reruns with a tied learner, for one claim


def subject(claim: Claim, run: Run) -> str:
    words = SUBJECTS[claim.quantity]
    if claim.quantity in ("raw", "weight"):
        words += f" of {run.problem.row_noun} {claim.of}"
    elif claim.quantity == "vote" and claim.of and not re.search("[,;=]", claim.of):
        words += f" on {run.problem.row_noun} {claim.of}"
    elif claim.of:
        words += f" for {claim.of}"
    return f"Round {claim.round or len(run.outcomes)}, {words}"


def check(run: Run, claim: Claim, points: Sequence[Any] = (), is_printed: bool = False) -> Verdict:
    """`points` holds the new points, of which a claim about the vote means the first by default."""
    is_about_vote = claim.quantity in ABOUT_THE_VOTE
    last = len(run.outcomes if is_about_vote else run.stages)
    if max(claim.round, 1) > last:
        why = run.stop_reason or "see --rounds"
        raise ValueError(
            f"--check asks about round {max(claim.round, 1)}, but the last is {last}: {why}"
        )
    if claim.quantity == "stump":
        return check_stump(run.problem, run.stages[claim.round - 1], claim.text)
    tiers: Any
    if is_about_vote:
        right, tiers = _about_the_vote(run, claim, points)
    elif claim.quantity in ("score", "gini", "entropy"):
        right, tiers = _about_a_score(run.problem, run.stages[claim.round - 1], claim)
    else:
        right, tiers = _about_a_round(run, claim)
    return diagnose(read_answer(claim.text), right, tiers, is_printed)


def figure_of(last: Stage | Redone, quantity: str, position: int) -> Number:
    if quantity == "sum":
        return last.total if isinstance(last, Redone) else sum(last.raw_weights)
    if quantity in ("raw", "weight"):
        return (last.raw_weights if quantity == "raw" else last.new_weights)[position]
    return last.error if quantity == "error" else last.say


def _about_a_round(run: Run, claim: Claim) -> tuple[Number, Iterator[Any]]:
    problem, stages, quantity = run.problem, run.stages[: claim.round], claim.quantity
    stop_reason = stages[-1].record.stop_reason
    if stop_reason and quantity not in ("error", "say"):
        raise ValueError(f"round {claim.round} has no new weights: {stop_reason}")
    names = [problem.name(row) for row in stages[-1].rows]
    position = _position(names, claim.of, f"round {claim.round}") if claim.of else 0

    def others() -> Iterator[Suspect]:
        ties = [(stage, rival) for stage in reversed(stages) for rival in stage.rivals(problem)]
        for stage, rival in ties[:MAX_RIVALS]:
            given = {**problem.given, stage.number: fixed(rival)}
            other = run_problem(replace(problem, given=given, rounds=claim.round), literal=False)
            if len(other.stages) == claim.round:
                choice = f"choosing {problem.rule(rival)} in round {stage.number}"
                figure = figure_of(other.stages[-1], quantity, position)
                yield Suspect(f"{choice}, which was tied and is just as valid", figure)
        product = 1.0
        for stage in run.stages[: claim.round + 1]:
            product *= sum(stage.raw_weights)
            if abs(stage.number - claim.round) == 1 and not stage.record.stop_reason:
                words = f"taking a right figure from another round, round {stage.number}"
                yield Suspect(words, figure_of(stage, quantity, position))
                if quantity == "sum" and stage.number > 1:
                    words += ", with weights that were never normalized"
                    yield Suspect(words, product, "the product of the Zs up to there is")

    # A slip may be made in this round alone, or from an earlier one onwards.
    starts = [claim.round - 1] if problem.resets else [*reversed(range(claim.round))]
    histories = [
        _history(problem, stages[start:]) for start in dict.fromkeys(starts[:3] + starts[-1:])
    ]
    if problem.fits_on_paper and problem.sampling == "reweight" and claim.round > 1:
        train = problem.weak_learner(problem.X, problem.y, literal=False)

        def choose(number: int, weights: Weights) -> Sequence[bool]:
            if number in problem.given:
                return stages[number - 1].record.wrong
            if not math.isfinite(sum(weights)):
                raise ArithmeticError("the slip has driven the weights out of range")
            return list(map(ne, train(normalize(weights))(problem.X), problem.y))

        histories.append(histories[-1]._replace(choose=choose))  # its weights may change the stumps

    def figure(rounds: Sequence[Redone]) -> float:
        return float(figure_of(rounds[-1], quantity, position))

    tiers = slip_tiers(histories, quantity, figure, others(), lambda at: names[at])
    return figure_of(stages[-1], quantity, position), tiers


def _history(problem: Problem, stages: Sequence[Stage]) -> History:
    return History(
        weights=stages[0].record.weights,
        wrong=[stage.record.wrong for stage in stages],
        learning_rate=problem.learning_rate,
        n_classes=len(problem.classes),
        is_full=problem.is_full,
        first=stages[0].number,
    )


def _position(names: Sequence[str], wanted: str, where: str) -> int:
    try:
        return find_column(names, wanted)
    except ValueError:
        raise ValueError(f"--check asks about row {wanted}, which is not in {where}") from None


def _about_a_score(problem: Problem, stage: Stage, claim: Claim) -> tuple[Number, list[Any]]:
    if not isinstance(stage.record.learner, Stump):
        raise ValueError("a pool's classifiers have no leaves to score; check their error instead")
    criterion = problem.criterion if claim.quantity == "score" else claim.quantity
    question = read_stump(claim.of, problem)[0] if claim.of else stage.record.learner.question
    X, y, weights = stage.training_set(problem)
    stump = make_stump(question, X, y, weights)
    unweighted = make_stump(question, X, y, initial_weights(len(y))).score(CRITERIA[criterion])
    counted = Suspect("counting the rows instead of adding their weights", unweighted)
    return stump.score(CRITERIA[criterion]), [[counted, *score_suspects(stump, criterion)]]


def _about_the_vote(run: Run, claim: Claim, points: Sequence[Any]) -> tuple[Number, list[Any]]:
    problem, outcomes = run.problem, run.outcomes[: claim.round or None]
    last, n = outcomes[-1], len(problem.y)
    if claim.quantity == "train":
        right = last.training_error if problem.weights else Fraction(last.mistakes, n)
        suspects = [
            Suspect(f"giving the last {problem.learner_noun}'s error, not the vote's", last.error),
            Suspect("giving the accuracy", 1 - right),
            Suspect("giving the number of mistakes, not their share", last.mistakes),
            *[Suspect(f"stopping at round {o.number}", o.training_error) for o in outcomes[-3:-1]],
        ]
        return right, [suspects]
    if claim.quantity == "bound":
        if last.bound is None:
            raise ValueError("the bound needs two classes, and weights that are never reset")
        normalizers = run.normalizers[: len(outcomes)]
        return last.bound, [bound_suspects([each.error for each in outcomes], normalizers)]
    if len(problem.classes) != 2:
        raise ValueError("with more than two classes there is no signed sum, only points per class")
    cells = split_list(claim.of)
    if not claim.of and not points:
        raise ValueError("say whose vote it is: vote:4=... for row 4, or vote:5,8=... for a point")
    if not claim.of:
        point = points[0]
    elif len(cells) == len(problem.X.columns) and (len(cells) > 1 or "=" in claim.of):
        point = read_point(claim.of, problem.X.columns, partial(read_cell, problem))
    else:
        point = problem.X[_position([problem.name(row) for row in range(n)], claim.of, "the table")]
    says, signs = (
        run.says[: len(outcomes)],
        signs_of(run.votes(point, len(outcomes)), problem.classes),
    )
    return weighted_vote(says, signs), [vote_suspects(says, signs)]


def check_stump(problem: Problem, stage: Stage, text: str) -> Verdict:
    """Right if it splits the rows as ours does, or ties with it. Otherwise, what it is best at."""
    chosen, ours = stage.record.learner, problem.rule(stage.record.learner)
    if isinstance(problem, PoolProblem):
        if text.casefold() in [str(c).casefold() for c in (chosen, *stage.rivals(problem))]:
            return Verdict(True, f"{text} is right.", ours)
        return Verdict(False, f"{text} differs from ours, {ours}.", ours)
    assert isinstance(chosen, Stump)
    question, votes = read_stump(text, problem)
    X, y, weights = stage.training_set(problem)
    theirs = dictated(question, *votes)(X, y, weights)
    impurity = CRITERIA[problem.criterion]
    score, best = theirs.score(impurity), make_stump(chosen.question, X, y, weights).score(impurity)
    if abs(score - best) <= TOLERANCE or (question is None and theirs(X) == chosen(X)):
        if any(
            leaf.tally[leaf.vote] < max(leaf.tally.values()) for leaf in (theirs.yes, theirs.no)
        ):
            words = "asks a best question, but a leaf must vote for its heaviest class"
            return Verdict(
                False, f"{text} {words}: {problem.rule(make_stump(question, X, y, weights))}.", ours
            )
        is_ours = theirs(X) == chosen(X) and _column(theirs) == _column(chosen)
        how = "is right" if is_ours else "is right too: it ties with ours"
        return Verdict(True, f"{text} {how} ({ours}).", ours)
    if stage.number in problem.given:
        return Verdict(False, f"{text} differs from the given stump, {ours}.", ours)
    words = f"{text} differs from ours, {ours}. Its score is {value(score)}, against {value(best)}."
    if problem.fits_on_paper:
        words += _what_it_wins(problem, stage, question)
    return Verdict(False, words, ours)


def _column(stump: Stump) -> int | None:
    return stump.question.column if stump.question else None


def _what_it_wins(problem: Problem, stage: Stage, question: Question | None) -> str:
    X, y, weights = stage.training_set(problem)
    floats, own = [float(weight) for weight in weights], problem.criterion
    contests = [("if the rows' weights are ignored", initial_weights(len(y)), own)]
    contests += [(f"by {name} instead of {own}", floats, name) for name in CRITERIA if name != own]
    for words, under, criterion in contests:
        impurity = CRITERIA[criterion]
        best = best_stump(all_stumps(X, y, under), impurity)
        if make_stump(question, X, y, under).score(impurity) <= best.score(impurity) + TOLERANCE:
            return f" It would be a best stump {words}, which could be the slip."
    scores = [score for _, score in problem.candidates(X, y, floats)]
    if abs(make_stump(question, X, y, floats).score(CRITERIA[own]) - max(scores)) <= TOLERANCE:
        return " That is the highest score of all, and the lowest wins."
    return " The lowest score wins."
