"""Lists the commands."""

import runpy
import sys

from worked_examples.kit.command import Command
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Text

COMMANDS = {
    "Read along with the articles": {
        "placement": "article 1: ten students, every stage (start here)",
        "five_rows": "article 2: the eight steps, resampling and shrinkage",
        "gini_by_hand": "article 3: Gini leaf by leaf, and why its sum is 0.84",
        "class_points": "article 4: one stump per feature, points per class",
        "census": "article 5: the weights of 15,016 rows",
    },
    "Prepare for an exam": {
        "solve": "the walkthrough on your own CSV file",
        "calc": "problems that give only figures: errors, says and votes",
        "pool": "a fixed pool of classifiers, given by the points that they get wrong",
        "textbook": "the classic examples, with the printed figures beside ours",
        "quiz": "fresh problems for paper, with your slips diagnosed",
        "practice": "write AdaBoost yourself, and have your code judged",
    },
    "Experiment": {
        "multiclass": "SAMME and SAMME.R",
        "regression": "AdaBoost.R2 and the weighted median",
        "tuning": "rounds, learning rate, depth and sampling",
        "bagging_vs_boosting": "bias and variance, on clean and noisy labels",
    },
}


def blocks() -> Blocks:
    yield Heading("python -m worked_examples.NAME", 1)
    for purpose, commands in COMMANDS.items():
        yield Heading(purpose, 3)
        yield Grid(["NAME", "what it shows"], list(commands.items()))
    yield Text("Each takes --help, and --html FILE to write an illustrated page.")


if __name__ == "__main__":
    names = [name for group in COMMANDS.values() for name in group]
    if sys.argv[1:] and sys.argv[1] in names:  # a space was typed for the dot
        runpy.run_module(f"worked_examples.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
    else:
        Command("", __doc__).run(lambda options, settings: blocks())
