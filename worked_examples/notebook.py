"""The walkthrough as a Python function, for Jupyter, Colab or a script."""

import os
from collections.abc import Sequence
from dataclasses import fields
from typing import Any

from adaboost_support import checks
from adaboost_support.rows import Schema, as_list, check_training_rows, plain, rows_like
from stump import CRITERIA, Rows, Table, column_name
from worked_examples.display.blocks import Block, Heading, Text
from worked_examples.display.markup import expanded
from worked_examples.display.output import save_page
from worked_examples.display.page import to_fragment
from worked_examples.display.text import render
from worked_examples.exam.claims import read_claim
from worked_examples.run.problem import MAX_ROUNDS
from worked_examples.run.typed import as_fraction, read_draws, read_weights
from worked_examples.solution import Choices, solution
from worked_examples.tables.fields import Field
from worked_examples.tables.reader import Dataset

_KEYWORDS = {
    "--full": "full=True",
    "--sampling resample": 'sampling="resample"',
    "--regression": "regression=True",
    "--holdout": "holdout",
    " with --ignore": "",
}


class Walkthrough:
    """Shows with its pictures in a notebook, and prints as text."""

    def __init__(self, blocks: Sequence[Block]) -> None:
        self.blocks = blocks

    def round(self, number: int) -> "Walkthrough":
        """One round alone, counting from 1."""
        blocks = self.blocks
        if Heading("Round 1") not in blocks:  # a large table's rounds are only pictures
            blocks = list(expanded(blocks))
        starts = [at for at, b in enumerate(blocks) if isinstance(b, Heading) and b.level < 3]
        for start, end in zip(starts, [*starts[1:], len(blocks)]):
            if blocks[start] == Heading(f"Round {number}"):
                return Walkthrough([Heading(f"Round {number}", 1), *blocks[start + 1 : end]])
        raise ValueError(f"this walkthrough has no round {number} of its own to show")

    def save(self, path: str | os.PathLike[str]) -> None:
        """Write the illustrated page. It replaces an existing file only if that is a page too."""
        save_page(os.fspath(path), self.blocks)

    def _repr_html_(self) -> str:
        return to_fragment(self.blocks)

    def __repr__(self) -> str:
        return render(self.blocks).rstrip()


def walkthrough(
    X: Any, y: Any, rounds: int | None = None, *, columns: Any = None, **choices: Any
) -> Walkthrough:
    """AdaBoost on X and y, step by step. The keywords are `solve`'s options: docs/pages.md.

    >>> "1/2 ln(2) = 0.3466" in str(walkthrough([[1], [2], [3]], ["a", "b", "a"]).round(1))
    True
    """
    known = [*(field.name for field in fields(Choices)), "classes", "columns"]
    for name in choices:
        if name not in known:
            raise TypeError(f"walkthrough has no keyword {name}; it has {', '.join(known)}")
    is_classes = choices.pop("classes", False)
    table, schema = check_training_rows(X)
    names = [column_name(table, at) for at in range(len(schema.kinds))]
    if columns is not None:
        names = [str(name) for name in as_list(columns, "columns")]
        if len(set(names)) != len(schema.kinds):
            raise ValueError(f"columns needs {len(schema.kinds)} different names")
    labels = checks.check_labels(y, len(table))
    if not choices.get("regression") and not is_classes:
        checks.check_classes(labels)
    data = Dataset(
        X=Table(table, names),
        y=labels,
        fields=[Field(name, kind or "number") for name, kind in zip(names, schema.kinds)],
        target=Field(
            str(getattr(y, "name", None) or "y"), "text" if isinstance(labels[0], str) else "number"
        ),
    )
    _read_lists(choices, data, schema)
    settings = Choices(rounds=plain(rounds), **choices)
    _check(settings)
    return Walkthrough([_with_keywords(block) for block in solution("The table", data, settings)])


def _with_keywords(block: Block) -> Block:
    """The walkthrough's advice, as it is typed here."""
    if type(block) is not Text:
        return block
    text = block.text
    for option, keyword in _KEYWORDS.items():
        text = text.replace(option, keyword)
    return Text(text)


def _several(given: Any) -> list[Any]:
    """One text or one point, or a list of them."""
    items = [given] if isinstance(given, str) else as_list(given, "a point, a stump or a claim")
    is_one_point = items and not all(
        isinstance(item, str) or hasattr(item, "__len__") for item in items
    )
    return [items] if is_one_point else items


def _as_typed(numbers: Any) -> str:
    if isinstance(numbers, str):
        return numbers
    return ";".join(str(as_fraction(plain(number))) for number in as_list(numbers, "numbers"))


def _read_lists(choices: dict[str, Any], data: Dataset, schema: Schema) -> None:
    """Each may be given as Python values, or as the text that `solve` takes."""
    if choices.get("weights") is not None:
        choices["weights"] = read_weights(_as_typed(choices["weights"]), len(data.y))
    if "draws" in choices:
        choices["draws"] = read_draws(_as_typed(choices["draws"]))
    choices["stump"] = _several(choices.get("stump", []))
    choices["check"] = [read_claim(text) for text in _several(choices.get("check", []))]
    choices["point"] = _read_points(choices.get("point", []), data, schema)
    if choices.get("test") is not None:
        X, y = choices["test"]
        rows = rows_like(X, schema)
        choices["test"] = rows, checks.check_labels(y, len(rows))


def _read_points(given: Any, data: Dataset, schema: Schema) -> Rows:
    if (
        hasattr(given, "to_frame")
        and schema.columns
        and set(getattr(given, "index", ())) == set(schema.columns)
    ):
        given = [given[name] for name in schema.columns]  # one row of a pandas frame
    if hasattr(given, "columns"):
        return rows_like(given, schema)
    points = _several(given)
    is_all_text = all(isinstance(point, str) and "," not in point for point in points)
    if is_all_text and len(points) == len(data.fields) > 1:
        points = [points]
    points = [data.read_point(point) if isinstance(point, str) else point for point in points]
    return rows_like(points, schema) if points else []


def _check(settings: Choices) -> None:
    """What the command line's parser would have checked."""
    checks.check_choice("criterion", settings.criterion, CRITERIA)
    checks.check_choice("sampling", settings.sampling, checks.SAMPLINGS)
    checks.check_choice("say_convention", settings.say_convention, ("half", "full"))
    rounds = 1 if settings.rounds is None else settings.rounds
    if type(rounds) is not int or not 1 <= rounds <= MAX_ROUNDS:
        raise ValueError(f"rounds must be a whole number from 1 to {MAX_ROUNDS:,}, not {rounds!r}")
    checks.check_rate(settings.learning_rate)
    if not 0 <= (settings.holdout or 0) <= 0.9:
        raise ValueError(f"holdout must be a share from 0 to 0.9, not {settings.holdout!r}")
