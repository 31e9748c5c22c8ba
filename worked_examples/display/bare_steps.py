"""A problem that gives only figures, as blocks."""

import math
from functools import partial

from worked_examples.display import formulas, results
from worked_examples.display.blocks import Blocks, Calculation, Heading, Text, on_page
from worked_examples.display.charts import say_curve
from worked_examples.display.pictures import ballot_plot
from worked_examples.run.bare import BareProblem
from worked_examples.run.exact import confirmed
from worked_examples.run.notation import fine, listed, short, term, value


def says(problem: BareProblem) -> Blocks:
    settings = problem.n_classes, problem.learning_rate, problem.is_full
    if problem.n_classes > 2:
        yield Text(f"There are K = {problem.n_classes} classes, so this is SAMME.")
    for number, (error, say) in enumerate(zip(problem.errors, problem.says), 1):
        name = f"say {number}" if len(problem.errors) > 1 else "say"
        yield formulas.say(error, say, *settings, name)
        if math.isinf(say):
            yield Text("An infinite say outweighs all the others, and leaves no weights to update.")
        elif say < 0:
            yield Text("That is worse than chance, so it counts against its own vote.")
        elif say == 0:
            yield Text("That is no better than chance, so it has no effect.")
    if not problem.errors:
        scaled = ", after the learning rate," if problem.learning_rate != 1 else ""
        yield Text(f"The says{scaled} are {listed([short(say) for say in problem.says])}.")
        return
    yield on_page(
        partial(say_curve, [float(e) for e in problem.errors], problem.n_classes, problem.say_scale)
    )
    if len(problem.normalizers) > 1:
        yield Text(
            "The product of the rounds' Z = 2 sqrt(error (1 - error)) bounds the training error."
        )
        yield formulas.bound(problem.normalizers, math.prod(problem.normalizers))


def weights(problem: BareProblem) -> Blocks:
    update = problem.update()
    if not update:
        return
    [error], [say], weight = problem.errors, problem.says, problem.weight
    up, down = update.factors
    yield Heading("The new weights")
    odds = formulas.squared_factor(error, problem.n_classes, problem.learning_rate, problem.is_full)
    if weight:
        yield Text(f"A row weighs {term(weight)} before the round. First come the raw weights.")
    else:
        yield Text("With no --rows or --weight, these are the factors for a weight of 1.")
    yield formulas.raw_weight("a wrong row", weight or 1, True, say, odds)
    if problem.is_full:
        yield Text("Under the full convention, a right row's raw weight is the weight that it had.")
    else:
        yield formulas.raw_weight("a right row", weight or 1, False, say, odds)
    yield Text("The wrong rows together weighed the error, and the right rows the rest.")
    formula = "error * e^say + (1 - error)" + ("" if problem.is_full else " * e^(-say)")
    working = f"{term(error)} * {fine(up, 5)} + {term(1 - error)} * {fine(down, 5)}"
    yield Calculation("Z", f"sum of the raw weights = {formula}", working, fine(update.total))
    for at, (kind, share) in enumerate([("wrong", error), ("right", 1 - error)]):
        if weight and weight > share * 1.01:  # with room for an error that was rounded
            yield Text(
                f"It cannot be a {kind} row: all of those together weigh only {term(share)}."
            )
            continue
        name = f"new weight of a {kind} row" if weight else f"factor for a {kind} row"
        yield formulas.new_weight(
            name, update.raw_weights[at], update.total, update.new_weights[at]
        )
    ratio = confirmed((1 - error) / error * (problem.n_classes - 1), up / down)
    yield Text(
        f"So a wrong row now weighs {value(ratio)} times as much as a right row that was its equal."
    )


def votes(problem: BareProblem) -> Blocks:
    names = {label: label for label in problem.classes}
    for number, ballot in enumerate(problem.votes, 1):
        yield Heading(f"The vote on point {number}" if len(problem.votes) > 1 else "The vote")
        words = f"The votes are {listed(ballot)}."
        if problem.n_classes == 2 and list(names) != ["-1", "+1"]:
            words += " In the sum, {} counts as -1 and {} as +1.".format(*names)
        yield Text(words)
        if problem.n_classes == 2:
            yield from results.signed_vote(problem.says, ballot, names)
        yield from results.class_points(problem.says, ballot, names)
        yield on_page(partial(ballot_plot, problem.says, ballot, names))
