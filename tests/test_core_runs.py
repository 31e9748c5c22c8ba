"""The code that a student reads is the code that runs."""

import pickle
import random
import re
import shutil
import subprocess
import sys
from pathlib import Path

import pytest
from oracle import random_table
from pytest import approx

import adaboost
import stump
from adaboost_support.quick_vote import running_vote


@pytest.mark.parametrize("n_classes", [2, 3, 7])
@pytest.mark.parametrize("n_rows", [8, 30])
def test_the_quick_vote_equals_the_literal_one_ties_included(n_classes, n_rows):
    rng, classes = random.Random(n_classes), list(range(n_classes))
    for _ in range(40):
        rows, labels = random_table(rng, n_rows, n_classes)
        learners = []
        for _ in range(8):
            candidates = stump.all_stumps(rows, labels, [rng.random() for _ in rows])
            chosen = rng.choice(candidates)
            learners.append(chosen if rng.random() < 0.8 else chosen.__call__)
        says = [rng.choice([0.1, 0.2, 0.3, 0.1 + 0.2, -0.3, 0.0]) for _ in learners]
        says[-1] = rng.choice([says[-1], says[-1], float("inf"), -float("inf")])
        staged = running_vote(rows, classes)
        for count in range(1, 9):
            ballots = zip(*[learner(rows) for learner in learners[:count]])
            points = [adaboost.say_per_class(says[:count], votes, classes) for votes in ballots]
            expected = [stump.heaviest(tally) for tally in points]
            assert (
                staged.add(learners[count - 1 : count], says[count - 1 : count]).winners()
                == expected
            )
            at_once = running_vote(rows, classes).add(learners[:count], says[:count])
            assert at_once.winners() == expected
        for total, tally, votes in zip(at_once.totals(), points, zip(*[f(rows) for f in learners])):
            if n_classes == 2:
                assert total == approx(adaboost.weighted_vote(says, [2 * v - 1 for v in votes]))
            else:
                assert total == approx(list(tally.values()))


@pytest.mark.parametrize(("version", "n_models"), [(1, 6), (2, 8), (3, 8)])
def test_models_that_a_release_pickled_predict_the_same(version, n_models):
    stored = pickle.loads(Path(__file__).with_name(f"format-{version}.pickle").read_bytes())
    assert len(stored["models"]) == n_models
    for name, model in stored["models"].items():
        assert model.predict(stored["rows"] * 3) == stored["predictions"][name] * 3
        assert (
            pickle.loads(pickle.dumps(model)).predict(stored["rows"]) == stored["predictions"][name]
        )
        assert type(model).__name__ in str(model)
    assert sum(stored["models"]["trees"].feature_importances_) == approx(1)


def test_rounds_that_a_release_pickled_are_whole():
    rounds = pickle.loads(Path(__file__).with_name("format-2-rounds.pickle").read_bytes())
    assert [record.error for record in rounds] == approx([1 / 3, 1 / 4, 1 / 6])
    assert rounds[0].new_weights == approx([1 / 4, 1 / 2, 1 / 4])
    assert [adaboost.predict(rounds, [x]) for x in (1, 2, 3)] == [-1, +1, -1]


def test_the_two_files_work_when_copied_alone(tmp_path):
    for module in adaboost, stump:
        shutil.copy(module.__file__, tmp_path)
    code = "from adaboost import *; print(boost([[1], [2], [3]], [-1, 1, -1], 3)[2])"
    out = subprocess.check_output([sys.executable, "-S", "-E", "-c", code], cwd=tmp_path, text=True)
    assert out == "Round(x[0] <= 2.5 -> 1, else -1; error 0.1667; say 0.8047)\n"  # 1/2 ln 5


def test_a_print_in_the_core_appears_in_its_place(command, monkeypatch):
    real = adaboost.normalize
    monkeypatch.setattr(adaboost, "normalize", lambda raw: print("HERE") or real(raw))
    order = re.findall(r"HERE|^Round \d", command("placement").out, re.M)
    assert order == ["Round 1", "HERE", "HERE", "Round 2", "HERE", "Round 3", "HERE"]


def test_placement_follows_the_articles_horizontal_line(command):
    words = command("placement", "--stump", "X2 <= 2.5", "--point", "9,1").words
    assert "given: X2 <= 2.5 -> -1, else +1" in words and "ln(7/3) = 0.4236" in words
    assert "X1 = 9.0, X2 = 1.0. The stumps vote -1" in words
