"""The quick vote is the literal one."""

import random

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
