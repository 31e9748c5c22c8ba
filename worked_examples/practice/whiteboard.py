"""Running a student's code on whole tables: a whiteboard program, or `best_stump` and `boost`."""

import math
from collections.abc import Callable, Sequence
from functools import partial
from numbers import Real
from typing import Any

from adaboost import initial_weights
from stump import Question, Rows, Stump, make_stump
from worked_examples.kit.given import voting
from worked_examples.practice.report import Fault, Report, shown
from worked_examples.practice.rounds import Trial, blame_the_stump, fail, judge_rounds
from worked_examples.practice.student import Student
from worked_examples.practice.styles import Case, cases, winners


def _sums(
    student: Student, program: Callable[..., Any], case: Case, rounds: int, about: Report
) -> list[float]:
    def run(X: Rows, y: Sequence[int], probes: Rows) -> Any:
        model = program(X, y, rounds)
        return [model(row) for row in probes] if callable(model) else model

    sums = student.call(about, run, case.X, case.y, case.probes)
    is_as_asked = isinstance(sums, list) and len(sums) == len(case.probes)
    if not is_as_asked or not all(
        isinstance(total, Real) and math.isfinite(total) for total in sums
    ):
        about.fault = (
            f"Round {rounds}, step 8: the result is not a function from a row to a number."
        )
        fail(
            about, 8, ["expected", "a function that gives a row's signed sum"], ["got", shown(sums)]
        )
    return [float(total) for total in sums]


def judge_whiteboard(student: Student, program: Callable[..., Any]) -> list[str]:
    """Raises a Fault, or else returns any remarks."""
    judge_rounds(partial(_sums, student, program))
    separable = Case([[1, 2], [2, 1], [3, 2], [4, 1]], [1, 1, -1, -1])

    def predictions(X: Rows, y: Sequence[int]) -> list[int]:
        model = program(X, y, 3)
        return [1 if model(row) > 0 else -1 for row in X]

    try:
        if student.call(Report(fault="Your code"), predictions, *separable) == separable.y:
            return []
        what = "Your code gets a row wrong"
    except Fault as fault:
        what = ", ".join([fault.report.fault, *(f"at {name}" for name, _ in fault.report.facts)])
    return [
        "An interviewer's next question: what if a stump's error is 0?"
        f" {what}, when X is {separable.X} and y is {separable.y}."
    ]


def _as_stump(case: Case, given: Any, about: Report) -> Stump:
    """The skeleton's (column, threshold, yes, no)."""
    is_four = isinstance(given, (tuple, list)) and len(given) == 4
    if is_four and all(isinstance(part, Real) for part in given):
        column, threshold, yes, no = given
        if column in (0, 1) and {yes, no} <= {-1, 1}:
            question = Question(int(column), f"x[{column}]", "<=", threshold)
            return voting(
                make_stump(question, case.X, case.y, [1] * len(case.y)), int(yes), int(no)
            )
    about.fault += " returns nothing yet." if given is None else " does not give a stump."
    about.facts = [
        ["expected", "(column, threshold, yes, no), with votes of +1 or -1"],
        ["got", shown(given)],
    ]
    about.hint = "Try each column and each threshold, and tally each class's weight on both sides."
    raise Fault(about)


def judge_best_stump(student: Student, function: Callable[..., Any]) -> None:
    for number in 1, 2:  # with equal weights, and then with those of a second round
        for case in cases():
            trial = Trial(case, initial_weights(len(case.y)), [])
            if number == 2:
                trial.weights = case.reweighted(
                    trial.weights, winners(case, trial.weights)["gini"][0](case.X)
                )
            about = trial.report("Step 2, best_stump,")
            given = student.call(about, function, case.X, case.y, trial.weights)
            trial.votes.append(_as_stump(case, given, about)(case.probes))
            if not trial.is_best():
                words = (
                    "It is right for equal weights: are the weights used?" if number == 2 else ""
                )
                blame_the_stump(trial, "Step 2, best_stump: there is a better stump.", words)


def judge_boost(student: Student, function: Callable[..., Any]) -> None:
    def run(X: Rows, y: Sequence[int], rounds: int) -> Any:
        model = function(X, y, rounds)
        return list(model) if hasattr(model, "__iter__") else model

    def sums_after(case: Case, rounds: int, about: Report) -> list[float]:
        about.fault = "Step 7, boost,"
        model = student.call(about, run, case.X, case.y, rounds)
        is_pairs = isinstance(model, list) and all(
            isinstance(pair, (tuple, list)) and len(pair) == 2 and isinstance(pair[1], Real)
            for pair in model
        )
        if not is_pairs:
            about.fault += " returns nothing yet." if model is None else " gives something else."
            fail(about, 7, ["expected", "a list of (stump, say)"], ["got", shown(model)])
        voters = [(_as_stump(case, stump, about), say) for stump, say in model]
        return [sum(say * stump([row])[0] for stump, say in voters) for row in case.probes]

    judge_rounds(sums_after)
