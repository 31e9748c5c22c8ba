"""The value of each calculation, by its name. `m` is the marker."""

import math

from paper import gain, impurity, score


def _heaviest_end(m):
    return sum(m.step.new[: m.heaviest + 1])


def _raw(m, name, mark):
    assert m.step.wrong[m.place(name)] == (mark == "wrong")
    return m.step.raw[m.place(name)]


def _copies(m, name):
    return len(m.step.draws) * m.step.new[m.place(name)]


RULES = {
    "weight": lambda m: 1 / len(m.paper.y),
    "(?:Gini|entropy) of (yes|no)": lambda m, side: impurity(m.leaf(side), m.paper.criterion),
    "score": lambda m: score(m.candidates[m.question], m.paper.criterion),
    "entropy before": lambda m: impurity([*map(sum, zip(m.leaf("yes"), m.leaf("no")))], "entropy"),
    "information gain": lambda m: gain(m.candidates[m.question]),
    "total error": lambda m: m.step.error,
    "say|alpha": lambda m: m.step.say if m.step.error else math.inf,
    "beta": lambda m: math.exp(-m.step.say),
    r"\w+ (\w+) \((wrong|right)\)": _raw,
    "Z": lambda m: sum(m.step.raw),
    "this Z": lambda m: m.step.z,
    r"new weight of \w+ (\w+)": lambda m, name: m.step.new[m.place(name)],
    "bound": lambda m: m.paper.bound(m.number),
    "its end": _heaviest_end,
    r"expected copies of row (\w+)": _copies,
    "weighted sum": lambda m: m.paper.total(m.point),
    "points for (.+)": lambda m, label: m.paper.tally(m.point)[m.paper.classes.index(label)],
}
