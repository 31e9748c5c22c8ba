"""Calling a student's code: a crash or an endless loop becomes a report of their own line."""

import copy
import linecache
import random
import sys
import threading
import traceback
import types
from collections.abc import Callable, Iterable
from dataclasses import replace
from pathlib import Path
from typing import Any

from worked_examples.practice.report import Fault, Report


class Student:
    def __init__(self, path: str, seconds: float, give_up: Callable[[Report], None]) -> None:
        """`give_up` is called from another thread, and has to end the process."""
        self.path, self.seconds, self.give_up = path, seconds, give_up
        self.module = types.ModuleType("student")

    def load(self) -> None:
        self.module.__file__ = self.path
        sys.modules["student"] = self.module  # where a dataclass looks for its module
        sys.path.append(str(Path(self.path).parent))

        def run_the_file() -> None:
            exec(compile(Path(self.path).read_bytes(), self.path, "exec"), vars(self.module))

        self.call(Report(fault="Your file"), run_the_file, patience=3)  # imports can be slow

    def call(
        self, about: Report, function: Callable[..., Any], *arguments: Any, patience: int = 1
    ) -> Any:
        """`about` names what is being run, and holds its input."""
        caller = threading.get_ident()

        def stop() -> None:
            frames = traceback.extract_stack(sys._current_frames()[caller])
            fault = f"{about.fault} was stopped after {patience * self.seconds:g} seconds."
            hint = "Is the loop endless? See that something in it moves towards its end."
            self.give_up(self._located(replace(about, fault=fault, hint=hint), frames))

        timer = threading.Timer(patience * self.seconds, stop)
        timer.start()
        random.seed(0)  # so that ties which it breaks at random go the same way in every call
        try:
            return function(*copy.deepcopy(arguments))
        except (Exception, SystemExit) as problem:
            frames = traceback.extract_tb(problem.__traceback__)
            words = str(problem)[:200]
            if isinstance(problem, SyntaxError) and problem.filename == self.path:
                frames.append(traceback.FrameSummary(self.path, problem.lineno, "the file"))
                words = problem.msg
            fault = f"{about.fault} crashed with {type(problem).__name__}: {words}".rstrip(": ")
            hint = "Follow that line with this input, which arrives as plain lists and numbers."
            hint = hint if about.table or about.facts else ""
            raise Fault(self._located(replace(about, fault=fault, hint=hint), frames)) from None
        finally:
            timer.cancel()

    def _located(self, report: Report, frames: Iterable[traceback.FrameSummary]) -> Report:
        lines = [frame.lineno for frame in frames if frame.filename == self.path and frame.lineno]
        if not lines:
            return report
        code = linecache.getline(self.path, lines[-1]).strip()[:200]
        return replace(report, facts=[*report.facts, [f"line {lines[-1]}", code]])
