"""More than two classes: one round of SAMME and one of SAMME.R by hand, then both at length."""

import math
from dataclasses import replace
from functools import partial
from statistics import fmean
from typing import Any

from adaboost import initial_weights
from adaboost_support import AdaBoostClassifier
from stump import Table
from worked_examples.extensions import SammeRClassifier
from worked_examples.extensions.samme_r import real_rounds
from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.experiments import blobs, error_table, region_plot, staged_errors, stops
from worked_examples.kit.explain import formulas
from worked_examples.kit.explain.board import ROUNDING, Board
from worked_examples.kit.explain.pictures import round_pictures
from worked_examples.kit.notation import (
    decimal,
    exact_share,
    fine,
    listed,
    operand,
    percent,
    short,
    signed,
)
from worked_examples.kit.problem import Problem, question_words
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import (
    Block,
    Blocks,
    Calculation,
    Grid,
    Text,
    on_page,
    pictures,
    with_maths,
)
from worked_examples.kit.show.charts import curves
from worked_examples.kit.show.output import progress
from worked_examples.kit.walkthrough import tell_round, tell_vote, told

X, y = Table([[x] for x in range(1, 7)], ["x"]), list("AAABBC")


def above_one_half() -> Blocks:
    five = Problem(Table([[x] for x in range(1, 6)], ["x"]), list("ABCDE"), Settings(rounds=1))
    [record], n_classes = play(five).rounds, five.n_classes
    error = exact_share(record.error, record.weights)
    yield Text(
        with_maths(
            f"Take x = 1 to 5, with a class of its own for each. Two leaves can name two classes at"
            f" most, so the best stump has an error of {short(error)}. But a blind guess is wrong"
            f" `1 - 1/K = {1 - 1 / n_classes}` of the time, so the stump still beats chance, and"
            " its say is positive:"
        )
    )
    yield formulas.say(error, record.say, n_classes=n_classes)


def samme_r_round() -> Blocks:
    n = len(y)
    [record] = real_rounds(X, y, initial_weights(n), 1)
    learner, split = record.learner, record.learner.tree.splits[0]
    classes, K = learner.classes, len(learner.classes)
    yield Text(
        "The stump is the same, ",
        question_words(split.question),
        with_maths(
            f", but now a leaf votes for every class, by its"
            " probability p. So that no p is 0, each class gets an extra weight of `s = 1/n ="
            f" 1/{n}`. There is no error, and no say."
        ),
    )
    leaf, first = split.no, classes[0]
    p, votes = learner.probabilities(leaf), learner.votes(leaf)
    yield Text(f"Worked out for class {first} in the no leaf:")
    own, whole = fine(leaf.tally.get(first, 0)), fine(sum(leaf.tally.values()))
    working = f"({own} + 1/{n}) / ({whole} + {K} * 1/{n})"
    formula = "(class weight + s) / (leaf weight + K * s)"
    yield Calculation("p", formula, working, fine(p[0]), "samme_r.leaf_probabilities")
    mean = fmean(map(math.log, p))
    working = " + ".join(f"ln({fine(share)}) / {K}" for share in p)
    yield Calculation("mean", "(1/K) * the sum of the logs", working, short(mean))
    formula, working = "(K - 1) * (ln(p) - mean)", f"{K - 1} * (ln({fine(p[0])}) - {operand(mean)})"
    yield Calculation("vote", formula, working, short(votes[0]), "samme_r.class_votes")
    working, factor = f"e^({decimal(-votes[0])} / {K - 1})", fine(learner.factors(leaf)[first])
    yield Calculation("factor", "e^(-vote / (K - 1))", working, factor, "samme_r.weight_factor")
    rows = []
    for side, leaf in ("yes", split.yes), ("no", split.no):
        shares, votes, factors = (
            learner.probabilities(leaf),
            learner.votes(leaf),
            learner.factors(leaf),
        )
        for label, share, vote in zip(classes, shares, votes):
            figures = [decimal(leaf.tally.get(label, 0)), decimal(share), signed(round(vote, 12))]
            rows.append([side, label, *figures, fine(factors[label])])
    yield Grid(["leaf", "class", "weight", "p", "vote", "factor"], rows)
    yield Text(
        "A row's weight is multiplied by its own class's factor in its leaf, then normalized."
    )
    yield formulas.normalizer(record.raw_weights)
    columns = zip(y, split.question.ask(X, "yes", "no"), record.raw_weights, record.new_weights)
    rows = [
        [str(row), *cells, fine(raw), decimal(new)]
        for row, (*cells, raw, new) in enumerate(columns, 1)
    ]
    yield Grid(["row", "label", "leaf", "raw", "new weight"], rows)


def learning_curves(options: Arguments) -> Blocks:
    train, test = blobs(options.rows, options.seed), blobs(1000, options.seed + 1)
    samme, real = AdaBoostClassifier(options.rounds), SammeRClassifier(options.rounds)
    series = {}
    models: dict[str, Any] = {"SAMME": samme, "SAMME.R": real}
    for name, model in progress(models.items(), len(models), "model"):
        model.fit(*train)
        series[f"{name} train"] = staged_errors(model, train)
        series[f"{name} test"] = staged_errors(model, test)
    yield Text(f"Stumps on three overlapping clouds: {options.rows} rows to train, 1,000 to test.")
    yield error_table(series, options.rounds)
    yield pictures(curves("Learning curves", "error", series))
    yield from stops(models)
    ends = [f"{percent(series[f'{name} test'][-1])} for {name}" for name in models]
    yield Text(f"At the end, the test error is {listed(ends)}.")
    yield on_page(
        partial(region_plot, "SAMME", samme, samme.learners_, train),
        partial(region_plot, "SAMME.R", real, [learner.tree for learner in real.learners_], train),
    )


def tell(options: Arguments, board: Board) -> None:
    board.text(
        with_maths(
            "SAMME is AdaBoost with one change: for K classes, the say gains `1/2 ln(K - 1)`."
            " SAMME.R votes with probabilities; it was scikit-learn's default until version 1.6"
            " dropped it."
        )
    )
    board.data()
    board.text(ROUNDING)
    board.heading("One round of SAMME")
    board.write(round_pictures(board.run, 1))
    tell_round(board, 1)
    tell_vote(board, [4])
    board.heading("Why an error above 1/2 can be useful")
    board.show(above_one_half())
    board.heading("One round of SAMME.R")
    board.show(samme_r_round())
    board.heading("Many rounds")
    board.show(learning_curves(options))


def blocks(options: Arguments, settings: Settings) -> list[Block]:
    run = play(Problem(X, y, replace(settings, rounds=1)))
    return told(run, partial(tell, options), "More than two classes")


def main() -> None:
    command = Command("multiclass", __doc__, Settings(rounds=50))
    command.add_experiment(rows=150)
    command.add_settings("full", "check")
    command.run(blocks)


if __name__ == "__main__":
    main()
