"""What a file leaves open. All of it is collected, and then asked about at once."""

import re
import shlex
from typing import NamedTuple


class OpenPoint(NamedTuple):
    cause: str
    readings: dict[str, str]  # the option to paste, and what it means


def to_paste(name: str, value: str) -> str:
    """Double quotes work in every shell, unless the value holds something that they expand."""
    if re.fullmatch(r"[\w.+][\w.+-]*", value):
        return f"{name} {value}"
    quoted = shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
    return f"{name}={quoted}" if value.startswith("-") else f"{name} {quoted}"


class OpenQuestions(ValueError):
    def __init__(self, path: str, open_points: list[OpenPoint]) -> None:
        choice = "one of these options" if len(open_points) == 1 else "an option for each point"
        headline = f"{path} can be read in more than one way. Run it again with {choice}."
        self.details = []
        for cause, readings in open_points:
            width = max(map(len, readings))
            self.details += ["", cause]
            self.details += [f"  {text:<{width}}  {meaning}" for text, meaning in readings.items()]
        super().__init__(headline)
