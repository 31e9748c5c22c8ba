"""A student's whole program, with one way to hand it a table and to read what it predicts."""

import sys
from collections.abc import Sequence
from contextlib import suppress
from functools import cache
from itertools import product
from pprint import pformat
from typing import Any

from stump import Rows
from worked_examples.practice.reference import Case, Style, cases, right_rounds
from worked_examples.practice.shapes import Fit, unfit
from worked_examples.practice.student import Report, Student

SLACK = 2e-3  # room for a small epsilon, and for rounding
_DRAWING = "choice choices resample multinomial randint integers uniform rand random"


def agree(got: Sequence[float], sums: Sequence[float]) -> bool:
    """Labels have to have the sums' signs. Sums have to be in proportion to them."""
    if len(got) != len(sums):
        return False
    if set(got) <= {-1, 0, 1}:
        return all((own > 0) == (total > 0) or abs(total) < 1e-9 for own, total in zip(got, sums))
    theirs, ours = max(map(abs, got)), max(map(abs, sums)) or 1
    return all(abs(own / theirs - total / ours) <= 2 * SLACK for own, total in zip(got, sums))


def as_python(X: Rows, y: Sequence[int], rounds: int) -> list[str]:
    rows = pformat([list(row) for row in X], width=74, compact=True).replace("\n", "\n    ")
    return [*f"X = {rows}".splitlines(), f"y = {list(y)}", f"rounds = {rounds}"]


class Program:
    def __init__(
        self,
        student: Student,
        fit: Fit,
        arrays: bool = False,
        by_row: bool = False,
        minus: int = -1,
    ) -> None:
        self.student, self.fit = student, fit
        self.arrays, self.by_row, self.minus = arrays, by_row, minus
        self.predictions = cache(self.run)

    def labels(self, y: Sequence[int]) -> list[int]:
        return [label if label > 0 else self.minus for label in y]

    def run(
        self, case: Case, rounds: int, rows: Rows = (), before: Sequence[Case] = ()
    ) -> list[float]:
        """On its own rows, unless others are given. The same object is first fitted on `before`."""

        def given(cells: Any, kind: type) -> Any:
            return sys.modules["numpy"].array(cells, kind) if self.arrays else cells

        def fit_and_predict() -> Any:
            tables = [
                (given([*map(list, each.X)], float), given(self.labels(each.y), int))
                for each in [*before, case]
            ]
            predict, X = self.fit(tables, rounds), given([*map(list, rows or case.X)], float)
            return [predict(row) for row in X] if self.by_row else predict(X)

        paste = as_python(case.X, self.labels(case.y), rounds)
        paste += [f"new_rows = {[*map(list, rows)]}"] if rows else []
        got = self.student.call(Report("Your code", paste=paste), fit_and_predict)
        with suppress(TypeError, ValueError):
            numbers = [*map(float, sys.modules["numpy"].ravel(got) if self.arrays else got)]
            if rows or len(numbers) == len(case.y):
                return numbers
        words = (
            f"For {len(rows or case.y)} rows, it predicts {repr(got)[:80]}, which is not one number"
        )
        raise unfit(f"{words} for each.", self.student)

    def closeness(self, style: Style) -> tuple[int, int, int]:
        """How well this way of calling it suits it: fits that end, are right, and are not flat."""
        found = []
        for case, rounds in product(cases()[:12], (1, 2)):
            with suppress(Report):
                got = self.predictions(case, rounds)
                is_right = [agree(got, each.sums) for each in right_rounds(case, style)[:rounds]]
                found.append((any(is_right[-1:]), len(set(got)) > 1))
        return bool(found), sum(right for right, _ in found), sum(varies for _, varies in found)

    def draws_at_random(self) -> bool:
        """Whether any of their code that runs in a fit names a random draw."""
        ran = set()
        sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
        with suppress(Report):
            self.run(cases()[-1], 3)
        sys.setprofile(None)
        theirs = [code for code in ran if self.student.owns(code.co_filename)]
        return any(set(_DRAWING.split()).intersection(code.co_names) for code in theirs)
