"""A right answer is never called a slip, whichever convention it follows."""

import math
import random
import shlex
from fractions import Fraction
from itertools import product

import pytest
from oracle import SWEEP, brute_force, splits
from printed import tables

from stump import Table
from worked_examples.kit.check import slips
from worked_examples.kit.check.checking import Checker
from worked_examples.kit.check.claims import read_claim
from worked_examples.kit.given import dictated
from worked_examples.kit.problem import Problem
from worked_examples.kit.run import play
from worked_examples.kit.settings import Settings
from worked_examples.notebook import walkthrough

POOL = "pool --points A,B,C,D --wrong h1:A --wrong h2:B --in-order"


@pytest.mark.parametrize(
    ("line", "verdict"),
    [
        (f"{POOL} --check 2:weight:C=1/6", "is right as D_2(C), the weight going into round 2"),
        (f"{POOL} --check 'D_2(C)=1/6' --check D3:A=3/10", "1/6 is right (1/6"),
        (f"{POOL} --check D1:A=1/4 --check D3:B=1/2", "D_3(B): 1/2 is right (1/2"),
        (f"{POOL} --check D2:C=1/10", "as the weight after round 2, which papers call D_3(C)"),
        (f"{POOL} --check alpha_2=0.8047", "Round 2, say: 0.8047 is right ("),
        (f"{POOL} --check epsilon_2=1/6", "Round 2, total error: 1/6 is right ("),
        (f"{POOL} --check Z_2=0.7454 --rounds 1", "0.7454 is right ("),
        (f"{POOL} --check h_2=h2", "h2 is right"),
        (
            f"{POOL} --say-convention full --check 2:raw:B=1.25",
            "is right with weights that are never",
        ),
        (
            "calc --rows 14 --wrong 3 --check raw:right=0.019481",
            "is right with --say-convention beta",
        ),
        ("calc --rows 14 --wrong 3 --check sum=3/7", "is right with --say-convention beta"),
        ("calc --error 0.0769 --check say=1.2425", "is right with the unrounded 1/13"),
        ("calc --says 0.97 --rows 8 --check sum=0.6614", "is right with the unrounded 1/8"),
        ("calc --errors 0.3,0.2143,0.14 --votes -,+,+ --check vote=1.1489", "3/14 and 3/22"),
        ("calc --says 2,10,1 --votes no,no,no --check vote=-13", "-13 is right (-13)"),
        ("calc --says 3,1 --votes ham,spam --check vote=2", "if the other class counts as +1"),
        ("calc --rows 12 --wrong 5 --check raw:wrong=0.097793", "cutting the say early, to 2"),
        ("placement --check 5:error=0.01", "Round 5, total error: 0.01 differs"),
        (
            "placement --check 5:error=0.01 --check vote=1.1489",
            "Round 3, the vote's weighted sum: 1.1489 is right (",
        ),
    ],
)
def test_published_cases(command, line, verdict):
    assert verdict in command(*shlex.split(line)).words


def on_a_line(labels):
    return "x,y\n" + "".join(f"{x},{label}\n" for x, label in enumerate(labels.split(), 1))


def test_another_criterion_is_named(solve_text):
    table = on_a_line("+ - - + - - +")
    assert "is right with --criterion error" in solve_text(table, "--check", "2:error=3/10").words
    assert solve_text(table, "--rounds", 6).words.count("which is not the least") == 1


def test_a_real_split_beats_a_tied_constant(solve_text):
    words = solve_text(on_a_line("- + - - -"), "--criterion", "error").words
    assert "x <= 2.5 -> +, else - 1 0.2000 (1/5) best" in words
    assert "x <= 2.5 -> -, else + 2, 3, 4, 5 0.8000 (4/5)" in words
    assert "always - 2 0.2000 (1/5) tied" in words


def test_a_tied_leaf_is_compared_with_a_tolerance(solve_text):
    table, rate = "a,b,y\n1,3,A\n5,1,B\n5,?,B\n1,?,A\n5,1,A\n", ["--learning-rate", 0.5]
    own = solve_text(table, *rate).words.split("The stump: ")[2].split(". ")[0]
    assert "is right (" in solve_text(table, *rate, "--check", f"2:stump={own}").words


def test_it_checks_the_run_that_it_prints(solve_text):
    rng = random.Random(0)
    table = "x,y\n" + "".join(f"{rng.random():.3f},{rng.choice('ab')}\n" for _ in range(60))
    say = tables(solve_text(table).blocks, "alpha_t")[0][0]["alpha_t"]
    assert f"{say} is right (" in solve_text(table, "--check", f"say={say}").words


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


@pytest.mark.parametrize("style", ["gini", "entropy", "error", "splits only"])
def test_no_right_figure_is_called_a_slip_or_left_unplaced(style):
    n_checked = 0
    for rng, run in random_problems(5):
        X, y, checker = run.problem.X, run.problem.y, Checker(run)
        rounds = on_paper(X, y, style, rng)
        for form, normalizes in product(["half", "full", "beta"], [True, False]) if rounds else ():
            for name, right in right_claims(rounds, y, form, normalizes, rng.randrange(len(y))):
                cut = f"{math.trunc(right * 10**5 + 1e-7 * (1 if right > 0 else -1)) / 10**5:.5f}"
                typed = rng.choice([f"{float(right):.4f}", f"{float(right):.2f}", cut])
                verdict = checker.check(read_claim(f"{name}={typed}"))
                is_open = verdict.is_too_short or verdict.is_unsure
                assert verdict.is_right or verdict.is_valid or is_open, (X, y, name, verdict.words)
                n_checked += 1
    assert n_checked > 300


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
    for rng, run in random_problems(5):
        checker = Checker(run)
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


def test_the_answer_sheet(command):
    options = "--labels +,+,+,-,-,-,+,- --votes h1:+,+,-,-,-,-,-,- --votes h2:-,+,+,-,+,-,+,-"
    words = command("pool", *options.split(), "--in-order").words
    assert (
        "h1 points 3 and 7 h2 points 1 and 5" in words
        and "The vote gets points 1 and 5 wrong" in words
    )
    brief = command("pool", *options.split(), "--in-order", "--brief").words
    assert "Step" not in brief
    assert "1 h1 0.2500 (1/4) 0.5493 0.8660 0.2500 2 h2 0.1667 (1/6) 0.8047 0.7454 0.2500" in brief
    assert "D_1 D_2 D_3 1 1/8 1/12 1/4 2 1/8 1/12 1/20 3 1/8 1/4 3/20" in brief
    assert "H(x) = sign(0.5493 h1(x) + 0.8047 h2(x))" in brief
    assert "1 + + -* -0.2554 -* 2 + + + +1.3540 +" in brief


def test_dtus_vote_on_two_rows(command):
    sets = "--wrong a:3,5,8 --wrong b:8,9 --wrong c:3,5,6 --wrong d:3,6"
    words = command("pool", "--points", "1-10", *sets.split(), "--in-order", "--brief").words
    assert "sign(0.4236 a(x) + 0.5816 b(x) + 0.5085 c(x) + 0.4377 d(x))" in words
    assert "5 +1 -1* +1 -1* +1 +0.0872 +1 6 +1 +1 +1 -1* -1* +0.0590 +1" in words


def test_three_digit_denominators_stay_exact(command):
    assert (
        "(137/286)"
        in command("pool", "--points", "A,B", "--wrong", "h:A", "--weights", "137,149").words
    )


def test_a_sample_can_be_given_as_rows(solve_text):
    table, sampling = on_a_line("+ + - - +"), ["--sampling", "resample-and-reset"]
    words = solve_text(table, *sampling, "--sample", "5,5,1,3,5").words
    assert "5 1/2 0.5000 1.0000 2.5 3" in words and "Round 3" not in words
    assert "2 x <= 4 -> -, else + 0.2000 (1/5)" in words
    assert "needs --sampling" in solve_text(table, "--sample", "1,2,3,4,5").err
    lost = "--sample", "5,5,1,3,5", "--sample", "2,2,2,2,2"
    assert "row 2, which an earlier one lost" in solve_text(table, *sampling, *lost).err


def test_given_stumps_set_the_rounds_and_no_draws_are_shown(solve_text):
    words = solve_text(on_a_line("+ + - - +"), "--stump", "always +").words
    assert "D_2" in words and "D_3" not in words and "draw" not in words.split("We predict")[1]


THOUSANDS = "inc,class\n125K,no\n100K,no\n70K,no\n120K,no\n95K,yes\n60K,no\n85K,yes\n90K,yes\n"
EIGHT_ROWS = "x,class\n1,+1\n2,+1\n3,-1\n4,-1\n5,+1\n6,+1\n7,-1\n7,+1\n"


def test_a_claimed_stump_is_read_in_its_columns_unit(solve_text):
    assert "is right" in solve_text(THOUSANDS, "--check", "stump=inc <= 97.5K").words
    assert "counts in K" in solve_text(THOUSANDS, "--check", "stump=inc <= 97500").err


def test_a_stump_that_sends_missing_cells_the_other_way_can_tie(solve_text):
    table = "x,class\n1,no\n?,no\n3,yes\n4,yes\n?,no\n5,no\n"  # both have a Gini of 2/9
    assert "is right too" in solve_text(table, "--check", "stump=x > 2 -> yes").words
    assert "differs from ours" in solve_text(table, "--check", "stump=x > 2 -> no").words


@pytest.mark.parametrize(
    ("claim", "expected"),
    [
        ("D_2(8)=1/4", "1/4 is right (1/4"),  # two copies of 1/8
        ("D_2(8)=1/8", "right as the weight of one copy going into round 2"),
        ("D_3(5)=1/6", "right as the weight of one copy after round 2"),
        ("3:weight:7=1/6", "right as the weight of all its copies after round 3"),
        ("D_2(8)=3/7", "No common slip"),
    ],
)
def test_after_a_reset_a_weight_may_be_one_copys_or_all(solve_text, claim, expected):
    samples = "--sample", "1,1,3,4,5,7,8,8", "--sample", "1,3,3,4,5,7,7,8"
    options = "--sampling", "resample-and-reset", *samples, "--check", claim
    assert expected in solve_text(EIGHT_ROWS, *options).words


def test_a_tiny_weight_rounded_to_zero_needs_a_digit(command):
    given = "calc", "--rows", 20_000, "--wrong", 2000, "--check"  # a right row weighs 1/36,000
    assert "give another digit" in command(*given, "weight:right=0.0000").words
    words = command(*given, "weight:right=0").words
    assert "differs from ours" in words and "You get it by" not in words


def test_rows_whose_names_differ_in_case_are_not_copies():
    pandas = pytest.importorskip("pandas")
    X = pandas.DataFrame({"x": [1, 2, 3, 4]}, index=["a", "A", "b", "c"])
    found = walkthrough(X, [1, 1, -1, 1], sampling="resample-and-reset", check="D_1(a)=1/2")
    assert "differs from ours, 1/4" in str(found)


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
        X, y, checker = run.problem.X, run.problem.y, Checker(run)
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
    print(n_right, "right and", n_wrong, "wrong answers")
    assert n_right > 20 < n_wrong
