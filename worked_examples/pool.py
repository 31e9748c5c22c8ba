"""The exam form with no features: a fixed pool of classifiers, given by their wrong points."""

import re
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace
from functools import cached_property
from itertools import compress
from operator import ne
from typing import Any, ClassVar

from adaboost import Learner, WeakLearner, sign, total_error
from stump import Label, Rows, Table, Weights
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.explain import results
from worked_examples.kit.explain.board import Board
from worked_examples.kit.given import fixed, read_votes
from worked_examples.kit.notation import decimal, exact, exact_share, listed, plural, term
from worked_examples.kit.problem import Problem, signs_of
from worked_examples.kit.run import Run, play, tied_for_lowest
from worked_examples.kit.settings import Settings, check_weight_count
from worked_examples.kit.show.blocks import Block, Failure, Grid
from worked_examples.kit.typed import as_ascii, list_items, split_list
from worked_examples.kit.walkthrough import tell_steps_3_to_5, told

DEFAULT_ROUNDS = 10
MAX_POINTS = 500


@dataclass(frozen=True)
class PoolMember:
    name: str
    wrong_points: frozenset[str]

    def __call__(self, X: Rows) -> list[Label]:
        """A row of a pool holds a point's name and its label."""
        return [-label if missed else label for (_, label), missed in zip(X, self.wrong(X))]

    def wrong(self, X: Rows) -> list[bool]:
        return [row[0] in self.wrong_points for row in X]

    def __str__(self) -> str:
        return self.name


@dataclass(frozen=True)
class PoolProblem(Problem):
    row_noun: ClassVar[str] = "point"
    learner_noun: ClassVar[str] = "classifier"

    pool: Sequence[PoolMember] = ()
    furthest: bool = False
    class_count: int = 2  # of the real classes, which only the say depends on

    @cached_property
    def classes(self) -> list[Label]:
        return [-1, 1]

    @property
    def n_classes(self) -> int:
        return self.class_count

    @property
    def tie_rule(self) -> str:
        return super().tie_rule if self.label_names else "A tied vote counts as wrong."

    @property
    def meaning_of_signs(self) -> str:
        if self.label_names:
            return super().meaning_of_signs
        return " Every label is taken as +1, so a right vote is +1."

    def voter(self, number: int, learner: Any) -> str:
        return str(learner) if re.fullmatch(r"[^\W\d]\w*", str(learner)) else f"[{learner}]"

    @property
    def lists_its_rows(self) -> bool:
        return True

    def lengthened(self, rounds: int) -> Problem:
        longer = super().lengthened(min(rounds, len(self.pool)) if self.given else rounds)
        assert isinstance(longer, PoolProblem)
        return longer.in_order() if self.given else longer

    def candidates(self, X: Rows, y: Sequence[Label], weights: Weights) -> list[tuple[Any, float]]:
        errors = [total_error(weights, classifier.wrong(X)) for classifier in self.pool]
        return list(zip(self.pool, [min(e, 1 - e) if self.furthest else e for e in errors]))

    def weak_learner(self, literal: bool) -> WeakLearner:
        def train(weights: Weights) -> Learner:
            scores = [score for _, score in self.candidates(self.X, self.y, weights)]
            return self.pool[tied_for_lowest(scores)[0]]

        return lambda X, y: train

    def in_order(self) -> "PoolProblem":
        order = enumerate(self.pool[: self.rounds], 1)
        return replace(self, given={number: fixed(learner) for number, learner in order})


def pool_problem(
    points: Sequence[str],
    wrong_points: Mapping[str, Sequence[str]],
    settings: Settings,
    labels: Sequence[int] = (),
    **more: Any,
) -> PoolProblem:
    if len(set(points)) < len(points) or len(points) < 2:
        raise ValueError("--points needs two or more different names, such as A,B,C")
    if len(points) > MAX_POINTS:
        raise ValueError(f"a pool can have {MAX_POINTS} points at most")
    for name, missed in wrong_points.items():
        unknown = [point for point in missed if point not in points]
        if unknown:
            raise ValueError(f"{name} gets {unknown[0]} wrong, which is not one of the --points")
    pool = [PoolMember(name, frozenset(missed)) for name, missed in wrong_points.items()]
    y = labels or [+1] * len(points)
    return PoolProblem(
        Table(zip(points, y), ["point", "label"]), y, settings, row_names=points, pool=pool, **more
    )


def read_points(text: str, known: Sequence[str] = ()) -> list[str]:
    """Names, and ranges of them.

    >>> read_points("1-3, x8-x9, A-C, Q")
    ['1', '2', '3', 'x8', 'x9', 'A', 'B', 'C', 'Q']
    """
    points: list[str] = []
    for item in filter(None, split_list(text)):
        span = re.sub(r" *(-|\.\.+) *", "-", as_ascii(item))
        numbers = re.fullmatch(r"([^\W\d]*)(\d{1,9})-\1?(\d{1,9})", span)
        if item in known:
            points.append(item)
        elif numbers:
            first, last = int(numbers[2]), int(numbers[3])
            if not 0 <= last - first < MAX_POINTS:
                raise ValueError(f"the range {item} has to rise, by less than {MAX_POINTS} points")
            points += [f"{numbers[1]}{number}" for number in range(first, last + 1)]
        elif re.fullmatch("[A-Z]-[A-Z]|[a-z]-[a-z]", span) and span[0] < span[2]:
            points += map(chr, range(ord(span[0]), ord(span[2]) + 1))
        else:
            points.append(item)
    spelled = {point.casefold(): point for point in known}
    return [point if point in known else spelled.get(point.casefold(), point) for point in points]


def exam_table(run: Run, problem: PoolProblem) -> Grid:
    rounds = run.detailed
    weights = [exact(record.weights) for record in rounds]
    errors = [exact_share(record.error, record.weights) for record in rounds]
    rows = [
        [f"weight of {point}", *(term(own[at]) for own in weights)]
        for at, point in enumerate(problem.row_names)
    ]
    for member in problem.pool:
        own_errors = [total_error(own, member.wrong(problem.X)) for own in weights]
        rows.append([f"error of {member.name}", *map(term, own_errors)])
    chosen, scale = len(rows), problem.settings.convention.scale
    rows += [
        ["chosen", *(str(record.learner) for record in rounds)],
        ["its error", *map(term, errors)],
        ["its say", *(decimal(scale * record.say) for record in rounds)],
    ]
    return Grid(["", *(f"round {at + 1}" for at in range(len(rounds)))], rows, [chosen])


def tell_pool(board: Board) -> None:
    run, problem = board.run, board.problem
    assert isinstance(problem, PoolProblem)
    points = range(len(problem.y))
    if problem.label_names:
        columns = {"label": problem.y} | {f"{h} votes": h(problem.X) for h in problem.pool}
        rows = [
            [problem.name(at), *[problem.spell(own[at]) for own in columns.values()]]
            for at in points
        ]
        board.table(["point", *columns], rows)
    rows = [[h.name, problem.named(compress(points, h.wrong(problem.X)))] for h in problem.pool]
    board.table(["classifier", "gets wrong"], rows)
    aim = "error furthest from 1/2" if problem.furthest else "smallest error"
    if problem.given:
        board.text(f"The classifiers are used in the order given. {problem.tie_rule}")
    else:
        board.text(
            f"Each round picks the {aim}, and of equals the first listed. {problem.tie_rule}"
        )
    board.heading("The table")
    board.write(exam_table(run, problem))
    if len(run.voters) > DETAILED_ROUNDS:
        board.text(f"The rounds after round {DETAILED_ROUNDS} appear in the summary only.")
    for number, record in enumerate(run.detailed, 1):
        board.round(number)
        rivals = [str(rival) for rival in run.rivals(number)]
        whose = "It is the turn of" if problem.given else f"The {aim} is that of"
        board.text(f"{whose} {record.learner}{', tied with ' if rivals else ''}{listed(rivals)}.")
        tell_steps_3_to_5(board, record)
    board.heading("The answer sheet")
    if not any(run.says):
        board.write(Failure(results.nothing_learned(run)))
        return
    board.summary(as_on_a_paper=True)
    if not run.stop_reason and len(problem.given) == len(problem.pool):
        board.text("Training stopped: every classifier has had its turn.")
    elif not run.stop_reason:
        board.text(
            f"Training stopped: {plural(problem.rounds, 'round')} was the limit (see --rounds)."
        )
    elif len(run.voters) < problem.rounds and not problem.stop_when_right:
        board.text(f"So the vote has {len(run.voters)} of the {problem.rounds} rounds asked for.")
    signs = [sign(run.weighted_sum(row)) for row in problem.X]
    board.text(f"The vote gets {problem.named(compress(points, map(ne, signs, problem.y)))} wrong.")


def read_pool(
    options: Arguments,
) -> tuple[list[str], list[int], dict[int, str], dict[str, list[str]]]:
    """The points, any labels as signs and as typed, and each classifier's wrong points."""
    if bool(options.wrong) == bool(options.votes) or not (options.labels or options.points):
        raise ValueError("give --points with --wrong, or --labels with --votes")
    if options.votes and not options.labels:
        raise ValueError("--votes needs --labels, to tell which votes are wrong")
    words = list_items(as_ascii(options.labels or ""))
    points = read_points(options.points or f"1-{max(len(words), 1)}")
    ballots = [text.rpartition(":")[2] for text in options.votes]
    (labels, *votes), classes = read_votes([options.labels or "+", *ballots])
    if len(classes) != 2 or (options.labels and {*map(len, [labels, *votes])} != {len(points)}):
        raise ValueError(f"--labels and --votes need two classes, and {len(points)} entries each")
    wrong_points: dict[str, list[str]] = {}
    for at, text in enumerate(options.wrong or options.votes):
        name, _, missed = (part.strip() for part in text.rpartition(":"))
        if not name or name in wrong_points:
            raise ValueError(f'{text!r}: give each classifier its own name, as in "h1:B,E"')
        if votes:
            wrong_points[name] = list(compress(points, map(ne, votes[at], labels)))
        else:
            wrong_points[name] = read_points(missed, points)
    if not options.labels:
        return points, [], {}, wrong_points
    signs = signs_of(labels, classes)
    return points, signs, dict(zip((-1, +1), classes)) | dict(zip(signs, words)), wrong_points


def blocks(options: Arguments, settings: Settings) -> list[Block]:
    points, labels, label_names, wrong_points = read_pool(options)
    check_weight_count(settings, len(points))
    if not all(settings.weights):
        raise ValueError("a point of weight 0 plays no part: leave it out of --points")
    rounds = settings.rounds or (len(wrong_points) if options.in_order else DEFAULT_ROUNDS)
    if options.in_order and rounds > len(wrong_points):
        raise ValueError("--in-order uses each classifier once, so there are too many --rounds")
    problem = pool_problem(
        points,
        wrong_points,
        replace(settings, rounds=rounds),
        labels,
        label_names=label_names,
        furthest=options.furthest,
        stop_when_right=not settings.rounds and not options.in_order,
    )
    run = play(problem.in_order() if options.in_order else problem)
    return told(run, tell_pool, "Boosting a pool of classifiers")


def main() -> None:
    command = Command("pool", __doc__)
    add = command.add_argument
    add("--points", metavar="LIST", help="the points' names: A,B,C,D,E or 1-25")
    add("--labels", metavar="LIST", help="their labels, if the sheet gives them: +,+,-")
    words = "a classifier and its vote on each point: h1:+,-,-; one for each; needs --labels"
    add("--votes", action="append", default=[], metavar="NAME:LIST", help=words)
    words = 'a classifier and the points that it gets wrong: "h1:B,E" or "f:1-5"; one for each'
    add("--wrong", action="append", default=[], metavar="NAME:LIST", help=words)
    add = command.add_mutually_exclusive_group().add_argument
    add("--furthest", action="store_true", help="pick the error furthest from 1/2, not the least")
    add("--in-order", action="store_true", help="use each classifier once, in the order given")
    rounds = f"default: until the vote gets every point right, or {DEFAULT_ROUNDS}"
    command.add_settings(
        "weights", "learning_rate", "say_convention", "full", "brief", "check", rounds=rounds
    )
    command.run(blocks)


if __name__ == "__main__":
    main()
