"""Article 2's three differences between bagging and boosting, with bias and variance measured."""

from collections.abc import Callable, Sequence
from functools import partial
from statistics import fmean
from typing import Any, NamedTuple

from adaboost import say_per_class
from adaboost_support import AdaBoostClassifier
from adaboost_support.models import accuracy
from stump import Label, heaviest
from worked_examples.extensions import BaggingClassifier, RandomForestClassifier, tree_learner
from worked_examples.kit.command import Arguments, Command, within
from worked_examples.kit.experiments import Data, chessboard, disc, in_parallel, region_plot
from worked_examples.kit.notation import decimal, listed, percent
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Pictures, Plot, Text

TREES, TEST_ROWS = 25, 400
NOISE = 0.2
SHAPES: dict[str, tuple[str, Callable[[int, int, float], Data], float]] = {
    "Clean labels": ("The class is +1 inside a disc.", disc, 0),
    "Noisy labels": (
        f"The disc, with a {NOISE:.0%} chance of a flipped training label.",
        disc,
        NOISE,
    ),
    "Columns that only matter together": (
        "The class is +1 where x1 and x2 have the same sign, as in XOR. A vote of stumps is a sum"
        " of one term for each column, which cannot express that.",
        chessboard,
        0,
    ),
}


class Measures(NamedTuple):
    error: float
    bias: float
    variance: float


def early(rounds: int) -> int:
    return max(rounds // 10, 1)


def models(rounds: int, seed: int) -> dict[str, Any]:
    return {
        "stump": AdaBoostClassifier(1),
        "full tree": AdaBoostClassifier(1, weak_learner=tree_learner),
        "bagging": BaggingClassifier(TREES, random_state=seed),
        "forest": RandomForestClassifier(TREES, random_state=seed),
        "AdaBoost": AdaBoostClassifier(rounds),
        "AdaBoost, stopped early": AdaBoostClassifier(early(rounds)),
    }


def measure(fits: Sequence[Sequence[Label]], truth: Sequence[Label]) -> Measures:
    """Each fit is one model's predictions after training on another table.

    >>> measure([[1, 1], [1, 1], [1, -1], [1, 1]], [1, -1])
    Measures(error=0.375, bias=0.5, variance=0.125)
    """
    usual = [heaviest(say_per_class([1] * len(fits), votes, (-1, 1))) for votes in zip(*fits)]
    error, variance = (1 - fmean(accuracy(fit, goal) for fit in fits) for goal in (truth, usual))
    return Measures(error, 1 - accuracy(usual, truth), variance)


def try_models(
    options: Arguments, shape_name: str, seed: int, is_drawn: bool
) -> tuple[dict[str, list[Label]], list[Plot]]:
    """Each model's predictions after training on one fresh table, and perhaps its regions."""
    _, shape, noise = SHAPES[shape_name]
    train, (X, _) = shape(options.rows, seed, noise), shape(TEST_ROWS, options.seed, 0)
    predictions, plots = {}, []
    for name, model in models(options.rounds, seed).items():
        predictions[name] = model.fit(*train).predict(X)
        if is_drawn:
            plots.append(region_plot(f"{name}, on the first table", model, model.learners_, train))
    return predictions, plots


def experiment(options: Arguments, shape_name: str) -> Blocks:
    words, shape, noise = SHAPES[shape_name]
    yield Heading(shape_name)
    yield Text(words)
    jobs = [
        partial(
            try_models, options, shape_name, options.seed + number, options.html and number == 1
        )
        for number in range(1, options.repeats + 1)
    ]
    fits, plots = zip(*in_parallel(jobs, f"{shape_name}: table"))
    _, truth = shape(TEST_ROWS, options.seed, 0)
    names = list(fits[0])
    found = {name: measure([fit[name] for fit in fits], truth) for name in names}
    rows = [[name, *map(percent, measures)] for name, measures in found.items()]
    yield Grid(["model", "test error", "bias", "variance"], rows)
    stump, tree, bagging, _, boosting, stopped = found.values()
    yield Text(
        f"Bagging takes the full tree's variance from {percent(tree.variance)} to"
        f" {percent(bagging.variance)}. Boosting takes the stump's bias from {percent(stump.bias)}"
        f" to {percent(boosting.bias)}."
    )
    words = (
        f"From round {early(options.rounds)} to round {options.rounds}, AdaBoost's test error goes"
        f" from {percent(stopped.error)} to {percent(boosting.error)}."
    )
    if noise and boosting.error > stopped.error:
        words += (
            " So more rounds now do harm. That is its weakness: a flipped label is missed again"
            " and again, so it gets heavy, and later rounds are spent on fitting it. Full trees fit"
            " flipped labels too, so bagging need not do better."
        )
    better = [name for name in names[:4] if found[name].error < boosting.error]
    yield Text(words, f" It loses to {listed(better)} here." if better else "")
    yield Pictures(plots[0])


def blocks(options: Arguments, settings: Settings) -> Blocks:
    says = AdaBoostClassifier(options.rounds).fit(*disc(options.rows, options.seed + 1)).alphas_
    yield Heading("Bagging against boosting", 1)
    spread = f"its own say, such as {decimal(min(says))} to {decimal(max(says))}"
    yield Grid(
        ["", "bagging and the forest", "AdaBoost"],
        [
            [
                "learner",
                f"{TREES} full trees, to average out variance",
                f"{len(says)} stumps, to whittle down bias",
            ],
            [
                "training",
                "independent, each on its own sample",
                "in turn, each on the last one's weights",
            ],
            ["vote", "one vote each", spread],
        ],
    )
    yield Text(
        f"Each model is trained on {options.repeats} fresh tables of"
        f" {options.rows} rows, and tested on the same {TEST_ROWS} points with true labels. Its"
        " usual answer for a point is the commonest one over those fits. Bias is how often the"
        " usual answer is wrong; variance is how often one fit strays from it. The two need not add"
        " up to the error, as straying from a wrong answer helps."
    )
    for shape_name in SHAPES:
        yield from experiment(options, shape_name)


def main() -> None:
    command = Command("bagging_vs_boosting", __doc__, Settings(rounds=200))
    command.add_experiment(rows=150)
    words = "how many training tables (default %(default)s)"
    command.add_argument("--repeats", type=within(3, 1000), default=9, metavar="N", help=words)
    command.run(blocks)


if __name__ == "__main__":
    main()
