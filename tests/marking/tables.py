"""The cells of each table, by its header. `m` is the marker, and `shown` the printed rows."""

from itertools import accumulate, compress

from paper import NOISE, gain, impurity, score
from printed import agrees


def _cells(row):
    return ["?" if cell is None else str(cell) for cell in row]


def _data(m, shown):
    paper = m.paper
    is_sample = m.used[DATA] > 1
    rows = m.step.sample if is_sample else list(range(len(paper.y)))
    return [[name, *_cells(paper.X[row]), paper.y[row]] for name, row in zip(m.names(rows), rows)]


def _scored(m, leaves):
    criterion, cells = m.paper.criterion, []
    for leaf in leaves:
        cells += [
            lambda text, leaf=leaf: agrees(text.split(" : "), leaf),
            impurity(leaf, criterion),
        ]
    return [*cells, score(leaves, criterion), *[gain(leaves)] * (criterion == "entropy")]


def _questions(m, shown):
    candidates, questions = m.candidates, [row[0] for row in shown]
    if not candidates:  # one leaf, and no question
        return [["none", *[...] * (len(shown[0]) - 2), "best"]]
    scores = {q: score(leaves, m.paper.criterion) for q, leaves in candidates.items()}
    worst_shown = max(scores.pop(question) for question in questions)
    assert m.question in questions and worst_shown < min(scores.values(), default=9) + NOISE
    marks = dict.fromkeys(m.lowest, "tied") | {m.question: "best"}
    return [[q, *_scored(m, candidates[q]), marks.get(q, "")] for q in questions]


def _before_and_now(m, shown):
    last = m.paper.steps[m.number - 2]
    times = {"before": m.paper.candidates(last), "now": m.candidates}
    questions = dict.fromkeys([last.voter.name.split(" -> ")[0], m.question])
    return [[q, when, *_scored(m, times[when][q])] for q in questions for when in times]


def _mistakes(m, shown):
    (rows, weights), paper, expected = m.step.trained_on, m.paper, []
    own = m.step.voter.votes(paper.X)
    least = sum(weight for row, weight in zip(rows, weights) if own[row] != paper.y[row])
    for rule, *_, mark in shown:
        votes = paper.stump(rule).votes(paper.X)
        wrong = [votes[row] != paper.y[row] for row in rows]
        error = sum(compress(weights, wrong))
        assert error > least - NOISE and (mark != "best" or m.stump()(rule))
        marks = ("best", "tied") if error < least + NOISE else ("",)
        missed = ", ".join(compress(m.names(rows), wrong)) or "none"
        expected.append([rule, missed, error, marks.__contains__])
    assert [row[-1] for row in shown].count("best") == 1
    return expected


def _new_weights(m, shown):
    step, groups = m.step, [[*map(m.place, row[0].split(", "))] for row in shown]
    assert sorted(at for group in groups for at in group) == list(range(len(step.rows)))
    lines = [["right", "wrong"][bad] for bad in step.wrong], step.weights, step.raw, step.new
    for row, group in zip(shown, groups):
        assert all(agrees(row[1:], [line[at] for line in lines]) for at in group), row
    return [...] * len(shown)


def _ranges(m, shown):
    step, n, expected = m.step, len(m.step.draws), []
    for at, (weight, end) in enumerate(zip(step.new, accumulate(step.new))):
        own = [str(draw) for draw, pick in zip(step.draws, step.picks) if pick == at]
        figures = weight, end - weight, end, n * weight, len(own)
        expected.append([m.names(step.rows)[at], *figures, ", ".join(own)])
    return expected


def _summary(m, shown, has_z, has_test):
    paper, expected = m.paper, []
    for t, step in enumerate(paper.voters, 1):
        row = [t, m.stump(step), step.error, step.say]
        row += ["" if step.stop else sum(step.raw)] if has_z else []
        expected.append([*row, paper.training_error(t)])
        expected[-1] += [paper.error_on_test_rows(t)] if has_test else []
    assert bool(has_test) == bool(paper.test)
    return expected


def _weights_by_round(m, shown):
    count = len(m.paper.steps) + (not m.paper.steps[-1].stop)
    return list(zip(m.paper.names, *map(m.paper.going_into, range(1, count + 1))))


def _ballot(m, shown):
    paper, expected = m.paper, []
    for name, cells, label in zip(paper.names, paper.X, paper.y):
        votes = [*paper.votes(cells), paper.predict(cells)]
        *marks, answer = [vote + "*" * (vote != label) for vote in votes]
        sums = [paper.total(cells)] if len(paper.classes) == 2 else paper.tally(cells)
        expected.append([name, label, *marks, *sums, answer])
    return expected


def _margins(m, shown, has_sum):
    paper, expected = m.paper, []
    for row, cells in enumerate(paper.X):
        sums = [paper.total(cells)] if has_sum else []
        votes = " ".join(paper.votes(cells))
        expected.append([paper.names[row], paper.y[row], votes, *sums, paper.margin(row)])
    return expected


def _heaviest(m, shown):
    paper, last = m.paper, m.paper.steps[-1]
    weights, rows = last.new or last.weights, [paper.names.index(row[0]) for row in shown]
    assert agrees([row[2] for row in shown], sorted(weights, reverse=True)[:10])
    return [[..., paper.y[r], weights[r], paper.margin(r), *_cells(paper.X[r])] for r in rows]


DATA = r"row(?:\|[abc])+\|y"
RULES = {
    DATA: _data,
    r"\w+\|weight": lambda m, shown: list(zip(m.paper.names, m.paper.start)),
    r"question\|yes leaf.*": _questions,
    r"question\|\|yes leaf.*": _before_and_now,
    r"stump\|wrong rows\|error\|": _mistakes,
    r"\w+\|\|weight\|raw weight\|new weight": _new_weights,
    r"row\|weight\|start\|end\|expected\|drawn\|.*": _ranges,
    r"t\|\w+\|epsilon_t\|alpha_t(\|Z_t)?\|vote's error(\|test error)?": _summary,
    r"\w+\|D_1.*": _weights_by_round,
    r"\w+\|label\|.*H\(x\)": _ballot,
    r"\w+\|label\|votes(\|weighted sum)?\|margin": _margins,
    r"row\|label\|weight\|margin.*": _heaviest,
}
