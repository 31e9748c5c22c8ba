"""A problem played through the core's `one_round`, and what can be read off its rounds."""

import math
from collections.abc import Iterable, Sequence
from functools import cache
from itertools import islice, product
from operator import ne
from typing import Any, NamedTuple

from adaboost import (
    AT_CHANCE,
    PERFECT,
    Learner,
    Round,
    cumulative_ranges,
    initial_weights,
    one_round,
    pick_rows,
    round_on_sample,
    say_per_class,
    total_error,
    weighted_vote,
)
from adaboost_support.models import accuracy
from adaboost_support.quick_vote import running_vote
from adaboost_support.resampling import quick_picks
from stump import TOLERANCE, Label, Leaf, Question, Rows, Stump, Weights, take, tied_for_heaviest
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.check.conventions import Convention
from worked_examples.kit.given import voting
from worked_examples.kit.notation import Number, exact
from worked_examples.kit.problem import Problem, signs_of
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import option
from worked_examples.kit.show.charts import MAX_DOTS
from worked_examples.kit.show.output import progress

ALL_RIGHT = "the vote gets every point right"


def tied_for_lowest(scores: Sequence[float]) -> list[int]:
    bar = min(scores) + TOLERANCE
    return [position for position, score in enumerate(scores) if score <= bar]


def leaves(stump: Stump) -> tuple[list[Number], list[Number]]:
    return list(stump.yes.tally.values()), list(stump.no.tally.values())


def tied_labels(leaf: Leaf) -> list[Label]:
    """The heaviest classes of a leaf that holds any weight."""
    return tied_for_heaviest(leaf.tally) if any(leaf.tally.values()) else [leaf.vote]


def with_tied_votes(learner: Any) -> list[Any]:
    """The learner with each way to settle a tie in a leaf."""
    if not isinstance(learner, Stump):
        return [learner]
    pairs = product(tied_labels(learner.yes), tied_labels(learner.no))
    return [voting(learner, *votes) for votes in pairs]


class Standing(NamedTuple):
    """How the vote does after some round."""

    mistakes: int
    training_error: float
    test_error: float | None
    bound: float | None  # the product of the Zs, where that bounds the training error


class Run:
    """Rounds are numbered from 1. Late ones keep no weights, to bound memory: see `detailed`."""

    def __init__(self, problem: Problem) -> None:
        self.problem = problem
        self.rounds: list[Round] = []
        self.samples: dict[int, tuple[Sequence[float], Sequence[int]]] = {}  # draws, and picks
        self.stop_reason = ""
        self.ballot: list[Round] | None = None  # the voters, if a lesson's loop has named them
        self.is_altered = False  # whether that loop has departed from AdaBoost's formulas
        self._standings: list[Standing] = []
        self._on_training = running_vote(problem.X, problem.classes)
        self._on_test = running_vote(problem.test[0] if problem.test else [], problem.classes)
        checked = max([claim.round for claim in problem.settings.check], default=0)
        self.n_detailed = DETAILED_ROUNDS if len(problem.y) <= MAX_DOTS else checked + 1

    def add(self, record: Round) -> None:
        if len(self.rounds) > self.n_detailed:
            last = self.rounds[-1]
            sample = list(set(last.sample)) if self.problem.resets else ()
            slim = last._replace(weights=(), wrong=(), new_weights=(), sample=sample)
            self.rounds[-1] = slim._replace(raw_weights=[last.normalizer])  # so that Z stays known
        self.rounds.append(record)
        self.stop_reason = record.stop_reason

    @property
    def detailed(self) -> list[Round]:
        return self.rounds[: self.n_detailed]

    @property
    def voters(self) -> list[Round]:
        """All the rounds, unless the last stopped the run and got no say."""
        if self.ballot is not None:
            return self.ballot
        last = self.rounds[-1]
        return self.rounds[:-1] if last.stop_reason and not last.say else self.rounds

    @property
    def learners(self) -> list[Learner]:
        return [record.learner for record in self.voters]

    @property
    def says(self) -> list[float]:
        """In the problem's convention."""
        return [self.problem.settings.convention.scale * record.say for record in self.voters]

    @property
    def normalizers(self) -> list[float]:
        return [0.0 if record.stop_reason else record.normalizer for record in self.voters]

    def rows(self, number: int) -> Sequence[int]:
        """The original rows that a round's weights belong to."""
        sample = self.rounds[number - 1].sample
        return sample if sample and self.problem.resets else range(len(self.problem.y))

    def training_set(self, number: int) -> tuple[Rows, Sequence[Label], Weights]:
        """What a round's learner was shown."""
        problem, record = self.problem, self.rounds[number - 1]
        if not record.sample:
            return problem.X, problem.y, record.weights
        labels = [problem.y[row] for row in record.sample]
        return take(problem.X, record.sample), labels, initial_weights(len(labels))

    def rivals(self, number: int) -> list[Any]:
        """The learners that tied with a round's own, by their score or in a leaf's vote."""
        if number in self.problem.given or not self.problem.fits_on_paper:
            return []
        learners, scores = zip(*self.problem.candidates(*self.training_set(number)))
        tied = [each for at in tied_for_lowest(scores) for each in with_tied_votes(learners[at])]
        return [each for each in tied if str(each) != str(self.rounds[number - 1].learner)]

    def standing(self, number: int) -> Standing:
        while len(self._standings) < number:
            record = (self.ballot or self.rounds)[len(self._standings)]
            self._standings.append(self._next_standing(record))
        return self._standings[number - 1]

    @property
    def standings(self) -> list[Standing]:
        return [self.standing(number) for number in range(1, len(self.voters) + 1)]

    def _next_standing(self, record: Round) -> Standing:
        problem, voter = self.problem, ([record.learner], [record.say])
        wrong = list(map(ne, self._on_training.add(*voter).winners(), problem.y))
        test_error = bound = None
        if problem.test:
            test_error = 1 - accuracy(self._on_test.add(*voter).winners(), problem.test[1])
        has_bound = problem.n_classes == 2 and not problem.resets and not self.is_altered
        if has_bound and record.stop_reason in ("", PERFECT):
            before = self._standings[-1].bound if self._standings else 1
            bound = 0.0 if record.stop_reason else (before or 0) * record.normalizer
        return Standing(sum(wrong), total_error(problem.start, wrong), test_error, bound)

    def by_original_row(self, number: int, weights: Sequence[Number]) -> list[Number]:
        """A row that was drawn twice weighs what both copies weigh."""
        totals = [0] * len(self.problem.y)
        for row, weight in zip(self.rows(number), weights):
            totals[row] += weight
        return totals

    def going_into(self, number: int) -> list[Number]:
        """The papers' D: each row's weight before a round, or after the last."""
        if number <= len(self.rounds):
            return self.by_original_row(number, exact(self.rounds[number - 1].weights))
        return self.by_original_row(number - 1, exact(self.rounds[-1].new_weights))

    def normalizer(self, number: int, convention: Convention) -> float:
        """A round's Z. The wrong rows weighed the error, and the right rows the rest."""
        error, say = self.rounds[number - 1].error, self.rounds[number - 1].say
        return sum(convention.raw_weights([error, 1 - error], [True, False], say))

    def votes(self, row: Sequence[Any], rounds: int | None = None) -> list[Label]:
        return [learner([row])[0] for learner in self.learners[:rounds]]

    def weighted_sum(self, row: Sequence[Any], rounds: int | None = None) -> float:
        signs = signs_of(self.votes(row, rounds), self.problem.classes)
        return weighted_vote(self.says[:rounds], signs)

    def margin(self, row: int, rounds: int | None = None) -> float:
        """(The say for the row's label - the most for another) / all the say: from -1 to 1."""
        says, votes = self.says[:rounds], self.votes(self.problem.X[row], rounds)
        if math.isinf(says[-1]):
            says, votes = [math.copysign(1, says[-1])], votes[-1:]
        points = say_per_class(says, votes, self.problem.classes)
        advantage = points.pop(self.problem.y[row]) - max(points.values())
        return advantage / sum(map(abs, says)) if abs(advantage) > TOLERANCE else 0.0


def _places(sample: Sequence[int], rows: Sequence[int], problem: Problem) -> list[int]:
    lost = sorted(set(sample) - set(rows))
    if lost:
        raise refusal(option("sample"), f" has {problem.named(lost)}, which an earlier one lost")
    return [rows.index(row) for row in sample]


def play(problem: Problem, literal: bool = True) -> Run:
    """The rounds that are worked on paper go through the literal search, if `literal` is on."""
    run, X, y, rate = Run(problem), problem.X, problem.y, problem.settings.learning_rate
    search = cache(lambda is_literal: problem.weak_learner(is_literal)(X, y))
    draws = problem.random_draws()

    def pick(weights: Weights) -> list[int]:
        number = len(run.rounds) + 1
        if number in problem.samples:
            drawn, picks = [], _places(problem.samples[number], run.rows(number - 1), problem)
        elif problem.fits_on_paper:
            drawn = list(islice(draws, len(weights)))
            picks = pick_rows(cumulative_ranges(weights), drawn)
        else:
            return quick_picks(weights, islice(draws, len(weights)))
        if number <= DETAILED_ROUNDS + 1:
            run.samples[number] = drawn, picks
        return picks

    for number in progress(range(1, problem.rounds + 1), problem.rounds, "round"):
        given = problem.given.get(number)
        is_literal = literal and problem.fits_on_paper and number <= DETAILED_ROUNDS
        weights = run.rounds[-1].new_weights if run.rounds else problem.start
        if number > 1 and problem.resamples:
            weak_learner, rows = given or problem.weak_learner(is_literal), run.rows(number - 1)
            sample = [rows[at] for at in pick(weights)]
            record = round_on_sample(weak_learner, X, y, weights, sample, problem.resets, rate)
        else:
            train = given(X, y) if given else search(is_literal)
            record = one_round(train(weights), X, y, weights, rate, problem.n_classes)
        if given and record.stop_reason == AT_CHANCE:
            record = record._replace(stop_reason="")  # the next round may have another learner
        run.add(record)
        if problem.stop_when_right and not run.stop_reason and not run.standing(number).mistakes:
            run.stop_reason = ALL_RIGHT
        if run.stop_reason:
            break
    return run


def questions_of(learners: Iterable[Any]) -> list[Question]:
    """All that some stumps or trees ask."""
    nodes: list[Any] = []
    for learner in learners:
        nodes += learner.splits.values() if hasattr(learner, "splits") else [learner]
    return [node.question for node in nodes if node.question]
