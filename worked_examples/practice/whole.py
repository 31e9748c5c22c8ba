"""Judging a whole program by what it predicts for its own rows, after 1, 2, 3, ... rounds."""

import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from dataclasses import replace
from functools import cache, partial
from itertools import chain, islice, product
from operator import itemgetter
from pprint import pformat

from adaboost import sign
from stump import Rows
from worked_examples.kit.notation import signed
from worked_examples.practice.reference import (
    STYLES,
    Case,
    Style,
    Suspicion,
    cases,
    right_sums,
    suspicions,
)
from worked_examples.practice.shapes import Fit, unknown_shape
from worked_examples.practice.student import CANNOT_JUDGE, WRONG, Report, Student

SLACK = 2e-3  # room for a small epsilon, and for rounding
_DRAWING = {
    "choice",
    "choices",
    "resample",
    "multinomial",
    "randint",
    "integers",
    "uniform",
    "rand",
    "random",
}
_RATE = re.compile(r"(?i)\b(?:learning_?rate|lr|eta|nu|shrink\w*)\b(?: *: *\w+)? *= *(\d*\.\d+)")


def agree(got: Sequence[float], sums: Sequence[float]) -> bool:
    """Labels have to have the sums' signs. Sums have to be in proportion to them."""
    if set(got) <= {-1, 0, 1}:
        return all((own > 0) == (total > 0) or abs(total) < 1e-9 for own, total in zip(got, sums))
    theirs, ours = max(map(abs, got)), max(map(abs, sums)) or 1
    return all(abs(own / theirs - total / ours) <= 2 * SLACK for own, total in zip(got, sums))


def as_python(X: Rows, y: Sequence[int], rounds: int) -> list[str]:
    rows = pformat([list(row) for row in X], width=74, compact=True).replace("\n", "\n    ")
    return [*f"X = {rows}".splitlines(), f"y = {list(y)}", f"rounds = {rounds}"]


class Program:
    """A program, and one way to hand it a table."""

    def __init__(
        self, student: Student, fit: Fit, as_arrays: bool = False, minus: int = -1
    ) -> None:
        self.student, self.fit, self.as_arrays, self.minus = student, fit, as_arrays, minus
        self.predictions = cache(self.run)
        self.n_agreed = 0  # fits that were as in some right style, before the first that was not

    def labels(self, case: Case) -> list[int]:
        return [label if label > 0 else self.minus for label in case.y]

    def run(self, case: Case, rounds: int) -> list[float]:
        X, y = [list(row) for row in case.X], self.labels(case)
        about = Report("Your code", paste=as_python(X, y, rounds))
        if self.as_arrays:
            X, y = sys.modules["numpy"].array(X, float), sys.modules["numpy"].array(y)
        got = self.student.call(about, self.fit, X, y, rounds)
        with suppress(TypeError, ValueError):
            flat = sys.modules["numpy"].ravel(got) if self.as_arrays else got
            numbers = [float(each) for each in flat]
            if len(numbers) == len(y):
                return numbers
        raise unknown_shape(self.student)

    def judge(self) -> tuple[Case, int, Style] | None:
        """The first table and round that no right style fits, and a style that fitted before."""
        self.fits_alike_twice()
        trials = sorted(product(range(1, 9), cases()), key=lambda pair: (pair[1].rounds, pair[0]))
        styles = STYLES
        for rounds, case in trials:
            judged = {style: right_sums(case, style)[rounds - 1 : rounds] for style in styles}
            left = [
                style
                for style, sums in judged.items()
                if not sums or agree(self.predictions(case, rounds), sums[0])
            ]
            if not left:
                return case, rounds, styles[0]
            styles, self.n_agreed = left, self.n_agreed + 1
        return None

    def fits_alike_twice(self) -> None:
        first, *others = cases()[:4]
        before = self.run(first, 1)
        for case in others:
            self.run(case, 3)
        if self.run(first, 1) != before and not self.draws_at_random():
            words = "A second fit on the same table differs from the first."
            advice = "Is a list shared between fits, as a default argument or a class attribute is?"
            raise Report(words, remarks=[advice], paste=as_python(first.X, self.labels(first), 1))

    def draws_at_random(self) -> bool:
        """Whether any of their code that runs in a fit names a random draw."""
        ran = set()
        sys.setprofile(lambda frame, *_: ran.add(frame.f_code))
        try:
            self.run(cases()[-1], 3)
        finally:
            sys.setprofile(None)
        theirs = [code for code in ran if self.student.owns(code.co_filename)]
        return any(_DRAWING.intersection(code.co_names) for code in theirs)

    def evidence(self, style: Style) -> dict[Case, tuple[bool, list[list[float]]]]:
        """For each table: whether it fails, and its predictions to a round past the failure."""
        found = {}
        for case in cases():
            with suppress(Report):
                sums = right_sums(case, style)
                agreed = [agree(self.predictions(case, at), own) for at, own in enumerate(sums, 1)]
                last = len(sums) if all(agreed) else agreed.index(False) + 2
                predictions = [self.predictions(case, at + 1) for at in range(last)]
                found[case] = not all(agreed), predictions
        return found

    def likeliest(self, style: Style) -> list[Suspicion]:
        """The known bugs that give its predictions on most tables, if that is nearly all."""
        evidence = self.evidence(style)
        order = sorted(evidence, key=lambda case: not evidence[case][0])
        n_failing = sum(fails for fails, _ in evidence.values())
        source = self.student.path.read_text("utf-8", "replace")
        named = [float(rate) for rate in _RATE.findall(source)]
        scale = abs(self.predictions(cases()[0], 1)[0] / right_sums(cases()[0], style)[0][0])
        if scale < 1 and abs(scale - round(scale, 2)) < 1e-4:  # its says show the rate
            named.append(round(scale, 2))
        rates = [rate for rate in [*named, 0.5, 0.1, 0.2, 0.3, 0.8] if rate not in (0, 1)]
        best: list[Suspicion] = []
        allowed = n_failing // 4
        for suspicion in suspicions(rates):
            misses = (case for case in order if not _explains(suspicion, case, evidence[case][1]))
            count = len(list(islice(misses, allowed + 1)))
            if count <= allowed:
                best, allowed = [*(best if count == allowed else []), suspicion], count
        # Bugs that agree in their signs can still part in how the sums grow.
        alike = [each for each in best if _explains(each, order[0], evidence[order[0]][1], True)]
        return [each for each in best if each.rate != 1 and each.rate in named] or alike or best

    def report(self, case: Case, rounds: int, style: Style) -> Report:
        if self.draws_at_random():
            words = "It draws random numbers, as if to resample, so no one result is right."
            advice = "Train each stump on the weights themselves."
            return Report(words, CANNOT_JUDGE, remarks=[advice])
        causes = self.likeliest(style)
        bugs = list(dict.fromkeys(each.words for each in causes if each.rate == 1))
        if causes and not bugs:
            words = f"It is AdaBoost with {causes[0].words}, as far as we can tell."
            return Report(words, CANNOT_JUDGE, remarks=["Set the rate to 1, and run this again."])
        firsts = [
            (self.predictions(each, 1), right_sums(each, style)[0])
            for each in self.evidence(style)
            if right_sums(each, style)
        ]
        missed = [(got, sums) for got, sums in firsts if not agree(got, sums)]
        are_reversed = [agree(got, [-total for total in sums]) for got, sums in missed]
        if bugs:
            remark = f"You get it by {'; or by '.join(bugs[:4])}."
        elif len(missed) > 1 and all(are_reversed):
            remark = "The best stump is found, but is stored or applied in the reverse direction."
        else:
            remark = "No bug that we know gives this. Print each round's stump, error and weights."
        got, sums = self.run(case, rounds), right_sums(case, style)[rounds - 1]
        table = [["row", "X", "y", "right sum", "yours", ""]]
        is_by_sign = not agree([sign(own) for own in got], sums)
        for row, (cells, label, total, own) in enumerate(zip(case.X, self.labels(case), sums, got)):
            mark = "<-- differs" if is_by_sign and sign(own) != sign(total) else ""
            given = [str(row), str(list(cells)), str(label)]
            table.append([*given, signed(total), f"{own:.5g}", mark])
        how = "its predictions differ from" if is_by_sign else "its sums are not in proportion to"
        words = f"After round {rounds}, {how} the right ones (for stumps chosen by {style[0]})."
        paste = as_python(case.X, self.labels(case), rounds)
        return Report(words, WRONG, table, [remark], paste, self.student.printed())


def _explains(
    suspicion: Suspicion, case: Case, got: Sequence[Sequence[float]], on_one_scale: bool = False
) -> bool:
    with suppress(ArithmeticError, ValueError, IndexError):  # a bug can drive weights to NaN
        sums = suspicion.sums(case, len(got))
        if on_one_scale:
            return agree([*chain(*got)], [*chain(*sums)])
        return all(map(agree, got, sums))
    return False


def judge_whole(programs: Sequence[Program]) -> list[str]:
    """Right if it is right with any way of handing it a table. Returns remarks, or raises."""
    failures: list[tuple[int, Callable[[], Report]]] = []
    for program in programs:
        try:
            failure = program.judge()
        except Report as report:
            failures.append((program.n_agreed, partial(replace, report)))
            continue
        if not failure:
            return _at_an_error_of_zero(program)
        failures.append((program.n_agreed, partial(program.report, *failure)))
    raise max(failures, key=itemgetter(0))[1]()


def _at_an_error_of_zero(program: Program) -> list[str]:
    separable = Case(((1, 2), (2, 1), (3, 2), (4, 1)), (1, 1, -1, -1), 3)
    try:
        if tuple(map(sign, program.run(separable, 3))) == separable.y:
            return []
        what = "Your code gets a row wrong"
    except Report as report:
        what = ", ".join([report.words, *(f"at {place}" for place, _ in report.table[-1:])])
    table = " and ".join(as_python(separable.X, program.labels(separable), 3)[:2])
    return [f"An interviewer's next question: what if a stump's error is 0? {what}, when {table}."]
