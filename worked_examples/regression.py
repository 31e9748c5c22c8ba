"""Boosting for numbers: one round of AdaBoost.R2 and the weighted median by hand, then a curve."""

from stump import Table
from worked_examples.extensions.r2 import AdaBoostRegressor
from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.experiments import wave
from worked_examples.kit.explain import r2_steps
from worked_examples.kit.explain.board import ROUNDING
from worked_examples.kit.notation import plural
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Pictures, Text
from worked_examples.kit.show.output import progress

X, y = Table([[x] for x in range(1, 9)], ["x"]), [2, 2, 3, 5, 9, 10, 10, 15]


def blocks(options: Arguments, settings: Settings) -> Blocks:
    names = [str(row + 1) for row in range(len(y))]
    small = AdaBoostRegressor(3, loss=options.loss, max_depth=1, random_state=options.seed)
    first, *_ = small.fit_by_round(X, y)
    yield Heading("AdaBoost.R2: boosting for numbers", 1)
    yield Text(
        "A prediction of a number is wrong by degrees, so each row gets a loss from 0 to 1. The"
        " average loss takes the place of the total error, and a weighted median that of the vote."
    )
    yield Grid(["row", "x", "y"], [[name, str(x), str(v)] for name, [x], v in zip(names, X, y)])
    yield Text(ROUNDING)
    yield Heading("One round")
    yield from r2_steps.round_working(small, X, y, first, names)
    yield Heading("The weighted median")
    yield Text("Each later tree is grown on a sample drawn by the weights.")
    yield r2_steps.tree_table(small)
    yield from r2_steps.median(small, [7])

    yield Heading("The fitted curve")
    train, test = wave(options.rows, options.seed), wave(1000, options.seed + 1)
    for rounds in 1, options.rounds:
        model = AdaBoostRegressor(rounds, loss=options.loss, random_state=options.seed)
        for _ in progress(model.fit_by_round(*train), rounds, "round"):
            pass
        trees = f"{plural(len(model.learners_), 'tree')} of depth {model.max_depth}"
        yield Heading(f"{trees}, on a noisy wave", 3)
        yield Pictures([r2_steps.fit_plot(model, *train, "y")])
        yield r2_steps.quality(model, "test", *test, "y")
    yield Text(f"Training stopped: {model.stop_reason_}.")


def main() -> None:
    command = Command("regression", __doc__, Settings(rounds=50))
    command.add_experiment(rows=300)
    command.add_settings("loss")
    command.run(blocks)


if __name__ == "__main__":
    main()
