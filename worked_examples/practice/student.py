"""Loading and calling a student's code, which has the student's own rights: this is no sandbox."""

import copy
import io
import random
import re
import sys
import threading
import traceback
import types
from collections.abc import Callable, Sequence
from contextlib import redirect_stdout
from dataclasses import dataclass, replace
from importlib.machinery import ModuleSpec, PathFinder
from pathlib import Path
from typing import Any

RIGHT, WRONG, CANNOT_JUDGE = 0, 1, 2
SECONDS_A_CALL = 3.0
PROJECT = Path(__file__).resolve().parents[2]
_OURS = "adaboost", "stump", "adaboost_support", "worked_examples"
_NOT_ABOUT_ADABOOST = [
    (SyntaxError, "", "Python cannot read that line, or the one before it. Mend it first."),
    (
        ImportError,
        "",
        "What it imports has to be installed, or lie beside it. For a module of your own package,"
        " copy that file beside this one, and import it by its plain name, with no dots.",
    ),
    (AttributeError, "'(iloc|loc|values|columns)'", "It seems to want a data frame. Take rows."),
    (
        AttributeError,
        "'list' .* '(shape|T)'",
        "It wants arrays, which it gets if it imports NumPy.",
    ),
]


@dataclass
class Report(Exception):
    """Raised to end the judging."""

    words: str
    code: int = WRONG
    table: Sequence[Sequence[str]] = ()  # with its header first
    remarks: Sequence[str] = ()
    paste: Sequence[str] = ()  # the input, as Python
    printed: Sequence[str] = ()  # by their code, on that input
    working: Sequence[tuple[str, Sequence[Sequence[str]]]] = ()  # more tables, with their captions


class OnlyTheirs:
    """An import hook: a module with one of our names comes from their folder, or not at all."""

    def __init__(self, folder: Path) -> None:
        self.folder = folder

    def find_spec(self, name: str, path: Any = None, target: Any = None) -> ModuleSpec | None:
        if name not in _OURS:
            return None
        spec = None if self.folder == PROJECT else PathFinder.find_spec(name, [str(self.folder)])
        if not spec:
            raise ModuleNotFoundError(f"you have no {name}.py beside it, and ours is not lent")
        return spec


class Student:
    def __init__(self, path: str, seconds: float, give_up: Callable[[Report], None]) -> None:
        """`give_up` is called from another thread, and has to end the process."""
        self.path, self.seconds, self.give_up = Path(path), seconds, give_up
        self.source = self.path.read_text("utf-8", "replace")
        self.module = types.ModuleType("student")
        self.output = io.StringIO()  # of the last call

    def load(self) -> None:
        for name in [name for name in sys.modules if name.split(".")[0] in _OURS]:
            del sys.modules[name]
        sys.meta_path.insert(0, OnlyTheirs(self.path.parent))
        sys.path.insert(0, str(self.path.parent))
        self.module.__file__ = str(self.path)
        sys.modules["student"] = self.module  # where a dataclass looks for its module

        def run_the_file() -> None:
            exec(compile(self.path.read_bytes(), self.path, "exec"), vars(self.module))

        advice = 'It has to load cleanly. Put any demo under `if __name__ == "__main__":`.'
        about = Report("Your file", CANNOT_JUDGE, remarks=[advice])
        self.call(about, run_the_file, patience=5)  # imports can be slow

    def owns(self, filename: str) -> bool:
        return Path(filename).parent == self.path.parent

    def printed(self) -> list[str]:
        lines = [line[:200] for line in self.output.getvalue()[:100_000].splitlines()]
        return lines if len(lines) <= 30 else [*lines[:20], "...", *lines[-9:]]

    def call(
        self, about: Report, function: Callable[..., Any], *arguments: Any, patience: int = 1
    ) -> Any:
        """A crash or an endless loop becomes a report, which starts as `about` does."""
        caller = threading.get_ident()

        def stop() -> None:
            frames = traceback.extract_stack(sys._current_frames()[caller])
            words = f"was stopped after {patience * self.seconds:g} seconds. Is a loop endless?"
            self.give_up(self._located(about, words, frames))

        timer = threading.Timer(patience * self.seconds, stop)
        timer.start()
        random.seed(0)  # so that ties which it breaks at random go the same way in every call
        self.output = io.StringIO()
        try:
            with redirect_stdout(self.output):
                return function(*copy.deepcopy(arguments))
        except Report:
            raise
        except (Exception, SystemExit) as problem:
            frames, words = traceback.extract_tb(problem.__traceback__), str(problem)[:200]
            if isinstance(problem, SyntaxError):
                frames.append(traceback.FrameSummary(problem.filename or "", problem.lineno, ""))
                words = problem.msg
            for kinds, pattern, advice in _NOT_ABOUT_ADABOOST:
                if isinstance(problem, kinds) and re.search(pattern, words):
                    about = replace(about, code=CANNOT_JUDGE, remarks=[advice])
            words = f"crashed with {type(problem).__name__}: {words}".rstrip(": ")
            raise self._located(about, words, frames) from None
        finally:
            timer.cancel()

    def _located(self, about: Report, words: str, frames: traceback.StackSummary) -> Report:
        """With the line at which it happened, and the lines that called it."""
        own = [frame for frame in frames if self.owns(frame.filename)]
        places = {
            f"{Path(f.filename).name}, line {f.lineno}": (f.line or "")[:200] for f in own[-4:]
        }
        table = [["", ""], *places.items()] if places else []
        return replace(about, words=f"{about.words} {words}", table=table, printed=self.printed())
