"""A problem as a sheet sets it: a table, the settings, and whatever is dictated."""

import math
import random
from collections import Counter
from collections.abc import Callable, Iterable, Iterator, Mapping, Sequence
from dataclasses import dataclass, field, replace
from functools import cached_property, partial
from string import ascii_lowercase
from typing import Any, ClassVar

from adaboost import WeakLearner, initial_weights
from adaboost_support.quick_stump import quick_stump_learner
from stump import CRITERIA, Label, Question, Rows, Stump, Table, Weights, all_stumps, stump_learner
from worked_examples.kit.notation import Number, rows_named
from worked_examples.kit.settings import DEFAULTS, Settings
from worked_examples.kit.show.blocks import Axis, Maths, phrase

PAPER_ROWS, PAPER_COLUMNS = 50, 60  # a larger table is summarised


def signs_of(votes: Iterable[Label], classes: Iterable[Label]) -> list[int]:
    """Of two classes, the later is +1 and the first is -1."""
    _, plus = classes
    return [+1 if vote == plus else -1 for vote in votes]


def question_words(question: Question | None) -> str:
    if not question or question.value == math.inf:
        return str(question or "none")
    sign = f" {question.operator} "
    value = str(question)[len(question.name) + len(sign) :]
    return phrase(question.name, Maths(sign), value)


@dataclass(frozen=True)
class Problem:
    row_noun: ClassVar[str] = "row"
    learner_noun: ClassVar[str] = "stump"

    X: Table
    y: Sequence[Label]
    settings: Settings = DEFAULTS
    given: Mapping[int, WeakLearner] = field(default_factory=dict)  # by round, from 1
    samples: Mapping[int, Sequence[int]] = field(default_factory=dict)  # the rows for a round
    points: Rows = ()  # new ones, to classify
    row_names: Sequence[str] = ()
    row_numbers: Sequence[str] = ()  # each row's place in its file
    label_names: Mapping[Label, str] = field(default_factory=dict)
    target: str = ""  # the name of the column that is predicted
    test: tuple[Rows, Sequence[Label]] | None = None
    n_held_out: int = 0  # of the table's own rows, which count towards its size
    stop_when_right: bool = False
    axes: Sequence[Axis] = ()  # for its pictures, if they are not to fit the rows
    counts: Sequence[Number] = ()  # if given, how many like rows each of these stands for
    read_value: Callable[[int, str], Any] | None = None  # a typed cell, as its file would have it

    def having(self, **settings: Any) -> "Problem":
        return replace(self, settings=replace(self.settings, **settings))

    @cached_property
    def classes(self) -> list[Label]:
        return sorted(set(self.y))

    @property
    def n_classes(self) -> int:
        return len(self.classes)

    @cached_property
    def start(self) -> list[float]:
        weights = self.settings.weights
        if not weights:
            return initial_weights(len(self.y))
        total = sum(weights)
        return [float(weight / total) for weight in weights]

    @property
    def rounds(self) -> int:
        usual = 3 if self.lists_its_rows else 50
        return self.settings.rounds or max([*self.given, *self.samples], default=usual)

    def lengthened(self, rounds: int) -> "Problem":
        """The same problem, played on for at least so many rounds."""
        if rounds <= self.rounds and not self.stop_when_right:
            return self
        return replace(self.having(rounds=rounds), stop_when_right=False)

    @property
    def fits_on_paper(self) -> bool:
        return len(self.y) + self.n_held_out <= PAPER_ROWS and len(self.X[0]) <= PAPER_COLUMNS

    @property
    def lists_its_rows(self) -> bool:
        return len(self.y) + self.n_held_out <= PAPER_ROWS

    @property
    def meaning_of_signs(self) -> str:
        """A sentence, with a space before it, unless the labels are +1 and -1 themselves."""
        names = list(self.class_names.values())
        is_needed = len(names) == 2 and names != ["-1", "+1"]
        return f" In the sum, {names[1]} is +1 and {names[0]} is -1." if is_needed else ""

    @property
    def resamples(self) -> bool:
        return self.settings.sampling != "reweight"

    @property
    def resets(self) -> bool:
        return self.settings.sampling == "resample-and-reset"

    @property
    def tie_rule(self) -> str:
        if self.n_classes > 2:
            return "A tied vote goes to the first of the tied labels."
        return f"A tied vote goes to {self.spell(self.classes[0])}."

    @property
    def class_names(self) -> dict[Label, str]:
        return {label: self.spell(label) for label in self.classes}

    def name(self, row: int) -> str:
        return self.row_names[row] if self.row_names else str(row + 1)

    def find_row(self, text: str) -> int | None:
        """By its name or, failing that, by its number in the file."""
        names = [self.name(row) for row in range(len(self.y))]
        for own, wanted in (
            (names, text),
            (map(str.casefold, names), text.casefold()),
            (self.row_numbers, text),
        ):
            for row, name in enumerate(own):
                if name == wanted:
                    return row
        return None

    def names_of(self, rows: Sequence[int]) -> list[str]:
        """In a sample, the copies of a row are told apart: 4a, 4b."""
        copies, seen, names = Counter(rows), Counter[int](), []
        for row in rows:
            letter = ascii_lowercase[seen[row] % 26] * (seen[row] // 26 + 1)
            names.append(self.name(row) + (letter if copies[row] > 1 else ""))
            seen[row] += 1
        return names

    def named(self, rows: Iterable[int]) -> str:
        return rows_named([self.name(row) for row in rows], self.row_noun)

    def spell(self, label: Label) -> str:
        """A label as it is printed: 1 gets its plus sign when the other class is -1."""
        if label in self.label_names:
            return self.label_names[label]
        return f"{label:+g}" if self.classes == [-1, 1] else str(label)

    def rule(self, learner: Any) -> str:
        if not isinstance(learner, Stump):
            return str(learner)
        yes, no = self.spell(learner.yes.vote), self.spell(learner.no.vote)
        if not learner.question or learner.yes.vote == learner.no.vote:
            return f"always {yes}"
        return phrase(question_words(learner.question), Maths(" -> "), f"{yes}, else {no}")

    def given_stump(self, number: int, weights: Weights) -> Stump | None:
        learner = self.given[number](self.X, self.y)(weights) if number in self.given else None
        return learner if isinstance(learner, Stump) else None

    def voter(self, number: int, learner: Any) -> str:
        """What a round's learner is called in H(x)."""
        return Maths(f"h_{number}")

    def weak_learner(self, literal: bool) -> WeakLearner:
        search = stump_learner if literal else quick_stump_learner
        return partial(search, criterion=self.settings.criterion)

    def candidates(self, X: Rows, y: Sequence[Label], weights: Weights) -> list[tuple[Any, float]]:
        """Every learner on offer with its score, in the tie rule's order. The lowest wins."""
        impurity = CRITERIA[self.settings.criterion]
        return [(stump, stump.score(impurity)) for stump in all_stumps(X, y, weights)]

    def random_draws(self) -> Iterator[float]:
        """The given draws, then seeded ones. On paper they have four digits, just as printed."""
        yield from self.settings.draws
        rng, is_printed = random.Random(self.settings.seed), self.fits_on_paper
        while True:
            yield rng.randrange(10_000) / 10_000 if is_printed else rng.random()
