"""Write AdaBoost yourself. A new FILE gets a skeleton; an existing one is run and judged.

For questions to answer on paper, use quiz.
"""

import sys
from collections.abc import Iterable
from pathlib import Path

from worked_examples.kit.command import Command, Options
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Blocks, Failure, Grid, Heading, Text
from worked_examples.practice.report import Report
from worked_examples.practice.supervisor import judge_file

SKELETON = Path(__file__).with_name("skeleton.txt")


def write_skeleton(path: Path) -> list[Block]:
    if path.stem in ("adaboost", "stump", *sys.stdlib_module_names):
        raise ValueError(f"a file called {path.name} would hide a module; try my_adaboost.py")
    with open(path, "x", encoding="utf-8") as file:  # "x" never overwrites
        file.write(SKELETON.read_text(encoding="utf-8"))
    words = "Fill in its functions from the top, and run this command again after each one."
    return [Heading("Write it yourself", 1), Text(f"Wrote {path}, a skeleton. {words}")]


def verdict(report: Report) -> Blocks:
    yield Heading("Write it yourself", 1)
    if report.passed:
        yield Text(f"Right: {', '.join(report.passed)}.")
    if not report.fault:
        yield Text("All is right.")
        yield from map(Text, report.remarks)
        return
    yield Failure(report.fault)
    if report.table:
        yield Grid(report.table[0], report.table[1:])
    if report.facts:
        yield Grid(["", ""], report.facts)
    yield from map(Text, report.remarks)
    if report.hint:
        yield Text(f"Hint: {report.hint}")


def blocks(options: Options, _: Settings) -> Iterable[Block]:
    path = Path(options.file)
    if path.suffix.lower() != ".py":
        raise ValueError(f"{path} should be a Python file, with a name that ends in .py")
    return verdict(judge_file(path)) if path.exists() else write_skeleton(path)


def main() -> None:
    command = Command("practice", __doc__)
    words = "your code: the skeleton's steps, or just adaboost(X, y, rounds) as on a whiteboard"
    command.add_argument("file", metavar="FILE.py", help=words)
    command.run(blocks)


if __name__ == "__main__":
    main()
