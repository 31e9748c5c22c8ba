"""Judging a whole program by what it predicts after 1, 2, 3, ... rounds, and then on new rows."""

from collections.abc import Sequence
from contextlib import suppress
from itertools import product

from adaboost import sign
from worked_examples.practice.failure import failure, shown
from worked_examples.practice.program import Program, agree, as_python
from worked_examples.practice.reference import STYLES, Case, Style, cases, new_rows, right_rounds
from worked_examples.practice.student import Report


def judge_whole(programs: Sequence[Program], styles: Sequence[Style] = STYLES) -> list[str]:
    """Right if it is right with any way of calling it. Returns remarks, or raises a Report."""
    source = programs[0].student.source.lower()
    named = "entropy" if "entropy" in source else "gini" if "gini" in source else "error"
    styles = sorted(styles, key=lambda style: style[0] != named)  # for a failure to be shown in
    for program in programs:
        if _fits_differ(program):
            words = "A second fit on the same table differs from the first."
            advice = "Is a list shared between fits, as a default argument or a class attribute is?"
            raise Report(words, remarks=[advice])
        with suppress(Report):
            if not _first_failure(program, styles):
                return _at_an_error_of_zero(program) + _on_a_second_fit(program)
    program = max(programs, key=lambda each: each.closeness(styles[0]))
    found = _first_failure(program, styles)
    raise failure(program, *found) if found else Report("Its results change from run to run.")


def _first_failure(program: Program, styles: Sequence[Style]) -> tuple[Case, int, Style] | None:
    """The first table and round that no right style fits, and the style that fitted longest."""
    trials = sorted(product(range(1, 9), cases()), key=lambda pair: (pair[1].rounds, pair[0]))
    for rounds, case in trials:
        judged = {style: right_rounds(case, style)[rounds - 1 : rounds] for style in styles}
        left = [
            style
            for style, last in judged.items()
            if not last or agree(program.predictions(case, rounds), last[0].sums)
        ]
        if not left:
            return case, rounds, styles[0]
        styles = left
    for case in cases()[:12]:
        right = right_rounds(case, styles[0])
        sums = new_rows(case, right) if right else {}
        if sums and not agree(program.run(case, len(right), [*sums]), [*sums.values()]):
            words = "It is right on the rows that it was trained on, but not on new ones:"
            raise shown(program, case, right, f"{words} look at predict.", [*sums])
    return None


def _fits_differ(program: Program) -> bool:
    with suppress(Report):
        before, *_, after = [program.run(cases()[at], 1) for at in (0, 1, 2, 3, 0)]
        return repr(before) != repr(after) and not program.draws_at_random()
    return False


def _on_a_second_fit(program: Program) -> list[str]:
    first, *others = cases()[:5]
    with suppress(Report):
        if all(program.run(case, 1, before=[first]) == program.run(case, 1) for case in others):
            return []
    return [
        "But a second fit of the same object keeps something of the first, such as its old stumps,"
        " and then predicts wrongly. Start afresh at the top of fit."
    ]


def _at_an_error_of_zero(program: Program) -> list[str]:
    separable = Case(((1, 2), (2, 1), (3, 2), (4, 1)), (1, 1, -1, -1), 3)
    try:
        if tuple(map(sign, program.run(separable, 3))) == separable.y:
            return []
        what = "Your code gets a row wrong"
    except Report as report:
        what = ", ".join([report.words, *(f"at {place}" for place, _ in report.table[-1:])])
    table = " and ".join(as_python(separable.X, program.labels(separable.y), 3)[:2])
    return [f"An interviewer's next question: what if a stump's error is 0? {what}, when {table}."]
