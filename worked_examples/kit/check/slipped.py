"""The figure that a claim is about, as each slip would give it."""

import math
import re
from collections.abc import Iterable, Iterator, Sequence
from contextlib import suppress
from operator import ne

from adaboost import initial_weights, normalize
from stump import CRITERIA, Weights
from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.figures import (
    claimed_point,
    claimed_row,
    claimed_stump,
    claimed_wrong,
    criterion_of,
    figure,
)
from worked_examples.kit.check.slips import COUNTING, History, Redone
from worked_examples.kit.check.suspects import (
    Suspect,
    bound_suspects,
    score_suspects,
    slip_tiers,
    vote_suspects,
)
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run
from worked_examples.kit.typed import Answer


def slips_for(run: Run, claim: Claim, answer: Answer) -> Iterator[Iterable[Suspect]]:
    """Groups of suspects, likeliest first."""
    problem, number, quantity = run.problem, claim.rounds_needed, claim.quantity
    if quantity in ("score", "gini", "entropy") and not re.match("(yes|no)(:|$)", claim.of):
        criterion = criterion_of(run, claim)
        unweighted = claimed_stump(run, claim, initial_weights(len(problem.y)))
        words = "counting the rows instead of adding their weights"
        counted = Suspect(words, unweighted.score(CRITERIA[criterion]))
        yield [counted, *score_suspects(claimed_stump(run, claim), criterion)]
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
    elif quantity == "D" and problem.resets:
        return  # a reset wipes out any slip in the weights
    elif quantity == "error" and claim.of:
        wrong = claimed_wrong(run, claim)
        yield [Suspect(COUNTING.words, sum(wrong) / len(wrong))]
    elif number and quantity in ("error", "say", "sum", "raw", "weight", "D"):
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
