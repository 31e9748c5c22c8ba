"""What every command shares: options, and errors without tracebacks."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Sequence
from functools import partial
from typing import Any, NoReturn

from adaboost_support.checks import HIGHEST_RATE, LOWEST_RATE, SAMPLINGS
from stump import CRITERIA
from worked_examples.display.blocks import Block, printable
from worked_examples.display.output import show
from worked_examples.exam.claims import read_claim
from worked_examples.run.problem import MAX_ROUNDS
from worked_examples.run.typed import read_number
from worked_examples.tables.doubts import OpenQuestions

Options = argparse.Namespace


def explained(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """An option's reader, whose own message is shown when it refuses a value."""

    def reader(text: str) -> Any:
        try:
            return read(text)
        except ValueError as problem:
            raise argparse.ArgumentTypeError(problem) from None

    return reader


def read_between(low: float, high: float, kind: Callable[[Any], Any], text: str) -> Any:
    if kind is int and not text.strip().isdecimal():
        raise ValueError(f"{text!r} is not a whole number from {low:,} to {high:,}")
    number = kind(read_number(text))
    if not low <= number <= high:
        raise ValueError(f"{text} is not from {low:,} to {high:,}")
    return number


def between(low: float, high: float, kind: Callable[[Any], Any] = int) -> Callable[[str], Any]:
    return explained(partial(read_between, low, high, kind))


class Command(argparse.ArgumentParser):
    def __init__(self, name: str, description: str | None) -> None:
        super().__init__(f"python -m worked_examples.{name}".rstrip("."), description=description)
        # Otherwise argparse takes the value in "--point -1,2" or "--votes -,+" for an option.
        self._negative_number_matcher = re.compile(r"-[.,\d]")
        self.add_argument("--html", metavar="FILE", help="write an illustrated page instead")
        self.add_argument("--step", action="store_true", help="wait for Enter between stages")

    def error(self, message: str, details: Sequence[str] = ()) -> NoReturn:
        lines = [f"{self.prog}: error: {message}", *details]
        self.exit(2, "".join(f"{printable(line)}\n" for line in lines))

    def add_check(self) -> None:
        words = (
            "ask why your number differs, as in say=0.35, 2:error=3/14 or weight:4=1/6 (the new"
            " weight of row 4); can be repeated. docs/exams.md lists all the claims"
        )
        kind = explained(read_claim)
        self.add_argument(
            "--check", type=kind, action="append", default=[], metavar="CLAIM", help=words
        )

    def add_walkthrough(self) -> None:
        words = "show every step of every round, with all the candidates, the bound and the margins"
        self.add_argument("--full", action="store_true", help=words)
        self.add_check()

    def add_seed(self, default: int | None = 0) -> None:
        self.add_argument("--seed", type=int, default=default, help="for the random numbers")

    def add_rounds(self, default: int | None, words: str = "default %(default)s") -> None:
        kind, meaning = between(1, MAX_ROUNDS), f"how many rounds at most ({words})"
        self.add_argument("--rounds", type=kind, default=default, metavar="N", help=meaning)

    def add_experiment(self, rounds: int, rows: int) -> None:
        self.add_rounds(rounds)
        words = "how many training rows to generate (default %(default)s)"
        self.add_argument("--rows", type=between(30, 5000), default=rows, metavar="N", help=words)
        self.add_seed()

    def add_say(self) -> None:
        add, rate = self.add_argument, between(LOWEST_RATE, HIGHEST_RATE, float)
        add("--learning-rate", type=rate, default=1.0, metavar="R", help="scales every say")
        words = "full takes the say as ln((1-e)/e), with no 1/2, and raises only the wrong rows"
        add("--say-convention", choices=("half", "full"), default="half", help=words)

    def add_boosting(self) -> None:
        """The options that `boosting_settings` reads."""
        add = self.add_argument
        add("--criterion", type=str.lower, choices=CRITERIA, default="gini", help="default gini")
        words = (
            "how the weights reach the next stump (default reweight); resample-and-reset follows"
            " articles 2 to 4 to the letter, and loses rows in every round"
        )
        add("--sampling", type=str.lower, choices=SAMPLINGS, default="reweight", help=words)
        self.add_say()
        self.add_seed()
        self.add_walkthrough()

    def run(
        self, build: Callable[[Options], Iterable[Block]], argv: Sequence[str] | None = None
    ) -> None:
        """Build all the blocks first, so that bad input leaves no half-written output."""
        self.guard(lambda options: present(build(options), options), argv)

    def guard(self, act: Callable[[Options], None], argv: Sequence[str] | None = None) -> None:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a user's labels may not fit the console
            sys.stdout.reconfigure(errors="backslashreplace")
        try:
            act(self.parse_args(argv))
            sys.stdout.flush()
        except BrokenPipeError:  # `| head` has seen enough; keep the final flush quiet too
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
        except KeyboardInterrupt:
            self.exit(130, "\n")
        except OSError as problem:
            self.error(f"{problem.filename or 'output'}: {problem.strerror}")
        except OpenQuestions as problem:
            self.error(problem.headline, problem.details)
        except ValueError as problem:
            self.error(str(problem))


def boosting_settings(options: Any) -> dict[str, Any]:
    names = "criterion", "sampling", "learning_rate", "say_convention", "seed"
    return {name: getattr(options, name) for name in names}


def present(blocks: Iterable[Block], options: Options) -> None:
    inputs = [getattr(options, name, None) for name in ("file", "test")]
    show(list(blocks), options.html, options.step, [path for path in inputs if path])
