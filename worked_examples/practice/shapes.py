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


def _rounds_among(parameters: Sequence[inspect.Parameter]) -> list[str]:
    """The one that looks most like the number of rounds, if any could be."""
    counts = [
        each for each in parameters if each.default is each.empty or type(each.default) is int
    ]
    counts = [each for each in counts if not re.search("seed|state|depth|verb", each.name)]
    unset = [
        each for each in parameters if each.default is None and re.match("n_|num|[MT]$", each.name)
    ]
    return [
        each.name
        for each in sorted(counts + unset, key=lambda each: not _ROUNDS.fullmatch(each.name))
    ][:1]


def _as_a_class(kind: Any) -> Fit | None:
    making, fitting = _parameters(kind), _parameters(kind.fit)[3:]
    name = "".join(_rounds_among([*making, *fitting]))
    if not name or any(
        each.default is each.empty and each.name != name for each in making + fitting
    ):
        return None

    def fit(X: Any, y: Any, rounds: int) -> Any:
        given = [
            {each.name: rounds for each in own if each.name == name} for own in (making, fitting)
        ]
        model = kind(**given[0])
        model.fit(copy.deepcopy(X), y, **given[1])
        return model.predict(X)

    return fit


def _is_a_model(kind: Any, student: Student) -> bool:
    code = getattr(getattr(kind, "fit", None), "__code__", None)
    return bool(
        isinstance(kind, type)
        and hasattr(kind, "predict")
        and code
        and student.owns(code.co_filename)
    )


def find_program(student: Student) -> Fit:
    names = vars(student.module)
    function = names.get("adaboost")
    if inspect.isfunction(function):

        def fit(X: Any, y: Any, rounds: int) -> Any:
            model = function(copy.deepcopy(X), y, rounds)
            return [model(row) for row in X] if callable(model) else None

        if (
            len([each for each in _parameters(function) if each.default is each.empty])
            <= 3
            <= len(_parameters(function))
        ):
            return fit
    classes = [kind for kind in names.values() if _is_a_model(kind, student)]
    boosters = [kind for kind in classes if re.search("(?i)boost|ada", kind.__name__)]
    for kind in boosters[::-1] or [
        kind for kind in classes[::-1] if not re.search("(?i)stump|tree|weak", kind.__name__)
    ]:
        if found := _as_a_class(kind):
            return found
    raise unknown_shape(student)


def unknown_shape(student: Student) -> Report:
    """With an adapter, in the names of their own functions as far as we can guess them."""
    own = {
        name: value
        for name, value in vars(student.module).items()
        if inspect.isfunction(value) or inspect.isclass(value)
    }
    own = {name: value for name, value in own.items() if value.__module__ == "student"}
    predictors = [name for name in own if re.search("(?i)predict|classif[yi]$|test", name)]
    predictors.sort(key=lambda name: not re.search("(?i)stump|weak|tree", name))
    trainers = [
        name for name in own if name not in predictors and not re.search("(?i)stump|weak", name)
    ]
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
