"""A whole run of AdaBoost, with every option, as it is worked on paper. It imports no product."""

import math
from collections.abc import Callable
from dataclasses import dataclass, field
from itertools import accumulate, compress
from typing import NamedTuple

from oracle import brute_force, leaf_cost, splits
from printed import votes_of

NOISE = 1e-9


def new_factors(say, convention):
    """What a wrong row's weight is multiplied by, and a right row's. `say` has the 1/2."""
    up, down = {"half": (1, -1), "full": (2, 0), "beta": (0, -2)}[convention]
    return math.exp(up * say), math.exp(down * say)


def say_of(error, n_classes=2, rate=1):
    if not NOISE < error < 1 - NOISE:
        return math.copysign(math.inf, 0.5 - error)
    say = (math.log((1 - error) / error) + math.log(n_classes - 1)) / 2
    return rate * say if abs(say) > NOISE else 0


def landing(weights, draw):
    return next(at for at, end in enumerate(accumulate(weights)) if draw < end)


def written(columns, question):
    column, sign, value = question
    if value == math.inf:
        return f"{columns[column]} is there"
    return f"{columns[column]} {sign} {value if sign == '==' else format(value, 'g')}"


class Voter(NamedTuple):
    name: str
    votes: Callable  # on a list of rows


@dataclass
class Step:
    """One round. `rows` are those that its weights belong to, by their place in the table."""

    rows: list
    weights: list
    trained_on: tuple  # rows, and their weights
    voter: Voter
    wrong: list
    error: float
    say: float  # in the convention that is asked for
    stop: str = ""
    raw: list = ()
    new: list = ()
    z: float = 0  # with the 1/2 in the say, as the bound needs it
    draws: list = ()
    picks: list = ()

    @property
    def sample(self):
        return [self.rows[at] for at in self.picks]

    @property
    def missed(self):
        return list(compress(self.rows, self.wrong))


@dataclass
class Paper:
    columns: list
    X: list
    y: list
    classes: list  # with two, the one that counts as -1 is first
    names: list = ()
    weights: list = ()
    criterion: str = "gini"
    rate: float = 1
    convention: str = "half"
    sampling: str = "reweight"
    draws: list = ()
    given: dict = field(default_factory=dict)  # a written stump, by round
    test: tuple = ()
    points: list = ()
    stops_when_right: bool = False

    def __post_init__(self):
        self.names = self.names or [str(row + 1) for row in range(len(self.y))]
        weights = self.weights or [1] * len(self.y)
        self.start = [float(weight / sum(weights)) for weight in weights]
        self.resets = self.sampling == "resample-and-reset"
        self.steps = []

    @property
    def scale(self):
        return 1 if self.convention == "half" else 2

    def stump(self, rule):
        return Voter(rule, lambda rows: votes_of(rule, self.columns, rows))

    def choose(self, number, rows, weights):
        if number in self.given:
            return self.stump(self.given[number])
        X, y = [self.X[row] for row in rows], [self.classes.index(self.y[row]) for row in rows]
        question, votes = brute_force(X, y, weights, self.criterion)
        if not question:
            return self.stump(f"always {self.classes[votes[0]]}")
        vote = dict(zip(dict(splits(X))[question], [self.classes[k] for k in votes]))
        return self.stump(f"{written(self.columns, question)} -> {vote[True]}, else {vote[False]}")

    def play(self, rounds):
        rows, weights, draws = list(range(len(self.y))), self.start, iter(self.draws)
        for number in range(1, rounds + 1):
            trained_on, is_sampled = (rows, weights), number > 1 and self.sampling != "reweight"
            if is_sampled:
                last = self.steps[-1]
                last.draws = [next(draws) for _ in rows]
                last.picks = [landing(weights, draw) for draw in last.draws]
                trained_on = last.sample, [1 / len(rows)] * len(rows)
                rows, weights = trained_on if self.resets else (rows, weights)
            step = self._step(rows, weights, trained_on, self.choose(number, *trained_on))
            self.steps.append(step)
            if not step.say and not step.stop and not is_sampled and number not in self.given:
                step.stop = "no better than chance"
            if step.stop or (self.stops_when_right and not self.outvoted(number)):
                break
            weights = step.new
        return self

    def _step(self, rows, weights, trained_on, voter):
        votes = voter.votes(self.X)
        wrong = [votes[row] != self.y[row] for row in rows]
        error = sum(compress(weights, wrong))
        say = say_of(error, len(self.classes), self.rate)
        step = Step(rows, weights, trained_on, voter, wrong, error, self.scale * say)
        if say == math.inf and votes != self.y:
            step.stop, step.say = "perfect on the sample", 0
        elif math.isinf(say):
            step.stop = f"an error of {round(error)}"
        else:
            up, down = new_factors(say, self.convention)
            step.raw = [weight * (up if bad else down) for weight, bad in zip(weights, wrong)]
            step.new = [raw / sum(step.raw) for raw in step.raw]
            step.z = error * math.exp(say) + (1 - error) * math.exp(-say)
        return step

    @property
    def voters(self):
        return [step for step in self.steps if step.say or not step.stop]

    def votes(self, cells, rounds=None):
        return [step.voter.votes([cells])[0] for step in self.voters[:rounds]]

    def tally(self, cells, rounds=None):
        ballot = list(zip(self.votes(cells, rounds), self.voters))
        return [sum(step.say for vote, step in ballot if vote == k) for k in self.classes]

    def total(self, cells, rounds=None):
        minus, plus = self.tally(cells, rounds)
        return 0 if math.isclose(plus, minus, abs_tol=NOISE) else plus - minus

    def leaders(self, cells, rounds=None):
        tally = self.tally(cells, rounds)
        return [k for k, points in zip(self.classes, tally) if points >= max(tally) - NOISE]

    def predict(self, cells, rounds=None):
        return self.leaders(cells, rounds)[0]

    def margin(self, row, rounds=None):
        says, tally = [step.say for step in self.voters[:rounds]], self.tally(self.X[row], rounds)
        lead = tally.pop(self.classes.index(self.y[row])) - max(tally)
        if math.isinf(says[-1]):
            return math.copysign(1, lead) if math.isinf(lead) else 0
        return lead / sum(map(abs, says)) if abs(lead) > NOISE else 0

    def outvoted(self, rounds=None):
        return [at for at, cells in enumerate(self.X) if self.predict(cells, rounds) != self.y[at]]

    def training_error(self, rounds=None):
        return sum(self.start[row] for row in self.outvoted(rounds))

    def error_on_test_rows(self, rounds=None):
        X, y = self.test
        return sum(self.predict(cells, rounds) != label for cells, label in zip(X, y)) / len(y)

    def bound(self, rounds=None):
        return math.prod(step.z for step in self.voters[:rounds])

    def by_row(self, step, weights):
        """A row's copies in a sample, added together."""
        return [sum(compress(weights, map(row.__eq__, step.rows))) for row in range(len(self.y))]

    def going_into(self, number):
        if number > len(self.steps):
            return self.by_row(self.steps[-1], self.steps[-1].new)
        return self.by_row(self.steps[number - 1], self.steps[number - 1].weights)

    def candidates(self, step):
        """Each question's yes leaf and no leaf, as the weight of each class that is there."""
        rows, weights = step.trained_on
        classes = [k for k in self.classes if k in [self.y[row] for row in rows]]
        found = {}
        for question, answers in splits([self.X[row] for row in rows]):
            leaves = {answer: dict.fromkeys(classes, 0) for answer in (True, False)}
            for answer, row, weight in zip(answers, rows, weights):
                leaves[answer][self.y[row]] += weight
            found[written(self.columns, question)] = [[*leaf.values()] for leaf in leaves.values()]
        return found


def impurity(leaf, criterion):
    return leaf_cost(leaf, criterion) / sum(leaf)


def score(leaves, criterion):
    return sum(leaf_cost(leaf, criterion) for leaf in leaves)


def gain(leaves):
    return impurity([*map(sum, zip(*leaves))], "entropy") - score(leaves, "entropy")
