"""The walkthrough on your own table. The label is the last column, unless you say otherwise."""

import re
from functools import partial
from typing import Any

from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.problem import PAPER_ROWS
from worked_examples.kit.settings import ALGORITHM, Settings
from worked_examples.kit.show.blocks import Block
from worked_examples.solve.fields import FileOptions
from worked_examples.solve.reader import read_dataset, read_like
from worked_examples.solve.solution import solution


def blocks(options: Arguments, settings: Settings) -> list[Block]:
    task = "regression" if settings.regression else "classes" if settings.classes else ""
    is_listed = re.match(r" *[-+\d.(]", options.weights or "")  # or else it names a column
    how = file_options(options, task, None if is_listed else options.weights)
    data = read_dataset(options.file, how)
    data.test = read_like(options.test, data, how) if options.test else None
    weights = options.weights if is_listed else data.weights or None
    return solution(options.file, data, settings.updated({"weights": weights}))


def add_file_options(command: Command) -> None:
    add = command.add_argument_group("the file").add_argument
    repeated = partial(add, action="append", default=[])
    add("--target", metavar="COLUMN", help="the label column (default: the last)")
    repeated("--ignore", metavar="COLUMNS", help="columns to leave out")
    repeated("--feature", metavar="COLUMNS", help="columns to use, though they seem to name rows")
    repeated("--missing", metavar="TEXT", help="a cell that stands for a missing value")
    repeated("--value", metavar="TEXT", help="a cell that only looks missing, such as NA")
    repeated("--numbers", metavar="COLUMNS", help="columns in which 1/8 and 0042 are numbers")
    repeated("--text", metavar="COLUMNS", help="columns to read as categories, even their numbers")
    add("--header", choices=("yes", "no"), help="whether the first row holds names")
    add("--decimal", choices=(".", ","), metavar="MARK", help="the decimal mark: . or ,")
    add("--dates", choices=("dmy", "mdy"), help="whether the day or the month comes first")
    add("--sideways", action="store_true", default=None, help="each column is a point")
    add("--upright", action="store_false", dest="sideways", help="each line is a point")
    add("--encoding", default="utf-8", help="such as cp1252 or utf-16 (default utf-8)")
    add("--keep-case", action="store_true", default=None, help="Aa and aa are different values")
    add("--ignore-case", action="store_false", dest="keep_case", help="Aa and aa are one value")


def file_options(options: Arguments, task: str, weights: str | None = None) -> FileOptions:
    header = {"yes": True, "no": False}.get(options.header)
    given: dict[str, Any] = vars(options) | {"header": header, "task": task, "weights": weights}
    return FileOptions(**{name: given[name] for name in FileOptions._fields})


def main() -> None:
    command = Command("solve", __doc__)
    command.add_argument("file", metavar="FILE", help="CSV, space-separated text, Markdown or ARFF")
    command.add_settings(rounds=f"default: those given, or 3, or 50 above {PAPER_ROWS} rows")
    command.add_settings(*ALGORITHM, "seed", "full", "brief", "check")
    command.add_settings("positive", "draws", "sample", "point")
    words = "starting weights: 1/4,1/4,1/2, or a column's name"
    command.add_argument("--weights", metavar="LIST", help=words)
    command.add_settings("holdout", "regression", "classes", "loss", "depth")

    add_file_options(command)
    command.add_argument("--test", metavar="FILE", help="a second file to measure accuracy on")
    command.run(blocks)


if __name__ == "__main__":
    main()
