"""Remakes the README's picture and the kept output of `placement`: python -m docs.remake"""

import os
import subprocess
import sys
from pathlib import Path

from worked_examples.kit.explain.pictures import stump_plot, vote_plot
from worked_examples.kit.run import play
from worked_examples.kit.show.blocks import pictures
from worked_examples.kit.show.svg import to_svg_file
from worked_examples.placement import PROBLEM


def picture() -> str:
    run = play(PROBLEM)
    stumps = [
        stump_plot(run, number, f"Stump {number}, alpha {alpha:.4f}")
        for number, alpha in enumerate(run.says, 1)
    ]
    return to_svg_file(pictures(*stumps, vote_plot(run, len(stumps), "The weighted vote")).plots)


if __name__ == "__main__":
    command = [sys.executable, "-m", "worked_examples.placement"]
    output = subprocess.check_output(command, env=os.environ | {"COLUMNS": "80"}, text=True)
    Path(__file__).with_name("placement.txt").write_text(output, encoding="utf-8")
    Path(__file__).with_name("placement.svg").write_text(picture(), encoding="utf-8")
