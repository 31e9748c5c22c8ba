"""What a file leaves open. All of it is collected, and then asked about at once."""

import re
import shlex
from typing import NamedTuple


class Doubt(NamedTuple):
    cause: str
    readings: dict[str, str]  # the option to paste, and what it means


def option(name: str, value: str) -> str:
    """Double quotes work in every shell, unless the value holds something that they expand."""
    if re.fullmatch(r"[\w.+][\w.+-]*", value):
        return f"{name} {value}"
    quoted = shlex.quote(value) if re.search(r'["$`\\!]', value) else f'"{value}"'
    return f"{name}={quoted}" if value.startswith("-") else f"{name} {quoted}"


class OpenQuestions(ValueError):
    def __init__(self, path: str, doubts: list[Doubt]) -> None:
        choice = "one of these options" if len(doubts) == 1 else "an option for each point"
        self.headline = f"{path} can be read in more than one way. Run it again with {choice}."
        self.details = []
        for cause, readings in doubts:
            width = max(map(len, readings))
            self.details += ["", cause]
            self.details += [f"  {text:<{width}}  {meaning}" for text, meaning in readings.items()]
        super().__init__("\n".join([self.headline, *self.details]))
