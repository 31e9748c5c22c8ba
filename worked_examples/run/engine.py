"""Running a problem through the core's loop."""

from collections import deque
from collections.abc import Callable, Iterable, Iterator, Sequence
from functools import cache, partial
from operator import ne

import adaboost
from adaboost import AT_CHANCE, PERFECT, Learner, Round, Train
from adaboost_support.models import accuracy
from adaboost_support.quick_vote import running_vote
from adaboost_support.resampling import next_round, quick_picks
from stump import Label, Rows, Weights
from worked_examples.run.exact import ExactWeights
from worked_examples.run.problem import DETAILED_ROUNDS, PICTURE_ROWS, Problem
from worked_examples.run.records import Outcome, Run, Stage

ALL_RIGHT = "the vote gets every point right"


class Player:
    """Feeds the core's loop with what the sheet dictates for each round: stumps and draws."""

    def __init__(self, problem: Problem, literal_rounds: int) -> None:
        self.problem, self.literal_rounds = problem, literal_rounds
        self.number = 1  # of the round being played
        self.all_draws = problem.random_draws()
        self.last_draws: deque[float] = deque(maxlen=len(problem.y))

    def draw(self) -> float:
        self.last_draws.append(next(self.all_draws))
        return self.last_draws[-1]

    def weak_learner(self, X: Rows, y: Sequence[Label]) -> Train:
        search = cache(partial(self.problem.weak_learner, X, y))

        def train(weights: Weights) -> Learner:
            if self.number in self.problem.given:
                return self.problem.given[self.number](X, y, weights)
            return search(self.number <= self.literal_rounds)(weights)

        return train

    def rounds(self) -> Iterator[Round]:
        problem = self.problem
        X, y, rate = problem.X, problem.y, problem.learning_rate
        if problem.sampling != "reweight":
            [record] = adaboost.boost(X, y, 1, self.weak_learner, problem.start, rate)
            yield record
            while self.number < problem.rounds and not record.stop_reason:
                self.number += 1
                record = next_round(
                    record,
                    self.weak_learner,
                    X,
                    y,
                    lambda w: quick_picks(w, [self.draw() for _ in w]),
                    problem.resets,
                    rate,
                )
                yield record
            return
        # The loop ends at a learner that is at chance. If the sheet dictated it, start it again.
        weights: Weights = problem.start
        goes_on, train = True, self.weak_learner(X, y)
        while goes_on and self.number <= problem.rounds:
            record = adaboost.one_round(train, X, y, weights, rate, len(problem.classes))
            if record.stop_reason == AT_CHANCE and self.number in problem.given:
                record.stop_reason = ""
            goes_on = not record.stop_reason
            yield record
            self.number += 1
            weights = record.new_weights


class Standings:
    """How the vote does, as each round's learner joins it."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.on_training = running_vote(problem.X, problem.classes)
        self.on_test = running_vote(problem.test[0] if problem.test else [], problem.classes)
        self.bound = 1.0 if len(problem.classes) == 2 and not problem.resets else None

    def add(self, stage: Stage) -> Outcome:
        problem, record = self.problem, stage.record
        normalizer: float | None = record.normalizer
        if record.stop_reason:
            normalizer = 0.0 if record.stop_reason == PERFECT else None
        self.bound = None if self.bound is None or normalizer is None else self.bound * normalizer
        predictions = self.on_training.add([record.learner], [record.say]).winners()
        wrong = list(map(ne, predictions, problem.y))
        test_error = None
        if problem.test:
            predictions = self.on_test.add([record.learner], [record.say]).winners()
            test_error = 1 - accuracy(predictions, problem.test[1])
        return Outcome(
            number=stage.number,
            learner=record.learner,
            error=stage.error,
            say=stage.say,
            normalizer=normalizer,
            bound=self.bound,
            mistakes=sum(wrong),
            training_error=adaboost.total_error(problem.start, wrong),
            test_error=test_error,
            distinct_rows=len(set(record.sample)) or len(wrong),
        )


def run_problem(
    problem: Problem,
    keep: int | None = None,
    watch: Callable[[Iterator[Round]], Iterable[Round]] = iter,
    literal: bool = True,
) -> Run:
    """Keep the first `keep` rounds in full. `watch` can show progress.

    The rounds that are worked on paper go through the literal search, unless `literal` is off.
    """
    n = len(problem.y)
    if keep is None:
        keep = DETAILED_ROUNDS if n <= PICTURE_ROWS else 0
    player = Player(problem, DETAILED_ROUNDS if literal and problem.fits_on_paper else 0)
    exact, standings = ExactWeights(problem.weights or [1] * n), Standings(problem)
    stages, outcomes, stop_reason = [], [], ""
    for number, record in enumerate(watch(player.rounds()), 1):
        rows: Sequence[int] = range(n)
        if problem.resets and record.sample:
            rows, exact = record.sample, ExactWeights([1] * n)
        is_kept = number <= keep
        weights = exact.confirm(record.weights) if is_kept else record.weights
        error = exact.error(record.wrong, record.error)
        exact.update(record, problem.learning_rate, len(problem.classes))
        say, raw_weights = record.say, record.raw_weights
        if problem.is_full:
            say *= 2
            raw_weights = full_raw_weights(record) if is_kept else ()
        stage = Stage(
            number=number,
            record=record,
            rows=rows,
            draws=list(player.last_draws),
            weights=weights,
            error=error,
            say=say,
            raw_weights=raw_weights,
            new_weights=exact.confirm(record.new_weights) if is_kept else record.new_weights,
        )
        if is_kept:
            stages.append(stage)
        stop_reason = record.stop_reason
        if record.say or not stop_reason:
            outcomes.append(standings.add(stage))
            if problem.stop_when_right and not outcomes[-1].mistakes:
                stop_reason = stop_reason or ALL_RIGHT
                break
    return Run(problem, stages, outcomes, record.new_weights, stop_reason)


def full_raw_weights(record: Round) -> Weights:
    """Under the full convention only the wrong rows change, by e^(the doubled say)."""
    if record.stop_reason:
        return record.weights
    return [
        adaboost.increased_weight(weight, 2 * record.say) if is_wrong else weight
        for weight, is_wrong in zip(record.weights, record.wrong)
    ]
