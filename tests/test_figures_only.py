"""Published problems that give no table: `calc` and `pool`. DTU is the course 02450 in Denmark."""

import pytest


@pytest.mark.parametrize(
    ("options", "expected"),
    [
        # DTU, autumn 2016 and autumn 2021
        ("--rows 25 --wrong 5", ["1/2 ln(4) = 0.6931", "= 1/10 = 0.1 new weight of a right"]),
        ("--rows 572 --accuracy 3/4", ["= 1/286 =", "= 1/858 ="]),
        ("--rows 572 --error 25%", ["= 1/858 ="]),
        # DTU, spring 2020. It prints the class sums as 0.507 and 0.907.
        (
            "--errors 0.417,0.243,0.307,0.534 --votes 0,1,0,0 --votes 0,1,1,1",
            ["= 0.1676", "= 0.5682", "= 0.4071", "= -0.0681", "= 0.5065", "= 0.9071"],
        ),
        ("--errors 1/2,1/5 --votes +,-", ["0(1) + 0.6931(-1) = -0.6931"]),  # DTU, autumn 2017
        ("--rows 100 --wrong 1", ["weighs 99 times as much"]),  # National Taiwan University
        # Udacity
        (
            "--accuracies 7/8,4/8,2/8 --say-convention full",
            ["ln(7) = 1.9459", "ln(1) = 0", "ln(1/3)"],
        ),
        ("--says 2,10,1 --votes -1,+1,-1", ["2(-1) + 10(1) + 1(-1) = 7", "= 2 + 1 = 3"]),
        ("--says 1,2,2 --votes a,b,c", ["Class b is the first of those tied"]),
        ("--rows 5 --error 0.6 --classes 5", ["1/2 ln(8/3)", "= 4/15 ="]),
        ("--rows 10 --wrong 1 --say-convention full", ["e^(2.1972) = 0.9", "= 1/2 =", "= 1/18 ="]),
        ("--rows 5 --wrong 1 --learning-rate 0.5", ["= 0.3466", "= 0.3333", "= 0.1667"]),
        ("--weight 1/14 --error 3/14", ["= 1/6 =", "= 1/22 ="]),
        ("--weight 0.25 --error 0.1", ["cannot be a wrong row", "= 5/36 ="]),
        ("--says 0.97 --rows 8", ["= 0.32974", "= 0.047385"]),  # 1/8 e^0.97, and 1/8 e^-0.97
        ("--says 0.97", ["1 / (1 + e^(2 * 0.97)) = 0.1256"]),
        ("--says 1.1 --weight 1", ["1 * e^(1.1) = 3.00417", "1 * e^(-1.1) = 0.33287"]),
        ("--says -1,-2 --votes a,b --classes 3", ["Class (any class with no vote) has the most"]),
        ("--says -1,-2 --votes a,a --classes 3", ["Class (any class with no vote) has the most"]),
        ("--rows 14 --wrong 3 --say-convention beta", ["3/11 = 0.2727", "= 0.019481", "= 0.4286"]),
        ("--rows 4 --wrong 0", ["infinity"]),
        ("--rows 25 --wrong 5 --check weight:right=1/40", ["is right"]),
        (
            "--rows 25 --wrong 5 --check weight:wrong=0.08",
            ["right with weights that are never normalized"],
        ),
        ("--errors 0.3,0.2 --check 2:say=0.301", ["base-10"]),
        ("--says 2,10,1 --votes -1,1,-1 --check vote=13", ["without their signs"]),
    ],
)
def test_calc(command, options, expected):
    result = command("calc", *options.split())
    assert result.code == 0
    assert [words for words in expected if words not in result.words] == []


def test_dtus_two_points_both_go_to_class_1(command):
    options = "--errors 0.417,0.243,0.307,0.534 --votes 0,1,0,0 --votes 0,1,1,1"
    words = command("calc", *options.split()).words
    assert words.count("the prediction is 1.") == words.count("Class 1 has the most") == 2


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ("", "is required"),
        ("--error 25", "from 0 to 1"),
        ("--wrong 3", "needs --rows"),
        ("--says 1,2 --votes +1,-1 --votes 1,0", "spell each class one way"),
        ("--says 1,2 --votes 1", "needs 2"),
        ("--errors 0,0 --votes 1,0", "two infinite says"),
        ("--error 0.2 --check weight:3=1", "wrong or right"),
        ("--error 0 --check sum=1", "no new weights"),
    ],
)
def test_calc_names_bad_figures(command, options, message):
    code, out, err = command("calc", *options.split())
    assert (code, out) == (2, "") and message in err


POOL = "--points", "A,B,C,D,E", "--wrong", "h1:B,E", "--wrong", "h2:c"


def test_pool_prints_the_exam_table(command):
    words = command("pool", *POOL, "--rounds", 2).words
    assert "weight of C 1/5 1/2" in words
    assert "error of h1 2/5 1/4 error of h2 1/5 1/2 chosen h2 h1" in words
    assert "2 rounds was the limit" in words
    assert "1/4 is right" in command("pool", *POOL, "--check", "2:weight:B=1/4").words
    assert "chosen h1" in command("pool", *POOL, "--weights", "1,1,4,1,1").words


def test_pool_takes_ranges(command):
    words = command("pool", "--points", "1-25", "--wrong", "f:1-5", "--rounds", 1).words
    assert "1, 2, 3, 4, 5 wrong 0.0400 (1/25) 0.08 0.1000 (1/10)" in words


def test_a_dictated_classifier_at_chance_gets_no_say_and_the_run_goes_on(command):
    options = "--points", "1-10", "--wrong", "f1:1-5", "--wrong", "f2:5,6", "--in-order"
    words = command("pool", *options).words
    assert "chosen f1 f2 its error 1/2 1/5 its say 0.0000 0.6931" in words
    assert (
        "The vote gets points 5 and 6 wrong" in words
        and "every classifier has had its turn" in words
    )


def test_three_classes_have_no_signed_sum_even_if_one_gets_every_vote(command):
    given = "calc", "--says", "1,2", "--votes", "a,a", "--classes", 3
    words = command(*given).words
    assert "1 + 2 = 3" in words and "(-1)" not in words
    assert "no signed sum" in command(*given, "--check", "vote=3").err


def test_pool_under_the_full_convention(command):
    full = *POOL, "--say-convention", "full"
    assert "C wrong 0.2000 (1/5) 0.8 0.5000 (1/2)" in command("pool", *full).words
    words = command("pool", *full, "--check", "raw:A=0.2", "--check", "sum=1.6").words
    assert words.count("is right") == 2


def test_pool_has_one_rule_for_ties_and_says_what_it_leaves_out(command):
    pool = "--points", "1-8", "--wrong", "h1:1,2", "--wrong", "h2:3-5"  # errors 1/4 and 1/4
    words = command("pool", *pool, "--rounds", 2, "--full").words
    assert "counts as wrong" in words and "goes to" not in words
    assert "The vote gets points 1, 2, 3, 4 and 5 wrong" in words
    assert (
        "after round 20 appear in the summary only" in command("pool", *pool, "--rounds", 25).words
    )
    one = command("pool", "--points", "1-3", "--wrong", "h:1", "--rounds", 4).words
    assert "no better than chance" in one and "1 of the 4 rounds asked for" in one


def test_pool_names_an_unknown_point(command):
    code, _, err = command("pool", "--points", "A,B", "--wrong", "h1:Z")
    assert code == 2 and "h1 gets Z wrong" in err
