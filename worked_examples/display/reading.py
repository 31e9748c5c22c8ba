"""What was read from a student's table, as blocks."""

from collections import Counter
from collections.abc import Sequence

from worked_examples.display.blocks import Blocks, Grid, Text
from worked_examples.run.notation import listed, plural
from worked_examples.run.problem import Problem
from worked_examples.tables.reader import Dataset


def what_was_read(source: str, data: Dataset, about_rows: Sequence[str]) -> Blocks:
    yield Text(" ".join([f"{source} has {plural(len(data.y), 'row')}.", *data.notes]))
    rows = []
    for field, cells in zip([*data.fields, data.target], [*zip(*data.X), data.y]):
        distinct, role = len(set(cells) - {None}), "label" if field is data.target else "feature"
        rows.append([field.name, role, field.kind, str(distinct), str(cells.count(None))])
    rows += [[name, role, "", "", ""] for name, role in data.left_out.items()]
    yield Grid(["column", "role", "kind", "distinct", "missing"], rows)
    notes = list(about_rows)
    if any(None in row for row in data.X):
        notes.append('A missing cell answers no to every question, including "is it there?".')
    if set(data.left_out.values()) - {"ignored"}:
        notes.append("--feature COLUMN makes a feature of a column that was set aside.")
    if notes:
        yield Text(" ".join(notes))


def labels(problem: Problem) -> Text:
    counts = Counter(problem.y)
    names = [f"{problem.spell(k)} ({plural(counts[k], 'row')})" for k in problem.classes]
    words = f"We predict {problem.target}."
    if list(problem.label_names.values()) == ["-1", "+1"]:
        return Text(f"{words} The labels are {names[1]} and {names[0]}.")
    if len(names) == 2:
        return Text(f"{words} In the vote, {names[1]} is +1 and {names[0]} is -1.")
    words += f" There are K = {len(names)} classes, so this is SAMME: {listed(names)}."
    if not isinstance(problem.y[0], str):
        words += " To predict a number instead, give --regression."
    return Text(words)
