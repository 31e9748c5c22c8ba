"""The experiments, done again: stumps on paper, and trees by models that have their own tests."""

import math
import random
import re
from functools import partial
from statistics import fmean

import pytest
from marking.sentences import N
from oracle import SWEEP
from paper import Paper
from printed import agrees, check_equations, in_words, sentences, tables

from adaboost import AdaBoostClassifier
from worked_examples.extensions import (
    AdaBoostRegressor,
    BaggingClassifier,
    RandomForestClassifier,
    SammeRClassifier,
    tree_learner,
)
from worked_examples.kit.experiments import blobs, chessboard, disc, wave


@pytest.mark.skipif(SWEEP == 1, reason="a long experiment, which .ci/run tries")
def test_tuning_shows_underfitting_overfitting_and_lost_rows(command):
    result = command("tuning")
    assert "One stump underfits" in result.words and "that is overfitting" in result.words
    last_row = re.findall(r"^ +1000 .*", result.out, re.M)[-1]
    reweight, resample, reset, left = re.findall(r"[\d.]+", last_row)[1:]
    assert float(reset) > 2 * max(float(reweight), float(resample)) and int(left) < 15


def test_a_stopped_model_is_carried_on_and_explained(command):
    words = command("tuning", "--rounds", 12, "--rows", 40).words
    assert "Depth 16 stopped after 1 round, and stays as it was: the learner has an" in words


def on_paper(train, rounds, **more):
    X, y = list(train[0]), [*map(str, train[1])]
    return Paper(["x1", "x2"], X, y, sorted(set(y)), **more).play(rounds)


def errors_by_round(paper, data, rounds):
    """A run that has stopped keeps its last error."""
    (X, y), errors = data, []
    tallies = [dict.fromkeys(paper.classes, 0) for _ in y]
    for step in paper.voters:
        for tally, vote in zip(tallies, step.voter.votes(X)):
            tally[vote] += step.say
        winners = [max(tally, key=lambda k, own=tally: round(own[k], 9)) for tally in tallies]
        errors.append(fmean(winner != str(label) for winner, label in zip(winners, y)))
    return errors + errors[-1:] * (rounds - len(errors))


def errors_of(model, data):
    return [fmean(a != b for a, b in zip(own, data[1])) for own in model.staged_predict(data[0])]


def assert_by_round(table, series):
    for line in table:
        expected = [figures[int(line["rounds"]) - 1] for figures in series.values()]
        assert agrees([line[name] for name in series], expected), line


@pytest.mark.parametrize(("seed", "rounds"), [(1, 1), (2, 8), (3, 10)])
def test_tuning(command, seed, rounds):
    blocks = command("tuning", "--rows", 30, "--rounds", rounds, "--seed", seed).blocks
    train, test, words = disc(30, seed, 0.15), disc(1000, seed + 1), sentences(blocks)
    curves = {}
    for rate in 0.003, 0.1, 0.5, 1:
        paper = on_paper(train, rounds, rate=rate)
        curves[f"learning rate {rate}"] = [errors_by_round(paper, d, rounds) for d in (train, test)]
    on_training, errors = curves["depth 1"] = curves["learning rate 1"]
    for depth in 2, 4, 16:
        model = AdaBoostClassifier(rounds, weak_learner=partial(tree_learner, max_depth=depth))
        curves[f"depth {depth}"] = [errors_of(model.fit(*train), data) for data in (train, test)]

    assert_by_round(tables(blocks, "train")[0], {"train": on_training, "test": errors})
    best = errors.index(min(errors))
    assert agrees(re.search(f"lowest, {N}, after {N}", words).groups(), [min(errors), best + 1])
    assert agrees(re.findall(f"underfits, with {N}", words), errors[: min(best, 1)])
    overfits = errors[-1] > errors[best] and on_training[-1] < on_training[best]
    shown = re.findall(f"back up at {N}, while the training error has fallen to {N}", words)
    assert agrees(shown, [[errors[-1], on_training[-1]]] * overfits)

    rankings = re.findall(r"At the end, (.+?)(?:highest|their test error)", words)
    for table, ranking in zip(tables(blocks, "at round"), rankings, strict=True):
        for line in table:
            own, tested = curves[line[""]]
            ends = [own[-1], tested[-1], min(tested), tested.index(min(tested)) + 1]
            assert agrees([*line.values()][2:], ends), line
        last = {line[""]: curves[line[""]][1][-1] for line in table}
        low, high = ([n for n in last if last[n] == end(last.values())] for end in (min, max))
        expected = f"{in_words(low)} (has|tie for) the lowest test error, and {in_words(high)} "
        assert re.match("they all tie" if low == high else expected, ranking)

    series, rng = {}, random.Random(seed)
    draws = [rng.randrange(10_000) / 10_000 + 1e-9 for _ in range(30 * rounds)]
    for mode in "reweight", "resample", "resample-and-reset":
        paper = on_paper(disc(30, seed), rounds, sampling=mode, draws=draws)
        series[mode] = errors_by_round(paper, test, rounds)
    left = [len(set(step.rows)) for step in paper.voters]
    assert_by_round(
        tables(blocks, "resample")[0], series | {"rows left": left + left[-1:] * rounds}
    )


@pytest.mark.parametrize("seed", [0, 5])
def test_bagging_against_boosting(command, seed):
    options = "--repeats", 3, "--rows", 30, "--rounds", 30, "--seed", seed
    blocks = command("bagging_vs_boosting", *options).blocks
    models = {
        "stump": lambda _: AdaBoostClassifier(1),
        "full tree": lambda _: AdaBoostClassifier(1, weak_learner=tree_learner),
        "bagging": lambda own: BaggingClassifier(25, random_state=own),
        "forest": lambda own: RandomForestClassifier(25, random_state=own),
        "AdaBoost": lambda _: AdaBoostClassifier(30),
        "AdaBoost, stopped early": lambda _: AdaBoostClassifier(3),
    }
    sections = sentences(blocks).split("Bagging takes")[1:]
    shapes = (disc, 0), (disc, 0.2), (chessboard, 0)
    for (shape, noise), table, words in zip(shapes, tables(blocks, "bias"), sections, strict=True):
        (X, truth), found = shape(400, seed), {}
        for name, model in models.items():
            seeds = range(seed + 1, seed + 4)
            fits = [model(own).fit(*shape(30, own, noise)).predict(X) for own in seeds]
            usual = [1 if sum(votes) > 0 else -1 for votes in zip(*fits)]
            found[name] = [
                fmean(a != b for fit in own for a, b in zip(fit, goal))
                for own, goal in ((fits, truth), ([usual], truth), (fits, usual))
            ]
        assert agrees([[*line.values()] for line in table], [[n, *found[n]] for n in found])
        stump, tree, bagging, _, boosting, early = found.values()
        expected = [tree[2], bagging[2], stump[1], boosting[1], early[0], boosting[0]]
        assert agrees(re.findall(r"[\d.]+%", words)[:6], expected)
        assert ("do harm" in words) == bool(noise and boosting[0] > early[0])
        better = [name for name in list(found)[:4] if found[name][0] < boosting[0]]
        assert "".join(re.findall("It loses to (.+) here", words)) == in_words(better)


def test_multiclass(command):
    blocks = command("multiclass", "--rows", 30, "--rounds", 8, "--seed", 4).blocks
    check_equations(blocks)

    # The stump leaves A, A, A on one side and B, B, C on the other. Each class gets 1/6 more.
    counts, leaves, factors = {"yes": [3, 0, 0], "no": [0, 2, 1]}, [], {}
    for side, own in counts.items():
        logs = [math.log((count + 1) / 6) for count in own]
        for label, count, log in zip("ABC", own, logs):
            factors[side, label] = math.exp(fmean(logs) - log)
            figures = count / 6, math.exp(log), 2 * (log - fmean(logs)), factors[side, label]
            leaves.append([side, label, *figures])
    assert agrees([[*line.values()] for line in tables(blocks, "factor")[0]], leaves)
    raw = [factors[row] / 6 for row in zip(["yes"] * 3 + ["no"] * 3, "AAABBC")]
    shown = [[line["raw"], line["new weight"]] for line in tables(blocks, "leaf", "raw")[0]]
    assert agrees(shown, [[weight, weight / sum(raw)] for weight in raw])

    train, series = blobs(30, 4), {}
    paper, real = on_paper(train, 8), SammeRClassifier(8).fit(*train)
    for name, data in ("train", train), ("test", blobs(1000, 5)):
        series[f"SAMME {name}"] = errors_by_round(paper, data, 8)
        series[f"SAMME.R {name}"] = errors_of(real, data)
    assert_by_round(tables(blocks, "SAMME test")[0], series)
    ends = re.search(f"test error is {N} for SAMME and {N} for SAMME.R", sentences(blocks))
    assert agrees(ends.groups(), [series["SAMME test"][-1], series["SAMME.R test"][-1]])


def test_regression(command):
    result = command("regression", "--rows", 40, "--rounds", 5, "--seed", 2, "--loss", "square")
    (X, y), errors = wave(1000, 3), []
    for rounds in 1, 5:
        guesses = (
            AdaBoostRegressor(rounds, loss="square", random_state=2).fit(*wave(40, 2)).predict(X)
        )
        errors.append(math.sqrt(fmean((a - b) ** 2 for a, b in zip(guesses, y))))
    assert agrees(re.findall(f"squared error is {N}", result.words), errors)
    # The first stump misses by 1, 1, 0, 2, 2, 1, 1 and 4.
    losses = [line["loss"] for line in tables(result.blocks, "miss")[0]]
    assert agrees(losses, [(miss / 4) ** 2 for miss in (1, 1, 0, 2, 2, 1, 1, 4)])
