"""What the judge finds."""

from collections.abc import Sequence
from dataclasses import dataclass, field


@dataclass
class Report:
    passed: list[str] = field(default_factory=list)
    fault: str = ""  # the first thing that is wrong
    table: Sequence[Sequence[str]] = ()  # the input, with its header first
    facts: Sequence[Sequence[str]] = ()  # each a name and a value, such as "expected" and "0.5"
    remarks: list[str] = field(default_factory=list)
    hint: str = ""


class Fault(Exception):
    """Ends the judging, at the first thing that is wrong."""

    def __init__(self, report: Report) -> None:
        self.report = report


def shown(value: object) -> str:
    """As Python writes it, but short enough to read."""
    if isinstance(value, float):
        return f"{value:.6g}"
    if isinstance(value, (list, tuple)):
        items = ", ".join(
            [shown(item) for item in value[:12]] + (["..."] if len(value) > 12 else [])
        )
        return f"[{items}]" if isinstance(value, list) else f"({items})"
    return str(getattr(value, "__name__", None) or repr(value))[:80]
