"""The classic textbook examples, each ending with the printed figures beside ours."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from functools import partial
from typing import NamedTuple

from adaboost_support import AdaBoostClassifier
from stump import Question, Table
from worked_examples.extensions import tree_learner
from worked_examples.kit.check.checking import Checker, subject
from worked_examples.kit.check.claims import read_claim
from worked_examples.kit.check.conventions import error_behind
from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.explain import formulas, results
from worked_examples.kit.explain.board import Board
from worked_examples.kit.given import dictated
from worked_examples.kit.notation import decimal, exact_share
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import Run, play, questions_of
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Blocks, Grid, Heading, Text, phrase
from worked_examples.kit.typed import read_answer
from worked_examples.kit.walkthrough import tell_all, tell_rounds, told
from worked_examples.pool import PoolProblem, pool_problem, tell_pool


class Classic(NamedTuple):
    source: str
    problem: Problem
    printed: Sequence[str]  # in the form that --check takes
    thresholds: Sequence[float] = ()
    mistakes: Sequence[int | None] = ()  # of the vote, after each round
    sums: Sequence[str] = ()  # each row's weighted sum, at the end


def _each_round(quantity: str, figures: str) -> list[str]:
    return [f"{n}:{quantity}={figure}" for n, figure in enumerate(figures.split(), 1)]


def _weights(number: int, rows: Sequence[object], figures: str) -> list[str]:
    return [f"{number}:weight:{row}={w}" for row, w in zip(rows, figures.split(), strict=True)]


def _mit(furthest: bool, last_error: str) -> Classic:
    wrong = {"<2": "BE", "<4": "BCE", "<6": "C", ">2": "ACD", ">4": "AD", ">6": "ABDE"}
    source = "MIT 6.034, 2012 quiz 4, as in its boosting lab"
    return Classic(
        f"{source}, by the error furthest from 1/2" if furthest else source,
        pool_problem("ABCDE", wrong, Settings(rounds=10), furthest=furthest, stop_when_right=True),
        _each_round("error", f"1/5 1/4 {last_error}")
        + _weights(1, "ABCDE", "1/8 1/8 1/2 1/8 1/8")
        + _weights(2, "ABCDE", "1/12 1/4 1/3 1/12 1/4")
        + _weights(3, "ABCDE", "1/4 3/20 1/5 1/4 3/20"),
    )


LEAST_ERROR = Settings(criterion="error")
CLASSICS = {
    "li-hang": Classic(
        "Li Hang, Statistical Learning Methods, example 8.1",
        Problem(
            Table([[x] for x in range(10)], ["x"]), [1, 1, 1, -1, -1, -1, 1, 1, 1, -1], LEAST_ERROR
        ),
        _each_round("error", "0.3 0.2143 0.1820")
        + _each_round("say", "0.4236 0.6496 0.7514")
        + _weights(1, [1, 4, 7], "0.07143 0.07143 0.16667")
        + _weights(2, [1, 4, 7], "0.0455 0.1667 0.106")
        + _weights(3, [1, 4, 7], "0.125 0.102 0.065"),
        thresholds=[2.5, 8.5, 5.5],
        mistakes=[3, 3, 0],
    ),
    "freund-schapire": Classic(
        "Freund and Schapire's toy example, in a third party's reading of their figure",
        Problem(
            Table(
                zip([1, 2, 3, 4, 6, 6, 7, 8, 9, 10], [5, 2, 1, 6, 8, 5, 9, 7, 8, 2]), ["x1", "x2"]
            ),
            [1, 1, -1, -1, 1, -1, 1, 1, -1, -1],
            LEAST_ERROR,
        ),
        _each_round("error", "0.30 0.21 0.14") + _each_round("say", "0.42 0.65 0.92"),
        mistakes=[None, None, 0],
    ),
    "statquest": Classic(
        "StatQuest (Josh Starmer), the eight patients with and without heart disease",
        Problem(
            Table(
                zip(
                    [1, 0, 1, 1, 0, 0, 1, 1],
                    [1, 1, 0, 1, 1, 1, 0, 1],
                    [205, 180, 210, 167, 156, 125, 168, 172],
                ),
                ["chest_pain", "blocked_arteries", "weight"],
            ),
            [1, 1, 1, 1, 0, 0, 0, 0],
            Settings(rounds=1, draws=[0.72, 0.42, 0.83, 0.51]),
        ),
        ["error=1/8", "say=0.97", "raw:4=0.33", "raw:1=0.05", "sum=0.68"]
        + _weights(1, [4, 1], "0.49 0.07"),
        thresholds=[176],
    ),
    "harrington": Classic(
        "Peter Harrington, Machine Learning in Action, the five-row example",
        Problem(
            Table(zip([1.0, 2.0, 1.3, 1.0, 2.0], [2.1, 1.1, 1.0, 1.0, 1.0]), ["x0", "x1"]),
            [1, 1, -1, -1, 1],
            LEAST_ERROR,
        ),
        _each_round("say", "0.69314718 0.97295507 0.89587973")
        + _weights(2, range(1, 6), "0.28571429 0.07142857 0.07142857 0.07142857 0.5"),
        sums=["1.17568763", "2.56198199", "-0.77022252", "-0.77022252", "0.61607184"],
    ),
    "tan": Classic(
        "Tan, Steinbach and Kumar, Introduction to Data Mining",
        Problem(
            Table([[x / 10] for x in range(1, 11)], ["x"]),
            [1, 1, 1, -1, -1, -1, -1, 1, 1, 1],
            given={
                1: dictated(Question(0, "x", "<=", 0.75), -1, 1),
                2: dictated(None, 1),
                3: dictated(Question(0, "x", "<=", 0.3), 1, -1),
            },
        ),
        _each_round("say", "1.738 2.7784 4.1195"),
    ),
    "mit": _mit(furthest=False, last_error="1/6"),
    "mit-furthest": _mit(furthest=True, last_error="5/6"),
    "xor": Classic(
        "XOR, where no stump beats chance",
        Problem(Table([[0, 0], [0, 1], [1, 0], [1, 1]], ["x1", "x2"]), [-1, 1, 1, -1]),
        [],
    ),
}

# StatQuest also gives the say that a stump on chest pain would have had.
CHEST_PAIN = replace(
    CLASSICS["statquest"].problem, given={1: dictated(Question(0, "chest_pain", "==", 1))}
)
CHEST_PAIN_SAY, CHEST_PAIN_CORRECTED = 0.42, 0.25


def other_figures(classic: Classic, run: Run) -> Iterator[tuple[str, str, str, bool]]:
    """(What, printed, ours, whether they agree) for the figures that no slip could explain."""
    for number, (learner, printed) in enumerate(zip(run.learners, classic.thresholds), 1):
        ours = questions_of([learner])[0].value
        yield f"Round {number}, threshold", f"{printed:g}", f"{ours:g}", printed == ours
    for number, count in enumerate(classic.mistakes, 1):
        if count is not None:
            ours = run.standing(number).mistakes
            yield f"Round {number}, mistakes of the vote", str(count), str(ours), count == ours
    for number, (row, text) in enumerate(zip(run.problem.X, classic.sums), 1):
        total = run.weighted_sum(row)
        agrees = read_answer(text).matches(total)
        yield f"Weighted sum of row {number}", text, decimal(total, 8), agrees


def comparison(classic: Classic, run: Run) -> Blocks:
    yield Heading("The printed figures beside ours")
    yield Text("The printed figures are given as widely reproduced; your edition may differ.")
    figures, explanations, checker = [], [], Checker(run)
    for claim in map(read_claim, classic.printed):
        verdict = checker.check(claim, is_printed=True)
        figures.append((subject(claim, run), claim.text, verdict.ours, verdict.is_right))
        if not verdict.is_right:
            explanations.append(phrase(f"{subject(claim, run)}: ", verdict.words))
    figures += other_figures(classic, run)
    rows = [[*cells, "agrees" if agrees else "<-- differs"] for *cells, agrees in figures]
    differing = [at for at, figure in enumerate(figures) if not figure[-1]]
    yield Grid(["figure", "printed", "ours", ""], rows, differing)
    yield from map(Text, explanations)


def chest_pain() -> Blocks:
    [record] = play(CHEST_PAIN).rounds
    error = exact_share(record.error, record.weights)
    yield Text(
        f"For a stump on chest pain, the printed say is {CHEST_PAIN_SAY}, which belongs to an error"
        f" of {error_behind(CHEST_PAIN_SAY):.2f}. That stump's error is {error}, and the author has"
        f" corrected its say to {CHEST_PAIN_CORRECTED}:"
    )
    yield formulas.say(error, record.say)


def beyond_stumps(run: Run) -> Blocks:
    X, y = run.problem.X, run.problem.y
    yield Heading("What helps")
    yield Text(results.nothing_learned(run))
    model = AdaBoostClassifier(weak_learner=partial(tree_learner, max_depth=2)).fit(X, y)
    yield Text(
        f"With trees of depth 2, the accuracy is {model.score(X, y):.0%}: {model.stop_reason_}."
    )


def tell_classic(name: str, board: Board) -> None:
    classic, run = CLASSICS[name], board.run
    if isinstance(run.problem, PoolProblem):
        tell_pool(board)
    elif run.voters:
        tell_all(board)
    else:
        tell_rounds(board)
        board.show(beyond_stumps(run))
    if classic.printed:
        board.show(comparison(classic, run))
    if name == "statquest":
        board.show(chest_pain())


def blocks(options: Arguments, settings: Settings) -> list[Block]:
    if not options.name:
        sources = [[name, classic.source] for name, classic in CLASSICS.items()]
        title = Heading("python -m worked_examples.textbook NAME", 1)
        return [title, Grid(["NAME", "source"], sources)]
    classic = CLASSICS[options.name]
    given = {name: getattr(settings, name) for name in settings.offered}
    problem = classic.problem.having(offered=settings.offered, **given)
    return told(play(problem), partial(tell_classic, options.name), classic.source)


def main() -> None:
    command = Command("textbook", __doc__)
    command.add_argument(
        "name",
        nargs="?",
        type=lambda name: name.lower().replace("_", "-").replace(" ", "-"),
        choices=CLASSICS,
        help="leave it out to list the sources",
    )
    command.add_settings("full", "brief", "check")
    command.run(blocks)


if __name__ == "__main__":
    main()
