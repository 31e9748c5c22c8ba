"""Lists the commands."""

import runpy
import sys

from worked_examples.kit.catalogue import COMMANDS, EXAMPLES
from worked_examples.kit.command import Command
from worked_examples.kit.show.blocks import Blocks, Grid, Heading, Text


def blocks() -> Blocks:
    yield Heading("AdaBoost by hand", 1)
    yield Text(f"Start with: {EXAMPLES['placement']}")
    for purpose, commands in COMMANDS.items():
        yield Heading(purpose, 3)
        yield Grid(["", ""], [[name, words] for name, (_, words) in commands.items()])
    yield Text(
        "Each takes --help, which starts with an example, and all but play take --html FILE."
    )


if __name__ == "__main__":
    if sys.argv[1:] and sys.argv[1] in EXAMPLES:  # a space was typed for the dot
        runpy.run_module(f"worked_examples.{sys.argv.pop(1)}", run_name="__main__", alter_sys=True)
    else:
        Command("", __doc__).run(lambda options, settings: blocks())
