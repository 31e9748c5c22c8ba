"""Remakes the README's picture and the kept output of `placement`: python -m docs.remake"""

import math
import os
import subprocess
import sys
from collections.abc import Sequence
from pathlib import Path

from worked_examples.kit.explain.pictures import stump_plot, vote_plot
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.show.blocks import Plot, pictures
from worked_examples.kit.show.svg import CHARACTER, FRAME, HEIGHT, WIDTH, Drawing, svg_text
from worked_examples.placement import X, y


def to_svg_file(plots: Sequence[Plot]) -> str:
    """Plots in rows of two, with their titles and one legend, as a picture that stands alone."""
    drawings, cell = [Drawing(plot) for plot in plots], HEIGHT + 28
    height = cell * math.ceil(len(plots) / 2) + 28
    parts = [f'<rect width="{2 * WIDTH}" height="{height}" fill="#fff"/>']
    for index, drawing in enumerate(drawings):
        title = svg_text(WIDTH / 2 + 10, 0, drawing.plot.title, extra=' font-weight="bold"')
        shift = f"translate({index % 2 * WIDTH} {index // 2 * cell + 22})"
        parts.append(f'<g transform="{shift}">{title}{"".join(drawing.shapes())}</g>')
    x = 30.0
    for swatch, name in drawings[0].legend():
        shift = f"translate({x:.0f} {height - 22})"
        parts.append(f'<g transform="{shift}">{swatch}{svg_text(26, 11, name, "start")}</g>')
        x += 34 + CHARACTER * len(name)
    parts.append(svg_text(2 * WIDTH - 20, height - 11, "Area shows weight.", "end"))
    size = f'width="{2 * WIDTH}" viewBox="0 0 {2 * WIDTH} {height}"'
    return "\n".join([f'<svg {FRAME} color="#222" {size}>', *parts, "</svg>\n"])


def picture() -> str:
    run = play(Problem(X, y))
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
