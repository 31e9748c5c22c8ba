"""The exam form with no features: a fixed pool of classifiers, given by their wrong points."""

import re
from collections.abc import Sequence
from dataclasses import replace

from worked_examples.cli import Command, Options
from worked_examples.display.blocks import Block, Heading
from worked_examples.display.pool_table import pool_walkthrough
from worked_examples.display.steps import Steps
from worked_examples.display.verdicts import verdicts
from worked_examples.run.engine import run_problem
from worked_examples.run.given import fixed
from worked_examples.run.pool import MAX_POINTS, pool_problem
from worked_examples.run.typed import as_ascii, read_weights, split_list

DEFAULT_ROUNDS = 10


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


def blocks(options: Options) -> list[Block]:
    points, wrong_points = read_points(options.points), {}
    for text in options.wrong:
        name, _, missed = (part.strip() for part in text.rpartition(":"))
        if not name or name in wrong_points:
            raise ValueError(f'--wrong {text!r}: give each classifier its own name, as in "h1:B,E"')
        wrong_points[name] = read_points(missed, points)
    weights = read_weights(options.weights, len(points)) if options.weights else []
    if not all(weights):
        raise ValueError("a point of weight 0 plays no part: leave it out of --points")
    problem = pool_problem(
        points,
        wrong_points,
        rounds=options.rounds or (len(wrong_points) if options.in_order else DEFAULT_ROUNDS),
        weights=weights,
        learning_rate=options.learning_rate,
        say_convention=options.say_convention,
        furthest=options.furthest,
        stop_when_right=not options.rounds and not options.in_order,
    )
    if options.in_order:
        if problem.rounds > len(problem.pool):
            raise ValueError("--in-order uses each classifier once, so there are too many --rounds")
        order = enumerate(problem.pool[: problem.rounds], 1)
        problem = replace(problem, given={number: fixed(learner) for number, learner in order})
    run = run_problem(problem)
    title = Heading("Boosting a pool of classifiers", 1)
    return verdicts(run, options.check) or [title, *pool_walkthrough(Steps(run, options.full))]


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("pool", __doc__)
    add = command.add_argument
    add("--points", required=True, metavar="LIST", help="the points' names: A,B,C,D,E or 1-25")
    words = (
        'a classifier and the points that it gets wrong, as in "h1:B,E" or "f:1-5"; one for each'
    )
    add("--wrong", action="append", required=True, metavar="NAME:LIST", help=words)
    add("--weights", metavar="LIST", help="starting weights, one a point: 1/4,1/4,1/2")
    add = command.add_mutually_exclusive_group().add_argument
    add("--furthest", action="store_true", help="pick the error furthest from 1/2, not the least")
    add("--in-order", action="store_true", help="use each classifier once, in the order given")
    command.add_rounds(None, f"default: until the vote gets every point right, or {DEFAULT_ROUNDS}")
    command.add_say()
    command.add_walkthrough()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
