"""What every command shares: options, and errors without tracebacks."""

import argparse
import io
import os
import re
import sys
from collections.abc import Callable, Iterable, Iterator, Sequence
from contextlib import contextmanager
from dataclasses import replace
from typing import Any, NoReturn

from worked_examples.kit.catalogue import EXAMPLES
from worked_examples.kit.settings import ABOUT, DEFAULTS, Reader, Settings, between
from worked_examples.kit.show.blocks import Block, option, printable
from worked_examples.kit.show.output import Output, check_page_name, check_replaceable

Arguments = argparse.Namespace


def argument_type(read: Callable[[str], Any]) -> Callable[[str], Any]:
    """An option's reader, whose own message is shown when it refuses a value."""

    def reader(text: str) -> Any:
        try:
            return read(text)
        except ValueError as problem:
            raise argparse.ArgumentTypeError(problem) from None

    return reader


def within(low: float, high: float, kind: Reader = int) -> Reader:
    return argument_type(between(low, high, kind))


class Command(argparse.ArgumentParser):
    def __init__(self, name: str, description: str | None, defaults: Settings = DEFAULTS) -> None:
        super().__init__(f"python -m worked_examples.{name}".rstrip("."), description=description)
        self.example, self.defaults = EXAMPLES[name or "placement"], defaults
        self.declared: list[str] = []
        # Otherwise argparse takes the value in "--point -1,2" or "--votes -,+" for an option.
        self._negative_number_matcher = re.compile(r"-[.,\d]")
        self.set_defaults(html=None, step=False)
        if name != "play":  # which has a page of its own
            self.add_argument("--html", metavar="FILE", help="write an illustrated page instead")
            self.add_argument("--step", action="store_true", help="wait for Enter between stages")

    def add_settings(self, *names: str, **notes: str) -> None:
        """Options for these fields of `Settings`. A note adds to the help for its field."""
        for name in *names, *notes:
            about, default = ABOUT[name], getattr(self.defaults, name)
            note = notes.get(name, f"default {default}" if default else "")
            words = f"{about['help']} ({note})" if note else about["help"]
            if about["metavar"]:
                action = "append" if about["repeats"] else "store"
                self.add_argument(option(name), action=action, metavar=about["metavar"], help=words)
            else:
                self.add_argument(option(name), action="store_true", help=words)
            self.declared.append(name)

    def add_experiment(self, rows: int) -> None:
        words = "how many training rows to generate (default %(default)s)"
        self.add_argument("--rows", type=within(30, 5000), default=rows, metavar="N", help=words)
        self.add_settings("rounds", "seed")

    def settings(self, options: Arguments) -> Settings:
        """It also puts each value, as it was read, back in `options`."""
        settings = self.defaults.updated({name: getattr(options, name) for name in self.declared})
        vars(options).update({name: getattr(settings, name) for name in self.declared})
        return replace(settings, offered=self.declared)

    def format_help(self) -> str:
        return f"example: {self.example}\n\n{super().format_help()}"

    def error(self, message: str, details: Sequence[str] = ()) -> NoReturn:
        lines = [f"{self.prog}: error: {message}", *details]
        self.exit(2, "".join(f"{printable(line)}\n" for line in lines))

    def run(self, tell: Callable[[Arguments, Settings], Iterable[Block]]) -> None:
        """All the blocks are made first, so that bad input leaves no half-written output."""
        with self.guarded():
            options, output = self.start()
            for block in list(tell(options, self.settings(options))):
                output.write(block)
            self.finish(output)

    def start(self) -> tuple[Arguments, Output]:
        if isinstance(sys.stdout, io.TextIOWrapper):  # a user's labels may not fit the console
            sys.stdout.reconfigure(errors="backslashreplace")
        options = self.parse_args()
        if options.html:
            check_page_name(options.html)
            check_replaceable(options.html)
        return options, Output(options.html, options.step)

    def finish(self, output: Output) -> None:
        code = output.close()
        sys.stdout.flush()
        if code:
            self.exit(code)

    @contextmanager
    def guarded(self, takes_input: bool = True) -> Iterator[None]:
        """Bad input gets one line. Where none is taken, an exception keeps its traceback."""
        try:
            yield
        except BrokenPipeError:  # `| head` has seen enough; keep the final flush quiet too
            os.dup2(os.open(os.devnull, os.O_WRONLY), sys.stdout.fileno())
            self.exit()
        except KeyboardInterrupt:
            self.exit(130, "\n")
        except (OSError, ValueError) as problem:
            if not takes_input:
                raise
            if isinstance(problem, OSError):
                self.error(f"{problem.filename or 'output'}: {problem.strerror}")
            self.error(str(problem), getattr(problem, "details", ()))
