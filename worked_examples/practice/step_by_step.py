"""Judging the skeleton's functions one by one, against the core's."""

from collections.abc import Callable, Iterator, Sequence
from numbers import Real
from typing import Any, NamedTuple

import adaboost
import stump
from worked_examples.kit.check.conventions import error_behind
from worked_examples.kit.check.diagnosis import Suspect, score_suspects, vote_suspects
from worked_examples.kit.check.slips import SLIPS, History, Redone, redo
from worked_examples.practice import whiteboard
from worked_examples.practice.report import Fault, Report, shown
from worked_examples.practice.rounds import SLACK
from worked_examples.practice.student import Student


class Step(NamedTuple):
    number: int
    right: Callable[..., Any]
    inputs: Sequence[tuple[Any, ...]]
    hint: str
    slips: Callable[..., Sequence[tuple[str, Any]]] = lambda *_: []


def _slips_in(
    step: int, history: History, figure: Callable[[Redone], Any]
) -> Iterator[tuple[str, Any]]:
    """What the slips that `--check` knows make of one step."""
    for slip in SLIPS:
        if slip.step == step:
            try:
                yield slip.words, figure(redo(history, slip)[0])
            except (ArithmeticError, ValueError):
                continue


def _pairs(suspects: Sequence[Suspect]) -> list[tuple[str, Any]]:
    return [(suspect.words, suspect.value) for suspect in suspects]


def _score_slips(_: object, yes: Sequence[float], no: Sequence[float]) -> list[tuple[str, Any]]:
    leaves = [stump.Leaf(dict(enumerate(tally)), 0) for tally in (yes, no)]
    found = stump.Stump(None, *leaves)
    undivided = "not dividing by the two leaves' total weight", found.score() * (sum(yes) + sum(no))
    return [*_pairs(score_suspects(found, "gini")), undivided]


def _error_slips(weights: Sequence[float], wrong: Sequence[bool]) -> list[tuple[str, Any]]:
    slips = _slips_in(3, History(weights, [wrong]), lambda redone: redone.error)
    return [*slips, ("counting the wrong rows", sum(wrong))]


def _say_slips(error: float) -> list[tuple[str, Any]]:
    return list(
        _slips_in(3, History([error, 1 - error], [[True, False]]), lambda redone: redone.say)
    )


def _weight_slips(sign: int, weight: float, say: float) -> list[tuple[str, Any]]:
    error = error_behind(say)
    history = History([weight] * 2, [[True, False]], counts=[error / weight, (1 - error) / weight])
    return list(_slips_in(4, history, lambda redone: redone.raw_weights[sign < 0]))


_RANGES = [(0, 0.5), (0.5, 0.75), (0.75, 1.0)]
STEPS: dict[str, Step | None] = {  # None for the two that are judged on whole tables
    "initial_weights": Step(
        1,
        adaboost.initial_weights,
        [(4,), (5,)],
        "What must each of n equal numbers be, if they are to add up to 1?",
        lambda n: [(slip.words, [1] * n) for slip in SLIPS if slip.starts_at_one],
    ),
    "gini": Step(
        2,
        stump.gini,
        [([3, 1],), ([2, 0],), ([0.1, 0.4],)],
        "Work with each class's share of the leaf. A pure leaf has to come out as 0.",
        lambda tally: [
            ("leaving out the '1 -' of Gini", 1 - stump.gini(tally)),
            ("squaring the weights instead of their shares", 1 - sum(w * w for w in tally)),
            ("working out entropy instead", stump.entropy(tally)),
        ],
    ),
    "split_score": Step(
        2,
        stump.split_score,
        [(stump.gini, [3, 1], [0, 2]), (stump.gini, [0.1, 0.2], [0.6, 0.1])],
        "A leaf with twice the weight should count twice as much.",
        _score_slips,
    ),
    "best_stump": None,
    "total_error": Step(
        3,
        adaboost.total_error,
        [([0.5, 0.3, 0.1, 0.1], [False, True, True, False]), ([0.2, 0.8], [False, False])],
        "A mistake on a heavy row has to cost more than a mistake on a light one.",
        _error_slips,
    ),
    "amount_of_say": Step(
        3,
        adaboost.amount_of_say,
        [(0.2,), (0.3,), (0.5,), (0.8,)],
        "It grows with the odds of being right, and is 0 for a coin toss. Which logarithm is it?",
        _say_slips,
    ),
    "increased_weight": Step(
        4,
        adaboost.increased_weight,
        [(0.2, 0.5), (0.1, 1.0)],
        "The weight is multiplied by a factor that is 1 when the say is 0, and grows with the say.",
        lambda weight, say: _weight_slips(+1, weight, say),
    ),
    "decreased_weight": Step(
        4,
        adaboost.decreased_weight,
        [(0.2, 0.5), (0.1, 1.0)],
        "A right row's factor undoes a wrong row's.",
        lambda weight, say: _weight_slips(-1, weight, say),
    ),
    "normalize": Step(
        5,
        adaboost.normalize,
        [([3.0, 1.0, 1.0],), ([0.4, 0.1, 0.1, 0.1, 0.1],)],
        "Every weight is divided by one number. Find that number before you change any of them.",
        lambda raw: [
            ("not normalizing the weights", raw),
            ("dividing by the number of rows", [weight / len(raw) for weight in raw]),
            ("dividing by the largest weight", [weight / max(raw) for weight in raw]),
        ],
    ),
    "cumulative_ranges": Step(
        6,
        adaboost.cumulative_ranges,
        [([0.5, 0.25, 0.25],), ([0.1, 0.6, 0.3],)],
        "Each range starts where the one before it ends.",
    ),
    "pick_rows": Step(
        6,
        adaboost.pick_rows,
        [(_RANGES, [0.9, 0.1, 0.6]), (_RANGES, [0.2, 0.2]), (_RANGES, [0.5, 0.0])],
        "Give one row for each draw, in order. A draw on a border belongs to the later row.",
        lambda *given: [("counting the rows from 1", [r + 1 for r in adaboost.pick_rows(*given)])],
    ),
    "boost": None,
    "weighted_vote": Step(
        8,
        adaboost.weighted_vote,
        [([2, 10, 1], [-1, 1, -1]), ([0.5, 0.25], [-1, 1])],
        "A stump with more say pulls harder, and the two kinds of vote pull opposite ways.",
        lambda says, votes: _pairs(vote_suspects(says, votes)),
    ),
}


def _agree(got: Any, expected: Any) -> bool:
    if isinstance(expected, (list, tuple)):
        is_as_long = isinstance(got, (list, tuple)) and len(got) == len(expected)
        return is_as_long and all(map(_agree, got, expected))
    return isinstance(got, Real) and abs(float(got) - expected) <= SLACK


def _judge_function(student: Student, name: str, step: Step) -> None:
    for arguments in step.inputs:
        call = f"{name}({', '.join(map(shown, arguments))})"
        about = Report(fault=f"Step {step.number}, {name},", facts=[["input", call]])
        got = student.call(about, getattr(student.module, name), *arguments)
        got, expected = got.tolist() if hasattr(got, "tolist") else got, step.right(*arguments)
        if _agree(got, expected):
            continue
        about.fault += " returns nothing yet." if got is None else " gives a wrong result."
        about.facts = [*about.facts, ["expected", shown(expected)], ["got", shown(got)]]
        slips = [words for words, result in step.slips(*arguments) if _agree(got, result)]
        about.remarks, about.hint = [f"You get that by {words}." for words in slips[:1]], step.hint
        raise Fault(about)


def judge_steps(student: Student, passed: list[str]) -> None:
    for name, step in STEPS.items():
        function = getattr(student.module, name, None)
        if not callable(function):
            raise Fault(Report(fault=f"The file has no function called {name}."))
        if step:
            _judge_function(student, name, step)
        elif name == "best_stump":
            whiteboard.judge_best_stump(student, function)
        else:
            whiteboard.judge_boost(student, function)
        passed.append(name)
