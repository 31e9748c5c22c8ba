"""Problems that give only figures: a round from its error, a vote, the bound, or a sample."""

import math
from collections.abc import Iterable, Sequence
from fractions import Fraction
from functools import partial

from adaboost import say_per_class, sign, weighted_vote
from worked_examples.calc.draws import tell_draws
from worked_examples.calc.verdicts import on_a_round, on_a_vote, verdicts, versions
from worked_examples.kit.check.claims import Claim
from worked_examples.kit.check.conventions import BETA, HALF, error_behind
from worked_examples.kit.check.diagnosis import Case, Verdict
from worked_examples.kit.command import Arguments, Command, argument_type, within
from worked_examples.kit.explain import formulas, results
from worked_examples.kit.explain.board import ROUNDING
from worked_examples.kit.explain.pictures import ballot_plot, say_curve
from worked_examples.kit.given import read_votes
from worked_examples.kit.notation import exact, fine, listed, operand, short, term, value
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run
from worked_examples.kit.settings import Settings, as_numbers, as_weights
from worked_examples.kit.show.blocks import Block, Blocks, Calculation, Heading, Text, on_page
from worked_examples.kit.typed import read_number

MOST_CLASSIFIERS = 1000


def read_errors(options: Arguments, settings: Settings) -> list[Fraction]:
    if options.wrong is not None:
        if not options.rows or options.wrong > options.rows:
            raise ValueError("--wrong needs --rows, and cannot be more than it")
        return [Fraction(options.wrong, options.rows)]
    if options.says and (options.rows or options.weight or not options.votes):
        if max(map(abs, options.says)) > 15:
            raise ValueError("a say beyond 15 leaves too little weight to work with")
        halved = [float(say) / settings.convention.scale for say in options.says]
        return [Fraction(error_behind(say, options.classes or 2)) for say in halved]
    accuracies = options.accuracies if options.accuracy is None else [options.accuracy]
    errors = options.errors if options.error is None else [options.error]
    if not all(0 <= share <= 1 for share in [*errors, *accuracies]):
        raise ValueError("an error or an accuracy is from 0 to 1; write a percentage as 25%")
    return [*errors, *(1 - accuracy for accuracy in accuracies)]


def check_figures(
    options: Arguments, errors: Sequence[Fraction], votes: Sequence[Sequence[str]], n_named: int
) -> None:
    count = len(errors or options.says)
    if not 1 <= count <= MOST_CLASSIFIERS:
        raise ValueError(f"give from 1 to {MOST_CLASSIFIERS:,} errors or says")
    if (options.rows or options.weight) and len(errors) != 1:
        raise ValueError(
            "--rows and --weight are for one round, so give one error or say with them"
        )
    for ballot in votes:
        if len(ballot) != count:
            raise ValueError(
                f"--votes has {len(ballot)} votes, but it needs {count}: one for each say"
            )
    if (options.classes or math.inf) < n_named:
        raise ValueError(f"--votes names {n_named} classes, which is more than --classes")
    if votes and sum(error in (0, 1) for error in errors) > 1:
        raise ValueError(
            "two infinite says have no sum: training stops at the first error of 0 or 1"
        )


def tell_errors(
    options: Arguments, settings: Settings, errors: Sequence[Fraction], n_classes: int
) -> Blocks:
    """Where the errors come from, unless they were given."""
    if options.wrong is not None:
        working = f"{options.wrong} / {options.rows}"
        yield Calculation("error", "wrong rows / all rows", working, value(errors[0]))
    elif options.says and errors:
        twice = "2 * " if settings.convention is HALF else ""
        divided = f" / {n_classes - 1}" if n_classes > 2 else ""
        yield Text("Solve the say's formula for the error, and then check it.")
        if settings.learning_rate != 1:
            yield Text("A say that is given is taken as it was before the learning rate.")
        for say, error in zip(options.says, errors):
            working = f"1 / (1 + e^({twice}{operand(float(say))}){divided})"
            yield Calculation("error", f"1 / (1 + e^({twice}say){divided})", working, fine(error))
    elif options.accuracy is not None or options.accuracies:
        for error in errors:
            yield Calculation("error", "1 - accuracy", f"1 - {term(1 - error)}", value(error))


def tell_says(runs: Sequence[Run], errors: Sequence[Fraction]) -> Blocks:
    settings, n_classes = runs[0].problem.settings, runs[0].problem.n_classes
    if n_classes > 2:
        yield Text(f"There are K = {n_classes} classes, so this is SAMME.")
    for number, (error, run) in enumerate(zip(errors, runs), 1):
        say = run.rounds[0].say
        name = f"say {number}" if len(errors) > 1 else "say"
        yield formulas.say(error, say, settings, n_classes, name)
        if math.isinf(say):
            yield Text("An infinite say outweighs all the others, and leaves no weights to update.")
        elif say < 0:
            yield Text("That is worse than chance, so it counts against its own vote.")
        elif say == 0:
            yield Text("That is no better than chance, so it has no effect.")
    yield on_page(partial(say_curve, [float(error) for error in errors], n_classes, settings))


def tell_bound(runs: Sequence[Run], errors: Sequence[Fraction], repeats: int) -> Blocks:
    yield Heading("The bound")
    yield Text(
        "The training error is at most the product of the rounds' Z. Each Z is the sum of a round's"
        " raw weights, with the 1/2 in the say."
    )
    zs, rate = [run.normalizers[0] for run in runs], runs[0].problem.settings.learning_rate
    for number, (error, z, run) in enumerate(zip(errors, zs, runs), 1):
        name = f"Z {number}" if len(runs) > 1 else "Z"
        yield formulas.normalizer_from_error(
            error, z, name, run.rounds[0].say if rate != 1 else None
        )
    yield formulas.bound(zs * repeats, math.prod(zs * repeats))


def tell_weights(run: Run, error: Fraction, weight: Fraction | None) -> Blocks:
    [record], convention = run.rounds, run.problem.settings.convention
    yield Heading("The new weights")
    if weight:
        yield Text(f"A row weighs {term(weight)} before the round. First come the raw weights.")
    else:
        yield Text("These are the factors that a weight is multiplied by, shown on a weight of 1.")
    if convention is BETA:
        is_plain = run.problem.n_classes == 2 and run.problem.settings.learning_rate == 1
        yield formulas.beta(error, run.says[0], is_plain)
    own, kinds = weight or Fraction(1), ("wrong", "right")
    factors = convention.raw_weights([1, 1], record.wrong, record.say)
    for kind, is_wrong, factor in zip(kinds, record.wrong, factors):
        if convention.changes(is_wrong):
            yield formulas.raw_weight(f"a {kind} row", own, is_wrong, run.says[0], own * factor)
        else:
            yield Text(f"In this convention, a {kind} row's raw weight is the weight that it had.")
    yield Text("The wrong rows together weighed the error, and the right rows the rest.")
    total = error * factors[0] + (1 - error) * factors[1]
    working = f"{term(error)} * {fine(factors[0], 5)} + {term(1 - error)} * {fine(factors[1], 5)}"
    yield Calculation("Z", "sum of the raw weights", working, fine(total))
    new = [after / count for after, count in zip(exact(record.new_weights), run.problem.counts)]
    for kind, share, factor, after in zip(kinds, (error, 1 - error), factors, new):
        if weight and weight > share * 1.01:  # with room for an error that was rounded
            yield Text(
                f"It cannot be a {kind} row: all of those together weigh only {term(share)}."
            )
        else:
            name = f"new weight of a {kind} row" if weight else f"normalized factor, {kind} row"
            yield formulas.new_weight(name, own * factor, total, after)
    ratio = value(new[0] / new[1] if new[1] else factors[0] / factors[1])
    yield Text(
        f"So a wrong row now weighs {ratio} times as much as a right row that was its equal."
    )


def tell_ballot(
    says: Sequence[float], ballot: Sequence[str], classes: Sequence[str], n_classes: int
) -> Blocks:
    words = f"The votes are {listed(ballot)}."
    if n_classes == 2 and classes != ["-1", "+1"]:
        words += f" In the sum, {classes[0]} counts as -1 and {classes[1]} as +1."
    yield Text(words)
    if n_classes == 2:
        signs = signs_of(ballot, classes)
        total = weighted_vote(says, signs)
        yield from results.signed_vote(says, signs, total, sign(total), dict(zip((-1, 1), classes)))
    points = say_per_class(says, ballot, classes)
    names = {label: label for label in classes}
    yield from results.class_points(says, ballot, points, names)
    yield on_page(partial(ballot_plot, says, ballot, names, "say"))


def blocks(options: Arguments, settings: Settings) -> Blocks:
    if options.given_weights or settings.draws:
        others = options.rows or options.weight or options.votes or settings.rounds
        if others or not options.given_weights or not settings.draws:
            raise ValueError("--weights and --draws go together, and with no other figures")
        yield from tell_draws(options.given_weights, settings)
        return
    errors, repeats = read_errors(options, settings), settings.rounds or 1
    votes, classes = read_votes(options.votes, options.classes or 2)
    check_figures(options, errors, votes, len(classes))
    n_classes = options.classes or max(len(classes), 2)
    if settings.rounds and (len(errors) != 1 or n_classes != 2 or votes):
        raise ValueError("--rounds gives the bound for one error, with two classes and no --votes")
    if votes and n_classes > len(classes):
        classes.append("(any class with no vote)")
    weight = options.weight or (Fraction(1, options.rows) if options.rows else None)
    each_version = versions(options, settings, errors, n_classes)
    _, runs = next(each_version)
    says = [run.says[0] for run in runs] or [settings.learning_rate * say for say in options.says]
    if settings.check:
        all_runs = {"": runs, **dict(each_version)}
        all_says = {words: [run.says[0] for run in own] or says for words, own in all_runs.items()}

        def case_for(claim: Claim) -> tuple[Case | Verdict, Iterable[Block]]:
            if claim.quantity in ("vote", "points", "class"):
                return on_a_vote(claim, all_says, votes, classes, n_classes, settings)
            return on_a_round(claim, all_runs, repeats)

        yield from verdicts(settings.check, case_for)
        return
    yield Heading("AdaBoost from figures alone", 1)
    yield Text(ROUNDING)
    yield Heading("The amount of say")
    yield from tell_errors(options, settings, errors, n_classes)
    if errors:
        yield from tell_says(runs, errors)
    else:
        scaled = ", after the learning rate," if settings.learning_rate != 1 else ""
        yield Text(f"The says{scaled} are {listed([short(say) for say in says])}.")
    if n_classes == 2 and (len(runs) > 1 or settings.rounds):
        yield from tell_bound(runs, errors, repeats)
    if len(runs) == 1 and not runs[0].stop_reason and (weight or not settings.rounds):
        yield from tell_weights(runs[0], errors[0], None if weight == 1 else weight)
    for number, ballot in enumerate(votes, 1):
        yield Heading(f"The vote on point {number}" if len(votes) > 1 else "The vote")
        yield from tell_ballot(says, ballot, classes, n_classes)


def main() -> None:
    command = Command("calc", __doc__)
    number, numbers = argument_type(read_number), argument_type(as_numbers)
    add = command.add_mutually_exclusive_group(required=True).add_argument
    add("--error", type=number, metavar="E", help="one classifier's total error: 1/4")
    add("--accuracy", type=number, metavar="A", help="or its accuracy: 3/4")
    add("--wrong", type=within(0, 10**12), metavar="N", help="or how many rows it gets wrong")
    add("--errors", type=numbers, default=[], metavar="LIST", help="several errors: 0.417,0.243")
    add("--accuracies", type=numbers, default=[], metavar="LIST", help="or several accuracies")
    add("--says", type=numbers, default=[], metavar="LIST", help="or the says themselves: 2,10,1")
    words = "or each row's weight, for --draws: 1/8,1/8,3/4"
    add(
        "--weights",
        dest="given_weights",
        type=argument_type(as_weights),
        metavar="LIST",
        help=words,
    )
    add = command.add_mutually_exclusive_group().add_argument
    add("--rows", type=within(1, 10**12), metavar="N", help="how many equally weighted rows")
    add("--weight", type=within(1e-12, 1, Fraction), metavar="W", help="or a row's weight so far")
    add = command.add_argument
    words = "each classifier's vote on a point: -1,+1,-1; once for each point"
    add("--votes", action="append", default=[], metavar="LIST", help=words)
    add("--classes", type=within(2, 10**6), metavar="K", help="how many classes there are")
    command.add_settings("learning_rate", "say_convention", "check", "draws")
    command.add_settings(rounds="here: the bound after so many rounds at one error")
    command.run(blocks)


if __name__ == "__main__":
    main()
