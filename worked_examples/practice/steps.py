"""Judging the skeleton's functions one by one, against the core's."""

from collections.abc import Callable, Iterator, Sequence
from dataclasses import replace
from functools import partial
from itertools import product
from numbers import Real
from typing import Any, NamedTuple

import adaboost
import stump
from stump import Rows
from worked_examples.kit.check.conventions import error_behind
from worked_examples.kit.check.slips import SLIPS, History, Redone, redo
from worked_examples.kit.check.suspects import Suspect, score_suspects, vote_suspects
from worked_examples.kit.notation import decimal
from worked_examples.kit.run import leaves
from worked_examples.practice.program import SLACK, Program, as_python
from worked_examples.practice.reference import STYLES, Case, Style, best_votes, cases
from worked_examples.practice.student import WRONG, Report, Student
from worked_examples.practice.whole import judge_whole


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
    slips = _slips_in(3, History([error, 1 - error], [[True, False]]), lambda redone: redone.say)
    no_half = "leaving the 1/2 out, which some books do, but the skeleton wants it"
    return [(no_half, 2 * adaboost.amount_of_say(error)), *slips]


def _weight_slips(sign: int, weight: float, say: float) -> list[tuple[str, Any]]:
    error = error_behind(say)
    history = History([weight] * 2, [[True, False]], counts=[error / weight, (1 - error) / weight])
    return list(_slips_in(4, history, lambda redone: redone.raw_weights[sign < 0]))


def _sums(model: Any, X: Rows) -> list[float]:
    pairs = [pair if isinstance(pair[0], Real) else pair[::-1] for pair in model]  # in either order
    return [
        sum(say * (yes if row[column] <= t else no) for say, (column, t, yes, no) in pairs)
        for row in X
    ]


_MODEL = [(0.9, (0, 2, 1, -1)), (0.5, (1, 5, -1, 1)), (0.3, (0, 6, -1, 1))]
_RANGES = [(0, 0.5), (0.5, 0.75), (0.75, 1.0)]
# None for those that are judged on whole tables. Step 6 comes last, as nothing else uses it.
STEPS: dict[str, Step | None] = {
    "initial_weights": Step(
        1,
        adaboost.initial_weights,
        [(4,), (5,)],
        "What must each of n equal numbers be, if they are to add up to 1?",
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
    ),
    "boost": None,
    "weighted_vote": Step(
        8,
        adaboost.weighted_vote,
        [([2, 10, 1], [-1, 1, -1]), ([0.5, 0.25], [-1, 1])],
        "A stump with more say pulls harder, and the two kinds of vote pull opposite ways.",
        lambda says, votes: _pairs(vote_suspects(says, votes)),
    ),
    "predict": Step(
        8,
        lambda model, row: adaboost.sign(_sums(model, [row])[0]),
        [(_MODEL, [2, 9]), (_MODEL, [3, 1]), (_MODEL, [2, 1]), (_MODEL, [7, 9])],
        "Ask each stump for its vote on the row, and give the sign of the weighted vote.",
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
        "Give one row for each draw, counting from 0. A draw on a border belongs to the later row.",
    ),
}


def _agree(got: Any, expected: Any) -> bool:
    if isinstance(expected, (list, tuple)):
        is_as_long = isinstance(got, (list, tuple)) and len(got) == len(expected)
        return is_as_long and all(map(_agree, got, expected))
    return isinstance(got, Real) and abs(float(got) - expected) <= SLACK


def _shown(value: object) -> str:
    if isinstance(value, (list, tuple)):
        items = ", ".join(map(_shown, value[:12]))
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    if isinstance(value, float):
        return f"{value:.6g}"
    return str(getattr(value, "__name__", None) or repr(value))[:80]


def _mismatch(student: Student, about: Report, expected: str, got: Any, *remarks: str) -> Report:
    words = about.words + (" returns nothing yet." if got is None else " gives a wrong result.")
    table = [["", ""], ["expected", expected], ["got", _shown(got)]]
    return Report(words, WRONG, table, remarks, about.paste, student.printed())


def _judge_function(student: Student, name: str, step: Step) -> None:
    for arguments in step.inputs:
        call = f"{name}({', '.join(map(_shown, arguments))})"
        about = Report(f"Step {step.number}, {name},", paste=[call])
        got = student.call(about, getattr(student.module, name), *arguments)
        got, expected = got.tolist() if hasattr(got, "tolist") else got, step.right(*arguments)
        if not _agree(got, expected):
            slips = [words for words, result in step.slips(*arguments) if _agree(got, result)]
            remarks = [f"You get that by {words}." for words in set(slips) if len(set(slips)) == 1]
            raise _mismatch(student, about, _shown(expected), got, *remarks, f"Hint: {step.hint}")


def _judge_best_stump(student: Student) -> list[Style]:
    """Returns the styles that it follows."""
    styles = STYLES
    for is_weighted, case in product((False, True), cases()):
        X, y = [list(row) for row in case.X], list(case.y)
        sizes = [1 + 7 * row % 5 if is_weighted else 1 for row in range(len(y))]
        weights = [round(weight, 3) for weight in adaboost.normalize(sizes)]
        about = Report(
            "Step 2, best_stump,", paste=[*as_python(X, y, 1)[:-1], f"weights = {weights}"]
        )
        got = student.call(about, student.module.best_stump, X, y, weights)
        try:
            votes = _sums([(1, got)], X)
        except (TypeError, ValueError, IndexError):
            raise _mismatch(student, about, "(column, threshold, yes, no)", got) from None
        styles = [style for style in styles if tuple(votes) in best_votes(case, weights, style)]
        if not styles:
            report = _beside_ours(about, case, weights, got)
            more = ["It passed with equal weights: are the weights used?"] if is_weighted else []
            raise replace(report, remarks=[*report.remarks, *more], printed=student.printed())
    return styles


def _beside_ours(about: Report, case: Case, weights: Sequence[float], got: Any) -> Report:
    best = stump.stump_learner(case.X, case.y)(weights)
    assert best.question
    ours = best.question.column, best.question.value, best.yes.vote, best.no.vote
    table, scores = [["", "stump", "yes leaf", "no leaf", "Gini score"]], []
    for whose, own in ("yours", got), ("ours", ours):
        found = stump.make_stump(stump.Question(own[0], "", "<=", own[1]), case.X, case.y, weights)
        tallies = [" : ".join(f"{weight:.3f}" for weight in leaf) for leaf in leaves(found)]
        table.append([whose, _shown(own), *tallies, decimal(found.score())])
        scores.append(found.score())
    remark = "Each leaf shows its weight of -1, then of +1. The lowest score should win."
    if scores[0] <= scores[1] + stump.TOLERANCE:
        remark += (
            " Yours is as low, so look at its votes: each is its leaf's heavier class, +1 or -1."
        )
    rows = [["X", "y", "weight", "yours", "ours", ""]]
    for *given, own, vote in zip(case.X, case.y, weights, _sums([(1, got)], case.X), best(case.X)):
        rows.append([*map(_shown, [*given, own, vote]), "<-- differs" if own != vote else ""])
    words, working = f"{about.words} gives a wrong result.", [("The two stumps' votes:", rows)]
    return replace(about, words=words, table=table, remarks=[remark], working=working)


def _judge_boost(student: Student, styles: Sequence[Style], predict: Any = None) -> list[str]:
    """With their `predict`, if it is given, and otherwise with ours."""
    case = cases()[0]
    X, y = [list(row) for row in case.X], list(case.y)
    about = Report("Step 7, boost,", paste=as_python(X, y, 1))
    got = student.call(about, student.module.boost, X, y, 1)
    try:
        _sums(got, X)
    except (TypeError, ValueError, IndexError):
        raise _mismatch(student, about, "a list of (say, stump)", got) from None

    def fit(tables: Sequence[tuple[Any, Any]], rounds: int) -> Any:
        model = student.module.boost(*tables[-1], rounds)
        return partial(predict or (lambda own, row: _sums(own, [row])[0]), model)

    try:
        return judge_whole([Program(student, fit, by_row=True)], styles)
    except Report as report:
        step = "Step 8, predict, on what your boost returns" if predict else "Step 7, boost"
        raise replace(report, words=f"{step}: {report.words}") from None


def judge_steps(student: Student, passed: list[str]) -> list[str]:
    """Returns remarks, or raises a Report."""
    remarks, styles = list[str](), STYLES
    for name, step in STEPS.items():
        function = getattr(student.module, name, None)
        if not callable(function) and name == "predict":
            remarks.append("To finish, add predict(model, row), which gives +1 or -1.")
            continue
        if not callable(function):
            raise Report(f"The file has no function called {name}.")
        if step:
            _judge_function(student, name, step)
        if name == "best_stump":
            styles = _judge_best_stump(student)
        elif name in ("boost", "predict"):
            remarks = _judge_boost(student, styles, function if name == "predict" else None)
        passed.append(name)
    return remarks
