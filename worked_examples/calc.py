"""Problems that give only figures: a round from its error, or a vote from errors or says."""

import math
from collections.abc import Sequence
from dataclasses import replace
from fractions import Fraction
from functools import partial

from adaboost import say_per_class, sign, weighted_vote
from stump import Table
from worked_examples.kit.check.checking import check, check_bound, check_vote
from worked_examples.kit.check.claims import SUBJECTS, Claim
from worked_examples.kit.check.conventions import error_behind
from worked_examples.kit.command import Command, Options, argument_type, within
from worked_examples.kit.explain import formulas, results
from worked_examples.kit.explain.board import ROUNDING
from worked_examples.kit.explain.pictures import say_curve
from worked_examples.kit.given import SIGNS, spelled_sign
from worked_examples.kit.notation import exact, fine, listed, short, term, value
from worked_examples.kit.problem import signs_of
from worked_examples.kit.run import Run, play
from worked_examples.kit.settings import Settings, as_numbers
from worked_examples.kit.show.blocks import Blocks, Calculation, Heading, Text, on_page
from worked_examples.kit.typed import as_ascii, list_items, read_number
from worked_examples.pool import PoolMember, PoolProblem

MOST_CLASSIFIERS = 1000
_OPPOSITES = {"+1": "-1", "-1": "+1", "0": "1", "1": "0"}


def one_round_on_groups(
    error: Fraction, weight: Fraction, settings: Settings, n_classes: int
) -> Run:
    """A pool of two points: all the wrong rows, and all the right rows, each of this weight."""
    shares = {name: share for name, share in (("wrong", error), ("right", 1 - error)) if share}
    problem = PoolProblem(
        Table([[name] for name in shares]),
        [1] * len(shares),
        replace(settings, rounds=1, weights=list(shares.values())),
        row_names=list(shares),
        counts=[share / weight for share in shares.values()],
        pool=[PoolMember("the classifier", frozenset(["wrong"]))],
        class_count=n_classes,
    )
    return play(problem.in_order())


def read_errors(options: Options, settings: Settings) -> list[Fraction]:
    if options.wrong is not None:
        if not options.rows or options.wrong > options.rows:
            raise ValueError("--wrong needs --rows, and cannot be more than it")
        return [Fraction(options.wrong, options.rows)]
    if len(options.says) == 1 and (options.rows or options.weight):
        say = float(options.says[0])
        if abs(say) > 15:
            raise ValueError("a say beyond 15 leaves too little weight to work with")
        halved = say / settings.convention.scale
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


def check_figures(
    options: Options, errors: Sequence[Fraction], votes: Sequence[Sequence[str]], n_named: int
) -> None:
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
    if (options.classes or math.inf) < n_named:
        raise ValueError(f"--votes names {n_named} classes, which is more than --classes")
    if votes and sum(error in (0, 1) for error in errors) > 1:
        raise ValueError(
            "two infinite says have no sum: training stops at the first error of 0 or 1"
        )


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
    if len(runs) > 1 and n_classes == 2:
        yield Text(
            "The product of the rounds' Z, with the 1/2 in the say, bounds the training error."
        )
        normalizers = [run.normalizers[0] for run in runs]
        yield formulas.bound(normalizers, math.prod(normalizers))


def tell_weights(run: Run, error: Fraction, weight: Fraction | None) -> Blocks:
    [record], convention = run.rounds, run.problem.settings.convention
    yield Heading("The new weights")
    if weight:
        yield Text(f"A row weighs {term(weight)} before the round. First come the raw weights.")
    else:
        yield Text("With no --rows or --weight, these are the factors for a weight of 1.")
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
            name = f"new weight of a {kind} row" if weight else f"factor for a {kind} row"
            yield formulas.new_weight(name, own * factor, total, after)
    ratio = value(new[0] / new[1] if new[1] else factors[0] / factors[1])
    yield Text(
        f"So a wrong row now weighs {ratio} times as much as a right row that was its equal."
    )


def tell_ballot(says: Sequence[float], ballot: Sequence[str], classes: Sequence[str]) -> Blocks:
    words = f"The votes are {listed(ballot)}."
    if len(classes) == 2 and classes != ["-1", "+1"]:
        words += f" In the sum, {classes[0]} counts as -1 and {classes[1]} as +1."
    yield Text(words)
    if len(classes) == 2:
        signs = signs_of(ballot, classes)
        total = weighted_vote(says, signs)
        yield from results.signed_vote(says, signs, total, sign(total), dict(zip((-1, 1), classes)))
    points = say_per_class(says, ballot, classes)
    yield from results.class_points(says, ballot, points, {label: label for label in classes})


def verdict_on(
    claim: Claim, runs: Sequence[Run], says: Sequence[float], ballots: Sequence[Sequence[int]]
) -> Text:
    """`ballots` holds each point's signs, if there are two classes."""
    about, last = SUBJECTS[claim.quantity].capitalize(), claim.round or None
    if claim.quantity == "vote":
        points = {str(number): signs for number, signs in enumerate(ballots, 1)}
        if (claim.of or "1") not in points:
            raise ValueError("a claim like vote:2=7 needs two classes, and --votes for that point")
        verdict = check_vote(claim.text, says[:last], points[claim.of or "1"][:last])
    elif claim.quantity == "bound" and runs and runs[0].problem.n_classes == 2:
        verdict = check_bound(claim.text, [run.rounds[0] for run in runs[:last]])
    elif claim.quantity in ("error", "say", "sum", "raw", "weight") and runs:
        if claim.round > len(runs):
            raise ValueError(f"--check asks about round {claim.round}, but the last is {len(runs)}")
        if claim.of.lower() not in ("", "wrong", "right"):
            raise ValueError("here a row is called wrong or right, as in weight:wrong=1/10")
        about += f" of a {claim.of} row" if claim.of else ""
        about += f" {claim.round}" if len(runs) > 1 else ""
        verdict = check(runs[claim.round - 1], claim._replace(round=1))
    else:
        raise ValueError(f"these figures do not give {SUBJECTS[claim.quantity]} to check")
    return Text(f"{about}: ", verdict.words)


def blocks(options: Options, settings: Settings) -> Blocks:
    errors, (votes, classes) = read_errors(options, settings), read_votes(options.votes)
    check_figures(options, errors, votes, len(classes))
    n_classes = options.classes or max(len(classes), 2)
    if votes and n_classes > len(classes):
        classes.append("(any class with no vote)")
    weight = options.weight or (Fraction(1, options.rows) if options.rows else None)
    runs = [
        one_round_on_groups(error, weight or Fraction(1), settings, n_classes) for error in errors
    ]
    says = [run.says[0] for run in runs] or [settings.learning_rate * say for say in options.says]
    if settings.check:
        ballots = [signs_of(ballot, classes) for ballot in votes if n_classes == 2]
        yield Heading("Your numbers", 1)
        yield from [verdict_on(claim, runs, says, ballots) for claim in settings.check]
        return
    yield Heading("AdaBoost from figures alone", 1)
    yield Text(ROUNDING)
    yield Heading("The amount of say")
    if options.wrong is not None:
        working = f"{options.wrong} / {options.rows}"
        yield Calculation("error", "wrong rows / all rows", working, value(errors[0]))
    elif options.says and errors:
        yield Text(f"Solving the say's formula for the error gives {value(errors[0])}. To check:")
    elif options.accuracy is not None or options.accuracies:
        for error in errors:
            yield Calculation("error", "1 - accuracy", f"1 - {term(1 - error)}", value(error))
    if errors:
        yield from tell_says(runs, errors)
    else:
        scaled = ", after the learning rate," if settings.learning_rate != 1 else ""
        yield Text(f"The says{scaled} are {listed([short(say) for say in says])}.")
    if len(runs) == 1 and not runs[0].stop_reason:
        yield from tell_weights(runs[0], errors[0], weight)
    for number, ballot in enumerate(votes, 1):
        yield Heading(f"The vote on point {number}" if len(votes) > 1 else "The vote")
        yield from tell_ballot(says, ballot, classes)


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
    add = command.add_mutually_exclusive_group().add_argument
    add("--rows", type=within(1, 10**12), metavar="N", help="how many equally weighted rows")
    add("--weight", type=within(1e-12, 1, Fraction), metavar="W", help="or a row's weight so far")
    add = command.add_argument
    words = "each classifier's vote on a point: -1,+1,-1; once for each point"
    add("--votes", action="append", default=[], metavar="LIST", help=words)
    add("--classes", type=within(2, 10**6), metavar="K", help="how many classes there are")
    command.add_settings("learning_rate", "say_convention", "check")
    command.run(blocks)


if __name__ == "__main__":
    main()
