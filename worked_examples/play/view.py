"""What the playground shows for some points. The script only sends them, and shows the answer."""

import math
import re
from collections.abc import Mapping, Sequence
from dataclasses import replace
from html import escape
from typing import Any, NamedTuple

from adaboost import Round, normalize, total_error, update_weights
from stump import TOLERANCE, Question, Stump, Table, all_stumps, make_stump
from worked_examples.kit.explain.board import Board
from worked_examples.kit.explain.pictures import rows_plot, stump_plot, vote_plot
from worked_examples.kit.given import dictated
from worked_examples.kit.notation import decimal, plural, rows_named
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run, play, questions_of
from worked_examples.kit.settings import Settings, as_numbers
from worked_examples.kit.show.blocks import (
    Axis,
    Block,
    Dot,
    Heading,
    Line,
    Pictures,
    Plot,
    pictures,
)
from worked_examples.kit.show.charts import axis, scatter, with_regions
from worked_examples.kit.show.page import to_markup
from worked_examples.kit.show.svg import HEIGHT, WIDTH, Drawing
from worked_examples.kit.walkthrough import tell_steps_3_to_5

MOST_POINTS = MOST_ROUNDS = 50
MOST_TILT = 10


class State(NamedTuple):
    """A line is [column, threshold, the vote of the side below it]."""

    points: Sequence[Sequence[float]]  # each is [x, y, label], and then any starting weight
    box: Sequence[float]  # the two axes' ends
    names: Sequence[str]  # of the two columns, and of the classes -1 and +1
    challenge: str = ""
    round: int = 1
    kept: Mapping[str, Sequence[Any]] = {}  # the student's own lines, by round
    turn: str = ""  # "draw" while the student draws this round's line, and then "compare"
    line: Sequence[Any] = (0, 0, 1)
    tilt: float = 0  # the alpha that the student tries on that line's mistakes


class Shown(NamedTuple):
    sentence: str
    round: int = 0
    plots: Sequence[Plot | None] = ()
    working: Sequence[Block] = ()
    voters: Sequence[Round] = ()
    is_last: bool = True  # whether no round can follow
    tilted: str = ""  # what the student's alpha does
    tilts: tuple[int, int] = (-1, 2)  # the alphas to choose from


def _are_numbers(values: Any, count: int) -> bool:
    is_list = isinstance(values, (list, tuple)) and len(values) == count
    return is_list and all(type(value) in (int, float) and abs(value) < 1e100 for value in values)


def _is_a_point(point: Any) -> bool:
    return _are_numbers(point, 3) and point[2] in (-1, 1)


def _what_it_lacks(state: State) -> str:
    if len(state.points) > MOST_POINTS:
        return f"at most {MOST_POINTS} points"
    is_weighted = [_are_numbers(point, 4) and point[3] > 0 for point in state.points]
    points = [point[:3] for point in state.points] if all(is_weighted) else state.points
    if not all(map(_is_a_point, points)):
        return "points such as [2, 3, -1], with a weight after each or after none"
    if not _are_numbers([state.tilt], 1) or abs(state.tilt) > MOST_TILT:
        return f"a tilt from -{MOST_TILT} to {MOST_TILT}"
    ranges = [state.box[:2], state.box[2:]] if _are_numbers(state.box, 4) else [(0, 0)]
    if not all(high - low > 1e-9 * max(abs(low), 1e-90) for low, high in ranges):
        return "a box of two rising ranges"
    if [type(name) for name in state.names] != [str] * 4:
        return "four names"
    if type(state.round) is not int or not 1 <= state.round <= MOST_ROUNDS:
        return f"a round from 1 to {MOST_ROUNDS}"
    for number, line in ("0", state.line), *state.kept.items():
        if not (re.fullmatch("[0-9]{1,2}", number) and _is_a_point(line) and line[0] in (0, 1)):
            return "lines such as [0, 2.5, 1]"
    return ""


def read_state(given: Any) -> State:
    try:
        state = State(**given)
        lacking = _what_it_lacks(state)
    except (TypeError, AttributeError):
        lacking = f"just these parts, each of its kind: {', '.join(State._fields)}"
    if lacking:
        raise ValueError(f"it needs {lacking}")
    return state


def _problem(state: State) -> Problem:
    X = Table([point[:2] for point in state.points], state.names[:2])
    axes = []
    for name, low, high in zip(X.columns, state.box[::2], state.box[1::2]):
        ticks = [tick for tick in axis(name, [low, high]).ticks if low <= tick[0] <= high]
        axes.append(Axis(name, low, high, ticks))
    y, names = [int(point[2]) for point in state.points], dict(zip((-1, 1), state.names[2:]))
    weights = as_numbers([weight for point in state.points for weight in point[3:]])
    return Problem(
        X, y, Settings(rounds=state.round, weights=weights), label_names=names, axes=axes
    )


def _played(problem: Problem, lines: Mapping[int, Sequence[Any]]) -> Run:
    given = {
        number: dictated(
            Question(int(column), problem.X.columns[int(column)], "<=", at), side, -side
        )
        for number, (column, at, side) in lines.items()
    }
    return play(replace(problem, given=given), literal=False)


def _working(run: Run, title: str, up_to_the_say: bool = False) -> list[Block]:
    blocks: list[Block] = [Heading(title, 3)]
    board, number, record = Board(run, blocks.append, "alpha"), len(run.rounds), run.rounds[-1]
    board.number, board.every_round_is_new = number, True
    assert isinstance(record.learner, Stump)
    if number in run.problem.given:
        board.text("Your stump: ", run.problem.rule(record.learner), ".")
    elif up_to_the_say:
        board.text("The stump with the lowest Gini score: ", run.problem.rule(record.learner), ".")
    else:
        data = run.training_set(number)
        tallied = make_stump(record.learner.question, *data)  # the quick search leaves 1e-16 for 0
        board.choice(all_stumps(*data), tallied, most=3)
    if up_to_the_say:
        board.error_and_say(record.weights, record.wrong, record.error, record.say)
    else:
        tell_steps_3_to_5(board, record)
    return blocks


def view(state: State) -> dict[str, Any]:
    """The first picture is the one to act on."""
    problem = _problem(state)
    if len(problem.classes) == 2:
        shown = _a_round(state, problem)
    elif len(problem.y) < 2:
        shown = Shown("Boosting needs two points or more: tap the picture to add some.")
    else:
        shown = Shown(
            "All the points have one class, so there is nothing to learn: relabel or add one."
        )
    plots = pictures(*shown.plots).plots
    if not plots:
        numbers = [str(row + 1) for row in range(len(problem.y))]
        X, y, classes = problem.X, problem.y, problem.label_names
        plots = [scatter("The points", X, y, classes, names=numbers, axes=problem.axes)]
    left, top, right, bottom = Drawing(plots[0]).frame
    return {
        "frame": [left / WIDTH, right / WIDTH, bottom / HEIGHT, top / HEIGHT],
        "round": shown.round,
        "isLast": shown.is_last,
        "sentence": shown.sentence,
        "tilted": shown.tilted,
        "tilts": shown.tilts,
        "stumps": _stumps(problem, shown.voters),
        "first": to_markup([Pictures(plots[:1])]),
        "second": to_markup([Pictures(plots[1:])]),
        "working": to_markup(shown.working),
    }


def _stumps(problem: Problem, voters: Sequence[Round]) -> str:
    """Article 1's diagram: each stump, small, times its alpha. They add up to the vote."""
    terms, empty = [], Plot("", problem.axes[0], problem.axes[1])
    for number, record in enumerate(voters, 1):
        questions = questions_of([record.learner])
        picture = Drawing(with_regions(empty, record.learner, questions, [-1, +1])).thumbnail()
        about = (
            f'data-round="{number}" title="Round {number}: {escape(problem.rule(record.learner))}"'
        )
        terms.append(
            f"<button {about}><span>{decimal(record.say, 2)} &times;</span>{picture}</button>"
        )
    return " + ".join(terms) + " = the vote" if terms else ""


def _progress(run: Run, rounds: int) -> str:
    n = len(run.problem.y)
    right = n - run.standing(rounds).mistakes
    words = f"After {plural(rounds, 'round')}, the vote gets {right} of {n} right."
    own = [str(number) for number in sorted(run.problem.given) if number <= rounds]
    return f"{words} It uses your line from {rows_named(own, 'round')}." if own else words


def _verdict(mine: Round, best: Round) -> str:
    assert isinstance(mine.learner, Stump) and isinstance(best.learner, Stump)
    own, lowest = mine.learner.score(), best.learner.score()
    words = f"The best has {decimal(best.error)} and {decimal(best.say)}."
    if own <= lowest + TOLERANCE:
        return f"{words} Both have the lowest Gini score, {decimal(lowest)}."
    return f"{words} It is picked for its Gini score, {decimal(lowest)}; yours is {decimal(own)}."


def _a_round(state: State, problem: Problem) -> Shown:
    kept = {int(number): line for number, line in state.kept.items()}
    if state.turn:
        kept = {number: line for number, line in kept.items() if number < state.round}
    run = _played(problem, kept)
    number = len(run.rounds)
    if not state.turn or number < state.round:
        vote = vote_plot(run, number) if any(run.says) else None
        words = _progress(run, len(run.voters)) if vote else "There is no vote yet."
        if run.stop_reason:
            words += f" Training stops in round {number}: {run.stop_reason}."
        plots, working = [stump_plot(run, number), vote], _working(run, f"Round {number}")
        return Shown(
            words, number, plots, working, run.voters if vote else (), bool(run.stop_reason)
        )

    own = _played(problem, kept | {number: state.line})
    mine, working = own.rounds[-1], _working(own, "Your line", True)
    words = f"Your line has an error of {decimal(mine.error)}, and an alpha of {decimal(mine.say)}."
    beside, voters = None, list[Round]()
    if state.turn == "compare":
        beside = stump_plot(run, number, "The stump that AdaBoost picks")
        working += _working(run, "The best stump", True)
        words += f" {_verdict(mine, run.rounds[-1])}"
    elif any(run.says[: number - 1]):
        beside, voters = vote_plot(run, number - 1), run.rounds[: number - 1]
        words += f" {_progress(run, number - 1)}"
    return _with_tilt(Shown(words, number, [beside], working, voters, False), own, state.tilt)


def _with_tilt(shown: Shown, run: Run, tilt: float) -> Shown:
    """The last round's rows as this alpha would weigh them, and what every alpha would do."""
    problem, mine = run.problem, run.rounds[-1]

    def share_and_z(alpha: float) -> tuple[float, float]:
        raw_weights = update_weights(mine.weights, mine.wrong, alpha)
        return total_error(raw_weights, mine.wrong), sum(raw_weights)

    share, z = share_and_z(tilt)
    words = f"The wrong rows hold {decimal(share, 3)} of the weight, and Z is {decimal(z)}."
    weights = normalize(update_weights(mine.weights, mine.wrong, tilt))
    title = "Your line. A row's area is its weight" + (", after your tilt." if tilt else ".")
    rows = rows_plot(problem, title, weights, mine.wrong)
    rows = rows and with_regions(rows, mine.learner, questions_of([mine.learner]), problem.classes)

    own = min(max(mine.say, 1 - MOST_TILT), MOST_TILT - 1) if math.isfinite(mine.say) else 0
    low, high = math.floor(min(-0.5, own - 0.3, tilt)), math.ceil(max(1, own + 0.3, tilt))
    alphas = [low + (high - low) * step / 60 for step in range(61)]
    shares, zs = zip(*map(share_and_z, alphas))
    top = max(2, z)
    lines = [
        Line([(low, 0.5), (high, 0.5)]),
        Line([(alpha, own) for alpha, own in zip(alphas, zs) if own <= top], 2, "Z"),
        Line([*zip(alphas, shares)], 3, "the wrong rows' share"),
    ]
    dots = [Dot(tilt, z), Dot(tilt, share)]
    chart = Plot(
        "Each tilt", axis("alpha", [low, high]), axis("", [0, top]), lines=lines, dots=dots
    )
    return shown._replace(plots=[rows, *shown.plots, chart], tilted=words, tilts=(low, high))
