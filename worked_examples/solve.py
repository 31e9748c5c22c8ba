"""The walkthrough on your own table. The label is the last column, unless you say otherwise."""

from collections.abc import Sequence
from dataclasses import fields
from functools import partial

from worked_examples.cli import Command, Options, between, explained
from worked_examples.display.blocks import Blocks
from worked_examples.display.output import Progress, progress
from worked_examples.extensions.r2 import LOSSES
from worked_examples.run.problem import PAPER_ROWS
from worked_examples.run.typed import as_fraction, read_draws, read_weights
from worked_examples.solution import Choices, solution
from worked_examples.tables.reader import Reading, is_column_name, read_dataset, read_like


def blocks(options: Options) -> Blocks:
    given = vars(options).copy()
    given["header"] = {"yes": True, "no": False}.get(options.header)
    given["regression"] = options.task == "regression"
    reading = Reading(**{name: given[name] for name in Reading._fields})
    with Progress("reading file", 1) as meter:
        meter.show(1)
        data = read_dataset(options.file, reading, partial(progress, what="reading column"))
    given["point"] = [data.read_point(text) for text in options.point]
    given["test"] = read_like(options.test, data, reading) if options.test else None
    if options.weights and not is_column_name(options.weights):
        given["weights"] = read_weights(options.weights, len(data.y))
    else:
        given["weights"] = [as_fraction(weight) for weight in data.weights]
    choices = Choices(**{field.name: given[field.name] for field in fields(Choices)})
    return solution(options.file, data, choices)


def main(argv: Sequence[str] | None = None) -> None:
    command = Command("solve", __doc__)
    command.add_argument("file", metavar="FILE", help="CSV, space-separated text, Markdown or ARFF")
    command.add_rounds(None, f"default 3, or 50 above {PAPER_ROWS} rows")
    command.add_boosting()

    add = command.add_argument_group("what the problem sheet dictates").add_argument
    repeated = partial(add, action="append", default=[])
    add("--weights", metavar="LIST", help="starting weights: 1/4,1/4,1/2, or a column's name")
    add("--positive", metavar="LABEL", help="which of two classes counts as +1")
    repeated("--stump", metavar="RULE", help='"x <= 2.5 -> +1" or "2:always +1"; can be repeated')
    add("--draws", type=explained(read_draws), default=[], metavar="LIST", help="0.72,0.42,...")
    repeated("--point", metavar="LIST", help="a new point to classify: 5,8 or X1=5,X2=8")

    add = command.add_argument_group("the file").add_argument
    repeated = partial(add, action="append", default=[])
    add("--target", metavar="COLUMN", help="the label column (default: the last)")
    repeated("--ignore", metavar="COLUMNS", help="columns to leave out")
    repeated("--feature", metavar="COLUMNS", help="columns to use, though they seem to name rows")
    repeated("--missing", metavar="TEXT", help="a cell that stands for a missing value")
    repeated("--text", metavar="COLUMNS", help="columns to read as categories, even their numbers")
    add("--header", choices=("yes", "no"), help="whether the first row holds names")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--dates", choices=("dmy", "mdy"), help="whether the day or the month comes first")
    add("--sideways", action="store_true", default=None, help="each column is a point")
    add("--upright", action="store_false", dest="sideways", help="each line is a point")
    add("--encoding", default="utf-8", help="such as cp1252 or utf-16 (default utf-8)")
    add("--keep-case", action="store_true", help="take Aa and aa as different values")

    add = command.add_mutually_exclusive_group().add_argument
    add("--test", metavar="FILE", help="a second file to measure accuracy on")
    words = f"the share of rows to test on (default 0.25 above {PAPER_ROWS} rows)"
    add("--holdout", type=between(0, 0.9, float), metavar="SHARE", help=words)
    add = command.add_mutually_exclusive_group().add_argument
    task = partial(add, action="store_const", dest="task", default="")
    task("--regression", const="regression", help="predict a number, with AdaBoost.R2")
    task("--classes", const="classes", help="the label's many numbers are classes")
    command.add_argument("--loss", choices=LOSSES, help="for --regression (default linear)")
    words = f"of the trees, for --regression (default 1, or 3 above {PAPER_ROWS} rows)"
    command.add_argument("--depth", type=between(1, 100), metavar="N", help=words)
    command.run(blocks, argv)


if __name__ == "__main__":
    main()
