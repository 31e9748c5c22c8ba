"""The verdict on a claim about a run."""

import math
import re
from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from operator import ne
from typing import Any

from adaboost import Round, initial_weights, normalize, weighted_vote
from stump import CRITERIA, TOLERANCE, Question, Stump, Weights, all_stumps, best_stump, make_stump
from worked_examples.kit.check.claims import ABOUT_THE_VOTE, SUBJECTS, Claim
from worked_examples.kit.check.diagnosis import (
    Suspect,
    Verdict,
    bound_suspects,
    diagnose,
    score_suspects,
    slip_tiers,
    vote_suspects,
)
from worked_examples.kit.check.slips import History, Redone
from worked_examples.kit.given import fixed, read_cell, read_stump, voting
from worked_examples.kit.notation import Number, exact, exact_share, value
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import Block, Heading, Text, option
from worked_examples.kit.typed import find_column, read_answer, read_point, split_list

MAX_RIVALS = 30  # reruns with a tied learner, for one claim


def subject(claim: Claim, run: Run) -> str:
    words = SUBJECTS[claim.quantity]
    if claim.quantity in ("raw", "weight"):
        words += f" of {run.problem.row_noun} {claim.of}"
    elif claim.quantity == "vote" and claim.of and not re.search("[,;=]", claim.of):
        words += f" on {run.problem.row_noun} {claim.of}"
    elif claim.of:
        words += f" for {claim.of}"
    return f"Round {claim.round or len(run.voters)}, {words}"


def verdicts(run: Run) -> list[Block]:
    """On the settings' claims. A command shows these instead of its walkthrough."""
    claims = run.problem.settings.check
    texts = [Text(f"{subject(claim, run)}: ", check(run, claim).words) for claim in claims]
    return [Heading("Your numbers", 1), *texts]


def check(run: Run, claim: Claim, is_printed: bool = False) -> Verdict:
    is_about_vote = claim.quantity in ABOUT_THE_VOTE
    last = len(run.voters if is_about_vote else run.rounds)
    if max(claim.round, 1) > last:
        words = f" asks about round {max(claim.round, 1)}, but the last is {last}"
        raise refusal(option("check"), words, f": {run.stop_reason}" if run.stop_reason else "")
    if claim.quantity == "stump":
        return check_stump(run, claim.round, claim.text)
    tiers: Any
    if is_about_vote:
        right, tiers = _about_the_vote(run, claim)
    elif claim.quantity in ("score", "gini", "entropy"):
        right, tiers = _about_a_score(run, claim)
    else:
        right, tiers = _about_a_round(run, claim)
    return diagnose(read_answer(claim.text), right, tiers, is_printed)


def check_vote(text: str, says: Sequence[float], signs: Sequence[int]) -> Verdict:
    return diagnose(read_answer(text), weighted_vote(says, signs), [vote_suspects(says, signs)])


def check_bound(text: str, rounds: Sequence[Round]) -> Verdict:
    normalizers = [0 if record.stop_reason else record.normalizer for record in rounds]
    suspects = bound_suspects([record.error for record in rounds], normalizers)
    return diagnose(read_answer(text), math.prod(normalizers), [suspects])


def figure_of(run: Run, number: int, quantity: str, position: int) -> Number:
    problem, record = run.problem, run.rounds[number - 1]
    convention, count = (
        problem.settings.convention,
        problem.counts[position] if problem.counts else 1,
    )
    if quantity == "error":
        return exact_share(record.error, record.weights)
    if quantity == "say":
        return convention.scale * record.say
    if quantity == "weight":
        return exact(record.new_weights)[position] / count
    raw_weights = convention.raw_weights(record.weights, record.wrong, record.say)
    return sum(raw_weights) if quantity == "sum" else raw_weights[position] / count


def _about_a_round(run: Run, claim: Claim) -> tuple[Number, Iterator[Any]]:
    problem, number, quantity = run.problem, claim.round, claim.quantity
    stop_reason = run.rounds[number - 1].stop_reason
    if stop_reason and quantity not in ("error", "say"):
        raise ValueError(f"round {number} has no new weights: {stop_reason}")
    names = [problem.name(row) for row in run.rows(number)]
    position = _position(names, claim.of, f"round {number}") if claim.of else 0

    def others() -> Iterator[Suspect]:
        ties = [(at, rival) for at in range(number, 0, -1) for rival in run.rivals(at)]
        for at, rival in ties[:MAX_RIVALS]:
            given = {**problem.given, at: fixed(rival)}
            other = play(replace(problem, given=given).having(rounds=number), literal=False)
            if len(other.rounds) == number and not other.stop_reason:
                choice = f"choosing {problem.rule(rival)} in round {at}"
                figure = figure_of(other, number, quantity, position)
                yield Suspect(f"{choice}, which was tied and is just as valid", figure)
        product = 1.0
        for at, record in enumerate(run.detailed[: number + 1], 1):
            if record.stop_reason:
                break
            product *= figure_of(run, at, "sum", 0)
            if abs(at - number) == 1:
                words = f"taking a right figure from another round, round {at}"
                yield Suspect(words, figure_of(run, at, quantity, position))
                if quantity == "sum" and at > 1:
                    words += ", with weights that were never normalized"
                    yield Suspect(words, product, "the product of the Zs up to there is")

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

    def figure(rounds: Sequence[Redone]) -> float:
        last = rounds[-1]
        raw, new = last.raw_weights[position], last.new_weights[position]
        return {"error": last.error, "say": last.say, "sum": last.total, "raw": raw, "weight": new}[
            quantity
        ]

    tiers = slip_tiers(histories, quantity, figure, others(), lambda at: names[at])
    return figure_of(run, number, quantity, position), tiers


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


def _position(names: Sequence[str], wanted: str, where: str) -> int:
    try:
        return find_column(names, wanted)
    except ValueError:
        raise refusal(
            option("check"), f" asks about row {wanted}, which is not in {where}"
        ) from None


def _about_a_score(run: Run, claim: Claim) -> tuple[Number, list[Any]]:
    problem, learner = run.problem, run.rounds[claim.round - 1].learner
    if not isinstance(learner, Stump):
        raise ValueError("a pool's classifiers have no leaves to score; check their error instead")
    criterion = problem.settings.criterion if claim.quantity == "score" else claim.quantity
    question = read_stump(claim.of, problem)[0] if claim.of else learner.question
    X, y, weights = run.training_set(claim.round)
    stump = make_stump(question, X, y, exact(weights))
    unweighted = make_stump(question, X, y, initial_weights(len(y))).score(CRITERIA[criterion])
    counted = Suspect("counting the rows instead of adding their weights", unweighted)
    return stump.score(CRITERIA[criterion]), [[counted, *score_suspects(stump, criterion)]]


def _about_the_vote(run: Run, claim: Claim) -> tuple[Number, list[Any]]:
    problem, voters, points = run.problem, run.voters[: claim.round or None], run.problem.points
    last, n = run.standing(len(voters)), len(problem.y)
    if claim.quantity == "train":
        right = exact_share(last.training_error, problem.start)
        suspects = [
            Suspect(
                f"giving the last {problem.learner_noun}'s error, not the vote's", voters[-1].error
            ),
            Suspect("giving the accuracy", 1 - right),
            Suspect("giving the number of mistakes, not their share", last.mistakes),
            *[
                Suspect(f"stopping at round {at}", run.standing(at).training_error)
                for at in range(1, len(voters))[-2:]
            ],
        ]
        return right, [suspects]
    if claim.quantity == "bound":
        if last.bound is None:
            raise ValueError("the bound needs two classes, and weights that are never reset")
        normalizers = run.normalizers[: len(voters)]
        return last.bound, [bound_suspects([each.error for each in voters], normalizers)]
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
        run.says[: len(voters)],
        signs_of(run.votes(point, len(voters)), problem.classes),
    )
    return weighted_vote(says, signs), [vote_suspects(says, signs)]


def check_stump(run: Run, number: int, text: str) -> Verdict:
    """Right if it splits the rows as ours does, or ties with it. Otherwise, what it is best at."""
    problem, chosen = run.problem, run.rounds[number - 1].learner
    ours = problem.rule(chosen)
    if not isinstance(chosen, Stump):
        if text.casefold() in [str(c).casefold() for c in (chosen, *run.rivals(number))]:
            return Verdict(True, f"{text} is right.", ours)
        return Verdict(False, f"{text} differs from ours, {ours}.", ours)
    question, votes = read_stump(text, problem)
    X, y, weights = run.training_set(number)
    weights = exact(weights)
    theirs = voting(make_stump(question, X, y, weights), *votes)
    impurity = CRITERIA[problem.settings.criterion]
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
    if number in problem.given:
        return Verdict(False, f"{text} differs from the given stump, {ours}.", ours)
    words = f"{text} differs from ours, {ours}. Its score is {value(score)}, against {value(best)}."
    if problem.fits_on_paper:
        words += _what_it_wins(run, number, question)
    return Verdict(False, words, ours)


def _column(stump: Stump) -> int | None:
    return stump.question.column if stump.question else None


def _what_it_wins(run: Run, number: int, question: Question | None) -> str:
    problem, (X, y, weights) = run.problem, run.training_set(number)
    own = problem.settings.criterion
    contests: list[tuple[str, Weights, str]] = [
        ("if the rows' weights are ignored", initial_weights(len(y)), own)
    ]
    contests += [(f"by {name} instead of {own}", weights, name) for name in CRITERIA if name != own]
    for words, under, criterion in contests:
        impurity = CRITERIA[criterion]
        best = best_stump(all_stumps(X, y, under), impurity)
        if make_stump(question, X, y, under).score(impurity) <= best.score(impurity) + TOLERANCE:
            return f" It would be a best stump {words}, which could be the slip."
    scores = [score for _, score in problem.candidates(X, y, weights)]
    if abs(make_stump(question, X, y, weights).score(CRITERIA[own]) - max(scores)) <= TOLERANCE:
        return " That is the highest score of all, and the lowest wins."
    return " The lowest score wins."
