"""Every setting of a run, declared once for the command line and the notebook.

Each reader takes a value as it is typed or as Python gives it, and raises ValueError if it is bad.
"""

import math
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field, fields, replace
from fractions import Fraction
from typing import Any

from adaboost_support.checks import HIGHEST_RATE, LOWEST_RATE, SAMPLINGS
from adaboost_support.models import seed_from
from adaboost_support.rows import as_list, plain
from stump import CRITERIA
from worked_examples.kit.check.claims import Claim, read_claim
from worked_examples.kit.check.conventions import CONVENTIONS, Convention
from worked_examples.kit.show.blocks import option, phrase
from worked_examples.kit.typed import as_fraction, list_items, read_number

Reader = Callable[[Any], Any]
MAX_ROUNDS = 100_000


def as_number(given: Any) -> Fraction:
    given = plain(given)
    if (
        isinstance(given, bool)
        or not isinstance(given, (str, int, float))
        or given in (math.inf, -math.inf)
    ):
        raise ValueError(f"{given!r} is not a number")
    return read_number(given) if isinstance(given, str) else as_fraction(given)


def between(low: float, high: float, kind: Reader = int) -> Reader:
    def read(given: Any) -> Any:
        number = as_number(given)
        if not low <= float(number) <= high or (kind is int and number.denominator > 1):
            whole = "a whole number " if kind is int else ""
            raise ValueError(f"must be {whole}from {low:,} to {high:,}, not {given}")
        return kind(number)

    return read


def one_of(choices: Iterable[str]) -> Reader:
    def read(given: Any) -> str:
        if str(given).lower() not in choices:
            raise ValueError(f"must be one of {', '.join(choices)}, not {given!r}")
        return str(given).lower()

    return read


def as_numbers(given: Any) -> list[Fraction]:
    """
    >>> as_numbers("1/4, 0.75") == as_numbers("0,25; 3/4") == as_numbers([0.25, 0.75])
    True
    """
    items = list_items(given) if isinstance(given, str) else as_list(given, "a list of numbers")
    return [as_number(item) for item in items]


def as_weights(given: Any) -> list[Fraction]:
    weights = as_numbers(given)
    if not any(weights) or min(weights) < 0:
        raise ValueError("cannot be negative, or all 0")
    return weights


def _draws(given: Any) -> list[float]:
    return [between(0, 1, float)(draw) for draw in as_numbers(given)]


def _texts(given: Any) -> list[str]:
    return [given] if isinstance(given, str) else list(given)


def _setting(default: Any, read: Reader, metavar: str, words: str, repeats: bool = False) -> Any:
    """With no metavar, the option is a flag."""
    about = {"read": read, "metavar": metavar, "help": words, "repeats": repeats}
    return field(default=default, metadata=about)


@dataclass(frozen=True)
class Settings:
    rounds: int | None = _setting(None, between(1, MAX_ROUNDS), "N", "how many rounds at most")
    criterion: str = _setting("gini", one_of(CRITERIA), "NAME", "gini, entropy or error")
    sampling: str = _setting(
        "reweight",
        one_of(SAMPLINGS),
        "MODE",
        "how the weights reach the next stump: reweight, resample, or resample-and-reset, which"
        " follows article 3 to the letter and loses rows in every round",
    )
    learning_rate: float = _setting(
        1.0, between(LOWEST_RATE, HIGHEST_RATE, float), "R", "scales every say"
    )
    say_convention: str = _setting(
        "half",
        one_of(CONVENTIONS),
        "NAME",
        "half; full has no 1/2 in the say, and only raises the wrong rows; beta only lowers the"
        " right rows",
    )
    seed: int = _setting(
        0, lambda given: between(-(10**30), 10**30)(seed_from(given)), "N", "for the random numbers"
    )
    full: bool = _setting(
        False, bool, "", "show every step of every round, with the bound and the margins"
    )
    brief: bool = _setting(False, bool, "", "print only the answer sheet")
    check: Sequence[Claim] = _setting(
        (),
        lambda given: [read_claim(text) for text in _texts(given)],
        "CLAIM",
        "ask why your number differs, as in say=0.35, epsilon_2=3/14 or D2:4=1/6; can be"
        " repeated. docs/exams.md lists all the claims",
        repeats=True,
    )
    weights: Sequence[Fraction] = _setting((), as_weights, "LIST", "starting weights: 1/4,1/4,1/2")
    positive: str | None = _setting(None, str, "LABEL", "which of two classes counts as +1")
    stump: Sequence[str] = _setting(
        (), _texts, "RULE", 'use "x <= 2.5 -> +1" or "2:always +1"; can be repeated', repeats=True
    )
    draws: Sequence[float] = _setting((), _draws, "LIST", "the random numbers: 0.72,0.42,...")
    sample: Sequence[str] = _setting(
        (), _texts, "ROWS", "or the rows that were drawn: 4,4,6,...; once a sample", repeats=True
    )
    point: Sequence[str] = _setting(
        (), _texts, "LIST", "a new point to classify: 5,8 or X1=5,X2=8", repeats=True
    )
    holdout: float | None = _setting(
        None, between(0, 0.9, float), "SHARE", "the share to test on (default 0.25 above 50 rows)"
    )
    regression: bool = _setting(False, bool, "", "predict a number, with AdaBoost.R2")
    classes: bool = _setting(False, bool, "", "the label's many numbers are classes")
    loss: str = _setting("linear", str.lower, "NAME", "linear, square or exponential")
    depth: int | None = _setting(
        None, between(1, 100), "N", "of a regression's trees (default 1, or 3 above 50 rows)"
    )
    offered: Sequence[str] = ()  # the settings that the user can change here, so may be advised of

    @property
    def convention(self) -> Convention:
        return CONVENTIONS[self.say_convention]

    def updated(self, given: Mapping[str, Any]) -> "Settings":
        """With a user's values read and checked. None leaves a setting as it is."""
        changes = {}
        for name, value in given.items():
            try:
                if value is not None:
                    changes[name] = ABOUT[name]["read"](value)
            except ValueError as problem:
                raise refusal(option(name), f": {problem}") from None
        return replace(self, **changes)

    def advice(self, name: str, value: str, otherwise: str) -> str:
        """The words "with --name value", but only where that option can be given."""
        return phrase("with ", option(name, value)) if name in self.offered else otherwise

    def differing(self, other: "Settings", names: Iterable[str]) -> list[str]:
        return [name for name in names if (getattr(self, name) or 0) != (getattr(other, name) or 0)]


ABOUT = {setting.name: setting.metadata for setting in fields(Settings) if setting.metadata}
DEFAULTS = Settings()
ALGORITHM = "criterion", "sampling", "learning_rate", "say_convention", "stump"


def refusal(*pieces: str) -> ValueError:
    """An error whose message names options, for each front end to spell in its own way."""
    return ValueError(phrase(*pieces))


def check_weight_count(settings: Settings, n_rows: int) -> None:
    if len(settings.weights) not in (0, n_rows):
        raise refusal(option("weights"), f" has {len(settings.weights)} numbers for {n_rows} rows")
