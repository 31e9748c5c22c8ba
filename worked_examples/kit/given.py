"""Stumps that a problem sheet dictates, such as "x > 2.5 -> +1" or "always +1"."""

import math
import operator
import re
from collections.abc import Sequence
from dataclasses import replace
from functools import partial
from typing import Any

from adaboost import Learner, WeakLearner
from stump import Label, Leaf, Question, Rows, Stump, make_stump
from worked_examples.kit.check.claims import DETAILED_ROUNDS
from worked_examples.kit.problem import Problem
from worked_examples.kit.settings import refusal
from worked_examples.kit.show.blocks import option
from worked_examples.kit.typed import as_ascii, find_column, list_items, read_number, read_point

_OPERATORS = {
    "<=": operator.le,
    ">=": operator.ge,
    "==": operator.eq,
    "!=": operator.ne,
    "<": operator.lt,
    ">": operator.gt,
    "=": operator.eq,
}
_MINUS_WORDS = "0", "no", "n", "false", "f"
SIGNS = {"+1": +1, "+": +1, "-1": -1, "-": -1}


class GivenQuestion(Question):
    """A question with any comparison, shown as the sheet wrote it."""

    def ask(self, X: Rows, yes: Any = True, no: Any = False) -> list[Any]:
        holds = _OPERATORS[self.operator]
        cells = [row[self.column] for row in X]
        return [yes if x is not None and holds(x, self.value) else no for x in cells]


def fixed(learner: Learner) -> WeakLearner:
    return lambda X, y: lambda weights: learner


def voting(stump: Stump, *votes: Label) -> Stump:
    """The same leaves with other votes. A leaf whose vote is not given keeps its own."""
    yes, no = [*votes, *[stump.yes.vote, stump.no.vote][len(votes) :]]
    return Stump(stump.question, Leaf(stump.yes.tally, yes), Leaf(stump.no.tally, no))


def dictated(question: Question | None, *votes: Label) -> WeakLearner:
    return lambda X, y: lambda weights: voting(make_stump(question, X, y, weights), *votes)


def spelled_sign(label: Label) -> int:
    """
    >>> [spelled_sign(label) for label in ("+", "-ve", "ER+", "non-spam", "plus", 2)]
    [1, -1, 1, 0, 1, 0]
    """
    text = as_ascii(str(label)).casefold().strip("()")
    if text[:1] == "+" or text[-1:] == "+" or re.fullmatch(r"plus|pos\.?|positi[vf][eo]?", text):
        return +1
    if text[:1] == "-" or text[-1:] == "-" or re.fullmatch(r"minus|neg\.?|negati[vf][eo]?", text):
        return -1
    return 0


def read_label(text: str, problem: Problem) -> Label:
    """With two classes, a sign that is not a label's own name is the class announced as such."""
    word = as_ascii(text).strip(" '\"").casefold()
    names = {label: as_ascii(problem.spell(label)) for label in problem.classes}
    if len(problem.classes) == 2 and word in SIGNS and word not in names.values():
        return problem.classes[SIGNS[word] > 0]
    found = [label for label in names if names[label] == text.strip()]
    found = found or [label for label in names if names[label].casefold() == word]
    found = found or [
        label for label in names if names[label].removesuffix(".0") in (word, f"+{word}")
    ]
    found = found or [label for label in names if word and names[label][0].casefold() == word]
    if len(found) != 1:
        raise ValueError(f"{text.strip()!r} is not one of the labels ({', '.join(names.values())})")
    return found[0]


def read_cell(problem: Problem, column: int, text: str) -> Any:
    """A value as typed."""
    if problem.read_value:
        return problem.read_value(column, text)
    values = {row[column] for row in problem.X} - {None}
    if not any(isinstance(value, (str, bool)) for value in values):
        return float(read_number(text))
    spelled = {str(value).casefold(): value for value in sorted(values)}
    return text if text in values else spelled.get(text.strip("'\"").casefold(), text)


def read_stump(text: str, problem: Problem) -> tuple[Question | None, list[Label]]:
    """The question, and as many of the two leaves' votes as the text gives."""
    always = re.fullmatch(r"(?i)\s*always\s+(.+)", text)
    if always:
        return None, [read_label(always[1], problem)]
    condition, _, outcome = as_ascii(text).partition("->")
    words = re.split(r"(?i),?\s+else\s+", outcome, maxsplit=1) if outcome else []
    votes = [read_label(word, problem) for word in words]
    if len(votes) == 1 and len(problem.classes) == 2:
        votes += [label for label in problem.classes if label != votes[0]]
    names = problem.X.columns
    value: Any
    is_there = re.fullmatch(r"(?i)(.+?)\s+is there\s*", condition)
    if is_there:
        column = find_column([as_ascii(name) for name in names], is_there[1].strip())
        name, sign, value = names[column], "<=", math.inf
    else:
        parts = re.fullmatch(rf"(.+?)({'|'.join(_OPERATORS)})(.+)", condition)
        if not parts:
            raise ValueError(f'{text!r}: write it like "COLUMN <= NUMBER -> +1" or "always +1"')
        column = find_column([as_ascii(name) for name in names], parts[1].strip())
        name, sign, typed = names[column], parts[2], parts[3].strip()
        value = read_cell(problem, column, typed)
    is_category = any(isinstance(row[column], (str, bool)) for row in problem.X)
    if value is None or (sign[0] in "<>" and is_category):
        raise ValueError(f"{text!r}: compare a column of numbers with <, or any column with ==")
    if is_category:  # the signs were changed in the typed value, but not in the table's
        value = next((r[column] for r in problem.X if as_ascii(str(r[column])) == value), value)
    elif isinstance(value, float) and value.is_integer() and abs(value) < 1e15:
        value = int(value)
    return GivenQuestion(column, name, sign, value), votes


def _read_sample(text: str, problem: Problem) -> list[int]:
    rows, n = [problem.find_row(name) for name in list_items(text)], len(problem.y)
    if not problem.resamples:
        modes = option("sampling", "resample"), " or ", option("sampling", "resample-and-reset")
        raise refusal(option("sample"), " needs ", *modes)
    if len(rows) != n or None in rows:
        span = f"{problem.name(0)} to {problem.name(n - 1)}"
        raise refusal(option("sample"), f" needs {n} of the rows {span}, with any repeats")
    return [row for row in rows if row is not None]


def with_dictation(problem: Problem) -> Problem:
    """The problem with the stumps, samples and points that its settings give as text."""
    settings, given = problem.settings, dict(problem.given)
    for text in settings.stump:
        numbered = re.fullmatch(r"\s*(\d{1,9})\s*:(.*)", text)
        number = int(numbered[1]) if numbered else max(given, default=0) + 1
        if number in given or not 1 <= number <= DETAILED_ROUNDS:
            limit = f"give each of rounds 1 to {DETAILED_ROUNDS} once at most"
            raise refusal(option("stump"), f" {text!r}: {limit}")
        if number > (settings.rounds or number):
            words = f" is for round {number}, but "
            raise refusal(option("stump"), words, option("rounds"), f" is {settings.rounds}")
        question, votes = read_stump(numbered[2] if numbered else text, problem)
        given[number] = dictated(question, *votes)
    samples = {at: _read_sample(text, problem) for at, text in enumerate(settings.sample, 2)}
    read_value = partial(read_cell, problem)
    points = [read_point(text, problem.X.columns, read_value) for text in settings.point]
    return replace(problem, given=given, samples=samples, points=points or problem.points)


def read_votes(texts: Sequence[str], n_classes: int = 2) -> tuple[list[list[str]], list[str]]:
    """The votes on each point, and the classes. Of two, the one that counts as +1 comes last."""
    votes = [list_items(as_ascii(text)) for text in texts]
    spelled = {vote.casefold(): vote for ballot in votes for vote in ballot}
    if set(spelled) <= {*SIGNS, "1"} and set(spelled) != {"1"}:
        spelled = {vote: f"{SIGNS.get(vote, 1):+}" for vote in spelled}
    classes = set(spelled.values())
    if len(classes) > 2 and classes & {"+", "-", "+1"}:
        raise ValueError(f"the votes mix {', '.join(sorted(classes))}: spell each class one way")
    in_order = sorted(classes, key=lambda name: (spelled_sign(name), name.casefold().zfill(9)))
    if len(classes) == 1 and n_classes == 2:
        is_minus = spelled_sign(in_order[0]) < 0 or in_order[0].casefold() in _MINUS_WORDS
        other = {"+1": "-1", "-1": "+1"}.get(in_order[0], "the other class")
        in_order.insert(is_minus, other)
    return [[spelled[vote.casefold()] for vote in ballot] for ballot in votes], in_order
