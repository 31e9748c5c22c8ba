"""On random problems: no right answer is called a slip, no slip right, and luck is seldom named."""

import math
import random
from fractions import Fraction
from itertools import product

import pytest
from oracle import SWEEP, brute_force, some, splits

from stump import Table
from worked_examples import placement
from worked_examples.kit.check import slips
from worked_examples.kit.check.checking import Checker
from worked_examples.kit.check.claims import read_claim
from worked_examples.kit.check.diagnosis import Case
from worked_examples.kit.given import dictated
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings


class SharingChecker(Checker):
    """Many answers are tried for one figure, so its ways and its slips are worked out once."""

    def __init__(self, run):
        super().__init__(run)
        self.cases = {}

    def case(self, claim):
        own = super().case(claim)
        if claim.quantity == "say" and abs(own.answer.value - own.ours) < 0.01:
            return own  # the slip of adding a tiny number to the error depends on the answer
        first = self.cases.setdefault(claim._replace(text=""), own)
        return Case(own.typed, own.ours, first.ways[1:], first.tiers)


def on_paper(X, y, style, rng):
    """Three rounds in fractions: each one's weights, wrong rows and error. Ties go at random."""
    weights, rounds = [Fraction(1, len(y))] * len(y), []
    for _ in range(3):
        if style == "splits only":
            ballots = [
                [s if yes else -s for yes in answers] for _, answers in splits(X) for s in (1, -1)
            ]
            errors = [sum(w for w, v, k in zip(weights, votes, y) if v != k) for votes in ballots]
            votes = rng.choice(
                [each for each, error in zip(ballots, errors) if error == min(errors)]
            )
        else:
            order = rng.sample(range(2), 2)
            _, votes = brute_force(
                [[row[at] for at in order] for row in X], y, weights, style, rng.random() < 0.5
            )
        wrong = [vote != label for vote, label in zip(votes, y)]
        error = sum(weight for weight, bad in zip(weights, wrong) if bad)
        if not 0 < error < 0.5:
            return []
        rounds.append((weights, wrong, error))
        weights = [
            w / (2 * error) if bad else w / (2 - 2 * error) for w, bad in zip(weights, wrong)
        ]
    return rounds


def right_claims(rounds, y, form, normalizes, row):
    weights, total = rounds[0][0], 0
    for t, (_, wrong, error) in enumerate(rounds, 1):
        odds = (1 - error) / error
        say = math.log(odds) / (2 if form == "half" else 1)
        up, down = {"half": (odds**0.5, odds**-0.5), "full": (odds, 1), "beta": (1, 1 / odds)}[form]
        raw = [weight * (up if bad else down) for weight, bad in zip(weights, wrong)]
        total += say * y[row] * (-1 if wrong[row] else 1)
        yield f"{t}:weight:{row + 1}", weights[row]  # the papers' index
        yield f"D{t}:{row + 1}", weights[row]
        weights = [weight / sum(raw) for weight in raw] if normalizes else raw
        yield from [(f"epsilon_{t}", error), (f"alpha_{t}", say), (f"Z_{t}", sum(raw))]
        yield from [(f"{t}:raw:{row + 1}", raw[row]), (f"{t}:weight:{row + 1}", weights[row])]
    yield f"3:vote:{row + 1}", total


def random_problems(count):
    rng = random.Random(1)
    while count:
        X = [[rng.randint(1, 6), rng.randint(1, 6)] for _ in range(rng.randint(6, 9))]
        y = [rng.choice((-1, 1)) for _ in X]
        run = play(Problem(Table(X, ["a", "b"]), y)) if len(set(y)) == 2 else None
        if run and not run.stop_reason:
            count -= 1
            yield rng, run


@pytest.mark.parametrize("style", some(["gini", "entropy", "error", "splits only"], 3))
def test_no_right_figure_is_called_a_slip_or_left_unplaced(style):
    n_checked = 0
    for rng, run in random_problems(SWEEP):
        X, y, checker = run.problem.X, run.problem.y, SharingChecker(run)
        rounds = on_paper(X, y, style, rng)
        for form, normalizes in product(["half", "full", "beta"], [True, False]) if rounds else ():
            for name, right in right_claims(rounds, y, form, normalizes, rng.randrange(len(y))):
                cut = f"{math.trunc(right * 10**5 + 1e-7 * (1 if right > 0 else -1)) / 10**5:.5f}"
                typed = rng.choice([f"{float(right):.4f}", f"{float(right):.2f}", cut])
                verdict = checker.check(read_claim(f"{name}={typed}"))
                is_open = verdict.is_too_short or verdict.is_unsure
                assert verdict.is_right or verdict.is_valid or is_open, (X, y, name, verdict.words)
                n_checked += 1
    assert n_checked > 60 * SWEEP


@pytest.mark.parametrize("slip", slips.SLIPS, ids=lambda slip: slip.words[:30])
def test_every_slip_can_be_diagnosed(slip):
    """The slips' own figures are worked on paper in test_slips.py."""

    def verdicts():
        for rng, run in random_problems(6):
            y = (
                [rng.choice("abc") for _ in run.problem.y]
                if slip.forgets_classes
                else run.problem.y
            )
            rate = 0.5 if slip.forgets_rate else 1
            given = {2: dictated(None, -1), 3: dictated(None, 1)} if slip.is_never_negative else {}
            run = play(Problem(run.problem.X, y, Settings(3, learning_rate=rate), given))
            for count in 1, 2, 3:
                wrong = [record.wrong for record in run.rounds[:count]]
                history = slips.History(run.problem.start, wrong, rate, len(set(y)))
                last = slips.redo(history, slip)[-1]
                for name, figure in (
                    ("error", last.error),
                    ("say", last.say),
                    ("raw:1", last.raw_weights[0]),
                ):
                    yield Checker(run).check(read_claim(f"{count}:{name}={figure:.6f}")).words

    assert any("You get it by" in words and slip.words in words for words in verdicts())


def test_few_arbitrary_numbers_get_a_confident_diagnosis():
    verdicts = []
    for rng, run in random_problems(SWEEP):
        checker = SharingChecker(run)
        for name, places in product(
            ["2:error", "2:say", "2:weight:1", "Z_1", "3:raw:2", "gini"], (2, 3)
        ):
            for _ in range(12):
                claim = read_claim(f"{name}={rng.uniform(0.01, 1):.{places}f}")
                verdicts.append(checker.check(claim))
    sure = [
        v
        for v in verdicts
        if "You get it by" in v.words or (v.is_valid and " is right " in v.words)
    ]
    assert len(sure) <= 0.02 * len(verdicts)


def with_a_slip(rounds, slip, row):
    """The last round's figures, had the slip been made in it."""
    weights, wrong, error = rounds[-1]
    error = {
        "counts": Fraction(sum(wrong), len(wrong)),
        "adds the right rows": 1 - error,
        "divides by n": error / len(wrong),
    }.get(slip, error)
    log = {"base 10": math.log10, "base 2": math.log2}.get(slip, math.log)
    say = log((1 - error) / error) / 2 * (-1 if slip == "upside down" else 1)
    up, down = {
        "swaps": (-say, say),
        "only raises": (say, 0),
        "only lowers": (0, -say),
        "doubles": (2 * say, -2 * say),
        "never updates": (0, 0),
    }.get(slip, (say, -say))
    powers = [up if bad else down for bad in wrong]
    raw = [weight * math.exp(power) for weight, power in zip(weights, powers)]
    z = 1 if slip == "no Z" else sum(raw)
    product = f"{float(weights[row]):.4f}*exp({powers[row]:.4f})"
    return {
        "error": (error, f"{float(error):.4f}*1"),
        "say": (say, f"{2 * say:.4f}/2"),
        f"raw:{row + 1}": (raw[row], product),
        f"weight:{row + 1}": (raw[row] / z, f"{product}/{z:.4f}"),
    }


PAPER_SLIPS = "counts,adds the right rows,divides by n,base 10,base 2,upside down,swaps,only raises"
PAPER_SLIPS += ",only lowers,doubles,never updates,no Z"


def test_no_slip_is_called_right_and_no_right_answer_a_slip():
    n_wrong = n_right = 0
    for rng, run in random_problems(SWEEP * 4):
        X, y, checker = run.problem.X, run.problem.y, SharingChecker(run)
        weights, rounds = [Fraction(1, len(y))] * len(y), []
        for number in 1, 2:
            wrong = [v != k for v, k in zip(brute_force(X, y, weights, "gini")[1], y)]
            error = sum(weight for weight, bad in zip(weights, wrong) if bad)
            rounds.append((weights, wrong, error))
            weights = [w / (2 * error if bad else 2 - 2 * error) for w, bad in zip(weights, wrong)]
            row = rng.randrange(len(y))
            right = with_a_slip(rounds, "", row)
            for slip in "", "", "", *PAPER_SLIPS.split(","):
                name, (figure, formula) = rng.choice(list(with_a_slip(rounds, slip, row).items()))
                typed = rng.choice([formula, *[f"{float(figure):#.{n}g}" for n in (1, 2, 2, 3)]])
                verdict = checker.check(read_claim(f"{number}:{name}={typed}"))
                if not slip:
                    assert verdict.is_right or verdict.is_too_short, verdict.words
                    n_right += 1
                elif abs(figure / right[name][0] - 1) > 0.05:
                    is_exact = typed != formula and float(typed) == pytest.approx(right[name][0])
                    assert not verdict.is_right or is_exact, (slip, figure, verdict.words)
                    n_wrong += 1
    assert n_right > 20 < n_wrong


@pytest.mark.parametrize(
    "subject", some(["2:say", "3:error", "2:weight:4", "gini", "2:sum", "bound"], 3)
)
def test_luck_is_seldom_diagnosed_with_confidence(subject):
    rng, checker = random.Random(0), SharingChecker(play(Problem(placement.X, placement.y)))
    three_digits = [f"{rng.uniform(0.1, 1):.3f}" for _ in range(50 * SWEEP)]
    for numbers in [f"{k / 100:.2f}" for k in range(1, 51)], three_digits:
        claims = [read_claim(f"{subject}={number}") for number in numbers]
        words = " ".join(checker.check(c._replace(round=c.round or 3)).words for c in claims)
        assert words.count("You get it by") <= 0.02 * len(numbers)
        assert "nan" not in words.split()


@pytest.mark.parametrize("slip", slips.SLIPS, ids=lambda slip: slip.words[:30])
def test_a_slip_on_groups_of_like_rows_is_the_slip_on_the_rows_themselves(slip):
    """`calc` has no table: one weight stands for the 3 wrong rows, and one for the 8 right ones."""
    grouped = slips.History([1 / 11] * 2, [[True, False]], 0.5, 3, counts=[3, 8])
    one_by_one = slips.History([1 / 11] * 11, [[True] * 3 + [False] * 8], 0.5, 3)
    figures = [
        [done.error, done.say, done.total, done.new_weights[0], done.new_weights[-1]]
        for history in (grouped, one_by_one)
        for done in slips.redo(history, slip)
    ]
    assert figures[0] == pytest.approx(figures[1], nan_ok=True)
