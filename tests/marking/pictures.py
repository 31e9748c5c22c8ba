"""What each picture draws, by its title. `m` is the marker."""

import math
import re
from collections import Counter
from statistics import fmean

from paper import say_of
from printed import agrees, names_in
from pytest import approx


def check_rows(m, plot, weights=(), votes=None):
    """A dot for the rows of one class at one place, as large as their weight. Regions are votes."""
    paper, size, at_place = m.paper, len(m.paper.columns), Counter()
    for cells, label, weight in zip(paper.X, paper.y, weights or [1] * len(paper.y)):
        if weight and None not in cells:
            at_place[(*cells, label)] += weight
    dots = {(*d[:size], paper.classes[d.group]): d for d in plot.dots if not d.is_new}
    areas = {place: dot.area / sum(d.area for d in dots.values()) for place, dot in dots.items()}
    assert areas == approx({place: w / at_place.total() for place, w in at_place.items()})
    for (*cells, label), dot in dots.items():
        assert dot.circled == bool(votes and votes(cells) != label)
        if dot.label and not dot.label.endswith("rows"):
            row = paper.names.index(re.match(r"\w+", dot.label)[0])
            assert (paper.X[row], paper.y[row]) == (cells, label)
    for box in plot.boxes:
        middle = [(box.x0 + box.x1) / 2, (box.y0 + box.y1) / 2][:size]
        assert paper.classes[box.group] == votes(middle), (plot.title, box)


def _column(m, plot, name):
    """Its height at a value is the signed say of the stumps that ask about this column."""
    paper, steps = m.paper, m.paper.voters
    says = [(step.say, step.voter) for step in steps]
    if math.isinf(steps[-1].say):
        says = [(math.copysign(1, steps[-1].say), steps[-1].voter)]

    def height(value):
        row, own = [value] * len(paper.columns), [s for s in says if s[1].name.split()[0] == name]
        return sum(say if h.votes([row]) == paper.classes[1:] else -say for say, h in own)

    on_rows = [height(cells[paper.columns.index(name)]) for cells in paper.X]
    m.sways.append(fmean(abs(own - fmean(on_rows)) for own in on_rows))
    assert m.sways[-1] <= min(m.sways) + 1e-9, "the columns that sway the vote most come first"
    missing = re.search(r"missing value adds (\S+)\)", plot.title)
    assert not missing or agrees(missing[1], height(None))
    corners = plot.lines[1].points if not plot.has_bars else []
    for (low, drawn), (high, _) in zip(corners[::2], corners[1::2]):
        assert drawn == approx(height((low + high) / 2), abs=1e-9)
    for box, (_, label) in zip(plot.boxes, plot.y.ticks):
        value, figure = label.split(": ")
        assert box.x0 + box.x1 == approx(height(value), abs=1e-9) and agrees(figure, height(value))


def check_stump(m, plot, number=None):
    assert number in (None, str(m.number))
    check_rows(m, plot, m.paper.going_into(m.number), lambda cells: m.step.voter.votes([cells])[0])


def _vote(m, plot, rounds):
    check_rows(m, plot, votes=lambda cells: m.paper.predict(cells, int(rounds)))


def _curves(plot):
    return {line.label: [height for _, height in line.points] for line in plot.lines if line.label}


def _errors(m, plot):
    paper, numbers = m.paper, range(1, len(m.paper.voters) + 1)
    figures = {
        "training error": paper.training_error,
        "test error": paper.error_on_test_rows,
        "bound on the training error": paper.bound,
    }
    for name, heights in _curves(plot).items():
        assert heights == approx([*map(figures[name], numbers)]), name


def _weights(m, plot, is_all):
    paper, drawn = m.paper, []
    count = sum(not step.stop for step in paper.steps) + 1
    history = list(zip(*map(paper.going_into, range(1, count + 1))))
    for names, heights in _curves(plot).items():
        for row in map(paper.names.index, names_in(names)):
            assert heights == approx(history[row])
            drawn.append(row)
    others = [history[row][-1] for row in range(len(paper.y)) if row not in drawn]
    assert not (is_all and others)
    assert max(others, default=0) <= min(history[row][-1] for row in drawn) + 1e-9


def _say_curve(m, plot):
    paper = m.paper
    for error, say in [*plot.lines[1].points, *[dot[:2] for dot in plot.dots]]:
        assert say == approx(paper.scale * say_of(error, len(paper.classes), paper.rate), abs=1e-6)
    errors = {round(step.error, 9) for step in paper.voters[:6]} - {0, 1}
    assert sorted(dot.x for dot in plot.dots) == approx(sorted(errors))
    for dot in plot.dots:
        for number in filter(None, dot.label.split(", ")):
            assert abs(paper.voters[int(number) - 1].error - dot.x) < 0.25


def _ranges(m, plot):
    assert [box.x1 - box.x0 for box in plot.boxes] == approx(m.step.new)
    assert [box.label for box in plot.boxes] == m.names(m.step.rows)
    assert [line.points[0][0] for line in plot.lines] == m.step.draws


def _ballot(m, plot):
    paper, lengths = m.paper, m.paper.tally(m.point)
    if len(paper.classes) == 2:
        signs = [1 if vote == paper.classes[1] else -1 for vote in paper.votes(m.point)]
        lengths = [sign * step.say for sign, step in zip(signs, paper.voters)]
        lengths.append(paper.total(m.point))
    assert all(map(math.isfinite, lengths))
    assert [box.x0 + box.x1 for box in plot.boxes] == approx(lengths, abs=1e-9)


RULES = {
    r"Stump (\d+): .*": check_stump,
    "The same rows after reweighting.*": lambda m, plot: check_rows(
        m, plot, m.paper.by_row(m.step, m.step.new)
    ),
    r"The vote of (\d+) stumps?.*": _vote,
    "The vote's error": _errors,
    r"(?:(Each) \w+'s weight|The heaviest weights) at the start of each round": _weights,
    r"\w+ against error": _say_curve,
    "Each row's range.*": _ranges,
    "The vote": _ballot,
    "([abc])(?:[ :].*)?": _column,
}
