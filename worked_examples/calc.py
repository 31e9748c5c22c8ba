"""Problems that give only figures: a round from its error, or a vote from errors or says."""

import math
from collections.abc import Sequence
from fractions import Fraction

from worked_examples.cli import Command, Options, between, explained
from worked_examples.display import bare_steps
from worked_examples.display.blocks import Blocks, Calculation, Heading, Text
from worked_examples.display.walkthrough import ROUNDING
from worked_examples.exam.checking_bare import check_bare
from worked_examples.run.bare import BareProblem, error_behind
from worked_examples.run.given import SIGNS, spelled_sign
from worked_examples.run.notation import term, value
from worked_examples.run.typed import as_ascii, list_items, read_number, read_numbers

MOST_CLASSIFIERS = 1000
_OPPOSITES = {"+1": "-1", "-1": "+1", "0": "1", "1": "0"}


def read_errors(options: Options) -> list[Fraction]:
    if options.wrong is not None:
        if not options.rows or options.wrong > options.rows:
            raise ValueError("--wrong needs --rows, and cannot be more than it")
        return [Fraction(options.wrong, options.rows)]
    if len(options.says) == 1 and (options.rows or options.weight):
        say = float(options.says[0])
        if abs(say) > 15:
            raise ValueError("a say beyond 15 leaves too little weight to work with")
        halved = say / 2 if options.say_convention == "full" else say
        return [Fraction(error_behind(halved, options.classes or 2))]
    accuracies = options.accuracies if options.accuracy is None else [options.accuracy]
    errors = options.errors if options.error is None else [options.error]
    if not all(0 <= share <= 1 for share in [*errors, *accuracies]):
        raise ValueError("an error or an accuracy is from 0 to 1; write a percentage as 25%")
    return [*errors, *(1 - accuracy for accuracy in accuracies)]


def read_votes(texts: Sequence[str]) -> tuple[list[list[str]], list[str]]:
    """The votes on each point, and the classes. Of two, the one that counts as +1 comes last."""
    votes = [list_items(as_ascii(text)) for text in texts]
    spelled = {vote.casefold(): vote for ballot in votes for vote in ballot}
    if set(spelled) <= {*SIGNS, "1"} and set(spelled) != {"1"}:
        spelled = {vote: f"{SIGNS.get(vote, 1):+}" for vote in spelled}
    classes = set(spelled.values())
    if len(classes) > 2 and classes & {"+", "-", "+1"}:
        raise ValueError(f"--votes mixes {', '.join(sorted(classes))}: spell each class one way")
    if len(classes) == 1:
        classes.add(_OPPOSITES.get(min(classes), "(any other)"))
    in_order = sorted(classes, key=lambda name: (spelled_sign(name), name.casefold().zfill(9)))
    return [[spelled[vote.casefold()] for vote in ballot] for ballot in votes], in_order


def set_problem(options: Options) -> BareProblem:
    errors, (votes, classes) = read_errors(options), read_votes(options.votes)
    count = len(errors or options.says)
    if not 1 <= count <= MOST_CLASSIFIERS:
        raise ValueError(f"give from 1 to {MOST_CLASSIFIERS:,} errors or says")
    if (options.rows or options.weight) and len(errors) != 1:
        raise ValueError(
            "--rows and --weight are for one round, so give one error or say with them"
        )
    if not errors and not votes:
        raise ValueError("--says needs --votes, such as --votes -1,+1,-1")
    for ballot in votes:
        if len(ballot) != count:
            raise ValueError(
                f"--votes has {len(ballot)} votes, but it needs {count}: one for each say"
            )
    if (options.classes or math.inf) < len(classes):
        raise ValueError(f"--votes names {len(classes)} classes, which is more than --classes")
    if votes and sum(error in (0, 1) for error in errors) > 1:
        raise ValueError(
            "two infinite says have no sum: training stops at the first error of 0 or 1"
        )
    return BareProblem(
        errors=errors,
        given_says=[float(say) for say in options.says],
        weight=options.weight or (Fraction(1, options.rows) if options.rows else None),
        votes=votes,
        classes=classes,
        n_classes=options.classes or max(len(classes), 2),
        learning_rate=options.learning_rate,
        is_full=options.say_convention == "full",
    )


def blocks(options: Options) -> Blocks:
    problem = set_problem(options)
    if options.check:
        yield Heading("Your numbers", 1)
        yield from [Text(check_bare(problem, claim)) for claim in options.check]
        return
    yield Heading("AdaBoost from figures alone", 1)
    yield ROUNDING
    yield Heading("The amount of say")
    if options.wrong is not None:
        working = f"{options.wrong} / {options.rows}"
        yield Calculation("error", "wrong rows / all rows", working, value(problem.errors[0]))
    elif options.says and problem.errors:
        yield Text(
            f"Solving the say's formula for the error gives {value(problem.errors[0])}. To check:"
        )
    elif options.accuracy is not None or options.accuracies:
        for error in problem.errors:
            yield Calculation("error", "1 - accuracy", f"1 - {term(1 - error)}", value(error))
    yield from bare_steps.says(problem)
    yield from bare_steps.weights(problem)
    yield from bare_steps.votes(problem)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("calc", __doc__)
    number, numbers = explained(read_number), explained(read_numbers)
    add = command.add_mutually_exclusive_group(required=True).add_argument
    add("--error", type=number, metavar="E", help="one classifier's total error: 1/4")
    add("--accuracy", type=number, metavar="A", help="or its accuracy: 3/4")
    add("--wrong", type=between(0, 10**12), metavar="N", help="or how many rows it gets wrong")
    add("--errors", type=numbers, default=[], metavar="LIST", help="several errors: 0.417,0.243")
    add("--accuracies", type=numbers, default=[], metavar="LIST", help="or several accuracies")
    add("--says", type=numbers, default=[], metavar="LIST", help="or the says themselves: 2,10,1")
    add = command.add_mutually_exclusive_group().add_argument
    add("--rows", type=between(1, 10**12), metavar="N", help="how many equally weighted rows")
    add("--weight", type=between(1e-12, 1, Fraction), metavar="W", help="or a row's weight so far")
    add = command.add_argument
    words = "each classifier's vote on a point: -1,+1,-1; once for each point"
    add("--votes", action="append", default=[], metavar="LIST", help=words)
    add("--classes", type=between(2, 10**6), metavar="K", help="how many classes there are")
    command.add_say()
    command.add_check()
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
