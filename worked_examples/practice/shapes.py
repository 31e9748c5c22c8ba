"""The shapes that a whole program may have, each as one function that fits it."""

import inspect
import re
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from worked_examples.practice.student import CANNOT_JUDGE, Report, Student

Predict = Callable[[Any], Any]
Fit = Callable[[Sequence[tuple[Any, Any]], int], Predict]  # on each (X, y) in turn, for some rounds
_ROUNDS = re.compile(
    r"(?i)[mtnk]|.*(round|iter|estim|clf|classifier|learner|stump|model|tree|epoch|numit).*"
)


def _parameters(function: Any) -> list[inspect.Parameter]:
    with suppress(ValueError, TypeError):
        own = inspect.signature(function).parameters.values()
        return [each for each in own if each.kind not in (each.VAR_POSITIONAL, each.VAR_KEYWORD)]
    return []


def _required(parameters: Sequence[inspect.Parameter]) -> list[str]:
    return [each.name for each in parameters if each.default is each.empty]


def _could_be_a_count(parameter: inspect.Parameter) -> bool:
    if parameter.default is None:
        return bool(re.match("n_|num|[MT]$", parameter.name))
    is_whole = parameter.default is parameter.empty or type(parameter.default) is int
    return is_whole and not re.search("seed|state|depth|verb|base|make|learner$", parameter.name)


def _check_call(function: Any, passed: int, student: Student) -> None:
    needed = _required(_parameters(function))
    if len(needed) > passed:
        raise unfit(f"Its {function.__name__} needs {needed[-1]}, which we cannot give.", student)


def _method(kind: Any, *names: str) -> Any:
    return next((getattr(kind, name) for name in names if callable(getattr(kind, name, 0))), None)


def _as_a_class(kind: Any, student: Student) -> Fit:
    train = _method(kind, "fit", "train")
    making, fitting = _parameters(kind), _parameters(train)[3:]  # those after self, X and y
    unset_last = sorted(making + fitting, key=lambda each: each.default is None)
    counts = [each.name for each in unset_last if _could_be_a_count(each)]
    name = next(filter(_ROUNDS.fullmatch, counts), counts[0] if counts else None)
    others = set(_required(making + fitting)) - {name}
    if others:
        raise unfit(f"{kind.__name__} needs {min(others)}, which we cannot give.", student)
    if not name or len(_parameters(train)) < 3:
        raise unfit(f"We see no way to give {kind.__name__} X, y and the rounds.", student)
    _check_call(kind.predict, 2, student)

    def fit(tables: Sequence[tuple[Any, Any]], rounds: int) -> Any:
        model = kind(**{each.name: rounds for each in making if each.name == name})
        for X, y in tables:
            train(model, X, y, **{each.name: rounds for each in fitting if each.name == name})
        return model.predict

    return fit


def _as_functions(train: Any, predict: Any, student: Student) -> Fit:
    _check_call(train, 3, student)

    def fit(tables: Sequence[tuple[Any, Any]], rounds: int) -> Any:
        model = train(*tables[-1], rounds)
        if callable(model):
            return model
        takes = [each.name for each in _parameters(predict)]
        if len(takes) < 2 or len(_required(_parameters(predict))) > 2:
            raise unfit(f"Its {train.__name__} needs a predict(model, X) to go with it.", student)
        if re.fullmatch(r"(?i)x\w*|rows?|data", takes[0]):
            return lambda X: predict(X, model)
        return lambda X: predict(model, X)

    return fit


def _is_a_model(kind: Any, student: Student) -> bool:
    code = getattr(_method(kind, "fit", "train"), "__code__", None)
    if not isinstance(kind, type) or not hasattr(kind, "predict") or not code:
        return False
    return student.owns(code.co_filename)


def find_program(student: Student) -> Fit:
    module = student.module
    classes = [kind for kind in reversed(vars(module).values()) if _is_a_model(kind, student)]
    boosters = [kind for kind in classes if re.search("(?i)boost|ada", kind.__name__)]
    others = [kind for kind in classes if not re.search("(?i)stump|tree|weak", kind.__name__)]
    train = _method(module, "adaboost") or (not boosters and _method(module, "fit", "train"))
    if inspect.isfunction(train) and len(_parameters(train)) >= 3:
        return _as_functions(train, _method(module, "predict"), student)
    if boosters or others:
        return _as_a_class((boosters or others)[0], student)
    words = (
        "It has no class or pair of functions called fit and predict, no adaboost(X, y, rounds),"
    )
    raise unfit(f"{words} and not the skeleton's steps.", student)


TEMPLATES = """
def adaboost(X, y, rounds):  # if yours is a class
    model = mine.YOUR_CLASS(rounds)
    model.YOUR_FIT(X, y)
    return lambda rows: model.YOUR_PREDICT(rows)

def adaboost(X, y, rounds):  # if yours is functions
    model = mine.YOUR_FIT(X, y, rounds)
    return lambda rows: mine.YOUR_PREDICT(model, rows)"""


def unfit(reason: str, student: Student) -> Report:
    """Our call does not fit their code, which says nothing about their AdaBoost."""
    advice = (
        "Save this beside it as adapter.py, keep one of the two functions, and fill it in so that"
        " the last line gives one label for each row. Then judge that file."
    )
    paste = [f"import {student.path.stem} as mine", *TEMPLATES.splitlines()]
    return Report(reason, CANNOT_JUDGE, remarks=[advice], paste=paste)
