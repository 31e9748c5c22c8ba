"""Write AdaBoost yourself. A new FILE gets a skeleton; an existing one is run and judged.

For questions to answer on paper, use quiz.
"""

import json
import os
import subprocess
import sys
from collections.abc import Iterable, Sequence
from pathlib import Path

from worked_examples.kit.command import Arguments, Command
from worked_examples.kit.settings import Settings
from worked_examples.kit.show.blocks import Block, Blocks, Failure, Grid, Heading, Listing, Text
from worked_examples.practice import student
from worked_examples.practice.student import CANNOT_JUDGE, RIGHT, WRONG, Report

SKELETON = Path(__file__).with_name("skeleton.txt")


def write_skeleton(path: Path) -> list[Block]:
    if path.stem in sys.stdlib_module_names:
        raise ValueError(f"a file called {path.name} would hide a module; try my_adaboost.py")
    path.touch(exist_ok=False)
    try:
        path.write_text(SKELETON.read_text(encoding="utf-8"), encoding="utf-8")
    except OSError:  # half a skeleton would be judged next time, and never written again
        path.unlink()
        raise
    words = "Fill in its functions from the top, and run this command again after each one."
    return [Heading("Write it yourself", 1), Text(f"Wrote {path}, a skeleton. {words}")]


def judged(path: Path) -> tuple[list[str], Report]:
    """In a process of its own, so that no loop or crash in a student's code can hang us."""
    path.read_bytes()  # so that a file that cannot be read is reported as that
    judge = [sys.executable, "-B", "-m", "worked_examples.practice.judge"]
    folders = filter(None, [str(student.PROJECT), os.environ.get("PYTHONPATH")])
    try:
        done = subprocess.run(
            [*judge, str(path.resolve()), str(student.SECONDS_A_CALL)],
            env=os.environ | {"PYTHONPATH": os.pathsep.join(folders), "MPLBACKEND": "Agg"},
            input=b"",
            capture_output=True,
            timeout=20 * student.SECONDS_A_CALL,
        )
        passed, found = json.loads(done.stdout)
        return passed, Report(**found)
    except subprocess.TimeoutExpired:
        return [], Report("It took over a minute in all.", CANNOT_JUDGE)
    except json.JSONDecodeError:
        last_words = done.stderr.decode(errors="replace").splitlines()[-1:]
        return [], Report("Python ended before a verdict.", CANNOT_JUDGE, remarks=last_words)


def verdict(passed: Sequence[str], report: Report) -> Blocks:
    yield Heading("Write it yourself", 1)
    if passed:
        yield Text(f"Right: {', '.join(passed)}.")
    words = {RIGHT: "All is right.", WRONG: "", CANNOT_JUDGE: "Cannot judge. "}[report.code]
    yield Failure(words, report.words, code=report.code) if report.code else Text(words)
    if report.table:
        yield Grid(report.table[0], report.table[1:])
    yield from map(Text, report.remarks)
    for caption, (header, *rows) in report.working:
        yield from (Text(caption), Grid(header, rows))
    if report.paste:
        if report.paste[0].startswith("X = ") or report.code == WRONG:
            yield Text("The input:")
        yield Listing(report.paste)
    if report.printed:
        yield Text("Your code printed:")
        yield Listing(report.printed)


def blocks(options: Arguments, _: Settings) -> Iterable[Block]:
    path = Path(options.file)
    if path.suffix.lower() != ".py":
        raise ValueError(f"{path} should be a Python file, with a name that ends in .py")
    return verdict(*judged(path)) if path.exists() else write_skeleton(path)


def main() -> None:
    command = Command("practice", __doc__)
    words = "your code: the skeleton, a fit and a predict, or adaboost(X, y, rounds)"
    command.add_argument("file", metavar="FILE.py", help=words)
    command.run(blocks)


if __name__ == "__main__":
    main()
