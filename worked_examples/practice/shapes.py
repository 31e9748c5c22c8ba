"""The shapes that a whole program may have, each as one function of X, y and the rounds."""

import copy
import inspect
import re
import sys
from collections.abc import Callable, Sequence
from contextlib import suppress
from typing import Any

from worked_examples.practice.student import CANNOT_JUDGE, Report, Student

Fit = Callable[[Any, Any, int], Any]  # gives what the fitted program predicts for X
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
    return is_whole and not re.search("seed|state|depth|verb", parameter.name)


def _as_a_class(kind: Any) -> Fit | None:
    making, fitting = _parameters(kind), _parameters(kind.fit)[3:]  # those after self, X and y
    unset_last = sorted(making + fitting, key=lambda each: each.default is None)
    counts = [each.name for each in unset_last if _could_be_a_count(each)]
    name = next(filter(_ROUNDS.fullmatch, counts), counts[0] if counts else None)
    if not name or set(_required(making + fitting)) - {name}:
        return None

    def fit(X: Any, y: Any, rounds: int) -> Any:
        model = kind(**{each.name: rounds for each in making if each.name == name})
        keywords = {each.name: rounds for each in fitting if each.name == name}
        model.fit(copy.deepcopy(X), y, **keywords)
        return model.predict(X)

    return fit


def _as_a_function(function: Any) -> Fit | None:
    parameters = _parameters(function)
    if not inspect.isfunction(function) or not len(_required(parameters)) <= 3 <= len(parameters):
        return None

    def fit(X: Any, y: Any, rounds: int) -> Any:
        model = function(copy.deepcopy(X), y, rounds)
        return [model(row) for row in X] if callable(model) else None

    return fit


def _is_a_model(kind: Any, student: Student) -> bool:
    code = getattr(getattr(kind, "fit", None), "__code__", None)
    if not isinstance(kind, type) or not hasattr(kind, "predict") or not code:
        return False
    return student.owns(code.co_filename)


def find_program(student: Student) -> Fit:
    names = vars(student.module)
    classes = [kind for kind in reversed(names.values()) if _is_a_model(kind, student)]
    boosters = [kind for kind in classes if re.search("(?i)boost|ada", kind.__name__)]
    others = [kind for kind in classes if not re.search("(?i)stump|tree|weak", kind.__name__)]
    for fit in _as_a_function(names.get("adaboost")), *map(_as_a_class, boosters or others):
        if fit:
            return fit
    raise unknown_shape(student)


def unknown_shape(student: Student) -> Report:
    """With an adapter, in the names of their own functions as far as we can guess them."""
    own = {
        name: value
        for name, value in vars(student.module).items()
        if (inspect.isfunction(value) or inspect.isclass(value)) and value.__module__ == "student"
    }
    predictors = [name for name in own if re.search("(?i)predict|classif[yi]$|test", name)]
    predictors.sort(key=lambda name: not re.search("(?i)stump|weak|tree", name))
    rest = [name for name in own if name not in predictors]
    trainers = [name for name in rest if not re.search("(?i)stump|weak", name)]
    trainers.sort(key=lambda name: len(re.findall("(?i)boost|ada|train|fit", name)))
    train, predict = ["train", *trainers][-1], ["predict", *predictors][-1]
    rows = "row[None]" if "numpy" in sys.modules else "[row]"
    takes = [each.name for each in _parameters(own.get(predict))] or ["model", "X"]
    model = "*model" if len(takes) > 2 else "model"
    arguments = [rows, model] if re.match("(?i)x|dat|row|test|sample", takes[0]) else [model, rows]
    return Report(
        "It has neither a class with fit and predict that takes the number of rounds, nor an"
        " adaboost(X, y, rounds) that returns a function of a row, nor the skeleton's steps.",
        CANNOT_JUDGE,
        remarks=["Save this beside it as adapter.py, check its two calls, and judge that file."],
        paste=[
            f"import {student.path.stem} as mine",
            "",
            "def adaboost(X, y, rounds):",
            f"    model = mine.{train}(X, y, rounds)",
            f"    return lambda row: mine.{predict}({', '.join(arguments)})[0]",
        ],
    )
