"""A right answer is never called a slip, whichever convention it follows."""

import random
import shlex

import pytest
from printed import tables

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


def test_a_tied_leaf_is_compared_with_a_tolerance(solve_text):
    table, rate = "a,b,y\n1,3,A\n5,1,B\n5,?,B\n1,?,A\n5,1,A\n", ["--learning-rate", 0.5]
    own = solve_text(table, *rate).words.split("The stump: ")[2].split(". ")[0]
    assert "is right (" in solve_text(table, *rate, "--check", f"2:stump={own}").words


def test_it_checks_the_run_that_it_prints(solve_text):
    rng = random.Random(0)
    table = "x,y\n" + "".join(f"{rng.random():.3f},{rng.choice('ab')}\n" for _ in range(60))
    say = tables(solve_text(table).blocks, "alpha_t")[0][0]["alpha_t"]
    assert f"{say} is right (" in solve_text(table, "--check", f"say={say}").words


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
