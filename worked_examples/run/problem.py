"""A problem as a sheet sets it."""

import random
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field
from fractions import Fraction
from functools import cached_property
from typing import Any, ClassVar

from adaboost import Learner, Train, initial_weights
from adaboost_support import quick_stump_learner
from stump import CRITERIA, Label, Rows, Stump, Table, Weights, all_stumps, stump_learner

GivenLearner = Callable[[Rows, Sequence[Label], Weights], Learner]

MAX_ROUNDS = 100_000
DETAILED_ROUNDS = 20  # later rounds appear in the summary only
PAPER_ROWS, PAPER_COLUMNS = 50, 60  # a larger table is summarised
PICTURE_ROWS = 500


def signs_of(votes: Iterable[Label], classes: Iterable[Label]) -> list[int]:
    """Of two classes, the later is +1 and the first is -1."""
    _, plus = classes
    return [+1 if vote == plus else -1 for vote in votes]


@dataclass(frozen=True)
class Problem:
    row_noun: ClassVar[str] = "row"
    learner_noun: ClassVar[str] = "stump"

    X: Table
    y: Sequence[Label]
    rounds: int = 3
    criterion: str = "gini"
    sampling: str = "reweight"
    learning_rate: float = 1.0
    seed: int = 0
    say_convention: str = "half"  # with "full", the say is ln((1 - error) / error)
    weights: Sequence[Fraction] = ()
    draws: Sequence[float] = ()  # used before any random ones
    given: Mapping[int, GivenLearner] = field(default_factory=dict)  # by round, from 1
    row_names: Sequence[str] = ()
    label_names: Mapping[Label, str] = field(default_factory=dict)
    target: str = ""  # the name of the column that is predicted
    test: tuple[Rows, Sequence[Label]] | None = None
    stop_when_right: bool = False

    @cached_property
    def classes(self) -> list[Label]:
        return sorted(set(self.y))

    @cached_property
    def start(self) -> list[float]:
        if not self.weights:
            return initial_weights(len(self.y))
        total = sum(self.weights)
        return [float(weight / total) for weight in self.weights]

    @property
    def fits_on_paper(self) -> bool:
        return len(self.y) <= PAPER_ROWS and len(self.X[0]) <= PAPER_COLUMNS

    @property
    def resets(self) -> bool:
        return self.sampling == "resample-and-reset"

    @property
    def is_full(self) -> bool:
        return self.say_convention == "full"

    @property
    def say_scale(self) -> float:
        """What `amount_of_say` is multiplied by."""
        return self.learning_rate * (2 if self.is_full else 1)

    @property
    def tie_rule(self) -> str:
        if len(self.classes) > 2:
            return "A tied vote goes to the first of the tied labels."
        return f"A tied vote goes to {self.spell(self.classes[0])}."

    def name(self, row: int) -> str:
        return self.row_names[row] if self.row_names else str(row + 1)

    def spell(self, label: Label) -> str:
        """A label as it is printed: 1 gets its plus sign when the other class is -1."""
        if label in self.label_names:
            return self.label_names[label]
        return f"{label:+g}" if self.classes == [-1, 1] else str(label)

    def rule(self, learner: Any) -> str:
        if not isinstance(learner, Stump):
            return str(learner)
        yes, no = self.spell(learner.yes.vote), self.spell(learner.no.vote)
        return f"{learner.question} -> {yes}, else {no}" if learner.question else f"always {yes}"

    def weak_learner(self, X: Rows, y: Sequence[Label], literal: bool) -> Train:
        search = stump_learner if literal else quick_stump_learner
        return search(X, y, self.criterion)

    def candidates(self, X: Rows, y: Sequence[Label], weights: Weights) -> list[tuple[Any, float]]:
        """Every learner on offer with its score, in the tie rule's order. The lowest wins."""
        impurity = CRITERIA[self.criterion]
        return [(stump, stump.score(impurity)) for stump in all_stumps(X, y, weights)]

    def random_draws(self) -> Iterator[float]:
        """The given draws, then seeded ones. On paper they have four digits, just as printed."""
        yield from self.draws
        rng, is_printed = random.Random(self.seed), self.fits_on_paper
        while True:
            yield rng.randrange(10**4) / 10**4 if is_printed else rng.random()
