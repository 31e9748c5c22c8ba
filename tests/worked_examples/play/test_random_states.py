"""Random points, lines, rounds and tilts, with all that the playground answers marked on paper."""

import math
import random
import re

import pytest
from marking import Marker, pictures
from marking.sentences import N
from oracle import SWEEP
from paper import Paper, score
from printed import agrees, in_words
from pytest import approx

from worked_examples.kit.show.blocks import Heading
from worked_examples.play import view

CLASSES = ["red", "blue"]


def rule(line):
    column, threshold, side = line
    return f"{'ab'[column]} <= {threshold} -> {CLASSES[side > 0]}, else {CLASSES[side < 0]}"


def random_state(rng):
    def line():
        return [rng.randint(0, 1), rng.randint(1, 7) + 0.5, rng.choice([-1, 1])]

    labels = [-1, 1, *rng.choices([-1, 1], k=rng.randint(5, 12))]
    points = [[rng.randint(1, 8), rng.randint(1, 8), label] for label in labels]
    if rng.random() < 0.3:
        points = [[*point, rng.randint(1, 4)] for point in points]
    return view.State(
        points,
        [0, 9, 0, 9],
        ["a", "b", *CLASSES],
        round=rng.randint(1, 4),
        kept={str(number): line() for number in range(1, 5) if rng.random() < 0.25},
        turn=rng.choice(["", "draw", "compare"]),
        line=line(),
        tilt=rng.choice([0, -0.4, 0.3, 1.2]),
    )


def on_paper(state, lines):
    X, y = [point[:2] for point in state.points], [CLASSES[p[2] > 0] for p in state.points]
    weights = [weight for point in state.points for weight in point[3:]]
    given = {number: rule(line) for number, line in lines.items()}
    return Paper(["a", "b"], X, y, CLASSES, weights=weights, given=given).play(state.round)


def check_the_vote(answer, paper, rounds):
    n, right = len(paper.y), len(paper.y) - len(paper.outvoted(rounds))
    assert re.search(
        f"After {rounds} rounds?, the vote gets {right} of {n} right", answer["sentence"]
    )
    own = [number for number in paper.given if number <= rounds]
    assert (
        re.findall(r"your line from (.+?)\.", answer["sentence"])
        == [in_words(own, "round")][: len(own)]
    )
    says = re.findall(r"<span>(\S+) &times;", answer["stumps"])
    assert agrees(says, [step.say for step in paper.voters[:rounds]])
    assert answer["second"][0].plots[0].title.startswith(f"The vote of {rounds} stump")
    Marker(paper).mark([answer["second"][0]._replace(plots=answer["second"][0].plots[:1])])


def check_the_tilt(answer, own, tilt):
    step = own.steps[-1]

    def share_and_z(alpha):
        z = step.error * math.exp(alpha) + (1 - step.error) * math.exp(-alpha)
        return [step.error * math.exp(alpha) / z, z]

    assert agrees(re.findall(N, answer["tilted"]), share_and_z(tilt))
    _, zs, shares = answer["second"][0].plots[-1].lines
    for at, line in enumerate([shares, zs]):
        assert all(height == approx(share_and_z(alpha)[at]) for alpha, height in line.points)
    tilted = [w * math.exp(tilt if bad else -tilt) for w, bad in zip(step.weights, step.wrong)]
    [plot] = answer["first"][0].plots
    pictures.check_rows(Marker(own), plot, tilted, lambda cells: step.voter.votes([cells])[0])


def gini_of(paper):
    step, leaves = paper.steps[-1], {}
    for vote, label, weight in zip(
        paper.stump(step.voter.name.split(" -> ")[0] + " -> y, else n").votes(paper.X),
        paper.y,
        step.weights,
    ):
        leaves.setdefault(vote, [0, 0])[CLASSES.index(label)] += weight
    return score(leaves.values(), "gini")


@pytest.mark.parametrize("seed", range(60 * SWEEP))
def test_the_answer_is_what_paper_gives(monkeypatch, seed):
    monkeypatch.setattr(view, "to_markup", list)  # to read the blocks that it is made from
    state = random_state(random.Random(seed))
    answer = view.view(view.read_state(state._asdict()))
    kept = {
        int(t): line for t, line in state.kept.items() if not state.turn or int(t) < state.round
    }
    paper = on_paper(state, kept)
    number, best = len(paper.steps), paper.steps[-1]
    assert answer["round"] == number
    if not state.turn or number < state.round:
        assert answer["isLast"] == bool(best.stop) == ("stops in round" in answer["sentence"])
        Marker(paper, number).mark([*answer["first"], *answer["working"]])
        if any(step.say for step in paper.steps):
            check_the_vote(answer, paper, len(paper.voters))
        return

    own, working = on_paper(state, kept | {number: state.line}), answer["working"]
    figures = [own.steps[-1].error, own.steps[-1].say]
    check_the_tilt(answer, own, state.tilt)
    if state.turn == "compare":
        at = working.index(Heading("The best stump", 3))
        Marker(paper, number).mark(working[at:])
        pictures.check_stump(Marker(paper, number), answer["second"][0].plots[0])
        working, ginis = working[:at], [gini_of(paper), gini_of(own)]
        figures += [best.error, best.say, *ginis[: 1 if ginis[1] < ginis[0] + 1e-9 else 2]]
    elif any(step.say for step in paper.steps[:-1]):
        check_the_vote(answer, paper, number - 1)
    Marker(own, number).mark(working)
    assert agrees(re.findall(N, answer["sentence"].split("After")[0]), figures)
